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
# `master` is a network on those same masks. `sampler` and `solver` stand alone.
# `coach` and `reasons` give advice, and `own_hand` reads a position from a real table.
# `tournament` and `leagues` play `duplicate` deals and give `standings`; `simulation` plays single deals.

from tiengow.bots.coach import Hint, Mistake, Option, decisions, hint, review, review_move
from tiengow.bots.entrants import BotError
from tiengow.bots.leagues import League, PutOut, league
from tiengow.bots.master.features import has_master
from tiengow.bots.own_hand import advise, own_view
from tiengow.bots.players import NAMES, Bot, named
from tiengow.bots.sampler import sample
from tiengow.bots.simulation import Estimate, estimate, play_out, simulate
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
    "advise",
    "arena",
    "decisions",
    "estimate",
    "has_master",
    "hint",
    "league",
    "named",
    "own_view",
    "play_out",
    "review",
    "review_move",
    "sample",
    "simulate",
    "solve",
]
