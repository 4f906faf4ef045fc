"""Lesson 2: learn and play the tiles."""

from functools import partial
from itertools import permutations

from tiengow.classroom import contests, deal
from tiengow.classroom.contests import pick
from tiengow.classroom.handouts.sheets import Lesson, Worksheet, boxes, table, tiles
from tiengow.core.chance import below, shuffled
from tiengow.core.combinations import Verdict
from tiengow.core.game import Game
from tiengow.core.referee import combination
from tiengow.core.result import Result
from tiengow.core.seats import WINDS
from tiengow.core.settle import settle
from tiengow.core.tricks import Trick
from tiengow.core.words import counted, listing
from tiengow.draw import pieces
from tiengow.draw.markup import Content, Html, el, join, unbroken

_SINGLES = [point for point in contests.TRICK_POINTS if point[0] == 1 and point[1] != "higher"]
_PAIRS = [point for point in contests.TRICK_POINTS if point[0] == 2]
_STACKS = ((2, 3, 3, 0), (2, 4, 1, 1), (3, 4, 1, 0), (2, 1, 2, 3), (3, 2, 0, 3), (4, 1, 3, 0))
"""The winner's first."""


def _reference(code: str) -> Html:
    heading = el("h2", f"The class’s deal: {code}")
    return el("div", heading, hands(deal.played_hand(code)), cls="tg-reference")


def _worksheet(sheet: Worksheet) -> list[Content]:
    own = deal.played_hand(str(below(sheet.rng, 10**9)))
    return [
        who_takes(sheet),
        _in_the_deal(sheet, deal.played_hand(sheet.code)),
        join(
            f"In another hand {WINDS[own.banker]} is the banker. Each column is one trick: read down from its leader; "
            "after North comes East. Everyone who could win did. Fill in the table, and circle the hand’s winner.",
            played_out(sheet, own),
            sheet.key(WINDS[own.result.winner]),
            sheet.why(" ".join([" took the last trick.", *how_it_ends(own)])),
        ),
        _why_down(sheet, own),
    ]


def _ticket(sheet: Worksheet) -> list[Content]:
    tricks = who_takes(sheet)
    ((stacks, winner, banker),) = sheet.fresh("ending", lambda: (ending(sheet),))
    result = settle(stacks, winner, banker, rules=deal.RULES)
    return [tricks, join(scoring(sheet, result, banker), el("p", next_banker(sheet, result)))]


def hands(game: Game) -> Html:
    """The four hands as they were dealt."""
    each = [
        el("li", el("b", wind, " (banker)" if seat == game.banker else ""), tiles(game.start.hands[seat]))
        for seat, wind in enumerate(WINDS)
    ]
    return el("ul", each, cls="tg-dealt")


def pairs_held(game: Game, seat: int) -> str:
    """The pairs that a seat was dealt."""
    pairs = [str(each) for each in game.ranking.held_in(game.start.hands[seat]) if len(each.tiles) > 1]
    return f"{counted(len(pairs), 'pair')}: {listing(pairs, 'and')}." if pairs else "There is none."


def played_out(sheet: Worksheet, game: Game) -> Html:
    """Every play of a hand, with the leaders, winners and scores to fill in."""
    rows: list[list[Content]] = []
    for seat, wind in enumerate(WINDS):
        given = [play.tiles for trick in game.tricks for play in trick.plays if play.seat == seat]
        scored = sheet.key(game.result.stacks[seat]), sheet.key(pieces.signed(game.result.totals[seat]))
        rows.append([el("b", wind), *map(tiles, given), *scored])
    leaders = [sheet.key(WINDS[trick.leader]) for trick in game.tricks]
    rows.append([el("b", "Leader"), WINDS[game.banker], *leaders[1:], "", ""])
    rows.append([el("b", "Winner"), *(sheet.key(WINDS[trick.winner]) for trick in game.tricks), "", ""])
    return table(("Trick", *range(1, len(game.tricks) + 1), "Stacks", "Points"), rows, "tg-even tg-played-out")


def how_it_ends(game: Game) -> list[str]:
    """Any early death, and then the payments."""
    deaths = [
        f"{WINDS[play.seat]}’s last tile is high enough, but early death applies."
        for play, verdict in zip(game.tricks[-1].plays[1:], deal.reasons(game, game.tricks[-1]), strict=True)
        if verdict.reason == "early-death"
    ]
    return [*deaths, *map("{}.".format, game.result.payments)]


