"""Why a score might be wrong: the engine's payments, reworked with one mistake at a time."""

from collections.abc import Iterable, Iterator

from tiengow._core.game import Game
from tiengow._core.result import Factor, Payment, totals
from tiengow._core.scoring import PAR, Bank, debt_payments
from tiengow._core.seats import WINDS
from tiengow._core.words import listing

_Slips = Iterator[tuple[int, str]]


class Slips:
    """The totals that one seat's `lines` come to under each known mistake, with its diagnosis, likeliest first."""

    def __init__(self, game: Game, seat: int, lines: tuple[Payment, ...]) -> None:
        self._game, self._seat, self._lines, self._name = game, seat, lines, WINDS[seat]
        self._factors = list(dict.fromkeys(factor for line in lines for factor in line.factors))

    def __iter__(self) -> _Slips:
        for slips in (self._left_out, self._misread, self._debts, self._adding, self._capture, self._too_much):
            yield from ((abs(number), why) for number, why in slips())

    def _total(self, lines: Iterable[Payment]) -> int:
        return totals(tuple(lines), len(self._game.stacks))[self._seat]

    def _with(self, factor: Factor, times: int) -> int:
        swap = {factor: Factor(times, "")}
        return self._total(line._replace(factors=tuple(swap.get(f, f) for f in line.factors)) for line in self._lines)

    def _if_no_stack_owed(self, debt: int) -> int:
        game, result = self._game, self._game.result
        bank = Bank(game.banker, game.term, game.rules.replace(empty_hand=debt))
        debts = debt_payments(bank, game.stacks, result.winner, result.finish, game.tricks[-1].leader, result.slam)
        return self._total((*game.bonuses, *debts))

    def _left_out(self) -> _Slips:
        every = listing([f"×{times} ({reason})" for times, reason in self._factors] or [""], "and")
        without = [self._with(factor, 1) for factor in self._factors]
        for factor, number in zip(self._factors, without, strict=True):
            times, reason = factor
            if without.count(number) > 1:
                yield number, f"One factor is missing. This hand has {every}."
            elif factor.kind == "banker":
                banker = WINDS[self._game.banker]
                yield number, f"{banker} is the banker, whose payments are multiplied by {times}."
            else:
                yield number, f"That leaves out the {reason}, which multiplies by {times}."
        if self._factors:
            plain = self._total(line._replace(factors=()) for line in self._lines)
            yield plain, f"That is before multiplying: {every}."

    def _misread(self) -> _Slips:
        term = self._game.term
        for factor in self._factors:
            if factor.kind != "banker":
                for times in (2, 4):
                    why = f"The {factor.reason} here multiplies by {factor.times}, not {times}."
                    yield self._with(factor, times), why
            elif term > 1:
                streak = f"For {term} hands running" if self._game.rules.banker_streak else "With no streak"
                for times in (2, term, term + 1):
                    yield self._with(factor, times), f"{streak}, the banker’s factor is {factor.times}, not {times}."

    def _debts(self) -> _Slips:
        rules, won = self._game.rules, self._game.stacks[self._seat]
        for debt in (PAR, 0) if rules.family.hong_kong_scoring else ():
            yield self._if_no_stack_owed(debt), f"A loser with no stack owes {rules.empty_hand}, not {debt}."
        if not (par := rules.family.par):
            yield won - PAR, "This game has no par: every stack counts."
            return
        counts = f"What counts is the distance from par, which is {par}."
        if self._seat == self._game.result.winner and rules.family.last_trick_wins:
            counts = "What counts is what each loser owes."
        yield won, f"That is how many stacks {self._name} has. {counts}"
        if par != PAR:
            yield won - PAR, f"Par is {par} in this game, not {PAR}."

    def _adding(self) -> _Slips:
        lines = self._lines
        omissions = {
            "bonus": "That leaves out the bonus.",
            "surplus": "That leaves out what the winner pays to a loser above par.",
            "debt": "That leaves out the debt.",
        }
        for kind, why in omissions.items():
            if rest := [line for line in lines if line.kind != kind]:
                yield self._total(rest), why
        yield sum(line.points for line in lines), "Those payments do not all go the same way: take one from the other."
        for line in lines:
            yield line.points, f"That is only one of {len(lines)} payments. {line}."
        added = (
            line._replace(base=line.base * (sum(f.times for f in line.factors) or 1), factors=()) for line in lines
        )
        yield self._total(added), "That adds the factors together. Multiply by each in turn."

    def _capture(self) -> _Slips:
        game, won = self._game, self._game.stacks[self._seat]
        captured = game.tricks[-1].leader
        if game.result.finish == "capture" and not self._lines:
            debt = PAR - won if won else game.rules.empty_hand
            for times in (1, game.rules.capture_finish, game.rules.capture_finish * self._bank()):
                yield debt * times, f"{WINDS[captured]} was captured, and pays {self._name}’s debt too."

    def _too_much(self) -> _Slips:
        game, total = self._game, self._total(self._lines)
        if not game.rules.family.has_banker:
            yield total * 2, "That is double the answer: this game has no banker’s factor."
            return
        if game.banker not in (self._seat, game.result.winner):
            plain = self._total(
                line._replace(factors=tuple(f for f in line.factors if f.kind != "banker")) for line in self._lines
            )
            yield plain * self._bank(), f"The banker is {WINDS[game.banker]}. Nobody else counts for more."
        elif self._seat == game.banker != game.result.winner and game.stacks[self._seat] > PAR:
            yield total * self._bank(), "A banker who loses the hand collects above par without the factor."
        # Where nothing is multiplied, twice the answer is more likely to be some other slip.
        for times in (2, 4) if any(line.factors for line in self._lines) else ():
            yield total * times, f"That has an extra ×{times}. Check what multiplies each payment."

    def _bank(self) -> int:
        game = self._game
        return Bank(game.banker, game.term, game.rules).factor(game.banker)[0].times
