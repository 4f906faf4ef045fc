"""Lesson 2: learn and play the tiles."""

from functools import partial
from itertools import permutations

from tiengow.classroom import contests, deal
from tiengow.classroom.handouts.sheets import Lesson, Worksheet, boxes, table, tiles
from tiengow.core.combinations import Verdict
from tiengow.core.game import Game
from tiengow.core.referee import combination
from tiengow.core.seats import WINDS
from tiengow.core.settle import settle
from tiengow.core.tricks import Trick
from tiengow.core.words import counted, listing
from tiengow.draw import pieces
from tiengow.draw.markup import Content, Html, el, unbroken

_SEATS = range(len(WINDS))
_SINGLES = [(size, reason) for size, reason in contests.TRICK_POINTS if size == 1 and reason != "higher"]
_PAIRS = [(size, reason) for size, reason in contests.TRICK_POINTS if size == 2]
_STACKS = ((2, 3, 3, 0), (2, 4, 1, 1), (3, 4, 1, 0), (2, 1, 2, 3), (3, 2, 0, 3), (4, 1, 3, 0))
"""How the stacks of a hand to score may fall. The winner's come first."""


def _reference(code: str) -> Html:
    heading = el("h2", f"The class’s deal: {code}")
    return el("div", heading, dealt_hands(deal.played_hand(code)), cls="tg-reference")


def _worksheet(sheet: Worksheet) -> list[Content]:
    """Return the questions of a worksheet."""
    game = deal.played_hand(str(sheet.pick(range(10**9))))
    return [
        who_takes(sheet),
        _what_beats(sheet, deal.played_hand(sheet.code)),
        [
            f"In another hand {WINDS[game.banker]} is the banker. Each column is one trick: read down from its leader; "
            "after North comes East. Everyone who could win did. Fill in the table, and circle the hand’s winner.",
            tricks_table(sheet, game),
            sheet.answer(WINDS[game.result.winner]),
            sheet.reason(f" took the last trick. {how_it_ends(game)}"),
        ],
        _why_face_down(sheet, game),
    ]


def _ticket(sheet: Worksheet) -> list[Content]:
    """Return the questions of an exit ticket."""
    tricks = who_takes(sheet)
    scoring, next_banker = score_a_hand(sheet)
    return [tricks, [scoring, el("p", next_banker)]]


def dealt_hands(game: Game) -> Html:
    """Draw the four hands as they were dealt."""
    hands = [
        el("li", el("b", WINDS[seat], seat == game.banker and " (banker)"), tiles(hand))
        for seat, hand in enumerate(game.start.hands)
    ]
    return el("ul", hands, cls="tg-dealt")


def pairs_answer(game: Game, seat: int) -> str:
    """Return a sentence that lists the pairs that a seat was dealt."""
    pairs = _pairs_dealt(game, seat)
    return f"{counted(len(pairs), 'pair')}: {listing(pairs, 'and')}." if pairs else "There is none."


def _pairs_dealt(game: Game, seat: int) -> list[str]:
    return [str(held) for held in game.ranking.held_in(game.start.hands[seat]) if len(held.tiles) > 1]


def tricks_table(sheet: Worksheet, game: Game) -> Html:
    """Return a table of every play in a hand, with the leaders, winners and scores to fill in."""
    rows: list[list[Content]] = []
    for seat, wind in enumerate(WINDS):
        plays = [tiles(play.tiles) for trick in game.tricks for play in trick.plays if play.seat == seat]
        points = pieces.signed(game.result.totals[seat])
        rows.append([el("b", wind), *plays, sheet.answer(game.result.stacks[seat]), sheet.answer(points)])
    winners = [sheet.answer(WINDS[trick.winner]) for trick in game.tricks]
    rows.append([el("b", "Leader"), WINDS[game.banker], *winners[:-1], "", ""])  # a trick's winner leads the next
    rows.append([el("b", "Winner"), *winners, "", ""])
    return table(("Trick", *range(1, len(winners) + 1), "Stacks", "Points"), rows, "tg-even tg-played-out")


def how_it_ends(game: Game) -> str:
    """Return sentences on any early death in the last trick, and then on the payments."""
    last = game.tricks[-1]
    deaths = [
        f"{WINDS[play.seat]}’s last tile is high enough, but early death applies."
        for play, verdict in zip(last.plays[1:], deal.reply_verdicts(game, last), strict=True)
        if verdict.reason == "early-death"
    ]
    return " ".join(deaths + [f"{payment}." for payment in game.result.payments])


