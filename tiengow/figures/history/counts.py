"""What lore makes of the number of pips, drawn over them. The drawings are our guesses."""

from collections.abc import Sequence
from math import cos, sin, tau
from typing import NamedTuple

from tiengow.core.tiles import CIVIL, SET, Tile
from tiengow.draw import pieces, shapes
from tiengow.draw.markup import Html, el, join
from tiengow.figures.history.likenesses import sketch

_ACROSS, _DOWN = shapes.WIDTH + 4, shapes.HEIGHT + 4
_MIDDLE = (_ACROSS - 2, shapes.HEIGHT / 2)
_TO_A_ROW, _SMALL = 11, 0.5  # how the whole set is laid out


class Lore(NamedTuple):
    """Some tiles, what their pips are said to stand for, and how we draw that."""

    tiles: tuple[Tile, ...]
    meaning: str
    sight: str
    lines: str

    @property
    def pips(self) -> int:
        """How many there are to count."""
        return sum(tile.pips for tile in self.tiles)

    @property
    def is_pair(self) -> bool:
        """Whether it is about two tiles, and not the whole set."""
        return len(self.tiles) == 2


def _ring(marks: int) -> str:
    """A circle round a pair, with evenly spaced marks standing out from it."""
    (x, y), radius, length = _MIDDLE, 66, 13
    rays = [(sin(tau * at / marks), -cos(tau * at / marks)) for at in range(marks)]
    ticks = (f"M{x + dx * radius:.1f} {y + dy * radius:.1f}l{dx * length:.1f} {dy * length:.1f}" for dx, dy in rays)
    return f"M{x} {y - radius:g}a{radius} {radius} 0 1 0 .1 0{''.join(ticks)}"


def _corner(at: int) -> tuple[int, int]:
    return at % _TO_A_ROW * _ACROSS, at // _TO_A_ROW * _DOWN


def _spots(tiles: Sequence[Tile]) -> list[tuple[float, float]]:
    """Where the pips lie, tile by tile and line by line."""
    return [
        (_corner(at)[0] + x, _corner(at)[1] + y)
        for at, tile in enumerate(tiles)
        for y, x in sorted((y, x) for colour in shapes.spots(tile) for x, y in colour)
    ]


def _joined(*constellations: Sequence[int]) -> str:
    """Lines from pip to pip of the whole set, each pip given by its place in the count."""
    stars = [f"{x * _SMALL:.1f} {y * _SMALL:.1f}" for x, y in _spots(SET)]
    return "".join(f"M{' '.join(stars[at] for at in each)}" for each in constellations)


_HEAVENS, _EARTHS, _MEN, _HARMONIES = ((tile, tile) for tile in CIVIL[:4])
LORE = {
    "Heaven": Lore(
        _HEAVENS,
        "the solar terms, into which the Chinese year is divided",
        "a sun with a ray for each",
        _ring(len(_spots(_HEAVENS))),
    ),
    "Earth": Lore(
        _EARTHS,
        "the four directions",
        "a compass, with a pip in each quarter",
        _ring(len(_spots(_EARTHS))) + "M42-18L50 40L108 48L50 56L42 114L34 56L-24 48L34 40Z",
    ),
    "Man": Lore(
        _MEN,
        "the virtues and moral feelings",
        "a heart that holds them",
        "M42-4C22-42-36-24-32 30C-29 78 12 106 42 126C72 106 113 78 116 30C120-24 62-42 42-4",
    ),
    "Harmony": Lore(
        _HARMONIES,
        "harmony flowing through the eight parts of the year",
        "a stream through a ring of eight parts",
        _ring(len(_spots(_HARMONIES)))
        + "M-23 54q11-10 22 0t21 0t22 0t22 0t21 0t22 0M-21 64q10-10 20 0t21 0t22 0t22 0t21 0t20 0",
    ),
    "The whole set": Lore(
        SET,
        "the stars and constellations",
        "a night sky, with a star for each",
        _joined(
            (4, 13, 24, 27, 105, 118, 41, 27),
            (45, 51, 56, 71, 73),
            (168, 169, 91, 190, 185, 169),
            (207, 209, 147, 225, 222),
        ),
    ),
}


def counted_pips(name: str, *, counted: bool) -> Html:
    """The tiles of one piece of lore. Once `counted`, the pips are numbered or turn to stars, and the lines appear."""
    lore = LORE[name]
    under = join(
        el("g", Html(shapes.tile_shape(tile)), transform="translate({} {})".format(*_corner(at)))
        for at, tile in enumerate(lore.tiles)
    )
    if lore.is_pair:
        words, box = f"Two tiles, each {pieces.label(lore.tiles[0])}", "-40 -34 164 164"
        under = join(under, counted and _numbers(lore.tiles))
    else:
        width, height = _TO_A_ROW * _ACROSS, _corner(len(lore.tiles) - 1)[1] + _DOWN
        words, box = f"All {len(lore.tiles)} tiles", f"-2 -2 {width * _SMALL + 3:g} {height * _SMALL + 3:g}"
        under = el("g", under, counted and _night(lore.tiles, width, height), transform=f"scale({_SMALL})")
    if counted:
        words += f", with {lore.pips} pips. Our drawing shows {lore.sight}."
    return sketch(under, lore.lines if counted else "", box, words)


def _numbers(tiles: Sequence[Tile]) -> Html:
    spots = _spots(tiles)
    numbers = [
        el("text", at, x=f"{x:g}", y=f"{y + 2.3:g}", style=f"animation-delay:{at / len(spots):.2f}s")
        for at, (x, y) in enumerate(spots, 1)
    ]
    return el("g", numbers, cls="tg-counted", font_size=6.5, font_weight=700, text_anchor="middle", fill="#191716")


def _night(tiles: Sequence[Tile], width: int, height: int) -> Html:
    sky = el("rect", x=-4, y=-4, width=width + 4, height=height + 4, rx=10, fill="#121a33", opacity=0.9)
    stars = "".join(f"M{x:g} {y:g}h0" for x, y in _spots(tiles))
    return el("g", sky, el("path", d=stars, stroke="#fff", stroke_width=4.5, stroke_linecap="round"), cls="tg-night")
