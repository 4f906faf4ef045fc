"""A league for any number of bots, in which one that fails is put out and the rest finish."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from tiengow.bots.duplicate import DuplicateDeals
from tiengow.bots.entrants import BEFORE_RECORD, MAX_HANDS, Entrant, Row
from tiengow.bots.players import seed_number
from tiengow.bots.running import Progress, checked_processes, checked_time_limit, require_processes, usable_cores
from tiengow.bots.standings import HEADINGS, Standing, cells_of, standings_of
from tiengow.core import chance
from tiengow.core.deal import MAX_TERM
from tiengow.core.errors import RulesError, quote, whole_number
from tiengow.core.rules import Rules, checked_rules
from tiengow.core.words import counted, sentences

Entry: TypeAlias = Entrant | os.PathLike[str]

_HEADINGS = ("Place", *HEADINGS)
_SKIPPED_SHOWN = 12


class PutOut(NamedTuple):
    """A bot that did not finish. `record` is the hand up to its fault, and is empty if it did not load."""

    bot: str
    reason: str
    record: str


@dataclass(frozen=True, repr=False)
class League:
    """What `league` found."""

    standings: tuple[Standing, ...]
    """The finishers, best first. It is empty if fewer than two finished."""
    put_out: tuple[PutOut, ...]
    rows: list[Row]
    """One for each seat of each hand between finishers: the arena's columns, and `rival`. `deal` is a seed."""
    hands: int
    """How many hands each finisher played."""
    rules: Rules
    entrants: tuple[str, ...]
    """Everyone's name."""
    skipped: tuple[str, ...]
    """What a folder held that was not entered."""
    notes: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By entrant, a sentence on each cell that failed as its file was run. Such a bot may not be what was meant."""

    @property
    def table(self) -> list[Row]:
        """A row for each entrant: place, bot, edge, error, low, high, wins, hands, reason, record and notes."""
        blank: Row = dict.fromkeys(("place", "bot", "edge", "error", "low", "high", "wins"))
        blank |= {"hands": 0, "reason": "", "record": ""}
        rows: list[Row] = []
        for standing in self.standings:
            low, high = standing.interval
            rows.append(dict(standing._asdict(), place=self._place(standing), low=low, high=high, hands=self.hands))
        rows += [{"bot": name, "reason": "No other bot finished."} for name in self._unopposed()]
        rows += map(PutOut._asdict, self.put_out)
        return [{**blank, **row, "notes": " ".join(self.notes.get(row["bot"], ()))} for row in rows]

    def to_csv(self, path: str | os.PathLike[str]) -> None:
        """Save `table` for a spreadsheet, to four decimal places."""
        from tiengow.bots.league_runner.saving import check_writable, write_csv

        if not isinstance(path, str | os.PathLike) or not path:
            raise RulesError(f"path is the name of a file, not {quote(path)}.")
        check_writable(os.fspath(path), "standings")
        rounded = [
            {key: round(cell, 4) if isinstance(cell, float) else cell for key, cell in row.items()}
            for row in self.table
        ]
        write_csv(rounded, os.fspath(path))

    def __repr__(self) -> str:
        # Names come last, since Chinese ones are wider than their length.
        lines = [f"{place:>5}  {edge:>16}  {wins:>9}  {bot}" for place, bot, edge, wins in [_HEADINGS, *self._cells()]]
        table = "\n".join([self._title(), *lines]) if self.standings else self._title()
        # Records are long, so they come first, and a terminal ends on the standings.
        faults = [f"Put out: {bot}\n{reason}\n\n{record}".strip() for bot, reason, record in self.put_out]
        out = f"Put out, for the reasons above: {', '.join(fault.bot for fault in self.put_out)}" if faults else ""
        notes = "\n".join(f"* {bot}: {note}" for bot, notes in self.notes.items() for note in notes)
        return "\n\n".join(filter(None, [*faults, table, notes, out, self._skipped_sentence()]))

    def _repr_html_(self) -> str:
        from tiengow.draw.markup import el, join
        from tiengow.draw.pieces import data_table

        cells = [
            (place, bot, edge.replace("-", "−").replace(" ", "\u00a0"), wins)
            for place, bot, edge, wins in self._cells()
        ]
        faults = [
            (bot, [reason, record and el("details", el("summary", "The hand so far"), el("pre", record))])
            for bot, reason, record in self.put_out
        ]
        notes = [(bot, [el("div", note) for note in notes]) for bot, notes in self.notes.items()]
        return join(
            data_table(_HEADINGS, cells, self._title()) if cells else el("p", self._title()),
            [el("br"), data_table(("Bot", "Note"), notes, "* Files that did not run whole")] if notes else None,
            [el("br"), data_table(("Bot", "Why"), faults, "Put out")] if faults else None,
            el("p", self._skipped_sentence()) if self.skipped else None,
        )._repr_html_()

    def _unopposed(self) -> list[str]:
        """Return the name of the only finisher in a list, or an empty list if there was not exactly one."""
        return [] if self.standings else sorted(set(self.entrants) - {fault.bot for fault in self.put_out})

    def _title(self) -> str:
        """Return the heading of the standings, or the reason that there are none."""
        if not self.standings:
            return sentences("There are no standings.", *(f"Only {name} finished." for name in self._unopposed()))
        return f"{len(self.standings)} bots, {self.hands:,} hands each of {self.rules.to_text()}, with 95% margins"

    def _place(self, standing: Standing) -> int:
        """Return a finisher's place, from 1. Equal edges share one."""
        return 1 + [other.edge for other in self.standings].index(standing.edge)

    def _cells(self) -> list[tuple[str, str, str, str]]:
        """Return each finisher's place, name, edge and wins, as text. A bot that has notes is starred."""
        lines = []
        for standing in self.standings:
            bot, edge, wins = cells_of(standing)
            lines.append((str(self._place(standing)), f"{bot} *" if bot in self.notes else bot, edge, wins))
        return lines

    def _skipped_sentence(self) -> str:
        """Return a sentence that names what was not entered. It is empty if everything was."""
        if not self.skipped:
            return ""
        names = ", ".join(self.skipped[:_SKIPPED_SHOWN])
        if len(self.skipped) > _SKIPPED_SHOWN:
            names += f" and {len(self.skipped) - _SKIPPED_SHOWN} more"
        return f"Not entered: {names}. Only a .py or .ipynb file with a bot enters."


