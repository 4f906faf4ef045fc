"""How the engine's objects show themselves in a notebook."""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from typing import Any

from tiengow import dice, turning
from tiengow.bots import Hint, Mistake
from tiengow.core.combinations import Combination, Verdict
from tiengow.core.game import Game
from tiengow.core.match import Match
from tiengow.core.referee import JudgedTrick
from tiengow.core.result import Payment, Result
from tiengow.core.rules import Rules
from tiengow.core.tiles import Tile, Tiles
from tiengow.core.tricks import Move, Play, Trick
from tiengow.core.view import View
from tiengow.core.words import listing
from tiengow.draw import advice, endings, pieces, scores, shapes
from tiengow.draw.felt import table
from tiengow.draw.layouts import steps
from tiengow.draw.markup import Content, el, join, unbroken
from tiengow.draw.tricks import trick

_MOST_ITEMS = 200


def svg_of(tiles: Sequence[Tile], name: str = "") -> str:
    """Return a whole SVG document that shows some tiles."""
    words = listing(map(pieces.label, tiles), "and") if tiles else "no tiles"
    label = f"{name}: {words}" if name else words
    return str(pieces.svg(map(shapes.tile_shape, tiles), shapes.HEIGHT, label, standalone=True))


def svg_of_dice(throw: Tile) -> str:
    """Return a whole SVG document that shows a throw of two dice."""
    parts = map(shapes.die_shape, (throw.high, throw.low))
    return str(pieces.svg(parts, shapes.WIDTH, f"a throw of {pieces.label(throw)}", standalone=True))


def html_of(result: object) -> str | None:
    """Return a result as HTML with its own styles. A list that is empty or very long is left to its repr."""
    if isinstance(result, list | tuple) and not 0 < len(result) <= _MOST_ITEMS:
        return None
    return join(_picture(result))._repr_html_()


def _picture(thing: Any) -> Content:
    """Draw a result, or any part of one."""
    match thing:
        case Game():
            settlement = scores.settlement(thing.result, thing.names) if thing.is_over else None
            correction = thing.correction()
            return join(endings.open_table(thing), settlement, correction and el("p", correction, cls="tg-note"))
        case Match():
            return join(scores.totals(thing.totals, thing.game.names), _picture(thing.game))
        case dice.Game():
            return scores.totals(thing.totals, [f"Seat {seat}" for seat in range(thing.players)])
        case turning.Game():
            return _data(dict(zip(("Seat 0", "Seat 1"), thing.won, strict=True)))
        case dice.Throw():
            return steps([(pieces.dice(thing.tile, size="small"), unbroken(thing.text))])
        case View():
            return join(table(thing), pieces.row(pieces.tiles(thing.hand)))
        case JudgedTrick():
            return trick(thing.trick, verdicts=thing.verdicts)
        case Trick():
            return trick(thing)
        case Result():
            return scores.settlement(thing)
        case Payment():
            return scores.payments([thing])
        case Verdict():
            return el("p", thing.text, cls="tg-note tg-right" if thing.beats else "tg-note tg-wrong")
        case Tile() | Tiles():
            return pieces.tiles(thing, size="small")
        case Combination():
            return pieces.captioned(_picture(thing.tiles), pieces.name(thing.names))
        case Hint():
            return advice.hint_card(thing)
        case Mistake():
            cost = el("p", el("b", f"Move {thing.index} cost {thing.cost:.1f} ± {thing.error:.1f} points."))
            return el("section", cost, advice.mistake_card(thing, thing.reason), cls="tg-mistake tg-stack")
        case Move():
            return pieces.captioned(_picture(thing.tiles), thing.verb)
        case Play():
            return pieces.captioned(_picture(thing.tiles), f"seat {thing.seat}", thing.verb)
    return _data(thing)


def _part(value: object) -> Content:
    """Draw one field of a record. Rules would bury the rest, so they go by their text."""
    return value.to_text() if isinstance(value, Rules) else _picture(value)


def _data(thing: Any) -> Content:
    """Draw what has no picture of its own: a record as a table of its fields, and a list item by item."""
    if is_dataclass(thing):
        return _data({field.name: getattr(thing, field.name) for field in fields(thing)})
    if hasattr(thing, "_asdict"):
        return _data(thing._asdict())
    if isinstance(thing, dict):
        rows = [el("tr", el("th", _picture(key), scope="row"), el("td", _part(thing[key]))) for key in thing]
        return el("table", el("tbody", rows), cls="tg-data")
    if not isinstance(thing, list | tuple) or all(isinstance(item, int | str) for item in thing):
        return f"{thing:.4g}" if isinstance(thing, float) else str(thing)
    return el("div", map(_picture, thing), cls="tg-row tg-items")
