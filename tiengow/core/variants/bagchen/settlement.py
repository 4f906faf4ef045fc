"""Settling Bagchen: chips for point tiles, debts against six, the jump and the big slam."""

from collections.abc import Iterator
from itertools import takewhile

from tiengow.core.combinations import Combination
from tiengow.core.language import N_, ngettext, translatable
from tiengow.core.result import Factor, Payment, Result
from tiengow.core.scoring import against_par
from tiengow.core.tricks import Trick
from tiengow.core.variant import PlayedHand
from tiengow.core.variants.bagchen.passport import PASSPORT
from tiengow.core.variants.bagchen.ranking import points_in


def settle(hand: PlayedHand) -> Result:
    """Score a finished hand. Whoever took the last trick wins, and the others settle against six stacks."""
    stacks = hand.stacks
    tricks = hand.tricks
    winner = tricks[-1].winner
    losers = [seat for seat in range(len(stacks)) if seat != winner]
    if stacks[winner] == sum(stacks):
        reason = N_("big slam: every chip")
        swept = [Payment(seat, winner, hand.start.chips[seat], "slam", reason) for seat in losers]
        return Result(stacks, winner, tuple(swept), winner, "big slam")
    run = jump_leads(tricks)
    points = sum(map(points_in, run))
    jump = (Factor(2 * points, translatable(_jump_reason, points), "jump"),) if run else ()
    payments = list(_point_payments(hand, tricks[: len(tricks) - len(run)]))
    for seat in losers:
        gap = PASSPORT - stacks[seat]
        why = against_par(stacks[seat], PASSPORT)
        if gap > 0:
            payments.append(Payment(seat, winner, gap, "debt", why, jump))
        elif gap < 0:
            payments.append(Payment(winner, seat, -gap, "surplus", why, jump))
    return Result(stacks, winner, tuple(payments), winner, finish="jump" if run else None)


def jump_leads(tricks: tuple[Trick, ...]) -> list[Combination]:
    """Return the unbroken run of leads worth points that ended a hand, last first. Such a run is a jump."""
    return list(takewhile(points_in, (trick.lead for trick in reversed(tricks))))


def _jump_reason(points: int) -> str:
    return ngettext("jump of {count} point", "jump of {count} points", points)


def _point_payments(hand: PlayedHand, tricks: tuple[Trick, ...]) -> Iterator[Payment]:
    """Yield the chips that each lead of points earns, from every other player who then had no passport."""
    stacks = list(hand.start.stacks)
    for trick in tricks:
        if chips := points_in(trick.lead):
            reason = N_("{name} led ({tiles})", name=trick.lead.name, tiles=trick.lead.tiles)
            for seat, won in enumerate(stacks):
                if seat != trick.leader and won < PASSPORT:
                    yield Payment(seat, trick.leader, chips, "bonus", reason)
        stacks[trick.winner] += trick.size
