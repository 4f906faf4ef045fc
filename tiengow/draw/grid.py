"""The 36 ways that two dice can fall."""

from collections.abc import Callable, Collection

from tiengow import dice
from tiengow.core.tiles import Tile
from tiengow.draw import pieces
from tiengow.draw.markup import Content, Html, class_names, el, join, separated


def grid_cell(
    throw: Tile, low_first: bool, *, suits: bool = False, marked: bool = False, words: Content = None
) -> Html:
    """Draw one cell of the grid: its two dice, with a suit letter or other words under them."""
    under = [el("span", throw.suit[0].upper(), role="img", aria_label=throw.suit)] if suits else []
    if words is not None:
        under.append(join(words))
    cls = class_names("tg-cell", suits and f"tg-{throw.suit}", marked and "tg-marked")
    return el("span", pieces.dice(throw, low_first=low_first), under and el("small", separated(" ", under)), cls=cls)


def throw_grid(
    cell: Callable[[Tile, bool], Content] | None = None, *, suits: bool = False, marked: Collection[Tile] = ()
) -> Html:
    """Draw the 36 ways in a row for each first die. `cell(throw, low_first)` replaces the usual cell."""

    def plain_cell(throw: Tile, low_first: bool) -> Html:
        return grid_cell(throw, low_first, suits=suits, marked=throw in marked)

    draw_cell = cell or plain_cell
    cells = [draw_cell(throw, first_die < throw.high) for first_die, row in enumerate(dice.grid(), 1) for throw in row]
    return el("div", cells, cls="tg-grid", role="group", aria_label="The 36 ways that two dice can fall")
