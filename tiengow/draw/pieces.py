"""Tiles, dice and their names, as HTML with text alternatives."""

import re
from collections.abc import Iterable, Mapping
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
from tiengow.draw.markup import Content, Html, el, separated

_T = TypeVar("_T")
_GAP = 4
_MOST_BACKS = 1000


def label(tile: TileLike, face: str = "tiles") -> str:
    """Return a tile in words, such as "Heaven 6-6"."""
    tile = notation.tile(tile)
    look = _checked_look(face)
    if not tile.pips:
        return translated(tile.name)
    if look in PACKS:
        return gettext("{cards}, for {pips}", cards=listing(cards(tile, look)), pips=tile)
    return gettext("{name} {pips}", name=tile.name, pips=tile)


def svg(parts: Iterable[str], height: int, words: str, *, standalone: bool = False) -> Html:
    """Put shapes side by side in one picture, labelled with `words`. `standalone` makes it a whole SVG document."""
    step = shapes.WIDTH + _GAP
    moved = [f'<g transform="translate({at * step})">{part}</g>' if at else part for at, part in enumerate(parts)]
    width = max(len(moved) * step - _GAP, 1)
    return el(
        "svg",
        standalone and el("title", words),
        Html("".join(moved)),
        xmlns="http://www.w3.org/2000/svg" if standalone else None,
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        role="img",
        aria_label=words,
    )


def tile(given: TileLike, face: str = "tiles") -> Html:
    """Draw one tile, with a rank badge that shows if the reader has turned badges on."""
    return _tile(notation.tile(given), _checked_look(face))


@cached_by_language(None)
def _tile(shown: Tile, look: str) -> Html:
    picture = svg([shapes.tile_shape(shown, look)], shapes.HEIGHT, label(shown, look))
    if not shown.pips:  # its rank is part of its picture
        return el("span", picture, cls="tg-tile tg-wooden")
    badge = (
        NP_("a civil tile's badge", "C{rank}") if shown.suit == "civil" else NP_("a military tile's badge", "M{rank}")
    )
    return el("span", picture, cls="tg-tile", data_rank=translated(badge, rank=shown.rank))


def tiles(given: TilesLike, face: str = "tiles", *, size: str = "") -> Html:
    """Draw tiles in a row, in the order given. `size` is "small", "large" or empty."""
    look = _checked_look(face)
    return el("span", [_tile(shown, look) for shown in notation.tiles(given)], cls=_sized("tg-tiles", size))


def backs(count: int, face: str = "tiles", *, size: str = "") -> Html:
    """Draw face-down tiles in a row."""
    whole_number("count", count, 0, _MOST_BACKS)
    back = el("span", el("svg", Html(shapes.back_shape(face)), viewBox="0 0 40 96", width=40, height=96), cls="tg-tile")
    words = ngettext("{count} tile face down", "{count} tiles face down", count)
    return el("span", [back] * count, cls=_sized("tg-tiles", size), role="img", aria_label=words)


def dice(throw: TileLike, *, low_first: bool = False, size: str = "") -> Html:
    """Draw a throw of two dice, with the higher first unless `low_first`."""
    thrown = notation.domino(throw)
    pips = (thrown.low, thrown.high) if low_first else (thrown.high, thrown.low)
    picture = svg(map(shapes.die_shape, pips), shapes.WIDTH, gettext("dice showing {pips}", pips=listing(pips, "and")))
    return el("span", picture, cls=_sized("tg-dice", size))


def name(names: Name) -> Html:
    """Write a name in English and in both Chinese scripts. The stylesheet shows the one that the reader chose."""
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


def aliases(named: Tile) -> Html:
    """List a tile's other names with commas between, each in whichever of English and Chinese it has."""
    names = []
    for alias in named.aliases:
        forms = [alias.english, alias.traditional and chinese(alias.traditional)]
        names.append(separated(" ", filter(None, forms)))
    return separated(", ", names)


def in_cards(view: Html, look: str) -> Html:
    """Replace the pips in a view's prose with cards, as in "Man (Q♥♦)", if the look is a pack of cards."""

    def card(match: re.Match[str]) -> str:
        first, *others = cards(notation.tile(match[1]), look)
        return first + "".join(other[-1] for other in others)  # of a twin, only the suit

    return Html(re.sub('<span class="tg-pips"[^>]*>(.-.)</span>', card, view)) if look in PACKS else view


def chinese(text: str, *, simplified: bool = False) -> Html:
    """Mark characters as Chinese, so that the right font and voice are used."""
    return el("span", text, lang="zh-Hans" if simplified else "zh-Hant")


def captioned(picture: Content, *captions: Content) -> Html:
    """Put lines of small print under a picture."""
    return el("span", picture, [el("span", line, cls="tg-caption") for line in captions if line], cls="tg-captioned")


def row(*items: Content) -> Html:
    """Put pictures side by side. They wrap on a narrow screen."""
    return el("div", *items, cls="tg-row")


def figure(*content: Content, caption: Content = None) -> Html:
    """Wrap pictures as a figure for a chapter, with an optional caption."""
    return el("figure", *content, el("figcaption", caption) if caption else None, cls="tg-figure")


def counters(counts: Mapping[str, Content]) -> Html:
    """Draw numbers side by side, each under its label."""
    return el("ul", [el("li", el("span", words), el("b", count)) for words, count in counts.items()], cls="tg-totals")


def answer(*content: Content) -> Html:
    """Fold a worked answer away. Each plain string becomes a paragraph."""
    parts = [el("p", part) if isinstance(part, str) and not isinstance(part, Html) else part for part in content]
    return el("details", el("summary", "Answer"), el("div", parts, cls="tg-stack"), cls="tg-answer")


def data_table(headings: Iterable[Content], rows: Iterable[Iterable[Content]], caption: str) -> Html:
    """Draw a table whose first column names its rows. It scrolls, by keyboard too, if it cannot fit."""
    body = []
    for values in list_of("rows", rows, Iterable, "lists"):
        first, *cells = list(values) or [""]
        body.append(el("tr", el("th", first, scope="row"), [el("td", cell) for cell in cells]))
    headings = of_type("headings", headings, Iterable, "a list")
    top = [el("td") if heading in ("", None) else el("th", heading, scope="col") for heading in headings]
    table = el("table", el("caption", caption), el("thead", el("tr", top)), el("tbody", body), cls="tg-data")
    return el("div", table, cls="tg-scroll", tabindex=0, role="group", aria_label=caption)


def _checked_look(face: str) -> str:
    """Return `face` if it is a look. The usual one is asked for hundreds of times in a view, so it goes first."""
    return face if face == "tiles" else one_of("The face", face, shapes.LOOKS)


def checked_labels(names: Iterable[_T], seats: int) -> list[_T]:
    """Return the players' names as a list, or raise `RulesError` if there are fewer than `seats`."""
    listed = list_of("names", names, object, "names")
    if len(listed) < seats:
        raise RulesError(f"names must have a name for each of the {seats} seats, and has {len(listed)}.")
    return listed


def _sized(cls: str, size: str) -> str:
    """Add the class for a size, if there is one, to a class name."""
    return f"{cls} tg-{size}" if size else cls
