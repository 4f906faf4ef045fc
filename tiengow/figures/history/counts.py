"""What lore makes of the number of pips, drawn over them. The drawings are our guesses."""

from collections.abc import Sequence
from math import ceil, cos, sin, tau
from operator import itemgetter
from typing import NamedTuple

from tiengow.core.tiles import CIVIL, SET, Tile
from tiengow.draw import pieces, shapes
from tiengow.draw.markup import Html, el, join
from tiengow.figures.history.likenesses import sketch

# How tiles are laid out.
_COLUMN_WIDTH = shapes.WIDTH + 4
_ROW_HEIGHT = shapes.HEIGHT + 4
_TILES_PER_ROW = 11
_SET_SCALE = 0.5


class Lore(NamedTuple):
    """Some tiles, what their pips are said to stand for, and how we draw that."""

    tiles: tuple[Tile, ...]
    meaning: str
    sight: str
    lines: str

    @property
    def pips(self) -> int:
        """The number of pips on all of its tiles."""
        return sum(tile.pips for tile in self.tiles)

    @property
    def is_pair(self) -> bool:
        """Whether it is about two tiles, and not the whole set."""
        return len(self.tiles) == 2


def _ring(pair: Sequence[Tile]) -> str:
    """Return a path for a circle of radius 66 round a pair, with a ray 13 long for each pip."""
    path = "M42 -18a66 66 0 1 0 .1 0"
    pips = len(_pip_centres(pair))
    for ray in range(pips):
        dx = sin(tau * ray / pips)
        dy = -cos(tau * ray / pips)
        path += f"M{42 + dx * 66:.1f} {48 + dy * 66:.1f}l{dx * 13:.1f} {dy * 13:.1f}"
    return path


def _corner(place: int) -> tuple[int, int]:
    """Return the top left corner of the tile at this place in the layout."""
    return place % _TILES_PER_ROW * _COLUMN_WIDTH, place // _TILES_PER_ROW * _ROW_HEIGHT


def _pip_centres(tiles: Sequence[Tile]) -> list[tuple[float, float]]:
    """Return where the pips lie, tile by tile and line by line."""
    spots = []
    for place, tile in enumerate(tiles):
        left, top = _corner(place)
        plain, red = shapes.spots(tile)
        spots += [(left + x, top + y) for x, y in sorted(plain + red, key=itemgetter(1, 0))]
    return spots


def _constellations(*groups: Sequence[int]) -> str:
    """Return a path that joins each group of the whole set's pips, which are given by their indexes."""
    stars = [f"{x * _SET_SCALE:.1f} {y * _SET_SCALE:.1f}" for x, y in _pip_centres(SET)]
    return "".join("M" + " ".join(stars[place] for place in places) for places in groups)


_HEAVENS, _EARTHS, _MEN, _HARMONIES = ((tile, tile) for tile in CIVIL[:4])
LORE = {
    "Heaven": Lore(
        _HEAVENS,
        "the solar terms, into which the Chinese year is divided",
        "a sun with a ray for each",
        _ring(_HEAVENS),
    ),
    "Earth": Lore(
        _EARTHS,
        "the four directions",
        "a compass, with a pip in each quarter",
        _ring(_EARTHS) + "M42-18L50 40L108 48L50 56L42 114L34 56L-24 48L34 40Z",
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
        _ring(_HARMONIES) + "M-23 54q11-10 22 0t21 0t22 0t22 0t21 0t22 0M-21 64q10-10 20 0t21 0t22 0t22 0t21 0t20 0",
    ),
    "The whole set": Lore(
        SET,
        "the stars and constellations",
        "a night sky, with a star for each",
        _constellations(
            (4, 13, 24, 27, 105, 118, 41, 27),
            (45, 51, 56, 71, 73),
            (168, 169, 91, 190, 185, 169),
            (207, 209, 147, 225, 222),
        ),
    ),
}


def counted_pips(name: str, *, counted: bool) -> Html:
    """Draw the tiles of one piece of lore. Once `counted`, the pips are numbered or starred, and the lines appear."""
    lore = LORE[name]
    under = join(
        el("g", Html(shapes.tile_shape(tile)), transform="translate({} {})".format(*_corner(at)))
        for at, tile in enumerate(lore.tiles)
    )
    if lore.is_pair:
        words = f"Two tiles, each {pieces.label(lore.tiles[0])}"
        box = "-40 -34 164 164"
        under = join(under, counted and _pip_numbers(lore.tiles))
    else:
        words = f"All {len(SET)} tiles"
        width = _TILES_PER_ROW * _COLUMN_WIDTH
        height = ceil(len(SET) / _TILES_PER_ROW) * _ROW_HEIGHT
        box = f"-2 -2 {width * _SET_SCALE + 3:g} {height * _SET_SCALE + 3:g}"
        under = el("g", under, counted and _night_sky(width, height), transform=f"scale({_SET_SCALE})")
    if counted:
        words += f", with {lore.pips} pips. Our drawing shows {lore.sight}."
    return sketch(under, lore.lines if counted else "", box, words)


def _pip_numbers(tiles: Sequence[Tile]) -> Html:
    """Draw a number on each pip. They appear one after another."""
    spots = _pip_centres(tiles)
    numbers = [
        el("text", at, x=f"{x:g}", y=f"{y + 2.3:g}", style=f"animation-delay:{at / len(spots):.2f}s")
        for at, (x, y) in enumerate(spots, 1)
    ]
    return el("g", numbers, cls="tg-counted", font_size=6.5, font_weight=700, text_anchor="middle", fill="#191716")


def _night_sky(width: int, height: int) -> Html:
    """Draw a dark sky over the whole set, with a star on each pip."""
    sky = el("rect", x=-4, y=-4, width=width + 4, height=height + 4, rx=10, fill="#121a33", opacity=0.9)
    stars = "".join(f"M{x:g} {y:g}h0" for x, y in _pip_centres(SET))
    return el("g", sky, el("path", d=stars, stroke="#fff", stroke_width=4.5, stroke_linecap="round"), cls="tg-night")
