"""Moves, and the tricks they make."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, Self

from tiengow.core import notation
from tiengow.core.combinations import Combination, size
from tiengow.core.display import drawn
from tiengow.core.errors import IllegalMove, quote
from tiengow.core.tiles import Tile, Tiles, sorted_tiles

NO_TILES = Tiles()


class _VerbAndTiles(NamedTuple):
    verb: str
    tiles: Tiles


@drawn
class Move(_VerbAndTiles):
    """What a player does: `Move("play", "6-6")`, `Move("discard", "2-1")`, or a variant's own verb."""

    __slots__ = ()

    def __new__(cls, verb: str, tiles: notation.TilesLike = ()) -> Self:
        if not isinstance(verb, str):
            raise IllegalMove(f"A move begins with a verb such as 'play', not {quote(verb)}.", "not-a-move")
        return super().__new__(cls, verb, sorted_tiles(notation.tiles(tiles)))

    def __str__(self) -> str:
        return f"{self.verb} {self.tiles}".strip()

    def __repr__(self) -> str:
        return f"Move({self.verb!r}, '{self.tiles}')" if self.tiles else f"Move({self.verb!r})"


class _MoveCache(dict[tuple[Tile, ...], Move]):
    """Moves made once and reused. Groups of four are many and rare, so only the 2,000 or so smaller ones are kept."""

    def __init__(self, verb: str) -> None:
        self.verb = verb

    def __missing__(self, tiles: tuple[Tile, ...]) -> Move:
        move = Move(self.verb, tiles)
        if len(tiles) < 4:
            self[tiles] = move
        return move


PLAYS = _MoveCache("play")
DISCARDS = _MoveCache("discard")


@drawn
class Play(NamedTuple):
    """A move as it was made. In another seat's view, face-down tiles are left out."""

    seat: int
    verb: str
    tiles: Tiles

    @property
    def face_up(self) -> bool:
        """Whether, in a trick, everyone saw the tiles."""
        return self.verb == "play"

    @property
    def move(self) -> Move:
        """The move, without its seat."""
        return Move(self.verb, self.tiles)


class OpenHand(NamedTuple):
    """A hand that was laid face up before a lead, with the throw that then chose its suit, if it needed one."""

    trick: int
    """How many tricks came before."""
    seat: int
    tiles: Tiles
    throw: Tile | None


@lru_cache(maxsize=64)
def _hidden_play(seat: int, verb: str) -> Play:
    """Return a face-down play as others see it. Every view has many, so they are shared."""
    return Play(seat, verb, NO_TILES)


@drawn
class Trick(NamedTuple):
    """A trick, finished or under way. `winner` is the seat whose play is `best` so far."""

    plays: tuple[Play, ...]
    lead: Combination
    best: Combination
    winner: int

    @property
    def leader(self) -> int:
        """The seat that led."""
        return self.plays[0].seat

    @property
    def size(self) -> int:
        """Tiles from each player, which is also the stacks that the trick is worth."""
        return size(self.lead)

    def seen_by(self, seat: int | None) -> "Trick":
        """Return the trick without the face-down tiles of other seats. With None, it is as an onlooker saw it."""
        plays, lead, best, winner = self
        visible = [
            play if play.verb == "play" or play.seat == seat else _hidden_play(play.seat, play.verb) for play in plays
        ]
        return Trick(tuple(visible), lead, best, winner)

    def __repr__(self) -> str:
        return f"<Trick: {', '.join(str(play.move) for play in self.plays)}; best from seat {self.winner}>"


def face_up_tiles(tricks: Iterable[Trick], seat: int) -> list[Tile]:
    """Return the tiles that a seat has played face up in these tricks, in order."""
    plays = (play for trick in tricks for play in trick.plays)
    return [tile for play in plays if play.seat == seat and play.face_up for tile in play.tiles]
