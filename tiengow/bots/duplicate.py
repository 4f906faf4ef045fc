"""Duplicate deals: the same tiles are played once for each way of seating the bots, so most of the luck cancels."""

from typing import NamedTuple

from tiengow.bots.entrants import Row, play_hand
from tiengow.bots.players import Bot
from tiengow.core.game import Game
from tiengow.core.rules import Rules


class DuplicateDeals(NamedTuple):
    """A numbered series of deals. `names` repeats round the table, and moves on by one seat for each rotation."""

    names: tuple[str, ...]
    rules: Rules
    term: int
    seed: int

    def seed_of(self, deal: int) -> str:
        """Return a deal's seed, for `Game.deal`."""
        return f"{self.seed}/{deal}"

    def play(self, bots: dict[str, Bot], deal: int) -> list[Row]:
        """Play one deal in every rotation, and return a row for each seat of each hand."""
        game = Game.deal(self.seed_of(deal), self.rules, term=self.term)
        rows = []
        for rotation in range(len(self.names)):
            seated = [self.names[(seat - rotation) % len(self.names)] for seat in range(self.rules.players)]
            result = play_hand(game.copy(), [bots[name] for name in seated], deal, self.seed + deal, seated).result
            rows += [
                {
                    "deal": deal,
                    "rotation": rotation,
                    "seat": seat,
                    "bot": name,
                    "banker": seat == game.banker,
                    "stacks": result.stacks[seat],
                    "won": seat == result.winner and result.ending != "redeal",
                    "points": result.totals[seat],
                }
                for seat, name in enumerate(seated)
            ]
        return rows
