"""Find the 21 throws among the 36 ways that two dice can fall."""

from tiengow import dice
from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.core import chance, notation
from tiengow.core.tiles import FACES, Tile
from tiengow.core.words import counted
from tiengow.draw.grid import grid_cell, throw_grid
from tiengow.draw.markup import Html, join


class ThrowGrid(Activity):
    """Tap a cell, or throw the dice, to meet a throw and its mirror image."""

    title = "The 21 throws"

    def __init__(self) -> None:
        self._found: set[Tile] = set()
        self._latest: Tile | None = None
        self._rng = chance.generator(0)

    def on_start(self, value: str) -> None:
        self._rng = chance.generator(self.entropy)

    def on_pick(self, value: str) -> None:
        """Mark one throw as found, and describe it."""
        thrown = notation.domino(value)
        self._found.add(thrown)
        self._latest = thrown
        self.effects.say = self._describe(thrown)

    def on_throw(self, value: str) -> None:
        """Throw the dice, and pick whichever throw comes up."""
        self.on_pick(str(chance.throw(self._rng)))

    def render(self) -> Html:
        found = len(self._found)
        return join(
            controls.prompt("Tap any throw." if found < len(FACES) else "You have met every throw."),
            throw_grid(self._draw_cell),
            controls.note(self._describe(self._latest)) if self._latest else None,
            controls.meter(found, len(FACES), f"{counted(found, 'throw')} met"),
            controls.buttons(controls.button("Throw the dice", "throw", primary=True)),
        )

    def _draw_cell(self, throw: Tile, low_first: bool) -> Html:
        latest = throw == self._latest
        drawn = grid_cell(throw, low_first, marked=latest, words="✓" if throw in self._found else None)
        return controls.pick(drawn, "pick", throw, pressed=latest)

    @staticmethod
    def _describe(throw: Tile) -> str:
        """Return sentences that give a throw's name and its chance."""
        naming = f"{throw} is called {throw.name}, {throw.names.traditional}."
        if dice.ways(throw) == 1:
            return f"{naming} A double can fall only one way, so its chance is {dice.chance(throw)}."
        return (
            f"{naming} Either die can show the {throw.high}, so it fills two cells: a chance of {dice.chance(throw)}."
        )
