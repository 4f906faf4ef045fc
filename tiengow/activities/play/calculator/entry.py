"""One hand at a real table, as it was entered."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, Self

from tiengow.core import scoring
from tiengow.core.deal import MAX_TERM
from tiengow.core.errors import RulesError
from tiengow.core.instant_wins import INSTANT_WINS
from tiengow.core.language import gettext, ngettext
from tiengow.core.match import MAX_HANDS
from tiengow.core.result import Result
from tiengow.core.rules import Rules
from tiengow.core.seats import WINDS
from tiengow.core.settle import settle

SEATS = 4
STACKS = 8


class Entry(NamedTuple):
    """One hand as it was entered. It keeps its own rules, so that a later change does not rescore it."""

    rules: Rules = Rules()
    banker: int = 0
    term: int = 1
    stacks: tuple[int, ...] = (0,) * SEATS
    winner: int | None = None
    finish: str | None = None
    captured: int | None = None
    slam: str | None = None
    claim: str | None = None
    bonuses: tuple[tuple[int, str], ...] = ()
    """Those earned before the last trick."""
    removed: bool = False
    """Whether it has been taken off the tally. It stays on the sheet, to be put back."""

    @property
    def as_scored(self) -> Self:
        """The hand without any ending or bonus that its rules lack. Those stay, in case the rules change."""
        return self._replace(
            finish=self.finish if self.finish in paid_finishes(self.rules) else None,
            slam=self.slam if self.rules.grand_slams else "small",
            claim=self.claim if self.claim in self.rules.instant_wins else None,
            bonuses=tuple((seat, bonus) for seat, bonus in self.bonuses if bonus in paid_bonuses(self.rules)),
        )

    @property
    def points(self) -> tuple[int, ...]:
        """Each seat's points."""
        return _cached_result(self).totals

    @property
    def is_slam(self) -> bool:
        """Whether the winner has every stack, at a table that counts it."""
        return self.rules.slams and self.winner is not None and self.stacks[self.winner] == STACKS

    def what_is_missing(self) -> str:
        """Return a sentence on what is still to be entered, or an empty string once the hand can be settled."""
        if self.claim:
            return gettext("Mark who showed the hand.") if self.winner is None else ""
        if self.winner is None:
            return gettext("Count the stacks, and mark who took the last trick.")
        left = STACKS - sum(self.stacks)
        if left > 0:
            return ngettext(
                "{count} stack still to count: a hand has {whole}.",
                "{count} stacks still to count: a hand has {whole}.",
                left,
                whole=STACKS,
            )
        if self.finish == "capture" and self.captured is None:
            return gettext("Choose whose lead was captured.")
        if self.is_slam and not self.slam and not left:
            return gettext("Choose a small slam or a grand one.")
        return ""

    def result(self, names: tuple[str, ...] = WINDS) -> Result:
        """Settle the hand. Raise a RulesError, with the reason, if it is incomplete or cannot have happened."""
        if self.what_is_missing() or self.winner is None:
            raise RulesError(self.what_is_missing())
        winner_and_bank = (self.winner, self.banker, self.term)
        if self.claim:
            stacks = [STACKS if seat == self.winner else 0 for seat in range(SEATS)]
            paid = settle(stacks, *winner_and_bank, self.rules.replace(slams=True), slam=INSTANT_WINS[self.claim].slam)
            return replace(paid, ending="instant win", claim=self.claim)
        return settle(
            self.stacks,
            *winner_and_bank,
            self.rules,
            finish=self.finish,
            captured=self.captured if self.finish == "capture" else None,
            slam=self.slam or "grand",
            bonuses=self.bonuses,
            names=names,
        )

    def next_hand(self) -> "Entry":
        """Return the next hand, with nothing entered yet, and the bank passed or kept."""
        banker = _cached_result(self).next_banker
        return Entry(self.rules, banker, min(self.term + 1, MAX_TERM) if banker == self.banker else 1)


def paid_bonuses(rules: Rules) -> list[str]:
    """Return the bonuses that these rules pay."""
    return [
        bonus
        for bonus in scoring.BONUSES
        if scoring.bonus_points(bonus, rules) and scoring.TILES_IN_FEAT[bonus] <= rules.largest_set
    ]


def paid_finishes(rules: Rules) -> list[str]:
    """Return the finishes that change the score under these rules."""
    paid = paid_bonuses(rules) if rules.bonus_on_last_trick else []
    possible = (finish for finish in scoring.FINISHES if scoring.TILES_IN_FEAT.get(finish, 1) <= rules.largest_set)
    return [finish for finish in possible if scoring.finish_counts(finish, rules) or finish in paid]


# The sheet is drawn at every tap, so its hands are not worked out again.
@lru_cache(maxsize=2 * MAX_HANDS)
def _cached_result(entry: Entry) -> Result:
    return entry.as_scored.result()
