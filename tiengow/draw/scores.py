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
    """Each seat's points, side by side."""
    points, names = list_of("points", points, SupportsFloat, "numbers"), checked_labels(names, 0)
    items = [
        el(
            "li",
            el("span", "★ " if seat == marked else "", name),
            el("b", signed(total), cls="tg-gain" if total > 0 else "tg-loss" if total < 0 else None),
        )
        for seat, (name, total) in enumerate(zip(names, points, strict=False))
    ]
    return el("ul", items, cls="tg-totals")


def payments(lines: Iterable[Payment], names: Sequence[str] = WINDS) -> Html:
    """Who pays whom, how much, and the working."""
    items, lines = [], list_of("lines", lines, Payment, "payments, such as a result's")
    names = checked_labels(names, max((max(each.payer or 0, each.payee) + 1 for each in lines), default=0))
    for payment in lines:
        who = names[payment.payee] if payment.payer is None else [names[payment.payer], " → ", names[payment.payee]]
        working = payment.working if payment.factors else payment.reason
        items.append(el("li", el("span", who), el("b", number(payment.points)), el("small", working)))
    return el("ul", items, cls="tg-payments")


def settlement(result: Result, names: Sequence[str] = WINDS) -> Html:
    """How a hand ended, its totals, and every payment."""
    names = checked_labels(names, len(of_type("result", result, Result, "a Result, such as game.result").totals))
    return el(
        "div",
        el("p", ending(result, names), cls="tg-prompt"),
        totals(result.totals, names, None if result.ending == "redeal" else result.winner),
        payments(result.payments, names),
        cls="tg-settlement",
    )
