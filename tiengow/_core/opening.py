"""The table between the deal and the first lead, where a variant may throw dice and put questions."""

from collections.abc import Iterator
from itertools import chain
from random import Random
from typing import NamedTuple

from tiengow._core import chance
from tiengow._core.deal import Deal
from tiengow._core.result import Payment, Result
from tiengow._core.tiles import Tile, Tiles, tidy, without
from tiengow._core.tricks import NO_TILES, Play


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
        self.payments: tuple[Payment, ...] = ()
        self.point: Tile | None = None
        self.result: Result | None = None
        self._dice = chain(deal.throws, _dice(deal))

    def throw(self, seat: int) -> Tile:
        """Throw two dice, and note it like a move."""
        thrown = next(self._dice)
        self.plays += (Play(seat, "throw", Tiles((thrown,))),)
        return thrown

    def show(self, seat: int, tiles: Tiles) -> None:
        """Let everyone see that a seat holds these tiles."""
        known = [tile for tile in self.shown[seat] if tile not in tiles]
        self._set_shown(seat, tidy([*known, *tiles]))

    def hand_over(self, giver: int, taker: int, tile: Tile) -> None:
        """Pass a tile, face up."""
        self.hands[giver] = without(self.hands[giver], [tile])
        self.hands[taker] = tidy([*self.hands[taker], tile])
        if tile in self.shown[giver]:
            self._set_shown(giver, without(self.shown[giver], [tile]))
        self._set_shown(taker, tidy([*self.shown[taker], tile]))
        self.swaps += (Swap(giver, taker, tile),)

    def _set_shown(self, seat: int, tiles: Tiles) -> None:
        self.shown = (*self.shown[:seat], tiles, *self.shown[seat + 1 :])


def _dice(deal: Deal) -> Iterator[Tile]:
    """Throws seeded by the deal, so that an undo or a saved record meets the same ones again."""
    rng = Random(" / ".join(map(str, deal.hands)).encode())
    for _ in deal.throws:
        chance.throw(rng)
    while True:
        yield chance.throw(rng)
