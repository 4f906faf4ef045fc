"""The solver's picture of a hand: what any part of it can lead, play or give up, with needless choices left out.

All the hands make one number, eight bits to a seat, so a group of tiles is a mask and playing it is a subtraction.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations
from operator import eq, le

from tiengow.core.combinations import Combination
from tiengow.core.game import Game
from tiengow.core.tiles import Tile

BITS = 8


class Hand:
    """One seat's tiles, in a game where `solo` plays against all the others.

    In its methods, `held` is a mask of the tiles that are still in the hand.
    """

    def __init__(self, game: Game, seat: int, solo: int) -> None:
        ranking = game.ranking
        self.tiles = {1 << (BITS * seat + index): tile for index, tile in enumerate(game.hands[seat])}
        self.sets: dict[int, Combination] = {
            sum(group): found
            for size in range(1, ranking.rules.largest_set + 1)
            for group in combinations(self.tiles, size)
            if (found := ranking.combinations.get(tuple(self.tiles[bit] for bit in group)))
        }
        self._sets_with = {bit: [mask for mask in self.sets if mask & bit and mask != bit] for bit in self.tiles}
        friends: set[Tile] = set()
        enemies: set[Tile] = set()
        for other, tiles in enumerate(game.hands):
            if other != seat:
                (enemies if solo in (seat, other) else friends).update(tiles)
        singles = {tile: ranking.combinations[tile,] for tiles in game.hands for tile in tiles}
        above = {tile: {beater[0] for beater in ranking.beaters(single, single)} for tile, single in singles.items()}
        # For each tile: the others' tiles that it beats, those that beat it, and a rough strength.
        beats = {}
        self._friends_above = {}
        self._enemies_above = {}
        self._tile_strengths = {}
        for bit, tile in self.tiles.items():
            beats[bit] = {other for other in friends | enemies if tile in above[other]}
            self._friends_above[bit] = above[tile] & friends
            self._enemies_above[bit] = above[tile] & enemies
            self._tile_strengths[bit] = len(beats[bit] & enemies) + 8 / (1 + len(above[tile] & enemies)) - tile.rank / 8
        # Where beating is compulsory, a higher tile can be a burden, and so can one that could join a set.
        self._is_within = eq if ranking.rules.must_beat else le
        spares = [bit for bit in self.tiles if not (ranking.rules.must_beat and self._sets_with[bit])]
        self._stand_ins = {
            low: [high for high in spares if self._is_as_safe(high, low) and self._is_within(beats[low], beats[high])]
            for low in self.tiles
        }
        """For each single, those that can do all that it can."""
        # A hand has at most 256 parts, and these caches end with the search.
        self.discards = cache(self._discards)
        self.strength = cache(self._strength)

    def mask(self, tiles: Iterable[Tile]) -> int:
        """Return the mask of some of these tiles."""
        mask = 0
        for tile in tiles:
            mask |= next(bit for bit, held in self.tiles.items() if held is tile and not mask & bit)
        return mask

    def plays(self, held: int, masks: Iterable[int], last: bool) -> list[int]:
        """Return the sets among `masks` that are worth trying, cheapest first. `last` means that nobody plays after."""
        options = self._distinct(held, [mask for mask in masks if mask & held == mask])
        useful: list[int] = []
        for mask in options:
            if mask.bit_count() > 1 or not any(self._is_cheaper(other, mask, held, last) for other in useful):
                useful.append(mask)
        return useful

    def _discards(self, held: int, size: int) -> list[int]:
        """Return the discards that are worth trying, cheapest first."""
        groups = map(sum, combinations([bit for bit in self.tiles if bit & held], size))
        useful = []
        covered: set[int] = set()
        for mask in self._distinct(held, groups):
            rest = held - mask
            swaps = (
                mask - high + low
                for low in self.tiles
                if low & rest and self._in_no_set(low, rest)
                for high in self._stand_ins[low]
                if high & mask
            )
            # Only an earlier choice may stand in for this one, so two equal choices never drop each other.
            if covered.isdisjoint(swaps):
                useful.append(mask)
            covered.add(mask)
        return useful

    def _distinct(self, held: int, masks: Iterable[int]) -> list[int]:
        """Drop masks that repeat another's faces, and put those that leave the strongest hand first."""
        by_faces = {tuple(tile for bit, tile in self.tiles.items() if bit & mask): mask for mask in masks}
        return sorted(by_faces.values(), key=lambda mask: -self.strength(held - mask))

    def _is_cheaper(self, low: int, high: int, held: int, last: bool) -> bool:
        """Return whether playing the single `low` does all that playing `high` would, and keeps as good a hand."""
        if low not in self._stand_ins or high not in self._stand_ins[low] or not self._in_no_set(low, held - high):
            return False
        return last or self._is_as_safe(low, high)

    def _is_as_safe(self, one: int, other: int) -> bool:
        """Return whether `one` loses to no more enemies than `other`, and friends can still take the lead over it."""
        enemies = self._enemies_above
        friends = self._friends_above
        return bool(self._is_within(enemies[one], enemies[other]) and self._is_within(friends[other], friends[one]))

    def _in_no_set(self, bit: int, held: int) -> bool:
        """Return whether a tile makes no set with the other held tiles."""
        return not any(mask & held == mask for mask in self._sets_with[bit])

    def _strength(self, held: int) -> float:
        """Return the rough strength of the held tiles, which is used only to try likely moves first."""
        sets = [mask for mask in self.sets if mask & held == mask and mask not in self.tiles]
        return sum(strength for bit, strength in self._tile_strengths.items() if bit & held) + 3 * len(sets)
