"""The engine's own settlement of a hand that was played out in bits, remembered for next time."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from tiengow.bots.model import Group, Model
from tiengow.core.combinations import Ranking
from tiengow.core.deal import Deal
from tiengow.core.result import Payment
from tiengow.core.seats import WINDS
from tiengow.core.tricks import NO_TILES, Play, Trick

BitTrick: TypeAlias = tuple[int, Group, int, Group]
"""The leader and the lead, then the winner so far and the best play. It is a plain tuple for speed."""

_CACHE_SIZE = 10_000


class _ImaginedHand(NamedTuple):
    """A finished hand, with only what the engine needs to settle it."""

    start: Deal
    ranking: Ranking
    stacks: tuple[int, ...]
    tricks: tuple[Trick, ...]
    last_play_unbeatable: bool
    is_over: bool = True

    @property
    def bonuses(self) -> tuple[Payment, ...]:
        paid = self.start.rules.family.bonuses
        return tuple(paid(self)) if paid else ()


class Scores:
    """Settlements for one banker and term. Get it from `scores_of`."""

    def __init__(self, model: Model, banker: int, term: int, chips: tuple[int, ...], start: tuple[int, ...]) -> None:
        self.model = model
        self.rules = model.ranking.rules
        self._start = Deal((), banker, term, self.rules, WINDS, start, banker, NO_TILES, chips)
        self._cache: dict[tuple[object, ...], tuple[int, ...]] = {}

    def totals(
        self, stacks: list[int], tricks: list[BitTrick], paid: tuple[object, ...], hidden: int
    ) -> tuple[int, ...]:
        """Each seat's points. `paid` tells apart hands whose paying tricks differ; `hidden` never went face up."""
        _, lead, winner, _ = last = tricks[-1]
        if stacks[winner] == self.rules.family.hand_size:  # a slam depends on more than the key holds
            return self._settle(stacks, tricks, hidden)
        key = (*stacks, last if lead.finishes else winner, paid)
        found = self._cache.get(key)
        if found is None:
            if len(self._cache) >= _CACHE_SIZE:
                self._cache.clear()
            found = self._cache[key] = self._settle(stacks, tricks, hidden)
        return found

    def _settle(self, stacks: list[int], tricks: list[BitTrick], hidden: int) -> tuple[int, ...]:
        """Each seat's points, from the engine."""
        played = tuple(
            Trick((Play(leader, "play", lead.combination.tiles),), lead.combination, best.combination, winner)
            for leader, lead, winner, best in tricks
        )
        *_, last_play = tricks[-1]
        unbeatable = not hidden & last_play.beaters
        return self.rules.family.settle(
            _ImaginedHand(self._start, self.model.ranking, tuple(stacks), played, unbeatable)
        ).totals


@lru_cache(maxsize=8)
def scores_of(model: Model, banker: int, term: int, chips: tuple[int, ...], start: tuple[int, ...]) -> Scores:
    """The settlements of hands that began this way."""
    return Scores(model, banker, term, chips, start)
