"""The score of a game at a real table: every hand as it was entered, and the stored form."""

import json
from functools import lru_cache
from typing import Any, NamedTuple

from tiengow.activities.kit.stored import saved_json
from tiengow.activities.play.calculator.entry import SEATS, STACKS, Entry
from tiengow.core import scoring
from tiengow.core.deal import MAX_TERM, numbers
from tiengow.core.errors import RulesError, one_of, whole_number
from tiengow.core.instant_wins import INSTANT_WINS
from tiengow.core.language import N_, gettext, translated
from tiengow.core.lexicon import fold
from tiengow.core.match import MAX_HANDS
from tiengow.core.rules import Rules
from tiengow.core.seats import MAX_NAME, WINDS, checked_names, checked_seat
from tiengow.core.words import sentences
from tiengow.messages import options

VERSION = 2
FINISH_FIRST = N_("Save them or cancel them before you correct another hand.")


class ScoreSheet(NamedTuple):
    """The players' names as typed, the hands that were added, and the next `hand`."""

    typed: tuple[str, ...] = ("",) * SEATS
    entries: tuple[Entry, ...] = ()
    hand: Entry = Entry()
    opened: tuple[int, Entry] | None = None
    """The place of an earlier hand that is being corrected, and its correction so far."""

    @property
    def names(self) -> tuple[str, ...]:
        """The names to show, no two alike."""
        return _told_apart(checked_names(self.typed, SEATS))

    @property
    def rules(self) -> Rules:
        """The rules of the hands to come. The next hand carries them, and takes none from an earlier one."""
        return self.hand.rules

    @property
    def unsaved(self) -> str:
        """Tells of an open hand that has been changed; empty if there is none."""
        if not self.opened or self.opened[1] == self.entries[self.opened[0]]:
            return ""
        return gettext("Hand {number} has changes that are not saved.", number=self.number(self.opened[0]))

    @property
    def settled(self) -> dict[int, Entry]:
        """The hands that count, by their place on the sheet."""
        return {at: entry for at, entry in enumerate(self.entries) if not entry.removed}

    @property
    def shown(self) -> tuple[int, Entry]:
        """The hand that is being entered or corrected, with its place."""
        return self.opened or (len(self.entries), self.hand)

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's points, without a hand that is open."""
        rows = [entry.points for at, entry in self.settled.items() if at != self.shown[0]]
        return tuple(map(sum, zip((0,) * SEATS, *rows, strict=True)))

    def number(self, at: int) -> int:
        """What the hand at this place is called."""
        return 1 + sum(not entry.removed for entry in self.entries[:at])

    def due_bank(self, at: int, entry: Entry) -> Entry | None:
        """The banker and term that the hand before passes on to this place, if `entry` has others."""
        before = next((each for each in reversed(self.entries[:at]) if not each.removed), None)
        due = before and before.following()
        return due if due and (due.banker, due.term) != (entry.banker, entry.term) else None

    def showing(self, entry: Entry) -> "ScoreSheet":
        """With a change to the hand that is being entered or corrected."""
        return self._replace(opened=(self.opened[0], entry)) if self.opened else self._replace(hand=entry)

    def added(self) -> "ScoreSheet":
        """With the hand on show settled: in its old place if it was open, and otherwise at the end."""
        at, entry = self.shown
        entry.scored.result(self.names)
        if self.opened:
            return self._with(at, entry)._replace(opened=None)
        if at >= MAX_HANDS:
            raise RulesError(gettext("A tally holds at most {most} hands. Start a new game.", most=MAX_HANDS))
        return self._replace(entries=(*self.entries, entry), hand=entry.following())

    def with_open(self, at: int) -> "ScoreSheet":
        """With an earlier hand open. One that was open already closes, but only if it is unchanged."""
        if self.unsaved:
            raise RulesError(sentences(self.unsaved, FINISH_FIRST))
        if at not in self.settled:
            raise RulesError(gettext("That hand is no longer on the tally."))
        return self._replace(opened=(at, self.entries[at]))

    def removing(self) -> "ScoreSheet":
        """With the open hand taken off the tally."""
        if not self.opened:
            raise RulesError(gettext("Open a hand first, to remove it."))
        at = self.opened[0]
        return self._with(at, self.entries[at]._replace(removed=True))._replace(opened=None)

    def restoring(self, at: int) -> "ScoreSheet":
        """With a removed hand put back."""
        return self._with(at, self.entries[at]._replace(removed=False))

    def to_text(self) -> str:
        """The stored form, as docs/formats.md describes it."""
        stored = {"version": VERSION, "names": self.typed, "hands": list(map(_stored, (*self.entries, self.hand)))}
        opened = self.opened and [self.opened[0], _stored(self.opened[1])]
        return json.dumps({**stored, "opened": opened}, ensure_ascii=False)

    def _with(self, at: int, entry: Entry) -> "ScoreSheet":
        """One hand changed. The next hand follows the bank only if nothing has been entered for it."""
        sheet = self._replace(entries=(*self.entries[:at], entry, *self.entries[at + 1 :]))
        return sheet._replace(hand=sheet._blank_hand(entry)) if self.hand == self._blank_hand(entry) else sheet

    def _blank_hand(self, changed: Entry) -> Entry:
        """The next hand, with nothing entered. On an empty tally it has the bank of the hand that goes or comes."""
        settled = list(self.settled.values())
        bank = settled[-1].following() if settled else changed
        return Entry(self.rules, bank.banker, bank.term)


