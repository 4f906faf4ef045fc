"""What a public call returns can be read, draws itself, and goes into pandas as it is."""

import pickle
import pprint

import pandas as pd
import pytest

import tiengow as tg
from tests.markup import words
from tiengow import bots
from tiengow.draw.output import as_drawn

GAME = tg.course.story()
ENDING = GAME.copy(12)
RESULTS = {
    "tg.leads(hand='6-6 6-6')": "Heaven pair",
    "tg.judge(['5-5', '1-1'])": "outranks",
    "tg.combination('1-1').compare(tg.combination('6-3'))": "One suit never beats the other",
    "tg.tile('6-6').names": "tin1",
    "tg.Rules(must_beat=True)": "must_beat",
    "tg.Match(1)": "East",
    "tg.course.puzzles()[0]": "explanation",
    "GAME.start": "hong-kong",
    "GAME.history": "seat 3",
    "GAME.history[0]": "play",
    "GAME.tricks": "discards",
    "GAME.result": "North wins",
    "GAME.result.payments": "no stack",
    "GAME.result.payments[0]": "Supreme bonus",
    "ENDING.legal_moves()": "play",
    "ENDING.view(2).combinations()": "Man Seven",
    "ENDING.view(2).threats(tg.combination('2-2'))": "Heaven",
    "tg.dice.Game(seed=1)": "Seat 3",
    "tg.dice.Game(throws='6-6').play_round()": "wins from everyone",
    "tg.turning.Game(1)": "Seat 1",
    "tg.turning.Game(1).turn()": "Harmony",
    "bots.hint(ENDING.view(2), samples=16)": "four masters",
    "bots.solve(ENDING)": "force the last trick",
    "bots.estimate([1, 2, 3])": "95% interval",
    "bots.arena('steady', hands=8, processes=1).standings[0]": "edge",
}


@pytest.mark.parametrize(("code", "said"), RESULTS.items())
def test_a_result_draws_itself_and_prints_no_address(code, said):
    result = eval(code)
    assert said in words(as_drawn(result._repr_html_()))
    assert " at 0x" not in pprint.pformat(result)


def test_a_review_draws_each_mistake_and_an_empty_list_is_left_to_its_repr():
    ending = tg.Game(["2-2 6-4", "6-6 5-1", "3-3 6-2", "6-5 4-1"], stacks=[2, 0, 2, 2])
    ending.play("2-2")
    ending.discard("6-6")
    review = bots.review(ending, 1)
    assert repr(review).startswith("[<Mistake: discard 6-6 cost ")
    assert review[0].reason in words(as_drawn(review._repr_html_()))
    assert ENDING.view(2).threats(tg.combination("6-6"))._repr_html_() is None


def test_a_beginners_questions_get_true_answers():
    hand = tg.tiles("6-6 6-6 2-1")
    assert ("6-6" in hand, "Earth" in hand, hand.count("Heaven"), hand.count(tg.tile("2-1"))) == (True, False, 2, 1)
    with pytest.raises(tg.NotationError, match="could mean"):
        assert "Nine" in hand
    assert [tg.tile("1-1").beats(other) for other in ("5-5", "6-6", "1-1", tg.tile("2-1"))] == [True] + [False] * 3


def test_long_results_have_short_reprs():
    assert repr(GAME.result) == "<Result: seat 3 wins; stacks (0, 0, 4, 4); totals (-14, -7, 8, 13)>"
    assert repr(GAME.tricks[0]) == "<Trick: play 4-1, discard 6-1, play 5-3, discard 6-4; best from seat 2>"
    assert repr(bots.hint(ENDING.view(2), samples=16)).startswith("<Hint: play ")


def test_the_tiles_have_their_names_suits_and_ranks():
    faces = pd.DataFrame(tg.FACES).set_index("face")
    assert faces.loc["1-1", ["name", "chinese", "suit", "rank", "pips"]].tolist() == ["Earth", "地", "civil", 2, 2]
    assert pd.DataFrame(tg.SET)["pips"].sum() == 227
    assert len(pd.DataFrame(sorted(GAME.start.hands[0]))) == 8


def test_the_leads_have_a_plain_row_each():
    leads = pd.DataFrame(tg.leads())
    assert len(leads) == 61
    assert leads.iloc[59].tolist() == ["3-1 3-1 4-1 3-2", "Quadruple Harmony Five", "四和五", "quadruple", 4, 4]
    assert leads.groupby("kind").size()["civil pair"] == 11


def test_a_games_plays_and_its_settlement_have_a_row_each():
    assert pd.DataFrame(GAME.history).to_csv(index=False).splitlines()[:2] == ["seat,verb,tiles", "0,play,4-1"]
    for settlement in (GAME.result, GAME.result.payments):
        rows = pd.DataFrame(settlement)
        assert rows.loc[rows["payee"] == 3, "points"].sum() - rows.loc[rows["payer"] == 3, "points"].sum() == 13
    assert pd.DataFrame(map(vars, [GAME.result]))["winner"].tolist() == [3]


def test_what_pandas_is_told_changes_no_copy_or_comparison():
    for thing in (tg.tile("6-6"), tg.combination("6-6 6-3"), GAME.result, GAME.history, tg.leads()):
        assert pickle.loads(pickle.dumps(thing)) == thing
    assert GAME.history == tuple(GAME.history)
    assert tg.leads() == list(tg.leads())
