"""Scoring for the games in which every stack counts and the last trick is nothing special."""

from tiengow.core.result import Payment, Result
from tiengow.core.scoring import against_par
from tiengow.core.variant import PlayedHand


def settle_by_stacks(hand: PlayedHand) -> Result:
    """Each scores their stacks, less par if the game has one. A tie for most goes to the later trick."""
    stacks = hand.stacks
    par = hand.start.rules.family.par
    latest_win = {trick.winner: index for index, trick in enumerate(hand.tricks)}
    most = tuple(seat for seat, won in enumerate(stacks) if won == max(stacks))
    winner = max(most, key=lambda seat: latest_win.get(seat, -1))
    scores = (Payment(None, seat, won - (par or 0), "stacks", against_par(won, par)) for seat, won in enumerate(stacks))
    return Result(stacks, winner, tuple(scores), hand.tricks[-1].winner, most_stacks=most)
