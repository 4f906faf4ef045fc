"""The check that ends the short path: cases that no level has shown, and the level that each miss calls for."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

from tiengow.core import chance, kinds
from tiengow.core.seats import WINDS
from tiengow.course.practice import drills
from tiengow.course.practice.drills import DrillQuestion
from tiengow.course.syllabus import SHORT_PATH
from tiengow.course.tasks.level import Task
from tiengow.course.tasks.slips import FINISH_AND_SLAM_LEVELS, Account
from tiengow.course.tasks.sums import Score, read_number
from tiengow.course.tasks.tapping import Winner

SLIPS_ALLOWED = 1
BEST = "run/readiness"
"""The store's key for the best mark."""
MISSED = "missed/readiness/"
"""With a level's id after it, the store's key for a level to go back to."""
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
    """The topic of tricks of this size in which someone seems to win, and fails for this reason."""
    is_early_death = reason == "early-death"

    def fits(task: Task) -> bool:
        assert isinstance(task, Winner)
        game = task.scene.game()
        last = game.tricks[-1]
        for seat, verdict in task.scene.verdicts.items():
            against_winner = game.ranking.compare(game.start.hands[seat], last.best, last.lead)
            still_decides = against_winner.beats if is_early_death else against_winner.reason == reason
            if verdict.reason == reason and still_decides:
                return True
        return False

    return Topic(_BY_REASON[reason], partial(drills.trick, size=size, last=is_early_death), fits)


def _sum(level: str, features: str, ending: tuple[str, str] | None = None, *, hoarded: bool = False) -> Topic:
    """The topic of scores that have just these `features`. The other arguments are for `drills.score`."""

    def fits(task: Task) -> bool:
        assert isinstance(task, Score)
        account = task.account()
        return _features(account) == set(features.split()) and account.tells_omissions_apart()

    return Topic(level, partial(drills.score, ending=ending, hoarded=hoarded), fits)


def _features(account: Account) -> set[str | None]:
    """The kinds of payment and factor in an account, and what else is special about it."""
    game = account.game
    found = {line.kind for line in account.lines} | {factor.kind for factor in account.factors}
    special = {
        "winner": account.seat == game.result.winner,
        "streak": "banker" in found and game.term > 1,
        "banker": account.seat == game.banker,
        "empty": not game.stacks[account.seat],
        "capture": game.result.finish == "capture",
    }
    return found | {name for name, applies in special.items() if applies}


TOPICS = (
    _trick("counting-pips", 1),
    _trick("wrong-suit", 1),
    _trick("equal-rank", 1),
    _trick("early-death", 1),
    _trick("wrong-kind", 2),
    _trick("supreme-not-led", 2),
    _trick("wrong-make-up", 3),
    _sum("scoring/above-par", "surplus", ("6-6", ""), hoarded=True),
    _sum("scoring/winner", "debt winner banker"),
    _sum("banker/streak", "debt banker streak"),
    _sum("bonuses/supreme", "debt bonus empty", ("6-4", "1-1")),
    _sum("bonuses/supreme-finish", "debt finish"),
    _sum("bonuses/captured-pays", "debt finish capture banker", ("2-1", "4-2")),
    _sum("slams/grand", "debt slam empty", ("5-5 5-5", "")),
)


def case(seed: int, at: int) -> DrillQuestion:
    """The case for the topic numbered `at`, in the sitting with this seed. It is never one that a level has shown."""
    topic = TOPICS[at]
    rng = chance.generator(f"{seed}/{at}")
    seen = [getattr(level.task, "scene", None) for level in LEVELS.values()]
    while True:
        question = topic.make(rng)
        if topic.fits(question.task) and getattr(question.task, "scene", None) not in seen:
            return question


def level_for(at: int, task: Task, answer: str) -> str:
    """The id of the level that teaches what a wrong answer to case `at` missed."""
    if isinstance(task, Winner):
        seat = WINDS.index(answer)
        stacks = task.scene.game().stacks
        # Whoever chooses the seat with most stacks may have misjudged the trick, or may not know that it decides.
        return TOPICS[at].level if task.hand and stacks[seat] == max(stacks) else _level_for_trick(task, seat)
    assert isinstance(task, Score)
    account = task.account()
    mistake = account.diagnoses().get(abs(read_number(answer)))
    if mistake and mistake.level in LEVELS:
        return mistake.level
    finish = account.game.result.finish
    if finish and finish != "capture" and "finish" in _features(account):
        return FINISH_AND_SLAM_LEVELS[finish]
    return TOPICS[at].level


def _level_for_trick(task: Winner, seat: int) -> str:
    verdict = task.scene.verdicts.get(seat)
    if verdict is not None and verdict.reason in _BY_REASON:
        return _BY_REASON[verdict.reason]
    # The play chosen was of the right kind, so the order of that kind was missed.
    best = task.scene.game().tricks[-1].best
    if best.kind == kinds.CIVIL_SINGLE:
        return _CIVIL_GROUPS[(best.rank - 1) // 4]
    return _BY_KIND.get(best.kind, "mixed-pairs/families")
