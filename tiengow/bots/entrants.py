"""Anyone's bots playing one hand, for the arena and for simulations. A bot that errs is named."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import islice
from typing import Any, TypeAlias

from tiengow.bots.players import Bot, NamedBot, named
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
        self.bot = bot
        self.record = record


class BotFault(Exception):
    """What a bot did wrong, in words that follow its name."""


_unseeded = lru_cache(maxsize=16)(partial(named, seed=0))  # seeding takes longer than a move


def bot_of(given: object, argument: str = "A bot") -> Bot:
    """Return the bot that a name stands for, or the function itself."""
    if isinstance(given, str):
        return _unseeded(given)
    if not callable(given):
        raise RulesError(f"{argument} is a name or a function from a view to a move, not {quote(given)}.")
    return given


def bots_of(given: object, count: int, load: Callable[[object], Bot] = bot_of) -> list[Bot]:
    """Return a bot for each of so many seats, from one for them all or a list."""
    if isinstance(given, str | Mapping) or not isinstance(given, Iterable):
        return [load(given)] * count
    listed = list(islice(given, count + 1))
    if len(listed) != count:
        found = "more" if len(listed) > count else len(listed)
        raise RulesError(f"Give one bot, or a list of {count} bots, one for each seat that they play, not {found}.")
    return list(map(load, listed))


def name_of(bot: Bot) -> str:
    """Return a bot's name for the results."""
    name = str(bot) if isinstance(bot, NamedBot) else str(getattr(bot, "__name__", type(bot).__name__))
    return "lambda" if name == "<lambda>" else name


def make_unique(names: Iterable[str]) -> list[str]:
    """Return the names, with a number after any that is repeated."""
    unique: list[str] = []
    for name in names:
        choice = name
        number = 1
        while choice in unique:
            number += 1
            choice = f"{name} {number}"
        unique.append(choice)
    return unique


def play_hand(game: Game, bots: list[Bot], deal: int, seed: int | str, names: Sequence[str] = ()) -> Game:
    """Play a game to its end, with a bot for each seat. `seed` is for bots that use the random module."""
    state = random.getstate()
    random.seed(seed)
    try:
        while game.to_play is not None:
            seat = game.to_play
            _play_move(game, bots[seat])
    except BotFault as fault:
        name = names[seat] if names else name_of(bots[seat])
        record = game.to_record()
        text = f"The bot {quote(name)}, playing {WINDS[seat]} in deal {deal}, {fault}{BEFORE_RECORD}{record}"
        raise BotError(text, name, record) from fault.__cause__
    finally:
        random.setstate(state)
    return game


def _play_move(game: Game, bot: Bot) -> None:
    """Make the bot's move, or raise a `BotFault`."""
    try:
        move: Any = bot(game.view(game.to_play))
    except BotFault:
        raise
    except (Exception, SystemExit) as error:
        raise BotFault(f"raised {type(error).__name__}: {error}") from error
    if move is ...:
        raise BotFault("still returns ... in place of a move, so it has not been written yet.")
    try:
        game.apply(move)
    except IllegalMove as error:
        raise BotFault(f"moved illegally, with {quote(move)}. {error}") from None
