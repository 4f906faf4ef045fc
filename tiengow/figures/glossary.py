"""The glossary's lists, with characters and readings from the engine's names. Search puts these entries first."""

import re
from collections.abc import Iterable
from itertools import permutations

from tiengow.core import lexicon
from tiengow.core.language import gettext, in_chinese, translated
from tiengow.core.names import TERMS, Name
from tiengow.core.referee import leads
from tiengow.core.tiles import FACES, PICTURES, Tile, Tiles
from tiengow.core.words import commas, ordinal, sentence
from tiengow.draw import pieces
from tiengow.draw.markup import Content, Html, el, join, unbroken
from tiengow.figures.definitions import DEFINITIONS

_SPELLINGS = ("123456", lexicon.NUMBERS, "一二三四五六", "么二三四五六")


def table_words() -> Html:
    """List the words of the table."""
    return words(**DEFINITIONS)


def words(**meanings: str) -> Html:
    """List words with their meanings, and their Chinese where the engine has it."""
    entries = []
    for word, meaning in meanings.items():
        names = TERMS.get(word, Name(word))
        title = names.traditional if in_chinese() and names.traditional else sentence(translated(word))
        (tiles,) = lexicon.index().get(lexicon.lookup_key(word), [Tiles()])  # a Supreme has some
        entries.append(_entry(word, title, names, unbroken(meaning), _names_of(tiles), tiles))
    return _entry_list(entries)


def tile_names() -> Html:
    """List each tile, with its rank, its usual name and the others."""
    entries = []
    for tile in FACES:
        pips = [
            f"{spelling[one - 1]} {spelling[other - 1]}"
            for spelling in _SPELLINGS
            for one, other in permutations((tile.high, tile.low))
        ]
        title = f"{translated(tile.name)} {tile}"
        short = tile.name.partition("'")[0]  # "Tiger" is Khorol's when it is typed, but this one's first in a search
        double = f"double {tile.high}" if tile.high == tile.low else ""
        others = [*pips, short, double, *_names_of(Tiles([tile]))]
        entries.append(_entry(f"tile {tile}", title, tile.names, _about(tile), others, Tiles([tile])))
    return _entry_list(entries)


def set_names() -> Html:
    """List the names of each set of mixed suits."""
    sets = {lead.names: lead for lead in leads() if len({tile.suit for tile in lead.tiles}) > 1}
    entries = []
    for names, lead in sets.items():
        entries.append(_entry(f"set {names.english}", sentence(translated(lead.name)), names, None, [], lead.tiles))
    return _entry_list(entries)


def khorol_names() -> Html:
    """List the tiles of Khorol."""
    entries = []
    for tile in PICTURES:
        rank = f"In Khorol, {ordinal(tile.rank)} of {len(PICTURES)}."
        alone = Tiles([tile])
        entries.append(_entry(f"khorol {tile}", tile.name, tile.names, rank, _names_of(alone), alone))
    return _entry_list(entries)


def _about(tile: Tile) -> Html:
    count = max(other.rank for other in FACES if other.suit == tile.suit)
    suit = sentence(translated(TERMS[tile.suit].english))
    rank = gettext("{suit}, {place} of {count}.", suit=suit, place=ordinal(tile.rank), count=count)
    if not in_chinese():
        return join(rank, " Also ", pieces.aliases(tile), ". In 1895: ", el("i", ", ".join(tile.culin)), ".")
    others = [name.traditional for name in (tile.names, *tile.aliases) if name.traditional not in translated(tile.name)]
    return join(rank, others and gettext("Also {names}.", names=commas(others)))


def _names_of(tiles: Tiles) -> list[str]:
    """Every name by which these tiles can be typed."""
    return [key for key, groups in lexicon.index().items() if tiles in groups]


def _entry(anchor: str, title: str, names: Name, meaning: Content, others: Iterable[str], tiles: Tiles) -> Html:
    """Draw one list item: a title, its readings, its meaning and a picture. A search for any of its names finds it."""
    cantonese = el("small", pieces.chinese(names.traditional), " ", names.jyutping)
    mandarin = el("small", pieces.chinese(names.simplified, simplified=True), " ", names.pinyin)
    readings = names.traditional and not in_chinese() and el("span", cantonese, " ", mandarin)
    return el(
        "li",
        el("span", el("b", title), readings, meaning and el("span", meaning)),
        pieces.tiles(tiles, size="small") if tiles else None,
        id=re.sub(r"\W+", "-", anchor).lower(),
        data_names="|".join(filter(None, [title, *names, *others])),
    )


def _entry_list(entries: list[Html]) -> Html:
    return el("ul", entries, cls="tg-glossary tg-no-badges")
