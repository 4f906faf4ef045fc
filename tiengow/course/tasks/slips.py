"""Why a score might be wrong: the engine's payments, reworked with one mistake at a time."""

from collections.abc import Collection, Iterable
from itertools import combinations
from typing import NamedTuple

from tiengow.core.game import Game
from tiengow.core.result import Factor, Payment, totals
from tiengow.core.scoring import PAR, TILES_IN_FEAT, Bank, bonus_payments, debt_payments
from tiengow.core.seats import WINDS
from tiengow.core.words import listing

# The levels that teach the rules which a mistake may break.
_DEBT = "scoring/debt"
_ABOVE_PAR = "scoring/above-par"
_WINNER = "scoring/winner"
_BANKER = "banker/pays-double"
_CAPTURED = "bonuses/captured-pays"
_NOBODY = -1
FINISH_AND_SLAM_LEVELS = {
    "supreme": "bonuses/supreme-finish",
    "quadruple": "bonuses/quadruple-finish",
    "low": "bonuses/low-finish",
    "capture": "bonuses/capture",
    "small": "slams/small",
    "grand": "slams/grand",
    "jump": "bagchen/jump",
}


class ScoringMistake(NamedTuple):
    """What to say of a mistake, and the id of the level that teaches the rule which it breaks."""

    why: str
    level: str


