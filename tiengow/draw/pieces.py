"""Tiles, dice and their names, as HTML with text alternatives."""

import re
from collections.abc import Iterable
from typing import TypeVar

from tiengow.core import notation
from tiengow.core.errors import RulesError, list_of, of_type, one_of, whole_number
from tiengow.core.language import NP_, cached_by_language, gettext, in_chinese, ngettext, translated
from tiengow.core.names import Name
from tiengow.core.notation import TileLike, TilesLike
from tiengow.core.tiles import Tile
from tiengow.core.words import listing, sentence
from tiengow.core.words import signed as signed
from tiengow.draw import shapes
from tiengow.draw.cards import PACKS, cards
from tiengow.draw.markup import Content, Html, el, join

_T = TypeVar("_T")
_GAP = 4
_MOST_BACKS = 1000


def label(tile: TileLike, face: str = "tiles") -> str:
    """A tile in words: "Heaven 6-6"."""
    tile = notation.tile(tile)
    if checked_look(face) in PACKS:
        return gettext("{cards}, for {pips}", cards=listing(cards(tile, face)), pips=tile)
    return gettext("{name} {pips}", name=tile.name, pips=tile)


def svg(parts: Iterable[str], height: int, words: str, *, alone: bool = False) -> Html:
    """Shapes side by side in one picture. `alone` makes it a whole SVG document."""
    parts = list(parts)
    width = max(len(parts) * (shapes.WIDTH + _GAP) - _GAP, 1)
    moved = [f'<g transform="translate({at * (shapes.WIDTH + _GAP)})">{part}</g>' for at, part in enumerate(parts)]
    return el(
        "svg",
        el("title", words) if alone else None,
        Html("".join(parts[:1] + moved[1:])),
        xmlns="http://www.w3.org/2000/svg" if alone else None,
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        role="img",
        aria_label=words,
    )


def tile(given: TileLike, face: str = "tiles") -> Html:
    """One tile, with a rank badge that shows if the reader has turned badges on."""
    return _tile(notation.tile(given), checked_look(face))


@cached_by_language(None)
def _tile(shown: Tile, look: str) -> Html:
    picture = svg([shapes.tile_shape(shown, look)], shapes.HEIGHT, label(shown, look))
    badge = (
        NP_("a civil tile's badge", "C{rank}") if shown.suit == "civil" else NP_("a military tile's badge", "M{rank}")
    )
    return el("span", picture, cls="tg-tile", data_rank=translated(badge, rank=shown.rank))


def tiles(given: TilesLike, face: str = "tiles", *, size: str = "") -> Html:
    """Tiles in a row, in the order given. `size` is "small", "large" or empty."""
    look = checked_look(face)
    return el("span", [_tile(each, look) for each in notation.tiles(given)], cls=_classes("tg-tiles", size))


def backs(count: int, face: str = "tiles", *, size: str = "") -> Html:
    """Face-down tiles in a row."""
    whole_number("count", count, 0, _MOST_BACKS)
    one = el("span", el("svg", Html(shapes.back_shape(face)), viewBox="0 0 40 96", width=40, height=96), cls="tg-tile")
    words = ngettext("{count} tile face down", "{count} tiles face down", count)
    return el("span", [one] * count, cls=_classes("tg-tiles", size), role="img", aria_label=words)


def dice(throw: TileLike, *, low_first: bool = False, size: str = "") -> Html:
    """Two dice."""
    thrown = notation.tile(throw)
    pips = (thrown.low, thrown.high) if low_first else (thrown.high, thrown.low)
    picture = svg(map(shapes.die_shape, pips), shapes.WIDTH, gettext("dice showing {pips}", pips=listing(pips, "and")))
    return el("span", picture, cls=_classes("tg-dice", size))


def name(names: Name) -> Html:
    """A name in the script that the reader has chosen. All three are there, and the stylesheet shows one."""
    english = sentence(of_type("names", names, Name, "a Name, such as a tile's names").english)
    if in_chinese() or not names.traditional:
        return el("span", english, cls="tg-name")
    return el(
        "span",
        el("span", english, cls="tg-english"),
        el("span", chinese(names.traditional), " ", el("small", names.jyutping), cls="tg-traditional"),
        el("span", chinese(names.simplified, simplified=True), " ", el("small", names.pinyin), cls="tg-simplified"),
        cls="tg-name",
    )


def alias(other: Name) -> Html:
    """Another name for a tile, in whichever of English and Chinese it has."""
    gap = " " if other.english and other.traditional else ""
    return join(other.english, gap, chinese(other.traditional) if other.traditional else None)


def in_cards(view: Html, look: str) -> Html:
    """A view whose prose names cards instead of pips, if that is how its tiles are drawn: "Man (Q♥♦)"."""

    def card(found: re.Match[str]) -> str:
        first, *twin = cards(notation.tile(found[1]), look)
        return first + "".join(each[-1] for each in twin)

    return Html(re.sub('<span class="tg-pips"[^>]*>(.-.)</span>', card, view)) if look in PACKS else view


def chinese(text: str, *, simplified: bool = False) -> Html:
    """Characters, marked so that the right font and voice are used."""
    return el("span", text, lang="zh-Hans" if simplified else "zh-Hant")


def captioned(picture: Content, *captions: Content) -> Html:
    """A picture with lines of small print under it."""
    return el("span", picture, [el("span", line, cls="tg-caption") for line in captions if line], cls="tg-captioned")


def row(*items: Content) -> Html:
    """Pictures side by side, wrapping on a narrow screen."""
    return el("div", *items, cls="tg-row")


def figure(*content: Content, caption: Content = None) -> Html:
    """A still picture for a chapter."""
    return el("figure", *content, el("figcaption", caption) if caption else None, cls="tg-figure")


def answer(*content: Content) -> Html:
    """A worked answer, folded away. Each plain string is a paragraph."""
    parts = [el("p", part) if isinstance(part, str) and not isinstance(part, Html) else part for part in content]
    return el("details", el("summary", "Answer"), el("div", parts, cls="tg-stack"), cls="tg-answer")


def data_table(headings: Iterable[Content], rows: Iterable[Iterable[Content]], caption: str) -> Html:
    """A table whose first column names its rows. It scrolls, by keyboard too, if it cannot fit."""
    body = []
    for first, *cells in (list(each) or [""] for each in list_of("rows", rows, Iterable, "lists")):
        body.append(el("tr", el("th", first, scope="row"), [el("td", cell) for cell in cells]))
    headings = of_type("headings", headings, Iterable, "a list")
    top = el(
        "thead",
        el("tr", [el("th", heading, scope="col") if heading not in ("", None) else el("td") for heading in headings]),
    )
    table = el("table", el("caption", caption), top, el("tbody", body), cls="tg-data")
    return el("div", table, cls="tg-scroll", tabindex=0, role="group", aria_label=caption)


def checked_look(face: str) -> str:
    """Return `face` if it is a look."""
    return face if face == "tiles" else one_of("The face", face, shapes.LOOKS)


def checked_labels(names: Iterable[_T], seats: int) -> list[_T]:
    """The players' names, if there is one for each of so many seats."""
    if len(listed := list_of("names", names, object, "names")) < seats:
        raise RulesError(f"names must have a name for each of the {seats} seats, and has {len(listed)}.")
    return listed


def _classes(kind: str, size: str) -> str:
    return f"{kind} tg-{size}" if size else kind
