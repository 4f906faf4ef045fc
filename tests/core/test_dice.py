from copy import deepcopy
from fractions import Fraction
from itertools import chain

import pytest

import tiengow as tg
from tiengow import dice


def test_exact_odds():
    assert (dice.suit_chance("civil"), dice.suit_chance("military")) == (Fraction(16, 36), Fraction(20, 36))
    at_once = [dice.outright(throw) for throw in chain(*dice.grid())]
    assert (at_once.count(1), at_once.count(-1)) == (5, 4)
    assert dice.banker_edge() == dice.banker_edge(tie="push") == Fraction(11, 960)


@pytest.mark.parametrize("tie", dice.TIES)
def test_the_edge_is_what_playing_every_throw_gives(tie):
    cells = list(chain(*dice.grid()))
    total = Fraction()
    for first in cells:
        gains = []
        for second in cells:
            game = dice.Game(2, tie, throws=[first, second])
            game.throw()
            if game.between_rounds or game.throw().outcome != "again":
                gains.append(game.totals[0])
        total += Fraction(sum(gains), len(gains)) / len(cells)
    assert dice.banker_edge(tie) == total


@pytest.mark.parametrize(
    ("throws", "tie", "outcomes", "totals", "banker"),
    [
        ("6-6", "push", "wins-all", (3, -1, -2), 0),
        ("5-4", "push", "wins-all", (3, -1, -2), 0),
        ("5-1", "push", "pays-all", (-3, 1, 2), 1),
        ("2-1", "push", "pays-all", (-3, 1, 2), 1),
        ("3-3 6-2 3-1 6-5", "push", "sets-suit again wins loses", (1, 1, -2), 1),
        ("5-2 4-3 4-2", "push", "sets-suit ties loses", (2, 0, -2), 0),
        ("5-2 4-3 4-2", "banker", "sets-suit loses loses", (3, -1, -2), 0),
        ("5-2 4-3 4-2 6-3", "rethrow", "sets-suit again loses wins", (-1, -1, 2), 1),
    ],
)
def test_a_round(throws, tie, outcomes, totals, banker):
    game = dice.Game(3, tie, points=[5, 1, 2], throws=throws)
    assert " ".join(throw.outcome for throw in game.play_round()) == outcomes
    assert (game.totals, game.banker, game.rounds) == (totals, banker, 1)


def every_round(rules, throws=()):
    """Each way that a round of three can go, with its chance. A throw that must be made again is left out."""
    game = dice.Game(3, **rules)
    for throw in throws:
        game.throw(throw)
    if game.rounds:
        return [(Fraction(1), game)]
    counting = [face for face in tg.FACES if deepcopy(game).throw(face).outcome != "again"]
    return [
        (dice.chance(face) / dice.chance(counting) * chance, ended)
        for face in counting
        for chance, ended in every_round(rules, (*throws, face))
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tie", "throwers", "passes"),
    [("push", "until-beaten", "out-thrown"), ("banker", "all", "out-thrown"), ("rethrow", "until-beaten", "paid")],
)
def test_the_odds_under_other_rules_are_what_playing_every_round_gives(tie, throwers, passes):
    rounds = every_round({"tie": tie, "throwers": throwers, "passes": passes})
    gain = sum(chance * game.totals[0] for chance, game in rounds)
    passing = sum(chance for chance, game in rounds if game.banker)
    assert dice.banker_edge(tie, throwers=throwers, players=3) == gain / 2
    assert dice.rounds_as_banker(tie, passes=passes, players=3) == 1 / passing


def test_a_winner_may_end_the_round_and_the_lowest_throw_may_keep_the_bank():
    game = dice.Game(4, throwers="until-beaten", passes="out-thrown", throws="3-3 2-2 1-1 2-1")
    assert (len(game.play_round()), game.totals, game.banker) == (3, (0, -1, 1, 0), 1)
    assert (len(game.play_round()), game.totals, game.banker) == (1, (1, -4, 2, 1), 1)


def test_a_seed_repeats_and_points_are_conserved():
    first = dice.Game(8, seed=3)
    second = dice.Game(8, seed=3)
    assert [first.play_round() for _ in range(20)] == [second.play_round() for _ in range(20)]
    assert sum(first.totals) == 0 and any(first.totals)


def test_mistakes_name_their_cause():
    for changes, words in [
        ({"players": 9}, "2 to 8"),
        ({"tie": "psuh"}, "Did you mean 'push'"),
        ({"points": 0}, "from 1"),
        ({"throwers": "until beaten"}, "Did you mean 'until-beaten'"),
        ({"passes": "never"}, "'paid' or 'out-thrown'"),
    ]:
        with pytest.raises(tg.RulesError, match=words):
            dice.Game(**changes)
    with pytest.raises(tg.IllegalMove, match="turn of seat 0"):
        dice.Game().throw(seat=2)
