"""Tournaments on duplicate deals: every bot plays every hand of every deal, so most of the luck cancels."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from tiengow._core import chance
from tiengow._core.deal import MAX_TERM
from tiengow._core.errors import RulesError, whole_number
from tiengow._core.game import Game
from tiengow._core.rules import Rules, checked_rules
from tiengow.bots._entrants import MAX_HANDS, Entrant, Row, bot_of, name_of, play_hand
from tiengow.bots._players import Bot, number_of
from tiengow.bots._running import ProgressBar, run_all
from tiengow.bots._statistics import margin, mean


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


@dataclass(frozen=True, repr=False)
class Tournament:
    """What `arena` found. `edge`, `error` and `interval` are those of the first bot."""

    standings: tuple[Standing, ...]
    rows: list[Row]
    """One for each seat of each hand: deal, rotation, seat, bot, banker, stacks, won, points."""
    hands: int
    rules: Rules

    @property
    def edge(self) -> float:
        """Points a hand above the table's average, which is 0 where the scores sum to zero."""
        return self.standings[0].edge

    @property
    def error(self) -> float:
        """Half the width of the interval."""
        return self.standings[0].error

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of the edge."""
        return self.standings[0].interval

    def __repr__(self) -> str:
        lines = self._cells()
        width = max(len(line[0]) for line in lines)
        return "\n".join([self._title(), *(f"{bot:<{width}}  {edge:>16}  {wins:>9}" for bot, edge, wins in lines)])

    def _repr_html_(self) -> str:
        rows = [
            "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in line)
            for line, tag in zip(self._cells(), ["th"] + ["td"] * len(self.standings), strict=True)
        ]
        return f"<table><caption>{escape(self._title())}</caption><tr>{'</tr><tr>'.join(rows)}</tr></table>"

    def _title(self) -> str:
        return f"{self.hands:,} hands of {self.rules.to_text()}, with 95% margins"

    def _cells(self) -> list[tuple[str, str, str]]:
        lines = [(each.bot, f"{each.edge:+.2f} ± {each.error:.2f}", f"{each.wins:.0%}") for each in self.standings]
        return [("Bot", "Points a hand", "Hands won"), *lines]


def arena(
    bot: Entrant | Iterable[Entrant] | Mapping[str, Entrant],
    against: Entrant | None = None,
    *,
    hands: int = 1000,
    rules: Rules | str | None = None,
    term: int = 1,
    seed: chance.Seed = 0,
    processes: int | None = None,
    progress: bool | Callable[[int, int], object] | None = None,
) -> Tournament:
    """Play one bot against a table of another (`steady` by default), or give a list or dict with a bot for each seat.

    A bot is a name or any function from a view to a move. Each deal is played once for each seat, so `hands`
    is rounded up to whole deals, and at least two. `processes` defaults to every core, and never changes the
    result, unless a bot keeps a memory between hands. `progress` is True or False for a bar, or a function
    of (hands played, hands in all); by default a terminal or a notebook gets a bar.
    """
    rules = checked_rules(rules)
    players = rules.players
    deals = max(2, -(-whole_number("hands", hands, 1, MAX_HANDS) // players))
    names, bots = _table(bot, against, players)
    job = _Job(names, bots, rules, whole_number("The banker's term", term, 1, MAX_TERM), number_of(seed))
    cores = None if processes is None else whole_number("processes", processes, 1, 256)
    played: list[list[Row]] = []
    with ProgressBar(progress, deals * players) as bar:
        for rows in run_all(job, deals, cores):
            played.append(rows)
            bar.show(len(played) * players)
    standings = tuple(_standing(name, played) for name in dict.fromkeys(names))
    return Tournament(standings, [row for rows in played for row in rows], deals * players, rules)


@dataclass(frozen=True)
class _Job:
    """Plays one deal with the bots in every rotation."""

    names: list[str]
    bots: list[Bot]
    rules: Rules
    term: int
    seed: int

    def __call__(self, deal: int) -> list[Row]:
        dealt, players, rows = Game.deal(f"{self.seed}/{deal}", self.rules, term=self.term), len(self.bots), []
        for rotation in range(players):
            seated = [(self.names[seat - rotation], self.bots[seat - rotation]) for seat in range(players)]
            result = play_hand(dealt.copy(), seated, deal, self.seed + deal).result
            for seat, points in enumerate(result.totals):
                won = seat == result.winner and result.ending != "redeal"
                place = {"deal": deal, "rotation": rotation, "seat": seat, "bot": seated[seat][0]}
                outcome = {"stacks": result.stacks[seat], "won": won, "points": points}
                rows.append({**place, "banker": seat == dealt.banker, **outcome})
        return rows


def _table(bot: object, against: object, players: int) -> tuple[list[str], list[Bot]]:
    """A name and a bot for each seat. Seats share a name, and a standing, only if they share a bot."""
    if isinstance(bot, str) or not isinstance(bot, Iterable):
        rival = bot_of("steady" if against is None else against)
        first = bot_of(bot)
        names = _distinct([name_of(first), name_of(rival)])
        return [names[0], *[names[1]] * (players - 1)], [first, *[rival] * (players - 1)]
    given = [each for _, each in zip(range(players + 1), bot, strict=False)]
    if against is not None or len(given) != players:
        raise RulesError(f"Give one bot and what it plays against, or a list of {players} bots, one for each seat.")
    if isinstance(bot, Mapping):
        return _distinct([str(name) for name in given]), [bot_of(each) for each in bot.values()]
    bots = [bot_of(each) for each in given]
    unique = [each for at, each in enumerate(bots) if each not in bots[:at]]
    names = _distinct([name_of(each) for each in unique])
    return [names[unique.index(each)] for each in bots], bots


def _distinct(names: list[str]) -> list[str]:
    found: list[str] = []
    for name in names:
        choices = (name, *(f"{name} {number}" for number in range(2, len(names) + 2)))
        found.append(next(choice for choice in choices if choice not in found))
    return found


def _standing(name: str, played: list[list[Row]]) -> Standing:
    """Hands of one deal are not independent, so the margin is taken over deals."""
    edges, wins = [], []
    for rows in played:
        own = [row for row in rows if row["bot"] == name]
        edges.append(mean([row["points"] for row in own]) - mean([row["points"] for row in rows]))
        wins.append(mean([row["won"] for row in own]))
    return Standing(name, mean(edges), margin(edges), mean(wins))
