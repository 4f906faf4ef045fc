"""A class tally as it is stored: everything that the teacher typed, pasted or chose."""

import json
from functools import lru_cache
from typing import Any, NamedTuple

from tiengow._classroom import preview, spreadsheet
from tiengow._classroom.columns import SUITS, Columns
from tiengow._classroom.counts import MAX_THROWS, count
from tiengow._classroom.preview import Reading
from tiengow._classroom.tally import EACH, MAX_PAIRS, Pair
from tiengow._core import notation
from tiengow._core.errors import NotationError, TienGowError, one_of, whole_number
from tiengow.activities._kit.stored import saved_json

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
        return spreadsheet.read(self.paste.text, self.throws_each)

    @property
    def columns(self) -> Columns:
        """The pasted table's columns: as chosen, or else as suggested."""
        suggested = self.sheet.suggested
        chosen = Columns(self.paste.roles, True) if len(self.paste.roles) == len(suggested.roles) else suggested
        needed = bool(chosen.roles) and any(not row.written for row in self.sheet.rows)
        return chosen._replace(sure=not needed or (chosen.sure and bool(set(SUITS) & set(chosen.roles))))

    @property
    def readings(self) -> list[Reading]:
        """What each row of the pasted table comes to."""
        return preview.readings(self.sheet, self.columns.roles, dict(self.paste.ticks), self.throws_each, self.pairs)

    @property
    def in_doubt(self) -> bool:
        """Whether something about the pasted table must be asked before it is counted."""
        return not self.columns.sure or any(reading.in_doubt for reading in self.readings)

    def taking_paste(self) -> "SavedTally":
        """With the pasted table's rows in the grid."""
        pairs = (*self.pairs, *(reading.pair for reading in self.readings if reading.counted))
        if len(pairs) > MAX_PAIRS:
            raise NotationError(f"That would make {len(pairs):,} pairs, and the limit is {MAX_PAIRS}.")
        return self._replace(pairs=pairs, paste=Paste())

    def clearing(self, *, pairs: bool) -> "SavedTally":
        """Without the pasted table and, if `pairs`, without the grid. Undo can bring them back."""
        gone = self.pairs if pairs else (), self.paste
        return SavedTally(() if pairs else self.pairs, self.each, cleared=(*self.cleared, gone)[-UNDOS:])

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
