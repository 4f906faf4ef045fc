"""The 21 faces, which are also the 21 throws of two dice, and the set of 32 tiles. Also Khorol's pictures."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any, NoReturn

from tiengow.core.display import columns
from tiengow.core.names import PICTURE_NAMES, TILE_NAMES, Name, TileNames
from tiengow.core.words import commas


@columns("face", "name", "chinese", "suit", "rank", "pips", "red_pips", "high", "low")
class Tile:
    """One face. There is one object for each, so get them from `tile()`."""

    __slots__ = ("_bit", "_order", "high", "low", "rank", "suit")
    high: int
    """The pips of its higher half."""
    low: int
    """The pips of its lower half."""
    suit: str
    """"civil" or "military"; in Khorol, "picture"."""
    rank: int
    """Its place in its suit: 1 is the highest, and equal tiles share a place."""
    _order: int
    """Its place in a sorted hand."""
    _bit: int
    """The lowest of its four bits in `face_counts`."""

    @property
    def face(self) -> str:
        """Its two halves as they are typed, such as "6-3"."""
        return str(self)

    @property
    def pips(self) -> int:
        """How many pips it has."""
        return self.high + self.low

    @property
    def red_pips(self) -> int:
        """How many of its pips are red. Every 1 and 4 is red, and so is half of Heaven."""
        if self is HEAVEN:
            return 6
        return sum(half for half in (self.high, self.low) if half in (1, 4))

    @property
    def name(self) -> str:
        """Its English name."""
        return self.names.english

    @property
    def chinese(self) -> str:
        """Its name in Traditional characters."""
        return self.names.traditional

    @property
    def names(self) -> Name:
        """Its usual name in English, both scripts and both readings."""
        return self._all_names.usual

    @property
    def culin(self) -> tuple[str, ...]:
        """Its names as Culin spelt them in 1895."""
        return self._all_names.culin

    @property
    def aliases(self) -> tuple[Name, ...]:
        """Its other names."""
        return self._all_names.others

    @property
    def _all_names(self) -> TileNames:
        return TILE_NAMES[str(self)]

    def beats(self, other: "Tile | str") -> bool:
        """Return whether it goes face up over another tile in the Hong Kong game. `<` and `>` only sort a hand."""
        from tiengow.core.referee import combination

        return combination(self).beats(combination(other))

    def __str__(self) -> str:
        return f"{self.high}-{self.low}"

    def __repr__(self) -> str:
        return f"tile('{self}')"

    def __lt__(self, other: "Tile") -> bool:
        """Sort as a hand does, civil first and high to low. This does not say which tile wins."""
        return self._order < other._order

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A tile cannot be changed.")

    def __reduce__(self) -> tuple[Any, ...]:
        return face, (self.high, self.low)

    def _repr_svg_(self) -> str:
        from tiengow.draw import display_hooks

        return display_hooks.svg_of([self])


class Picture(Tile):
    """One of Khorol's 17 faces. It has no pips, and is written by its name."""

    __slots__ = ()

    @property
    def _all_names(self) -> TileNames:
        return TileNames(Name(PICTURE_NAMES[self.rank - 1]), (), ())

    def beats(self, other: Tile | str) -> bool:
        from tiengow.core.referee import combination

        return combination(self, "khorol").beats(combination(other, "khorol"))

    def __str__(self) -> str:
        return f"{self.name}"  # a plain string, which no language changes

    def __reduce__(self) -> tuple[Any, ...]:
        return _read, (str(self),)


class Tiles(tuple[Tile, ...]):
    """A tuple of tiles that draws itself. `"6-6" in hand` and `hand.count("Heaven")` take a tile as it is typed."""

    __slots__ = ()

    def __contains__(self, tile: object) -> bool:
        return tuple.__contains__(self, _read(tile) if isinstance(tile, str) else tile)

    def count(self, tile: object) -> int:
        return tuple.count(self, _read(tile) if isinstance(tile, str) else tile)

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"tiles('{self}')"

    def _repr_svg_(self) -> str:
        from tiengow.draw import display_hooks

        return display_hooks.svg_of(self)


class Die(Tiles):
    """A throw of one die. It holds the double of its number, so that it can stand wherever two dice do."""

    __slots__ = ()

    @classmethod
    def of(cls, number: int) -> "Die":
        """Return the die that shows this number."""
        return cls([face(number, number)])

    def __str__(self) -> str:
        return str(self[0].high)

    def __repr__(self) -> str:
        return f"Die.of({self})"


def _read(text: str) -> Tile:
    from tiengow.core import notation

    return notation.tile(text)


def _make(kind: type[Tile], order: int, suit: str, rank: int, high: int = 0, low: int = 0) -> Tile:
    """Return a new face, with this place in a sorted hand."""
    tile = kind()
    values = {"high": high, "low": low, "suit": suit, "rank": rank, "_order": order, "_bit": 16**order}
    for field, value in values.items():
        object.__setattr__(tile, field, value)
    return tile


