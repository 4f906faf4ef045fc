"""The replay as an analysis board."""

import json
import pickle
import re
from pathlib import Path

import pytest

import tiengow as tg
from tests.table.sitter import Sitter
from tiengow import bots
from tiengow.activities import Replay
from tiengow.bots.master import network
from tiengow.draw.advice import points

GAME = bots.play_out(tg.Game.deal(11, banker=0), ["random", "master", "master", "master"])
HAND = "6-6 6-6 3-3 6-4 5-1 5-4 4-3 2-1"
SAMPLE = (Path(__file__).parents[1] / "samples" / "own-hand-1.json").read_text(encoding="utf-8")


def board(game=GAME):
    return Sitter(game.to_record(), kind=Replay)


def own_hand(store=None):
    return Sitter(kind=Replay, store=store).press("mode", "own")


def test_every_option_has_its_value_at_every_decision():
    sitter = board()
    for index, play in enumerate(GAME.history):
        options = bots.hint(GAME.copy(index).view(play.seat)).options
        assert all(f"{points(option.value)} {option.chance:.0%}" in sitter.words for option in options)
        assert sitter.words.count("Played") == 1
        sitter.press("next")
    assert not sitter.offers("compare") and not sitter.offers("try")


def test_a_tapped_option_is_compared_with_the_best():
    hint = bots.hint(GAME.copy(0).view(0))
    sitter = board().press("compare", hint.options[-1].move)
    assert f"This costs about {hint.cost(hint.options[-1].move):.1f} points." in sitter.effects.say
    assert sitter.effects.say in sitter.words and hint.reason in sitter.press("compare", hint.move).words


def test_the_mistakes_and_the_luck_add_up_to_the_score():
    words = board().words.replace("−", "-")
    first, mistakes, luck, score = map(
        float, re.search(r"At first (\S+) Mistakes (\S+) Luck (\S+) Score (\S+)", words).groups()
    )
    review = bots.review(GAME, 0)
    assert first + mistakes + luck == pytest.approx(score) and score == GAME.result.totals[0]
    assert review and -mistakes == round(sum(mistake.cost for mistake in review), 1)
    assert board().html.count('class="tg-drop"') == len(review)
    assert "Mistakes 0 " in board().press("seat", 1).words


def test_one_seats_view_gives_away_no_other_seats_options():
    sitter = board().press("seat", 1)
    assert not sitter.offers("compare") and "options are hidden" in sitter.words
    assert not sitter.send("compare", GAME.history[0].move).effects.say.startswith(("Lead", "This costs"))
    assert sitter.press("next").offers("compare")


@pytest.mark.parametrize("rules", ["bone-tiles", "hong-kong, empty_hand=50"])
def test_rules_that_the_master_has_not_learnt_are_searched_only_when_asked(rules):
    game = bots.play_out(tg.Game.deal(1, rules), "random")
    sitter = board(game)
    assert "expected score" not in sitter.words and not sitter.offers("compare")
    assert "Played" in sitter.press("ask").words and "simple opponents" in sitter.words
    assert sitter.press("compare", game.history[0].move).press("next").offers("ask")


@pytest.mark.parametrize("whole", [GAME, GAME.copy(9)])
def test_the_reader_plays_on_from_any_position_and_comes_back(whole):
    sitter = board(whole).send("go", 5).press("seat", 0).press("try")
    assert sitter.table._position() == tg.core.game.addressing(whole.copy(5), 0)
    while not sitter.wait().offers("settle"):
        sitter.table = pickle.loads(pickle.dumps(sitter.table))  # a reload
        sitter.press("hint").press("move", sitter.table._inner.turns.hint.move.verb)
    assert sitter.table._position().history == bots.play_out(whole.copy(5)).history
    assert ("the first time" in sitter.press("settle").words) == whole.is_over
    assert "Move 5 of" in sitter.press("leave").send("step").send("leave").words
    assert sitter.store == {}


def test_a_hand_is_followed_at_a_real_table():
    sitter = own_hand().send("begin", hand=HAND, banker="1")
    assert "What did Right lead?" in sitter.words and not sitter.offers("face-down")
    sitter.send("enter", play="6-5").press("face-down", 1).send("enter", play="6-1")
    assert "ranks below" in sitter.words and "What did Left play?" in sitter.words
    hint = bots.advise(HAND, "6-5 | - | 1-1", banker=1)
    assert hint.reason in sitter.send("enter", play="1-1").words
    assert "Your turn" in sitter.press("enter", "play 6-6").words
    assert hint.reason in sitter.press("retract").words
    assert hint.reason in own_hand(sitter.store).words


def test_a_followed_hand_is_scored_and_passes_the_bank_on():
    played = (
        "61|-|11|66 \n 21|52|-|62 \n 55|discard 51|44|- \n 22 22|-|-|discard 33 64 \n 61|31|-|66 \n 54|-|-|- \n 43|"
    )
    for ending, winner, bank in (("-|-|-", "You win", ["0", "1"]), ("53|-|-", "Right wins", ["1", "2"])):
        sitter = own_hand().send("begin", hand=HAND, banker="1", played=played + ending)
        assert winner in sitter.words
        saved = json.loads(sitter.press("again").store["own-hand"])
        assert [saved["banker"], saved["term"], saved["hand"]] == [*bank, ""]
        assert winner in sitter.send("draft", hand="6-6").press("cancel").words


def test_an_early_slip_is_mended_in_the_form_and_a_refusal_loses_nothing():
    sitter = own_hand().send("begin", hand=HAND, banker="1", played="6-5\n-\n1-1").press("edit")
    assert "Trick 1, Left:" in sitter.send("begin", played="6-5\n1-1\n1-1").words
    assert "6-5\n1-1\n1-1" in own_hand(sitter.store).html
    assert "Your turn" in sitter.send("begin", played="6-5\n1-1\n-").words


def test_a_typed_hand_offers_every_move_even_where_the_coach_must_search():
    sitter = own_hand().send("begin", hand=HAND, changes="empty_hand=50")
    assert "simple opponents" in sitter.words
    assert all(sitter.offers("enter", move) for move in bots.own_view(HAND).legal_moves())


def test_a_form_that_comes_back_unfinished_says_what_it_lacks():
    assert "tg-note" not in own_hand().html
    sitter = own_hand().send("draft", hand="6-6 1-1")
    assert "That is 2" not in sitter.words and "That is 2" in own_hand(sitter.store).words


def test_a_saved_hand_waits_with_the_cause_while_the_masters_file_is_missing(monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setattr(network, "WEIGHTS", tmp_path / "missing.zip")
        network.network.cache_clear()
        sitter = own_hand({"own-hand": SAMPLE})
        assert sitter.words.count("could not be loaded") == 1
        assert sitter.send("begin").words.count("could not be loaded") == 1
    assert "Your turn" in sitter.send("begin").words


def test_the_sample_opens_and_a_newer_save_is_left_alone():
    assert "Your turn" in own_hand({"own-hand": SAMPLE}).words
    newer = json.dumps(json.loads(SAMPLE) | {"version": 2})
    sitter = own_hand({"own-hand": newer}).send("begin", hand=HAND)
    assert "newer release" in sitter.words and "Your turn" in sitter.words and sitter.store["own-hand"] == newer
