"""What the master makes of one view: its move, and the value of every move among four masters."""

from functools import lru_cache
from itertools import starmap
from math import exp, inf
from typing import NamedTuple

from tiengow.bots.master.features import BASE, TRAITS, Features, choices
from tiengow.bots.master.network import BASE_POINTS, Layer, network
from tiengow.bots.position import BitReplay, Position
from tiengow.core.referee import is_barred
from tiengow.core.tricks import DISCARDS, PLAYS, Move
from tiengow.core.view import View

_FEW_TILES = 4
"""With no more than these, a line that cannot be beaten is looked for, and scored by the engine."""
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
        signs = [list(starmap(features.sign, turns)) for turns in replay.turns]
        facts = features.inputs(position, held, self._unseen, signs)
        self._traits = {group.tiles: facts[2 * place : 2 * place + 2] for place, group in enumerate(held)}
        self._hidden = network().hidden(facts)
        plays, discards = choices(position, held)
        self._choices = [("play", tiles) for tiles in plays] + [("discard", tiles) for tiles in discards]
        left = len(view.hand) - (view.trick.size if view.trick else 0)
        self._discards_lose = not left or is_barred(view.rules, left, view.stacks[view.seat])
        """Whether a discard now gives up the hand, so that it does not matter which is made."""
        is_ending = len(view.hand) <= _FEW_TILES
        self._certain = [is_ending and self._sure_line(position, self._hand, *choice) for choice in self._choices]

    def best_move(self) -> Move:
        """Return the move that is worth most. Of equals, it is the first."""
        points = self._points()
        return self._move(*self._choices[points.index(max(points))])

    def values(self) -> dict[Move, Value]:
        """Return the value of every legal move."""
        scores, base = self._scores(network().odds)
        values = {}
        for choice, certain, points, score in zip(self._choices, self._certain, self._points(), scores, strict=True):
            is_hopeless = choice[0] == "discard" and self._discards_lose
            chance = 0.0 if is_hopeless else 1 / (1 + exp(-(base + score) * network().odds_unit))
            values[self._move(*choice)] = certain or Value(points, chance, False)
        return values

    def _points(self) -> list[float]:
        """Return each choice's points. The best is worth what the position is, and the others fall short of that."""
        position = self._position
        scores, base = self._scores(network().points)
        offset = base * BASE_POINTS - max(scores)
        unit = network().point_unit * self.scale
        paid = position.scorer.bonuses(position.tricks)[position.seat] if position.paid else 0
        # Nothing is rated as high as a sure way to take every trick that is left.
        ceiling = max([certain.points - 0.1 for certain in self._certain if certain and certain.chance], default=inf)
        return [
            certain.points if certain else min(paid + (offset + score) * unit, ceiling)
            for score, certain in zip(scores, self._certain, strict=True)
        ]

    def _scores(self, head: Layer) -> tuple[list[int], int]:
        """Return a head's score for each choice, and for the position. A move is scored by what it gives and plays."""
        outputs = head.signed(head.total(self._hidden))
        costs = [(tiles, outputs[rank] + outputs[danger]) for tiles, (rank, danger) in self._traits.items()]
        scores = []
        for verb, tiles in self._choices:
            score = 0
            for group, cost in costs:
                if group & tiles:
                    score += cost
            if verb == "play":
                rank, danger = self._traits[tiles]
                score += outputs[TRAITS + rank] + outputs[TRAITS + danger]
            scores.append(score)
        if self._discards_lose:
            discards = [place for place, (verb, _) in enumerate(self._choices) if verb == "discard"]
            best = max([scores[place] for place in discards], default=0)
            scores = [best if place in discards else score for place, score in enumerate(scores)]
        return scores, outputs[BASE]

    def _sure_line(self, position: Position, hand: int, verb: str, tiles: int) -> Value | None:
        """Return the engine's own score for a move, if no unseen tile can change how the hand then ends."""
        if verb == "discard" and tiles != hand:
            return None
        seat = position.seat
        position = position.after(verb, tiles)
        while position.trick:
            if position.beaters() & self._unseen:
                return None
            position = position.after("discard", 0)
        if tiles == hand:
            return Value(position.totals()[seat], float(position.seat == seat), True)
        leads = self._model.groups_in(self._model.hand_of(hand ^ tiles))
        lines = (self._sure_line(position, hand ^ tiles, "play", lead.tiles) for lead in leads)
        return max(filter(None, lines), default=None)

    def _move(self, verb: str, tiles: int) -> Move:
        return (PLAYS if verb == "play" else DISCARDS)[self._model.faces_of(tiles)]
