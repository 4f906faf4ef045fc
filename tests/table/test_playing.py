import re

import pytest

import tiengow as tg
from tests.table.sitter import Sitter
from tiengow.activities import Table
from tiengow.core.referee import EARLY_DEATH
from tiengow.draw.pieces import signed
from tiengow.draw.shapes import LOOKS

RULE_SETS = [*tg.Rules.names(), "pan-1610, players=2", "pan-1610, players=3", "hong-kong, must_beat=yes"]
YOU = ["You", "", "", ""]


def ending(*hands, stacks, leader, **more):
    return Sitter().open(tg.Game(hands, stacks=stacks, leader=leader, names=YOU, **more)).wait()


def first_deal(rules, wanted):
    """The first seed whose table meets a condition."""
    return next(seed for seed in range(3000) if wanted(Table(rules, seed=seed).turns))


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_rule_set_is_played_to_its_settlement_and_on(rules):
    sitter = Sitter(rules)
    for _ in range(2):
        sitter.play().press("settle")
        result = sitter.game.result
        assert all(signed(total) in sitter.words for total in result.totals)
        assert all(payment.reason in sitter.words for payment in result.payments)
        sitter.press("next")
        assert sitter.game.banker == result.next_banker
    assert Sitter(rules, store=sitter.store).game == sitter.game


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_first_move_is_two_taps_away_in_the_still_view(rules):
    still = Table(rules).html()
    sitter = Sitter(rules)
    assert still == sitter.html
    assert sitter.pick(0).press("move", "play").game.trick


@pytest.mark.parametrize("bot", tg.bots.NAMES)
def test_the_chosen_bot_plays_the_other_seats(bot):
    sitter = Sitter().deal(bot=bot, code="3").pick(7).press("move", "play")
    expected = tg.bots.named(bot, seed=0)(sitter.game.view(sitter.game.to_play))
    assert sitter.press("step").game.history[-1].move == expected


def test_a_deal_code_gives_the_engines_deal_with_the_reader_as_banker():
    dealt = tg.Game.deal(7)
    for sitter in (Sitter(seed=7), Sitter().deal(code=" 7 ")):
        assert (sitter.game.hands, sitter.game.banker) == (dealt.hands, dealt.banker)
        assert sitter.game.names[dealt.banker] == "You"


@pytest.mark.parametrize("face", LOOKS)
def test_each_face_is_drawn_from_the_start_or_from_the_menu(face):
    drawn = tg.draw.tile("6-6", face)
    assert drawn in Sitter(face=face).html
    assert drawn in Sitter().press("menu").send("face", face).press("back").html


def test_bad_arguments_are_named():
    with pytest.raises(tg.RulesError, match="The face"):
        Table(face="dice")
    with pytest.raises(tg.RulesError, match="seed"):
        Table(seed=1.5)


def test_play_goes_round_the_way_that_the_game_does():
    for rules, side in (("hong-kong", "right"), ("bagchen", "left")):
        assert re.search(f'tg-seat tg-{side}">(?:(?!tg-seat).)*<b>Mei', Sitter(rules).html)


@pytest.mark.parametrize(
    ("chosen", "reason"), [("", "Tap your tiles first"), ("5-5", "It has more pips"), ("6-3", "military")]
)
def test_a_refusal_says_why_and_changes_nothing(chosen, reason):
    sitter = ending("5-5 6-3", "6-5 6-4", "6-1 5-1", "1-1 1-1", stacks=[2, 1, 1, 2], leader=3)
    sitter.open(tg.Game.from_record(sitter.game.copy(0).to_record() + "North play 1-1"))
    before = sitter.game.to_record()
    sitter.choose(chosen).press("move", "play")
    assert reason in sitter.words and reason in sitter.effects.say
    assert sitter.game.to_record() == before


def test_a_second_tile_replaces_the_first_when_one_was_led():
    sitter = ending("5-5 6-3", "6-5 6-4", "6-1 5-1", "2-2 2-1", stacks=[2, 1, 1, 2], leader=3)
    assert str(sitter.pick(0).pick(1).table.turns.chosen_tiles) == "6-3"


@pytest.mark.parametrize("leader", [0, 3])
def test_the_last_tile_stays_chosen_when_it_is_tapped(leader):
    sitter = ending("5-5", "6-5", "6-1", "2-2", stacks=[2, 2, 1, 2], leader=leader)
    assert str(sitter.pick(0).table.turns.chosen_tiles) == "5-5"
    assert not sitter.press("move", "play").table.problem


