"""Settling Bagchen: chips for point tiles, debts against six, the jump and the big slam."""

from collections.abc import Iterator
from itertools import takewhile

from tiengow.core.combinations import Combination
from tiengow.core.language import gettext, ngettext
from tiengow.core.result import Factor, Payment, Result
from tiengow.core.scoring import against_par
from tiengow.core.tricks import Trick
from tiengow.core.variant import PlayedHand
from tiengow.core.variants.bagchen.passport import PASSPORT
from tiengow.core.variants.bagchen.ranking import points_in


def settle(hand: PlayedHand) -> Result:
    """The result of a finished hand."""
    stacks, tricks, winner = hand.stacks, hand.tricks, hand.tricks[-1].winner
    losers = [seat for seat in range(len(stacks)) if seat != winner]
    if stacks[winner] == sum(stacks):
        reason = gettext("big slam: every chip")
        swept = [Payment(seat, winner, hand.start.chips[seat], "slam", reason) for seat in losers]
        return Result(stacks, winner, tuple(swept), winner, "big slam")
    run = jump_leads(tricks)
    points = sum(map(points_in, run))
    reason = ngettext("jump of {count} point", "jump of {count} points", points)
    jump = (Factor(2 * points, reason, "jump"),) if run else ()
    payments = list(_point_payments(hand, tricks[: len(tricks) - len(run)]))
    for seat in losers:
        gap, reason = PASSPORT - stacks[seat], against_par(stacks[seat], PASSPORT)
        if gap > 0:
            payments.append(Payment(seat, winner, gap, "debt", reason, jump))
        elif gap < 0:
            payments.append(Payment(winner, seat, -gap, "surplus", reason, jump))
    return Result(stacks, winner, tuple(payments), winner, finish="jump" if run else None)


def jump_leads(tricks: tuple[Trick, ...]) -> list[Combination]:
    """The run of points with which a finished hand ended."""
    return list(takewhile(points_in, (trick.lead for trick in reversed(tricks))))


def _point_payments(hand: PlayedHand, tricks: tuple[Trick, ...]) -> Iterator[Payment]:
    stacks = list(hand.start.stacks)
    for trick in tricks:
        if chips := points_in(trick.lead):
            reason = gettext("{name} led ({tiles})", name=trick.lead.name, tiles=trick.lead.tiles)
            for seat, won in enumerate(stacks):
                if seat != trick.leader and won < PASSPORT:
                    yield Payment(seat, trick.leader, chips, "bonus", reason)
        stacks[trick.winner] += trick.size
