"""The engine's own settlement of a hand that was played out in bits, remembered for next time."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from tiengow.bots.model import Group, Model
from tiengow.core.combinations import Ranking
from tiengow.core.deal import Deal
from tiengow.core.result import Payment
from tiengow.core.seats import WINDS
from tiengow.core.tricks import NO_TILES, Play, Trick

Taken: TypeAlias = tuple[int, Group, int, Group]
"""A finished trick: the leader and the lead, the winner and the best play."""

_REMEMBERED = 10_000


class _ImaginedHand(NamedTuple):
    """A finished `PlayedHand`."""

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
        self.model, self.rules = model, model.ranking.rules
        self._start = Deal((), banker, term, self.rules, WINDS, start, banker, NO_TILES, chips)
        self._whole = self.rules.family.hand_size
        self._known: dict[tuple[object, ...], tuple[int, ...]] = {}

    def totals(self, stacks: list[int], tricks: list[Taken], paid: tuple[object, ...], hidden: int) -> tuple[int, ...]:
        """Each seat's points. `paid` tells apart hands whose paying tricks differ; `hidden` never went face up."""
        _, lead, winner, _ = last = tricks[-1]
        if stacks[winner] == self._whole:
            return self._settle(stacks, tricks, hidden)
        key = (*stacks, last if lead.finishes else winner, paid)
        if (found := self._known.get(key)) is None:
            if len(self._known) >= _REMEMBERED:
                self._known.clear()
            found = self._known[key] = self._settle(stacks, tricks, hidden)
        return found

    def _settle(self, stacks: list[int], tricks: list[Taken], hidden: int) -> tuple[int, ...]:
        played = tuple(
            Trick((Play(leader, "play", lead.combination.tiles),), lead.combination, best.combination, winner)
            for leader, lead, winner, best in tricks
        )
        unbeatable = not hidden & tricks[-1][3].beaters
        return self.rules.family.settle(
            _ImaginedHand(self._start, self.model.ranking, tuple(stacks), played, unbeatable)
        ).totals


@lru_cache(maxsize=8)
def scores_of(model: Model, banker: int, term: int, chips: tuple[int, ...], start: tuple[int, ...]) -> Scores:
    """The settlements of hands that began this way."""
    return Scores(model, banker, term, chips, start)


def stacks_before(stacks: Sequence[int], tricks: Sequence[Trick]) -> tuple[int, ...]:
    """The stacks that had been won before these tricks: none, unless the game began at an ending."""
    return tuple(won - sum(trick.size for trick in tricks if trick.winner == seat) for seat, won in enumerate(stacks))
