"""See each name in its pips, and then match the drawings to the tiles."""

from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.core import notation
from tiengow.core.errors import one_of
from tiengow.core.tiles import Tile
from tiengow.core.words import counted
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el, join
from tiengow.figures.history.likenesses import LIKENESSES, laid_over

_MODES = {"see": "See the names", "match": "Match them"}
_NAMES = dict(sorted({notation.tile(name): name for name in reversed(LIKENESSES)}.items()))
_TO_MATCH = sorted(_NAMES, key=_NAMES.__getitem__)  # any order but the row's


class Likenesses(Activity):
    """Our guess at what each picture name sees, drawn over its tile; then the drawings alone, to match."""

    title = "Pictures in the pips"

    def __init__(self) -> None:
        self._mode, self._at = "see", 0
        self._taps: dict[str, Tile] = {}
        """The last in each mode, so that a look at the drawings undoes no match."""

    def on_mode(self, value: str) -> None:
        """Look at the drawings, or go on matching them."""
        self._mode = one_of("The mode", value, _MODES)
        self.effects.say = self._task()

    def on_tile(self, value: str) -> None:
        """Show a tile's drawing, or try the drawing on it."""
        tile = notation.tile(one_of("The tile", value, map(str, _NAMES)))
        if not self._solved:
            question = self._task()
            self._taps[self._mode] = tile
            if self._mode == "match":
                self._answered(question, tile, self._solved, self._about(tile))
        self.effects.say = self._about(self._tapped or tile)

    def on_next(self, value: str) -> None:
        """Match the next drawing, or the first again."""
        if self._solved:
            self._at = (self._at + 1) % len(_TO_MATCH)
            del self._taps["match"]
        self.effects.say, self.effects.focus = self._task(), ".tg-hand > button"

    def render(self) -> Html:
        tile, matching = self._tapped, self._mode == "match"
        if matching:
            picture = laid_over(_NAMES[self._wanted], tile)
        elif tile:
            picture = laid_over(_NAMES[tile], tile)
        else:
            picture = self._pick(min(_NAMES), "")
        tone = "" if not matching else "right" if self._solved else "wrong"
        picks = [self._pick(each, tone) for each in _NAMES]
        note = el("div", controls.note(self._about(tile), tone=tone), data_answer=True) if tile else None
        return join(
            controls.choice("What to do", "mode", _MODES, self._mode),
            controls.prompt(self._named(tile) if tile and not matching else self._task()),
            el("div", picture, cls="tg-felt tg-easel tg-no-badges"),
            el("div", picks, cls="tg-hand tg-no-badges", role="group", aria_label="The tiles with picture names"),
            note,
            self._onward() if matching else None,
        )

    @property
    def _tapped(self) -> Tile | None:
        return self._taps.get(self._mode)

    @property
    def _wanted(self) -> Tile:
        return _TO_MATCH[self._at]

    @property
    def _solved(self) -> bool:
        return self._mode == "match" and self._tapped == self._wanted

    def _task(self) -> str:
        if self._solved and self._at == len(_TO_MATCH) - 1:
            return "You have matched them all."
        if self._mode == "match":
            return f"Which tile is the {_NAMES[self._wanted]}?"
        return f"The {_NAMES[self._tapped]}" if self._tapped else "Tap a tile to see its name."

    @staticmethod
    def _named(tile: Tile) -> Html:
        return pieces.name(next(each for each in (tile.names, *tile.aliases) if each.english == _NAMES[tile]))

    def _about(self, tile: Tile) -> str:
        name = _NAMES[tile]
        if self._mode == "match" and not self._solved:
            wanted = _NAMES[self._wanted]
            return f"The lines do not fit: {tile} is the {name}. Look for this: {LIKENESSES[wanted].sight}"
        called = f"{tile} is the {name}." if name == tile.name else f"{tile} is {tile.name}, also called the {name}."
        return f"{called} Our guess: {LIKENESSES[name].sight}"

    def _pick(self, tile: Tile, tone: str) -> Html:
        tapped = tile == self._tapped
        if not tone:
            return controls.pick(pieces.tile(tile), "tile", tile, pressed=tapped)
        # A tile's usual label is its name, which is the answer.
        unnamed = f"{tile}, with {counted(tile.red_pips, 'red pip')}" + (f" ({tone})" if tapped else "")
        return controls.pick(pieces.tile(tile), "tile", tile, mark=tone if tapped else "", aria_label=unnamed)

    def _onward(self) -> Html:
        done, count = self._at + self._solved, len(_TO_MATCH)
        onward = controls.button("Match them again" if done == count else "Next", "next", primary=done < count)
        return join(
            controls.buttons(onward) if self._solved else None,
            controls.meter(done, count, f"{done} of {count} matched"),
        )
