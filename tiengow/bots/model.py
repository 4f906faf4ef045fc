"""A ranking as bit masks, so that a hand can be played out in microseconds.

Every tile of the set has a bit, and so has every group of tiles that makes a combination. A hand is one
number, with the bits of all that it could lead. Bits run from singles to quadruples and from weak to
strong, so the lowest bit of `hand & beaters` is the cheapest winner.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations, product

from tiengow.core.combinations import Combination, Ranking, size
from tiengow.core.tiles import Tile, Tiles, sorted_tiles
from tiengow.core.view import View


class Group:
    """Particular tiles that make a combination."""

    def __init__(self, combination: Combination, tiles: int, bit: int, ranking: Ranking) -> None:
        self.combination = combination
        self.tiles = tiles
        """The bits of its tiles."""
        self.bit = bit
        self.size = size(combination)
        self.disjoint = -1
        """The groups that share no tile with this one, so `hand & disjoint` is the hand after playing it."""
        self.beaters = 0
        """The groups that beat it when it is led."""
        self.pays = ranking.is_prized(combination)
        """Whether leading it may earn more than its stacks."""
        winners = (combination, *ranking.beaters(combination, combination).values())
        self.finishes = any(ranking.finish(combination, best) for best in winners)
        """Whether leading it to the last trick may multiply the debts."""


class BitModel:
    """The bits of every tile and group of one ranking. Get it from `model_of`."""

    def __init__(self, ranking: Ranking) -> None:
        self.ranking = ranking
        strengths = {face: _share_beaten(ranking, face) for face in ranking.faces}
        faces = sorted(ranking.full_set, key=strengths.__getitem__)
        self.singles = (1 << len(faces)) - 1
        self._copies = {face: sum(1 << at for at, tile in enumerate(faces) if tile is face) for face in ranking.faces}
        self.groups = [
            Group(ranking.combinations[face,], bit, bit, ranking)
            for face, bit in zip(faces, bits(self.singles), strict=True)
        ]
        self._add_sets()
        self.everything = (1 << len(self.groups)) - 1
        self.face_down_leads = {
            verb: Group(combination, 0, 0, ranking) for verb, combination in ranking.face_down_leads.items()
        }
        self.by_tiles = {group.tiles: group for group in self.groups}
        self.masks: dict[tuple[Tile, ...], int] = dict.fromkeys(ranking.combinations, 0)
        """For each combination, the groups that make it."""
        # A search asks these again and again.
        self.groups_in = lru_cache(maxsize=1024)(self._groups_in)
        self.beaters = cache(self._beaters)
        self._link_groups()
        singles = self.groups_in(self.singles)
        self._byte_tables = [self._byte_table(singles[start : start + 8]) for start in range(0, len(singles), 8)]

    def hand_of(self, tiles: int) -> int:
        """Return the hand that some tiles make: their own bits, and those of every set among them."""
        hand = self.everything
        for table in self._byte_tables:
            hand &= table[tiles & 255]
            tiles >>= 8
        return hand

    def bits_of(self, faces: Iterable[Tile], among: int = -1) -> int:
        """Return the bits of some faces, each the highest copy in `among` that is not yet taken."""
        free = among
        for face in faces:
            free ^= 1 << (self._copies[face] & free).bit_length() - 1
        return free ^ among

    def faces_of(self, hand: int) -> Tiles:
        """Return the faces in a hand."""
        return sorted_tiles([single.combination.tiles[0] for single in self.groups_in(hand & self.singles)])

    def masks_of(self, view: View, *, counting: bool) -> tuple[int, int, int]:
        """Return a view's hand, its unseen tiles as a hand if `counting`, and the groups that it may play face up."""
        tiles = self.bits_of(view.hand)
        playable = sum([self.masks[move.tiles] for move in view.legal_moves() if move.verb == "play"])
        hand = self.hand_of(tiles)
        if not counting:
            return hand, 0, hand & playable
        seen = [tile for trick in view.tricks_so_far for play in trick.plays for tile in play.tiles]
        return hand, self.hand_of(self.singles ^ tiles ^ self.bits_of(seen, ~tiles)), hand & playable

    def weakest(self, mask: int) -> Group:
        """Return the group of a mask's lowest bit."""
        return self.groups[(mask & -mask).bit_length() - 1]

    def strongest(self, mask: int) -> Group:
        """Return the group of a mask's highest bit."""
        return self.groups[mask.bit_length() - 1]

    def _groups_in(self, mask: int) -> list[Group]:
        """Return the groups in a mask, weakest first."""
        return [self.groups[bit.bit_length() - 1] for bit in bits(mask)]

    def _beaters(self, lead: Group, best: Group) -> int:
        """Return the groups that beat the best play of a trick."""
        return sum(self.masks[tiles] for tiles in self.ranking.beaters(best.combination, lead.combination))

    def _add_sets(self) -> None:
        """Add a group for each way to make each combination of two or more tiles, smaller and weaker first."""
        for combination in sorted(
            self.ranking.combinations.values(), key=lambda combination: (len(combination.tiles), -combination.rank)
        ):
            if len(combination.tiles) > 1:
                counts = Counter(combination.tiles)
                ways = [combinations(bits(self._copies[face]), count) for face, count in counts.items()]
                for copies in product(*ways):
                    self.groups.append(Group(combination, sum(map(sum, copies)), 1 << len(self.groups), self.ranking))

    def _link_groups(self) -> None:
        """Fill in `masks`, and each group's `disjoint` and `beaters`."""
        groups_with = dict.fromkeys(bits(self.singles), 0)
        for group in self.groups:
            self.masks[group.combination.tiles] |= group.bit
            for tile in bits(group.tiles):
                groups_with[tile] |= group.bit
        for group in (*self.groups, *self.face_down_leads.values()):
            group.disjoint = self.everything
            for tile in bits(group.tiles):
                group.disjoint &= ~groups_with[tile]
            group.beaters = self._beaters(group, group)

    def _byte_table(self, singles: list[Group]) -> list[int]:
        """Return a table from each subset of up to eight tiles, as a byte, to the groups that need no other of them."""
        table = [self.everything]
        for single in singles:
            table = [hand & single.disjoint for hand in table] + table
        return table


@lru_cache(maxsize=32)
def model_of(ranking: Ranking) -> BitModel:
    """Return the model of a ranking, made once."""
    return BitModel(ranking)


def bits(mask: int) -> Iterator[int]:
    """Yield each bit of a mask, lowest first."""
    while mask:
        bit = mask & -mask
        yield bit
        mask ^= bit


def _share_beaten(ranking: Ranking, face: Tile) -> float:
    """Return the share of its own suit that a face beats."""
    singles = [ranking.combinations[tile,] for tile in ranking.full_set]
    suit = [single for single in singles if single.kind == ranking.combinations[face,].kind]
    return sum(1 for single in suit if (face,) in ranking.beaters(single, single)) / len(suit)
