"""Lesson 1: probability with two dice."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import permutations

from tiengow import dice
from tiengow.classroom import contests
from tiengow.classroom.handouts.kit import throw_ranks
from tiengow.classroom.handouts.sheets import Lesson, Worksheet, boxes, table
from tiengow.core.tiles import CIVIL, MILITARY, Tile, by_rank
from tiengow.core.words import listing
from tiengow.draw import pieces
from tiengow.draw.markup import Content, Html, el, unbroken

DOUBLES = [throw for throw in CIVIL if dice.ways(throw) == 1]
MIXED = [throw for throw in CIVIL if throw not in DOUBLES]
EQUALS = [equals for equals in by_rank(MILITARY) if len(equals) > 1]
WHY_CIVIL = f"{len(DOUBLES)} civil throws are doubles, which fall only one way. Every military throw falls two ways."


def _worksheet(sheet: Worksheet) -> list[Content]:
    """Return the questions of a worksheet."""
    double, mixed, *equals = sheet.least_asked(
        "throw", lambda: (sheet.pick(DOUBLES), sheet.pick(MIXED), *sheet.pick(EQUALS))
    )
    asked = [[double], [mixed], equals]
    (order,) = sheet.least_asked_picks("order", list(permutations(range(3))))  # or the answers could be copied
    return [
        grid(sheet, [asked[place] for place in order]),
        _count_cells(sheet),
        expected_count(sheet),
        which_wins(sheet, contests.THROW_POINTS, 4),
        challenge(sheet, *sheet.least_asked_picks("banker", contests.OPEN_THROWS, (True, False))),
    ]


def _ticket(sheet: Worksheet) -> list[Content]:
    """Return the questions of an exit ticket."""
    double, other = sheet.least_asked_picks("throw", DOUBLES, [*MIXED, *MILITARY])
    throws = sheet.least_asked("throw", lambda: (sheet.pick(CIVIL), *sheet.shuffled(MILITARY)[:2]))
    return [
        which_is_likelier(sheet, double, other),
        _chance(sheet, f"What is the chance that a throw is {listing(throws)}?", throws),
        expected_count(sheet),
        ticket_contests(sheet),
    ]


def grid(sheet: Worksheet, asked: Sequence[Sequence[Tile]]) -> Content:
    """Return the question with 36 cells to fill in, and the chances of the `asked` throws to count from them."""
    rows = [
        [el("b", first), *(sheet.answer(throw.suit[0].upper()) for throw in row)]
        for first, row in enumerate(dice.grid(), 1)
    ]
    chances = [
        _chance(sheet, "a civil throw", CIVIL),
        _chance(sheet, "a military throw", MILITARY),
        *(chance_by_name(sheet, throws) for throws in asked),
    ]
    return [
        "One die gives the row, and the other the column. Write C (civil) or M (military) in each cell. "
        "Then count cells to find each chance.",
        el("div", table(("", *range(1, 7)), rows, "tg-cells"), el("div", chances), cls="tg-beside"),
    ]


def chance_by_name(sheet: Worksheet, throws: Sequence[Tile], template: str = "{}") -> Html:
    """Return a question on the chance of the throws that share a name. The name and the pips go into `template`."""
    return _chance(sheet, template.format(f"{throws[0].name} ({' or '.join(map(str, throws))})"), throws)


def which_is_likelier(sheet: Worksheet, double: Tile, other: Tile) -> Content:
    """Return a question that sets a double against a throw that falls two ways."""
    first, second = sheet.shuffled([double, other])
    return sheet.open_question(
        [f"Which is more likely with two dice, {first} or {second}? ", sheet.blank(str(other)), " Why?"],
        f"{other} falls 2 ways in 36, and {double} only 1.",
    )


def expected_count(sheet: Worksheet, largest: int = 40) -> Content:
    """Return a question on how many of a class's throws should be of a suit, out of at most 45 × `largest`."""
    suit, multiple = sheet.least_asked_picks("class", ("civil", "military"), range(2, largest + 1))
    chance = dice.suit_chance(suit)
    throws = 45 * multiple  # the chances are in ninths, so the answer is a multiple of five
    return [
        f"A class makes {throws} throws. About how many should be {suit}? ",
        sheet.blank(str(throws * chance)),
        sheet.reason(f" {throws} × {chance}"),
    ]


def which_wins(sheet: Worksheet, points: Sequence[str], count: int) -> Content:
    """Return a question with `count` contests of two throws, each of which shows a different one of the `points`."""
    items = []
    for point in sheet.shuffled(points)[:count]:
        contest = sheet.least_asked_one("contest", partial(contests.random_contest, sheet.rng, point), tries=6)
        throws = pieces.row(
            pieces.captioned(pieces.dice(contest.banker), "banker"),
            pieces.captioned(pieces.dice(contest.reply), "reply"),
        )
        items.append([throws, sheet.blank(contest.answer, "long"), sheet.reason(contest.why)])
    return ["Which throw wins? Write “tie” for equal ranks, or “throw again” for different suits.", boxes(items)]


def ticket_contests(sheet: Worksheet) -> Content:
    """Return an exit ticket's two contests, with the ranks that it needs."""
    return [which_wins(sheet, ("fewer-pips", "wrong-suit", "counting-pips"), 2), throw_ranks()]


def challenge(sheet: Worksheet, banker: Tile, to_win: bool = True) -> Html:
    """Return a question on the chance of beating the banker's throw, or of losing to it."""
    cells, counting = contests.count_replies(banker, "wins" if to_win else "loses")
    return unbroken(
        el("b", "Challenge. "),
        f"The banker throws {banker.name} ({banker}). You throw until you match its suit. What is the chance that "
        f"you {'win' if to_win else 'lose'}? ",
        sheet.blank(_fraction(cells, counting), "medium"),
        sheet.reason(
            f" {counting} cells are {banker.suit}, and {cells} of them rank {'higher' if to_win else 'lower'}."
        ),
    )


def _chance(sheet: Worksheet, words: str, throws: Sequence[Tile]) -> Html:
    """Return some words, and a blank for the chance of any of these throws."""
    return el("p", f"{words} ", sheet.blank(_fraction(sum(map(dice.ways, throws)), 36), "medium"))


def _fraction(ways: int, out_of: int) -> str:
    """Write a chance as it is counted, and then in its lowest terms: "16/36 = 4/9"."""
    counted = f"{ways}/{out_of}"
    lowest = str(Fraction(ways, out_of))
    return counted if counted == lowest else f"{counted} = {lowest}"


def _count_cells(sheet: Worksheet) -> Content:
    """Return a question on how many cells three throws of each suit fill, which leads to why civil is less likely."""
    (doubles,) = sheet.least_asked_picks("doubles", (1, 2))
    civil = sheet.least_asked("throw", lambda: sheet.shuffled(DOUBLES)[:doubles] + sheet.shuffled(MIXED)[: 3 - doubles])
    military = sheet.least_asked("throw", lambda: sheet.shuffled(MILITARY)[:3])
    counts = [
        [
            f"The {suit} throws {listing(throws, 'and')} fill ",
            sheet.blank(sum(map(dice.ways, throws)), "tiny"),
            " cells. ",
        ]
        for suit, throws in (("civil", civil), ("military", military))
    ]
    why = f"Why is civil less likely, though it has {len(CIVIL)} throws and military only {len(MILITARY)}?"
    return sheet.open_question(unbroken(counts, why), WHY_CIVIL)


LESSON = Lesson(1, "Two dice", _worksheet, _ticket, lambda _: throw_ranks())
