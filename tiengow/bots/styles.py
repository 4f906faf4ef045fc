"""Quick ways to play. Each sees only its own hand, the unseen tiles and the stacks, as `model` holds them.

They are tried on a great many different hands, so they walk over a mask's bits and build no lists.
`mask &= mask - 1` drops the lowest bit.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from tiengow.bots.model import BitModel, Group
from tiengow.core.tricks import DISCARDS, PLAYS, Move
from tiengow.core.view import View

Stacks: TypeAlias = Sequence[int]
"""The stacks that each seat has won."""


class Style:
    """A way to lead, to reply and to discard. `seat` is the player's own."""

    counts_tiles = True
    """Whether it reads `unseen`, which takes a third of a quick move to work out."""

    def __init__(self, model: BitModel) -> None:
        self.model = model
        self.singles = model.singles
        self.weakest = model.weakest
        self.strongest = model.strongest

    @classmethod
    @lru_cache(maxsize=128)
    def of(cls, model: BitModel) -> "Style":
        """Return this style for a model. It is made only once."""
        return cls(model)

    def lead(self, hand: int, allowed: int, unseen: int, stacks: Stacks, seat: int) -> Group:
        """Choose one of the allowed leads."""
        raise NotImplementedError

    def reply(self, hand: int, winners: int, unseen: int, stacks: Stacks, seat: int, behind: int) -> Group | None:
        """Choose one of the winners, or None to duck. `behind` players are still to come."""
        return self.weakest(winners)

    def discard(self, hand: int, allowed: int, size: int, unseen: int, stacks: Stacks, seat: int) -> int:
        """Return the hand after giving up `size` of the allowed tiles."""
        raise NotImplementedError

    def move(self, view: View) -> Move:
        """Return the style's move in a real game."""
        hand, unseen, allowed = self.model.masks_of(view, counting=self.counts_tiles)
        if not view.trick:
            return PLAYS[self.lead(hand, allowed, unseen, view.stacks, view.seat).combination.tiles]
        if allowed:
            behind = len(view.stacks) - len(view.trick.plays) - 1
            reply = self.reply(hand, allowed, unseen, view.stacks, view.seat, behind)
            if reply or view.rules.must_beat:
                return PLAYS[(reply or self.weakest(allowed)).combination.tiles]
        rest = self.discard(hand, hand, view.trick.size, unseen, view.stacks, view.seat)
        return DISCARDS[self.model.faces_of(hand ^ rest)]


class SteadyStyle(Style):
    """Leads a Supreme or a quadruple, else its lowest single; beats cheaply; discards its lowest tiles."""

    counts_tiles = False

    def __init__(self, model: BitModel) -> None:
        super().__init__(model)
        self._supremes = sum(group.bit for group in model.groups if group.pays and group.size == 2)
        self._best_leads = self._supremes | sum(group.bit for group in model.groups if group.size == 4)
        singles = model.groups_in(self.singles)
        self._low_singles = sum(single.bit for single in singles if single.combination.rank > 1 and single.beaters)

    def lead(self, hand: int, allowed: int, unseen: int, stacks: Stacks, seat: int) -> Group:
        return self.weakest(allowed & self._best_leads or allowed)

    def discard(self, hand: int, allowed: int, size: int, unseen: int, stacks: Stacks, seat: int) -> int:
        spare = self._low_singles
        for supreme in self.model.groups_in(hand & self._supremes):
            spare &= ~supreme.tiles
        for _ in range(size):
            hand &= self.weakest(hand & allowed & spare or hand & allowed).disjoint
        return hand


class CounterStyle(Style):
    """Leads sure winners and sets, largest first; wins with a sure tile if it can; keeps its sets whole."""

    def lead(self, hand: int, allowed: int, unseen: int, stacks: Stacks, seat: int) -> Group:
        untried = allowed
        while untried:
            group = self.strongest(untried)
            if not group.beaters & unseen:
                return group
            untried ^= group.bit
        return self.strongest(allowed) if allowed > self.singles else self.weakest(allowed)

    def reply(self, hand: int, winners: int, unseen: int, stacks: Stacks, seat: int, behind: int) -> Group | None:
        untried = winners if behind else 0
        while untried:
            group = self.weakest(untried)
            if not group.beaters & unseen:
                return group
            untried ^= group.bit
        return self.weakest(winners)

    def discard(self, hand: int, allowed: int, size: int, unseen: int, stacks: Stacks, seat: int) -> int:
        loose = allowed & self.singles
        sets = hand & ~self.singles
        while sets:
            group = self.strongest(sets)
            loose &= ~group.tiles
            sets ^= group.bit
        for _ in range(size):
            choices = hand & loose
            while choices and not self.weakest(choices).beaters & unseen:
                choices &= choices - 1
            hand &= self.weakest(choices or hand & allowed).disjoint
        return hand


class CarelessStyle(Style):
    """Beats when it can, and otherwise follows no plan."""

    def lead(self, hand: int, allowed: int, unseen: int, stacks: Stacks, seat: int) -> Group:
        return self._arbitrary(hand, allowed)

    def reply(self, hand: int, winners: int, unseen: int, stacks: Stacks, seat: int, behind: int) -> Group | None:
        return self._arbitrary(hand, winners)

    def discard(self, hand: int, allowed: int, size: int, unseen: int, stacks: Stacks, seat: int) -> int:
        for _ in range(size):
            hand &= self._arbitrary(hand, hand & allowed & self.singles).disjoint
        return hand

    def _arbitrary(self, hand: int, choices: int) -> Group:
        """Pick one of the choices as if at random. The hand is the seed, so the same hand makes the same pick."""
        for _ in range(hand % 10_007 % choices.bit_count()):
            choices &= choices - 1
        return self.weakest(choices)
