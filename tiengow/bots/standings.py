"""How each bot did over some duplicate deals, for the arena and the league alike."""

from collections import defaultdict
from typing import NamedTuple

from tiengow.bots.entrants import Row
from tiengow.bots.statistics import margin, mean
from tiengow.core.display import drawn

HEADINGS = ("Bot", "Points a hand", "Hands won")


@drawn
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


def standings_of(deals: list[list[Row]]) -> list[Standing]:
    """Return each bot's standing, in order of appearance. Margins are over deals, since a deal's hands are related."""
    edges = defaultdict(list)
    wins = defaultdict(list)
    for rows in deals:
        average = mean([row["points"] for row in rows])
        for bot in dict.fromkeys(row["bot"] for row in rows):
            own = [row for row in rows if row["bot"] == bot]
            edges[bot].append(mean([row["points"] for row in own]) - average)
            wins[bot].append(mean([row["won"] for row in own]))
    return [Standing(bot, mean(edges[bot]), margin(edges[bot]), mean(wins[bot])) for bot in edges]


def cells_of(standing: Standing) -> tuple[str, str, str]:
    """Return a standing as the text that goes under `HEADINGS`."""
    return standing.bot, f"{standing.edge:+.2f} ± {standing.error:.2f}", f"{standing.wins:.0%}"