def ending(sheet: Worksheet) -> tuple[tuple[int, ...], int, int]:
    """The stacks, the winner and the banker of a hand to score."""
    rng = sheet.rng
    winner, banker = pick(rng, range(4)), pick(rng, range(4))
    won, *others = pick(rng, _STACKS)
    stacks = shuffled(rng, others)
    stacks.insert(winner, won)
    return tuple(stacks), winner, banker


def scoring(sheet: Worksheet, result: Result, banker: int) -> Html:
    """Stacks to turn into points."""
    rows: list[list[Content]] = [
        ["Stacks", *result.stacks],
        ["Points", *(sheet.key(pieces.signed(total)) for total in result.totals)],
    ]
    return join(
        f"{WINDS[banker]} is the banker, and {WINDS[result.winner]} took the last trick. Score the hand.",
        table(("", *WINDS), rows, "tg-even tg-lined"),
        sheet.why(" ".join(f"{payment}." for payment in result.payments)),
    )


def next_banker(sheet: Worksheet, result: Result) -> Html:
    """Who banks after a hand."""
    return join("Who is the next banker? ", sheet.blank(WINDS[result.next_banker]))


def who_takes(sheet: Worksheet) -> Html:
    """Two tricks of single tiles and one of pairs, each of which turns on one rule."""
    items = []
    for size, reason in [*shuffled(sheet.rng, _SINGLES)[:2], pick(sheet.rng, _PAIRS)]:
        (trick, verdicts), _ = sheet.fresh("trick", partial(_trick, sheet, size, reason), tries=5)
        plays = pieces.row(*(pieces.captioned(tiles(play.tiles), WINDS[play.seat]) for play in trick.plays))
        why = next(verdict.text for verdict in verdicts[trick.winner :] if verdict.reason == reason)
        items.append(join(plays, sheet.blank(WINDS[trick.winner], "long"), sheet.why(why)))
    return join(f"{WINDS[0]} leads, and everyone who can win does. Who takes each trick?", boxes(items))


def _trick(sheet: Worksheet, size: int, reason: str) -> tuple[tuple[Trick, tuple[Verdict, ...]], int]:
    """The winner is a part of its own, or the leader would be the answer too often."""
    trick, verdicts = contests.trick(sheet.rng, size, reason)
    return (trick, tuple(verdicts)), trick.winner


def _in_the_deal(sheet: Worksheet, game: Game) -> Html:
    dealt, seats = game.start.hands, range(len(WINDS))
    beaters = {
        (seat, tile): [each for each in dict.fromkeys(dealt[seat]) if combination(each).beats(combination(tile))]
        for seat, leader in permutations(seats, 2)
        for tile in dealt[leader]
    }
    paired = [seat for seat in seats if any(len(each.tiles) > 1 for each in game.ranking.held_in(dealt[seat]))]
    # There should be something to find, for as long as such questions last.
    unasked = [each for each in beaters if not sheet.times_asked("deal", each)]
    rich = [each for each in unasked if beaters[each]]
    options = [each for each in rich if each[0] in paired] or rich or unasked or list(beaters)
    seat, tile = sheet.fresh("deal", lambda: pick(sheet.rng, options))
    return unbroken(
        f"In the class’s deal, circle any pairs that {WINDS[seat]} could lead.",
        sheet.why(f" {pairs_held(game, seat)}"),
        f" If someone leads {tile}, which of {WINDS[seat]}’s tiles beat it? ",
        sheet.blank(", ".join(map(str, beaters[seat, tile])) or "None", "wide"),
    )


def _why_down(sheet: Worksheet, game: Game) -> Html:
    """A play that lost for a better reason than being lower, if there is one."""
    lost = {
        (number, play.seat, play.tiles): verdict
        for number, trick in enumerate(game.tricks, 1)
        for play, verdict in zip(trick.plays[1:], deal.reasons(game, trick), strict=True)
        if not verdict
    }
    telling = [play for play, verdict in lost.items() if verdict.reason != "lower"]
    number, seat, given = play = sheet.fresh_one("discard", telling or list(lost))
    return join(f"In trick {number}, why can {WINDS[seat]} not win with {given}?", sheet.explain(lost[play].text))


LESSON = Lesson(2, "The tiles", _worksheet, _ticket, _reference)
