"""Anyone's bots playing one hand, for the arena and for simulations. A bot that errs is named."""

import random
from collections.abc import Sequence
from types import EllipsisType
from typing import Any, TypeAlias

from tiengow.bots.players import Bot, Player, named
from tiengow.core.errors import IllegalMove, RulesError, TienGowError, quote
from tiengow.core.game import Game
from tiengow.core.seats import WINDS

Entrant: TypeAlias = str | Bot
Row: TypeAlias = dict[str, Any]

MAX_HANDS = 1_000_000
BEFORE_RECORD = "\n\nThe hand so far, for Game.from_record:\n\n"


class BotError(TienGowError):
    """A bot raised an error or moved illegally. `record` is the hand up to that move."""

    def __init__(self, message: str, bot: str = "", record: str = "") -> None:
        super().__init__(message)
        self.bot, self.record = bot, record


class BotFault(Exception):
    """What a bot did wrong in a process of its own, in words that follow its name."""


def bot_of(given: object, argument: str = "A bot") -> Bot:
    """A bot from its name or its function."""
    if isinstance(given, str):
        return named(given, seed=0)
    if not callable(given):
        raise RulesError(f"{argument} is a name or a function from a view to a move, not {quote(given)}.")
    return given


def name_of(bot: Bot) -> str:
    """What to call a bot in results."""
    name = str(bot) if isinstance(bot, Player) else str(getattr(bot, "__name__", type(bot).__name__))
    return "lambda" if name == "<lambda>" else name


def distinct(names: list[str]) -> list[str]:
    """The same names, with a number after any that is repeated."""
    found: list[str] = []
    for name in names:
        choices = (name, *(f"{name} {number}" for number in range(2, len(names) + 2)))
        found.append(next(choice for choice in choices if choice not in found))
    return found


def play_hand(game: Game, seated: Sequence[tuple[str, Bot]], deal: int, seed: int | str) -> Game:
    """Play to the end, with a name and a bot for each seat. `seed` is for bots that use the random module."""
    state = random.getstate()
    random.seed(seed)
    try:
        while (seat := game.to_play) is not None:
            _move(game, *seated[seat], deal)
    finally:
        random.setstate(state)
    return game


def _move(game: Game, name: str, bot: Bot, deal: int) -> None:
    try:
        move = bot(game.view(game.to_play))
    except BotFault as fault:
        raise _blame(name, str(fault), game, deal) from None
    except (Exception, SystemExit) as error:
        raise _blame(name, f"raised {type(error).__name__}: {error}", game, deal) from error
    if isinstance(move, EllipsisType):
        raise _blame(name, "still returns ... in place of a move, so it has not been written yet.", game, deal)
    try:
        game.apply(move)
    except IllegalMove as error:
        raise _blame(name, f"moved illegally, with {quote(move)}. {error}", game, deal) from None


def _blame(name: str, fault: str, game: Game, deal: int) -> BotError:
    """The error for what the bot that is to play has done."""
    record = game.to_record()
    who = f"The bot {quote(name)}, playing {WINDS[game.to_play or 0]} in deal {deal},"
    return BotError(f"{who} {fault}{BEFORE_RECORD}{record}", name, record)
