"""The checker for the labs' exercises. Every right answer comes from the engine.

>>> check("cheapest pair", "5-2 4-4").right
True
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tiengow.activities.kit.controls import note
from tiengow.core.errors import TienGowError, one_of, quote
from tiengow.labs import screen
from tiengow.labs.answers import Unanswered, called, chance, need, require_answer
from tiengow.labs.exercises import EXERCISES
from tiengow.labs.positions import ending

__all__ = ["Feedback", "called", "chance", "check", "ending", "exercise", "mark", "need"]

_Judge = Callable[[Any], str]
_OPENINGS = {True: "Right. ", False: "Not yet. ", None: ""}
_TONES = {True: "right", False: "wrong", None: ""}


@dataclass(frozen=True, repr=False)
class Feedback:
    """What the checker says. `right` is None until there is an answer to check."""

    right: bool | None
    text: str

    def __repr__(self) -> str:
        return _OPENINGS[self.right] + self.text

    def _repr_html_(self) -> str:
        return note(repr(self), tone=_TONES[self.right])._repr_html_()


_custom_judges: dict[str, _Judge] = {}
_latest_feedback: dict[str, Feedback] = {}


def check(exercise: str, answer: object) -> Feedback:
    """Judge an answer, and say why. One that rests on a widget is refused, since marking could not repeat it."""
    judge = _find_judge(exercise)
    _latest_feedback.pop(exercise, None)  # a check that is interrupted must not leave an earlier one standing
    if screen.is_widget(answer) or (answer is not None and answer is screen.last_read):
        raise TienGowError(f"The answer to {quote(exercise)} comes from a widget. {screen.ADVICE}")
    screen.last_read = None
    try:
        feedback = Feedback(True, judge(require_answer(answer)))
    except Unanswered as prompt:
        feedback = Feedback(None, str(prompt))
    except TienGowError as error:
        feedback = Feedback(False, str(error))
    except Exception as error:
        cause = f"{type(error).__name__}: {error}".removesuffix(": ")
        feedback = Feedback(False, f"The checker could not judge {quote(answer)} ({cause}). Is it what was asked for?")
    if screen.last_read is not None:
        raise TienGowError(f"The judge of {quote(exercise)} reads a widget. {screen.ADVICE}")
    if not isinstance(feedback.text, str):  # or `return answer == 3` would pass every answer
        raise TienGowError(
            f"The judge of {quote(exercise)} returned {quote(feedback.text)}. It must return a sentence that says why "
            "the answer is right, and refuse a wrong one with labs.need(condition, reason)."
        )
    _latest_feedback[exercise] = feedback
    return feedback


def mark(exercise: str) -> int | None:
    """For an nbgrader test cell: full marks if the latest `check` of this exercise was right, and otherwise none.

    It prints the reason, and raises no error for a wrong answer, so that the rest of the notebook runs.
    """
    _find_judge(exercise)
    unchecked = "No answer has been checked. The exercise's cell must keep its labs.check line, and run as far as that."
    feedback = _latest_feedback.get(exercise, Feedback(None, unchecked))
    if feedback.right:
        if screen.taps_were_read:  # the answer may have been worked out from them
            print(f"Right for now. {feedback.text} {screen.CAUTION}")
        else:
            print(f"Full marks. {feedback.text}")
        return None  # a number would cap the marks, whatever points the cell is given
    # nbgrader gives 0 for either sign. Only stderr is seen if more code follows, and `nbgrader validate` quotes it.
    print(f"No marks yet. {feedback.text}", file=sys.stderr)
    return 0


def exercise(name: str) -> Callable[[_Judge], _Judge]:
    """Make a function the judge of an exercise of your own, for `check` and `mark`.

    The judge is given the answer. It refuses a wrong one with `need`, and returns why a right one is right.
    It may not read a widget, since marking runs the notebook again with nobody there to tap.

    >>> @exercise("twins")
    ... def twins(answer):
    ...     need(answer == 11, "Count the civil faces.")
    ...     return "Every civil tile has a twin."
    >>> check("twins", 10)
    Not yet. Count the civil faces.
    """
    if not isinstance(name, str) or not name.strip():
        raise TienGowError(f'An exercise needs a name, as in @labs.exercise("twins"), not {quote(name)}.')
    if name in EXERCISES:
        raise TienGowError(f"{quote(name)} is one of the labs' own exercises. Choose another name.")

    def register(judge: _Judge) -> _Judge:
        if not callable(judge):
            raise TienGowError(f"The judge of {quote(name)} must be a function, not {quote(judge)}.")
        if widget := screen.widget_used_by(judge):
            raise TienGowError(f"The judge of {quote(name)} reads a widget, through `{widget}`. {screen.ADVICE}")
        _custom_judges[name] = judge
        _latest_feedback.pop(name, None)  # it was another judge's verdict
        return judge

    return register


def _find_judge(exercise: str) -> _Judge:
    """Return the judge of an exercise, or raise an error that lists the exercises."""
    judges = EXERCISES | _custom_judges
    return judges[one_of("The exercise", exercise, judges)]
