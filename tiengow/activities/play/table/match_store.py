"""Where one table keeps its match in the reader's store, with the few that were put aside."""

import time
from dataclasses import dataclass
from functools import lru_cache

from tiengow.activities.play.table.saved_match import SavedMatch
from tiengow.core.errors import TienGowError

KEPT = 5


@lru_cache(maxsize=2 * KEPT)
def opened(text: str) -> SavedMatch | None:
    """A save, to be looked at and not played; None if it cannot be read."""
    try:
        return SavedMatch.from_text(text)
    except TienGowError:
        return None


@dataclass(frozen=True)
class MatchStore:
    """The store's items for one table."""

    store: dict[str, str]
    key: str

    @property
    def current(self) -> str | None:
        """The save of the match on the table."""
        return self.store.get(self.key)

    def note_opened(self, saved: SavedMatch) -> None:
        """Note what had been played in a match before it came to the table."""
        self.store[self._opened_key] = saved.own_plays

    def forget_opened(self) -> None:
        """The match on the table is the reader's own, so the oldest put aside go if there are too many."""
        if self.store.pop(self._opened_key, None) is not None:
            for oldest in self.readable()[KEPT:]:
                self.remove(oldest)

    def is_played(self, saved: SavedMatch) -> bool:
        """Whether the reader has played in the match on the table, and not merely looked at it."""
        before = self.store.get(self._opened_key)
        return saved.begun if before is None else not before.startswith(saved.own_plays)

    def aside(self) -> dict[str, str]:
        """The saves that were put aside, by number, newest first."""
        prefix = self._item("")
        found = (key.removeprefix(prefix) for key in self.store if key.startswith(prefix))
        numbers = sorted((number for number in found if number.isdecimal() and len(number) < 10), key=int, reverse=True)
        return {number: self.store[self._item(number)] for number in numbers}

    def put_aside(self, text: str) -> None:
        """Keep a save. None goes to make room until the match that follows it is played in."""
        number = 1 + max(map(int, self.aside()), default=0)
        self.store[self._item(str(number))] = text
        self.store[self._item(f"{number}/date")] = time.strftime("%Y-%m-%d %H:%M")

    def date(self, number: str) -> str:
        """When a save was put aside, by the reader's clock; empty if that was not noted."""
        return self.store.get(self._item(f"{number}/date"), "")

    def readable(self) -> list[str]:
        """The numbers of the saves that count towards `KEPT`. One that this release cannot read never goes."""
        return [number for number, text in self.aside().items() if opened(text)]

    def remove(self, number: str) -> None:
        """Let one go."""
        del self.store[self._item(number)]
        self.store.pop(self._item(f"{number}/date"), None)

    @property
    def _opened_key(self) -> str:
        return f"{self.key}/opened"

    def _item(self, number: str) -> str:
        return f"{self.key}/aside/{number}"
