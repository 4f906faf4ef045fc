"""Who probably holds what, judging by how they have played.

A deal is as likely as it makes the others' moves. Nobody's style is known, so each is tried, and any move
may be a slip: a discard is evidence, never proof. Deals are drawn by swapping tiles (Metropolis).
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import cache
from random import Random
from typing import NamedTuple

from tiengow.bots.model import bits
from tiengow.bots.position import BitReplay
from tiengow.bots.styles import CarelessStyle, CounterStyle, SteadyStyle, Style
from tiengow.core import chance
from tiengow.core.view import View

OPPONENTS = ((SteadyStyle, 0.3, 0.05), (CounterStyle, 0.4, 0.1), (CarelessStyle, 0.3, 1))
"""Each style that another player may have, how common it is, and how often such a player slips from it."""
_DUCK_RATE = 0.15
"""How often a player with no plan, or making a slip, declines to win."""
_FORBIDDEN_DUCK = 0.01
"""The weight of a duck that the rules forbid. It is not 0, so that swapping can find its way out."""
_SWAPS = 4
"""Swaps tried between one deal and the next."""


class Guess(NamedTuple):
    """One guess at each seat's tiles and style, ready for `play_out`."""

    hands: list[int]
    dealt_elsewhere: list[int]
    styles: list[Style]


class _Inference(NamedTuple):
    """What follows if a seat was dealt certain tiles. Both lists are in the order of `OPPONENTS`."""

    weights: list[float]
    """A running total of how likely each style is to have made the seat's moves."""
    hands: list[int]
    """What each style would now hold."""
    dealt_elsewhere: int


