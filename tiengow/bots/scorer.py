"""The engine's own settlement of a hand that was played out in bits, remembered for next time."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from tiengow.bots.model import BitModel, Group
from tiengow.core.combinations import Ranking
from tiengow.core.deal import Deal
from tiengow.core.result import Payment, totals
from tiengow.core.tricks import Play, Trick

BitTrick: TypeAlias = tuple[int, Group, int, Group]
"""The leader and the lead, then the winner so far and the best play. It is a plain tuple for speed."""

_CACHE_SIZE = 10_000


class _ImaginedHand(NamedTuple):
    """A hand, with only what the engine needs to settle it."""

    start: Deal
    ranking: Ranking
    stacks: tuple[int, ...]
    tricks: tuple[Trick, ...]
    last_play_unbeatable: bool
    is_over: bool = True

    @property
    def bonuses(self) -> tuple[Payment, ...]:
        paid = self.start.rules.variant_spec.bonuses
        return tuple(paid(self)) if paid else ()


class Scorer:
    """Scores the imagined hands that have one banker, term and start. Get it from `scorer_of`."""

    def __init__(self, model: BitModel, start: Deal) -> None:
        self.model = model
        self.rules = start.rules
        self.start = start
        self._cache: dict[tuple[object, ...], tuple[int, ...]] = {}

    def totals(
        self, stacks: list[int], tricks: list[BitTrick], paid: tuple[object, ...], hidden: int
    ) -> tuple[int, ...]:
        """Return each seat's points for a finished hand. `paid` and `hidden` are as in `Position`."""
        _, lead, winner, _ = last = tricks[-1]
        if stacks[winner] == self.rules.variant_spec.hand_size:  # a slam depends on more than the key holds
            return self._settle(stacks, tricks, hidden)
        # Only these facts affect the score, so most playouts find it in the cache.
        key = (*stacks, last if lead.finishes else winner, paid)
        found = self._cache.get(key)
        if found is None:
            if len(self._cache) >= _CACHE_SIZE:
                self._cache.clear()
            found = self._cache[key] = self._settle(stacks, tricks, hidden)
        return found

    def bonuses(self, tricks: Sequence[BitTrick]) -> tuple[int, ...]:
        """Return what each seat has had in bonuses from these tricks of a hand that is not over."""
        hand = _ImaginedHand(self.start, self.model.ranking, (), _in_full(tricks), False, is_over=False)
        return totals(hand.bonuses, self.rules.players)

    def _settle(self, stacks: list[int], tricks: list[BitTrick], hidden: int) -> tuple[int, ...]:
        """Return each seat's points as the engine settles them."""
        *_, last_play = tricks[-1]
        unbeatable = not hidden & last_play.beaters
        hand = _ImaginedHand(self.start, self.model.ranking, tuple(stacks), _in_full(tricks), unbeatable)
        return self.rules.variant_spec.settle(hand).totals


def _in_full(tricks: Sequence[BitTrick]) -> tuple[Trick, ...]:
    """Return tricks as the engine holds them, with only the lead among their plays."""
    return tuple(
        Trick((Play(leader, "play", lead.combination.tiles),), lead.combination, best.combination, winner)
        for leader, lead, winner, best in tricks
    )


@lru_cache(maxsize=8)
def scorer_of(model: BitModel, start: Deal) -> Scorer:
    """Return the scorer of hands that began this way. The deal's hands are left empty, so that many can share it."""
    return Scorer(model, start)
