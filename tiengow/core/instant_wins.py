"""Hands that win as soon as they are dealt, where the table has agreed to them."""

from collections.abc import Callable
from typing import NamedTuple

from tiengow.core.language import N_
from tiengow.core.tiles import Tiles, by_rank


class InstantWin(NamedTuple):
    """A winning hand, and the slam that it is paid as."""

    description: str
    slam: str
    test: Callable[[Tiles], bool]


def _red_pips(hand: Tiles) -> int:
    return sum(tile.red_pips for tile in hand)


def _military(hand: Tiles) -> int:
    return [tile.suit for tile in hand].count("military")


INSTANT_WINS = {
    "one-red": InstantWin(N_("exactly one red pip"), "small", lambda hand: _red_pips(hand) == 1),
    "seven-military": InstantWin(N_("seven military tiles"), "small", lambda hand: _military(hand) >= 7),
    "no-red": InstantWin(N_("no red pip"), "grand", lambda hand: _red_pips(hand) == 0),
    "eight-military": InstantWin(N_("eight military tiles"), "grand", lambda hand: _military(hand) == 8),
    "four-pairs": InstantWin(N_("four pairs"), "grand", lambda hand: all(len(equals) == 2 for equals in by_rank(hand))),
}


def best_claim(hand: Tiles, agreed: tuple[str, ...]) -> str | None:
    """Return the best-paid of the agreed instant wins that a hand makes."""
    made = [claim for claim in agreed if INSTANT_WINS[claim].test(hand)]
    return max(made, key=lambda claim: INSTANT_WINS[claim].slam == "grand", default=None)
