"""Pan Zhiheng's game, bone tiles and Daaluu: each attested rule, and each ruling."""

import pytest

import tiengow as tg
from tests.family.tables import order, reason, refusal, sweep


@pytest.mark.parametrize("rules", ["pan-1610", "bone-tiles"])
def test_there_are_no_triples_or_quadruples(rules):
    assert {len(lead.tiles) for lead in tg.leads(rules)} == {1, 2}
    with pytest.raises(tg.IllegalMove, match="at most 2"):
        tg.combination("6-6 6-6 5-4", rules)


@pytest.mark.parametrize("rules", ["pan-1610", "bone-tiles"])
def test_each_scores_the_stacks_won_with_no_bonus_or_banker_factor(rules):
    game = tg.Game(["4-2 2-1", "1-1 4-4", "5-5 3-3", "2-2 6-5"], rules=rules, stacks=(1, 4, 1, 0), term=3)
    result = sweep(game, "4-2 2-1").result
    assert (result.totals, result.winner, result.next_banker) == ((3, 4, 1, 0), 1, 0)


@pytest.mark.parametrize(
    ("rules", "stacks"), [("pan-1610", (7, 0, 0, 0)), ("bone-tiles", (7, 0, 0, 0)), ("daaluu", (15, 0, 0, 0))]
)
def test_there_is_no_early_death(rules, stacks):
    game = tg.Game(["5-1", "6-6", "2-1", "4-1"], rules=rules, stacks=stacks)
    game.play("5-1"), game.play("6-6"), game.discard("2-1"), game.discard("4-1")
    assert (game.result.stacks[1], game.result.next_banker) == (1, 1)


def test_a_tie_for_most_stacks_goes_to_whoever_took_a_trick_latest():
    game = tg.Game(["6-6 6-5 6-4", "1-1 6-1 5-1", "6-3 5-4 4-4", "4-1 3-2 2-1"], rules="pan-1610", stacks=(2, 2, 0, 1))
    game.play("6-6"), game.discard("5-1"), game.discard("5-4"), game.discard("2-1")
    game.play("6-5"), game.play("1-1"), game.discard("6-3"), game.discard("4-1")
    game.play("6-1"), game.play("4-4"), game.discard("3-2"), game.discard("6-4")
    assert (game.result.stacks, game.result.winner, game.result.next_banker) == ((3, 3, 1, 1), 1, 2)


@pytest.mark.parametrize(
    ("plays", "why"),
    [
        (["6-3 5-4", "6-6 6-6"], "heavens"),
        (["4-2 2-1", "6-6 6-6"], "heavens"),
        (["4-1 3-2", "6-3 5-4", "6-6 6-6"], "heavens"),
        (["6-2 5-3", "6-6 6-6"], "wrong-suit"),
        (["6-2 5-3", "1-1 1-1"], "wrong-suit"),
        (["6-6 6-6", "6-3 5-4"], "wrong-suit"),
        (["4-2 2-1", "6-3 5-4"], "supreme-led"),
        (["5-1 5-1", "4-2 2-1"], "supreme-not-led"),
        (["6-3", "6-6"], "wrong-suit"),
        (["1-1 6-2", "6-6 5-4"], "higher"),
        (["1-1 6-2", "6-6 6-6"], "wrong-kind"),
    ],
)
def test_pan_s_heavens_beat_the_nines_and_the_supreme_and_no_other_kind(plays, why):
    assert reason("pan-1610", *plays) == why


def test_an_option_extends_pan_s_rule_to_singles():
    rules = "pan-1610, heaven_beats_nine=yes"
    assert [reason(rules, lead, "6-6") for lead in ("6-3", "5-4", "6-2")] == ["heavens", "heavens", "wrong-suit"]


def test_pan_s_reasons_never_claim_that_suits_do_not_meet():
    singles_and_pairs = tg.leads("pan-1610")
    assert not any("never" in one.compare(other).text for one in singles_and_pairs for other in singles_and_pairs)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_pan_deals_eight_each_and_hides_the_rest(players):
    game = tg.Game.deal(5, tg.Rules.named("pan-1610", players=players))
    assert [len(hand) for hand in game.hands] == [8] * players
    assert len(game.view(0).unseen) == 24


def test_bone_tiles_has_one_order_for_singles_and_one_for_pairs():
    assert order("bone-tiles", "single") == " > ".join(
        order("basic", f"{suit} single") for suit in ("civil", "military")
    )
    assert order("bone-tiles", "pair") == " > ".join(
        order("basic", kind) for kind in ("Supreme", "civil pair", "military pair")
    )


@pytest.mark.parametrize(
    ("lead", "reply", "why"),
    [
        ("6-3", "5-1", "higher"),
        ("5-1", "6-3", "lower"),
        ("6-3", "5-4", "equal-rank"),
        ("6-3 5-4", "5-1 5-1", "higher"),
        ("6-6 6-6", "4-2 2-1", "higher"),
        ("4-2 2-1", "6-6 6-6", "lower"),
        ("4-1 3-2", "6-6 5-4", "not-a-set"),
    ],
)
def test_bone_tiles_tricks(lead, reply, why):
    assert reason("bone-tiles", lead, reply) == why


def test_daaluu_deals_a_double_set_and_goes_clockwise():
    game = tg.Game.deal(1, "daaluu")
    assert [len(hand) for hand in game.hands] == [16] * 4 and game.rules.variant_spec.clockwise
    assert sorted(tile for hand in game.hands for tile in hand) == sorted(tg.SET * 2)


def test_in_daaluu_only_more_pips_win():
    leads = tg.leads("daaluu")
    for lead in leads:
        for reply in leads:
            assert reply.beats(lead) == (
                len(reply.tiles) == len(lead.tiles) and reply.tiles[0].pips > lead.tiles[0].pips
            )


def test_daaluu_s_sets_are_one_to_four_identical_tiles():
    expected = {(tile,) * size for tile in tg.FACES for size in range(1, 2 * tg.SET.count(tile) + 1)}
    assert {lead.tiles for lead in tg.leads("daaluu")} == expected


def test_in_daaluu_a_player_who_can_beat_must_and_each_scores_stacks_less_four():
    game = tg.Game(["4-4 2-1", "6-3 1-1", "5-4 3-1", "2-2 4-1"], rules="daaluu", stacks=(7, 4, 3, 0))
    game.play("4-4")
    assert refusal(game, "discard", "1-1") == "must-beat"
    game.play("6-3"), game.discard("5-4"), game.discard("2-2")
    game.play("1-1"), game.play("3-1"), game.play("4-1"), game.discard("2-1")
    assert (game.result.totals, game.result.winner, game.result.next_banker) == ((3, 1, -1, -3), 0, 3)


def test_the_reconstructions_are_labelled():
    labelled = {name for name in tg.Rules.names() if tg.Rules.named(name).variant_spec.reconstruction}
    assert labelled == {"pan-1610", "bone-tiles", "daaluu", "khorol"}
