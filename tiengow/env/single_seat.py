"""One seat of a hand as a Gymnasium environment. Bots play the other seats."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from tiengow.bots import Bot
from tiengow.bots.entrants import Entrant, bots_of
from tiengow.core.errors import IllegalMove
from tiengow.core.game import Game
from tiengow.core.rules import Rules
from tiengow.core.seats import checked_seat, round_from
from tiengow.env.environment import Environment
from tiengow.env.observation import Observation


class _WithBots(Environment):
    """An environment in which bots make whole moves for every seat but one."""

    def play_to(self, seat: int, bots: dict[int, Bot], *, pay: bool = False) -> None:
        """Let the bots move until it is the turn of this seat, or the hand is over. Then select this seat's agent."""
        game = self._game
        while game.to_play in bots:
            game.apply(bots[game.to_play](game.view(game.to_play)))
            self._show()
        self._next_turn(seat)
        if pay:
            self._pay_if_over()


class SingleSeat(gymnasium.Env[Observation, SupportsIndex | None]):
    """A Gymnasium `Env`, with the actions, observations and rewards that `env` gives the agent in `seat`.

    `opponents` is a bot or its name, or a list with one for each other seat in playing order. An action that the
    mask forbids changes nothing: it brings a warning, and its reason is in `info["refused"]`.
    """

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}

    def __init__(
        self,
        opponents: Entrant | Iterable[Entrant] = "steady",
        rules: Rules | str | None = None,
        *,
        seat: int = 0,
        render_mode: str | None = None,
    ) -> None:
        self._table = table = _WithBots(rules, render_mode=render_mode)
        players = len(table.possible_agents)
        self._seat, *others = round_from(checked_seat("seat", seat, players), players)
        self._agent = table.possible_agents[self._seat]
        self._opponents = dict(zip(others, bots_of(opponents, len(others)), strict=True))
        self.render_mode = render_mode
        self.action_space = table.action_space(self._agent)
        self.observation_space = table.observation_space(self._agent)

    @property
    def game(self) -> Game:
        """A copy of the hand as it stands, with every tile. It is for people and records, not for a policy."""
        return self._table.game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal as `Environment.reset` does, and play on to this seat's turn. If none comes, its one action is pass."""
        self._table.reset(seed, options)
        super().reset(seed=None if seed is None else int(seed))
        self._table.play_to(self._seat, self._opponents)
        return self._table.observe(self._agent), {}

    def step(self, action: SupportsIndex | None) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take an action. If it completes a move, the others play on to this seat's next turn."""
        table = self._table
        info = {}
        try:
            table.step(action)
        except IllegalMove as error:
            if error.reason == "not-an-action" or table.terminations[self._agent]:
                raise
            gymnasium.logger.warn('An action was refused. Choose among those that "action_mask" allows.')
            info["refused"] = str(error)
        if table.agent_selection != self._agent:
            table.play_to(self._seat, self._opponents, pay=True)
        return table.observe(self._agent), table.rewards[self._agent], table.terminations[self._agent], False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return the action mask, under the name that masked learners ask for."""
        return self._table.observe(self._agent)["action_mask"].astype(bool)

    def render(self) -> Any:
        """Show every tile, as `Environment.render` does."""
        return self._table.render()
