"""The score of a game at a real table: every hand as it was entered, and the stored form."""

import json
from functools import lru_cache
from typing import Any, NamedTuple, Self

from tiengow.activities.house_rules import rules_from_text
from tiengow.activities.kit.player_names import is_ambiguous
from tiengow.activities.kit.stored import saved_json
from tiengow.activities.play.calculator.entry import SEATS, STACKS, Entry
from tiengow.core import scoring
from tiengow.core.deal import MAX_TERM, checked_counts
from tiengow.core.errors import RulesError, one_of, whole_number
from tiengow.core.instant_wins import INSTANT_WINS
from tiengow.core.language import N_, gettext, translated
from tiengow.core.match import MAX_HANDS
from tiengow.core.rules import Rules
from tiengow.core.seats import MAX_NAME, WINDS, checked_names, checked_seat
from tiengow.core.words import sentences

VERSION = 2
FINISH_FIRST = N_("Save them or cancel them before you correct another hand.")


class PlacedEntry(NamedTuple):
    """A hand, and its place on the sheet. Places count from 0, and removed hands keep theirs."""

    place: int
    entry: Entry


class ScoreSheet(NamedTuple):
    """The players' names as typed, the hands that were added, and the next `hand`."""

    typed_names: tuple[str, ...] = ("",) * SEATS
    entries: tuple[Entry, ...] = ()
    hand: Entry = Entry()
    opened: PlacedEntry | None = None
    """An earlier hand that is being corrected, with its correction so far."""

    @property
    def names(self) -> tuple[str, ...]:
        """The names to show, no two alike."""
        return _disambiguated(checked_names(self.typed_names, SEATS))

    @property
    def rules(self) -> Rules:
        """The rules of the hands to come. The next hand carries them, and takes none from an earlier one."""
        return self.hand.rules

    @property
    def unsaved_warning(self) -> str:
        """A sentence that says that the open hand has been changed; empty if it has not, or none is open."""
        if not self.opened or self.opened.entry == self.entries[self.opened.place]:
            return ""
        return gettext("Hand {number} has changes that are not saved.", number=self.shown_number)

    @property
    def settled(self) -> dict[int, Entry]:
        """The hands that count, by their place on the sheet."""
        return {place: entry for place, entry in enumerate(self.entries) if not entry.removed}

    @property
    def shown(self) -> PlacedEntry:
        """The hand that is being entered or corrected."""
        return self.opened or PlacedEntry(len(self.entries), self.hand)

    @property
    def shown_number(self) -> int:
        """The number of the hand that is being entered or corrected."""
        return self.number(self.shown.place)

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's points, without a hand that is open."""
        rows = [entry.points for place, entry in self.settled.items() if place != self.shown.place]
        return tuple(sum(points[seat] for points in rows) for seat in range(SEATS))

    def number(self, place: int) -> int:
        """Return the number, from 1, by which the hand at this place is known. Removed hands are not counted."""
        return 1 + sum(not entry.removed for entry in self.entries[:place])

    def expected_bank(self, place: int, entry: Entry) -> Entry | None:
        """Return a blank hand with the banker and term that are due at this place, or None if `entry` has them."""
        for before in reversed(self.entries[:place]):
            if not before.removed:
                expected = before.next_hand()
                return None if (expected.banker, expected.term) == (entry.banker, entry.term) else expected
        return None

    def with_shown(self, entry: Entry) -> Self:
        """Return a copy with `entry` as the hand that is being entered or corrected."""
        if self.opened:
            return self._replace(opened=self.opened._replace(entry=entry))
        return self._replace(hand=entry)

    def with_added(self) -> Self:
        """Return a copy with the hand on show settled: in its old place if it was open, and otherwise at the end."""
        place, entry = self.shown
        entry.as_scored.result(self.names)  # refuses a hand that cannot be settled
        if self.opened:
            return self._with_entry(place, entry)._replace(opened=None)
        if place >= MAX_HANDS:
            raise RulesError(gettext("A tally holds at most {most} hands. Start a new game.", most=MAX_HANDS))
        return self._replace(entries=(*self.entries, entry), hand=entry.next_hand())

    def with_open(self, place: int) -> Self:
        """Return a copy with an earlier hand open. One that was open already closes, but only if it is unchanged."""
        if self.unsaved_warning:
            raise RulesError(sentences(self.unsaved_warning, FINISH_FIRST))
        if place not in self.settled:
            raise RulesError(gettext("That hand is no longer on the tally."))
        return self._replace(opened=PlacedEntry(place, self.entries[place]))

    def with_removed(self, place: int, removed: bool) -> Self:
        """Return a copy with a hand taken off the tally, or put back."""
        return self._with_entry(place, self.entries[place]._replace(removed=removed))

    def to_text(self) -> str:
        """Return the stored form, as docs/storage.md describes it."""
        hands = list(map(_entry_to_json, (*self.entries, self.hand)))
        opened = self.opened and [self.opened.place, _entry_to_json(self.opened.entry)]
        fields = {"version": VERSION, "names": self.typed_names, "hands": hands, "opened": opened}
        return json.dumps(fields, ensure_ascii=False)

    def _with_entry(self, place: int, entry: Entry) -> Self:
        """Return a copy with one earlier hand changed. The next hand's bank follows only if that hand is blank."""
        sheet = self._replace(entries=(*self.entries[:place], entry, *self.entries[place + 1 :]))
        return sheet._replace(hand=sheet._blank_hand(entry)) if self.hand == self._blank_hand(entry) else sheet

    def _blank_hand(self, changed: Entry) -> Entry:
        """Return the next hand with nothing entered. If no hand counts, it has the bank of the `changed` one."""
        bank = self.entries[max(self.settled)].next_hand() if self.settled else changed
        return Entry(self.rules, bank.banker, bank.term)


