"""One hand as a PettingZoo AEC environment. The game decides everything; this keeps PettingZoo's attributes in step."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any, SupportsIndex

from gymnasium import logger, spaces
from pettingzoo import AECEnv

from tiengow.bots import Bot
from tiengow.bots.entrants import bot_of
from tiengow.core import chance
from tiengow.core.errors import IllegalMove, RulesError, of_type, one_of, quote
from tiengow.core.game import Game
from tiengow.core.rules import Rules, checked_rules
from tiengow.core.tiles import holds, without
from tiengow.core.tricks import Move
from tiengow.draw.text import transcript
from tiengow.env.actions import ACTIONS, NUMBERS, PartialMove, checked_action
from tiengow.env.observation import Observation, mask_of, observation_of, space_of
from tiengow.env.screen import Screen

_PASS = NUMBERS["pass"]


def env(rules: Rules | str | None = None, *, render_mode: str | None = None) -> "Environment":
    """Return an environment for these rules. `render_mode` is "ansi", "human" or None."""
    return Environment(rules, render_mode=render_mode)


class Environment(AECEnv[str, Observation, SupportsIndex | None]):
    """A PettingZoo `AECEnv`. The agent `player_0` has seat 0, and so on. Get one from `env`.

    The rewards are the result's totals, paid when the hand ends. PettingZoo lets no episode end before its first
    step, so a hand that is won at the deal takes one: its winner passes.
    """

    metadata = {"name": "tiengow_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}
    _plan: tuple[Bot | str, Move] | None
    """The bot that `action_of` was last asked about in this turn, and its move."""

    def __init__(self, rules: Rules | str | None = None, *, render_mode: str | None = None) -> None:
        self._rules = checked_rules(rules)
        modes = self.metadata["render_modes"]
        self.render_mode = None if render_mode is None else one_of("render_mode", render_mode, modes)
        self.possible_agents = [f"player_{seat}" for seat in range(self._rules.players)]
        self.action_spaces = {agent: spaces.Discrete(len(ACTIONS)) for agent in self.possible_agents}
        self.observation_spaces = {agent: space_of(self._rules) for agent in self.possible_agents}
        self._seeds = chance.generator(None)
        self._begin(Game.deal(None, self._rules))

    @property
    def game(self) -> Game:
        """A copy of the hand as it stands, with every tile. It is for people and records, not for a policy."""
        return self._game.copy()

    def reset(self, seed: chance.Seed = None, options: Mapping[str, Any] | None = None) -> None:
        """Deal the hand that `Game.deal(seed)` does. Later resets with no seed follow from this one.

        `options={"game": game}` starts from a copy of that position instead. Other options are ignored.
        """
        of_type("options", options, Mapping | None, 'a dict, such as {"game": game}')
        given = (options or {}).get("game")
        if given is not None and not (isinstance(given, Game) and given.rules == self._rules):
            found = f"one under {given.rules.to_text()}" if isinstance(given, Game) else quote(given)
            raise RulesError(f"The option 'game' must be a Game under {self._rules.to_text()}, not {found}.")
        if seed is None:
            seed = chance.below(self._seeds, 2**50)
        else:
            seed = int(seed) if isinstance(seed, Integral) else seed
            self._seeds = chance.generator(seed)
        self._begin(Game.deal(seed, self._rules) if given is None else given.copy())
        self._show()

    def observe(self, agent: str) -> Observation:
        """Return what `observe` makes of this agent's view. Only the agent that is choosing sees its chosen tiles."""
        seat = self.possible_agents.index(self._checked_agent(agent))
        if seat != self._partial_move.view.seat:
            return observation_of(PartialMove(self._game.view(seat)))
        observation = observation_of(self._partial_move)
        if self._game.is_over and not self._is_done:
            observation["action_mask"] = mask_of(["pass"])
        return observation

    def step(self, action: SupportsIndex | None) -> None:
        """Take an action. One that the mask forbids raises `IllegalMove` with the reason, and changes nothing."""
        if self._is_done:
            if action is not None or not self.agents:
                raise IllegalMove("The hand is over. Each agent steps once with None, and then reset().", "hand-over")
            self._was_dead_step(None)
            return
        if self._game.is_over:
            if checked_action(action) != _PASS:
                raise IllegalMove(f"The hand is already decided, so the only action is {_PASS} (pass).", "hand-over")
        elif move := self._partial_move.take(action):
            self._game.apply(move)
            self._next_turn()
            self._show()
        self._pay_if_over()

    def action_of(self, bot: Bot | str) -> int | None:
        """Return the next action of a bot, or of a bot's name, in the seat to play. None once the agent is done."""
        player = bot_of(bot)
        if self._is_done:
            return None
        if self._game.is_over:
            return _PASS
        view = self._partial_move.view
        chosen = self._partial_move.chosen
        if self._plan is None or self._plan[0] != bot:  # asked again, a bot with dice could change its mind
            move = player(view)
            if move not in view.legal_moves() or not isinstance(move, Move):
                self._game.after(move)  # raises the reason
            self._plan = bot, move
        move = self._plan[1]
        if not holds(move.tiles, chosen):
            raise IllegalMove(f"The bot would {move}, but {chosen} has already been chosen.", "already-chosen")
        rest = without(move.tiles, chosen)
        return NUMBERS[rest[0] if rest else move.verb]

    def render(self) -> str | None:
        """Show every tile. "ansi" returns text. "human" draws in a notebook or prints, and keeps up with each move."""
        if self.render_mode is None:
            logger.warn('There is no render mode. Make the environment with render_mode="ansi" or "human".')
            return None
        if self.render_mode == "ansi":
            chosen = self._partial_move.chosen
            return transcript(self._game) + (f" Chosen so far: {chosen}." if chosen else "")
        self._screen = Screen()
        self._show()
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        """Return the space of observations, which is a dict of `"observation"` and `"action_mask"`."""
        return self.observation_spaces[self._checked_agent(agent)]

    def action_space(self, agent: str) -> spaces.Space[SupportsIndex | None]:
        """Return the space of actions, which is `Discrete(30)`."""
        return self.action_spaces[self._checked_agent(agent)]

    @property
    def _is_done(self) -> bool:
        """Whether the selected agent has no more to do. A wrapper may say so before the hand is over."""
        return self.terminations.get(self.agent_selection, True) or self.truncations[self.agent_selection]

    def _pay_if_over(self) -> None:
        if self._game.is_over:
            self.rewards = dict(zip(self.agents, self._game.result.totals, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()

    def _checked_agent(self, agent: str) -> str:
        return one_of("The agent", agent, self.possible_agents)

    def _begin(self, game: Game) -> None:
        """Start an episode with this game."""
        self._game = game
        self._screen = Screen()
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos = {agent: {} for agent in self.agents}
        self._next_turn()

    def _next_turn(self, seat: int | None = None) -> None:
        """Select this seat's agent, or else the one that is to play, or the winner if the hand is over."""
        game = self._game
        if seat is None:
            seat = game.result.winner if game.to_play is None else game.to_play
        self.agent_selection = self.possible_agents[seat]
        self._partial_move = PartialMove(game.view(seat))
        self._plan = None

    def _show(self) -> None:
        if self.render_mode == "human":
            self._screen.show(self._game)
