"""Who probably holds what, judging by how they have played.

A deal is as likely as it makes the others' moves. Nobody's style is known, so each is tried, and any move
may be a slip: a discard is evidence, never proof. Deals are drawn by swapping tiles (Metropolis).
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from tiengow.bots.model import Group, bits
from tiengow.bots.playout import Position
from tiengow.bots.styles import Style
from tiengow.core import chance
from tiengow.core.tiles import Tile
from tiengow.core.view import View

_DUCK = 0.15
"""How often a player with no plan, or making a slip, declines to win."""
_FORBIDDEN = 0.01
"""The weight of a duck that the rules forbid. It is not 0, so that swapping can find its way out."""
_SWAPS = 4
"""Swaps tried between one deal and the next."""


class OpponentModel(NamedTuple):
    """A style that another player may have, how common it is, and how often such a player strays from it."""

    style: Style
    prior: float
    slip: float


class World(NamedTuple):
    """One guess at the table, ready for `play_out`."""

    hands: list[int]
    others: list[int]
    styles: list[Style]


class _Clue(NamedTuple):
    """One move by another seat. `size` and `bar` are 0 for a lead, and `group` is None for hidden tiles."""

    group: Group | None
    size: int
    bar: int
    at: Position


class _Inference(NamedTuple):
    """What some hidden tiles would mean: for each style, a running total of weight and the hand left."""

    weight: float
    others: int
    styles: list[tuple[float, int, Style]]


class Belief:
    """A seat's view in bits, with what the others' moves suggest."""

    def __init__(self, view: View, suspects: Sequence[OpponentModel]) -> None:
        self._view, self._suspects = view, suspects
        self._clues: list[list[_Clue]] = [[] for _ in view.stacks]
        self._known = [0] * len(view.stacks)
        at = Position.first(view)
        self._model = model = at.model
        self._free = model.singles
        for play in view.plays:
            group = at.group(play.move, self._take(play.seat, play.tiles))
            size, bar = (at.trick[1].size, at.bar) if at.trick else (0, 0)
            clue = _Clue(group, size, bar, at) if play.face_up else _Clue(None, size or 1, bar, at)
            self._clues[play.seat].append(clue)
            at = at.then(group)
        self.position = at
        self.hand = model.hand(self._take(view.seat, view.hand))
        self.others = model.hand(model.singles ^ self._known[view.seat])
        self._played = self._known.copy()
        for seat, shown in enumerate(view.shown):
            for face in dict.fromkeys(shown):
                self._take(seat, [face] * (shown.count(face) - model.tiles(self._known[seat]).count(face)))
        self._readings: dict[tuple[int, int], _Inference] = {}

    def worlds(self, rng: Random, own: Style) -> Iterator[World]:
        """Guesses without end. Each is close to the one before, so use many."""
        view, random = self._view, rng.random
        seats = [seat for seat in range(len(view.stacks)) if seat != view.seat]
        dealt = view.rules.family.hand_size - sum(Position.first(view).stacks)
        owners = [seat for seat in seats for _ in range(dealt - self._known[seat].bit_count())]
        tiles = chance.shuffled(rng, bits(self._free))
        owners += [view.seat] * (len(tiles) - len(owners))  # undealt tiles go to a seat that is never read
        swaps = _SWAPS * len(tiles)
        held = self._holdings(owners, tiles)
        while True:
            if not any(self._clues[seat] for seat in seats):
                held = self._holdings(owners, chance.shuffled(rng, tiles))
            elif len(set(owners)) > 1:
                self._swap(owners, tiles, held, swaps, rng)
            swaps = _SWAPS
            world = World([self.hand] * len(held), [self.others] * len(held), [own] * len(held))
            for seat in seats:
                weight, world.others[seat], styles = self._read(seat, held[seat])
                mark = random() * weight
                _, world.hands[seat], world.styles[seat] = next(each for each in styles if each[0] >= mark)
            yield world

    def _holdings(self, owners: list[int], tiles: list[int]) -> list[int]:
        held = self._known.copy()
        for seat, tile in zip(owners, tiles, strict=True):
            held[seat] |= tile
        return held

    def _swap(self, owners: list[int], tiles: list[int], held: list[int], swaps: int, rng: Random) -> None:
        random, count, read = rng.random, len(tiles), self._read
        while swaps:
            one, two = int(random() * count), int(random() * count)
            first, second = owners[one], owners[two]
            if first != second:
                swaps -= 1
                both = tiles[one] | tiles[two]
                before = read(first, held[first]).weight * read(second, held[second]).weight
                if (
                    random() * before
                    < read(first, held[first] ^ both).weight * read(second, held[second] ^ both).weight
                ):
                    held[first] ^= both
                    held[second] ^= both
                    tiles[one], tiles[two] = tiles[two], tiles[one]

    def _take(self, seat: int, faces: Sequence[Tile]) -> int:
        tiles = self._model.place(faces, self._free)
        self._free ^= tiles
        self._known[seat] |= tiles
        return tiles

    def _read(self, seat: int, tiles: int) -> _Inference:
        if seat == self._view.seat:
            return _NO_INFERENCE
        if (found := self._readings.get((seat, tiles))) is None:
            model, total, styles = self._model, 0.0, []
            dealt, others = model.hand(tiles), model.hand(model.singles ^ tiles)
            for style, prior, slip in self._suspects:
                likelihood, hand = self._replay(seat, dealt, others, style, slip)
                total += prior * likelihood
                styles.append((total, hand, style))
            found = self._readings[seat, tiles] = _Inference(total, others, styles)
        return found

    def _replay(self, seat: int, hand: int, others: int, style: Style, slip: float) -> tuple[float, int]:
        """The chance that this style would have made a seat's moves from this hand, and what it would have left."""
        likelihood, singles, must_beat = 1.0, self._model.singles, self._view.rules.must_beat
        played = self._played[seat]
        for group, size, bar, at in self._clues[seat]:
            unseen, stacks, winners = at.hidden & others, at.stacks, hand & bar
            if group:
                if size:
                    usual = style.reply(hand, winners, unseen, stacks, seat, at.waiting - 1)
                    by_chance = (1 - _DUCK) / winners.bit_count()
                else:
                    usual, by_chance = style.lead(hand, hand, unseen, stacks, seat), 1 / hand.bit_count()
                same = usual is not None and usual.combination is group.combination
                likelihood *= slip * by_chance + (1 - slip) * same
                hand &= group.rest
                continue
            if winners and must_beat:
                likelihood *= _FORBIDDEN / winners.bit_count()
            elif winners:
                ducks = style.reply(hand, winners, unseen, stacks, seat, at.waiting - 1) is None
                likelihood *= slip * _DUCK + (1 - slip) * ducks
            # A tile that went face up later was not discarded here.
            rest = style.discard(hand, hand, size, unseen, stacks, seat)
            if later := hand & played:
                by_chance, count = slip, (hand & singles).bit_count()
                for gone in range(size):
                    by_chance *= (count - later.bit_count() - gone) / (count - gone)
                same = rest & later == later
                likelihood *= by_chance + (1 - slip) * same
                rest = rest if same else style.discard(hand, ~later, size, unseen, stacks, seat)
            hand = rest
        return likelihood, hand


_NO_INFERENCE = _Inference(1.0, 0, [])
