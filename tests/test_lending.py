"""In the book's page, an earlier exercise runs only as far as a later cell needs it."""

import pytest

from tiengow.site.worker.lending import lend

NEVER = "ran.append('what was not needed')"


def lent(*codes, original="", above=()):
    """Lend from each exercise in turn, as the page does, and give the value of the last code."""
    cells = [{"number": at, "code": code, "original": original, "lends": True} for at, code in enumerate(codes, 1)]
    cells[-1]["lends"] = False
    names = {"ran": []}
    for code in above:
        exec(code, names)
    for at in range(len(cells) - 1):
        lend(names, above, cells[at:])
    assert names["ran"] == []
    return eval(codes[-1], names)


@pytest.mark.parametrize(
    "codes",
    [
        [f"from math import floor\n{NEVER}", "floor(6.5)"],
        [f"STEP = 2\n{NEVER}\ndef double(n):\n    return n * STEP", "double(3)"],
        [f"pips = []\nfor n in range(4):\n    pips.append(n)\n{NEVER}", "sum(pips)"],
        ["def six():\n    return 6\nlabs.check('a', (", "six()"],
        ["1 / 0\nsix = 6\nexit(six)", "six"],
        [f"six = 6\nlabs.check('a', [six, {NEVER}])", "six"],
        ["def three():\n    return 3", f"six = 2 * three()\n{NEVER}", "six"],
        [f"slow = {NEVER}", "unused = slow\nsix = 6", "six"],
        [f"n = {NEVER}", "(lambda n: n)(6)"],
    ],
)
def test_a_later_cell_gets_what_it_needs_and_nothing_else_runs(codes):
    assert lent(*codes) == 6


def test_the_books_imports_outlast_a_syntax_error():
    assert lent("(((", "floor(6.5)", original=f"from math import floor\n{NEVER}") == 6


def test_a_variable_of_the_labs_own_is_not_taken_from_an_exercise():
    assert lent(f"for game in [1]:\n    {NEVER}", "game", above=["game = 6"]) == 6
