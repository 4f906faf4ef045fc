"""Lesson 1: probability with two dice."""

from collections.abc import Sequence

from tiengow import dice
from tiengow._classroom import contests
from tiengow._classroom.contests import fraction, pick
from tiengow._classroom.handouts.kit import throw_ranks
from tiengow._classroom.handouts.sheets import Lesson, Worksheet, boxes, table
from tiengow._core.chance import shuffled
from tiengow._core.tiles import CIVIL, FACES, MILITARY, Tile, by_rank
from tiengow.draw import pieces
from tiengow.draw.markup import Content, Html, el, join

_CELLS = sum(map(dice.ways, FACES))
_DOUBLES = [throw for throw in CIVIL if dice.ways(throw) == 1]
_MIXED = [throw for throw in CIVIL if throw not in _DOUBLES]
_EQUALS = [equals for equals in by_rank(MILITARY) if len(equals) > 1]


def _worksheet(sheet: Worksheet) -> list[Content]:
    rng = sheet.rng
    rows = [
        [el("b", first), *(sheet.key(throw.suit[0].upper()) for throw in row)]
        for first, row in enumerate(dice.grid(), 1)
    ]
    chances = [
        _chance(sheet, "a civil throw", CIVIL),
        _chance(sheet, "a military throw", MILITARY),
        _named(sheet, [pick(rng, _DOUBLES)]),
        _named(sheet, [pick(rng, _MIXED)]),
        _named(sheet, pick(rng, _EQUALS)),
    ]
    banker = pick(rng, contests.OPEN_THROWS)
    winning, counting = contests.replies_to(banker)
    doubles = f"{len(_DOUBLES)} civil throws are doubles, which fall only one way. Every military throw falls two ways."
    return [
        join(
            "One die gives the row, and the other the column. Write C (civil) or M (military) in each cell. "
            "Then count cells to find each chance.",
            el("div", table(("", *range(1, 7)), rows, "tg-cells"), el("div", chances), cls="tg-beside"),
        ),
        join(
            f"There are {len(CIVIL)} civil throws and only {len(MILITARY)} military ones. Why is civil less likely?",
            sheet.explain(doubles),
        ),
        _expected(sheet),
        _contests(sheet, shuffled(rng, contests.THROW_POINTS)[:4]),
        join(
            el("b", "Challenge. "),
            f"The banker throws {banker.name} ({banker}). You throw until you match its suit. What is the chance that "
            "you win? ",
            sheet.blank(fraction(winning, counting), "medium"),
            sheet.why(f" {counting} cells are {banker.suit}, and {winning} of them rank higher."),
        ),
    ]


def _ticket(sheet: Worksheet) -> list[Content]:
    rng = sheet.rng
    double, mixed = pick(rng, _DOUBLES), pick(rng, _MIXED)
    first, second = shuffled(rng, [double, mixed])
    ways = f"{mixed} falls {dice.ways(mixed)} ways in {_CELLS}, and {double} only {dice.ways(double)}."
    return [
        join(
            f"Which is more likely with two dice, {first} or {second}? ",
            sheet.blank(str(max(first, second, key=dice.ways))),
            " Why?",
            sheet.explain(ways),
        ),
        _named(sheet, pick(rng, by_rank(FACES)), "What is the chance of throwing "),
        _expected(sheet),
        join(_contests(sheet, shuffled(rng, ("fewer-pips", "wrong-suit", "counting-pips"))[:2]), throw_ranks()),
    ]


def _chance(sheet: Worksheet, words: str, throws: Sequence[Tile]) -> Html:
    return el("p", f"{words} ", sheet.blank(fraction(sum(map(dice.ways, throws)), _CELLS), "medium"))


def _named(sheet: Worksheet, throws: Sequence[Tile], opening: str = "") -> Html:
    return _chance(
        sheet, f"{opening}{throws[0].name} ({' or '.join(map(str, throws))}){'?' if opening else ''}", throws
    )


def _expected(sheet: Worksheet) -> Html:
    suit = pick(sheet.rng, ("civil", "military"))
    chance = dice.suit_chance(suit)
    throws = chance.denominator * 5 * pick(sheet.rng, range(2, 21))
    return join(
        f"A class makes {throws} throws. About how many should be {suit}? ",
        sheet.blank(str(throws * chance)),
        sheet.why(f" {throws} × {chance}"),
    )


def _contests(sheet: Worksheet, points: Sequence[str]) -> Html:
    items = []
    for point in points:
        contest = contests.contest(sheet.rng, point)
        throws = pieces.row(
            pieces.captioned(pieces.dice(contest.banker), "banker"),
            pieces.captioned(pieces.dice(contest.reply), "reply"),
        )
        items.append(join(throws, sheet.blank(contest.answer, "long"), sheet.why(contest.why)))
    return join("Which throw wins? Write “tie” for equal ranks, or “throw again” for different suits.", boxes(items))


LESSON = Lesson(1, "Two dice", _worksheet, _ticket, throw_ranks)
