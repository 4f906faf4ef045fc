"""The solver's picture of a hand: what any part of it can lead, play or give up, with needless choices left out.

All the hands make one number, eight bits to a seat, so a group of tiles is a mask and playing it is a subtraction.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations

from tiengow.core.combinations import Combination, Ranking
from tiengow.core.tiles import Tile, Tiles

BITS = 8


class Hand:
    """One seat's tiles. `friends` and `enemies` are the other tiles at the table, on its side and against it."""

    def __init__(self, seat: int, tiles: Tiles, friends: Sequence[Tile], enemies: Sequence[Tile], ranking: Ranking):
        self.tiles = {1 << (BITS * seat + at): tile for at, tile in enumerate(tiles)}
        self.all = sum(self.tiles)
        self.sets: dict[int, Combination] = {
            sum(group): found
            for size in range(1, ranking.rules.largest_set + 1)
            for group in combinations(self.tiles, size)
            if (found := ranking.combinations.get(tuple(self.tiles[bit] for bit in group)))
        }
        self._sets_with = {bit: [mask for mask in self.sets if mask & bit and mask != bit] for bit in self.tiles}
        self._must_beat = ranking.rules.must_beat
        singles = {tile: ranking.combinations[tile,] for tile in (*tiles, *friends, *enemies)}
        above = {tile: {group[0] for group in ranking.beaters(one, one)} for tile, one in singles.items()}
        held = self.tiles.items()
        self._beats = {bit: {other for other in (*friends, *enemies) if tile in above[other]} for bit, tile in held}
        self._friends_above = {bit: above[tile].intersection(friends) for bit, tile in held}
        self._enemies_above = {bit: above[tile].intersection(enemies) for bit, tile in held}
        self._worth = {
            bit: len(self._beats[bit].intersection(enemies)) + 8 / (1 + len(self._enemies_above[bit])) - tile.rank / 8
            for bit, tile in held
        }
        # Where beating is compulsory, a tile that could join a set is a burden too.
        spares = [bit for bit in self.tiles if not (self._must_beat and self._sets_with[bit])]
        self._betters = {low: [high for high in spares if self._as_good(high, low)] for low in self.tiles}
        # A hand has at most 256 parts, and these caches end with the search.
        self.discards, self.worth = cache(self._discards), cache(self._worth_of)

    def mask(self, tiles: Iterable[Tile]) -> int:
        """The mask of some of these tiles."""
        mask = 0
        for tile in tiles:
            mask |= next(bit for bit, held in self.tiles.items() if held is tile and not mask & bit)
        return mask

    def plays(self, held: int, masks: Iterable[int], last: bool) -> list[int]:
        """The sets among `masks` that are worth trying, cheapest first. `last` means that nobody plays after."""
        options = self._distinct(held, [mask for mask in masks if mask & held == mask])
        kept: list[int] = []
        for mask in options:
            if mask.bit_count() > 1 or not any(self._cheaper(other, mask, held, last) for other in kept):
                kept.append(mask)
        return kept

    def _discards(self, held: int, size: int) -> list[int]:
        """The discards that are worth trying, cheapest first."""
        groups = map(sum, combinations([bit for bit in self.tiles if bit & held], size))
        kept, covered = [], set[int]()
        for mask in self._distinct(held, groups):
            rest = held - mask
            swaps = (
                mask - high + low
                for low in self.tiles
                if low & rest and self._alone(low, rest)
                for high in self._betters[low]
                if high & mask
            )
            # Only an earlier choice may stand in for this one, so two equal choices never drop each other.
            if covered.isdisjoint(swaps):
                kept.append(mask)
            covered.add(mask)
        return kept

    def _distinct(self, held: int, masks: Iterable[int]) -> list[int]:
        """One mask for each choice of faces, those that leave the best hand first."""
        by_faces = {tuple(tile for bit, tile in self.tiles.items() if bit & mask): mask for mask in masks}
        return sorted(by_faces.values(), key=lambda mask: -self.worth(held - mask))

    def _cheaper(self, low: int, high: int, held: int, last: bool) -> bool:
        """Whether playing the single `low` does all that playing `high` would, and keeps as good a hand."""
        if low not in self._betters or high not in self._betters[low] or not self._alone(low, held - high):
            return False
        return last or self._as_good(low, high, beating=False)

    def _as_good(self, high: int, low: int, beating: bool = True) -> bool:
        """Whether one single can always stand in for another. A friend may need to overtake it, to take the lead."""
        facts = [
            (self._enemies_above[high], self._enemies_above[low]),
            (self._friends_above[low], self._friends_above[high]),
            *([(self._beats[low], self._beats[high])] if beating else []),
        ]
        # Where beating is compulsory a higher tile can be a burden, so only its equal will do.
        return all(less == more if self._must_beat else less <= more for less, more in facts)

    def _alone(self, bit: int, held: int) -> bool:
        return not any(mask & held == mask for mask in self._sets_with[bit])

    def _worth_of(self, held: int) -> float:
        """A rough strength, used only to try likely moves first."""
        sets = sum(mask & held == mask for mask in self.sets if mask not in self.tiles)
        return sum(worth for bit, worth in self._worth.items() if bit & held) + 3 * sets
