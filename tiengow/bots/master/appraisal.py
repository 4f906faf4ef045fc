"""What the master makes of one view: its move, and the value of every move among four masters."""

from functools import lru_cache
from math import exp
from typing import NamedTuple

from tiengow.bots.master.features import BASE, TRAITS, Features, choices
from tiengow.bots.master.network import BASE_POINTS, SHIFT, Layer, network
from tiengow.bots.position import BitReplay
from tiengow.core.tricks import DISCARDS, PLAYS, Move
from tiengow.core.view import View

_features_of = lru_cache(maxsize=8)(Features)


class Value(NamedTuple):
    """A seat's expected points for the whole hand, and its chance of taking the hand."""

    points: float
    chance: float
    is_certain: bool


class Appraisal:
    """One pass of the network over the view of the seat to play."""

    def __init__(self, view: View) -> None:
        replay = BitReplay(view, view.plays)
        self._model = model = replay.model
        self._position = position = replay.position
        self._hand = replay.assign(view.seat, view.hand)
        self._unseen = model.hand_of(replay.free)
        features = _features_of(position.scorer)
        self.scale = features.scales[view.seat]
        """How much the banker's term swells this seat's points."""
        held = model.groups_in(model.hand_of(self._hand))
        signs = [[features.sign(turn.before, turn.face_up) for turn in turns] for turns in replay.turns]
        facts = features.inputs(position, held, self._unseen, signs)
        self._traits = {group.tiles: facts[2 * place : 2 * place + 2] for place, group in enumerate(held)}
        self._hidden = network().hidden(facts)
        plays, discards = choices(position, held)
        self._choices = [("play", tiles) for tiles in plays] + [("discard", tiles) for tiles in discards]

    def best_move(self) -> Move:
        """Return the move that is worth most. Of equals, it is the first."""
        points = self._points()
        return self._move(*self._choices[points.index(max(points))])

    def values(self) -> dict[Move, Value]:
        """Return the value of every legal move."""
        scores, base = self._scores(network().odds)
        values = {}
        for choice, points, score in zip(self._choices, self._points(), scores, strict=True):
            estimate = Value(points, 1 / (1 + exp(-(base + score) * network().odds_unit)), False)
            values[self._move(*choice)] = self._certain(*choice) or estimate
        return values

    def _points(self) -> list[float]:
        """Return each choice's points. The best is worth what the position is, and the others fall short of that."""
        position = self._position
        scores, base = self._scores(network().points)
        offset = base * BASE_POINTS - max(scores)
        unit = network().point_unit * self.scale
        paid = position.scorer.bonuses(position.tricks)[position.seat] if position.paid else 0
        points = [paid + (offset + score) * unit for score in scores]
        for place, choice in enumerate(self._choices):
            if certain := self._certain(*choice):
                points[place] = certain.points
        return points

    def _scores(self, head: Layer) -> tuple[list[int], int]:
        """Return a head's score for each choice, and for the position. A move is scored by what it gives and plays."""
        outputs = head(self._hidden, SHIFT)
        costs = [(tiles, outputs[rank] + outputs[danger]) for tiles, (rank, danger) in self._traits.items()]
        scores = []
        for verb, tiles in self._choices:
            score = sum([cost for group, cost in costs if group & tiles])
            if verb == "play":
                rank, danger = self._traits[tiles]
                score += outputs[TRAITS + rank] + outputs[TRAITS + danger]
            scores.append(score)
        return scores, outputs[BASE]

    def _certain(self, verb: str, tiles: int) -> Value | None:
        """Return the engine's own score for a move in the last trick, if nobody after it can change the result."""
        if tiles != self._hand:
            return None
        position = self._position.after(verb, tiles)
        while position.trick:
            if position.beaters() & self._unseen:
                return None
            position = position.after("discard", 0)
        seat = self._position.seat
        return Value(position.totals()[seat], float(position.seat == seat), True)

    def _move(self, verb: str, tiles: int) -> Move:
        return (PLAYS if verb == "play" else DISCARDS)[self._model.faces_of(tiles)]
