"""Who plays when, among bots in processes of their own: a league's round robin, and an arena with a time limit."""

from collections import defaultdict
from collections.abc import Generator, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from itertools import combinations, cycle
from math import ceil
from random import Random

from tiengow.bots.duplicate import DuplicateDeals
from tiengow.bots.entrants import MAX_HANDS, BotError, Row
from tiengow.bots.league_runner.bot_process import BotProcess, closing_all, start_all, start_meeting
from tiengow.bots.league_runner.pool import in_order
from tiengow.bots.players import Bot
from tiengow.bots.running import Progress, Report, progress_reporter
from tiengow.core import chance
from tiengow.core.errors import RulesError

_Pair = tuple[str, str]
_DEALS_AT_A_TIME = 25


def play_timed(
    bots: dict[str, Bot], series: DuplicateDeals, count: int, at_once: int, limit: float
) -> Generator[list[Row], None, None]:
    """Yield the rows of an arena's deals, in order. Each process has all the bots, and another process times it."""
    at_once = min(at_once, count)
    players = [BotProcess(bots, limit, quiet=False) for _ in range(at_once)]
    timers = [BotProcess({}, limit) for _ in players]
    size = min(10, count // at_once)
    chunks = (range(count)[start : start + size] for start in range(0, count, size))
    with closing_all(players + timers):
        for error in start_all(players + timers, series.seed, at_once):
            raise error
        for meeting in in_order(map(partial(start_meeting, series), chunks, cycle(players), cycle(timers)), at_once):
            yield from meeting.result()


@dataclass
class RoundRobin:
    """Every bot against every other, in at most `at_once` meetings at a time.

    No pair's deals depend on who else entered, so putting a bot out leaves the rest balanced.
    """

    bots: dict[str, Bot]
    hands: int
    deals: DuplicateDeals
    """The rules, the term and the seed, from which each pair's own series is made."""
    at_once: int

    def play(self, limit: float, progress: Progress) -> tuple[list[list[Row]], dict[str, BotError]]:
        """Return the rows of each deal between two finishers, and the fault of each bot that was put out."""
        self._played: dict[_Pair, list[list[Row]]] = defaultdict(list)
        self._faults: dict[str, BotError] = {}
        total = self._hands_to_come()
        if total > MAX_HANDS:
            raise RulesError(f"That makes {total:,} hands in all, and the limit is {MAX_HANDS:,}. Ask for fewer hands.")
        self._processes = {name: BotProcess({name: bot}, limit) for name, bot in self.bots.items()}
        timer = BotProcess({}, limit)
        everyone = [*self._processes.values(), timer]
        with progress_reporter(progress, total) as report, closing_all(everyone):
            report(0, total)
            for error in start_all(everyone, self.deals.seed, self.at_once):
                self._put_out(error)
            # A hand alone finds most faults, even in a bot whose rivals will all have gone.
            trials = (
                start_meeting(self._series(name), range(1), self._processes[name], timer) for name in self._finishers
            )
            for trial in in_order(trials, self.at_once):
                self._deals_of(trial)
            # With fewer rivals, each pair needs more deals to make up the hands.
            while self._hands_to_come():
                for pairs in _rounds(self._finishers):
                    self._play_round(pairs, report)
        return [rows for pair in combinations(self._finishers, 2) for rows in self._played[pair]], self._faults

    @property
    def _finishers(self) -> list[str]:
        """The bots that are still in."""
        return sorted(self.bots.keys() - self._faults)

    def _play_round(self, pairs: list[_Pair], report: Report) -> None:
        """Play a meeting for each pair that is still in. Nobody is in two, so each bot meets rivals in one order."""
        needed = self._deals_for_a_pair()
        pairs = [pair for pair in pairs if self._faults.keys().isdisjoint(pair)]
        meetings = (self._start(pair, needed) for pair in pairs)
        for meeting, (one, other) in zip(in_order(meetings, self.at_once), pairs, strict=True):
            series = self._series(one, other)
            for rows in self._deals_of(meeting):
                for row in rows:
                    row.update(deal=series.seed_of(row["deal"]), rival=other if row["bot"] == one else one)
                self._played[one, other].append(rows)
            done = 2 * sum(map(len, self._played.values()))
            report(done, done + self._hands_to_come())

    def _start(self, pair: _Pair, needed: int) -> Future[list[list[Row]]]:
        """Start a meeting for the next of the deals that a pair needs."""
        deals = range(len(self._played[pair]), needed)[:_DEALS_AT_A_TIME]
        return start_meeting(self._series(*pair), deals, *(self._processes[name] for name in pair))

    def _deals_of(self, meeting: Future[list[list[Row]]]) -> list[list[Row]]:
        """Return the rows of a meeting's deals. There are none if a bot failed, and that bot is put out."""
        try:
            return meeting.result()
        except BotError as error:
            self._put_out(error)
            return []

    def _put_out(self, error: BotError) -> None:
        """Take the bot that made an error out of the league, and end its process."""
        self._faults[error.bot] = error
        self._processes[error.bot].close()

    def _deals_for_a_pair(self) -> int:
        """Return how many deals each pair must play. A deal is two hands, and a margin needs two deals."""
        rivals = max(1, len(self._finishers) - 1)
        return ceil(max(4, self.hands) / (2 * rivals))

    def _hands_to_come(self) -> int:
        """Count the hands that the bots which are still in have yet to play."""
        needed = self._deals_for_a_pair()
        return sum(2 * (needed - len(self._played[pair])) for pair in combinations(self._finishers, 2))

    def _series(self, *names: str) -> DuplicateDeals:
        """Return the deals of a pair, or of one bot alone, which depend only on the seed and the names."""
        rng = Random(ascii((self.deals.seed, *names)))
        return self.deals._replace(names=names, seed=chance.below(rng, 2**50))


def _rounds(names: list[str]) -> Iterator[list[_Pair]]:
    """Yield rounds in which each pair meets once and nobody plays twice. A round's pairs of places have one sum."""
    count = len(names)
    for total in range(count):
        rivals = [(total - place) % count for place in range(count)]
        yield [(names[place], names[rival]) for place, rival in enumerate(rivals) if place < rival]
