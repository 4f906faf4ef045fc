"""Best play with open hands: one seat tries for the last trick, and the others try to stop it."""

from math import inf

from tiengow.bots.solver.search import Search, check_solvable
from tiengow.core.errors import IllegalMove, of_type, quote
from tiengow.core.game import Game
from tiengow.core.seats import checked_seat
from tiengow.core.tricks import Move

_TRIES = 3
"""How many of its likeliest moves a lost defence compares."""


class BestPlay:
    """Chooses moves for both sides of a small open ending: `seat` tries for the last trick, and the others resist.

    Its methods take that game or any that follows from it. Past `budget` positions they raise `OutOfBudget`.
    """

    def __init__(self, game: Game, seat: int, budget: float | None = None) -> None:
        check_solvable(game)
        self._seat = checked_seat("The seat", seat, len(game.hands))
        of_type("The budget", budget, int | float | None, "a number of positions")
        self._search = Search(game, seat)
        self._search.limit = inf if budget is None else budget

    def wins(self, game: Game, move: Move) -> bool:
        """Return whether the seat can force the last trick after this move."""
        if not isinstance(move, Move) or move not in _checked_unfinished(game).legal_moves():
            raise IllegalMove(f"The move must be one of game.legal_moves(), not {quote(move)}.", "not-a-move")
        return self._search.wins_after(game, move)

    def winning(self, game: Game) -> list[Move]:
        """Return every move after which the seat can force the last trick, likeliest first."""
        return [
            move
            for move in self._search.ordered_moves(_checked_unfinished(game))
            if self._search.wins_after(game, move)
        ]

    def losing(self, game: Game) -> list[Move]:
        """Return every move after which the seat cannot force the last trick, likeliest first."""
        return [
            move
            for move in self._search.ordered_moves(_checked_unfinished(game))
            if not self._search.wins_after(game, move)
        ]

    def best(self, game: Game) -> Move:
        """Return a move that gets its side's way, if any does. A lost defence leaves the seat the least room."""
        moves = self._search.ordered_moves(_checked_unfinished(game))
        own = game.to_play == self._seat
        for move in moves:
            if self._search.wins_after(game, move) == own:
                return move
        if own or len(moves) == 1:
            return moves[0]
        return min(moves[:_TRIES], key=lambda move: self._winning_share(game.after(move)))

    def played_out(self, game: Game) -> Game:
        """Return a copy of the game, finished with best play."""
        check_solvable(game)
        game = game.copy()
        while not game.is_over:
            game.apply(self.best(game))
        return game

    def _winning_share(self, game: Game) -> float:
        """Return the share of the seat's next choices that win."""
        while game.to_play not in (None, self._seat):
            game.apply(self._search.ordered_moves(game)[0])
        outcomes = [self._search.wins_after(game, move) for move in game.legal_moves()]
        return outcomes.count(True) / len(outcomes) if outcomes else 1


def _checked_unfinished(game: Game) -> Game:
    """Return `game` if it can be solved and someone is to play."""
    check_solvable(game)
    if game.is_over:
        raise IllegalMove("That game is over, so nobody is to play.", "hand-over")
    return game
