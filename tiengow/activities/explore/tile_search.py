"""Find tiles from what has been typed so far in a search box."""

from tiengow.core import lexicon, notation
from tiengow.core.errors import NotationError, quote
from tiengow.core.language import gettext
from tiengow.core.tiles import FACES, MILITARY, Tile, Tiles


def search(text: str) -> Tiles:
    """Return the faces that a whole or partial name, a number or pips could mean. Raise a NotationError if none."""
    key = lexicon.lookup_key(text)
    if key.isdecimal() and len(key) == 1:
        found = [tile for tile in FACES if int(key) in (tile.high, tile.low)]
        found += [tile for tile in MILITARY if tile.pips == int(key)]
    elif key == "10":
        found = [tile for tile in FACES if tile.pips == 10]
    elif spelt_out := notation.two_halves(text):
        found = [spelt_out]
    else:
        found = sorted(_partial_matches(key))
        try:
            found = [tile for group in notation.readings(text) for tile in group] + found
        except NotationError:
            if not found:
                raise
    found = [tile for tile in found if tile in FACES]
    if not found:
        raise NotationError(gettext("No tile matches {typed}. Try its pips, such as 6-5.", typed=quote(text.strip())))
    return Tiles(dict.fromkeys(found))


def _partial_matches(key: str) -> set[Tile]:
    """Return the faces that have these letters anywhere in a name, or at the start of the name of one of their sets."""
    found: set[Tile] = set()
    for name, groups in lexicon.index().items():
        for group in groups:
            if key and (key in name if len(group) == 1 else name.startswith(key)):
                found.update(group)
    return found
