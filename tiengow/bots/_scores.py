"""The engine's own settlement of a hand that was played out in bits, remembered for next time."""

from collections.abc import Sequence
from functools import lru_cache
from types import SimpleNamespace
from typing import TYPE_CHECKING, TypeAlias, cast

from tiengow._core.combinations import Combination
from tiengow._core.seats import WINDS
from tiengow._core.tricks import Play, Trick
from tiengow.bots._model import Group, Model

if TYPE_CHECKING:
    from tiengow._core.game import Game

Taken: TypeAlias = tuple[int, Group, int, Group]
"""A finished trick: the leader and the lead, the winner and the best play."""

_REMEMBERED = 10_000


class Scores:
    """Settlements for one banker and term. Get it from `scores_of`."""

    def __init__(self, model: Model, banker: int, term: int, chips: tuple[int, ...], start: tuple[int, ...]) -> None:
        self.model, self.rules = model, model.ranking.rules
        self._banker, self._term, self._start = banker, term, SimpleNamespace(chips=chips, stacks=start)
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
        """Show the variant as much of a game as settling one reads."""

        def threats(best: Combination) -> int:
            return hidden & self.model.beaters(best, best)

        ended = SimpleNamespace(
            rules=self.rules,
            banker=self._banker,
            term=self._term,
            names=WINDS,
            start=self._start,
            stacks=tuple(stacks),
            is_over=True,
            view=lambda _: SimpleNamespace(threats=threats),
            tricks=[
                Trick((Play(leader, "play", lead.combination.tiles),), lead.combination, best.combination, winner)
                for leader, lead, winner, best in tricks
            ],
        )
        game, family = cast("Game", ended), self.rules.family
        ended.bonuses = tuple(family.bonuses(game)) if family.bonuses else ()
        return family.settle(game).totals


@lru_cache(maxsize=8)
def scores_of(model: Model, banker: int, term: int, chips: tuple[int, ...], start: tuple[int, ...]) -> Scores:
    """The settlements of hands that began this way."""
    return Scores(model, banker, term, chips, start)


def stacks_before(stacks: Sequence[int], tricks: Sequence[Trick]) -> tuple[int, ...]:
    """The stacks that had been won before these tricks: none, unless the game began at an ending."""
    return tuple(won - sum(trick.size for trick in tricks if trick.winner == seat) for seat, won in enumerate(stacks))
