"""The glossary's lists, with characters and readings from the engine's names."""

from tiengow.core.names import TERMS, Name
from tiengow.core.referee import leads
from tiengow.core.tiles import FACES, by_rank
from tiengow.core.words import sentence
from tiengow.draw import pieces
from tiengow.draw.markup import Content, Html, el, join


def words(**meanings: str) -> Html:
    """List words with their meanings, and their Chinese where the engine has it."""
    return _entry_list([_entry(TERMS.get(word, Name(word)), meaning) for word, meaning in meanings.items()])


def tile_names() -> Html:
    """List each rank of tile, with its usual name and the others."""
    entries = []
    for equals in by_rank(FACES):
        tile = equals[0]
        about = join("In 1895: ", el("i", ", ".join(tile.culin)), ". Also ", pieces.aliases(tile), ".")
        entries.append(_entry(tile.names, about, pieces.tiles(equals, size="small")))
    return _entry_list(entries)


def set_names() -> Html:
    """List the names of each set of mixed suits, and of the Supreme."""
    sets = {lead.names: lead.tiles for lead in leads() if len(by_rank(lead.tiles)) > 1}
    return _entry_list([_entry(names, None, pieces.tiles(tiles, size="small")) for names, tiles in sets.items()])


def _entry(names: Name, meaning: Content, picture: Content = None) -> Html:
    """Draw one list item: a name, its Cantonese and Mandarin readings, its meaning and a picture."""
    cantonese = el("small", pieces.chinese(names.traditional), " ", names.jyutping)
    mandarin = el("small", pieces.chinese(names.simplified, simplified=True), " ", names.pinyin)
    readings = names.traditional and el("span", cantonese, " ", mandarin)
    return el("li", el("span", el("b", sentence(names.english)), readings, meaning and el("span", meaning)), picture)


def _entry_list(entries: list[Html]) -> Html:
    return el("ul", entries, cls="tg-glossary tg-no-badges")