def score_a_hand(sheet: Worksheet) -> tuple[Content, Content]:
    """Return a question on turning a hand's stacks into points, and one on who banks next."""

    def draw() -> tuple[tuple[int, ...], int, int]:
        winner = sheet.pick(_SEATS)
        banker = sheet.pick(_SEATS)
        won, *others = sheet.pick(_STACKS)
        stacks = sheet.shuffled(others)
        stacks.insert(winner, won)
        return tuple(stacks), winner, banker

    stacks, winner, banker = sheet.least_asked_one("ending", draw)
    result = settle(stacks, winner, banker, rules=deal.RULES)
    points = [sheet.answer(pieces.signed(total)) for total in result.totals]
    scoring = [
        f"{WINDS[banker]} is the banker, and {WINDS[winner]} took the last trick. Score the hand.",
        table(("", *WINDS), [["Stacks", *stacks], ["Points", *points]], "tg-even tg-lined"),
        sheet.reason(" ".join(f"{payment}." for payment in result.payments)),
    ]
    return scoring, ["Who is the next banker? ", sheet.blank(WINDS[result.next_banker])]


def who_takes(sheet: Worksheet) -> Content:
    """Return a question on two tricks of single tiles and one of pairs, each of which turns on one rule."""

    def draw(size: int, reason: str) -> tuple[tuple[Trick, tuple[Verdict, ...]], int]:
        trick, verdicts = contests.random_trick(sheet.rng, size, reason)
        # The winner is a part of its own, or the leader would be the answer too often.
        return (trick, tuple(verdicts)), trick.winner

    items = []
    for size, reason in [*sheet.shuffled(_SINGLES)[:2], sheet.pick(_PAIRS)]:
        (trick, verdicts), winner = sheet.least_asked("trick", partial(draw, size, reason), tries=5)
        plays = pieces.row(pieces.captioned(tiles(play.tiles), WINDS[play.seat]) for play in trick.plays)
        why = next(verdict.text for verdict in verdicts[winner:] if verdict.reason == reason)
        items.append([plays, sheet.blank(WINDS[winner], "long"), sheet.reason(why)])
    return ["East leads, and everyone who can win does. Who takes each trick?", boxes(items)]


def _what_beats(sheet: Worksheet, game: Game) -> Html:
    """Return a question on one seat of the class's deal: its pairs, and which of its tiles beat another seat's lead."""
    hands = game.start.hands
    beaters = {
        (seat, lead): [tile for tile in dict.fromkeys(hands[seat]) if combination(tile).beats(combination(lead))]
        for seat, leader in permutations(_SEATS, 2)
        for lead in hands[leader]
    }
    # There should be something to find, for as long as such questions last.
    unasked = [question for question in beaters if not sheet.times_asked("deal", question)]
    beatable = [question for question in unasked if beaters[question]]
    with_pairs = [(seat, lead) for seat, lead in beatable if _pairs_dealt(game, seat)]
    seat, lead = sheet.least_asked("deal", partial(sheet.pick, with_pairs or beatable or unasked or list(beaters)))
    return unbroken(
        f"In the class’s deal, circle any pairs that {WINDS[seat]} could lead.",
        sheet.reason(f" {pairs_answer(game, seat)}"),
        f" If someone leads {lead}, which of {WINDS[seat]}’s tiles beat it? ",
        sheet.blank(", ".join(map(str, beaters[seat, lead])) or "None", "wide"),
    )


def _why_face_down(sheet: Worksheet, game: Game) -> Content:
    """Return a question on why a play lost: if possible, one that lost for a better reason than being lower."""
    lost = {
        (number, play.seat, play.tiles): verdict
        for number, trick in enumerate(game.tricks, 1)
        for play, verdict in zip(trick.plays[1:], deal.reply_verdicts(game, trick), strict=True)
        if not verdict
    }
    instructive = [play for play, verdict in lost.items() if verdict.reason != "lower"]
    (play,) = sheet.least_asked_picks("discard", instructive or list(lost))
    number, seat, given = play
    return sheet.open_question(f"In trick {number}, why can {WINDS[seat]} not win with {given}?", lost[play].text)


LESSON = Lesson(2, "The tiles", _worksheet, _ticket, _reference)
