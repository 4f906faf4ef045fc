"""See each name in its pips, and then match the drawings to the tiles."""

from collections.abc import Iterator

from tiengow.activities.kit import controls
from tiengow.activities.learn.attempt import Attempt
from tiengow.activities.learn.quiz import MultipleChoice, Quiz
from tiengow.core import notation
from tiengow.core.errors import one_of
from tiengow.core.tiles import Tile
from tiengow.core.words import counted
from tiengow.draw import pieces
from tiengow.draw.markup import Content, Html, el, join
from tiengow.figures.history.likenesses import LIKENESSES, laid_over

_MODES = {"see": "See the names", "match": "Match them"}
_NAMES = dict(sorted({notation.tile(name): name for name in reversed(LIKENESSES)}.items()))
"""Each tile's first picture name, with the tiles from high to low."""
_TO_MATCH = sorted(_NAMES, key=_NAMES.__getitem__)  # any order but the row's


class Likenesses(Quiz):
    """Our guess at what each picture name sees, drawn over its tile; then the drawings alone, to match."""

    title = "Pictures in the pips"
    _count = len(_TO_MATCH)

    def __init__(self) -> None:
        self._mode = "see"
        self._looked_at: Tile | None = None
        super().__init__()

    def on_mode(self, value: str) -> None:
        """Look at the drawings, or go on matching them."""
        self._mode = one_of("The mode", value, _MODES)
        self.effects.say = self._prompt()

    def on_tile(self, value: str) -> None:
        """Show a tile's drawing, or try the drawing on it."""
        tile = notation.tile(one_of("The tile", value, map(str, _NAMES)))
        if self._mode == "see":
            self._looked_at = tile
            self.effects.say = _about(tile)
        elif not self._attempt.over:
            self.on_answer(value)

    def likely_taps(self) -> Iterator[tuple[str, str]]:
        return (("tile", str(tile)) for tile in _NAMES)

    def render(self) -> Html:
        body = self._seeing() if self._mode == "see" else self._matching()
        return join(controls.choice("What to do", "mode", _MODES, self._mode), body)

    def _new_attempt(self) -> Attempt:
        wanted = _TO_MATCH[self._at]
        sight = LIKENESSES[_NAMES[wanted]].sight
        reasons = {
            str(tile): f"The lines do not fit: {tile} is the {name}. Look for this: {sight}"
            for tile, name in _NAMES.items()
        }
        reasons[str(wanted)] = _about(wanted)
        return Attempt(MultipleChoice(reasons, str(wanted)), f"Which tile is the {_NAMES[wanted]}?")

    def _prompt(self) -> str:
        if self._mode == "see":
            return f"The {_NAMES[self._looked_at]}" if self._looked_at else "Tap a tile to see its name."
        return "You have matched them all." if self._finished_count == self._count else self._attempt.name

    def _seeing(self) -> Html:
        tile = self._looked_at
        picks = [controls.pick(pieces.tile(other), "tile", other, pressed=other == tile) for other in _NAMES]
        if not tile:
            return _easel(self._prompt(), picks[0], picks)
        names = next(names for names in (tile.names, *tile.aliases) if names.english == _NAMES[tile])
        note = el("div", controls.note(_about(tile)), data_answer=True)
        return join(_easel(pieces.name(names), laid_over(_NAMES[tile], tile), picks), note)

    def _matching(self) -> Html:
        tried = self._attempt.last_answer
        picture = laid_over(_NAMES[_TO_MATCH[self._at]], notation.tile(tried) if tried else None)
        return join(
            _easel(self._prompt(), picture, map(self._unnamed_pick, _NAMES)),
            self._reason(),
            self._footer("Match them again", f"{self._finished_count} of {self._count} matched"),
        )

    def _unnamed_pick(self, tile: Tile) -> Html:
        """A tile to tap. Its usual label is its name, which would give the answer away."""
        mark = self._attempt.mark(str(tile))
        label = f"{tile}, with {counted(tile.red_pips, 'red pip')}" + (f" ({mark})" if mark else "")
        return controls.pick(pieces.tile(tile), "tile", tile, mark=mark, aria_label=label)


def _easel(prompt: str, picture: Html, picks: Content) -> Html:
    """A prompt, a large picture, and the row of tiles under it."""
    return join(
        controls.prompt(prompt),
        el("div", picture, cls="tg-felt tg-easel tg-no-badges"),
        el("div", picks, cls="tg-hand tg-no-badges", role="group", aria_label="The tiles with picture names"),
    )


def _about(tile: Tile) -> str:
    """A tile's picture name, and what we guess that it sees."""
    name = _NAMES[tile]
    called = f"{tile} is the {name}." if name == tile.name else f"{tile} is {tile.name}, also called the {name}."
    return f"{called} Our guess: {LIKENESSES[name].sight}"