@lru_cache(maxsize=2)
def read(text: str) -> ScoreSheet:
    """Open what `ScoreSheet.to_text` wrote, checking every hand."""
    with saved_json(text, N_("tally"), VERSION) as stored:
        whole_number("The number of hands", len(stored["hands"]), 1, MAX_HANDS + 1)
        *entries, hand = map(_entry, stored["hands"])
        checked_names(stored["names"], SEATS)
        for entry in entries:
            entry.following()  # refuses a hand that cannot be settled
        sheet = ScoreSheet(tuple(stored["names"]), tuple(entries), hand._replace(removed=False))
        if opened := stored.get("opened"):
            return sheet.with_open(opened[0]).showing(_entry(opened[1])._replace(removed=False))
        return sheet


def _told_apart(names: tuple[str, ...]) -> tuple[str, ...]:
    """Names that read alike gain their seats. Someone else may have typed the result, so it is checked again."""
    read_as, shown = [fold(translated(name)) for name in names], list(names)
    for seat, wind in enumerate(WINDS):
        if read_as.count(read_as[seat]) > 1 and names[seat] is not wind:
            with_seat = N_("{name} ({seat})")
            room = MAX_NAME - len(translated(with_seat, name="", seat=wind))
            shown[seat] = translated(with_seat, name=translated(names[seat])[:room], seat=wind)
    return names if tuple(shown) == names else _told_apart(tuple(shown))


def _stored(entry: Entry) -> dict[str, Any]:
    return {**entry._asdict(), "rules": _text_of(entry.rules)}


def _entry(stored: dict[str, Any]) -> Entry:
    entry = Entry(**stored)
    checked_seat("The banker's seat", entry.banker, SEATS)
    whole_number("The banker's term", entry.term, 1, MAX_TERM)
    for seat in (entry.winner, entry.captured):
        checked_seat("A seat", 0 if seat is None else seat, SEATS)
    return entry._replace(
        rules=_rules_of(stored["rules"]),
        stacks=numbers("stacks", entry.stacks, SEATS, 0, STACKS),
        finish=one_of("The finish", entry.finish, scoring.FINISHES) if entry.finish else None,
        slam=one_of("The slam", entry.slam, scoring.SLAMS) if entry.slam else None,
        claim=one_of("The instant win", entry.claim, INSTANT_WINS) if entry.claim else None,
        bonuses=tuple(
            (checked_seat("A seat", seat, SEATS), one_of("A bonus", bonus, scoring.BONUSES))
            for seat, bonus in entry.bonuses
        ),
        removed=bool(entry.removed),
    )


@lru_cache(maxsize=16)
def _rules_of(text: str) -> Rules:
    return options.hong_kong(Rules.from_text(text))


_text_of = lru_cache(maxsize=16)(Rules.to_text)
