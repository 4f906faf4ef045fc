"""Bots in processes of their own, so that one which hangs or crashes is named and harms no other.

A host is a pool of one process, which keeps its bots from task to task. `serving` has the tasks.
"""

import os
import signal
import sys
import weakref
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import cycle
from multiprocessing import Pipe
from multiprocessing.reduction import ForkingPickler
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pebble import ProcessExpired

from tiengow.bots.duplicate import Duplicate
from tiengow.bots.entrants import BotError, BotFault, Row
from tiengow.bots.league_runner import serving
from tiengow.bots.league_runner.files import FileBot
from tiengow.bots.league_runner.pool import Pool, in_order
from tiengow.bots.players import Bot
from tiengow.core.errors import RulesError, quote
from tiengow.core.view import View

TIME_TO_LOAD = 20.0
"""Seconds for a file to run, unless a move has longer."""
_OPEN_FILES_FOR_A_HOST = 12


class Host:
    """One process for some bots. `limit` is the seconds for a move, and `quiet` drops what the bots print."""

    def __init__(self, bots: dict[str, Bot], limit: float, *, quiet: bool = True) -> None:
        self.limit = limit
        self.files = {name: bot for name, bot in bots.items() if isinstance(bot, FileBot)}
        # A file must meet nothing of the caller's, least of all a running kernel.
        self.pool = Pool(serving.HostedBots(bots, quiet), 1, fresh=bool(self.files))
        self.process_id: int | None = None

    def close(self) -> None:
        """End its process, and any that its bots started."""
        self.pool.stop()
        if self.process_id and sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):  # they have ended already
                os.killpg(self.process_id, signal.SIGKILL)
        self.process_id = None
        self.pool.close()


def load(hosts: Sequence[Host], seed: int, processes: int) -> Iterator[BotError]:
    """Start the hosts, run their files and keep the notes. Yields an error for each file that gave no bot.

    Every host must start here: one that was forked during a meeting could inherit a lock that a thread was holding.
    """
    starts = (host.pool.submit(serving.HostedBots.start, bool(host.files)) for host in hosts)
    for start, host in zip(in_order(starts, processes), hosts, strict=True):
        host.process_id = start.result()
    work = [(host, name, file) for host in hosts for name, file in host.files.items()]
    if len({file.path.parent for _, _, file in work}) < len(work):
        processes = 1  # or one could write its helper.py over another's, just before that is imported
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        places = [Path(folder, str(number)) for number in range(len(work))]
        tasks = (
            host.pool.submit(serving.HostedBots.load, name, seed, place, timeout=max(TIME_TO_LOAD, host.limit))
            for (host, name, _), place in zip(work, places, strict=True)
        )
        for task, (host, name, file), place in zip(in_order(tasks, processes), work, places, strict=True):
            try:
                file.notes = task.result()
            except RulesError as error:
                yield BotError(str(error), name)
            except (TimeoutError, ProcessExpired) as error:
                fault = f"took more than {max(TIME_TO_LOAD, host.limit):g} s."
                if isinstance(error, ProcessExpired):
                    fault = serving.ENDED
                progress = f" It had got as far as {place.read_text('utf-8')}." if place.exists() else ""
                yield BotError(f"While loading, the bot {quote(name)} {fault}{progress}", name)


def meet(job: Duplicate, deals: range, one: Host, other: Host) -> Future[list[list[Row]]]:
    """The rows of these deals, or a `BotError`. Each host plays for its own bots, and times the other's.

    The first to answer is believed, since a host that hangs or dies never does.
    """
    assert one.process_id and other.process_id, "load() starts a host"
    outcome: Future[list[list[Row]]] = Future()
    names_only = replace(job, bots={})
    sides = []
    for host, end in zip((one, other), Pipe(), strict=True):
        with end:  # only the host may hold it, or the pipe would not end with that process
            sent = bytes(ForkingPickler.dumps(end))
        sides.append(host.pool.submit(serving.HostedBots.play, names_only, deals, sent, host.limit))

    def settle(side: Future[Any]) -> None:
        error = side.exception()
        with suppress(InvalidStateError):
            if error is None:
                outcome.set_result(side.result())
            elif not isinstance(error, ProcessExpired) or all(each.done() and each.exception() for each in sides):
                outcome.set_exception(error)

    for side in sides:
        side.add_done_callback(settle)
    return outcome


@contextmanager
def running(hosts: Sequence[Host]) -> Iterator[None]:
    """The hosts end with this block."""
    if sys.platform != "win32":
        import resource

        # macOS begins with room for only a few dozen hosts.
        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        needed = 256 + _OPEN_FILES_FOR_A_HOST * len(hosts)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, min(needed, most)), most))
    try:
        yield
    finally:
        for host in hosts:
            host.pool.stop()
        for host in hosts:
            host.close()


def timed_deals(job: Duplicate, count: int, processes: int, limit: float) -> Generator[list[Row], None, None]:
    """The rows of each of an arena's deals, in order. Each host has all the bots, and another that only times it."""
    hosts = [Host(job.bots, limit, quiet=False) for _ in range(min(processes, count))]
    timers = [Host({}, limit) for _ in hosts]
    size = min(10, count // len(hosts))
    chunks = (range(count)[start : start + size] for start in range(0, count, size))
    with running([*hosts, *timers]):
        for error in load([*hosts, *timers], job.seed, len(hosts)):
            raise error
        for meeting in in_order(map(partial(meet, job), chunks, cycle(hosts), cycle(timers)), len(hosts)):
            yield from meeting.result()


class HostedFile:
    """A file's bot, for the table. Its process lasts as long as this does."""

    def __init__(self, file: FileBot, limit: float) -> None:
        self.__name__ = file.__name__
        self._host = Host({self.__name__: file}, limit)
        weakref.finalize(self, self._host.close)
        for error in load([self._host], seed=0, processes=1):
            raise error
        print(file.report(), end="", file=sys.stderr)

    def __call__(self, view: View) -> Any:
        limit = self._host.limit
        try:
            return self._host.pool.submit(serving.HostedBots.move, self.__name__, view, timeout=limit).result()
        except TimeoutError:
            raise BotFault(f"took more than {limit:g} seconds.") from None
        except ProcessExpired:
            raise BotFault(serving.ENDED) from None
