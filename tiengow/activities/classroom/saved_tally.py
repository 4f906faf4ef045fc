"""A class tally as it is stored: everything that the teacher typed, pasted or chose."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from tiengow.activities.kit.stored import saved_json
from tiengow.classroom import preview, spreadsheet
from tiengow.classroom.counts import MAX_THROWS, count
from tiengow.classroom.preview import Reading
from tiengow.classroom.tally import EACH, MAX_PAIRS, Pair
from tiengow.core import notation
from tiengow.core.errors import NotationError, TienGowError, one_of, whole_number

VERSION = 2
UNDOS = 10
ROLES = {"name": "Pair", "civil": "Civil", "military": "Military", "total": "Total", "": "Unused"}


class Paste(NamedTuple):
    """A table that is not yet in the grid, with the teacher's choice of columns and of rows, if there is one."""

    text: str = ""
    roles: tuple[str, ...] = ()
    ticks: tuple[tuple[int, bool], ...] = ()


class SavedTally(NamedTuple):
    """The grid, the throws for each pair, a pasted table, and what Undo would bring back, the latest last."""

    pairs: tuple[Pair, ...] = ()
    each: str = str(EACH)
    paste: Paste = Paste()
    cleared: tuple[tuple[tuple[Pair, ...], Paste], ...] = ()

    @property
    def throws_each(self) -> int:
        """How many throws a pair was asked for."""
        try:
            return whole_number("It", count(self.each), 1, MAX_THROWS)
        except TienGowError as error:
            raise NotationError(f"Throws for each pair: {error}") from None

    @property
    def sheet(self) -> spreadsheet.Spreadsheet:
        """The pasted table."""
        return spreadsheet.read(self.paste.text)

    @property
    def roles(self) -> tuple[str, ...]:
        """What each column of the pasted table is: as chosen, or else as its headings say."""
        return self.paste.roles if len(self.paste.roles) == self.sheet.width else self.sheet.suggested

    @property
    def readings(self) -> list[Reading]:
        """What each row of the pasted table comes to."""
        return preview.readings(self.sheet, self.roles, dict(self.paste.ticks), self.throws_each)

    def pasted_pairs(self) -> tuple[Pair, ...]:
        """The pairs in the ticked rows; none at all while one of those rows has a problem."""
        ticked = [reading for reading in self.readings if reading.ticked]
        if any(reading.problem for reading in ticked):
            return ()
        return tuple(reading.pair for reading in ticked if reading.pair)

    def ticking(self, ticks: Mapping[int, bool | None]) -> "SavedTally":
        """With these rows of the pasted table counted as they are, left out or, for None, as they were first read."""
        every = {**dict(self.paste.ticks), **ticks}
        chosen = tuple((place, tick) for place, tick in every.items() if tick is not None)
        return self._replace(paste=self.paste._replace(ticks=chosen))

    def adding(self, pairs: tuple[Pair, ...]) -> "SavedTally":
        """With these after the grid's rows."""
        total = len(self.pairs) + len(pairs)
        if total > MAX_PAIRS:
            raise NotationError(f"That would make {total:,} pairs, and the limit is {MAX_PAIRS}.")
        return self._replace(pairs=(*self.pairs, *pairs))

    def clearing(self, *, grid: bool = False, paste: bool = False) -> "SavedTally":
        """Without the grid's rows, the pasted table or both. Undo can bring them back."""
        gone = (self.pairs if grid else (), self.paste if paste else Paste())
        if gone == ((), Paste()):
            return self
        cleared = (*self.cleared, gone)[-UNDOS:]
        return SavedTally(() if grid else self.pairs, self.each, Paste() if paste else self.paste, cleared)

    def to_text(self) -> str:
        """The stored form, as docs/formats.md describes it."""
        stored = {
            "each": self.each,
            **_stored(self.pairs, self.paste),
            "cleared": [_stored(*each) for each in self.cleared],
        }
        return json.dumps({"version": VERSION, **stored}, ensure_ascii=False)


@lru_cache(maxsize=2)
def read(text: str) -> SavedTally:
    """Open a saved tally. Version 1 had only `counts` and `each`, so it opens as a pasted table."""
    with saved_json(text, "tally", VERSION) as stored:
        pairs, paste = _entered(stored)
        return SavedTally(pairs, str(stored["each"]), paste, tuple(map(_entered, stored.get("cleared", ()))))


def _stored(pairs: tuple[Pair, ...], paste: Paste) -> dict[str, Any]:
    return {"pairs": pairs, "counts": paste.text, "columns": paste.roles, "ticks": paste.ticks}


def _entered(stored: dict[str, Any]) -> tuple[tuple[Pair, ...], Paste]:
    text = str(stored["counts"])
    roles = tuple(one_of("A column", role, ROLES) for role in stored.get("columns", ()))
    ticks = tuple((int(at), bool(ticked)) for at, ticked in stored.get("ticks", ()))
    pairs = tuple(
        Pair(str(name), str(civil), str(military), tuple((str(notation.tile(one)), int(n)) for one, n in throws))
        for name, civil, military, throws in stored.get("pairs", ())[:MAX_PAIRS]
    )
    return pairs, Paste(text, roles, ticks)
