"""A round robin of pairs. No pair's deals depend on who else entered, so striking a bot out leaves it balanced."""

from collections.abc import Iterator
from concurrent.futures import Future
from itertools import combinations
from random import Random

from tiengow.bots.duplicate import Duplicate
from tiengow.bots.entrants import MAX_HANDS, BotError, Row
from tiengow.bots.league_runner.host import Host, load, meet, running
from tiengow.bots.league_runner.pool import in_order
from tiengow.bots.players import Bot
from tiengow.bots.progress import ProgressBar
from tiengow.core import chance
from tiengow.core.errors import RulesError
from tiengow.core.rules import Rules

_Pair = tuple[str, str]
_DEALS_AT_A_TIME = 25


class RoundRobin:
    """After `play`, `faults` has the bots that were put out, and `deals` the rows of the deals among the rest."""

    def __init__(self, bots: dict[str, Bot], hands: int, rules: Rules, term: int, seed: int) -> None:
        self._bots = bots
        self._hands = hands
        self._rules = rules
        self._term = term
        self._seed = seed
        self._played: dict[_Pair, list[list[Row]]] = {pair: [] for pair in combinations(sorted(bots), 2)}
        self.faults: dict[str, BotError] = {}
        total = self._hands_to_come()
        if total > MAX_HANDS:
            raise RulesError(f"That makes {total:,} hands in all, and the limit is {MAX_HANDS:,}. Ask for fewer hands.")

    @property
    def finishers(self) -> list[str]:
        """The bots that have not been put out."""
        return sorted(self._bots.keys() - self.faults.keys())

    @property
    def deals(self) -> list[list[Row]]:
        """The rows of each deal between two finishers."""
        return [rows for pair in combinations(self.finishers, 2) for rows in self._played[pair]]

    def play(self, limit: float, processes: int, bar: ProgressBar) -> None:
        """Each bot has a process of its own throughout, and so is loaded once. At most `processes` work at a time."""
        hosts = self._hosts = {name: Host({name: bot}, limit) for name, bot in self._bots.items()}
        timer = Host({}, limit)
        done = 0
        with running([*hosts.values(), timer]):
            bar.total = self._hands_to_come()
            bar.show(done)
            for error in load([*hosts.values(), timer], self._seed, processes):
                self._put_out(error)
            # A hand alone finds most faults, even in a bot whose rivals will all have gone.
            trials = (meet(self._job(name), range(1), hosts[name], timer) for name in self.finishers)
            for trial in in_order(trials, processes):
                self._deals_of(trial)
            # With fewer rivals, each pair needs more deals to make up the hands.
            while self._hands_to_come():
                for pairs in _rounds(self.finishers):
                    for hands in self._play_round(pairs, processes):
                        done += hands
                        bar.total = done + self._hands_to_come()
                        bar.show(done)

    def _play_round(self, pairs: list[_Pair], processes: int) -> Iterator[int]:
        """Nobody is in two pairs, so each bot meets its rivals in one order. Yields how many hands each pair played."""
        needed = self._deals_needed()
        pairs = [pair for pair in pairs if self.faults.keys().isdisjoint(pair)]
        meetings = (self._meet(pair, needed) for pair in pairs)
        for meeting, pair in zip(in_order(meetings, processes), pairs, strict=True):
            job = self._job(*pair)
            rivals = dict(zip(pair, reversed(pair), strict=True))
            deals = self._deals_of(meeting)
            for rows in deals:
                named = [{**row, "deal": job.code(row["deal"]), "rival": rivals[row["bot"]]} for row in rows]
                self._played[pair].append(named)
            if deals:
                yield 2 * len(deals)

    def _meet(self, pair: _Pair, needed: int) -> Future[list[list[Row]]]:
        deals = range(len(self._played[pair]), needed)[:_DEALS_AT_A_TIME]
        return meet(self._job(*pair), deals, self._hosts[pair[0]], self._hosts[pair[1]])

    def _deals_of(self, meeting: Future[list[list[Row]]]) -> list[list[Row]]:
        try:
            return meeting.result()
        except BotError as error:
            self._put_out(error)
            return []

    def _put_out(self, error: BotError) -> None:
        self.faults[error.bot] = error
        self._hosts[error.bot].close()

    def _deals_needed(self) -> int:
        """For each pair. A deal is two hands, and a margin needs two deals."""
        rivals = len(self._bots) - len(self.faults) - 1
        return -(-max(4, self._hands) // (2 * rivals)) if rivals > 0 else 0

    def _hands_to_come(self) -> int:
        needed = self._deals_needed()
        return sum(2 * (needed - len(self._played[pair])) for pair in combinations(self.finishers, 2))

    def _job(self, *names: str) -> Duplicate:
        """The bots take alternate seats and then change places, so each holds every seat's tiles once."""
        seats = range(self._rules.players)
        seatings = [[names[(seat + turn) % len(names)] for seat in seats] for turn in range(len(names))]
        seed = chance.below(Random(ascii((self._seed, *names))), 2**50)
        return Duplicate({name: self._bots[name] for name in names}, seatings, self._rules, self._term, seed)


def _rounds(names: list[str]) -> Iterator[list[_Pair]]:
    """Every pair once, in rounds in which nobody plays twice: a round's pairs are those whose places have one sum."""
    count = len(names)
    for total in range(count):
        rivals = [(total - place) % count for place in range(count)]
        yield [(names[place], names[rival]) for place, rival in enumerate(rivals) if place < rival]
