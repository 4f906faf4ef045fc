"""A policy, which answers an observation with an action, as a bot."""

from collections.abc import Callable
from typing import SupportsIndex

from tiengow.bots import Bot
from tiengow.core.errors import RulesError, quote
from tiengow.core.tricks import Move
from tiengow.core.view import View
from tiengow.env.actions import PartialMove
from tiengow.env.observation import Observation, observation_of


def as_bot(policy: Callable[[Observation], SupportsIndex]) -> Bot:
    """Return a bot for `arena`, from a function that is given an observation and returns an action."""
    if not callable(policy):
        raise RulesError(f"A policy is a function from an observation to an action, not {quote(policy)}.")

    def bot(view: View) -> Move:
        partial_move = PartialMove(view)
        while True:
            if move := partial_move.take(policy(observation_of(partial_move))):
                return move

    bot.__name__ = getattr(policy, "__name__", type(policy).__name__)
    return bot
