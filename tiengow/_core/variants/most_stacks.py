"""Scoring for the games in which every stack counts and the last trick is nothing special."""

from typing import TYPE_CHECKING

from tiengow._core.result import Payment, Result
from tiengow._core.scoring import against_par
from tiengow._core.words import counted

if TYPE_CHECKING:
    from tiengow._core.game import Game


def settle_by_stacks(game: "Game") -> Result:
    """Each scores their stacks, less par if the game has one. A tie for most goes to the later trick."""
    stacks, par = game.stacks, game.rules.family.par
    latest = {trick.winner: at for at, trick in enumerate(game.tricks)}
    winner = max(range(len(stacks)), key=lambda seat: (stacks[seat], latest.get(seat, -1)))
    scores = (
        Payment(None, seat, won - (par or 0), "stacks", against_par(won, par) if par else counted(won, "stack"))
        for seat, won in enumerate(stacks)
    )
    return Result(stacks, winner, tuple(scores), game.tricks[-1].winner)
