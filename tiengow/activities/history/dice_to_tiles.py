"""Make the set of tiles out of two dice."""

from collections import Counter
from typing import NamedTuple

from tiengow import dice
from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.core import notation
from tiengow.core.errors import IllegalMove, one_of
from tiengow.core.tiles import CIVIL, FACES, MILITARY, SET, Tile
from tiengow.core.words import counted
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el, join

_COPIES = Counter(SET)
_SIDE = len(dice.grid())
_WAYS = _SIDE**2
# Each suit has two rows, and its name in the first cell.
_LABELS = {"civil": 0, "military": 2 * _SIDE}
_RANKED = {tile: _LABELS[tile.suit] + at for suit in (CIVIL, MILITARY) for at, tile in enumerate(suit, 1)}


class Step(NamedTuple):
    """One change, made to some of the faces."""

    faces: frozenset[Tile]
    task: str
    rest: str
    result: str


_STEPS = {
    "fold": Step(
        frozenset(each for each in FACES if dice.ways(each) > 1),
        "Tap a throw to fold it onto its mirror image.",
        "Fold the rest",
        f"The {_WAYS} ways have folded into {len(FACES)} throws.",
    ),
    "join": Step(
        frozenset(FACES),
        "Tap a throw to join its dice into a tile.",
        "Join the rest",
        "Each tile keeps the name, suit and rank of its throw.",
    ),
    "double": Step(
        frozenset(each for each in FACES if _COPIES[each] > 1),
        "Tap a civil tile to double it.",
        "Double the rest",
        f"Twice {len(CIVIL)} civil and {len(MILITARY)} military make {len(SET)} tiles.",
    ),
    "count": Step(
        frozenset(FACES),
        "Tap the tiles to count their pips.",
        "Count the rest",
        f"That is the whole set: {len(SET)} tiles, with {sum(each.pips for each in SET)} pips.",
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
        self._done: frozenset[Tile] = frozenset()
        self._news = ""
        self.effects.say = _STEPS[value].task

    def on_piece(self, value: str) -> None:
        """Make this step's change to one face."""
        tile = notation.tile(value)
        self._done |= {tile} & _STEPS[self._step].faces
        self._news = self._about(tile)
        self.effects.say = f"{self._news} {_STEPS[self._step].result}" if self._finished else self._news
        self.effects.focus = f'.tg-workbench > [data-value="{tile}"]:enabled'

    def on_rest(self, value: str) -> None:
        """Make it to all that are left."""
        if value not in ("", self._step):
            raise IllegalMove(_STEPS[self._step].task, "out-of-turn")
        self._done, self._news = _STEPS[self._step].faces, ""
        self.effects.say = _STEPS[self._step].result

    def render(self) -> Html:
        step, at = _STEPS[self._step], _ORDER.index(self._step)
        if not self._finished:
            onward = controls.button(step.rest, "rest", self._step, primary=True)
        elif after := _ORDER[at + 1 : at + 2]:
            onward = controls.button("Next", "step", after[0], primary=True)
        else:
            onward = controls.button("Start again", "step", _ORDER[0])
        back = controls.button("Back", "step", _ORDER[max(at - 1, 0)], disabled=not at, data_key="back")
        shown = self._suits() if at else self._grid()
        return join(
            el("div", controls.prompt(step.result if self._finished else step.task), cls="tg-two-lines"),
            el("div", shown, cls="tg-workbench tg-no-badges", role="group", aria_label="The pieces", data_key=bool(at)),
            el("ul", [el("li", el("span", name), el("b", count)) for name, count in self._counts()], cls="tg-totals"),
            controls.buttons(back, onward),
            el("div", controls.note(self._news), data_answer=True) if self._news else None,
        )

    @property
    def _finished(self) -> bool:
        return self._done == _STEPS[self._step].faces

    def _after(self, step: str) -> frozenset[Tile]:
        """The faces that a step has changed so far."""
        if step == self._step:
            return self._done
        return _STEPS[step].faces if _ORDER.index(step) < _ORDER.index(self._step) else frozenset()

    def _counts(self) -> list[tuple[str, int | str]]:
        tiles = len(self._after("join")) + len(self._after("double"))
        pips = sum(each.pips * _COPIES[each] for each in self._after("count"))
        left = _WAYS - len(self._after("fold"))
        throws = "Throws" if left == len(FACES) else "Left"
        return [("Ways", _WAYS), (throws, left), ("Tiles", tiles or "?"), ("Pips", pips or "?")]

    def _about(self, tile: Tile) -> str:
        called, changes = f"{tile.name} ({tile})", tile in _STEPS[self._step].faces
        match self._step:
            case "fold" if changes:
                return f"Whichever die shows the {tile.high}, the throw is {called}."
            case "fold":
                return f"{called} is a double. It falls only one way, so there is nothing to fold."
            case "join":
                return f"The throw {called} is now the tile {tile.name}, and still {tile.suit}."
            case "double" if changes:
                return f"{called} is civil, so the set has two."
            case "double":
                return f"{called} is military, so the set has only one."
        return f"{called} adds {counted(tile.pips * _COPIES[tile], 'pip')}{', on two tiles' * (_COPIES[tile] > 1)}."

    def _grid(self) -> list[Html]:
        cells = []
        for row, throws in enumerate(dice.grid()):
            for column, throw in enumerate(throws):
                folded = column > row and throw in self._done
                shown = pieces.dice(throw, low_first=column > row)
                place = _place(*((row, column) if folded else (column, row)), _SIDE)
                key, done = f"{row} {column}", throw in self._done
                cells.append(
                    controls.pick(shown, "piece", throw, disabled=folded, style=place, data_key=key, data_done=done)
                )
        return cells

    def _suits(self) -> list[Html]:
        cells, rows = [], 2 * len(_LABELS)
        for suit in (CIVIL, MILITARY):
            name = suit[0].suit
            cells.append(el("b", name.title(), style=_place(0, _LABELS[name] // _SIDE, rows)))
            for tile in suit:
                row, column = divmod(_RANKED[tile], _SIDE)
                start = f"--tg-left:{(tile.low - 1) / _SIDE:.2%};--tg-top:{(tile.high - 1) / _SIDE:.2%}"
                place = f"{_place(column, row, rows)};{start}"
                cells.append(controls.pick(self._piece(tile), "piece", tile, style=place, data_suit=name))
        return cells

    def _piece(self, tile: Tile) -> Html:
        if tile not in self._after("join"):
            return pieces.dice(tile)
        copies = 1 + (tile in self._after("double"))
        pips = el("small", tile.pips * copies, el("span", " pips", cls="tg-hidden"))
        return join(pieces.tiles([tile] * copies), pips if tile in self._after("count") else None)


def _place(column: int, row: int, rows: int) -> str:
    return f"left:{column / _SIDE:.2%};top:{row / rows:.2%};height:{1 / rows:.2%}"
