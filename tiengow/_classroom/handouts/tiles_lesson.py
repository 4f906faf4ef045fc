"""Lesson 2: learn and play the tiles."""

from collections.abc import Sequence

from tiengow._classroom import contests, deal
from tiengow._classroom.contests import pick
from tiengow._classroom.handouts.sheets import Lesson, Worksheet, boxes, table, tiles
from tiengow._core.chance import shuffled
from tiengow._core.combinations import Combination
from tiengow._core.seats import WINDS
from tiengow._core.settle import settle
from tiengow._core.words import counted, listing
from tiengow.draw import pieces
from tiengow.draw.markup import Content, Html, el, join

_SINGLES = [point for point in contests.TRICK_POINTS if point[0] == 1 and point[1] != "higher"]
_PAIRS = [point for point in contests.TRICK_POINTS if point[0] == 2]
_STACKS = ((2, 3, 3, 0), (2, 4, 1, 1), (3, 4, 1, 0), (2, 1, 2, 3), (3, 2, 0, 3), (4, 1, 3, 0))
"""The winner's first."""


def _worksheet(sheet: Worksheet) -> list[Content]:
    game = deal.played_hand(sheet.code)
    hands = [
        el("li", el("b", wind, " (banker)" if seat == game.banker else ""), tiles(game.start.hands[seat]))
        for seat, wind in enumerate(WINDS)
    ]
    rows: list[list[Content]] = []
    for seat, wind in enumerate(WINDS):
        given = [play.tiles for trick in game.tricks for play in trick.plays if play.seat == seat]
        scored = sheet.key(game.result.stacks[seat]), sheet.key(pieces.signed(game.result.totals[seat]))
        rows.append([el("b", wind), *map(tiles, given), *scored])
    leaders = [sheet.key(WINDS[trick.leader]) for trick in game.tricks]
    rows.append([el("b", "Leader"), WINDS[game.banker], *leaders[1:], "", ""])
    rows.append([el("b", "Winner"), *(sheet.key(WINDS[trick.winner]) for trick in game.tricks), "", ""])
    headings = ("Trick", *range(1, len(game.tricks) + 1), "Stacks", "Points")
    deaths = [
        f"{WINDS[play.seat]}’s last tile is high enough, but early death applies."
        for play, verdict in zip(game.tricks[-1].plays[1:], deal.reasons(game, game.tricks[-1]), strict=True)
        if verdict.reason == "early-death"
    ]
    return [
        _tricks(sheet, [*shuffled(sheet.rng, _SINGLES)[:2], pick(sheet.rng, _PAIRS)]),
        join(
            "These four hands are the deal ",
            el("b", sheet.code),
            f". Circle every pair that {WINDS[game.banker]} could lead.",
            sheet.why(f" {_pairs(game.ranking.held_in(game.start.hands[game.banker]))}"),
            el("ul", hands, cls="tg-dealt"),
        ),
        join(
            "Each column is one trick of that deal. Start at its leader and read down; after North comes East. "
            "Everyone who could win did. Fill in the table, using the rule card.",
            table(headings, rows, "tg-even tg-played-out"),
        ),
        join(
            "Who wins the hand? ",
            sheet.blank(WINDS[game.result.winner]),
            " Why?",
            sheet.explain(" ".join(["They took the last trick.", *deaths, *map("{}.".format, game.result.payments)])),
        ),
    ]


def _ticket(sheet: Worksheet) -> list[Content]:
    rng = sheet.rng
    winner, banker = pick(rng, range(4)), pick(rng, range(4))
    won, *others = pick(rng, _STACKS)
    stacks = shuffled(rng, others)
    stacks.insert(winner, won)
    result = settle(stacks, winner, banker, rules=deal.RULES)
    rows: list[list[Content]] = [
        ["Stacks", *stacks],
        ["Points", *(sheet.key(pieces.signed(total)) for total in result.totals)],
    ]
    return [
        _tricks(sheet, [*shuffled(rng, _SINGLES)[:2], pick(rng, _PAIRS)]),
        join(
            f"{WINDS[banker]} is the banker, and {WINDS[winner]} took the last trick. Score the hand.",
            table(("", *WINDS), rows, "tg-even tg-lined"),
            sheet.why(" ".join(f"{payment}." for payment in result.payments)),
        ),
        join("Who is the next banker? ", sheet.blank(WINDS[result.next_banker])),
    ]


def _pairs(held: Sequence[Combination]) -> str:
    pairs = [str(each) for each in held if len(each.tiles) > 1]
    return f"{counted(len(pairs), 'pair')}: {listing(pairs, 'and')}." if pairs else "There is none."


def _tricks(sheet: Worksheet, points: Sequence[tuple[int, str]]) -> Html:
    items = []
    for size, reason in points:
        trick, verdicts = contests.trick(sheet.rng, size, reason)
        plays = pieces.row(*(pieces.captioned(tiles(play.tiles), WINDS[play.seat]) for play in trick.plays))
        why = next(verdict.text for verdict in verdicts[trick.winner :] if verdict.reason == reason)
        items.append(join(plays, sheet.blank(WINDS[trick.winner], "long"), sheet.why(why)))
    return join(f"{WINDS[0]} leads, and everyone who can win does. Who takes each trick?", boxes(items))


LESSON = Lesson(2, "The tiles", _worksheet, _ticket)
