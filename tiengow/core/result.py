"""How a hand ended, and who pays whom."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import prod
from typing import Literal, NamedTuple, Self, TypeAlias

from tiengow.core.display import DrawnTuple, columns, drawn
from tiengow.core.language import N_, gettext
from tiengow.core.seats import WINDS, about, marked_names

FactorKind: TypeAlias = Literal["banker", "finish", "slam", "jump"]


class _TimesAndReason(NamedTuple):
    times: int
    reason: str


class Factor(_TimesAndReason):
    """One multiplier of a payment. It unpacks as (times, reason), and `kind` is a stable name beside those."""

    kind: FactorKind | None = None

    def __new__(cls, times: int, reason: str, kind: FactorKind | None = None) -> Self:
        self = tuple.__new__(cls, (times, reason))
        self.kind = kind
        return self


@drawn
@columns("payer", "payee", "points", "kind", "base", "reason", "working")
class Payment(NamedTuple):
    """One line of a settlement. `payer` is None where points are scored, not paid by a player."""

    payer: int | None
    payee: int
    base: int
    kind: str
    """A short, stable name, such as "debt", "surplus" or "bonus"."""
    reason: str
    """Why it is paid, in English. `working` and `describe` give it in the present language."""
    factors: tuple[Factor, ...] = ()
    """What multiplies the base, each as (times, reason)."""

    @property
    def points(self) -> int:
        """The base times every factor."""
        return self.base * prod(factor.times for factor in self.factors)

    @property
    def working(self) -> str:
        """The sum in words: "3 (1 stack, 3 short of 4) × 2 (banker)"."""
        steps = ((self.base, self.reason), *self.factors)
        return " × ".join(gettext("{times} ({reason})", times=times, reason=reason) for times, reason in steps)

    def describe(self, names: tuple[str, ...] = WINDS) -> str:
        """Return a sentence that says who pays whom, how much and why."""
        names = marked_names(names)
        why = self.working if self.factors else self.reason
        if self.payer is None:
            templates = N_("{name} scores {points}: {why}"), N_("You score {points}: {why}")
            return about(names[self.payee], *templates, points=self.points, why=why)
        templates = N_("{name} pays {payee} {points}: {why}"), N_("You pay {payee} {points}: {why}")
        return about(names[self.payer], *templates, payee=names[self.payee], points=self.points, why=why)

    def __str__(self) -> str:
        return self.describe()


@drawn
@dataclass(frozen=True, repr=False)
class Result:
    """A finished hand. Looping over it gives its payments, so a DataFrame has a row for each."""

    stacks: tuple[int, ...]
    winner: int
    payments: tuple[Payment, ...]
    next_banker: int
    ending: str = "played"
    """"played", "instant win", "redeal" (nobody wins, and `winner` is just the banker) or "big slam"."""
    finish: str | None = None
    """"supreme", "quadruple", "low", "capture" or Bagchen's "jump", if one multiplied or moved the debts."""
    slam: str | None = None
    """"small" (七支) or "grand" (八支)."""
    claim: str | None = None
    """Which instant win was shown."""
    most_stacks: tuple[int, ...] = ()
    """Where the most stacks win, the seats that have them. Of several, the winner took a trick latest."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "payments", DrawnTuple(self.payments))

    @property
    def totals(self) -> tuple[int, ...]:
        """Points won or lost by each seat."""
        return totals(self.payments, len(self.stacks))

    def __iter__(self) -> Iterator[Payment]:
        return iter(self.payments)

    def __repr__(self) -> str:
        ending = "a redeal" if self.ending == "redeal" else f"seat {self.winner} wins"
        return f"<Result: {ending}; stacks {self.stacks}; totals {self.totals}>"


def totals(payments: tuple[Payment, ...], players: int) -> tuple[int, ...]:
    """Return what some payments come to for each seat."""
    sums = [0] * players
    for payment in payments:
        points = payment.points
        sums[payment.payee] += points
        if payment.payer is not None:
            sums[payment.payer] -= points
    return tuple(sums)
