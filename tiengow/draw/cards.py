"""Three ways to use playing cards in place of the tiles. They change only the look, and no rule."""

from tiengow.core.errors import one_of
from tiengow.core.tiles import CIVIL, MILITARY, Tile

# For each pack: the two civil suits, the civil ranks from high to low, and the military cards from high to low.
_PACKS = {
    "red-civil": ("♥♦", "A K Q 10 8 7 6 5 4 3 2", "A♠ A♣ K♠ K♣ Q♠ Q♣ J♠ 10♠ 10♣ 9♠"),
    "black-civil": ("♠♣", "K Q J 9 7 6 5 4 3 2 A", "K♥ K♦ Q♥ Q♦ J♥ J♦ 10♦ 9♥ 9♦ 8♥"),
    "pagat": ("♠♣", "A K Q 10 9 8 7 6 5 4 3", "A♥ A♦ K♥ K♦ Q♥ Q♦ J♥ 10♥ 10♦ 2♥"),
}
PACKS = tuple(_PACKS)


def cards(tile: Tile, pack: str) -> tuple[str, ...]:
    """Return the cards that stand for a face: two for a civil tile, and one for a military tile."""
    suits, civil, military = _PACKS[one_of("The pack", pack, PACKS)]
    if tile in CIVIL:
        return tuple(civil.split()[CIVIL.index(tile)] + suit for suit in suits)
    return (military.split()[MILITARY.index(tile)],)
