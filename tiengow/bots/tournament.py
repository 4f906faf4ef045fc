"""Tournaments on duplicate deals: every bot plays every hand of every deal, so most of the luck cancels."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass
from html import escape

from tiengow.bots.duplicate import Duplicate, Standing, standing
from tiengow.bots.entrants import MAX_HANDS, Entrant, Row, bot_of, distinct, name_of
from tiengow.bots.players import Bot, number_of
from tiengow.bots.progress import ProgressBar
from tiengow.bots.running import checked_limit, checked_processes, cores, require_processes, run_all
from tiengow.core import chance
from tiengow.core.deal import MAX_TERM
from tiengow.core.errors import RulesError, whole_number
from tiengow.core.rules import Rules, checked_rules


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
    time_limit: float | None = None,
) -> Tournament:
    """Play one bot against a table of another (`steady` by default), or give a list or dict with a bot for each seat.

    A bot is a name or any function from a view to a move. Each deal is played once for each seat, so `hands`
    is rounded up to whole deals, and at least two. `processes` defaults to every core, and never changes the
    result, unless a bot keeps a memory between hands. `progress` is True or False for a bar, or a function
    of (hands played, hands in all); by default a terminal or a notebook gets a bar. `time_limit` is the
    seconds allowed for a move; with one, the bots always play in other processes.
    """
    rules = checked_rules(rules)
    players = rules.players
    deals = max(2, -(-whole_number("hands", hands, 1, MAX_HANDS) // players))
    names, bots = _table(bot, against, players)
    seatings = [[names[seat - rotation] for seat in range(players)] for rotation in range(players)]
    whole_number("The banker's term", term, 1, MAX_TERM)
    job = Duplicate(dict(zip(names, bots, strict=True)), seatings, rules, term, number_of(seed))
    processes = checked_processes(processes)
    if time_limit is None:
        results = run_all(job, deals, processes)
    else:
        require_processes("A time limit")
        from tiengow.bots.league_runner.host import timed_deals

        results = timed_deals(job, deals, processes or cores(), checked_limit(time_limit))
    played: list[list[Row]] = []
    with ProgressBar(progress, deals * players) as bar, closing(results):
        for rows in results:
            played.append(rows)
            bar.show(len(played) * players)
    standings = tuple(standing(name, played) for name in dict.fromkeys(names))
    return Tournament(standings, [row for rows in played for row in rows], deals * players, rules)


def _table(bot: object, against: object, players: int) -> tuple[list[str], list[Bot]]:
    """A name and a bot for each seat. Seats share a name, and a standing, only if they share a bot."""
    if isinstance(bot, str) or not isinstance(bot, Iterable):
        rival = bot_of("steady" if against is None else against, "against")
        first = bot_of(bot)
        names = distinct([name_of(first), name_of(rival)])
        return [names[0], *[names[1]] * (players - 1)], [first, *[rival] * (players - 1)]
    given = [each for _, each in zip(range(players + 1), bot, strict=False)]
    if against is not None or len(given) != players:
        raise RulesError(f"Give one bot and what it plays against, or a list of {players} bots, one for each seat.")
    if isinstance(bot, Mapping):
        return distinct([str(name) for name in given]), [bot_of(each) for each in bot.values()]
    bots = [bot_of(each) for each in given]
    unique = [each for at, each in enumerate(bots) if each not in bots[:at]]
    names = distinct([name_of(each) for each in unique])
    return [names[unique.index(each)] for each in bots], bots
