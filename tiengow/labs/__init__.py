"""The checker for the labs' exercises. Every right answer comes from the engine.

>>> check("cheapest pair", "5-2 4-4").right
True
"""

from dataclasses import dataclass

from tiengow._core.errors import TienGowError, one_of
from tiengow.activities._kit.controls import note
from tiengow.labs._answers import Unanswered, written
from tiengow.labs._exercises import EXERCISES, ending

__all__ = ["Feedback", "check", "ending"]


@dataclass(frozen=True, repr=False)
class Feedback:
    """What the checker says. `right` is None until there is an answer to check."""

    right: bool | None
    text: str

    def __repr__(self) -> str:
        return {True: "Right. ", False: "Not yet. ", None: ""}[self.right] + self.text

    def _repr_html_(self) -> str:
        return note(repr(self), tone={True: "right", False: "wrong", None: ""}[self.right])._repr_html_()


def check(exercise: str, answer: object) -> Feedback:
    """Judge an answer, and say why."""
    judge = EXERCISES[one_of("The exercise", exercise, EXERCISES)]
    try:
        return Feedback(True, judge(written(answer)))
    except Unanswered as prompt:
        return Feedback(None, str(prompt))
    except TienGowError as error:
        return Feedback(False, str(error))
