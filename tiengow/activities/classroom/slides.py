"""The projector's slides, each drawn from a deal code and a step."""

from typing import NamedTuple

from tiengow import draw
from tiengow.classroom import contests, deal
from tiengow.core.combinations import Verdict
from tiengow.core.game import Game
from tiengow.core.seats import WINDS
from tiengow.core.tiles import Tile, without
from tiengow.core.tricks import Trick
from tiengow.core.words import counted
from tiengow.draw import charts, pieces
from tiengow.draw.markup import Content, Html, el, unbroken
from tiengow.draw.text import ending
from tiengow.messages import reports

_STAGES = ("led", "answered", "judged")
"""The slides that each trick of the deal has."""


class Slide(NamedTuple):
    """What the projector shows at one step."""

    label: str
    heading: str
    picture: Content
    spoken: str
    """What the picture shows, for a screen reader."""
    next_label: str = "Next"
    """The words on the button that leads on."""
    is_last: bool = False


def rank_chart(*, as_dice: bool) -> Slide:
    """Return the rank chart of both suits."""
    ladders = [
        [el("b", suit.title()), charts.ladder(f"{suit} single", as_dice=as_dice)] for suit in ("civil", "military")
    ]
    return Slide("Ranks", "High to low. One suit never beats the other.", ladders, "", "Return")


def throws_question(code: str, number: int, revealed: bool) -> Slide:
    """Return the slide that asks which of two throws wins, or answers it. Questions are numbered from 0."""
    point = contests.THROW_POINTS[number % len(contests.THROW_POINTS)]
    contest = contests.random_contest(deal.rng_for(code, "throws", number), point)

    def side(who: str, throw: Tile, outcome: str) -> Html:
        won = revealed and contest.outcome == outcome
        name = el("span", revealed and [pieces.name(throw.names), f", {throw.suit}"])
        return el("div", el("b", won and "★ ", who), pieces.dice(throw), name, cls="tg-best" if won else None)

    sides = [side("The banker", contest.banker, "loses"), side("The reply", contest.reply, "wins")]
    picture = [el("div", sides, cls="tg-slide-throws"), el("p", revealed and contest.why, cls="tg-slide-why")]
    label = f"Question {number + 1}"
    if revealed:
        return Slide(label, f"{contest.answer}.", picture, contest.why)
    spoken = f"The banker throws {contest.banker}; the reply is {contest.reply}."
    return Slide(label, "Which throw wins?", picture, spoken, "Reveal")


def trick_question(code: str, number: int, revealed: bool) -> Slide:
    """Return the slide that asks who takes a trick, or answers it. Questions are numbered from 0."""
    point = contests.TRICK_POINTS[number % len(contests.TRICK_POINTS)]
    trick, verdicts = contests.random_trick(deal.rng_for(code, "tricks", number), *point)
    rows = [
        _play_row(play.seat, "" if play.seat else "leads", pieces.tiles(play.tiles), verdict, trick, revealed)
        for play, verdict in zip(trick.plays, verdicts, strict=True)
    ]
    return _trick_slide(f"Question {number + 1}", trick, rows, verdicts, revealed)


def dealt_hand(code: str, step: int) -> Slide:
    """Return one slide of a code's hand. The steps are the deal, each stage of each trick, the stacks and the score."""
    game = deal.played_hand(code)
    label = f"Deal {code}"
    banker = WINDS[game.banker]
    if not step:
        hands = dict(zip(WINDS, game.start.hands, strict=True))
        rows = [el("li", _name(wind, wind == banker and "banker"), pieces.tiles(hand)) for wind, hand in hands.items()]
        spoken = " ".join(f"{wind}: {hand}." for wind, hand in hands.items())
        return Slide(label, f"{banker} is the banker. What would you lead?", _seats(rows), spoken)
    number, stage = divmod(step - 1, len(_STAGES))
    if number < len(game.tricks):
        return _dealt_trick(f"{label}, trick {number + 1} of {len(game.tricks)}", game, number, _STAGES[stage])
    result = game.result
    names = [f"{wind} (banker)" if wind == banker else wind for wind in WINDS]
    stacks = pieces.counters({name: counted(won, "stack") for name, won in zip(names, result.stacks, strict=True)})
    if not stage:
        spoken = f"{WINDS[result.winner]} took the last trick."
        return Slide(label, "Who wins the hand? What does each score?", [stacks, el("p", spoken)], spoken, "Reveal")
    picture = [stacks, draw.totals(result.totals, marked=result.winner), draw.payments(result.payments)]
    return Slide(label, ending(result), picture, ". ".join(map(str, result.payments)), is_last=True)


def _dealt_trick(label: str, game: Game, number: int, stage: str) -> Slide:
    """Return the slide for one of the `_STAGES` of a trick. Until it is judged, each seat's other tiles show too."""
    trick = game.tricks[number]
    before = game.copy(number * len(WINDS))
    judged = stage == "judged"
    lead = Verdict(True, "lead", reports.told(trick.plays[0], trick, game.ranking))
    verdicts = deal.reply_verdicts(game, trick)
    rows = []
    for play, verdict in zip(trick.plays, [lead, *verdicts], strict=True):
        given = play.tiles if stage != "led" or verdict is lead else ()
        held = without(before.hands[play.seat], given)
        tiles = [
            not judged and el("span", pieces.tiles(held), cls="tg-slide-held"),
            bool(given) and el("span", pieces.tiles(given), cls="tg-slide-given"),
        ]
        stacks = before.stacks[play.seat]
        if judged and play.seat == trick.winner:
            stacks += trick.size
        rows.append(_play_row(play.seat, counted(stacks, "stack"), tiles, verdict, trick, judged))
    if stage == "led":
        return Slide(label, f"{WINDS[trick.leader]} leads. Who can beat it?", _seats(rows), lead.text)
    return _trick_slide(label, trick, rows, verdicts, judged)


def _trick_slide(label: str, trick: Trick, rows: list[Html], verdicts: list[Verdict], revealed: bool) -> Slide:
    """Return the slide that asks who takes a trick or, once `revealed`, tells who does."""
    if revealed:
        return Slide(label, reports.taken(trick), _seats(rows), " ".join(map(str, verdicts)))
    spoken = " ".join(f"{WINDS[play.seat]}: {play.tiles}." for play in trick.plays)
    return Slide(label, "Who takes the trick?", _seats(rows), spoken, "Reveal")


def _play_row(seat: int, note: str, tiles: Content, verdict: Verdict, trick: Trick, revealed: bool) -> Html:
    """Return a row with a seat's name and tiles. Once `revealed`, it has their verdict, and a star if they won."""
    if not revealed:
        return el("li", _name(WINDS[seat], note), tiles)
    won = seat == trick.winner
    return el(
        "li",
        _name([won and "★ ", WINDS[seat]], note),
        tiles if verdict else el("span", tiles, cls="tg-down"),
        el("span", unbroken(not verdict and el("b", "Face down. "), verdict.text), cls="tg-slide-reason"),
        cls="tg-best" if won else None,
    )


def _name(name: Content, note: Content) -> Html:
    return el("span", el("b", name), el("small", note), cls="tg-slide-name")


def _seats(rows: list[Html]) -> Html:
    return el("ol", rows, cls="tg-slide-seats")