class Belief:
    """A seat's view in bits, with what the others' moves suggest."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._replay = replay = BitReplay(view, view.plays)
        self._model = model = replay.model
        self.position = replay.position
        self.hand = model.hand_of(replay.assign(view.seat, view.hand))
        self._face_up = replay.assigned.copy()
        for seat, shown in enumerate(view.shown):
            replay.assign(seat, (Counter(shown) - Counter(model.faces_of(replay.assigned[seat]))).elements())
        # Each guess goes through the turns again, so what could have won each is worked out once.
        self._turns = [[(before, face_up, before.beaters()) for before, face_up in turns] for turns in replay.turns]
        self._styles = [style.of(model) for style, _, _ in OPPONENTS]
        self._infer = cache(self._inference)

    def guesses(self, rng: Random, own_style: Style) -> Iterator[Guess]:
        """Yield guesses without end. Each is close to the one before, so use many."""
        view = self._view
        replay = self._replay
        players = len(view.stacks)
        others = [seat for seat in range(players) if seat != view.seat]
        dealt_elsewhere = self._model.hand_of(self._model.singles ^ replay.assigned[view.seat])
        hand_size = view.rules.variant_spec.hand_size - sum(replay.start.stacks)
        tiles = chance.shuffled(rng, bits(replay.free))
        owners = [seat for seat in others for _ in range(hand_size - replay.assigned[seat].bit_count())]
        owners += [view.seat] * (len(tiles) - len(owners))  # undealt tiles go to a seat that is never read
        dealt = self._deal(owners, tiles)
        swaps = _SWAPS * len(tiles)  # the first deal is blind, so it needs more
        while True:
            if not any(replay.turns[seat] for seat in others):
                dealt = self._deal(owners, chance.shuffled(rng, tiles))
            elif len(set(owners)) > 1:
                self._try_swaps(owners, tiles, dealt, swaps, rng)
            swaps = _SWAPS
            guess = Guess([self.hand] * players, [dealt_elsewhere] * players, [own_style] * players)
            for seat in others:
                weights, hands, guess.dealt_elsewhere[seat] = self._infer(seat, dealt[seat])
                chosen = bisect_left(weights, rng.random() * weights[-1])
                guess.hands[seat] = hands[chosen]
                guess.styles[seat] = self._styles[chosen]
            yield guess

    def _deal(self, owners: list[int], tiles: list[int]) -> list[int]:
        """Return what each seat was dealt, if the hidden tiles went to these owners."""
        dealt = self._replay.assigned.copy()
        for seat, tile in zip(owners, tiles, strict=True):
            dealt[seat] |= tile
        return dealt

    def _try_swaps(self, owners: list[int], tiles: list[int], dealt: list[int], swaps: int, rng: Random) -> None:
        """Try swapping tiles between seats, in place. Each is accepted by the odds of the new deal against the old."""
        while swaps:
            one = chance.below(rng, len(tiles))
            other = chance.below(rng, len(tiles))
            first = owners[one]
            second = owners[other]
            if first == second:
                continue
            swaps -= 1
            both = tiles[one] | tiles[other]
            before = self._weight(first, dealt[first]) * self._weight(second, dealt[second])
            after = self._weight(first, dealt[first] ^ both) * self._weight(second, dealt[second] ^ both)
            if rng.random() * before < after:
                dealt[first] ^= both
                dealt[second] ^= both
                tiles[one], tiles[other] = tiles[other], tiles[one]

    def _weight(self, seat: int, tiles: int) -> float:
        """Return how likely a seat's moves are, in any style, if it was dealt these tiles."""
        return 1 if seat == self._view.seat else self._infer(seat, tiles).weights[-1]

    def _inference(self, seat: int, tiles: int) -> _Inference:
        """Replay a seat's moves in each style, as if it had been dealt these tiles."""
        dealt = self._model.hand_of(tiles)
        inference = _Inference([], [], self._model.hand_of(self._model.singles ^ tiles))
        total = 0.0
        for style, (_, prior, slip) in zip(self._styles, OPPONENTS, strict=True):
            likelihood, hand = self._likelihood(seat, dealt, inference.dealt_elsewhere, style, slip)
            total += prior * likelihood
            inference.weights.append(total)
            inference.hands.append(hand)
        return inference

    def _likelihood(self, seat: int, hand: int, dealt_elsewhere: int, style: Style, slip: float) -> tuple[float, int]:
        """Return the chance that a style would have made a seat's moves from this hand, and the hand that is left.

        Hands are sets of bits. With the probability `slip` a move is random, and otherwise it is the style's choice.
        """
        likelihood = 1.0
        for position, face_up, beaters in self._turns[seat]:
            unseen = position.hidden & dealt_elsewhere
            stacks = position.stacks
            winners = hand & beaters
            choice = style.reply(hand, winners, unseen, stacks, seat, position.waiting - 1) if winners else None

            # The seat led, or beat the trick.
            if face_up:
                if position.trick:
                    by_chance = (1 - _DUCK_RATE) / winners.bit_count()
                else:
                    allowed = hand  # any of it may be led
                    choice = style.lead(hand, allowed, unseen, stacks, seat)
                    by_chance = 1 / hand.bit_count()
                by_style = 1 - slip if choice and choice.combination is face_up.combination else 0
                likelihood *= slip * by_chance + by_style
                hand &= face_up.disjoint
                continue

            # The seat discarded, though it may have held a winner.
            if winners and self._view.rules.must_beat:
                likelihood *= _FORBIDDEN_DUCK / winners.bit_count()
            elif winners:
                likelihood *= slip * _DUCK_RATE + (0 if choice else 1 - slip)
            size = position.trick[1].size if position.trick else 1
            rest = style.discard(hand, hand, size, unseen, stacks, seat)
            # A tile that went face up later was not discarded here.
            played_later = hand & self._face_up[seat]
            if played_later:
                # The chance that a random discard spares every one of those tiles.
                by_chance = slip
                held = (hand & self._model.singles).bit_count()
                for gone in range(size):
                    by_chance *= (held - played_later.bit_count() - gone) / (held - gone)
                if played_later & ~rest:
                    likelihood *= by_chance
                    rest = style.discard(hand, ~played_later, size, unseen, stacks, seat)
                else:
                    likelihood *= by_chance + (1 - slip)
            hand = rest
        return likelihood, hand
