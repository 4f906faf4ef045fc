"""Playing a hand to its end in bits."""

from collections.abc import Sequence

from tiengow.bots.position import Position
from tiengow.bots.styles import Style


def play_out(
    position: Position, hands: list[int], dealt_elsewhere: list[int], styles: Sequence[Style]
) -> tuple[int, ...]:
    """Play a hand to its end, each seat in its style, and return each seat's points.

    `dealt_elsewhere[seat]` is every tile that a seat was not dealt. Those still `hidden` are what it has not seen.
    This is `Position.after` unrolled, since a bot's strength is the number of times it can run. It uses up
    `hands`. It leaves out Bagchen's charity and passport, which the engine enforces on the move really made.
    """
    scorer, start_stacks, hidden, seat, finished, paid, trick, waiting = position
    stacks = list(start_stacks)
    tricks = list(finished)
    rules = scorer.rules
    model = scorer.model
    players = len(hands)
    tiles_left = rules.variant_spec.hand_size - sum(stacks)
    if trick:
        leader, lead, winner, best = trick
        beaters = model.beaters(lead, best)
    while tiles_left:
        if not waiting:
            hand = hands[seat]
            lead = best = styles[seat].lead(hand, hand, hidden & dealt_elsewhere[seat], stacks, seat)
            hands[seat] = hand & lead.disjoint
            hidden &= lead.disjoint
            leader = winner = seat
            beaters = lead.beaters
            waiting = players - 1
            seat = (seat + 1) % players
        tiles_left -= lead.size
        while waiting:
            waiting -= 1
            hand = hands[seat]
            winners = hand & beaters
            reply = None
            if winners and tiles_left:
                reply = styles[seat].reply(hand, winners, hidden & dealt_elsewhere[seat], stacks, seat, waiting)
                if not reply and rules.must_beat:
                    reply = model.weakest(winners)
            elif winners and (lead.size > 1 or stacks[seat] or not rules.early_death):
                reply = model.weakest(winners)  # nobody ducks the last trick, unless early death bars the seat
            if reply:
                hands[seat] = hand & reply.disjoint
                hidden &= reply.disjoint
                winner = seat
                best = reply
                beaters = model.beaters(lead, reply)
            elif tiles_left:
                hands[seat] = styles[seat].discard(hand, hand, lead.size, hidden & dealt_elsewhere[seat], stacks, seat)
            seat = (seat + 1) % players
        tricks.append((leader, lead, winner, best))
        if lead.pays:
            paid += (tricks[-1], *stacks)
        stacks[winner] += lead.size
        seat = winner
    return scorer.totals(stacks, tricks, paid, hidden)
