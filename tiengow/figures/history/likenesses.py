"""What a name may see in the pips, as a few lines over the tile. The drawings are our guesses."""

from typing import NamedTuple

from tiengow.core import notation
from tiengow.core.errors import one_of
from tiengow.core.tiles import Tile
from tiengow.core.words import sentence
from tiengow.draw import pieces, shapes
from tiengow.draw.markup import Html, el


class Likeness(NamedTuple):
    """A drawing in the tile's own units, made after the tile has been turned by `turn` degrees."""

    turn: int
    sight: str
    lines: str


LIKENESSES = {
    "Goose": Likeness(
        180,
        "the red pip is its head, and the slanting three are its body.",
        "M11 11C14 2 30 3 30 16C30 28 21 38 22 48C24 58 48 62 62 50C64 76 50 94 28 94C8 94 0 80 1 63C2 47 16 35 15 25"
        "L11 20L-2 18ZM34 68C40 78 48 76 52 67M22 94v9h-7M33 94v9h-7",
    ),
    "Plum Flower": Likeness(
        0,
        "each five is a blossom.",
        "M8 24H2C-18 34 0 56 20 41C40 56 58 34 38 24H32M2 24C-22 14-8-12 12 2C8-15 32-15 28 2C48-12 62 14 38 24"
        "M8 72H2C-18 62 0 40 20 55C40 40 58 62 38 72H32M2 72C-22 82-8 108 12 94C8 111 32 111 28 94C48 108 62 82 38 72"
        "M74 104C66 80 66 44 50 18M68 80L50 76M64 54L75 42",
    ),
    "Long Threes": Likeness(
        0,
        "two threes stretch down the tile, like the buttons of a long gown.",
        "M12-2L20 4L28-2L40 4L60 44L50 49L39 26L44 98H-4L1 26L-10 49L-20 44L0 4ZM12-2V-7H28V-2",
    ),
    "Bench": Likeness(
        90,
        "on its side, the tile has a pip under each of four legs.",
        "M-32 12L-22 2H62L72 12V18H-32ZM-32 12H72M-26 18L-16 56M-8 18L-16 40M66 18L56 56M48 18L56 40",
    ),
    "Tiger's Head": Likeness(
        0,
        "the six are stripes on its brow, and the five are its eyes, nose and cheeks.",
        "M4 6C-6-10-26 2-14 20C-28 44-24 104 20 104C64 104 68 44 54 20C66 2 46-10 36 6Q20 0 4 6"
        "M-13 22L3 25M-18 38H3M53 22L37 25M58 38H37M0 50L17 55M40 50L23 55"
        "M20 78C20 96 3 96 2 86M20 78C20 96 37 96 38 86M0 72L-26 68M-2 79L-25 84M40 72L66 68M42 79L65 84",
    ),
    "Red Head Ten": Likeness(
        180,
        "the red four are a head, on a body of six.",
        "M20-2a22 22 0 1 0 .1 0M13 36Q20 40 27 36M8 39L2 48V94H38V48L32 39M2 50L-18 72M38 50L58 72"
        "M12 94v10h-8M28 94v10h8",
    ),
    "Long Leg Seven": Likeness(
        180,
        "the one is a head, high up on two long legs of three.",
        "M20 4a11 11 0 1 0 .1 0M20 26V44M20 31L-8 40M20 31L48 40M4 44H36V98L46 104H20V56V104H-6L4 98Z",
    ),
    "Red Mallet Six": Likeness(
        0,
        "the five are the mallet’s head, and the red pip ends its handle.",
        "M-12 3H52Q60 24 52 45H-12Q-20 24-12 3M-4 3V45M44 3V45M16 45V72A10 10 0 1 0 24 72V45",
    ),
    "Axe": Likeness(
        0,
        "the six are the blade, and the five are the handle.",
        "M38 3H10Q-2 3-14-6Q-32 24-14 54Q-2 45 10 45H38ZM-9 2Q-22 24-9 46M4 45V98Q20 108 36 98V45M12 3V-6H32V3",
    ),
}
"""By the name that each explains. A tile's first is the one to match."""


def likeness(name: str) -> Html:
    """Draw a tile with our sketch of its name over it, such as "Goose", "Bench" or "Axe"."""
    return laid_over(one_of("The likeness", name, LIKENESSES), notation.tile(name))


def laid_over(name: str, tile: Tile | None) -> Html:
    """Draw the sketch of one name over any tile, or alone."""
    drawn = LIKENESSES[name]
    under = el("g", Html(shapes.tile_shape(tile)), transform=f"rotate({drawn.turn} 20 48)") if tile else None
    words = f"Our drawing of the {name}"
    if tile:
        fit = sentence(drawn.sight) if tile == notation.tile(name) else "It does not fit."
        words += f", over {pieces.label(tile)}. {fit}"
    return sketch(under, drawn.lines, "-38 -12 116 120", words)


def sketch(under: Html | None, lines: str, box: str, words: str) -> Html:
    """Draw bright lines over some shapes. The lines have dark edges, so that they show on a pip or on paper."""
    strokes = [el("path", d=lines, stroke=ink, stroke_width=width) for ink, width in (("#191716", 3.6), ("#ffdc82", 2))]
    over = el("g", strokes, fill="none", stroke_linecap="round", stroke_linejoin="round", cls="tg-sketched")
    return el("svg", under, lines and over, viewBox=box, cls="tg-sketch", role="img", aria_label=words, data_key=words)
