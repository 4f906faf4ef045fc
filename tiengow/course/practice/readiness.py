"""The check that ends the short path: cases that no level has shown, and the level that each miss calls for."""

from collections.abc import Callable
from functools import partial
from itertools import count
from random import Random
from typing import NamedTuple

from tiengow.core import chance, kinds
from tiengow.core.seats import WINDS
from tiengow.course.practice import drills
from tiengow.course.practice.drills import DrillQuestion
from tiengow.course.syllabus import SHORT_PATH
from tiengow.course.tasks.level import Task
from tiengow.course.tasks.slips import FEATS, Slips
from tiengow.course.tasks.sums import Score, read_number
from tiengow.course.tasks.tapping import Winner

SLIPS_ALLOWED = 1
BEST, MISSED = "run/readiness", "missed/readiness/"
"""Store keys: the best mark, and what comes before the id of each level to go back to."""
LEVELS = {level.id: level for stage in SHORT_PATH.stages for level in stage.levels}

_BY_REASON = {
    "counting-pips": "who-wins/by-name",
    "wrong-suit": "who-wins/wrong-suit",
    "equal-rank": "who-wins/tie",
    "early-death": "last-trick/early-death",
    "wrong-kind": "mixed-pairs/own-kind",
    "supreme-led": "supreme/led",
    "supreme-not-led": "supreme/not-led",
    "wrong-make-up": "triples/make-up",
}
_BY_KIND = {
    kinds.MILITARY_SINGLE: "military/by-total",
    kinds.CIVIL_PAIR: "pairs/beat",
    kinds.MILITARY_PAIR: "pairs/military",
}
_CIVIL_GROUPS = ("civil/top-four", "civil/four-elements", "civil/last-three")


class Topic(NamedTuple):
    """A rule to be checked: the level that teaches it, a maker of cases, and whether a case turns on it."""

    level: str
    make: Callable[[Random], DrillQuestion]
    fits: Callable[[Task], bool]


def _trick(reason: str, size: int) -> Topic:
    def fits(task: Task) -> bool:
        assert isinstance(task, Winner)
        game = task.scene.game()
        last = game.tricks[-1]
        # Someone must seem to win, and fail for this very reason.
        seats = (seat for seat, verdict in task.scene.verdicts.items() if verdict.reason == reason)
        verdicts = (game.ranking.compare(game.start.hands[seat], last.best, last.lead) for seat in seats)
        return any(each.beats if reason == "early-death" else each.reason == reason for each in verdicts)

    return Topic(_BY_REASON[reason], lambda rng: drills.trick(rng, size, last=reason == "early-death"), fits)


def _sum(level: str, features: str, make: Callable[[Random], DrillQuestion] = drills.score) -> Topic:
    def fits(task: Task) -> bool:
        if not isinstance(task, Score) or _features(task) != set(features.split()):
            return False
        game = task.scene.game()
        return Slips(game, task.seat, task.lines(game)).tells_omissions_apart()

    return Topic(level, make, fits)


def _features(task: Score) -> set[str]:
    """What a sum needs beyond a plain debt."""
    game = task.scene.game()
    lines = task.lines(game)
    found = {line.kind for line in lines} | {factor.kind or "" for line in lines for factor in line.factors}
    found |= {"winner"} if task.seat == game.result.winner else set()
    found |= {"streak"} if "banker" in found and game.term > 1 else set()
    found |= {"banker"} if task.seat == game.banker else set()
    found |= {"empty"} if not game.stacks[task.seat] else set()
    if game.result.finish == "capture":
        found.add("capture")
    return found


TOPICS = (
    _trick("counting-pips", 1),
    _trick("wrong-suit", 1),
    _trick("equal-rank", 1),
    _trick("early-death", 1),
    _trick("wrong-kind", 2),
    _trick("supreme-not-led", 2),
    _trick("wrong-make-up", 3),
    _sum("scoring/above-par", "surplus", partial(drills.score, ending=("6-6", ""), hoarded=True)),
    _sum("scoring/winner", "debt winner banker"),
    _sum("banker/streak", "debt banker streak"),
    _sum("bonuses/supreme", "debt bonus empty", partial(drills.score, ending=("6-4", "1-1"))),
    _sum("bonuses/supreme-finish", "debt finish"),
    _sum("bonuses/captured-pays", "debt finish capture banker", partial(drills.score, ending=("2-1", "4-2"))),
    _sum("slams/grand", "debt slam empty", partial(drills.score, ending=("5-5 5-5", ""))),
)


def case(seed: int, at: int) -> DrillQuestion:
    """The case for one topic."""
    topic, rng = TOPICS[at], chance.generator(f"{seed}/{at}")
    seen = [getattr(level.task, "scene", None) for level in LEVELS.values()]
    cases = (topic.make(rng) for _ in count())
    return next(each for each in cases if topic.fits(each.task) and getattr(each.task, "scene", None) not in seen)


def level_for(at: int, task: Task, answer: str) -> str:
    """The level that teaches what a wrong answer missed."""
    if isinstance(task, Winner):
        seat, stacks = WINDS.index(answer), task.scene.game().stacks
        # Whoever chooses the seat with most stacks may have misjudged the trick, or may not know that it decides.
        return TOPICS[at].level if task.hand and stacks[seat] == max(stacks) else _level_for_trick(task, seat)
    assert isinstance(task, Score)
    if (slip := task.slips().get(abs(read_number(answer)))) and slip.level in LEVELS:
        return slip.level
    finish = task.scene.game().result.finish
    return FEATS[finish] if finish and "finish" in _features(task) and finish != "capture" else TOPICS[at].level


def _level_for_trick(task: Winner, seat: int) -> str:
    verdict, best = task.scene.verdicts.get(seat), task.scene.game().tricks[-1].best
    if verdict is not None and verdict.reason in _BY_REASON:
        return _BY_REASON[verdict.reason]
    # The play chosen was of the right kind, so the order of that kind was missed.
    if best.kind == kinds.CIVIL_SINGLE:
        return _CIVIL_GROUPS[(best.rank - 1) // 4]
    return _BY_KIND.get(best.kind, "mixed-pairs/families")
