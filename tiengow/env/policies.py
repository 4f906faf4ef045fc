"""A policy, which answers an observation with an action, as a bot."""

from collections.abc import Callable
from typing import SupportsIndex

from tiengow.bots import Bot, sample
from tiengow.core.errors import RulesError, quote
from tiengow.core.tricks import Move
from tiengow.core.view import View
from tiengow.env.actions import Draft
from tiengow.env.observation import Observation, observation_of


def as_bot(policy: Callable[[Observation], SupportsIndex]) -> Bot:
    """A bot for `arena`, from a function that is given an observation and returns an action."""
    if not callable(policy):
        raise RulesError(f"A policy is a function from an observation to an action, not {quote(policy)}.")

    def bot(view: View) -> Move:
        draft, move = Draft(view), None
        while move is None:
            # A bot has no game, but any that fits its view refuses a move for the same reason.
            move = draft.take(policy(observation_of(draft)), lambda: sample(view, 0))
        return move

    bot.__name__ = getattr(policy, "__name__", type(policy).__name__)
    return bot