def test_plays_come_one_at_a_time_and_each_is_announced():
    sitter = Sitter().choose("6-6").press("move", "play")
    assert sitter.effects.say == "You lead Heaven (6-6)."
    pauses = []
    for name in ("Mei", "Kit", "Lok"):
        action, pause = sitter.effects.later
        pauses.append(pause)
        assert sitter.send(action).effects.say.startswith(f"{name} discards 1 tile.")
    assert "You take 1 stack. Your lead" in sitter.effects.say
    assert sitter.effects.later is None and min(pauses) > 500


def test_bots_wait_for_a_tap_if_asked_and_while_the_menu_is_open():
    sitter = Sitter().choose("6-6").press("move", "play").press("menu").send("step")
    assert len(sitter.game.history) == 1
    assert sitter.press("back").effects.later
    assert sitter.press("menu").send("pace", "tap").press("back").effects.later is None
    assert len(sitter.press("step").game.history) == 2


def test_the_page_is_the_same_whatever_others_have_hidden():
    def seen(south, west, discards):
        game = tg.Game(["6-6 5-5 2-1", south, west, "6-1 5-1 4-2"], stacks=[2, 1, 1, 1], leader=0, names=YOU)
        game.play("6-6")
        for tile in discards:
            game.discard(tile)
        sitter = Sitter().open(game)
        said = sitter.effects.say
        return said, sitter.html, sitter.press("hint").html, sitter.press("menu").html

    one = seen("1-1 4-4 3-1", "6-3 6-2 5-2", ["1-1", "6-3", "6-1"])
    assert one == seen("6-3 6-2 4-4", "1-1 3-1 5-2", ["6-2", "3-1", "4-2"])


def test_discards_are_shown_once_the_hand_is_over():
    sitter = Sitter().play("steady", turns=3)
    assert "Mei discards 1 tile" in sitter.words or "Mei discards 2 tiles" in sitter.words
    sitter.play().press("settle")
    hidden = [play for play in sitter.game.history if play.verb == "discard" and play.seat]
    assert all(
        f"{sitter.table.turns.named_game.names[play.seat]} discards {play.tiles}." in sitter.words for play in hidden
    )


def test_early_death_is_foretold_and_then_explained():
    sitter = ending("6-6 2-1", "6-5 6-4", "6-1 5-1", "2-2 3-3", stacks=[0, 2, 2, 2], leader=3)
    assert "last chance of a stack" in sitter.words and "last chance of a stack" in sitter.effects.say
    sitter.choose("2-1").press("move", "discard").wait()
    assert EARLY_DEATH in sitter.words
    assert EARLY_DEATH in sitter.press("move", "play").table.problem
    assert "That is early death" in sitter.press("move", "discard").words


def test_there_is_no_warning_where_there_is_no_early_death():
    hands = "6-6 2-1", "6-5 6-4", "6-1 5-1", "2-2 3-3"
    assert "early death" not in ending(*hands, stacks=[0, 2, 2, 2], leader=3, rules="early_death=no").words
    assert "early death" not in ending(*hands, stacks=[1, 2, 2, 1], leader=3).words


def test_a_bonus_is_announced_when_it_is_earned():
    sitter = ending("6-6 4-2 2-1", "6-5 6-4 1-1", "6-1 5-1 4-4", "2-2 3-3 3-1", stacks=[2, 1, 1, 1], leader=0)
    sitter.choose("4-2 2-1").press("move", "play").wait()
    assert f"You collect {sum(each.points for each in sitter.game.bonuses)} points" in sitter.effects.say
    assert f"You 莊 score +{sum(each.points for each in sitter.game.bonuses)}" in sitter.words


def test_undo_goes_back_to_the_readers_last_move():
    sitter = Sitter()
    assert not sitter.offers("undo")
    before = sitter.play(turns=2).game.to_record()
    sitter.play(turns=1).press("undo")
    assert sitter.game.to_record() == before == Sitter(store=sitter.store).game.to_record()


def test_the_unseen_chart_counts_what_the_view_does():
    sitter = Sitter().play(turns=2)
    counts = re.findall(
        r'aria-label="[^"]* (\d-\d)"[^>]*>(?:(?!<li).)*?</span><b>(\d)</b>', sitter.html.partition("tg-unseen")[2]
    )
    assert {face: int(count) for face, count in counts} == {
        str(face): sitter.game.view(0).unseen.count(face) for face in tg.FACES
    }


