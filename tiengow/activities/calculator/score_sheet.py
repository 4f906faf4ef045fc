"""The score of a game at a real table: what was entered for each hand, and its stored form."""

import json
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from tiengow._core import scoring
from tiengow._core.deal import MAX_TERM, numbers
from tiengow._core.errors import NotationError, RulesError, TienGowError, one_of, whole_number
from tiengow._core.match import MAX_HANDS
from tiengow._core.result import Result
from tiengow._core.rules import Rules
from tiengow._core.seats import WINDS, checked_names, checked_seat
from tiengow._core.settle import settle
from tiengow._core.variants.instant_wins import INSTANT_WINS
from tiengow._core.words import counted
from tiengow.draw import options

VERSION = 1
MAX_SHEET = 400_000
SEATS, STACKS = Rules().players, Rules().family.hand_size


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

    @property
    def is_slam(self) -> bool:
        """Whether the winner has every stack, at a table that counts it."""
        return self.rules.slams and self.winner is not None and self.stacks[self.winner] == STACKS

    def missing(self) -> str:
        """What is still to be entered; empty once the hand can be settled."""
        if self.winner is None:
            return "Mark who showed the hand." if self.claim else "Count the stacks, and mark who took the last trick."
        if self.claim:
            return ""
        if (left := STACKS - sum(self.stacks)) > 0:
            return f"{counted(left, 'stack')} still to count: a hand has {STACKS}."
        if self.finish == "capture" and self.captured is None:
            return "Choose whose lead was captured."
        return "Choose a small slam or a grand one." if self.is_slam and not self.slam and not left else ""

    def result(self, names: tuple[str, ...] = WINDS) -> Result:
        """The settlement. A hand that cannot have happened is refused, with the reason."""
        if (gap := self.missing()) or self.winner is None:
            raise RulesError(gap)
        table = (self.winner, self.banker, self.term)
        if self.claim:
            stacks = [STACKS * (seat == self.winner) for seat in range(SEATS)]
            paid = settle(stacks, *table, self.rules.replace(slams=True), slam=INSTANT_WINS[self.claim].slam)
            return replace(paid, ending="instant win", claim=self.claim)
        return settle(
            self.stacks,
            *table,
            self.rules,
            finish=self.finish,
            captured=self.captured if self.finish == "capture" else None,
            slam=self.slam or "grand",
            bonuses=self.bonuses,
            names=names,
        )

    def under(self, rules: Rules) -> "Entry":
        """The same hand under other rules, without whatever they do not have."""
        return self._replace(
            rules=rules,
            finish=self.finish if self.finish in finishes(rules) else None,
            claim=self.claim if self.claim in rules.instant_wins else None,
            bonuses=tuple(each for each in self.bonuses if each[1] in bonuses(rules)),
        )


def bonuses(rules: Rules) -> list[str]:
    """The bonuses that these rules pay."""
    paid = (bonus for bonus in scoring.BONUSES if scoring.bonus_points(bonus, rules))
    return [bonus for bonus in paid if scoring.TILES[bonus] <= rules.largest_set]


def finishes(rules: Rules) -> list[str]:
    """The finishes that change the score under these rules."""
    paid = bonuses(rules) if rules.bonus_on_last_trick else []
    possible = (finish for finish in scoring.FINISHES if scoring.TILES.get(finish, 1) <= rules.largest_set)
    return [finish for finish in possible if scoring.finish_factor(finish, rules) > 1 or finish in paid]


class Sheet(NamedTuple):
    """The players' names as typed, the settled hands, and the hand being entered."""

    typed: tuple[str, ...] = ("",) * SEATS
    settled: tuple[Entry, ...] = ()
    hand: Entry = Entry()

    @property
    def names(self) -> tuple[str, ...]:
        """The names to show."""
        return checked_names(self.typed, SEATS)

    @property
    def rows(self) -> list[tuple[int, ...]]:
        """Each settled hand's points."""
        return [_points(entry) for entry in self.settled]

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's points so far."""
        return tuple(map(sum, zip((0,) * SEATS, *self.rows, strict=True)))

    def added(self) -> "Sheet":
        """With the hand settled, and the bank passed or kept."""
        hand = self.hand
        banker = hand.result(self.names).next_banker
        if len(self.settled) >= MAX_HANDS:
            raise RulesError(f"A tally holds at most {MAX_HANDS} hands. Start a new game.")
        term = min(hand.term + 1, MAX_TERM) if banker == hand.banker else 1
        return Sheet(self.typed, (*self.settled, hand), Entry(hand.rules, banker, term))

    def undone(self) -> "Sheet":
        """With the last hand taken off the tally, ready to be corrected."""
        if not self.settled:
            raise RulesError("There is no hand to undo.")
        return Sheet(self.typed, self.settled[:-1], self.settled[-1])

    def to_text(self) -> str:
        """The stored form, which is JSON. The last of its hands is the one being entered."""
        hands = [{**each._asdict(), "rules": _text_of(each.rules)} for each in (*self.settled, self.hand)]
        return json.dumps({"version": VERSION, "names": self.typed, "hands": hands}, ensure_ascii=False)


@lru_cache(maxsize=2)
def read(text: str) -> Sheet:
    """Open what `Sheet.to_text` wrote, checking every hand."""
    try:
        stored = json.loads(text) if len(text) <= MAX_SHEET else {}
        if stored["version"] <= VERSION:
            *settled, hand = map(_entry, stored["hands"])
            sheet = Sheet(tuple(stored["names"]), tuple(settled), hand)
            if sheet.names and sheet.totals:
                return sheet
    except (TienGowError, ValueError, KeyError, TypeError, RecursionError) as error:
        raise NotationError("The saved tally is damaged, and cannot be read.") from error
    raise NotationError("The saved tally was made by a newer release of the book. Reload the page to get it.")


def _entry(stored: dict[str, Any]) -> Entry:
    entry = Entry(**stored)
    checked_seat("The banker's seat", entry.banker, SEATS)
    whole_number("The banker's term", entry.term, 1, MAX_TERM)
    for seat in (entry.winner, entry.captured, *(seat for seat, _ in entry.bonuses)):
        checked_seat("A seat", 0 if seat is None else seat, SEATS)
    one_of("The slam", entry.slam or "grand", scoring.SLAMS)
    earned = tuple((int(seat), bonus) for seat, bonus in entry.bonuses)
    stacks = numbers("stacks", entry.stacks, SEATS, 0, STACKS)
    return entry._replace(stacks=stacks, slam=entry.slam or None, bonuses=earned).under(_rules_of(stored["rules"]))


# The sheet is read and written at every tap, so the settled hands are not worked out again.
@lru_cache(maxsize=MAX_HANDS)
def _points(entry: Entry) -> tuple[int, ...]:
    return entry.result().totals


@lru_cache(maxsize=16)
def _rules_of(text: str) -> Rules:
    return options.hong_kong(Rules.from_text(text))


_text_of = lru_cache(maxsize=16)(Rules.to_text)
