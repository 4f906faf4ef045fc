"""Turning Heaven and Nine (扭天九), a game of pure chance for two.

>>> game = Game(seed=7)
>>> game.turn().text
'Nine (6-3) is military and Red Head Ten (6-4) is civil. One suit never beats the other.'
"""

from typing import NamedTuple

from tiengow.core import chance as _chance
from tiengow.core import notation as _notation
from tiengow.core.display import DrawnTuple, drawn
from tiengow.core.errors import IllegalMove, NotationError, whole_number
from tiengow.core.language import gettext
from tiengow.core.referee import combination
from tiengow.core.rules import Rules
from tiengow.core.seats import checked_seat
from tiengow.core.tiles import SET, Tile, Tiles
from tiengow.core.words import counted

__all__ = ["Game", "Turn"]

_PILES = 8
_HEIGHT = 4


@drawn
class Turn(NamedTuple):
    """Two tiles turned from one pile: the leader's, and the one under it. `text` says why `winner` takes both."""

    leader: int
    lead: Tile
    reply: Tile
    winner: int
    text: str


@drawn
class Game:
    """Eight piles of four, and seats 0 and 1. `wall` sets the 32 tiles, pile by pile from the top; else `seed` does."""

    def __init__(self, seed: _chance.Seed = None, *, leader: int = 0, wall: _notation.TilesLike | None = None) -> None:
        self._first = checked_seat("The leader's seat", leader, 2)
        order = _chance.shuffled(_chance.generator(seed), SET) if wall is None else _whole_set(wall)
        self._piles = [Tiles(order[top : top + _HEIGHT]) for top in range(0, len(order), _HEIGHT)]
        self._turns: list[Turn] = []

    @property
    def piles(self) -> tuple[int, ...]:
        """How many tiles are left in each pile."""
        return tuple(map(len, self._piles))

    @property
    def turns(self) -> tuple[Turn, ...]:
        """Every turn so far."""
        return DrawnTuple(self._turns)

    @property
    def leader(self) -> int:
        """The seat that turns the next top tile."""
        return self._turns[-1].winner if self._turns else self._first

    @property
    def is_over(self) -> bool:
        """Whether every tile has been turned."""
        return not any(self._piles)

    @property
    def won(self) -> tuple[Tiles, ...]:
        """The tiles that each seat has taken."""
        return tuple(
            Tiles(tile for turn in self._turns if turn.winner == seat for tile in (turn.lead, turn.reply))
            for seat in (0, 1)
        )

    @property
    def red_pips(self) -> tuple[int, ...]:
        """The red pips that each seat has taken."""
        return tuple(sum(tile.red_pips for tile in tiles) for tiles in self.won)

    @property
    def totals(self) -> tuple[int, int]:
        """Points won or lost: the player with fewer red pips pays the difference."""
        if not self.is_over:
            raise IllegalMove(f"There is no result yet: {sum(self.piles)} tiles are still face down.", "not-over")
        first, second = self.red_pips
        return first - second, second - first

    def turn(self, pile: int | None = None) -> Turn:
        """Turn the top two tiles of a pile, numbered from 0. With none named, take the first that has any."""
        if self.is_over:
            raise IllegalMove(gettext("Every tile has been turned."), "hand-over")
        if pile is None:
            pile = next(index for index, left in enumerate(self._piles) if left)
        if not self._piles[whole_number("The pile", pile, 0, _PILES - 1)]:
            raise IllegalMove(gettext("That pile is empty. Choose another."), "not-held")
        lead, reply, *rest = self._piles[pile]
        verdict = combination(reply).compare(combination(lead))
        winner = 1 - self.leader if verdict.beats else self.leader
        turn = Turn(self.leader, lead, reply, winner, verdict.text)
        self._piles[pile] = Tiles(rest)
        self._turns.append(turn)
        return turn

    def play_out(self) -> tuple[int, int]:
        """Turn all that is left, and return the totals."""
        while not self.is_over:
            self.turn()
        return self.totals

    def __repr__(self) -> str:
        return f"<turning.Game: {counted(len(self._turns), 'turn')}; red pips {self.red_pips}>"


def _whole_set(wall: _notation.TilesLike) -> Tiles:
    """Read the tiles of a wall, and raise a NotationError unless they are exactly the set."""
    tiles = _notation.tiles(wall)
    if len(tiles) != len(SET):
        raise NotationError(f"The piles hold all {len(SET)} tiles, not {len(tiles)}.")
    if surplus := Rules().ranking().surplus(tiles):
        raise NotationError(surplus)
    return tiles
