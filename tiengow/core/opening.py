"""The table between the deal and the first lead, where a variant may throw dice and put questions."""

from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from tiengow.core import chance
from tiengow.core.deal import Deal
from tiengow.core.result import Result
from tiengow.core.tiles import Die, Tile, Tiles, face, sorted_tiles, without
from tiengow.core.tricks import NO_TILES, Play


class Swap(NamedTuple):
    """A tile that changed hands in sight of everyone."""

    giver: int
    taker: int
    tile: Tile


class Opening:
    """What has happened before play. All of it is public but `hands`."""

    def __init__(self, deal: Deal) -> None:
        self.deal = deal
        self.hands = list(deal.hands)
        self.plays: tuple[Play, ...] = ()
        self.swaps: tuple[Swap, ...] = ()
        self.shown: tuple[Tiles, ...] = (NO_TILES,) * len(deal.hands)
        """For each seat, the tiles that everyone has seen it hold."""
        self.point: Tile | None = None
        self.result: Result | None = None
        """Set if the hand ends without play."""
        self._dice = _dice(deal)

    @property
    def is_migrating(self) -> bool:
        """Whether the latest move, or else the deal, comes from a record of an earlier version."""
        moves = [play for play in self.plays if play.verb != "throw"]
        return self.deal.migrated is not None and len(moves) <= self.deal.migrated

    def two_dice(self) -> Tile:
        """Throw two dice, without noting it as a move."""
        return face(*next(self._dice))

    def throw(self, seat: int, *, one_die: bool = False) -> Tile:
        """Throw for a seat, note it like a move, and return the face. One die gives the double of its number."""
        thrown = Die.of(next(self._dice)[0]) if one_die else Tiles([self.two_dice()])
        self.plays += (Play(seat, "throw", thrown),)
        return thrown[0]

    def show(self, seat: int, tiles: Iterable[Tile]) -> None:
        """Let everyone see that a seat holds these tiles."""
        known = Counter(self.shown[seat]) | Counter(tiles)
        self._set_shown(seat, known.elements())

    def hand_over(self, giver: int, taker: int, tile: Tile) -> None:
        """Move a tile from one hand to another, in sight of everyone."""
        self.hands[giver] = without(self.hands[giver], [tile])
        self.hands[taker] = sorted_tiles([*self.hands[taker], tile])
        if tile in self.shown[giver]:
            self._set_shown(giver, without(self.shown[giver], [tile]))
        self._set_shown(taker, [*self.shown[taker], tile])
        self.swaps += (Swap(giver, taker, tile),)

    def _set_shown(self, seat: int, tiles: Iterable[Tile]) -> None:
        self.shown = (*self.shown[:seat], sorted_tiles(tiles), *self.shown[seat + 1 :])


def _dice(deal: Deal) -> Iterator[tuple[int, int]]:
    """Yield the deal's scripted throws, then ones seeded by its hands, so that a replay meets the same dice."""
    for scripted in deal.throws:
        yield scripted.high, scripted.low
    rng = Random(" / ".join(map(str, deal.hands)).encode())
    for _ in deal.throws:  # a record scripts the throws so far, and must not change those to come
        chance.throw(rng)
    while True:
        yield chance.die(rng), chance.die(rng)
