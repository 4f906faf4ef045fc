"""Everything that a teacher has typed, pasted or cleared in a class tally, and its stored form (docs/storage.md)."""

from dataclasses import dataclass, field
from random import Random
from typing import Any, Self

from tiengow.classroom.pasted_tally import MAX_LINE, ROLES, Paste
from tiengow.classroom.tally import MAX_PAIRS, MAX_THROWS, Pair, parse_count
from tiengow.core import chance, notation
from tiengow.core.errors import NotationError, TienGowError, one_of, whole_number

USUAL_PAIRS = 15
"""How many pairs a class of 30 makes."""
MAX_UNDOS = 10


@dataclass
class SavedTally:
    """A tally as it is stored: the throws for each pair as typed, the grid, a pasted table, and the undo history."""

    throws_text: str
    pairs: list[Pair]
    paste: Paste
    cleared: list[tuple[list[Pair], Paste]] = field(default_factory=list)
    """The grid and the pasted table that each clearing removed, with the latest last."""

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        """Open a stored tally. Version 1 has only `counts` and `each`, so it opens as a pasted table."""
        cleared = list(map(_entries_from_json, fields.get("cleared", ())))
        return cls(str(fields["each"]), *_entries_from_json(fields), cleared)

    def to_json(self) -> dict[str, Any]:
        """Return the fields to store."""
        cleared = [_entries_to_json(*entries) for entries in self.cleared]
        return {"each": self.throws_text, **_entries_to_json(self.pairs, self.paste), "cleared": cleared}

    @property
    def throws_each(self) -> int:
        """How many throws a pair was asked for."""
        try:
            return whole_number("It", parse_count(self.throws_text), 1, MAX_THROWS)
        except TienGowError as error:
            raise NotationError(f"Throws for each pair: {error}") from None

    def edit_row(self, place: int, name: str, civil: str, military: str) -> None:
        """Keep what is typed in a row of the grid. A change to its counts drops its list of throws."""
        if max(len(name), len(civil), len(military)) > MAX_LINE:
            raise NotationError(f"A box of the grid takes at most {MAX_LINE:,} characters.")
        old = self.pairs[place]
        throws = old.throws if (civil, military) == (old.civil, old.military) else ()
        self.pairs[place] = Pair(name, civil, military, throws)

    def add(self, pairs: list[Pair]) -> None:
        """Append rows to the grid, refusing to go past MAX_PAIRS."""
        self.pairs += pairs
        if len(self.pairs) > MAX_PAIRS:
            raise NotationError(f"That would make {len(self.pairs):,} pairs, and the limit is {MAX_PAIRS}.")

    def simulate(self, rng: Random) -> None:
        """Fill an empty grid with made-up throws."""
        if self.pairs or self.paste.text.strip():
            raise TienGowError("Clear the tally first, so that made-up throws are not mixed with real ones.")
        throws = whole_number("The throws for each simulated pair", self.throws_each, 1, MAX_THROWS // USUAL_PAIRS)
        for number in range(1, USUAL_PAIRS + 1):
            civil = sum(chance.throw(rng).suit == "civil" for _ in range(throws))
            self.pairs.append(Pair(f"Demo {number}", str(civil), str(throws - civil)))

    def clear(self, *, grid: bool = False, paste: bool = False) -> None:
        """Empty the grid, the pasted table or both, so that `undo` can bring them back."""
        removed = (self.pairs if grid else [], self.paste if paste else Paste())
        if removed != ([], Paste()):
            self.cleared = [*self.cleared, removed][-MAX_UNDOS:]
        if grid:
            self.pairs = []
        if paste:
            self.paste = Paste()

    def undo(self, *, replace: bool) -> None:
        """Bring back what was last cleared, after the grid's rows or in their place. What it replaces can be undone."""
        pairs, paste = self.cleared.pop()
        self.clear(grid=replace, paste=bool(paste.text))
        self.add(pairs)
        if paste.text:
            self.paste = paste


def _entries_to_json(pairs: list[Pair], paste: Paste) -> dict[str, Any]:
    return {"pairs": pairs, "counts": paste.text, "columns": paste.chosen_roles, "ticks": list(paste.ticks.items())}


def _entries_from_json(fields: dict[str, Any]) -> tuple[list[Pair], Paste]:
    pairs = [
        Pair(
            str(name),
            str(civil),
            str(military),
            tuple((str(notation.domino(pips)), int(times)) for pips, times in throws),
        )
        for name, civil, military, throws in fields.get("pairs", ())[:MAX_PAIRS]
    ]
    roles = tuple(one_of("A column", role, ROLES) for role in fields.get("columns", ()))
    ticks = {int(place): bool(ticked) for place, ticked in fields.get("ticks", ())}
    return pairs, Paste(str(fields["counts"]), roles, ticks)
