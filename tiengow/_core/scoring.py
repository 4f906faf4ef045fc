"""Hong Kong scoring from the facts of a hand: bonuses, debts, the finish and the slam."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from tiengow._core.result import Factor, Payment
from tiengow._core.seats import WINDS
from tiengow._core.words import counted

if TYPE_CHECKING:
    from tiengow._core.rules import Rules

PAR = 4
SLAMS = {"small": Factor(2, "small slam"), "grand": Factor(4, "grand slam")}
FINISHES = {"supreme": "Supreme finish", "quadruple": "quadruple finish", "low": "low finish", "capture": "capture"}
BONUSES = {"supreme": "Supreme bonus", "quadruple": "quadruple bonus"}
TILES = {"supreme": 2, "quadruple": 4}
"""How many tiles, and so stacks, each bonus or finish takes. The other finishes take one."""


class Bank(NamedTuple):
    """Who banks, for how long, and under what rules."""

    seat: int
    term: int
    rules: "Rules"

    def factor(self, *seats: int) -> tuple[Factor, ...]:
        """The banker's factor, if the banker is among these seats."""
        if self.seat not in seats:
            return ()
        streak = self.rules.banker_streak and self.term > 1
        return (Factor(self.term + 1, f"banker, {self.term} hands running") if streak else Factor(2, "banker"),)


def finish_factor(finish: str | None, rules: "Rules") -> int:
    """What a way of finishing multiplies by."""
    factors = (rules.supreme_finish, rules.quad_finish, rules.low_finish, rules.capture_finish)
    return dict(zip(FINISHES, factors, strict=True))[finish] if finish else 1


def bonus_points(bonus: str, rules: "Rules") -> int:
    """What each player pays for a bonus, before the banker's factor."""
    return rules.supreme_bonus if bonus == "supreme" else rules.quad_bonus


def bonus_payments(bank: Bank, earned: Iterable[tuple[int, str]]) -> Iterator[Payment]:
    """What everyone pays for each bonus, given as (seat, "supreme" or "quadruple")."""
    for payee, bonus in earned:
        base = bonus_points(bonus, bank.rules)
        for payer in range(bank.rules.players):
            if base and payer != payee:
                yield Payment(payer, payee, base, "bonus", BONUSES[bonus], bank.factor(payer, payee))


def debt_payments(
    bank: Bank,
    stacks: tuple[int, ...],
    winner: int,
    finish: str | None = None,
    captured: int | None = None,
    slam: str | None = None,
    names: tuple[str, ...] = WINDS,
) -> Iterator[Payment]:
    """What passes between the winner and each loser. `finish` is one that the rules multiply."""
    rules = bank.rules
    extra: tuple[Factor, ...] = (Factor(finish_factor(finish, rules), FINISHES[finish]),) if finish else ()
    extra += (SLAMS[slam],) if slam else ()
    for loser, won in enumerate(stacks):
        if loser == winner:
            continue
        if won > PAR:
            # A losing banker collects without the banker's factor.
            factors = bank.factor(winner) + (extra if rules.multiply_payouts else ())
            yield Payment(winner, loser, won - PAR, "surplus", against_par(won, PAR), factors)
        elif debt := PAR - won if won else rules.empty_hand:
            payer = captured if finish == "capture" and captured is not None else loser
            reason = against_par(won, PAR) if won else "no stack"
            reason = reason if payer == loser else f"{names[loser]}'s debt: {reason}"
            yield Payment(payer, winner, debt, "debt", reason, bank.factor(loser, winner) + extra)


def against_par(stacks: int, par: int) -> str:
    """Words for a count of stacks: "1 stack, 3 short of 4"."""
    gap = f"{par - stacks} short of {par}" if stacks < par else f"{stacks - par} over {par}"
    return f"{counted(stacks, 'stack')}, {gap if stacks != par else 'exactly par'}"
