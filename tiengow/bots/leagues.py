"""A league for any number of bots, in which one that fails is put out and the rest finish."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from tiengow.bots.duplicate import Standing, standing
from tiengow.bots.entrants import BEFORE_RECORD, MAX_HANDS, Entrant, Row
from tiengow.bots.players import number_of
from tiengow.bots.progress import ProgressBar
from tiengow.bots.running import checked_limit, checked_processes, cores, require_processes
from tiengow.core import chance
from tiengow.core.deal import MAX_TERM
from tiengow.core.errors import RulesError, quote, whole_number
from tiengow.core.rules import Rules, checked_rules
from tiengow.core.words import counted, sentences

Entry: TypeAlias = Entrant | os.PathLike[str]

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
        rows = []
        for each in self.standings:
            place, (low, high) = 1 + sum(other.edge > each.edge for other in self.standings), each.interval
            rows.append({**blank, **each._asdict(), "place": place, "low": low, "high": high, "hands": self.hands})
        alone = [{**blank, "bot": name, "reason": "No other bot finished."} for name in self._unopposed()]
        rows += [*alone, *({**blank, **each._asdict()} for each in self.put_out)]
        return [{**row, "notes": " ".join(self.notes.get(row["bot"], ()))} for row in rows]

    def to_csv(self, path: str | os.PathLike[str]) -> None:
        """Save `table` for a spreadsheet, to four decimal places."""
        from tiengow.bots.league_runner.saving import check_writable, write_csv

        if not isinstance(path, str | os.PathLike) or not path:
            raise RulesError(f"path is the name of a file, not {quote(path)}.")
        check_writable(os.fspath(path), "standings")
        rounded = [{key: round(v, 4) if isinstance(v, float) else v for key, v in row.items()} for row in self.table]
        write_csv(rounded, os.fspath(path))

    def __repr__(self) -> str:
        # Names come last, since Chinese ones are wider than their length.
        lines = [f"{place:>5}  {edge:>16}  {wins:>9}  {bot}" for place, bot, edge, wins in self._cells()]
        table = "\n".join([self._title(), *lines]) if self.standings else self._title()
        # Records are long, so they come first, and a terminal ends on the standings.
        faults = [f"Put out: {bot}\n{reason}\n\n{record}".strip() for bot, reason, record in self.put_out]
        out = f"Put out, for the reasons above: {', '.join(each.bot for each in self.put_out)}" if faults else ""
        notes = "\n".join(f"* {bot}: {note}" for bot, notes in self.notes.items() for note in notes)
        return "\n\n".join(filter(None, [*faults, table, notes, out, self._left_out()]))

    def _repr_html_(self) -> str:
        from tiengow.draw.markup import el, join
        from tiengow.draw.pieces import data_table

        headings, *lines = self._cells()
        cells = [(place, bot, edge.replace("-", "−").replace(" ", "\u00a0"), wins) for place, bot, edge, wins in lines]
        faults = [
            (bot, [reason, record and el("details", el("summary", "The hand so far"), el("pre", record))])
            for bot, reason, record in self.put_out
        ]
        notes = [(bot, [el("div", note) for note in notes]) for bot, notes in self.notes.items()]
        return join(
            data_table(headings, cells, self._title()) if cells else el("p", self._title()),
            [el("br"), data_table(("Bot", "Note"), notes, "* Files that did not run whole")] if notes else None,
            [el("br"), data_table(("Bot", "Why"), faults, "Put out")] if faults else None,
            el("p", self._left_out()) if self.skipped else None,
        )._repr_html_()

    def _unopposed(self) -> list[str]:
        return [] if self.standings else sorted(set(self.entrants) - {each.bot for each in self.put_out})

    def _title(self) -> str:
        if not self.standings:
            return sentences("There are no standings.", *(f"Only {name} finished." for name in self._unopposed()))
        return f"{len(self.standings)} bots, {self.hands:,} hands each of {self.rules.to_text()}, with 95% margins"

    def _cells(self) -> list[tuple[str, str, str, str]]:
        lines = [("Place", "Bot", "Points a hand", "Hands won")]
        for row in self.table[: len(self.standings)]:
            bot = f"{row['bot']} *" if row["notes"] else row["bot"]
            lines.append((str(row["place"]), bot, f"{row['edge']:+.2f} ± {row['error']:.2f}", f"{row['wins']:.0%}"))
        return lines

    def _left_out(self) -> str:
        more = f" and {len(self.skipped) - _SKIPPED_SHOWN} more" if self.skipped[_SKIPPED_SHOWN:] else ""
        names = ", ".join(self.skipped[:_SKIPPED_SHOWN])
        return f"Not entered: {names}{more}. Only a .py or .ipynb file with a bot enters." if self.skipped else ""


def league(
    entrants: str | os.PathLike[str] | Iterable[Entry] | Mapping[str, Entry],
    *,
    hands: int = 1000,
    rules: Rules | str | None = None,
    term: int = 1,
    seed: chance.Seed = 0,
    time_limit: float | None = 5,
    processes: int | None = None,
    progress: bool | Callable[[int, int], object] | None = None,
) -> League:
    """Play every bot against every other. Their code runs with no sandbox, and can do whatever you can.

    Give a folder, or a list of folders, `.py` and `.ipynb` files, functions and names, or a dict to name them yourself.
    A file is run whole, once, and its bot is its `my_bot`; the result's `notes` name any cells that failed.
    Each finisher plays at least `hands` hands, shared equally among its rivals.
    A bot that does not load, raises, moves illegally or takes over `time_limit` seconds for a move is put out,
    and none of its hands count. The other arguments are as for `arena`.
    """
    require_processes("A league")
    from tiengow.bots.league_runner.field import field_of
    from tiengow.bots.league_runner.files import FileBot
    from tiengow.bots.league_runner.schedule import RoundRobin

    rules, number = checked_rules(rules), number_of(seed)
    whole_number("hands", hands, 1, MAX_HANDS)
    whole_number("The banker's term", term, 1, MAX_TERM)
    processes = checked_processes(processes) or cores()
    limit = checked_limit(time_limit)
    bots, skipped = field_of(entrants, number)
    if len(bots) < 2:
        found = f"A league needs at least two entrants, and this has {counted(len(bots), 'bot')}."
        raise RulesError(sentences(found, "Only .py and .ipynb files enter." if skipped else ""))
    schedule = RoundRobin(bots, hands, rules, term, number)
    with ProgressBar(progress, 0) as bar:
        schedule.play(limit, processes, bar)
    own: dict[str, list[list[Row]]] = {}
    for rows in (deals := schedule.deals):
        for name in (rows[0]["bot"], rows[0]["rival"]):
            own.setdefault(name, []).append(rows)
    standings = sorted((standing(name, played) for name, played in own.items()), key=lambda each: -each.edge)
    faults = sorted(schedule.faults.items())
    put_out = tuple(PutOut(name, str(error).partition(BEFORE_RECORD)[0], error.record) for name, error in faults)
    played = 2 * len(own[standings[0].bot]) if standings else 0
    every = [row for rows in deals for row in rows]
    notes = {name: bot.notes for name, bot in bots.items() if isinstance(bot, FileBot) and bot.notes}
    return League(tuple(standings), put_out, every, played, rules, tuple(bots), tuple(skipped), notes)
