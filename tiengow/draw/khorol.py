"""Our own drawings for Khorol's tiles: a place, a picture and a name. They copy no real set."""

from tiengow.core.language import translated
from tiengow.core.tiles import Tile
from tiengow.core.words import ordinal
from tiengow.draw.markup import escape

WOOD = "#f6e7c6"
GRAIN = "#8a6a3c"

_INK = "#25211c"
_RED = "#c0241a"
_GOLD = "#e0a012"
_GREEN = "#17754f"
_BLUE = "#1f5fa8"
_BROWN = "#7a4520"
_WHITE = "#fff"
_PINK = "#f09aa5"


def _solid(colour: str, path: str) -> str:
    """Return SVG for a filled shape."""
    return f'<path d="{path}" fill="{colour}"/>'


def _line(colour: str, width: float, path: str, fill: str = "none") -> str:
    """Return SVG for a stroke. One of no length is a dot."""
    return f'<path d="{path}" fill="{fill}" stroke="{colour}" stroke-width="{width}"/>'


# Each is in a box of 40 by 48. Coordinates are absolute, so that no path reads like the pips of a tile.
_PICTURES = {
    "Khorol": (
        _line(_RED, 2.5, "M20 7V41M3 24H37M8 12L32 36M32 12L8 36"),
        _line(_RED, 4, "M20 12A12 12 0 0 1 20 36A12 12 0 0 1 20 12"),
        _line(_RED, 11, "M20 24H20"),
        _line(_GOLD, 6, "M20 24H20"),
    ),
    "Norov": (
        _solid(_BLUE, "M11 9H29L37 20L20 43L3 20Z"),
        _line("#cfe6ff", 1.3, "M4 20H36M12 10L14 20L20 41L26 20L28 10M14 20L20 10L26 20"),
    ),
    "Khas": (
        _solid(_GREEN, "M4 7H36V42H4Z"),
        _line(_WHITE, 3, "M9 37V12H31V37H16V19H24V30"),
    ),
    "Khangarid": (
        _solid("#6b34a0", "M20 22L2 5Q1 27 15 32L10 45L20 41L30 45L25 32Q39 27 38 5Z"),
        _line("#6b34a0", 9, "M20 14V28"),
        _solid(_GOLD, "M17 15H23L20 23Z"),
        _line(_WHITE, 2, "M18 13H18M22 13H22"),
    ),
    "Sengi": (
        _solid(
            "#9c3d12",
            "M20 4L25 9L32 7L33 14L39 18L35 24L38 31L31 34L29 42L20 39L11 42L9 34L2 31L5 24L1 18L7 14L8 7L15 9Z",
        ),
        _line("#f5c84c", 21, "M20 22V25"),
        _line(_INK, 3, "M15.5 21H15.5M24.5 21H24.5"),
        _line(_INK, 1.3, "M18 25H22L20 28ZM16 31Q20 32 20 28Q20 32 24 31"),
    ),
    "Rat": (
        _line("#c9606f", 2, "M32 30Q40 40 26 41T10 44"),
        _solid("#63666c", "M2 30Q10 20 17 19Q34 10 35 27Q35 34 28 34H12Z"),
        _line("#63666c", 12, "M15 17H15"),
        _line(_PINK, 7, "M15 17H15"),
        _line(_WHITE, 2.5, "M10 26H10"),
    ),
    "Ox": (
        _line(_INK, 3.5, "M5 6Q3 17 14 17H26Q37 17 35 6"),
        _solid(_INK, "M11 15H29L37 23L29 25L27 38H13L11 25L3 23Z"),
        _line("#b9906a", 11, "M17 38H23"),
        _line(_WHITE, 3, "M15.5 24H15.5M24.5 24H24.5"),
        _line(_INK, 2.5, "M17 38H17M23 38H23"),
    ),
    "Tiger": (
        _line("#ee7a12", 10, "M9 12H9M31 12H31"),
        _line("#ee7a12", 32, "M19 25H21"),
        _line(_WHITE, 10, "M17 33H23"),
        _line(_INK, 2, "M15 13H25M17 17H23M20 10V20M4 23H9M4 28H9M31 23H36M31 28H36"),
        _line(_INK, 1.3, "M18 29.5H22L20 32ZM16 35Q20 36 20 32Q20 36 24 35"),
        _line(_INK, 3.5, "M14 24H14M26 24H26"),
    ),
    "Rabbit": (
        _line(_INK, 1.3, "M13 25Q5 4 12 3Q18 4 19 23H21Q22 4 28 3Q35 4 27 25Q38 44 20 44T13 25Z", _WHITE),
        _line(_PINK, 2.5, "M12.5 8L15 20M27.5 8L25 20"),
        _line(_RED, 3, "M15 32H15M25 32H25M20 37H20"),
    ),
    "Dragon": (
        _line(_GOLD, 2.5, "M25 13L29 3M29 15L37 8M31 24L37 22M31 33L37 34"),
        _solid("#0d7f8c", "M3 13L8 11L10 14L19 12Q34 9 33 27Q32 38 36 45H20Q26 34 20 30L7 31L6 27L17 23L3 20Z"),
        _line(_RED, 2, "M14 24Q8 22 2 25"),
        _line(_WHITE, 4, "M22 17H22"),
    ),
    "Snake": (
        _line("#4c8a14", 5.5, "M24 10Q7 10 9 19T23 27T29 38T6 41"),
        _line("#4c8a14", 9, "M23 9H27"),
        _line(_RED, 1.3, "M32 9H35L37 7M35 9L37 11"),
        _line(_WHITE, 2.5, "M26 8H26"),
    ),
    "Horse": (
        _line(_INK, 5, "M23 10Q35 17 34 42"),
        _solid(_BROWN, "M17 3L22 9Q34 15 33 44H12Q13 34 20 26L9 31L3 26L15 11Z"),
        _line(_WHITE, 2.5, "M16 17H16"),
    ),
    "Goat": (
        _line(_BROWN, 4, "M16 15Q13 3 6 8T7 18M24 15Q27 3 34 8T33 18"),
        _line(_INK, 1.3, "M13 14H27L36 24L28 23L24 36L20 46L16 36L12 23L4 24Z", _WHITE),
        _line(_INK, 2.5, "M16 22H16M24 22H24M19 33H21"),
    ),
    "Monkey": (
        _line(_BROWN, 10, "M6.5 24H33.5"),
        _line(_BROWN, 26, "M20 21V27"),
        _line("#f7cfa3", 10, "M16 21H24M16 31H24M20 23V31"),
        _line("#f7cfa3", 4, "M5.5 24H5.5M34.5 24H34.5"),
        _line(_INK, 2.8, "M16 21H16M24 21H24"),
        _line(_INK, 1.3, "M15 30Q20 35 25 30"),
    ),
    "Rooster": (
        _line(_GREEN, 3.5, "M25 28Q26 8 36 12M26 29Q31 17 37 22"),
        _line(_INK, 1.5, "M17 36V44H13M22 36V44H19"),
        _line(_RED, 4, "M9 8L11 11L13 6L14 11L17 8M8 19V20"),
        _solid("#c9540f", "M8 12Q16 6 17 16T31 22Q31 38 19 38T8 18Z"),
        _solid(_GOLD, "M8 12L2 16L8 18Z"),
        _line(_WHITE, 2.2, "M12 14H12"),
    ),
    "Dog": (
        _line("#b07a2a", 4, "M13 30V42M30 30V42M31 25Q37 21 35 13"),
        _line("#b07a2a", 10, "M15 28H28M14 14V27"),
        _line("#b07a2a", 6, "M5 16H12"),
        _line(_INK, 4, "M18 10V17M3.5 14.5H3.5"),
        _line(_RED, 2.2, "M9.5 22H18.5"),
        _line(_INK, 2, "M12 12.5H12"),
    ),
    "Pig": (
        _solid("#d9627a", "M4 7L17 12L7 22ZM36 7L23 12L33 22Z"),
        _line(_PINK, 31, "M19 26H21"),
        _line("#d9627a", 11, "M17.5 30H22.5"),
        _line(_INK, 2.8, "M13 21H13M27 21H27M17.5 30H17.5M22.5 30H22.5"),
    ),
}


def carving(tile: Tile) -> str:
    """Return SVG for all that is on a tile."""
    name = translated(tile.name)
    width = sum(1 if letter.isascii() else 1.9 for letter in name)  # a Chinese character is about two letters wide
    size = min(11.5, 56 / width)
    picture = "".join(_PICTURES[tile.name])
    return (
        f'<g transform="matrix(.94 0 0 .94 1.2 26)" stroke-linecap="round" stroke-linejoin="round">{picture}</g>'
        f'<g fill="{_INK}" font-family="Arial,sans-serif" text-anchor="middle">'
        f'<text x="20" y="19" font-size="13.5" font-weight="700">{ordinal(tile.rank)}</text>'
        f'<text x="20" y="87" font-size="{size:.1f}">{escape(name)}</text></g>'
    )