@lru_cache(maxsize=2)
def read(text: str) -> ScoreSheet:
    """Return the sheet that `ScoreSheet.to_text` wrote. Raise a NotationError if it is damaged or newer."""
    with saved_json(text, N_("tally"), VERSION) as stored:
        whole_number("The number of hands", len(stored["hands"]), 1, MAX_HANDS + 1)
        *entries, hand = map(_entry_from_json, stored["hands"])
        checked_names(stored["names"], SEATS)
        for entry in entries:
            entry.next_hand()  # refuses a hand that cannot be settled
        sheet = ScoreSheet(tuple(stored["names"]), tuple(entries), hand._replace(removed=False))
        if opened := stored.get("opened"):
            return sheet.with_open(opened[0]).with_shown(_entry_from_json(opened[1])._replace(removed=False))
        return sheet


def _disambiguated(names: tuple[str, ...]) -> tuple[str, ...]:
    """Return the names, with their seats added to any that read alike, until no two of them do."""
    shown = list(names)
    for seat, wind in enumerate(WINDS):
        if is_ambiguous(names[seat], names) and names[seat] is not wind:
            with_seat = N_("{name} ({seat})")
            room = MAX_NAME - len(translated(with_seat, name="", seat=wind))
            shown[seat] = translated(with_seat, name=translated(names[seat])[:room], seat=wind)
    return names if tuple(shown) == names else _disambiguated(tuple(shown))


def _entry_to_json(entry: Entry) -> dict[str, Any]:
    return {**entry._asdict(), "rules": _rules_to_text(entry.rules)}


def _entry_from_json(fields: dict[str, Any]) -> Entry:
    """Return a stored hand, after checking every field."""
    entry = Entry(**fields)
    whole_number("The banker's term", entry.term, 1, MAX_TERM)
    checked_seat("The banker's seat", entry.banker, SEATS)
    for name, choices in (("finish", scoring.FINISHES), ("slam", scoring.SLAMS), ("claim", INSTANT_WINS)):
        if fields.get(name) is not None:
            one_of(name, fields[name], choices)
    for seat in (entry.winner, entry.captured):
        if seat is not None:
            checked_seat("A seat", seat, SEATS)
    return entry._replace(
        rules=rules_from_text(fields["rules"]),
        stacks=checked_counts("stacks", entry.stacks, SEATS, 0, STACKS),
        bonuses=tuple(
            (checked_seat("A seat", seat, SEATS), one_of("A bonus", bonus, scoring.BONUSES))
            for seat, bonus in entry.bonuses
        ),
        removed=bool(entry.removed),
    )


# Every hand has its rules as text, and all of them are written at each tap.
_rules_to_text = lru_cache(maxsize=16)(Rules.to_text)
