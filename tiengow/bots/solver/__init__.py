"""Open hands, solved exactly: can one seat force the last trick against all the others?

`solve` is here. `search` proves each answer, `hand` lists the moves for it to try, and `best_play` plays endings out.
"""

from contextlib import suppress
from dataclasses import dataclass

from tiengow.bots.solver.search import OutOfBudget, Search, check_solvable
from tiengow.core.display import DrawnList, drawn
from tiengow.core.errors import IllegalMove, whole_number
from tiengow.core.game import Game
from tiengow.core.seats import YOU, checked_seat
from tiengow.core.tricks import Move

BUDGET = 3_000_000
MAX_BUDGET = 1_000_000_000
_FIRST_SHARE = 50_000


@drawn
@dataclass(frozen=True, repr=False)
class Solution:
    """The solver's answer. Each value is "win", "loss" or "unknown", and is always for `seat`."""

    question: str
    """What was asked, with its assumptions."""
    seat: int
    value: str
    """"win" if the seat can force the last trick, "loss" if the others can stop it, else "unknown"."""
    values: dict[Move, str]
    """The value after each legal move of whoever is to play."""
    positions: int
    """How many positions the search looked at."""

    @property
    def winning_moves(self) -> list[Move]:
        """The moves after which the seat is proved to win."""
        return DrawnList(move for move, value in self.values.items() if value == "win")

    def __repr__(self) -> str:
        answer = {"win": "Yes.", "loss": "No.", "unknown": "Unknown: the budget ran out."}[self.value]
        width = max((len(str(move)) for move in self.values), default=0)
        lines = [f"  {move!s:{width}}  {value}" for move, value in self.values.items()]
        return "\n".join([self.question, answer, *lines])


def solve(game: Game, seat: int | None = None, budget: int = BUDGET) -> Solution:
    """Work out whether `seat` can force the last trick, if every tile is seen and all the others unite against it.

    Four players have no single best line, so this is the question that has an exact answer. It takes no account of
    points. The seat defaults to the one to play. After `budget` positions, moves not yet proved are "unknown".
    """
    check_solvable(game)
    whole_number("The budget", budget, 1, MAX_BUDGET)
    if seat is None and game.is_over:
        raise IllegalMove("The hand is over, so nobody is to play. Name a seat to ask about.", "hand-over")
    seat = checked_seat("The seat", game.to_play if seat is None else seat, len(game.hands))
    who = "you" if game.names[seat] is YOU else game.names[seat]
    question = f"With every tile seen, can {who} force the last trick against all three others?"
    if game.is_over:
        return Solution(question, seat, "win" if game.result.winner == seat else "loss", {}, 0)
    search = Search(game, seat)
    values = _move_values(search, game, budget)
    choose = max if game.to_play == seat else min
    value = choose(values.values(), key=["loss", "unknown", "win"].index)
    return Solution(question, seat, value, values, min(search.positions, budget))


def _move_values(search: Search, game: Game, budget: int) -> dict[Move, str]:
    """Return each move's value. The moves take growing shares of the budget in turn, so a hard one starves no other."""
    values = dict.fromkeys(game.legal_moves(), "unknown")
    share = max(1, min(_FIRST_SHARE, budget // len(values)))
    while search.positions < budget and "unknown" in values.values():
        for move in [move for move, value in values.items() if value == "unknown"]:
            search.limit = min(budget, search.positions + share)
            with suppress(OutOfBudget):
                values[move] = "win" if search.wins_after(game, move) else "loss"
        share *= 4
    return values
