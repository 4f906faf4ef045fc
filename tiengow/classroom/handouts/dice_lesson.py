"""Lesson 1: probability with two dice."""

from collections.abc import Sequence
from functools import partial
from itertools import permutations

from tiengow import dice
from tiengow.classroom import contests
from tiengow.classroom.contests import fraction, pick
from tiengow.classroom.handouts.kit import throw_ranks
from tiengow.classroom.handouts.sheets import Lesson, Worksheet, boxes, table
from tiengow.core.chance import shuffled
from tiengow.core.tiles import CIVIL, FACES, MILITARY, Tile, by_rank
from tiengow.core.words import listing
from tiengow.draw import pieces
from tiengow.draw.markup import Content, Html, el, join, unbroken

_CELLS = sum(map(dice.ways, FACES))
DOUBLES = [throw for throw in CIVIL if dice.ways(throw) == 1]
MIXED = [throw for throw in CIVIL if throw not in DOUBLES]
EQUALS = [equals for equals in by_rank(MILITARY) if len(equals) > 1]
WHY_CIVIL = f"{len(DOUBLES)} civil throws are doubles, which fall only one way. Every military throw falls two ways."
SUITS = ("civil", "military")
TICKET_POINTS = ("fewer-pips", "wrong-suit", "counting-pips")


def _worksheet(sheet: Worksheet) -> list[Content]:
    rng = sheet.rng
    double, mixed, *equals = sheet.fresh("throw", lambda: (pick(rng, DOUBLES), pick(rng, MIXED), *pick(rng, EQUALS)))
    order = sheet.fresh_one("order", list(permutations(range(3))))  # or the answers could be copied
    return [
        grid(sheet, [([double], [mixed], equals)[at] for at in order]),
        _ways(sheet),
        _expected(sheet),
        which_wins(sheet, shuffled(rng, contests.THROW_POINTS)[:4]),
        challenge(sheet, *sheet.fresh("banker", lambda: (pick(rng, contests.OPEN_THROWS), pick(rng, (True, False))))),
    ]


def _ticket(sheet: Worksheet) -> list[Content]:
    rng = sheet.rng
    double, other = sheet.fresh("throw", lambda: (pick(rng, DOUBLES), pick(rng, [*MIXED, *MILITARY])))
    throws = sheet.fresh("throw", lambda: (pick(rng, CIVIL), *shuffled(rng, MILITARY)[:2]))
    return [
        likelier(sheet, double, other),
        _chance(sheet, f"What is the chance that a throw is {listing(throws)}?", throws),
        _expected(sheet),
        join(which_wins(sheet, shuffled(rng, TICKET_POINTS)[:2]), throw_ranks()),
    ]


def grid(sheet: Worksheet, asked: Sequence[Sequence[Tile]]) -> Html:
    """The 36 cells to fill in, and chances to count from them."""
    rows = [
        [el("b", first), *(sheet.key(throw.suit[0].upper()) for throw in row)]
        for first, row in enumerate(dice.grid(), 1)
    ]
    chances = [
        _chance(sheet, "a civil throw", CIVIL),
        _chance(sheet, "a military throw", MILITARY),
        *(named(sheet, throws) for throws in asked),
    ]
    return join(
        "One die gives the row, and the other the column. Write C (civil) or M (military) in each cell. "
        "Then count cells to find each chance.",
        el("div", table(("", *range(1, 7)), rows, "tg-cells"), el("div", chances), cls="tg-beside"),
    )


def named(sheet: Worksheet, throws: Sequence[Tile], opening: str = "") -> Html:
    """The chance of a throw that is given by its name."""
    return _chance(
        sheet, f"{opening}{throws[0].name} ({' or '.join(map(str, throws))}){'?' if opening else ''}", throws
    )


def likelier(sheet: Worksheet, double: Tile, other: Tile) -> Html:
    """A double against a throw that falls two ways."""
    first, second = shuffled(sheet.rng, [double, other])
    return join(
        f"Which is more likely with two dice, {first} or {second}? ",
        sheet.blank(str(max(first, second, key=dice.ways))),
        " Why?",
        sheet.explain(f"{other} falls {dice.ways(other)} ways in {_CELLS}, and {double} only {dice.ways(double)}."),
    )


def expected(sheet: Worksheet, suit: str, fives: int) -> Html:
    """How many of a class's throws should be of a suit. The answer is a multiple of five."""
    chance = dice.suit_chance(suit)
    throws = chance.denominator * 5 * fives
    return join(
        f"A class makes {throws} throws. About how many should be {suit}? ",
        sheet.blank(str(throws * chance)),
        sheet.why(f" {throws} × {chance}"),
    )


def which_wins(sheet: Worksheet, points: Sequence[str]) -> Html:
    """A contest for each point to be taught."""
    items = []
    for point in points:
        (contest,) = sheet.fresh("contest", partial(_contest, sheet, point), tries=6)
        throws = pieces.row(
            pieces.captioned(pieces.dice(contest.banker), "banker"),
            pieces.captioned(pieces.dice(contest.reply), "reply"),
        )
        items.append(join(throws, sheet.blank(contest.answer, "long"), sheet.why(contest.why)))
    return join("Which throw wins? Write “tie” for equal ranks, or “throw again” for different suits.", boxes(items))


def challenge(sheet: Worksheet, banker: Tile, to_win: bool = True) -> Html:
    """The chance of beating the banker's throw, or of losing to it."""
    cells, counting = contests.replies_to(banker, "wins" if to_win else "loses")
    return unbroken(
        el("b", "Challenge. "),
        f"The banker throws {banker.name} ({banker}). You throw until you match its suit. What is the chance that "
        f"you {'win' if to_win else 'lose'}? ",
        sheet.blank(fraction(cells, counting), "medium"),
        sheet.why(f" {counting} cells are {banker.suit}, and {cells} of them rank {'higher' if to_win else 'lower'}."),
    )


def _chance(sheet: Worksheet, words: str, throws: Sequence[Tile]) -> Html:
    return el("p", f"{words} ", sheet.blank(fraction(sum(map(dice.ways, throws)), _CELLS), "medium"))


def _contest(sheet: Worksheet, point: str) -> tuple[contests.Contest]:
    return (contests.contest(sheet.rng, point),)


def _ways(sheet: Worksheet) -> Html:
    rng, doubles = sheet.rng, sheet.fresh_one("doubles", (1, 2))
    civil = sheet.fresh("throw", lambda: (*shuffled(rng, DOUBLES)[:doubles], *shuffled(rng, MIXED)[: 3 - doubles]))
    military = sheet.fresh("throw", lambda: tuple(shuffled(rng, MILITARY)[:3]))
    counts = [
        unbroken(f"{listing(throws, 'and')} fill ", sheet.blank(sum(map(dice.ways, throws)), "tiny"), " cells. ")
        for throws in (civil, military)
    ]
    why = f"Why is civil less likely, though it has {len(CIVIL)} throws and military only {len(MILITARY)}?"
    return join("The civil throws ", counts[0], "The military throws ", counts[1], why, sheet.explain(WHY_CIVIL))


def _expected(sheet: Worksheet) -> Html:
    return expected(sheet, *sheet.fresh("class", lambda: (pick(sheet.rng, SUITS), pick(sheet.rng, range(2, 41)))))


LESSON = Lesson(1, "Two dice", _worksheet, _ticket, lambda _: throw_ranks())
