"""Which taps a newcomer is likely to make, and so which are worth answering before Python is up."""

from collections.abc import Iterator
from typing import NamedTuple

from tiengow.activities.classroom.handout_maker import HandoutMaker
from tiengow.activities.history.culins_bowl import CulinsBowl
from tiengow.activities.history.likenesses import Likenesses
from tiengow.activities.kit.base import Activity
from tiengow.activities.kit.choosing import tiles_due
from tiengow.activities.learn.attempt import Answering
from tiengow.activities.learn.course import Course
from tiengow.activities.learn.guided.first_hand import FirstHand
from tiengow.activities.learn.your_move import YourMove
from tiengow.core import notation
from tiengow.core.tiles import places, sorted_tiles
from tiengow.course.guide import guide
from tiengow.course.tasks.sums import Sum

SURE, LIKELY, BACK, STRAY = 0, 1, 2, 8
"""What a tap costs. The cheapest ways through an activity are prepared first."""
_USUAL_REPLIES = 80
_MOST_REPLIES: dict[type[Activity], float] = {
    FirstHand: float("inf"),
    Course: 200,
    CulinsBowl: 300,
    Likenesses: 120,
    YourMove: 6,
    HandoutMaker: 0,
}
_EQUALLY_LIKELY: dict[type[Activity], str] = {CulinsBowl: "rule", Likenesses: "tile"}


class Press(NamedTuple):
    """A button's action and value."""

    action: str
    value: str = ""


def most_replies(activity: Activity) -> float:
    """How many replies to prepare: all of the first hand's, few that take a search, and none that hold whole sheets."""
    return _MOST_REPLIES.get(type(activity), _USUAL_REPLIES)


def costs(activity: Activity, offered: list[Press], primary: list[Press]) -> dict[Press, int]:
    """Those of the `offered` taps that are worth preparing, and what each costs."""
    if isinstance(activity, FirstHand):
        return dict.fromkeys(_in_the_first_hand(activity, offered), LIKELY)
    likely = [*primary, *(_towards_the_answer(activity) if isinstance(activity, Answering) else ())]
    likely += [tap for tap in offered if tap.action == _EQUALLY_LIKELY.get(type(activity))]
    return {tap: LIKELY if tap in likely else STRAY for tap in offered}


def _towards_the_answer(activity: Answering) -> Iterator[Press]:
    attempt = activity._answering
    if attempt.over or isinstance(attempt.task, Sum):
        return
    hand, _ = attempt.hand()
    for answer in (attempt.task.solve(attempt.done) or [])[:1]:
        yield Press("answer", answer)
        if hand:
            verb = answer.split()[0] if answer[0].isalpha() else ""
            tiles = sorted_tiles(notation.tiles(answer.removeprefix(verb)))
            if attempt.chosen.of(hand) == tiles:
                yield Press("move", verb)
            for place in sorted(set(places(tiles, hand)) - set(attempt.chosen.places)):
                yield Press("select", str(place))


def _in_the_first_hand(activity: FirstHand, offered: list[Press]) -> Iterator[Press]:
    """The guide's way. On the main line, also a wrong tile or amount at any step, and the way back from it."""
    turns, paying, history = activity.turns, activity._paying, activity.turns.game.history
    may_stray = history == activity._hand.main_line.history[: len(history)]
    move = guide.next_move(activity._hand, turns.game) if turns.ready else None
    chosen, due = turns.chosen.places, tiles_due(turns.game, turns.seat) or 0

    def is_likely(tap: Press) -> bool:
        if turns.ladder:
            return tap.action == "ranks"
        if activity._departure is not None:
            return tap.action == "rejoin" or (tap.action == "pick" and not chosen)
        match tap.action:
            case "pick":
                place = int(tap.value.split()[0])
                if move and turns.hand[place] in move.tiles and place not in chosen:
                    return len(chosen) <= len(move.tiles)
                fills = len(chosen) < due and place == int(0 in chosen)
                return may_stray and (not chosen or place in chosen or fills)
            case "move":
                return may_stray or bool(move and turns.tiles == move.tiles)
            case "ranks":
                return may_stray and turns.ready and not chosen
            case "pay" if paying:
                right = paying.asked.choices[int(tap.value)] == paying.asked.answer
                return right or (may_stray and paying._tried is None)
        return tap.action in ("begin", "settle", "paid")

    return filter(is_likely, offered)
