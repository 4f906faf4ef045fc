"""Make the set of tiles out of two dice."""

from typing import NamedTuple

from tiengow import dice
from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.core import notation
from tiengow.core.errors import IllegalMove, one_of
from tiengow.core.tiles import CIVIL, FACES, MILITARY, SET, Tile
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el, join, unseen

_SIDE = 6
_WAYS = _SIDE**2
_SUIT_ROWS = 4  # each suit has two


class Step(NamedTuple):
    """One change to some of the faces, with its instruction, the button that finishes it, and its result."""

    faces: set[Tile]
    task: str
    rest_label: str
    result: str


_STEPS = {
    "fold": Step(
        {tile for tile in FACES if dice.ways(tile) > 1},
        "Tap a throw to fold it onto its mirror image.",
        "Fold the rest",
        f"The {_WAYS} ways have folded into {len(FACES)} throws.",
    ),
    "join": Step(
        set(FACES),
        "Tap a throw to join its dice into a tile.",
        "Join the rest",
        "Each tile keeps the name, suit and rank of its throw.",
    ),
    "double": Step(
        set(CIVIL),
        "Tap a civil tile to double it.",
        "Double the rest",
        f"Twice {len(CIVIL)} civil and {len(MILITARY)} military make {len(SET)} tiles.",
    ),
    "count": Step(
        set(FACES),
        "Tap the tiles to count their pips.",
        "Count the rest",
        f"That is the whole set: {len(SET)} tiles, with {sum(tile.pips for tile in SET)} pips.",
    ),
}
_ORDER = list(_STEPS)


class DiceToTiles(Activity):
    """Fold the 36 ways into 21 throws, join them, double the civil ones, and count the pips."""

    title = "Dice become tiles"

    def __init__(self) -> None:
        self.on_step(_ORDER[0])

    def on_step(self, value: str) -> None:
        """Begin a step, with all before it done."""
        self._step = one_of("The step", value, _STEPS)
        self._done: set[Tile] = set()
        self._note = ""
        self.effects.say = _STEPS[value].task

    def on_piece(self, value: str) -> None:
        """Make this step's change to one face."""
        tile = notation.domino(value)
        self._done |= {tile} & _STEPS[self._step].faces
        self._note = self._describe(tile)
        self.effects.say = f"{self._note} {_STEPS[self._step].result}" if self._finished else self._note
        self.effects.focus = f'.tg-workbench > [data-value="{tile}"]:enabled'

    def on_rest(self, value: str) -> None:
        """Make this step's change to every face that is left."""
        if value not in ("", self._step):
            raise IllegalMove(_STEPS[self._step].task, "out-of-turn")
        self._done |= _STEPS[self._step].faces
        self._note = ""
        self.effects.say = _STEPS[self._step].result

    def render(self) -> Html:
        step = _STEPS[self._step]
        at = _ORDER.index(self._step)
        if not self._finished:
            next_button = controls.button(step.rest_label, "rest", self._step, primary=True)
        elif self._step != _ORDER[-1]:
            next_button = controls.button("Next", "step", _ORDER[at + 1], primary=True)
        else:
            next_button = controls.button("Start again", "step", _ORDER[0])
        back = controls.button("Back", "step", _ORDER[max(at - 1, 0)], disabled=not at, data_key="back")
        shown = self._draw_suits() if at else self._draw_grid()
        return join(
            el("div", controls.prompt(step.result if self._finished else step.task), cls="tg-two-lines"),
            el("div", shown, cls="tg-workbench tg-no-badges", role="group", aria_label="The pieces", data_key=bool(at)),
            self._draw_counters(),
            controls.buttons(back, next_button),
            el("div", controls.note(self._note), data_answer=True) if self._note else None,
        )

    @property
    def _finished(self) -> bool:
        return self._done == _STEPS[self._step].faces

    def _changed_by(self, step: str) -> set[Tile]:
        """Return the faces that a step has changed so far."""
        if step == self._step:
            return self._done
        return _STEPS[step].faces if _ORDER.index(step) < _ORDER.index(self._step) else set()

    def _draw_counters(self) -> Html:
        tiles = len(self._changed_by("join")) + len(self._changed_by("double"))
        pips = sum(tile.pips for tile in SET if tile in self._changed_by("count"))
        left = _WAYS - len(self._changed_by("fold"))
        label = "Throws" if left == len(FACES) else "Left"
        return pieces.counters({"Ways": _WAYS, label: left, "Tiles": tiles or "?", "Pips": pips or "?"})

    def _describe(self, tile: Tile) -> str:
        """Return a sentence on what this step does to a face."""
        called = f"{tile.name} ({tile})"
        match self._step:
            case "fold" if dice.ways(tile) > 1:
                return f"Whichever die shows the {tile.high}, the throw is {called}."
            case "fold":
                return f"{called} is a double. It falls only one way, so there is nothing to fold."
            case "join":
                return f"The throw {called} is now the tile {tile.name}, and still {tile.suit}."
            case "double" if tile in CIVIL:
                return f"{called} is civil, so the set has two."
            case "double":
                return f"{called} is military, so the set has only one."
            case "count" if tile in CIVIL:
                return f"{called} adds {2 * tile.pips} pips, on two tiles."
        return f"{called} adds {tile.pips} pips."

    def _draw_grid(self) -> list[Html]:
        """Draw the 36 ways. One above the diagonal moves onto its mirror image once it is folded."""
        cells = []
        for row, throws in enumerate(dice.grid()):
            for column, throw in enumerate(throws):
                done = throw in self._done
                folded = done and column > row
                shown = pieces.dice(throw, low_first=column > row)
                place = _cell_style(row, column) if folded else _cell_style(column, row)
                key = f"{row} {column}"
                cells.append(
                    controls.pick(shown, "piece", throw, disabled=folded, style=place, data_key=key, data_done=done)
                )
        return cells

    def _draw_suits(self) -> list[Html]:
        """Draw each suit's name and its faces by rank. The stylesheet slides each in from its place in the grid."""
        cells = []
        for suit, top_row in ((CIVIL, 0), (MILITARY, 2)):
            name = suit[0].suit
            cells.append(el("b", name.title(), style=_cell_style(0, top_row, _SUIT_ROWS)))
            for cell, tile in enumerate(suit, 1):
                row, column = divmod(cell, _SIDE)
                start = f"--tg-left:{(tile.low - 1) / _SIDE:.2%};--tg-top:{(tile.high - 1) / _SIDE:.2%}"
                place = f"{_cell_style(column, top_row + row, _SUIT_ROWS)};{start}"
                cells.append(controls.pick(self._draw_piece(tile), "piece", tile, style=place, data_suit=name))
        return cells

    def _draw_piece(self, tile: Tile) -> Html:
        """Draw a face as the steps have left it: as dice, a tile or two tiles, with its pips once counted."""
        if tile not in self._changed_by("join"):
            return pieces.dice(tile)
        copies = 2 if tile in self._changed_by("double") else 1
        pips = el("small", tile.pips * copies, unseen(" pips"))
        return join(pieces.tiles([tile] * copies), tile in self._changed_by("count") and pips)


def _cell_style(column: int, row: int, rows: int = _SIDE) -> str:
    """Return the CSS that puts a piece in one cell of the workbench."""
    return f"left:{column / _SIDE:.2%};top:{row / rows:.2%};height:{1 / rows:.2%}"
