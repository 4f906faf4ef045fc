"""Reading an answer to an exercise. A wrong one raises a TienGowError, whose message is the feedback."""

from fractions import Fraction
from typing import Any, SupportsFloat

from tiengow.core.errors import TienGowError, quote

_ROUNDING = 0.0005
"""A decimal is right if it is right to three places."""


class Unanswered(Exception):
    """The exercise is as the lab left it. The message says how to begin."""


def require_answer(answer: Any) -> Any:
    """Return the answer, or raise `Unanswered` if it is still the three dots."""
    if answer is ...:
        raise Unanswered("Put your answer in place of the three dots, and run the cell again.")
    return answer


def need(condition: object, reason: str) -> None:
    """Refuse the answer that is being judged, for this reason, unless the condition holds."""
    if not condition:
        raise TienGowError(reason)


def called(function: Any, given: object, where: str) -> Any:
    """Return what a student's function gives for `given`. If it raises an error, the answer is refused.

    `where` opens the sentence that says so, such as "For 6-6 5-4".
    """
    need(callable(function), f"Give the function itself, with no brackets after its name, not {quote(function)}.")
    try:
        answer = function(given)
    except NotImplementedError:  # nbgrader's form of the three dots
        raise Unanswered("Put your code in place of `raise NotImplementedError()`, and run the cell again.") from None
    except Exception as error:
        raise TienGowError(f"{where}, your function raised {type(error).__name__}: {error}") from None
    return require_answer(answer)


def as_probability(answer: object) -> float:
    """Return the answer as a number from 0 to 1, or refuse it."""
    if isinstance(answer, str) or not isinstance(answer, SupportsFloat):
        raise TienGowError(f"Give a number, such as Fraction(1, 4) or 0.25, not {quote(answer)}.")
    need(0 <= float(answer) <= 1, "A chance lies between 0 and 1. Divide the ways that count by all the ways.")
    return float(answer)


def chance(answer: object, exact: Fraction, why: str, slips: dict[Fraction, str] | None = None) -> str:
    """Judge a chance, given as a fraction or a decimal to three places. A judge should return what this returns.

    `why` explains the exact value. `slips` holds the likely wrong answers, each with its own reason.
    """
    given = as_probability(answer)
    if abs(given - exact) <= _ROUNDING:
        return f"It is {exact}, or {float(exact):.4f}. {why}"
    need(given != round(float(exact), 2), "That is close. Give a fraction, or three decimal places.")
    for slip, reason in (slips or {}).items():
        need(abs(given - slip) > _ROUNDING, reason)
    raise TienGowError(f"{given:.4f} is too {'high' if given > exact else 'low'}. {why}")
