"""The SVG shapes of a tile, its back, a die and a card. Colours are attributes, so they need no stylesheet."""

from collections.abc import Iterable
from functools import cache

from tiengow.core.language import cached_by_language
from tiengow.core.tiles import Tile
from tiengow.draw import khorol
from tiengow.draw.cards import PACKS, cards

WIDTH = 40
HEIGHT = 96
LOOKS = ("tiles", "paper", *PACKS)
"""Ways to show a tile: a black set, ink-saving white for print, or a pack of playing cards."""

_BLACK = "#191716"
_EDGE = "#8a8378"
_IVORY = "#fbf7ee"
_RED = "#f0402f"
_DEEP_RED = "#c0241a"

_Spot = tuple[float, float]
_LEFT = 12
_RIGHT = 28
_HALVES: dict[int, list[_Spot]] = {
    1: [(20, 15)],
    2: [(_LEFT, 12), (_RIGHT, 12)],
    3: [(11, 12), (20, 24), (29, 36)],
    4: [(x, y) for x in (_LEFT, _RIGHT) for y in (12, 28)],
    5: [(20, 24), *((x, y) for x in (11, 29) for y in (12, 36))],
    6: [(x, y) for x in (_LEFT, _RIGHT) for y in (12, 25, 38)],
}
# Two doubles are not their halves twice: Long Threes meet in the middle, and Man's rows are evenly spaced.
_DOUBLES: dict[int, list[_Spot]] = {
    3: [(20, 12), (20, 29), (_LEFT, 48)],
    4: [(x, y) for x in (_LEFT, _RIGHT) for y in (12, 36)],
}
# The cells of a three-by-three grid that have a pip, numbered by rows from 0.
_DIE = {1: "4", 2: "26", 3: "048", 4: "0268", 5: "02468", 6: "023568"}


def spots(tile: Tile) -> tuple[list[_Spot], list[_Spot]]:
    """Return the centres of a tile's plain pips and of its red pips, with the high half on top."""
    plain: list[_Spot] = []
    red: list[_Spot] = []
    double = tile.high == tile.low
    for half, turned in ((tile.high, False), (tile.low, True)):
        for x, y in _DOUBLES[half] if double and half in _DOUBLES else _HALVES[half]:
            is_red = half in (1, 4) or (double and half == 6 and x == _LEFT)
            same_colour = red if is_red else plain
            same_colour.append((WIDTH - x, HEIGHT - y) if turned else (x, y))
    return plain, red


@cached_by_language(None)
def tile_shape(tile: Tile, look: str = "tiles") -> str:
    """Return SVG for a tile, in a box of WIDTH by HEIGHT. Khorol's tiles are the same in every look."""
    if not tile.pips:
        return _body(khorol.WOOD, khorol.GRAIN) + khorol.carving(tile)
    if look in PACKS:
        return _card(cards(tile, look))
    plain, red = spots(tile)
    large = [spot for spot in red if spot[0] == WIDTH / 2]
    small = [spot for spot in red if spot not in large]
    if look == "tiles":
        return _body(_BLACK, _EDGE) + _dots(plain, _IVORY, 11) + _dots(small, _RED, 11) + _dots(large, _RED, 15)
    # On paper a red pip is a ring, so that a photocopy still tells it from a black one.
    rings = (
        _dots(small, _DEEP_RED, 11) + _dots(large, _DEEP_RED, 15) + _dots(small, "#fff", 6) + _dots(large, "#fff", 9)
    )
    return _body("#fff", _BLACK) + _dots(plain, _BLACK, 11) + rings


def back_shape(look: str = "tiles") -> str:
    """Return SVG for a face-down tile."""
    fill, ink = ("#e4e4e4", "#777") if look == "paper" else ("#35302c", "#756d63")
    pattern = f'<path d="M7 7h26v82H7zM20 36l8 12-8 12-8-12z" fill="none" stroke="{ink}" stroke-linejoin="round"/>'
    return _body(fill, _EDGE) + pattern


@cache
def die_shape(pips: int) -> str:
    """Return SVG for a Chinese die, in a box of WIDTH by WIDTH. Its 1 and 4 are red, and the 1 is large."""
    places = [(10.5 + 9.5 * (int(cell) % 3), 10.5 + 9.5 * (int(cell) // 3)) for cell in _DIE[pips]]
    body = f'<rect x=".5" y=".5" width="39" height="39" rx="8" fill="{_IVORY}" stroke="{_EDGE}"/>'
    return body + _dots(places, _DEEP_RED if pips in (1, 4) else _BLACK, {1: 17, 4: 10}.get(pips, 7.5))


def _body(fill: str, edge: str) -> str:
    """Return SVG for a tile's blank rectangle."""
    return f'<rect x=".5" y=".5" width="39" height="95" rx="6" fill="{fill}" stroke="{edge}"/>'


def _dots(places: Iterable[_Spot], colour: str, diameter: float) -> str:
    """Return SVG for dots. They are round line ends, which take a quarter of the text that circles would."""
    path = "".join(f"M{x:g} {y:g}h0" for x, y in places)
    return path and f'<path d="{path}" stroke="{colour}" stroke-width="{diameter:g}" stroke-linecap="round"/>'


def _card(names: tuple[str, ...]) -> str:
    """Return SVG for a playing card. A civil card shows both of its suits, since the rules treat twins alike."""
    rank = names[0][:-1]
    suits = [name[-1] for name in names]
    ink = _DEEP_RED if suits[0] in "♥♦" else _BLACK
    rows = zip((30, 57, 82), [rank, *(suit + "\ufe0e" for suit in suits)], strict=False)
    words = "".join(f'<text x="20" y="{y}">{text}</text>' for y, text in rows)
    style = f'fill="{ink}" font-family="Georgia,serif" font-size="26" font-weight="700" text-anchor="middle"'
    return f"{_body('#fff', _EDGE)}<g {style}>{words}</g>"
