"""A sparring partner that plays like `expert`, which is itself a hundred times too slow to train against.

It begins as a copy of the player, and is fitted to the values that the expert's search gives each move.
"""

from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from tiengow.bots import search
from tiengow.bots.master.features import Features, choices
from tiengow.bots.scorer import Scorer
from tiengow.core.game import Game
from tiengow.core.tricks import Move
from tools.train_master.learning import joined, move_scores
from tools.train_master.networks import Player
from tools.train_master.self_play import Array, Hand, Turn, play, starts

_DEALS = 24
"""Deals that are searched for each decision. Many rough values teach more than a few good ones."""
_FEW_MOVES = 9


class Lesson(NamedTuple):
    """Some decisions, and the expert's value for each of their moves. It is NaN for one that was not searched."""

    turn: Turn
    values: Array


class _WatchedHand(Hand):
    """A hand that the engine follows, so that the expert can be given a view."""

    def __init__(self, rng: Random, scorer: Scorer, features: Features) -> None:
        super().__init__(rng, scorer, features)
        start = self.position.scorer.start
        hands = map(scorer.model.faces_of, self.tiles)
        rules = start.rules.replace(instant_wins=())
        self._game = Game(hands, 0, start.term, rules, stacks=start.stacks, leader=self.position.seat)

    def move(self, tiles: int, face_up: bool) -> None:
        self._game.apply(self._in_full(tiles, face_up))
        super().move(tiles, face_up)

    def values(self, rng: Random) -> list[float]:
        """Return the expert's value for each choice of the seat to play."""
        seat = self.position.seat
        plays, discards = choices(self.position, self.held[seat])
        moves = [self._in_full(tiles, True) for tiles in plays] + [self._in_full(tiles, False) for tiles in discards]
        view = self._game.view(seat)
        searched = list(dict.fromkeys(moves)) if len(moves) <= _FEW_MOVES else search.candidates(view)
        deals = list(islice(search.trials(view, rng), _DEALS if len(searched) > 1 else 1))
        values = {move: sum(trial(move) for trial in deals) / len(deals) for move in searched}
        return [values.get(move, np.nan) / self.features.scales[seat] for move in moves]

    def _in_full(self, tiles: int, face_up: bool) -> Move:
        return Move("play" if face_up else "discard", self.position.scorer.model.faces_of(tiles))


def lesson(rng: Random, tables: list[tuple[Scorer, Features]]) -> Lesson:
    """Let the expert play a hand at each of these tables, and return its decisions."""
    hands: list[_WatchedHand] = [_WatchedHand(rng, *table) for table in tables]
    turns = []
    values: list[float] = []

    def choose(turn: Turn) -> Array:
        found = [hands[number].values(rng) for number in turn.hands]
        turns.append(turn)
        values.extend(value for decision in found for value in decision)
        return starts(turn.counts) + [np.nanargmax(decision) for decision in found]

    play(list(hands), rng, choose)
    return Lesson(joined(turns), np.array(values, np.float32))


def imitation_error(partner: Player, taught: Lesson) -> Tensor:
    """Return how far the partner's scores are from the expert's values. Only differences within a decision count."""
    turn, values = taught
    with torch.autocast("cpu", torch.bfloat16):
        outputs = partner.points(partner.body(torch.from_numpy(turn.inputs).bfloat16())).float()
    known = np.flatnonzero(~np.isnan(values))
    rows = torch.from_numpy(np.repeat(np.arange(len(turn.counts)), turn.counts)[known])
    errors = move_scores(outputs, turn)[known] - torch.from_numpy(values[known])
    means = torch.zeros(len(turn.counts)).index_add(0, rows, errors) / rows.bincount()
    return (errors - means[rows]).square().mean()
