"""Which taps a newcomer is likely to make, and so which are worth answering before Python is up."""

from collections.abc import Iterator

from tiengow.activities.classroom.handout_maker import HandoutMaker
from tiengow.activities.history.culins_bowl import CulinsBowl
from tiengow.activities.history.likenesses import Likenesses
from tiengow.activities.kit.base import Activity
from tiengow.activities.learn.attempt import Answering
from tiengow.activities.learn.course import Course
from tiengow.activities.learn.guided.first_hand import FirstHand
from tiengow.activities.learn.your_move import YourMove
from tiengow.core import notation
from tiengow.core.tiles import places, sorted_tiles
from tiengow.course.tasks.sums import Sum

# What a tap costs. The cheapest ways through an activity are prepared first.
SURE = 0
LIKELY = 1
BACK = 2
STRAY = 8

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
"""An action whose buttons are all likely."""


Tap = tuple[str, str]
"""A button's action and value."""


def most_replies(activity: Activity) -> float:
    """How many replies to prepare: all of the first hand's, few that take a search, and none that hold whole sheets."""
    return _MOST_REPLIES.get(type(activity), _USUAL_REPLIES)


def costs(activity: Activity, offered: list[Tap], primary: list[Tap]) -> dict[Tap, int]:
    """Those of the `offered` taps that are worth preparing, and what each costs."""
    likely = set(activity.likely_taps())
    if isinstance(activity, FirstHand):  # its replies have no limit, so no other tap is followed
        return {tap: LIKELY for tap in offered if tap in likely}
    likely.update(primary, _towards_the_answer(activity) if isinstance(activity, Answering) else ())
    any_value = _EQUALLY_LIKELY.get(type(activity))
    return {tap: LIKELY if tap in likely or tap[0] == any_value else STRAY for tap in offered}


def _towards_the_answer(activity: Answering) -> Iterator[Tap]:
    attempt = activity._answering
    if attempt.over or isinstance(attempt.task, Sum):
        return
    hand, _ = attempt.hand()
    for answer in (attempt.task.solve(attempt.done) or [])[:1]:
        yield ("answer", answer)
        if hand:
            verb = answer.split()[0] if answer[0].isalpha() else ""
            tiles = sorted_tiles(notation.tiles(answer.removeprefix(verb)))
            if attempt.chosen.of(hand) == tiles:
                yield ("move", verb)
            for place in sorted(set(places(tiles, hand)) - set(attempt.chosen.places)):
                yield ("select", str(place))
