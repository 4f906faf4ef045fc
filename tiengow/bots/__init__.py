"""Players, a sampler of hidden tiles, a coach, an arena and a league. A bot is any function from a view to a move.

>>> from tiengow import Game
>>> game = Game.deal(seed=7)
>>> while not game.is_over:
...     game.apply(named("steady")(game.view(game.to_play)))
>>> sum(game.result.totals)
0
"""

# To read the bots, begin at `players`. The expert's `search` draws deals from `belief` and runs a `playout` of each,
# with the `styles` and the `learned_policy` choosing the moves, on the bit masks of `model` and `position`.
# `sampler` and `solver` stand alone, and `coach` and `reasons` give advice.
# `tournament` and `leagues` play `duplicate` deals and give `standings`; `simulation` plays single deals.

from tiengow.bots.coach import Hint, Mistake, Option, decisions, hint, review, review_move
from tiengow.bots.entrants import BotError
from tiengow.bots.leagues import League, PutOut, league
from tiengow.bots.players import NAMES, Bot, named
from tiengow.bots.sampler import sample
from tiengow.bots.simulation import Estimate, estimate, simulate
from tiengow.bots.solver import Solution, solve
from tiengow.bots.solver.best_play import BestPlay
from tiengow.bots.solver.search import OutOfBudget
from tiengow.bots.standings import Standing
from tiengow.bots.tournament import Tournament, arena

__all__ = [
    "NAMES",
    "BestPlay",
    "Bot",
    "BotError",
    "Estimate",
    "Hint",
    "League",
    "Mistake",
    "Option",
    "OutOfBudget",
    "PutOut",
    "Solution",
    "Standing",
    "Tournament",
    "arena",
    "decisions",
    "estimate",
    "hint",
    "league",
    "named",
    "review",
    "review_move",
    "sample",
    "simulate",
    "solve",
]
