"""Settlements, itemised."""

from collections.abc import Iterable, Sequence
from typing import SupportsFloat

from tiengow.core.errors import list_of, of_type
from tiengow.core.result import Payment, Result
from tiengow.core.seats import WINDS
from tiengow.core.words import number, signed
from tiengow.draw.markup import Html, el
from tiengow.draw.pieces import checked_labels
from tiengow.draw.text import ending


def totals(points: Iterable[int], names: Sequence[str] = WINDS, marked: int | None = None) -> Html:
    """Draw each seat's points side by side, with a star at the `marked` seat."""
    points = list_of("points", points, SupportsFloat, "numbers")
    items = []
    for seat, (name, total) in enumerate(zip(checked_labels(names, 0), points, strict=False)):
        tone = "tg-gain" if total > 0 else "tg-loss"
        score = el("b", signed(total), cls=tone if total else None)
        items.append(el("li", el("span", seat == marked and "★ ", name), score))
    return el("ul", items, cls="tg-totals")


def payments(lines: Iterable[Payment], names: Sequence[str] = WINDS) -> Html:
    """Draw a list of who pays whom, how much, and the working."""
    lines = list_of("lines", lines, Payment, "payments, such as a result's")
    last_seat = max((max(payment.payer or 0, payment.payee) for payment in lines), default=-1)
    names = checked_labels(names, last_seat + 1)
    items = []
    for payment in lines:
        payer = None if payment.payer is None else [names[payment.payer], " → "]
        working = payment.working if payment.factors else payment.reason
        items.append(
            el("li", el("span", payer, names[payment.payee]), el("b", number(payment.points)), el("small", working))
        )
    return el("ul", items, cls="tg-payments")


def settlement(result: Result, names: Sequence[str] = WINDS) -> Html:
    """Draw how a hand ended, its totals, and every payment."""
    of_type("result", result, Result, "a Result, such as game.result")
    names = checked_labels(names, len(result.totals))
    return el(
        "div",
        el("p", ending(result, names), cls="tg-prompt"),
        totals(result.totals, names, None if result.ending == "redeal" else result.winner),
        payments(result.payments, names),
        cls="tg-settlement",
    )