def league(
    entrants: str | os.PathLike[str] | Iterable[Entry] | Mapping[str, Entry],
    *,
    hands: int = 1000,
    rules: Rules | str | None = None,
    term: int = 1,
    seed: chance.Seed = 0,
    time_limit: float | None = 5,
    processes: int | None = None,
    progress: Progress = None,
) -> League:
    """Play every bot against every other. Their code runs with no sandbox, and can do whatever you can.

    Give a folder, or a list of folders, `.py` and `.ipynb` files, functions and names, or a dict to name them yourself.
    A file is run whole, once, and its bot is its `my_bot`; the result's `notes` name any cells that failed.
    Each finisher plays at least `hands` hands, shared equally among its rivals.
    A bot that does not load, raises, moves illegally or takes over `time_limit` seconds for a move is put out,
    and none of its hands count. The other arguments are as for `arena`.
    """
    require_processes("A league")
    from tiengow.bots.league_runner.discovery import find_entrants
    from tiengow.bots.league_runner.files import FileBot
    from tiengow.bots.league_runner.schedule import RoundRobin

    rules = checked_rules(rules)
    seed = seed_number(seed)
    whole_number("hands", hands, 1, MAX_HANDS)
    series = DuplicateDeals((), rules, whole_number("The banker's term", term, 1, MAX_TERM), seed)
    processes = checked_processes(processes) or usable_cores()
    limit = checked_time_limit(time_limit)
    bots, skipped = find_entrants(entrants, seed)
    if len(bots) < 2:
        found = f"A league needs at least two entrants, and this has {counted(len(bots), 'bot')}."
        raise RulesError(sentences(found, "Only .py and .ipynb files enter." if skipped else ""))
    deals, faults = RoundRobin(bots, hands, series, processes).play(limit, progress)
    standings = tuple(sorted(standings_of(deals), key=lambda standing: -standing.edge))
    put_out = (PutOut(name, str(error).partition(BEFORE_RECORD)[0], error.record) for name, error in faults.items())
    return League(
        standings,
        tuple(sorted(put_out)),
        rows=[row for rows in deals for row in rows],
        hands=4 * len(deals) // len(standings) if standings else 0,  # a deal is two hands for each of two bots
        rules=rules,
        entrants=tuple(bots),
        skipped=tuple(skipped),
        notes={name: bot.notes for name, bot in bots.items() if isinstance(bot, FileBot) and bot.notes},
    )
