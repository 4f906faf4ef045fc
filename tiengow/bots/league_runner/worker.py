"""What happens inside a `BotProcess`: it loads its bots, and plays their seats against another process."""

import builtins
import os
import pickle
import random
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from tiengow.bots.duplicate import DuplicateDeals
from tiengow.bots.entrants import BotFault, Row
from tiengow.bots.league_runner.files import FileBot, describe_error
from tiengow.bots.players import Bot
from tiengow.core.errors import quote
from tiengow.core.tricks import Move
from tiengow.core.view import View

CRASHED = "crashed or ended its process."
_POLL_SECONDS = 0.05
_TIME_TO_BEGIN = 2.0
"""Seconds more for a meeting's first move, since the two processes do not begin together."""


@dataclass
class Worker:
    """The bots of one process. Each public method is a task for its pool."""

    bots: dict[str, Bot]
    limit: float
    """Seconds for a move."""
    quiet: bool
    """Whether to drop what the bots print."""

    def start(self, has_files: bool) -> int:
        """Set the process up and return its id. It leads a group, so that the bots' own processes end with it."""
        if sys.platform != "win32":
            os.setpgid(0, 0)
        vars(builtins)["input"] = _no_input  # a kernel's own would wait for ever
        if self.quiet:
            sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
            os.dup2(sys.stdout.fileno(), 1)
            os.dup2(sys.stdout.fileno(), 2)
        if has_files:
            import_module("tiengow.bots.league_runner.shell")  # slow, and need not wait for the file's turn
        return os.getpid()

    def load(self, name: str, seed: int, log: Path) -> tuple[str, ...]:
        """Run a file, and return its notes. Each cell's name is first written to `log`, in case it never ends."""
        _seed_generators(seed)
        file = self.bots[name]
        assert isinstance(file, FileBot)
        file.load(on_cell=partial(log.write_text, encoding="utf-8", errors="replace"))
        return file.notes

    def play(self, series: DuplicateDeals, deals: range, pipe: bytes) -> list[list[Row]]:
        """Play some deals. The process at the pipe's other end does too, and each sends only its own moves."""
        _seed_generators(series.seed + deals.start)
        # It stays open after a fault, or the other process would blame this one for ending.
        self._rival: Connection = pickle.loads(pipe)
        self._extra_time = _TIME_TO_BEGIN
        bots: dict[str, Bot] = {
            name: partial(self._move_and_send, name) if name in self.bots else self._receive_move
            for name in series.names
        }
        try:
            return [series.play(bots, deal) for deal in deals]
        finally:
            sys.stdout.flush()

    def move(self, name: str, view: View) -> Any:
        """Return a bot's move in a form that can be sent to another process, or raise a `BotFault`."""
        try:
            move: object = self.bots[name](view)
        except BaseException as error:
            raise BotFault(f"raised {describe_error(error)}") from None
        if move is ... or type(move) is Move:
            return move
        if isinstance(move, Move):
            return Move(*move)
        raise BotFault(f"moved illegally, with {quote(move)}. A bot returns one of view.legal_moves().")

    def _move_and_send(self, name: str, view: View) -> Any:
        """Make a move and tell the other process. A legal one is sent as its index, which is quicker."""
        move = self.move(name, view)
        legal = view.legal_moves()
        with suppress(OSError):  # the other process has ended, which the wait for its move will tell
            self._rival.send(legal.index(move) if move in legal else move)
        return move

    def _receive_move(self, view: View) -> Any:
        """Wait for the other process's move. Only whole pauses count, so a machine that slept costs a bot nothing."""
        pause = min(_POLL_SECONDS, self.limit / 10)
        seconds_left = self.limit + self._extra_time
        self._extra_time = 0
        try:
            while not self._rival.poll(pause):
                seconds_left -= pause
                if seconds_left <= 0:
                    raise BotFault(f"took more than {self.limit:g} s over a move.")
            move = self._rival.recv()
        except (EOFError, OSError):
            raise BotFault(CRASHED) from None
        return view.legal_moves()[move] if isinstance(move, int) else move


def _seed_generators(seed: int) -> None:
    """Seed the `random` module, and NumPy's generator if it has been imported."""
    random.seed(seed)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(seed % 2**32)


def _no_input(prompt: object = "") -> str:
    raise EOFError("input() has nobody to ask")
