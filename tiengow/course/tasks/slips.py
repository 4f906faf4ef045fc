"""Why a score might be wrong: the engine's payments, reworked with one mistake at a time."""

from collections.abc import Collection, Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from tiengow.core.game import Game
from tiengow.core.result import Factor, Payment, totals
from tiengow.core.scoring import PAR, TILES, Bank, bonus_payments, debt_payments
from tiengow.core.seats import WINDS
from tiengow.core.words import listing

_DEBT, _BANKER, _STREAK = "scoring/debt", "banker/pays-double", "banker/streak"
_ABOVE_PAR, _WINNER, _CAPTURED = "scoring/above-par", "scoring/winner", "bonuses/captured-pays"
_NOBODY = -1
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


class ScoringMistake(NamedTuple):
    """A total that one mistake leads to, its diagnosis, and the level that teaches the rule that it breaks."""

    total: int
    why: str
    level: str


_Slips = Iterator[ScoringMistake]


class Slips:
    """The mistakes that are possible in adding up one seat's `lines`."""

    def __init__(self, game: Game, seat: int, lines: tuple[Payment, ...]) -> None:
        self._game, self._seat, self._lines, self._name = game, seat, lines, WINDS[seat]
        self._factors = list(dict.fromkeys(factor for line in lines for factor in line.factors))
        self._bank = Bank(game.banker, game.term, game.rules)
        self._bonuses = [line for line in lines if line.kind == "bonus"]
        self._for_stacks = [line for line in lines if line.kind != "bonus"]

    def diagnosed(self, taught: Collection[str] | None = None) -> dict[int, ScoringMistake]:
        """Each wrong total that only one slip gives, among those against the levels `taught`."""
        slips = [*self._misjudged_factors(), *self._misjudged_stacks(), *self._bad_sums()]
        if self._game.rules.family.hong_kong_scoring:
            slips += [*self._misplaced_factors(), *self._misjudged_bonuses(), *self._misjudged_debts()]
        by_total: dict[int, set[ScoringMistake]] = {}
        for total, why, level in slips:
            if taught is None or level in taught:
                by_total.setdefault(abs(total), set()).add(ScoringMistake(abs(total), why, level))
        by_total.pop(abs(self._total(self._lines)), None)
        return {total: rivals.pop() for total, rivals in by_total.items() if len(rivals) == 1}

    def tells_omissions_apart(self) -> bool:
        """Whether leaving out any one factor, or the bonus, gives a total that no other slip does."""
        omissions = [self._total(_swapped(self._lines, factor)) for factor in self._factors]
        if self._bonuses:
            omissions.append(self._total(self._for_stacks))
        return set(map(abs, omissions)) <= self.diagnosed().keys()

    def _total(self, *groups: Iterable[Payment]) -> int:
        return totals(tuple(line for lines in groups for line in lines), len(self._game.stacks))[self._seat]

    def _level(self, factor: Factor) -> str:
        result = self._game.result
        if factor.kind == "banker":
            return "banker/collects-double" if result.winner == self._game.banker else _BANKER
        return FEATS[(result.slam if factor.kind == "slam" else result.finish) or ""]

    def _misjudged_factors(self) -> _Slips:
        game, term = self._game, self._game.term
        for factor in self._factors:
            if factor.kind == "banker":
                left_out = f"{WINDS[game.banker]} is the banker, whose debts and winnings are multiplied by"
                streak = f"For {term} hands running" if game.rules.banker_streak else "With no streak"
                rule, level = f"{streak}, the banker’s factor is", _STREAK
                mistaken = [2, term, term + 1, 2 * term] if term > 1 else []
            else:
                left_out = f"That leaves out the {factor.reason}, which multiplies by"
                rule, level = f"The {factor.reason} here multiplies by", self._level(factor)
                mistaken = [2, 4]
            yield ScoringMistake(
                self._total(_swapped(self._lines, factor)), f"{left_out} {factor.times}.", self._level(factor)
            )
            for times in mistaken:
                yield ScoringMistake(
                    self._total(_swapped(self._lines, factor, times)), f"{rule} {factor.times}, not {times}.", level
                )
        if any(len(line.factors) > 1 for line in self._lines):
            level = self._level(max(self._factors, key=lambda factor: factor.kind != "banker"))
            every = listing([f"×{times} ({reason})" for times, reason in self._factors], "and")
            plain = (line._replace(factors=()) for line in self._lines)
            yield ScoringMistake(self._total(plain), f"That is before multiplying: {every}.", level)
            added = (
                line._replace(base=line.base * (sum(factor.times for factor in line.factors) or 1), factors=())
                for line in self._lines
            )
            yield ScoringMistake(self._total(added), "That adds the factors together. Multiply by each in turn.", level)

    def _misplaced_factors(self) -> _Slips:
        """A factor that is put on a payment which it spares, or kept from only some of those that it multiplies."""
        game, bonuses, for_stacks = self._game, self._bonuses, self._for_stacks
        (bank,) = self._bank.factor(game.banker)
        surplus = [line for line in for_stacks if line.kind == "surplus"]
        rest = [line for line in self._lines if line not in surplus]
        if game.banker != game.result.winner:
            owed = [line for line in surplus if line.payee == game.banker]
            others = [line for line in self._lines if line not in owed]
            why = f"A banker who loses the hand collects above par without the banker’s ×{bank.times}."
            yield ScoringMistake(self._total(_given(owed, bank), others), why, "banker/above-par")
            why = f"The banker is {WINDS[game.banker]}. Nobody else counts for more."
            yield ScoringMistake(self._total(owed, _given(others, bank)), why, _BANKER)
        if any(line.factors for line in bonuses) and any(bank in line.factors for line in for_stacks):
            why = "The banker’s factor applies to the bonus too."
            yield ScoringMistake(self._total(_swapped(bonuses, bank), for_stacks), why, "bonuses/quadruple")
            why = "The banker’s factor applies to the payment for stacks too."
            yield ScoringMistake(self._total(bonuses, _swapped(for_stacks, bank)), why, self._level(bank))
        if feats := [factor for factor in self._factors if factor.kind != "banker"]:
            why = f"The {feats[0].reason} does not multiply a bonus."
            yield ScoringMistake(self._total(_given(bonuses, *feats), for_stacks), why, self._level(feats[0]))
            if len(surplus) < len(for_stacks):
                why = f"The {feats[0].reason} multiplies what is paid above par too."
                yield ScoringMistake(self._total(_swapped(surplus, feats[0]), rest), why, self._level(feats[0]))

    def _misjudged_bonuses(self) -> _Slips:
        game, bonuses = self._game, self._bonuses
        if (finish := game.result.finish) in TILES:
            unearned = bonus_payments(self._bank, [(game.result.winner, finish)])
            yield ScoringMistake(self._total(self._lines, unearned), "The last trick earns no bonus.", FEATS[finish])
        if not bonuses:
            return
        first = bonuses[0]
        level = "bonuses/quadruple" if any(trick.size == 4 for trick in game.tricks[:-1]) else "bonuses/supreme"
        yield ScoringMistake(self._total(self._for_stacks), "That leaves out the bonus.", level)
        for base in (2, 4):
            why = f"The {first.reason} is {first.base} from each player, not {base}."
            yield ScoringMistake(
                self._total((line._replace(base=base) for line in bonuses), self._for_stacks), why, level
            )
        for line in bonuses if all(line.payee == self._seat for line in bonuses) else ():
            yield ScoringMistake(
                self._total([line], self._for_stacks), "Each of the other players pays the bonus.", level
            )

    def _misjudged_debts(self) -> _Slips:
        game, result, bank = self._game, self._game.result, self._bank
        captured = game.tricks[-1].leader
        for debt in (PAR, 0):
            lenient = bank._replace(rules=game.rules.replace(empty_hand=debt))
            debts = debt_payments(lenient, game.stacks, result.winner, result.finish, captured, result.slam)
            why = f"A loser with no stack owes {game.rules.empty_hand}, not {debt}."
            yield ScoringMistake(self._total(self._bonuses, debts), why, "scoring/empty-hand")
        if result.finish == "capture" and self._seat != result.winner:
            # Paying one's own debt, with or without each factor.
            for banked in (bank, bank._replace(seat=_NOBODY)):
                for finish in ("capture", None):
                    debts = debt_payments(banked, game.stacks, result.winner, finish)
                    yield ScoringMistake(self._total(self._bonuses, debts), capture_rule(game), _CAPTURED)

    def _misjudged_stacks(self) -> _Slips:
        game = self._game
        family, won, winner = game.rules.family, game.stacks[self._seat], game.result.winner
        if not (par := family.par):
            yield ScoringMistake(won - PAR, "This game has no par: every stack counts.", _DEBT)
            return
        if par != PAR:
            yield ScoringMistake(won - PAR, f"Par is {par} in this game, not {PAR}.", _DEBT)
        counts = f"distance from par, which is {par}."
        if self._seat == winner and family.last_trick_wins:
            for total in (won, won - par):
                yield ScoringMistake(
                    total, f"That counts {self._name}’s own stacks. What counts is each loser’s {counts}", _WINNER
                )
        elif won:
            level = _ABOVE_PAR if won > par else _DEBT
            own = f"That counts {self._name}’s own stacks. What counts is the {counts}"
            yield ScoringMistake(won, own, level)
            if game.result.finish != "capture" and family.last_trick_wins:
                yield ScoringMistake(self._total(self._bonuses, self._rebased(won)), own, level)
                gap = game.stacks[winner] - won
                why = f"That measures from the winner’s stacks. What counts is the {counts}"
                yield ScoringMistake(self._total(self._bonuses, self._rebased(gap if won < par else -gap)), why, level)

    def _rebased(self, base: int) -> Iterator[Payment]:
        return (line._replace(base=base) for line in self._for_stacks)

    def _bad_sums(self) -> _Slips:
        lines = self._lines
        why = "Those payments do not all go the same way: take one from the other."
        yield ScoringMistake(sum(line.points for line in lines), why, _WINNER)
        why = "That leaves out what passes from the winner to a loser above par."
        yield ScoringMistake(self._total(line for line in lines if line.kind != "surplus"), why, _ABOVE_PAR)
        debts = [line for line in lines if line.kind == "debt"]
        rest = [line for line in lines if line.kind != "debt"]
        if self._seat == self._game.result.winner:
            why, level = f"{self._name} collects from every loser who is below par.", _WINNER
        elif self._game.result.finish == "capture":
            why, level = capture_rule(self._game), _CAPTURED
        else:
            why, level = "That leaves out the debt.", _DEBT
        if self._bonuses and debts:
            yield ScoringMistake(self._total(self._bonuses), why, level)
        for count in range(0 if rest else 1, len(debts)):
            for some in combinations(debts, count):
                yield ScoringMistake(self._total(some, rest), why, level)


def capture_rule(game: Game) -> str:
    """Who pays, in a hand that ended in a capture."""
    return f"{WINDS[game.tricks[-1].leader]} was captured, and pays every loser’s debt."


def _swapped(lines: Iterable[Payment], factor: Factor, times: int = 1) -> Iterator[Payment]:
    for line in lines:
        yield line._replace(factors=tuple(Factor(times, "") if old == factor else old for old in line.factors))


def _given(lines: Iterable[Payment], *factors: Factor) -> Iterator[Payment]:
    for line in lines:
        yield line._replace(factors=tuple({*line.factors, *factors}))
