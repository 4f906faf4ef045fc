"""Best play with open hands: one seat tries for the last trick, and the others try to stop it."""

from math import inf

from tiengow._core.game import Game
from tiengow._core.seats import checked_seat
from tiengow._core.tricks import Move
from tiengow.bots._solver.search import Search, check_solvable

_TRIES = 3
"""How many of its likeliest moves a lost defence compares."""


class BestPlay:
    """Chooses moves for both sides of a small open ending: `seat` tries for the last trick, and the others resist.

    Its methods take that game or any that follows from it. Past `budget` positions they raise `OutOfBudget`.
    """

    def __init__(self, game: Game, seat: int, budget: float | None = None) -> None:
        check_solvable(game)
        self._seat = checked_seat("The seat", seat, len(game.hands))
        self._search = Search(game, seat)
        self._search.limit = inf if budget is None else budget

    def wins(self, game: Game, move: Move) -> bool:
        """Whether the seat can force the last trick after this move."""
        return self._search.after(game, move)

    def winning(self, game: Game) -> list[Move]:
        """Every move after which the seat can force the last trick, likeliest first."""
        return [move for move in self._search.likeliest(game) if self.wins(game, move)]

    def losing(self, game: Game) -> list[Move]:
        """Every other move, likeliest first."""
        return [move for move in self._search.likeliest(game) if not self.wins(game, move)]

    def best(self, game: Game) -> Move:
        """A move that gets its side's way if any does. A lost defence leaves the seat the least room."""
        moves, own = self._search.likeliest(game), game.to_play == self._seat
        if found := next((move for move in moves if self.wins(game, move) == own), None):
            return found
        if own or len(moves) == 1:
            return moves[0]
        return min(moves[:_TRIES], key=lambda move: self._room(game.after(move)))

    def played_out(self, game: Game) -> Game:
        """The hand finished with best play."""
        game = game.copy()
        while not game.is_over:
            game.apply(self.best(game))
        return game

    def _room(self, game: Game) -> float:
        """The share of the seat's next choices that win."""
        while game.to_play not in (None, self._seat):
            game.apply(self._search.likeliest(game)[0])
        moves = game.legal_moves()
        return sum(self.wins(game, move) for move in moves) / len(moves) if moves else 1
