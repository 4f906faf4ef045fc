"""One sitting of the readiness check: a single try at each case, with no help."""

import json
from typing import NamedTuple, Self

from tiengow.activities.kit import controls
from tiengow.activities.kit.stored import Stored, saved_json
from tiengow.activities.learn import task_views
from tiengow.activities.learn.attempt import Attempt
from tiengow.course.practice import readiness
from tiengow.course.tasks.level import Judgement
from tiengow.draw.markup import Html, el

KEY, VERSION = "run/readiness/sitting", 1


class Sitting(NamedTuple):
    """All that is stored of a check."""

    seed: int
    marks: tuple[str, ...] = ()
    """For each case that has been answered, the level that its miss calls for; empty if it was right."""

    @classmethod
    def from_text(cls, text: str) -> Self:
        with saved_json(text, "readiness check", VERSION) as saved:
            seed, marks = saved["seed"], saved["marks"]
            if not 0 <= seed < 2**64 or not isinstance(marks, list) or len(marks) > len(readiness.TOPICS):
                raise ValueError(text)
            return cls(seed, tuple(map(str, marks)))

    @property
    def text(self) -> str:
        return json.dumps({"version": VERSION, **self._asdict()})

    @property
    def finished(self) -> bool:
        return len(self.marks) == len(readiness.TOPICS)

    @property
    def mark(self) -> int:
        """How many cases were right."""
        return self.marks.count("")


def stored_sitting(store: dict[str, str]) -> Stored[Sitting]:
    """The latest sitting, finished or not."""
    return Stored(store, KEY, Sitting.from_text)


class Check:
    """An unfinished sitting, taken up at its first case that has no answer."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.at = len(sitting.marks)
        self.goal, task, _ = readiness.case(sitting.seed, self.at)
        self.attempt = Attempt(task)

    def note(self, feedback: Judgement) -> None:
        """Close the case on its first answer. A miss is told its reason, and then the right answer."""
        attempt = self.attempt
        mark = "" if feedback.right else readiness.level_for(self.at, attempt.task, attempt.tried)
        self.sitting = self.sitting._replace(marks=(*self.sitting.marks, mark))
        if feedback.right:
            return
        (answer,) = attempt.task.solve() or [""]
        right = attempt.task.judge(answer)
        attempt.done = [answer]
        attempt.feedback = feedback._replace(text=f"{feedback.text} {right.text}", final=True, payments=right.payments)

    def render(self, refusal: Html) -> Html:
        """The case, and once it is answered the way on."""
        attempt, count = self.attempt, len(readiness.TOPICS)
        onward = controls.button("See how you did" if self.sitting.finished else "Next", "next", primary=True)
        return el(
            "div",
            controls.meter(self.at + attempt.over, count, f"{self.at + 1} of {count}"),
            controls.prompt(self.goal, opening=True),
            task_views.board(attempt),
            refusal,
            task_views.reason(attempt),
            el("div", onward, cls="tg-onward") if attempt.over else None,
            cls="tg-stack tg-level tg-no-badges",
            data_key=f"case {self.at}",
        )
