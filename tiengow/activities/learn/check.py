"""One sitting of the readiness check: a single try at each case, with no help."""

from typing import Any, NamedTuple, Self

from tiengow.activities.kit import controls
from tiengow.activities.kit.save_format import SaveFormat
from tiengow.activities.learn import task_views
from tiengow.activities.learn.attempt import Attempt
from tiengow.course.practice import progress, readiness
from tiengow.draw.markup import Html, el

ADDRESS = "readiness"
"""What follows `#` in a link to the check."""
CASES = len(readiness.TOPICS)


class Sitting(NamedTuple):
    """All that is stored of a check."""

    seed: int
    marks: tuple[str, ...] = ()
    """For each case that has been answered, the level that its miss calls for; empty if it was right."""

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        seed = saved["seed"]
        marks = saved["marks"]
        if not 0 <= seed < 2**64 or not isinstance(marks, list) or len(marks) > CASES:
            raise ValueError(saved)
        return cls(seed, tuple(map(str, marks)))

    def save(self, store: dict[str, str]) -> None:
        """Store it, and if it is finished also the best score and the levels to go over."""
        SAVE.save(store, **self._asdict())
        if self.finished:
            progress.put(store, readiness.BEST, max(self.score, progress.number(store, readiness.BEST)))
            for level in readiness.LEVELS:
                progress.put(store, readiness.MISSED + level, 1 if level in self.marks else 0)

    @property
    def finished(self) -> bool:
        return len(self.marks) == CASES

    @property
    def score(self) -> int:
        """How many cases were right."""
        return self.marks.count("")


SAVE = SaveFormat("run/readiness/sitting", "readiness check", 1, Sitting.from_json)
"""The latest sitting, finished or not."""


def is_ready(score: int) -> bool:
    """Whether so many right cases are enough."""
    return score >= CASES - readiness.SLIPS_ALLOWED


class Check:
    """An unfinished sitting, taken up at its first case that has no answer."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.at = len(sitting.marks)
        self.goal, task, _ = readiness.case(sitting.seed, self.at)
        self.attempt = Attempt(task, f"{ADDRESS}/{self.at + 1}")

    def close_case(self) -> None:
        """End the case on its first answer. A miss is told its reason, and then the right answer."""
        attempt = self.attempt
        level_to_revise = ""
        if attempt.feedback and attempt.wrong:
            level_to_revise = readiness.level_for(self.at, attempt.task, attempt.wrong)
            attempt.close()
            right = attempt.task.judge(attempt.done[0])
            text = f"{attempt.feedback.text} {right.text}"
            attempt.feedback = attempt.feedback._replace(text=text, payments=right.payments)
        self.sitting = Sitting(self.sitting.seed, (*self.sitting.marks, level_to_revise))

    def render(self, refusal: Html) -> Html:
        """The case, and once it is answered the way on."""
        meter = controls.meter(len(self.sitting.marks), CASES, f"{self.at + 1} of {CASES}")
        button = controls.button("See how you did" if self.sitting.finished else "Next", "next", primary=True)
        onward = self.attempt.over and el("div", button, cls="tg-onward")
        above = meter, controls.prompt(self.goal, opening=True)
        return task_views.question(self.attempt, above, refusal, onward, key=f"case {self.at}")
