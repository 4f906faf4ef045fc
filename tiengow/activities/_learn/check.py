"""One sitting of the readiness check: a single try at each case, with no help."""

from tiengow.activities._kit import controls
from tiengow.activities._learn import task_views
from tiengow.activities._learn.attempt import Attempt
from tiengow.course._practice import readiness
from tiengow.course._tasks.level import Judgement
from tiengow.draw.markup import Html, el


class Check:
    """The case on show, and the level that each miss so far calls for."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self.missed: dict[int, str] = {}
        self._ask(0)

    @property
    def last(self) -> bool:
        """Whether no case follows this one."""
        return self.at + 1 == len(readiness.TOPICS)

    @property
    def mark(self) -> int:
        """How many cases were not missed."""
        return len(readiness.TOPICS) - len(self.missed)

    def note(self, feedback: Judgement) -> None:
        """Close the case on its first answer. A miss is told its reason, and then the right answer."""
        if feedback.right:
            return
        attempt = self.attempt
        self.missed[self.at] = readiness.level_for(self.at, attempt.task, attempt.tried)
        (answer,) = attempt.task.solve() or [""]
        right = attempt.task.judge(answer)
        attempt.done = [answer]
        attempt.feedback = feedback._replace(text=f"{feedback.text} {right.text}", final=True, payments=right.payments)

    def go_on(self) -> None:
        """Turn to the next case."""
        self._ask(self.at + 1)

    def render(self, refusal: Html) -> Html:
        """The case, and once it is answered the way on."""
        attempt, count = self.attempt, len(readiness.TOPICS)
        onward = controls.button("See how you did" if self.last else "Next", "next", primary=True)
        return el(
            "div",
            controls.meter(self.at + attempt.over, count, f"{self.at + 1} of {count}"),
            el("p", self.goal, cls="tg-prompt", data_opening=True),
            task_views.board(attempt),
            refusal,
            task_views.reason(attempt),
            el("div", onward, cls="tg-onward") if attempt.over else None,
            cls="tg-stack tg-level tg-no-badges",
            data_key=f"case {self.at}",
        )

    def _ask(self, at: int) -> None:
        self.at = at
        self.goal, task, _ = readiness.case(self._seed, at)
        self.attempt = Attempt(task)
