"""A duplicate deal: the same tiles played once for each way of seating the bots, and the standing that results."""

from dataclasses import dataclass
from typing import NamedTuple

from tiengow.bots.entrants import Row, play_hand
from tiengow.bots.players import Bot
from tiengow.bots.statistics import margin, mean
from tiengow.core.game import Game
from tiengow.core.rules import Rules


class Standing(NamedTuple):
    """A bot's points a hand above the table's average, give or take `error` (95%), and its share of wins."""

    bot: str
    edge: float
    error: float
    wins: float

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of the edge."""
        return self.edge - self.error, self.edge + self.error


@dataclass(frozen=True)
class Duplicate:
    """Plays one deal in every seating, and gives a row for each seat of each hand."""

    bots: dict[str, Bot]
    seatings: list[list[str]]
    rules: Rules
    term: int
    seed: int

    def code(self, deal: int) -> str:
        """A deal's seed, for `Game.deal`."""
        return f"{self.seed}/{deal}"

    def __call__(self, deal: int) -> list[Row]:
        dealt, rows = Game.deal(self.code(deal), self.rules, term=self.term), []
        for rotation, names in enumerate(self.seatings):
            seated = [(name, self.bots[name]) for name in names]
            result = play_hand(dealt.copy(), seated, deal, self.seed + deal).result
            for seat, points in enumerate(result.totals):
                won = seat == result.winner and result.ending != "redeal"
                place = {"deal": deal, "rotation": rotation, "seat": seat, "bot": names[seat]}
                outcome = {"stacks": result.stacks[seat], "won": won, "points": points}
                rows.append({**place, "banker": seat == dealt.banker, **outcome})
        return rows


def standing(name: str, played: list[list[Row]]) -> Standing:
    """From the rows of each deal. Hands of one deal are not independent, so the margin is taken over deals."""
    edges, wins = [], []
    for rows in played:
        own = [row for row in rows if row["bot"] == name]
        edges.append(mean([row["points"] for row in own]) - mean([row["points"] for row in rows]))
        wins.append(mean([row["won"] for row in own]))
    return Standing(name, mean(edges), margin(edges), mean(wins))
