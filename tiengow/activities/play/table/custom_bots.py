"""Bots that a notebook brings to the table. They may be anyone's code, so none is trusted to answer."""

import os
import re
import sys
from collections.abc import Mapping
from time import monotonic
from traceback import walk_tb
from types import FrameType
from typing import Any, NamedTuple

from tiengow.bots import Bot, BotError
from tiengow.bots.entrants import BotFault, bot_of, bots_of, name_of
from tiengow.core.errors import IllegalMove, RulesError, quote
from tiengow.core.game import Game
from tiengow.core.language import gettext
from tiengow.core.seats import MAX_NAME
from tiengow.core.tricks import Move

SECONDS = 10
_LIBRARIES = {"tiengow", *sys.stdlib_module_names}


class _OutOfTime(BaseException):
    """Not an Exception, which the bot might catch."""


class CustomBot(NamedTuple):
    """A bot, and the name on its plate."""

    name: str
    bot: Bot

    def move(self, game: Game) -> Move:
        """Return the bot's legal move. Raise a BotError if it fails, takes too long or chooses any other."""
        deadline = monotonic() + SECONDS
        earlier_tracer = sys.gettrace()

        # The bot runs here, so that it may keep a memory. A signal would not do: a click has a thread of its own.
        def check_deadline(frame: FrameType, *_: object) -> Any:
            if _is_library(frame):
                return None
            frame.f_trace_opcodes = True  # `while True: pass` has only one line
            if monotonic() > deadline:
                raise _OutOfTime
            return check_deadline

        view = game.view(game.to_play)
        try:
            sys.settrace(check_deadline)
            move = self.bot(view)
        except _OutOfTime:
            fault = gettext("{bot} took more than {seconds} seconds.", bot=self.name, seconds=SECONDS)
        except BotFault as error:
            fault = f"{self.name} {str(error).removesuffix('.')}."
        except (Exception, SystemExit) as error:
            raised = f"{type(error).__name__}: {error}"[:200].removesuffix(": ").removesuffix(".")
            fault = gettext("{bot} raised {error}.", bot=self.name, error=raised)
            if own_lines := [line for frame, line in walk_tb(error.__traceback__) if not _is_library(frame)]:
                fault = gettext(
                    "{bot} raised {error}, in line {line}.", bot=self.name, error=raised, line=own_lines[-1]
                )
        else:
            try:
                game.after(move)
                return move
            except IllegalMove as why:
                given = str(move) if isinstance(move, Move) else quote(move)
                fault = gettext("{bot} chose {move}, which is not allowed. {why}", bot=self.name, move=given, why=why)
        finally:
            sys.settrace(earlier_tracer)
        raise BotError(fault, self.name, game.to_record())


def checked_bots(given: Any, seats: int) -> tuple[CustomBot, ...]:
    """Return a bot for each of so many seats. `given` is one bot for them all, a list, or a dict by name.

    Bots that have the same name are numbered.
    """
    if given is None:
        return ()
    bots = bots_of(given.values() if isinstance(given, Mapping) else given, seats, _load_bot)
    names = [str(name)[: MAX_NAME - 2] for name in (given if isinstance(given, Mapping) else map(name_of, bots))]
    return tuple(
        CustomBot(f"{name} {names[: index + 1].count(name)}" if names.count(name) > 1 else name, bots[index])
        for index, name in enumerate(names)
    )


def _load_bot(given: object) -> Bot:
    """Return the bot that a name, a function or a file's path stands for."""
    if not (isinstance(given, str | os.PathLike) and re.search(r"(?i)\.(py|ipynb)(:\w+)?$", os.fspath(given))):
        return bot_of(given)
    if sys.platform == "emscripten":
        raise RulesError("The page has no files. Give the function itself.")
    from tiengow.bots.league_runner.bot_process import IsolatedBot
    from tiengow.bots.league_runner.discovery import entrant_of

    file: Any = entrant_of(given, 0)
    return IsolatedBot(file, SECONDS)  # loaded now, so that a file which is broken says so before the deal


def _is_library(frame: FrameType) -> bool:
    """Return whether a frame runs this package's code or the standard library's, and so not the bot's own."""
    return frame.f_globals.get("__name__", "").partition(".")[0] in _LIBRARIES
