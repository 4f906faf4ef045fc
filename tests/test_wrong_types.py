"""Whatever is given in place of an argument, a public function works or raises a TienGowError."""

import inspect
from fractions import Fraction
from functools import cache
from pkgutil import resolve_name

import pytest

import tiengow as tg
from tests.markup import words
from tests.test_api import documented_names

ODD = [object(), None, float("nan"), 1.5, -7, "?", [None], {"a": 1}]
MADE_BY_THE_ENGINE = (tuple, Exception, tg.Combination, tg.Result, tg.View)
CHECKED = ("tiengow.draw.", "tiengow.activities.", "tiengow.dice.", "tiengow.odds.", "tiengow.turning.")


@cache
def played():
    game = tg.Game.deal(7)
    while not game.is_over:
        game.apply(game.legal_moves()[0])
    return game


def sound():
    """A good value for each argument that has no default."""
    game = played()
    return {
        "pips": 1,
        "tag": "zh-Hant",
        "address": "",
        "words": "",
        "pairs": [("a", "b")],
        **dict.fromkeys(("given", "throw", "tile", "tiles", "bankers", "text", "throws", "wanted"), "6-6"),
        "suit": "civil",
        "score": lambda tile: tile.red_pips,
        "name": "one-red",
        "count": 2,
        "kind": "civil single",
        "view": game.view(0),
        "shown": game.tricks[0],
        "result": game.result,
        "held": game.start.hands,
        "hands": game.start.hands,
        "lines": game.result.payments,
        "points": [1, -1],
        "names": tg.tile("6-6").names,
        "picture": "",
        "headings": ["a"],
        "rows": [["b"]],
        "caption": "",
        "stacks": [2, 2, 2, 2],
        "winner": 0,
        "plays": ["6-6"],
        "seat": 0,
        "move": tg.Game.deal(7).legal_moves()[0],
    }


def callables():
    for name in sorted({*documented_names()} - {"tiengow.draw.signed"}):  # which is arithmetic, and fails as that does
        if name.count(".") == 1 or (name.count(".") == 2 and name.startswith(CHECKED)):
            yield name
    yield from (f"Game.{name}" for name in ("copy", "deal", "from_record", "view", "play", "apply", "after"))


def faults(name):
    thing = getattr(tg.Game.deal(7), name[5:]) if name.startswith("Game.") else resolve_name(name)
    if not callable(thing) or (inspect.isclass(thing) and issubclass(thing, MADE_BY_THE_ENGINE)):
        return
    own = inspect.isclass(thing) and issubclass(thing, tg.activities.Activity)
    taken = list(inspect.signature(thing.__init__ if own else thing).parameters.values())[own:]
    taken = [each for each in taken if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    needed = [each.name for each in taken if each.default is each.empty]
    if not set(needed) <= sound().keys():
        yield "no example", needed
        return
    for each in taken:
        for odd in ODD:
            try:
                made = thing(**{**{key: sound()[key] for key in needed}, each.name: odd})
                if own and thing is not tg.activities.Activity:
                    made.html()
            except tg.TienGowError:
                pass
            except Exception as error:
                yield each.name, odd, error
                break


@pytest.mark.parametrize("name", list(callables()))
def test_no_argument_gives_a_bare_error(name):
    assert list(faults(name)) == []


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: tg.Game.deal(1).copy("two"), "moves must be a whole number"),
        (lambda: tg.settle([2, 2, 2, 2], 0, bonuses=3), "bonuses is a list"),
        (lambda: tg.draw.ladder(3), "The kind must be"),
        (lambda: tg.draw.ladder("civil singles"), "Did you mean 'civil single'"),
        (lambda: tg.draw.table(tg.Game.deal(1)), r"view must be a View, such as game.view\(0\)"),
        (lambda: tg.draw.settlement(played().result, ["Ann", "Bo"]), "each of the 4 seats, and has 2"),
        (lambda: tg.activities.YourMove(seed=float("nan")), "seed must be a whole number, not nan"),
    ],
)
def test_the_error_names_the_argument(call, named):
    with pytest.raises(tg.TienGowError, match=named):
        call()


def test_a_table_of_data_takes_any_value_as_text():
    drawn = tg.draw.data_table(["tile", "share"], [[tg.tile("6-6"), 0.25], [object, Fraction(1, 3)]], "Shares")
    assert words(drawn) == "Shares tile share 6-6 0.25 <class 'object'> 1/3"
