"""Two ways to stand playing cards in for the tiles. They are faces, not rules."""

from tiengow.core.errors import one_of
from tiengow.core.tiles import CIVIL, MILITARY, Tile

_PACKS = {
    "red-civil": ("♥♦", "A K Q 10 8 7 6 5 4 3 2", "A♠ A♣ K♠ K♣ Q♠ Q♣ J♠ 10♠ 10♣ 9♠"),
    "black-civil": ("♠♣", "K Q J 9 7 6 5 4 3 2 A", "K♥ K♦ Q♥ Q♦ J♥ J♦ 10♦ 9♥ 9♦ 8♥"),
}
PACKS = tuple(_PACKS)


def cards(tile: Tile, pack: str) -> tuple[str, ...]:
    """The cards that stand for a face: two for a civil tile, one for a military tile."""
    suits, civil, military = _PACKS[one_of("The pack", pack, PACKS)]
    if tile in CIVIL:
        return tuple(civil.split()[CIVIL.index(tile)] + suit for suit in suits)
    return (military.split()[MILITARY.index(tile)],)