def test_people_who_share_a_screen_see_only_their_own_tiles():
    names = {"name-0": "<b>Mei</b>", "name-1": "阿強"}
    sitter = Sitter().deal(people="2", code="8", **names)
    assert "Pass the screen to <b>Mei</b>." in sitter.words and "<b>Mei" not in sitter.html
    assert not sitter.offers("pick") and not sitter.offers("hint")
    sitter.press("show").choose("2-2").press("move", "play")
    assert "Pass the screen to 阿強." in sitter.words
    discarded = sitter.game.hands[1][0]
    sitter.press("show").choose([discarded]).press("move", "discard")
    for page in (sitter.html, sitter.effects.say, Sitter(store=sitter.store).html):
        assert set(re.findall(r"\b[1-6]-[1-6]\b", page)) <= {"2-2"}
    assert sitter.play().press("settle").offers("review", 1)


def test_the_form_fits_the_game_and_takes_house_rules():
    sitter = Sitter().press("menu")
    assert "3 players" not in sitter.words
    assert "3 players" in sitter.send("arrange", rules="pan-1610").words
    sitter.send("deal", rules="pan-1610", players="3", people="4", changes="heaven_beats_nine = yes")
    assert sitter.game.rules == tg.Rules.named("pan-1610", players=3, heaven_beats_nine=True)
    assert sorted(sitter.game.names) == ["Player 1", "Player 2", "Player 3"]
    assert "Did you mean 'must_beat'" in sitter.deal(rules="basic", changes="mustbeat=yes").words
    assert sitter.send("deal", changes="starter, must_beat=yes").game.rules == tg.Rules.named("starter", must_beat=True)


def test_an_instant_win_is_shown_and_settled():
    sitter = Sitter("hong-kong-full", seed=first_deal("hong-kong-full", lambda turns: turns.game.is_over))
    result = sitter.game.result
    assert "at once by showing" in sitter.words
    assert tg.draw.tiles(sitter.game.hands[result.winner]) in sitter.html
    assert not sitter.press("settle").offers("review")
    assert sitter.press("next").table.saved.match.totals == result.totals


def test_bagchen_shows_its_points_and_chips_and_passes_for_a_reader_with_no_choice():
    sitter = Sitter("bagchen")
    assert [play.verb for play in sitter.game.history] == ["pass"] * 4
    assert f"The point tiles are {sitter.game.point}." in sitter.words
    assert sitter.html.count(">Point</small>") == sitter.game.hands[0].count(sitter.game.point) > 0
    assert sitter.words.count("score 50") == 4


def test_bagchen_asks_a_reader_who_may_seek_and_tells_what_came_of_it():
    sitter = Sitter("bagchen", seed=first_deal("bagchen", lambda turns: turns.is_opening_choice))
    seek = sitter.game.legal_moves()[-1]
    assert f"seek the mate of {seek.tiles}" in sitter.words
    assert f"You show {seek.tiles}, and seek its mate." in sitter.make(seek).words
    assert sitter.press("undo").offers("answer")


def test_a_charity_tile_is_led_face_down():
    sitter = Sitter("bagchen")
    sitter.make(tg.Move("charity-sky", sitter.game.hands[0][-1]))
    assert "You lead a charity tile, open to sky" in sitter.words


def test_a_passport_is_explained_before_it_is_broken():
    hands = ["6-5 6-5 4-1", "6-6 6-6 5-2", "1-1 1-1 5-3", "4-4 4-4 6-3"]
    sitter = ending(*hands, stacks=[6, 3, 2, 2], leader=0, rules="bagchen", throws="3-3")
    assert "passport" in sitter.words and not sitter.offers("more-leads")
    assert "passport" in sitter.choose("4-1").press("move", "play").table.problem


def test_a_match_ends_when_someone_has_no_chips():
    more = {"rules": "bagchen", "throws": "3-3", "chips": [50, 1, 50, 50]}
    sitter = ending("6-6", "6-5", "6-4", "6-1", stacks=[6, 3, 3, 3], leader=0, **more).play().press("settle")
    assert "The match is over" in sitter.words and not sitter.offers("next")
    assert not sitter.deal().game.is_over


def test_the_warning_says_whether_a_stack_can_still_be_won():
    assert "last chance" in ending("6-6 1-1", "6-5 6-4", "6-1 5-1", "2-2 3-3", stacks=[0, 2, 2, 2], leader=3).words
    assert "not be able" in ending("6-3 5-4", "6-5 6-4", "6-1 5-1", "2-2 3-3", stacks=[0, 2, 2, 2], leader=3).words
