"""Tournaments on duplicate deals: every bot plays every hand of every deal, so most of the luck cancels."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from html import escape
from math import ceil

from tiengow.bots.duplicate import DuplicateDeals
from tiengow.bots.entrants import MAX_HANDS, Entrant, Row, bot_of, bots_of, make_unique, name_of
from tiengow.bots.players import Bot, seed_number
from tiengow.bots.running import (
    Progress,
    checked_processes,
    checked_time_limit,
    collect_with_progress,
    require_processes,
    run_all,
    usable_cores,
)
from tiengow.bots.standings import HEADINGS, Standing, cells_of, standings_of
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
        lines = [HEADINGS, *map(cells_of, self.standings)]
        width = max(len(line[0]) for line in lines)
        return "\n".join([self._title(), *(f"{bot:<{width}}  {edge:>16}  {wins:>9}" for bot, edge, wins in lines)])

    def _repr_html_(self) -> str:
        rows = _html_row("th", HEADINGS) + "".join(_html_row("td", cells_of(standing)) for standing in self.standings)
        return f"<table><caption>{escape(self._title())}</caption>{rows}</table>"

    def _title(self) -> str:
        return f"{self.hands:,} hands of {self.rules.to_text()}, with 95% margins"


def arena(
    bot: Entrant | Iterable[Entrant] | Mapping[str, Entrant],
    against: Entrant | None = None,
    *,
    hands: int = 1000,
    rules: Rules | str | None = None,
    term: int = 1,
    seed: chance.Seed = 0,
    processes: int | None = None,
    progress: Progress = None,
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
    count = max(2, ceil(whole_number("hands", hands, 1, MAX_HANDS) / rules.players))
    hands = count * rules.players
    names, seated = _seat_bots(bot, against, rules.players)
    bots = dict(zip(names, seated, strict=True))
    series = DuplicateDeals(
        tuple(names), rules, whole_number("The banker's term", term, 1, MAX_TERM), seed_number(seed)
    )
    processes = checked_processes(processes)
    if time_limit is None:
        results = run_all(partial(series.play, bots), count, processes)
    else:
        require_processes("A time limit")
        from tiengow.bots.league_runner.schedule import play_timed

        results = play_timed(bots, series, count, processes or usable_cores(), checked_time_limit(time_limit))
    deals = collect_with_progress(results, hands, progress, step=rules.players)
    return Tournament(tuple(standings_of(deals)), [row for rows in deals for row in rows], hands, rules)


def _seat_bots(bot: object, against: object, players: int) -> tuple[list[str], list[Bot]]:
    """Return a name and a bot for each seat. Seats share a name, and a standing, only if they share a bot."""
    if isinstance(bot, str) or not isinstance(bot, Iterable):
        rival = bot_of("steady" if against is None else against, "against")
        first = bot_of(bot)
        first_name, rival_name = make_unique([name_of(first), name_of(rival)])
        return [first_name] + [rival_name] * (players - 1), [first] + [rival] * (players - 1)
    if against is not None:
        raise RulesError(f"Give one bot and what it plays against, or a list of {players} bots, one for each seat.")
    if isinstance(bot, Mapping):
        return make_unique(map(str, bot)), bots_of(bot.values(), players)
    bots = bots_of(bot, players)
    different = [entrant for seat, entrant in enumerate(bots) if bots.index(entrant) == seat]
    names = make_unique(map(name_of, different))
    return [names[different.index(entrant)] for entrant in bots], bots


def _html_row(tag: str, cells: Iterable[str]) -> str:
    """Return a table row in which each cell is escaped and put in this tag."""
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"
