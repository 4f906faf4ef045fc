"""Why a score might be wrong: the engine's payments, reworked with one mistake at a time."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from tiengow._core.game import Game
from tiengow._core.result import Factor, Payment, totals
from tiengow._core.scoring import PAR, Bank, debt_payments
from tiengow._core.seats import WINDS
from tiengow._core.words import listing

_DEBT, _BANKER, _STREAK = "scoring/debt", "banker/pays-double", "banker/streak"
FEATS = {
    "supreme": "bonuses/supreme-finish",
    "quadruple": "bonuses/quadruple-finish",
    "low": "bonuses/low-finish",
    "capture": "bonuses/capture",
    "small": "slams/small",
    "grand": "slams/grand",
    "jump": "bagchen/jump",
}
"""The level that teaches each finish and slam."""


class Slip(NamedTuple):
    """A total that one mistake leads to, its diagnosis, and the level that teaches the rule that it breaks."""

    total: int
    why: str
    level: str


_Slips = Iterator[Slip]


class Slips:
    """The mistakes that are possible in adding up one seat's `lines`."""

    def __init__(self, game: Game, seat: int, lines: tuple[Payment, ...]) -> None:
        self._game, self._seat, self._lines, self._name = game, seat, lines, WINDS[seat]
        self._factors = list(dict.fromkeys(factor for line in lines for factor in line.factors))

    def diagnosed(self, taught: Collection[str] | None = None) -> dict[int, Slip]:
        """Each wrong total that points to one rule, among the levels `taught`. One that points to two is left out."""
        rules = [*self._left_out(), *self._misread(), *self._debts(), *self._omitted(), *self._for_others()]
        found: dict[int, Slip | None] = {abs(self._total(self._lines)): None}
        for slips in (rules, list(self._sums())):  # a misread rule is likelier than a bad sum
            known = [slip for slip in slips if taught is None or slip.level in taught]
            for slip in known:
                rivals = {each.level for each in known if abs(each.total) == abs(slip.total)}
                found.setdefault(abs(slip.total), slip if len(rivals) == 1 else None)
        return {total: slip for total, slip in found.items() if slip}

    def _total(self, lines: Iterable[Payment]) -> int:
        return totals(tuple(lines), len(self._game.stacks))[self._seat]

    def _with(self, factor: Factor, times: int) -> int:
        swap = {factor: Factor(times, "")}
        return self._total(line._replace(factors=tuple(swap.get(f, f) for f in line.factors)) for line in self._lines)

    def _level(self, factor: Factor) -> str:
        result = self._game.result
        if factor.kind == "banker":
            return "banker/collects-double" if result.winner == self._game.banker else _BANKER
        return FEATS[(result.slam if factor.kind == "slam" else result.finish) or ""]

    def _every(self) -> str:
        return listing([f"×{times} ({reason})" for times, reason in self._factors], "and")

    def _left_out(self) -> _Slips:
        without = [self._with(factor, 1) for factor in self._factors]
        for factor, number in zip(self._factors, without, strict=True):
            times, reason = factor
            if without.count(number) > 1:
                level = self._level(self._factors[-1])
                yield Slip(number, f"One factor is missing. This hand has {self._every()}.", level)
            elif factor.kind == "banker":
                why = f"{WINDS[self._game.banker]} is the banker, whose payments are multiplied by {times}."
                yield Slip(number, why, self._level(factor))
            else:
                yield Slip(number, f"That leaves out the {reason}, which multiplies by {times}.", self._level(factor))

    def _misread(self) -> _Slips:
        term, streaks = self._game.term, self._game.rules.banker_streak
        for factor in self._factors:
            if factor.kind != "banker":
                for times in (2, 4):
                    why = f"The {factor.reason} here multiplies by {factor.times}, not {times}."
                    # Only a reader who has met a ×4 could mistake a ×2 for one.
                    level = (
                        self._level(factor) if times == 2 else FEATS["grand" if factor.kind == "slam" else "quadruple"]
                    )
                    yield Slip(self._with(factor, times), why, level)
            elif term > 1:
                streak = f"For {term} hands running" if streaks else "With no streak"
                for times in (2, term, term + 1):
                    why = f"{streak}, the banker’s factor is {factor.times}, not {times}."
                    yield Slip(self._with(factor, times), why, _STREAK)

    def _debts(self) -> _Slips:
        game = self._game
        rules, won, result = game.rules, game.stacks[self._seat], game.result
        for debt in (PAR, 0) if rules.family.hong_kong_scoring else ():
            bank = Bank(game.banker, game.term, rules.replace(empty_hand=debt))
            debts = debt_payments(bank, game.stacks, result.winner, result.finish, game.tricks[-1].leader, result.slam)
            why = f"A loser with no stack owes {rules.empty_hand}, not {debt}."
            yield Slip(self._total((*game.bonuses, *debts)), why, "scoring/empty-hand")
        if not (par := rules.family.par):
            yield Slip(won - PAR, "This game has no par: every stack counts.", _DEBT)
            return
        has = f"That is how many stacks {self._name} has."
        if self._seat == result.winner and rules.family.last_trick_wins:
            yield Slip(won, f"{has} What counts is each loser’s distance from par, which is {par}.", "scoring/winner")
        elif won:
            level = "scoring/above-par" if won > par else _DEBT
            yield Slip(won, f"{has} What counts is the distance from par, which is {par}.", level)
        if par != PAR:
            yield Slip(won - PAR, f"Par is {par} in this game, not {PAR}.", _DEBT)

    def _omitted(self) -> _Slips:
        game = self._game
        quadruple = any(trick.size == 4 for trick in game.tricks[:-1])
        omissions = {
            "bonus": ("That leaves out the bonus.", "bonuses/quadruple" if quadruple else "bonuses/supreme"),
            "surplus": ("That leaves out what passes from the winner to a loser above par.", "scoring/above-par"),
            "debt": ("That leaves out the debt.", _DEBT),
        }
        for kind, (why, level) in omissions.items():
            rest = [line for line in self._lines if line.kind != kind]
            if rest and (kind != "debt" or all(line.kind == "bonus" for line in rest)):
                yield Slip(self._total(rest), why, level)

    def _for_others(self) -> _Slips:
        """Taking one seat's lot for another's: the captured player's, or the banker's."""
        game, won = self._game, self._game.stacks[self._seat]
        if not game.rules.family.has_banker:
            return
        bank = Bank(game.banker, game.term, game.rules).factor(game.banker)[0].times
        captured = game.tricks[-1].leader
        if game.result.finish == "capture" and self._seat not in (captured, game.result.winner) and won < PAR:
            own = [line for line in self._lines if line.kind == "bonus"]
            debt, why = PAR - won if won else game.rules.empty_hand, f"{WINDS[captured]} was captured, and pays"
            for times in (1, game.rules.capture_finish, game.rules.capture_finish * bank):
                total = self._total(own) - debt * times
                yield Slip(total, f"{why} {self._name}’s debt too.", "bonuses/captured-pays")
        if game.banker not in (self._seat, game.result.winner):
            plain = self._total(
                line._replace(factors=tuple(f for f in line.factors if f.kind != "banker")) for line in self._lines
            )
            yield Slip(plain * bank, f"The banker is {WINDS[game.banker]}. Nobody else counts for more.", _BANKER)
        elif self._seat == game.banker != game.result.winner and won > PAR:
            doubled = (line._replace(base=line.base * bank) if line.kind == "surplus" else line for line in self._lines)
            why = "A banker who loses the hand collects above par without multiplying."
            yield Slip(self._total(doubled), why, "banker/above-par")

    def _sums(self) -> _Slips:
        lines, adding = self._lines, "scoring/winner"
        why = "Those payments do not all go the same way: take one from the other."
        yield Slip(sum(line.points for line in lines), why, adding)
        for line in lines:
            yield Slip(line.points, f"That is only one of {len(lines)} payments. {line}.", adding)
        if any(len(line.factors) > 1 for line in lines):
            level = self._level(self._factors[-1])
            plain = (line._replace(factors=()) for line in lines)
            yield Slip(self._total(plain), f"That is before multiplying: {self._every()}.", level)
            added = (
                line._replace(base=line.base * (sum(f.times for f in line.factors) or 1), factors=()) for line in lines
            )
            yield Slip(self._total(added), "That adds the factors together. Multiply by each in turn.", level)
