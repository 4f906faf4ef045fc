"""A fixed round of questions that keeps no score, and begins again after the last."""

from collections.abc import Sequence
from dataclasses import dataclass

from tiengow.activities.kit import controls
from tiengow.activities.learn.attempt import Answering, Attempt
from tiengow.core.errors import IllegalMove
from tiengow.course.tasks.level import Judgement, Task
from tiengow.draw.markup import Html, join


@dataclass(frozen=True)
class MultipleChoice(Task):
    """A question of one step. `reasons` has what is said of each answer, the `right` one included."""

    reasons: dict[str, str]
    right: str

    def answers(self, done: Sequence[str] = ()) -> list[str]:
        return list(self.reasons)

    def judge(self, answer: str, done: Sequence[str] = ()) -> Judgement:
        self._check_offered(answer, done)
        return Judgement(answer == self.right, self.reasons[answer], final=answer == self.right)


class Quiz(Answering):
    """Asks `_count` questions in turn. A subclass makes each one in `_new_attempt`, and draws it."""

    _stays_open = True
    _count = 1

    def __init__(self) -> None:
        self._ask(0)

    def on_next(self, value: str) -> None:
        """Go on to the next question, or after the last to the first."""
        if not self._attempt.over:
            raise IllegalMove("Find the answer to this one first.", "not-over")
        self._ask((self._at + 1) % self._count)
        self.effects.focus = ".tg-pick"

    def _new_attempt(self) -> Attempt:
        """An attempt at the question numbered `_at`."""
        raise NotImplementedError

    def _prompt(self) -> str:
        """The question in words."""
        return self._attempt.name

    def _ask(self, at: int) -> None:
        self._at = at
        self._attempt = self._new_attempt()
        self.effects.say = self._prompt()

    def _judged(self) -> None:
        # With no count of slips, two ways to one screen end in one state, and so share its prepared replies.
        self._attempt.slips = 0

    @property
    def _is_last(self) -> bool:
        return self._at + 1 == self._count

    @property
    def _finished_count(self) -> int:
        return self._at + 1 if self._attempt.over else self._at

    def _reason(self) -> Html | None:
        """What was said of the last answer."""
        feedback = self._attempt.feedback
        return controls.note(feedback.text, tone="right" if feedback.right else "wrong") if feedback else None

    def _footer(self, again: str, progress: str) -> Html:
        """The way on, once there is one, and a meter labelled `progress`. After the last question it reads `again`."""
        onward = controls.button(again if self._is_last else "Next", "next", primary=not self._is_last)
        meter = controls.meter(self._finished_count, self._count, progress)
        return join(self._attempt.over and controls.buttons(onward), meter)