class Account:
    """One seat's payments for a finished hand, and every mistake that is possible in adding them up."""

    def __init__(self, game: Game, seat: int) -> None:
        self.game = game
        self.lines = [line for line in game.result.payments if seat in (line.payer, line.payee)]
        self.factors = list(dict.fromkeys(factor for line in self.lines for factor in line.factors))
        self.seat = seat
        self._winner = game.result.winner
        self._bank = Bank(game.banker, game.term, game.rules)
        self._bonuses, self._for_stacks = _split(self.lines, "bonus")
        self._mistakes: list[tuple[int, ScoringMistake]] = []
        self._misjudge_factors()
        self._misjudge_stacks()
        self._add_up_badly()
        if game.rules.variant_spec.hong_kong_scoring:
            self._misplace_factors()
            self._misjudge_bonuses()
            self._misjudge_debts()

    def diagnoses(self, taught: Collection[str] | None = None) -> dict[int, ScoringMistake]:
        """Each wrong total that only one mistake gives, among the mistakes against the levels `taught`."""
        by_total: dict[int, set[ScoringMistake]] = {}
        for total, mistake in self._mistakes:
            if taught is None or mistake.level in taught:
                by_total.setdefault(total, set()).add(mistake)
        by_total.pop(self._total(self.lines), None)
        return {total: mistakes.pop() for total, mistakes in by_total.items() if len(mistakes) == 1}

    def tells_omissions_apart(self) -> bool:
        """Whether leaving out any one factor, or the bonus, gives a total that no other mistake does."""
        omissions = {self._total(_with_times(self.lines, factor, 1)) for factor in self.factors}
        if self._bonuses:
            omissions.add(self._total(self._for_stacks))
        return omissions <= self.diagnoses().keys()

    def _total(self, lines: Iterable[Payment]) -> int:
        """What some payments come to for this seat, without its sign."""
        return abs(totals(tuple(lines), len(self.game.stacks))[self.seat])

    def _add(self, lines: Iterable[Payment], why: str, level: str) -> None:
        """Note a mistake, given the payments as someone who makes it would have them."""
        self._add_total(self._total(lines), why, level)

    def _add_total(self, total: int, why: str, level: str) -> None:
        self._mistakes.append((abs(total), ScoringMistake(why, level)))

    def _level_for(self, factor: Factor) -> str:
        if factor.kind == "banker":
            return "banker/collects-double" if self._winner == self.game.banker else _BANKER
        result = self.game.result
        return FINISH_AND_SLAM_LEVELS[(result.slam if factor.kind == "slam" else result.finish) or ""]

    def _misjudge_factors(self) -> None:
        """Add the mistakes in which a factor is left out, has the wrong size, or is added and not multiplied."""
        lines = self.lines
        term = self.game.term
        for factor in self.factors:
            level = self._level_for(factor)
            if factor.kind == "banker":
                left_out = f"{WINDS[self.game.banker]} is the banker, whose debts and winnings are multiplied by"
                streak = f"For {term} hands running" if self.game.rules.banker_streak else "With no streak"
                for times in (2, term, term + 1, 2 * term) if term > 1 else ():
                    why = f"{streak}, the banker’s factor is {factor.times}, not {times}."
                    self._add(_with_times(lines, factor, times), why, "banker/streak")
            else:
                left_out = f"That leaves out the {factor.reason}, which multiplies by"
                for times in (2, 4):
                    why = f"The {factor.reason} here multiplies by {factor.times}, not {times}."
                    self._add(_with_times(lines, factor, times), why, level)
            self._add(_with_times(lines, factor, 1), f"{left_out} {factor.times}.", level)
        if any(len(line.factors) > 1 for line in lines):
            level = self._level_for(next(factor for factor in self.factors if factor.kind != "banker"))
            every = listing([f"×{times} ({reason})" for times, reason in self.factors], "and")
            self._add((line._replace(factors=()) for line in lines), f"That is before multiplying: {every}.", level)
            added = (
                line._replace(base=line.base * (sum(factor.times for factor in line.factors) or 1), factors=())
                for line in lines
            )
            self._add(added, "That adds the factors together. Multiply by each in turn.", level)

    def _misplace_factors(self) -> None:
        """Add the mistakes in which a factor is put on a payment that it spares, or kept from one that it does not."""
        banker = self.game.banker
        bonuses = self._bonuses
        for_stacks = self._for_stacks
        (banker_factor,) = self._bank.factor(banker)
        surplus, rest = _split(self.lines, "surplus")
        if banker != self._winner:
            owed = [line for line in surplus if line.payee == banker]
            others = [line for line in self.lines if line not in owed]
            why = f"A banker who loses the hand collects above par without the banker’s ×{banker_factor.times}."
            self._add(_with_factors(owed, banker_factor) + others, why, "banker/above-par")
            why = f"The banker is {WINDS[banker]}. Nobody else counts for more."
            self._add(owed + _with_factors(others, banker_factor), why, _BANKER)
        if any(line.factors for line in bonuses) and any(banker_factor in line.factors for line in for_stacks):
            why = "The banker’s factor applies to the bonus too."
            self._add(_with_times(bonuses, banker_factor, 1) + for_stacks, why, "bonuses/quadruple")
            why = "The banker’s factor applies to the payment for stacks too."
            self._add(bonuses + _with_times(for_stacks, banker_factor, 1), why, self._level_for(banker_factor))
        if special := [factor for factor in self.factors if factor.kind != "banker"]:
            first = special[0]
            level = self._level_for(first)
            why = f"The {first.reason} does not multiply a bonus."
            self._add(_with_factors(bonuses, *special) + for_stacks, why, level)
            if surplus != for_stacks:
                why = f"The {first.reason} multiplies what is paid above par too."
                self._add(_with_times(surplus, first, 1) + rest, why, level)

    def _misjudge_bonuses(self) -> None:
        """Add the mistakes in which a bonus is invented, left out, of the wrong size, or paid by one player alone."""
        bonuses = self._bonuses
        finish = self.game.result.finish
        if finish in TILES_IN_FEAT and not self.game.rules.bonus_on_last_trick:
            unearned = bonus_payments(self._bank, [(self._winner, finish)])
            self._add([*self.lines, *unearned], "The last trick earns no bonus.", FINISH_AND_SLAM_LEVELS[finish])
        if not bonuses:
            return
        first = bonuses[0]
        level = "bonuses/quadruple" if any(trick.size == 4 for trick in self.game.tricks[:-1]) else "bonuses/supreme"
        self._add(self._for_stacks, "That leaves out the bonus.", level)
        for base in (2, 4):
            why = f"The {first.reason} is {first.base} from each player, not {base}."
            self._add(_with_base(bonuses, base) + self._for_stacks, why, level)
        if all(line.payee == self.seat for line in bonuses):
            for line in bonuses:
                self._add([line, *self._for_stacks], "Each of the other players pays the bonus.", level)

    def _misjudge_debts(self) -> None:
        """Add the mistakes about what an empty hand owes, and about who pays after a capture."""
        game = self.game
        result = game.result
        captured = game.tricks[-1].leader
        for debt in (PAR, 0):
            lenient = self._bank._replace(rules=game.rules.replace(empty_hand=debt))
            debts = debt_payments(lenient, game.stacks, result.winner, result.finish, captured, result.slam)
            why = f"A loser with no stack owes {game.rules.empty_hand}, not {debt}."
            self._add([*self._bonuses, *debts], why, "scoring/empty-hand")
        if result.finish == "capture" and self.seat != result.winner:
            # Paying one's own debt, with or without each factor.
            for bank in (self._bank, self._bank._replace(seat=_NOBODY)):
                for finish in ("capture", None):
                    debts = debt_payments(bank, game.stacks, result.winner, finish)
                    self._add([*self._bonuses, *debts], capture_rule(game), _CAPTURED)

    def _misjudge_stacks(self) -> None:
        """Add the mistakes in which stacks are measured from something other than par."""
        variant = self.game.rules.variant_spec
        par = variant.par
        won = self.game.stacks[self.seat]
        if not par:
            self._add_total(won - PAR, "This game has no par: every stack counts.", _DEBT)
            return
        if par != PAR:
            self._add_total(won - PAR, f"Par is {par} in this game, not {PAR}.", _DEBT)
        own_stacks = f"That counts {WINDS[self.seat]}’s own stacks. What counts is"
        distance = f"distance from par, which is {par}."
        if self.seat == self._winner and variant.last_trick_wins:
            for total in (won, won - par):
                self._add_total(total, f"{own_stacks} each loser’s {distance}", _WINNER)
        elif won:
            level = _ABOVE_PAR if won > par else _DEBT
            why = f"{own_stacks} the {distance}"
            self._add_total(won, why, level)
            if self.game.result.finish != "capture" and variant.last_trick_wins:
                self._add(self._bonuses + _with_base(self._for_stacks, won), why, level)
                gap = self.game.stacks[self._winner] - won
                why = f"That measures from the winner’s stacks. What counts is the {distance}"
                self._add(self._bonuses + _with_base(self._for_stacks, gap if won < par else -gap), why, level)

    def _add_up_badly(self) -> None:
        """Add the mistakes in which the payments are right, but one is left out or has the wrong sign."""
        why = "Those payments do not all go the same way: take one from the other."
        self._add_total(sum(line.points for line in self.lines), why, _WINNER)
        why = "That leaves out what passes from the winner to a loser above par."
        self._add((line for line in self.lines if line.kind != "surplus"), why, _ABOVE_PAR)
        if self.seat == self._winner:
            debt_left_out = ScoringMistake(f"{WINDS[self.seat]} collects from every loser who is below par.", _WINNER)
        elif self.game.result.finish == "capture":
            debt_left_out = ScoringMistake(capture_rule(self.game), _CAPTURED)
        else:
            debt_left_out = ScoringMistake("That leaves out the debt.", _DEBT)
        debts, rest = _split(self.lines, "debt")
        if self._bonuses and debts:
            self._add(self._bonuses, *debt_left_out)
        for count in range(0 if rest else 1, len(debts)):
            for some_debts in combinations(debts, count):
                self._add([*some_debts, *rest], *debt_left_out)


def capture_rule(game: Game) -> str:
    """A sentence that says who pays, in a hand that ended in a capture."""
    return f"{WINDS[game.tricks[-1].leader]} was captured, and pays every loser’s debt."


def _split(lines: list[Payment], kind: str) -> tuple[list[Payment], list[Payment]]:
    """The payments of one kind, and the others."""
    return [line for line in lines if line.kind == kind], [line for line in lines if line.kind != kind]


def _with_base(lines: list[Payment], base: int) -> list[Payment]:
    return [line._replace(base=base) for line in lines]


def _with_times(lines: list[Payment], factor: Factor, times: int) -> list[Payment]:
    """The payments, with `factor` multiplying by `times` in place of its true size."""
    return [
        line._replace(factors=tuple(Factor(times, "") if old == factor else old for old in line.factors))
        for line in lines
    ]


def _with_factors(lines: list[Payment], *factors: Factor) -> list[Payment]:
    """The payments, each with these factors added unless it has them."""
    return [line._replace(factors=tuple({*line.factors, *factors})) for line in lines]
