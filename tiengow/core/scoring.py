"""Hong Kong scoring from the facts of a hand: bonuses, debts, the finish and the slam."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from tiengow.core.language import N_, translatable
from tiengow.core.result import Factor, Payment
from tiengow.core.seats import WINDS, about
from tiengow.core.words import stack_count

if TYPE_CHECKING:
    from tiengow.core.rules import Rules

PAR = 4
"""The stacks with which a loser neither pays nor collects."""


class Feat(NamedTuple):
    """A finish or a slam, by its `name` and as a sentence speaks of `one`: "a low finish"."""

    name: str
    one: str


FINISHES = {
    "supreme": Feat(N_("Supreme finish"), N_("a Supreme finish")),
    "quadruple": Feat(N_("quadruple finish"), N_("a quadruple finish")),
    "low": Feat(N_("low finish"), N_("a low finish")),
    "capture": Feat(N_("capture"), N_("a capture")),
}
SLAMS = {"small": Feat(N_("small slam"), N_("a small slam")), "grand": Feat(N_("grand slam"), N_("a grand slam"))}
SLAM_FACTORS = {"small": 2, "grand": 4}
BONUSES = {"supreme": N_("Supreme bonus"), "quadruple": N_("quadruple bonus")}
TILES_IN_FEAT = {"supreme": 2, "quadruple": 4}
"""How many tiles, and so stacks, each bonus or finish takes. The other finishes take one."""
_BANKER = Factor(2, N_("banker"), "banker")


class Bank(NamedTuple):
    """Who banks, for how long, and under what rules."""

    seat: int
    term: int
    rules: "Rules"

    def factor(self, *seats: int) -> tuple[Factor, ...]:
        """Return the banker's factor in a tuple, which is empty unless the banker is among these seats."""
        if self.seat not in seats:
            return ()
        if self.rules.banker_streak and self.term > 1:
            return (Factor(self.term + 1, N_("banker, {count} hands running", count=self.term), "banker"),)
        return (_BANKER,)


def finish_factor(finish: str | None, rules: "Rules") -> int:
    """Return what a way of finishing multiplies by."""
    factors = {
        None: 1,
        "supreme": rules.supreme_finish,
        "quadruple": rules.quad_finish,
        "low": rules.low_finish,
        "capture": rules.capture_finish,
    }
    return factors[finish]


def finish_counts(finish: str | None, rules: "Rules") -> bool:
    """Return whether a way of finishing changes the debts: it multiplies them, or moves them to the captured seat."""
    return finish_factor(finish, rules) > 1 or (finish == "capture" and rules.capture_always_moves_debts)


def slam_paid(slam: str, rules: "Rules") -> str:
    """Return which slam these rules pay for one that would usually be "small" or "grand"."""
    return slam if rules.grand_slams else "small"


def bonus_points(bonus: str, rules: "Rules") -> int:
    """Return what each player pays for a bonus, before the banker's factor."""
    return rules.supreme_bonus if bonus == "supreme" else rules.quad_bonus


def bonus_payments(bank: Bank, earned: Iterable[tuple[int, str]]) -> Iterator[Payment]:
    """Yield everyone's payment for each bonus. A bonus is given as (seat, "supreme" or "quadruple")."""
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
    """Yield the payment between the winner and each loser, who owes what it lacks of par or collects its surplus.

    `finish` must be one that counts under the rules. After a capture, the `captured` seat pays every debt.
    """
    rules = bank.rules
    feats: tuple[Factor, ...] = ()
    times = finish_factor(finish, rules)
    if finish and times > 1:
        feats += (Factor(times, FINISHES[finish].name, "finish"),)
    if slam:
        feats += (Factor(SLAM_FACTORS[slam], SLAMS[slam].name, "slam"),)
    for loser, won in enumerate(stacks):
        if loser == winner:
            continue
        debt = PAR - won if won else rules.empty_hand
        if won > PAR:
            # A losing banker usually collects without the banker's factor.
            factors = bank.factor(winner, loser) if rules.banker_factor_above_par else bank.factor(winner)
            factors += feats if rules.multiply_payouts else ()
            yield Payment(winner, loser, won - PAR, "surplus", against_par(won, PAR), factors)
        elif debt:
            payer = captured if finish == "capture" and captured is not None else loser
            reason = against_par(won, PAR) if won else N_("no stack")
            if payer != loser:
                reason = translatable(
                    about, names[loser], N_("{name}'s debt: {why}"), N_("your debt: {why}"), why=reason
                )
            yield Payment(payer, winner, debt, "debt", reason, bank.factor(loser, winner) + feats)


@cache
def against_par(stacks: int, par: int | None) -> str:
    """Compare stacks with par in words that are translated when they are shown: "1 stack, 3 short of 4"."""
    won = translatable(stack_count, stacks)
    if par is None:
        return won
    if stacks < par:
        return N_("{stacks}, {gap} short of {par}", stacks=won, gap=par - stacks, par=par)
    if stacks > par:
        return N_("{stacks}, {gap} over {par}", stacks=won, gap=stacks - par, par=par)
    return N_("{stacks}, exactly par", stacks=won)
