"""A ranking as bit masks, so that a hand can be played out in microseconds.

Every tile of the set has a bit, and so has every group of tiles that makes a combination. A hand is one
number, with the bits of all that it could lead. Bits run from singles to quadruples and from weak to
strong, so the lowest bit of `hand & beaters` is the cheapest winner.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, product

from tiengow.core.combinations import Combination, Ranking, size
from tiengow.core.tiles import FACES, Tile, Tiles, sorted_tiles


class Group:
    """Particular tiles that make a combination."""

    __slots__ = ("beaters", "bit", "combination", "finishes", "pays", "rest", "size", "tiles")

    def __init__(self, combination: Combination, tiles: int, bit: int, ranking: Ranking) -> None:
        self.combination, self.tiles, self.bit, self.size = combination, tiles, bit, size(combination)
        self.rest = -1
        """`hand & rest` is the hand without these tiles."""
        self.beaters = 0
        """What beats it when it is led."""
        self.pays = ranking.is_prized(combination)
        """Whether leading it may earn more than its stacks."""
        lasts = (combination, *ranking.beaters(combination, combination).values())
        self.finishes = any(ranking.finish(combination, best) for best in lasts)
        """Whether leading it to the last trick may multiply the debts."""


class Model:
    """Every group of one ranking. Get it from `model_of`."""

    def __init__(self, ranking: Ranking) -> None:
        self.ranking = ranking
        shares = {tile: _share(ranking, tile) for tile in FACES}
        self.faces = sorted(ranking.full_set, key=shares.__getitem__)
        """The face of each single's bit."""
        self.copies = {face: [1 << at for at, tile in enumerate(self.faces) if tile is face] for face in FACES}
        self.singles = (1 << len(self.faces)) - 1
        found = [(ranking.combinations[(tile,)], 1 << at) for at, tile in enumerate(self.faces)]
        sets = [each for each in ranking.combinations.values() if len(each.tiles) > 1]
        for each in sorted(sets, key=lambda each: (len(each.tiles), -each.rank)):
            choices = [combinations(self.copies[face], each.tiles.count(face)) for face in dict.fromkeys(each.tiles)]
            found += [(each, sum(map(sum, chosen))) for chosen in product(*choices)]
        self.groups = [Group(each, tiles, 1 << at, ranking) for at, (each, tiles) in enumerate(found)]
        self.everything = (1 << len(found)) - 1
        self.face_down = {verb: Group(each, 0, 0, ranking) for verb, each in ranking.face_down_leads.items()}
        self.by_tiles = {group.tiles: group for group in self.groups}
        self.masks: dict[tuple[Tile, ...], int] = dict.fromkeys(ranking.combinations, 0)
        """For each combination, the groups that make it."""
        self._link()
        self._bars: dict[tuple[Group, Group], int] = {}
        self._bytes = [self._byte_table(start) for start in range(0, len(self.faces), 8)]

    def hand(self, tiles: int) -> int:
        """The hand that some tiles make."""
        hand = self.everything
        for table in self._bytes:
            hand &= table[tiles & 255]
            tiles >>= 8
        return hand

    def place(self, tiles: Iterable[Tile], among: int = -1) -> int:
        """Bits for some faces, each the highest copy that is free."""
        free = among
        for tile in tiles:
            free ^= next(bit for bit in reversed(self.copies[tile]) if bit & free)
        return free ^ among

    def tiles(self, hand: int) -> Tiles:
        """The faces in a hand."""
        return sorted_tiles(self.faces[bit.bit_length() - 1] for bit in bits(hand & self.singles))

    def each(self, mask: int) -> list[Group]:
        """The groups in a mask, weakest first."""
        found, groups = [], self.groups
        while mask:
            bit = mask & -mask
            found.append(groups[bit.bit_length() - 1])
            mask ^= bit
        return found

    def lowest(self, mask: int) -> Group:
        """The weakest group in a mask."""
        return self.groups[(mask & -mask).bit_length() - 1]

    def bar(self, lead: Group, best: Group) -> int:
        """What beats the best play of a trick."""
        if (found := self._bars.get((lead, best))) is None:
            found = self._bars[lead, best] = self.beaters(lead.combination, best.combination)
        return found

    def beaters(self, lead: Combination, best: Combination) -> int:
        """The same as `bar`, for combinations."""
        return sum(self.masks[tiles] for tiles in self.ranking.beaters(best, lead))

    def _link(self) -> None:
        using = dict.fromkeys(bits(self.singles), 0)
        for group in self.groups:
            self.masks[group.combination.tiles] |= group.bit
            for tile in bits(group.tiles):
                using[tile] |= group.bit
        for group in (*self.groups, *self.face_down.values()):
            group.rest = self.everything
            for tile in bits(group.tiles):
                group.rest &= ~using[tile]
            group.beaters = self.beaters(group.combination, group.combination)

    def _byte_table(self, start: int) -> list[int]:
        """For each choice among eight tiles, the groups that need none of those left out."""
        table = [self.everything]
        for single in self.groups[start : start + 8]:
            table = [hand & single.rest for hand in table] + table
        return table


@lru_cache(maxsize=32)
def model_of(ranking: Ranking) -> Model:
    """The model of a ranking, made once."""
    return Model(ranking)


def bits(mask: int) -> Iterator[int]:
    """Each bit of a mask, lowest first."""
    while mask:
        bit = mask & -mask
        yield bit
        mask ^= bit


def _share(ranking: Ranking, tile: Tile) -> float:
    """The share of its own suit that a tile beats."""
    singles = [ranking.combinations[(each,)] for each in ranking.full_set]
    suit = [each for each in singles if each.kind == ranking.combinations[(tile,)].kind]
    return sum((tile,) in ranking.beaters(each, each) for each in suit) / len(suit)
