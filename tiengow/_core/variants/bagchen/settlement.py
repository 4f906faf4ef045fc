"""Settling Bagchen: chips for point tiles, debts against six, the jump and the big slam."""

from collections.abc import Iterator
from itertools import takewhile
from typing import TYPE_CHECKING

from tiengow._core.result import Factor, Payment, Result, totals
from tiengow._core.scoring import against_par
from tiengow._core.tiles import SIX, THREE
from tiengow._core.tricks import Trick
from tiengow._core.variants.bagchen.passport import PASSPORT
from tiengow._core.variants.bagchen.ranking import MOTHER_AND_SON, POINTS
from tiengow._core.words import counted

if TYPE_CHECKING:
    from tiengow._core.game import Game


def settle(game: "Game") -> Result:
    """The result of a finished hand."""
    stacks, tricks, winner = game.stacks, game.tricks, game.tricks[-1].winner
    losers = [seat for seat in range(len(stacks)) if seat != winner]
    if stacks[winner] == sum(stacks):
        change, chips = totals(game.bonuses, len(stacks)), game.start.chips
        swept = [Payment(seat, winner, chips[seat] + change[seat], "slam", "big slam: every chip") for seat in losers]
        return Result(stacks, winner, (*game.bonuses, *swept), winner, "big slam")
    run = len(list(takewhile(point_chips, reversed(tricks))))
    jump = (Factor(2 * run, f"jump of {counted(run, 'lead')}"),) if run else ()
    payments = [*game.bonuses, *_point_payments(game, tricks[: len(tricks) - run])]
    for seat in losers:
        gap, reason = PASSPORT - stacks[seat], against_par(stacks[seat], PASSPORT)
        if gap > 0:
            payments.append(Payment(seat, winner, gap, "debt", reason, jump))
        elif gap < 0:
            payments.append(Payment(winner, seat, -gap, "surplus", reason, jump))
    return Result(stacks, winner, tuple(payments), winner, finish="jump" if run else None)


def point_chips(trick: Trick) -> int:
    """What a lead earns from each opponent: 1 a point tile, and 1 for each mother and son."""
    lead = trick.lead
    pairs = min(lead.tiles.count(SIX), lead.tiles.count(THREE))
    return len(lead.tiles) + pairs if lead.kind == POINTS else pairs if lead.kind == MOTHER_AND_SON else 0


def _point_payments(game: "Game", tricks: tuple[Trick, ...]) -> Iterator[Payment]:
    stacks = list(game.start.stacks)
    for trick in tricks:
        if chips := point_chips(trick):
            for seat, won in enumerate(stacks):
                if seat != trick.leader and won < PASSPORT:
                    yield Payment(seat, trick.leader, chips, "bonus", f"{trick.lead.name} led ({trick.lead.tiles})")
        stacks[trick.winner] += trick.size
