"""A PettingZoo environment, for programs that learn by playing. It needs the `env` extra.

`SingleSeat` is the same hand as a Gymnasium environment, in which bots play the other seats.

An episode is one hand. A move takes several actions: its tiles one at a time, in any order, and then its verb.
`ACTIONS` names the 30 actions that every game has. Numbers 0 to 20 choose a tile, in the order of
`FACES`. From 21 come the verbs: play and discard, then Bagchen's pass, redeal, seek, answer, charity, charity-sky
and charity-earth. In Khorol, 0 to 16 choose its own tiles, from high to low.

`LAYOUT` gives the slice of an observation that holds each part; `observe` describes them.

>>> table = env()
>>> table.reset(seed=7)
>>> for agent in table.agent_iter():
...     table.step(table.action_of("steady"))
>>> sum(table.game.result.totals)
0
"""

try:
    import pettingzoo as _pettingzoo  # noqa: F401
except ModuleNotFoundError:
    _ADVICE = 'tiengow.env needs PettingZoo: in a copy of the project, run pip install ".[env]".'
    raise ImportError(_ADVICE) from None

from tiengow.env.actions import ACTIONS, actions_of
from tiengow.env.environment import Environment, env
from tiengow.env.observation import LAYOUT, observe
from tiengow.env.policies import as_bot
from tiengow.env.single_seat import SingleSeat

__all__ = ["ACTIONS", "LAYOUT", "Environment", "SingleSeat", "actions_of", "as_bot", "env", "observe"]
