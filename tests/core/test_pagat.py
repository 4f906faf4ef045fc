"""The scoring of pagat.com: its printed examples, each way that it differs, and the options that it needs."""

import pytest

import tiengow as tg
from tests.core.scripts import HANDS, run, unopposed
from tests.markup import words
from tiengow.figures import rule_card

NEW_OPTIONS = ("banker_factor_above_par", "capture_always_moves_debts", "grand_slams")


def totals(stacks, winner, rules="pagat", **facts):
    """East banks."""
    return tg.settle(stacks, winner, rules=rules, **facts).totals


def test_a_loser_with_three_stacks_pays_1_and_a_losing_banker_with_one_pays_6():
    assert totals([1, 3, 0, 4], 3) == (-6, -1, -5, 12)


def test_a_banker_s_slam_with_a_finish_is_times_8():
    assert totals([8, 0, 0, 0], 0, finish="low") == (120, -40, -40, -40)
    assert totals([8, 0, 0, 0], 0, finish="supreme") == (132, -44, -44, -44)  # with the bonus, 2 × 2 from each


def test_a_losing_banker_above_par_collects_double():
    assert totals([6, 0, 0, 2], 3) == (4, -5, -5, 6)
    assert totals([6, 0, 0, 2], 3, "hong-kong") == (2, -5, -5, 8)
    assert totals([6, 0, 0, 2], 3, "banker factor above par", term=3) == (8, -5, -5, 2)


def test_there_is_no_streak():
    assert totals([3, 2, 2, 1], 0, term=4) == totals([3, 2, 2, 1], 0) == (14, -4, -4, -6)


@pytest.mark.parametrize(("finish", "bonus"), [("quadruple", 4), ("supreme", 2), ("low", 0)])
def test_every_finish_doubles_the_debts_but_not_the_bonus_that_is_paid_with_it(finish, bonus):
    assert totals([1, 2, 0, 5], 3, finish=finish)[:3] == (-12 - 2 * bonus, -4 - bonus, -10 - bonus)


@pytest.mark.parametrize("slam", ["small", "grand"])
def test_a_slam_is_always_times_2(slam):
    result = tg.settle([0, 8, 0, 0], 1, rules="pagat", slam=slam)
    assert (result.totals, result.slam) == ((-20, 40, -10, -10), "small")


def test_a_slam_that_is_played_to_a_pair_is_times_2_and_so_is_an_instant_win():
    hands = ["6-6 6-6 6-3 5-4 1-1 1-1 6-2 5-3", "4-4 4-4 5-2 4-3 6-4 6-4 5-1 5-1", *HANDS[3:], ""]
    hands[3] = "5-5 5-5 3-3 2-2 2-2 6-5 6-1 6-1"
    game = unopposed(tg.Game(hands, rules="pagat"), "1-1 1-1", "6-2 5-3", "6-3 5-4", "6-6 6-6")
    assert game.result.totals == (60, -20, -20, -20)
    assert tg.Game(hands, rules="pagat, instant_wins=four-pairs").result.totals == (60, -20, -20, -20)


def test_a_capture_moves_the_debts_without_multiplying_them():
    def played(rules):
        game = tg.Game(["5-1", "2-1", "6-1", "4-2"], rules=rules, stacks=[1, 3, 0, 3], leader=1)
        return run(game, "2-1", "-", "4-2", "-").result

    result = played("pagat")
    assert (result.totals, result.finish) == ((0, -12, 0, 12), "capture")
    assert result == tg.settle([1, 3, 0, 4], 3, rules="pagat", finish="capture", captured=1)
    assert "× 1" not in " ".join(map(str, result.payments))
    assert played("capture_finish=1").totals == (-6, -1, -5, 12)  # that option alone still moves nothing


def test_the_other_rule_sets_keep_their_meaning():
    for name in set(tg.Rules.names()) - {"pagat"}:
        assert [getattr(tg.Rules.named(name), option) for option in NEW_OPTIONS] == [False, False, True]


def test_rules_that_were_written_to_resemble_it_keep_their_meaning():
    rules = tg.Rules.from_text("hong-kong, banker_streak=no, bonus_on_last_trick=yes, quad_finish=2, capture_finish=1")
    assert tg.Rules.from_text(rules.to_text()) == rules
    assert totals([5, 1, 0, 2], 3, rules, finish="capture", captured=1) == (1, -3, -5, 7)


def test_its_card_has_its_own_scoring_and_no_other():
    card = words(rule_card("pagat"))
    assert "a quadruple ×2" in card and "a further ×2." in card and "led 2-1; that leader takes on every loss" in card
    assert "even on the last. No finish multiplies it." in card
    assert not [phrase for phrase in ("×4", "×1", "×3", "grand", "except on the last") if phrase in card]


@pytest.mark.parametrize("option", NEW_OPTIONS)
def test_the_coach_searches_where_the_master_has_not_learnt_the_score(option):
    rules = tg.Rules(**{option: getattr(tg.Rules.named("pagat"), option)})
    assert not tg.bots.has_master(rules)
    assert tg.bots.hint(tg.Game(HANDS, rules=rules).view(0), samples=20).options[0].chance is None
