"""The 36 ways that two dice can fall."""

from collections.abc import Callable, Collection

from tiengow import dice
from tiengow.core.tiles import Tile
from tiengow.draw import pieces
from tiengow.draw.markup import Content, Html, el


def grid_cell(
    throw: Tile, low_first: bool, *, suits: bool = False, marked: bool = False, words: Content = None
) -> Html:
    """One cell: its two dice, with a suit letter or other words under them."""
    kinds = ["tg-cell", *([f"tg-{throw.suit}"] if suits else []), *(["tg-marked"] if marked else [])]
    letter = el("span", throw.suit[0].upper(), role="img", aria_label=throw.suit) if suits else None
    under = (
        el("small", letter, " " if letter and words is not None else None, words)
        if letter or words is not None
        else None
    )
    return el("span", pieces.dice(throw, low_first=low_first), under, cls=" ".join(kinds))


def throw_grid(
    cell: Callable[[Tile, bool], Content] | None = None, *, suits: bool = False, marked: Collection[Tile] = ()
) -> Html:
    """Six rows by the first die. `cell(throw, low_first)` draws each cell, if `grid_cell` alone will not do."""

    def plain(throw: Tile, low_first: bool) -> Html:
        return grid_cell(throw, low_first, suits=suits, marked=throw in marked)

    cells = [(cell or plain)(throw, first < throw.high) for first, row in enumerate(dice.grid(), 1) for throw in row]
    return el("div", cells, cls="tg-grid", role="group", aria_label="The 36 ways that two dice can fall")