def _make_faces(**ladders: str) -> dict[tuple[int, int], Tile]:
    """Return each face by its pips, from each suit's ladder: high to low, with "=" between equals."""
    faces: dict[tuple[int, int], Tile] = {}
    for suit, ladder in ladders.items():
        for rank, equals in enumerate(ladder.split(), 1):
            for pips in equals.split("="):
                high, low = map(int, pips.split("-"))
                faces[high, low] = _make(Tile, len(faces), suit, rank, high, low)
    return faces


_FACES = _make_faces(
    civil="6-6 1-1 4-4 3-1 5-5 3-3 2-2 6-5 6-4 6-1 5-1",
    military="6-3=5-4 6-2=5-3 5-2=4-3 4-2 4-1=3-2 2-1",
)
_ORDER = attrgetter("_order")


def face(one: int, other: int) -> Tile:
    """Return the face that two dice show."""
    return _FACES[max(one, other), min(one, other)]


def sorted_tiles(tiles: Iterable[Tile]) -> Tiles:
    """Sort tiles as in a hand: civil first, high to low."""
    return Tiles(sorted(tiles, key=_ORDER))


def in_words(tiles: Tile | Tiles) -> str:
    """Return tiles as a sentence has them: by their pips, or by their names in the reader's language."""
    if isinstance(tiles, Tile):
        tiles = Tiles([tiles])
    return commas(tile.name for tile in tiles) if tiles and not tiles[0].pips else str(tiles)


def without(tiles: Iterable[Tile], taken: Iterable[Tile]) -> Tiles:
    """Return the tiles that are left after some are taken away. Raise ValueError if one is not there."""
    rest = list(tiles)
    for tile in taken:
        rest.remove(tile)
    return Tiles(rest)


def places(tiles: Tiles, hand: Tiles) -> list[int]:
    """Return the index of each of these tiles in a sorted hand. Twins get different indexes."""
    return [hand.index(tile) + tiles[:index].count(tile) for index, tile in enumerate(tiles)]


FACES = Tiles(_FACES.values())
CIVIL = Tiles(tile for tile in FACES if tile.suit == "civil")
MILITARY = Tiles(tile for tile in FACES if tile.suit == "military")
SET = sorted_tiles(CIVIL + FACES)  # two of each civil face, and one of each military
PICTURES = Tiles(_make(Picture, len(FACES) + index, "picture", index + 1) for index in range(len(PICTURE_NAMES)))

HEAVEN, EARTH, MAN, HARMONY = CIVIL[:4]
LONG_LEG_SEVEN, RED_MALLET_SIX = CIVIL[-2:]
SIX = face(4, 2)
THREE = face(2, 1)
SUPREME = Tiles((SIX, THREE))
CIVIL_SUPREME = Tiles((RED_MALLET_SIX, RED_MALLET_SIX))
NINES, EIGHTS, SEVENS, FIVES = (Tiles(tile for tile in MILITARY if tile.pips == pips) for pips in (9, 8, 7, 5))
FAMILIES = ((HEAVEN, NINES), (EARTH, EIGHTS), (MAN, SEVENS), (HARMONY, FIVES))
"""Each civil face that can join a mixed set, with the military faces that it joins."""


def by_rank(tiles: Iterable[Tile]) -> list[Tiles]:
    """Group tiles with those of the same suit and rank, in the order given."""
    groups: dict[tuple[str, int], list[Tile]] = {}
    for tile in tiles:
        groups.setdefault((tile.suit, tile.rank), []).append(tile)
    return [Tiles(group) for group in groups.values()]


# A fast test of whether a hand holds some tiles. Only `holds` matters on a first reading.

_BIT = attrgetter("_bit")


def face_counts(tiles: Iterable[Tile]) -> int:
    """Return the count of each face, packed four bits apiece, so that one subtraction compares two groups."""
    return sum(map(_BIT, tiles))


def from_counts(counts: int, faces: Tiles) -> Tiles:
    """Return the tiles, of these faces, that `face_counts` gave this number for."""
    tiles: list[Tile] = []
    for tile in faces:
        tiles += [tile] * (counts // tile._bit & 15)
    return Tiles(tiles)


SPARE_BITS = 8 * face_counts(FACES + PICTURES)
"""The top bit of each face's count. Subtracting other counts borrows it only where a tile is lacking."""


def holds(hand: Iterable[Tile], tiles: Iterable[Tile]) -> bool:
    """Return whether a hand has all these tiles. Neither may have more than seven of one face."""
    return (face_counts(hand) + SPARE_BITS - face_counts(tiles)) & SPARE_BITS == SPARE_BITS
