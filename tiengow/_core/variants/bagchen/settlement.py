"""Settling Bagchen: chips for point tiles, debts against six, the jump and the big slam."""

from collections.abc import Iterator
from itertools import takewhile

from tiengow._core.language import gettext, ngettext
from tiengow._core.result import Factor, Payment, Result, totals
from tiengow._core.scoring import against_par
from tiengow._core.tricks import Trick
from tiengow._core.variant import PlayedHand
from tiengow._core.variants.bagchen.passport import PASSPORT
from tiengow._core.variants.bagchen.ranking import point_chips


def settle(hand: PlayedHand) -> Result:
    """The result of a finished hand."""
    stacks, tricks, winner = hand.stacks, hand.tricks, hand.tricks[-1].winner
    losers = [seat for seat in range(len(stacks)) if seat != winner]
    if stacks[winner] == sum(stacks):
        change, chips = totals(hand.bonuses, len(stacks)), hand.start.chips
        reason = gettext("big slam: every chip")
        swept = [Payment(seat, winner, chips[seat] + change[seat], "slam", reason) for seat in losers]
        return Result(stacks, winner, (*hand.bonuses, *swept), winner, "big slam")
    run = len(list(takewhile(point_chips, (trick.lead for trick in reversed(tricks)))))
    jump = (Factor(2 * run, ngettext("jump of {count} lead", "jump of {count} leads", run), "jump"),) if run else ()
    payments = [*hand.bonuses, *_point_payments(hand, tricks[: len(tricks) - run])]
    for seat in losers:
        gap, reason = PASSPORT - stacks[seat], against_par(stacks[seat], PASSPORT)
        if gap > 0:
            payments.append(Payment(seat, winner, gap, "debt", reason, jump))
        elif gap < 0:
            payments.append(Payment(winner, seat, -gap, "surplus", reason, jump))
    return Result(stacks, winner, tuple(payments), winner, finish="jump" if run else None)


def _point_payments(hand: PlayedHand, tricks: tuple[Trick, ...]) -> Iterator[Payment]:
    stacks = list(hand.start.stacks)
    for trick in tricks:
        if chips := point_chips(trick.lead):
            reason = gettext("{name} led ({tiles})", name=trick.lead.name, tiles=trick.lead.tiles)
            for seat, won in enumerate(stacks):
                if seat != trick.leader and won < PASSPORT:
                    yield Payment(seat, trick.leader, chips, "bonus", reason)
        stacks[trick.winner] += trick.size
