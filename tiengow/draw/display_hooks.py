"""How the engine's objects show themselves in a notebook."""

from collections.abc import Sequence

from tiengow.core.game import Game
from tiengow.core.result import Result
from tiengow.core.tiles import Tile
from tiengow.core.tricks import Trick
from tiengow.core.view import View
from tiengow.core.words import listing
from tiengow.draw import endings, pieces, scores, shapes
from tiengow.draw.felt import table
from tiengow.draw.markup import el, join
from tiengow.draw.tricks import trick


def svg_of(tiles: Sequence[Tile], name: str = "") -> str:
    """Return a whole SVG document that shows some tiles."""
    words = listing(map(pieces.label, tiles), "and") if tiles else "no tiles"
    label = f"{name}: {words}" if name else words
    return str(pieces.svg(map(shapes.tile_shape, tiles), shapes.HEIGHT, label, standalone=True))


def svg_of_dice(throw: Tile) -> str:
    """Return a whole SVG document that shows a throw of two dice."""
    parts = map(shapes.die_shape, (throw.high, throw.low))
    return str(pieces.svg(parts, shapes.WIDTH, f"a throw of {pieces.label(throw)}", standalone=True))


def html_of_trick(shown: Trick) -> str:
    """Return a trick as HTML with its own styles."""
    return trick(shown)._repr_html_()


def html_of_result(result: Result) -> str:
    """Return a hand's settlement as HTML with its own styles."""
    return scores.settlement(result)._repr_html_()


def html_of_view(view: View) -> str:
    """Return the table and one seat's hand as HTML with its own styles."""
    return join(table(view), pieces.row(pieces.tiles(view.hand)))._repr_html_()


def html_of_game(game: Game) -> str:
    """Return HTML that shows every hand beside its play, and the settlement if there is one."""
    settlement = scores.settlement(game.result, game.names) if game.is_over else None
    correction = game.correction()
    note = correction and el("p", correction, cls="tg-note")
    return join(endings.open_table(game), settlement, note)._repr_html_()
