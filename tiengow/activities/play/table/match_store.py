"""One table's match in the reader's store, with the few matches that were put aside."""

import time
from dataclasses import replace
from functools import lru_cache
from typing import Any

from tiengow.activities.play.table.saved_match import SavedMatch
from tiengow.core.errors import NotationError, TienGowError
from tiengow.core.language import gettext
from tiengow.sharing.store import names_under

KEPT = 5
"""How many matches may be put aside."""


@lru_cache(maxsize=2 * KEPT)
def preview(text: str) -> SavedMatch | None:
    """The match in a save, to be looked at and not played; None if it cannot be read."""
    try:
        return SavedMatch.from_text(text)
    except TienGowError:
        return None


class MatchStore:
    """The match that is saved under `key`, or `saved` until there is one. Call `load` before each use.

    With `fixed_deal`, a save of any other deal counts as unreadable.
    """

    def __init__(self, key: str, saved: SavedMatch, *, fixed_deal: bool = False) -> None:
        self.key = key
        self.saved = saved
        self.text: str | None = None
        """The save as it was last read or written; None if there is none."""
        self.unreadable = ""
        """Why `text` cannot be read. Nothing is written over it until `start_afresh`."""
        self._fixed_deal = fixed_deal
        self._store: dict[str, str] = {}
        self._opened_key = f"{key}/opened"  # what had been played in the match before it came to this table
        self._aside = f"{key}/aside/"

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_store": {}}

    def load(self, store: dict[str, str]) -> bool:
        """Catch up with the store, which another tab may have changed. Return whether that replaced `saved`."""
        self._store = store
        text = store.get(self.key)
        if text == self.text and not self.unreadable:
            return False
        self.text = text
        self.unreadable = ""
        if text is None:
            return False
        try:
            self.saved = self._read(text)
        except TienGowError as error:
            self.unreadable = str(error)
        return not self.unreadable

    def save(self, **changes: Any) -> None:
        """Write the match, with any `changes` to its fields, unless an unreadable save is in its place."""
        self.saved = replace(self.saved, **changes)
        if not self.unreadable:
            self.text = self._store[self.key] = self.saved.to_text()
            if self.is_played:
                self._adopt()

    def switch_to(self, saved: SavedMatch) -> None:
        """Take up another match, and put this one aside if it has been played in. Follow it with `save`."""
        if not self.unreadable:
            if self.is_played:
                self._put_aside(self.saved.to_text())
            self._store[self._opened_key] = saved.own_plays
        self.saved = saved

    def resume(self, number: str) -> None:
        """Switch to a match that was put aside."""
        if number not in self.aside():
            raise NotationError(gettext("That match is no longer here."))
        self.switch_to(self._read(self.aside()[number]))
        self._remove(number)
        self._adopt()

    def start_afresh(self) -> None:
        """Put an unreadable save aside, and write the match in its place."""
        if self.unreadable:
            self._put_aside(self._store[self.key])
            self.unreadable = ""
            self.save()

    @property
    def is_played(self) -> bool:
        """Whether the reader has played in the match, and not merely looked at it."""
        before = self._store.get(self._opened_key)
        return self.saved.begun if before is None else not before.startswith(self.saved.own_plays)

    def aside(self) -> dict[str, str]:
        """The saves that were put aside, by number, newest first."""
        numbers = [name for name in names_under(self._store, self._aside) if name.isdecimal() and len(name) < 10]
        return {number: self._store[self._aside + number] for number in sorted(numbers, key=int, reverse=True)}

    def date(self, number: str) -> str:
        """When a save was put aside, by the reader's clock; empty if that was not noted."""
        return self._store.get(f"{self._aside}{number}/date", "")

    def readable(self) -> list[str]:
        """The numbers of the saves that count towards `KEPT`. One that this release cannot read is never removed."""
        return [number for number, text in self.aside().items() if preview(text)]

    def _read(self, text: str) -> SavedMatch:
        saved = SavedMatch.from_text(text)
        if self._fixed_deal and saved.match.game.start != self.saved.match.game.start:
            raise NotationError(gettext("It holds another deal."))
        saved.guests = self.saved.guests
        return saved

    def _put_aside(self, text: str) -> None:
        number = 1 + max(map(int, self.aside()), default=0)
        self._store[f"{self._aside}{number}"] = text
        self._store[f"{self._aside}{number}/date"] = time.strftime("%Y-%m-%d %H:%M")

    def _adopt(self) -> None:
        """Count the match as the reader's own. Only now do the oldest of those put aside go, if there are too many."""
        if self._store.pop(self._opened_key, None) is not None:
            for number in self.readable()[KEPT:]:
                self._remove(number)

    def _remove(self, number: str) -> None:
        del self._store[self._aside + number]
        self._store.pop(f"{self._aside}{number}/date", None)
