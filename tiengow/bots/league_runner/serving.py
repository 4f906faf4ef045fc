"""What a host's process does: it loads its bots, and plays their seats against another process."""

import builtins
import os
import pickle
import random
import sys
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from tiengow.bots.duplicate import Duplicate
from tiengow.bots.entrants import BotFault, Row
from tiengow.bots.league_runner.files import FileBot, described
from tiengow.bots.players import Bot
from tiengow.core.errors import quote
from tiengow.core.tricks import Move
from tiengow.core.view import View

ENDED = "crashed or ended its process."
_PAUSE = 0.05
_TIME_TO_BEGIN = 2.0
"""Seconds more for a meeting's first move, since the two processes do not begin together."""


class HostedBots:
    """A host's bots. Each public method is a task for its pool."""

    def __init__(self, bots: dict[str, Bot], quiet: bool) -> None:
        self._bots = bots
        self._quiet = quiet

    def start(self, has_files: bool) -> int:
        """Give this process's id. It leads a group, so that any processes of the bots' own can be ended with it."""
        if sys.platform != "win32":
            os.setpgid(0, 0)
        vars(builtins)["input"] = _no_input  # a kernel's own would wait for ever
        if self._quiet:
            sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
            os.dup2(sys.stdout.fileno(), 1)
            os.dup2(sys.stdout.fileno(), 2)
        if has_files:
            import_module("tiengow.bots.league_runner.shell")  # slow, and need not wait for the file's turn
        return os.getpid()

    def load(self, name: str, seed: int, place: Path) -> tuple[str, ...]:
        """Run a file, and give its notes. Each cell's name is first written to `place`, in case it never ends."""
        _seed(seed)
        file = self._bots[name]
        assert isinstance(file, FileBot)
        file.load(on_cell=partial(place.write_text, encoding="utf-8", errors="replace"))
        return file.notes

    def play(self, job: Duplicate, deals: range, pipe: bytes, limit: float) -> list[list[Row]]:
        """Both processes deal and play the same hands, and tell each other only their own moves."""
        _seed(job.seed + deals.start)
        # It stays open after a fault, or the other process would blame this one for ending.
        self._rival: Connection = pickle.loads(pipe)
        self._head_start = _TIME_TO_BEGIN
        bots: dict[str, Bot] = {name: partial(self._hear, limit) for name in job.seatings[0]}
        bots |= {name: partial(self._tell, name) for name in self._bots}
        try:
            return list(map(replace(job, bots=bots), deals))
        finally:
            sys.stdout.flush()

    def move(self, name: str, view: View) -> Any:
        """What a bot returns, as long as that can leave the process."""
        try:
            move: object = self._bots[name](view)
        except BaseException as error:
            raise BotFault(f"raised {described(error)}") from None
        if move is ... or type(move) is Move:
            return move
        if isinstance(move, Move):
            return Move(*move)
        raise BotFault(f"moved illegally, with {quote(move)}. A bot returns one of view.legal_moves().")

    def _tell(self, name: str, view: View) -> Any:
        """A legal move is sent as its place in the list, which is quicker."""
        move = self.move(name, view)
        legal = view.legal_moves()
        with suppress(OSError):  # the other process has ended, which the wait for its move will tell
            self._rival.send(legal.index(move) if move in legal else move)
        return move

    def _hear(self, limit: float, view: View) -> Any:
        """Only whole pauses are counted, so a machine that slept is not held against a bot."""
        pause = min(_PAUSE, limit / 10)
        seconds_left = limit + self._head_start
        self._head_start = 0
        try:
            while not self._rival.poll(pause):
                seconds_left -= pause
                if seconds_left <= 0:
                    raise BotFault(f"took more than {limit:g} s over a move.")
            move = self._rival.recv()
        except (EOFError, OSError):
            raise BotFault(ENDED) from None
        return view.legal_moves()[move] if isinstance(move, int) else move


def _seed(seed: int) -> None:
    random.seed(seed)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(seed % 2**32)


def _no_input(prompt: object = "") -> str:
    raise EOFError("input() has nobody to ask")
