"""Bots in processes of their own, so that one which hangs or crashes is named and harms no other."""

import os
import signal
import sys
import weakref
from collections.abc import Iterator
from concurrent.futures import Future, InvalidStateError
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from multiprocessing.reduction import ForkingPickler
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pebble import ProcessExpired

from tiengow.bots.duplicate import DuplicateDeals
from tiengow.bots.entrants import BotError, BotFault, Row
from tiengow.bots.league_runner.files import FileBot
from tiengow.bots.league_runner.pool import Pool, in_order
from tiengow.bots.league_runner.worker import CRASHED, Worker
from tiengow.bots.players import Bot
from tiengow.core.errors import RulesError, quote
from tiengow.core.view import View

TIME_TO_LOAD = 20.0
"""Seconds for a file to run, unless a move has longer."""
_OPEN_FILES_FOR_A_PROCESS = 12


class BotProcess(Pool):
    """A pool of one process, which keeps some bots from task to task. Its tasks are the methods of `Worker`."""

    pid: int | None = None

    def __init__(self, bots: dict[str, Bot], limit: float, *, quiet: bool = True) -> None:
        self.files = {name: bot for name, bot in bots.items() if isinstance(bot, FileBot)}
        self.time_to_load = max(TIME_TO_LOAD, limit)
        # A file must meet nothing of the caller's, least of all a running kernel.
        super().__init__(Worker(bots, limit, quiet), 1, fresh=bool(self.files))

    def close(self) -> None:
        """End the process, and any that its bots started."""
        self.stop()
        if self.pid and sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):  # they have ended already
                os.killpg(self.pid, signal.SIGKILL)
        self.pid = None
        super().close()


@contextmanager
def closing_all(processes: list[BotProcess]) -> Iterator[None]:
    """Allow enough open files for these processes, and end them all with the block."""
    if sys.platform != "win32":
        import resource

        # macOS begins with room for only a few dozen.
        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        needed = 256 + _OPEN_FILES_FOR_A_PROCESS * len(processes)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, min(needed, most)), most))
    try:
        yield
    finally:
        for process in processes:
            process.stop()
        for process in processes:
            process.close()


def start_all(processes: list[BotProcess], seed: int, at_once: int) -> Iterator[BotError]:
    """Start the processes, run their files and keep the notes. Yields an error for each file that gave no bot.

    All must start here: one that was forked during a meeting could inherit a lock that a thread was holding.
    """
    starts = (process.submit(Worker.start, bool(process.files)) for process in processes)
    for start, process in zip(in_order(starts, at_once), processes, strict=True):
        process.pid = start.result()
    files = [(process, name) for process in processes for name in process.files]
    if len({process.files[name].path.parent for process, name in files}) < len(files):
        at_once = 1  # or one could write its helper.py over another's, just before that is imported
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        logs = [Path(folder, str(number)) for number in range(len(files))]
        loads = (
            process.submit(Worker.load, name, seed, log, timeout=process.time_to_load)
            for (process, name), log in zip(files, logs, strict=True)
        )
        for load, (process, name), log in zip(in_order(loads, at_once), files, logs, strict=True):
            try:
                process.files[name].notes = load.result()
            except RulesError as error:
                yield BotError(str(error), name)
            except (TimeoutError, ProcessExpired) as error:
                fault = CRASHED if isinstance(error, ProcessExpired) else f"took more than {process.time_to_load:g} s."
                reached = f" It had got as far as {log.read_text('utf-8')}." if log.exists() else ""
                yield BotError(f"While loading, the bot {quote(name)} {fault}{reached}", name)


def start_meeting(series: DuplicateDeals, deals: range, *pair: BotProcess) -> Future[list[list[Row]]]:
    """Have two started processes play some deals. Each moves for its own bots, and times the other's.

    The future gives the rows or a `BotError`. The first to answer is believed: one that hangs or dies never does.
    """
    outcome: Future[list[list[Row]]] = Future()
    sides = []
    for process, pipe in zip(pair, Pipe(), strict=True):
        with pipe:  # only that process may hold it, or the pipe would not end with it
            pickled_pipe = bytes(ForkingPickler.dumps(pipe))
        sides.append(process.submit(Worker.play, series, deals, pickled_pipe))

    def take_answer(finished: Future[Any]) -> None:
        error = finished.exception()
        with suppress(InvalidStateError):  # the other side has answered
            if error is None:
                outcome.set_result(finished.result())
            elif not isinstance(error, ProcessExpired) or all(side.done() and side.exception() for side in sides):
                outcome.set_exception(error)

    for side in sides:
        side.add_done_callback(take_answer)
    return outcome


class IsolatedBot:
    """A file's bot in a process that lasts as long as this object does. It has `limit` seconds for a move."""

    def __init__(self, file: FileBot, limit: float) -> None:
        self.__name__ = file.__name__
        self._limit = limit
        self._process = BotProcess({self.__name__: file}, limit)
        weakref.finalize(self, self._process.close)
        for error in start_all([self._process], seed=0, at_once=1):
            raise error
        file.print_notes()

    def __call__(self, view: View) -> Any:
        try:
            return self._process.submit(Worker.move, self.__name__, view, timeout=self._limit).result()
        except TimeoutError:
            raise BotFault(f"took more than {self._limit:g} seconds.") from None
        except ProcessExpired:
            raise BotFault(CRASHED) from None
