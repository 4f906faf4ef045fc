"""One table's match in the reader's store, with the few matches that were put aside. docs/storage.md has the keys."""

import time
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from tiengow.activities.play.table.saved_match import SavedMatch
from tiengow.core.errors import NotationError, TienGowError
from tiengow.core.language import gettext
from tiengow.sharing.store import names_under

MAX_PUT_ASIDE = 5


@lru_cache(maxsize=2 * MAX_PUT_ASIDE)
def preview(text: str) -> SavedMatch | None:
    """Return the match in a save, or None if it cannot be read. It is cached, so it must not be played."""
    try:
        return SavedMatch.from_text(text)
    except TienGowError:
        return None


@dataclass
class MatchStore:
    """Reads and writes the match that is stored under `key`. Call `load` before each use."""

    key: str
    saved: SavedMatch
    """The match on the table. Until one is stored, it is the one that was given."""
    fixed_deal: bool = False
    """Whether a save of any other deal counts as unreadable."""
    text: str | None = None
    """The save as it was last read or written, or None if there is none."""
    read_error: str = ""
    """Why `text` cannot be read. Nothing is written over it until `start_afresh`."""
    _store: dict[str, str] = field(default_factory=dict)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_store": {}}

    def load(self, store: dict[str, str]) -> bool:
        """Catch up with the store, which another tab may have changed. Return whether that replaced `saved`."""
        self._store = store
        text = store.get(self.key)
        if text == self.text and not self.read_error:
            return False
        self.text = text
        self.read_error = ""
        if text is None:
            return False
        try:
            self.saved = self._read(text)
        except TienGowError as error:
            self.read_error = str(error)
        return not self.read_error

    def save(self, **changes: Any) -> None:
        """Write the match, with any `changes` to its fields, unless an unreadable save is in its place."""
        self.saved = replace(self.saved, **changes)
        if not self.read_error:
            self.text = self._store[self.key] = self.saved.to_text()
            if self.is_played:
                self._adopt()

    def switch_to(self, saved: SavedMatch) -> None:
        """Take up another match, and put this one aside if it has been played in. Follow it with `save`."""
        if not self.read_error:
            if self.is_played:
                self._put_aside(self.saved.to_text())
            self._store[self._opened_key] = saved.own_plays
        self.saved = saved

    def resume(self, number: str) -> None:
        """Switch to the match that was put aside under this number."""
        text = self.saves_put_aside().get(number)
        if text is None:
            raise NotationError(gettext("That match is no longer here."))
        self.switch_to(self._read(text))
        self._remove(number)
        self._adopt()

    def start_afresh(self) -> None:
        """Put an unreadable save aside, and write the match in its place."""
        if self.read_error:
            self._put_aside(self._store[self.key])
            self.read_error = ""
            self.save()

    @property
    def is_played(self) -> bool:
        """Whether the reader has played in the match, and not merely looked at it."""
        own_plays = self.saved.own_plays
        if self._opened_key in self._store:
            return not self._store[self._opened_key].startswith(own_plays)
        return own_plays != "" or len(self.saved.match.games) > 1

    def aside_key(self, number: str) -> str:
        """Return the key of the save that was put aside under this number."""
        return f"{self.key}/aside/{number}"

    def saves_put_aside(self) -> dict[str, str]:
        """Return the text of each save that was put aside, by number, newest first."""
        names = names_under(self._store, self.aside_key(""))
        numbers = [name for name in names if name.isdecimal() and len(name) < 10]
        return {number: self._store[self.aside_key(number)] for number in sorted(numbers, key=int, reverse=True)}

    def date(self, number: str) -> str:
        """Return when a save was put aside, by the reader's clock, or "" if that was not noted."""
        return self._store.get(self.aside_key(number) + "/date", "")

    def readable_numbers(self) -> list[str]:
        """Return the numbers of the saves put aside that this release can read. No other is ever removed."""
        return [number for number, text in self.saves_put_aside().items() if preview(text)]

    @property
    def _opened_key(self) -> str:
        """The key for the plays that the match already had when it came to this table."""
        return f"{self.key}/opened"

    def _read(self, text: str) -> SavedMatch:
        """Return the match in a save, with this table's custom bots."""
        saved = SavedMatch.from_text(text)
        if self.fixed_deal and saved.match.game.start != self.saved.match.game.start:
            raise NotationError(gettext("It holds another deal."))
        return replace(saved, custom_bots=self.saved.custom_bots)

    def _put_aside(self, text: str) -> None:
        """Store a save under the next number, with the date."""
        last = max(map(int, self.saves_put_aside()), default=0)
        key = self.aside_key(str(last + 1))
        self._store[key] = text
        self._store[key + "/date"] = time.strftime("%Y-%m-%d %H:%M")

    def _adopt(self) -> None:
        """Count the match as the reader's own. Only now do the oldest of those put aside go, if there are too many."""
        if self._store.pop(self._opened_key, None) is not None:
            for number in self.readable_numbers()[MAX_PUT_ASIDE:]:
                self._remove(number)

    def _remove(self, number: str) -> None:
        key = self.aside_key(number)
        del self._store[key]
        self._store.pop(key + "/date", None)
