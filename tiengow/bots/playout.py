"""The public state of a hand in bits, and playing it to the end."""

from collections.abc import Sequence
from typing import NamedTuple

from tiengow.bots.model import Group, Model, model_of
from tiengow.bots.scores import Scores, Taken, scores_of, stacks_before
from tiengow.bots.styles import Style
from tiengow.core.game import Game
from tiengow.core.referee import is_barred
from tiengow.core.tricks import Move
from tiengow.core.view import View


class Position(NamedTuple):
    """What everyone can see. `seat` is to play, and `waiting` players have yet to answer the lead."""

    scores: Scores
    stacks: tuple[int, ...]
    hidden: int
    """The tiles that have not gone face up, as a hand."""
    seat: int
    tricks: tuple[Taken, ...] = ()
    paid: tuple[object, ...] = ()
    trick: Taken | None = None
    waiting: int = 0

    @classmethod
    def first(cls, view: View) -> "Position":
        """The position before the first lead of a view's hand."""
        model, stacks = model_of(view.ranking), stacks_before(view.stacks, view.tricks)
        leader = view.plays[0].seat if view.plays else (view.to_play or 0) if any(stacks) else view.banker
        return cls(scores_of(model, view.banker, view.term, view.chips, stacks), stacks, model.everything, leader)

    @property
    def model(self) -> Model:
        """The ranking in bits."""
        return self.scores.model

    @property
    def bar(self) -> int:
        """What the seat to play could win the trick with."""
        assert self.trick
        rules = self.scores.rules
        if is_barred(rules, rules.family.hand_size - sum(self.stacks), self.stacks[self.seat]):
            return 0
        return self.model.bar(self.trick[1], self.trick[3])

    def group(self, move: Move, tiles: int) -> Group | None:
        """What a move puts on the table; None for a discard."""
        return self.model.by_tiles[tiles] if move.verb == "play" else self.model.face_down.get(move.verb)

    def then(self, group: Group | None) -> "Position":
        """The position after the seat to play leads or beats with a group, or discards."""
        scores, stacks, hidden, seat, tricks, paid, trick, waiting = self
        if group:
            hidden &= group.rest
            waiting = waiting if trick else len(stacks)
            trick = (*trick[:2], seat, group) if trick else (seat, group, seat, group)
        assert trick
        if waiting > 1:
            return Position(scores, stacks, hidden, (seat + 1) % len(stacks), tricks, paid, trick, waiting - 1)
        _, lead, winner, _ = trick
        paid += (trick, *stacks) if lead.pays else ()
        stacks = (*stacks[:winner], stacks[winner] + lead.size, *stacks[winner + 1 :])
        return Position(scores, stacks, hidden, winner, (*tricks, trick), paid)


def open_table(game: Game) -> tuple[Position, list[int], list[int]]:
    """A whole game in bits: the position, `hands` and `others`."""
    at = Position.first(game.view(0))
    model, free, dealt = at.model, at.model.singles, [0] * len(game.hands)
    for play in (play for trick in game.tricks_so_far for play in trick.plays):
        tiles = model.place(play.tiles, free)
        free, dealt[play.seat] = free ^ tiles, dealt[play.seat] | tiles
        at = at.then(at.group(play.move, tiles))
    hands = []
    for seat, hand in enumerate(game.hands):
        tiles = model.place(hand, free)
        free, dealt[seat] = free ^ tiles, dealt[seat] | tiles
        hands.append(model.hand(tiles))
    return at, hands, [model.hand(model.singles ^ tiles) for tiles in dealt]


def play_out(at: Position, hands: list[int], others: Sequence[int], styles: Sequence[Style]) -> tuple[int, ...]:
    """Each seat's points if all play on in their styles. `others[seat]` is what that seat was not dealt.

    This is `Position.then` unrolled, since a bot's strength is the number of times it can run. It uses up
    `hands`. It leaves out Bagchen's charity and passport, which the engine enforces on the move really made.
    """
    scores, stacks, tricks = at.scores, list(at.stacks), list(at.tricks)
    rules, model, players = scores.rules, scores.model, len(hands)
    hidden, seat, paid, waiting = at.hidden, at.seat, at.paid, at.waiting
    left, must_beat, early_death = rules.family.hand_size - sum(stacks), rules.must_beat, rules.early_death
    if at.trick:
        leader, lead, winner, best = at.trick
        bar = model.bar(lead, best)
    while left:
        if not waiting:
            hand = hands[seat]
            lead = best = styles[seat].lead(hand, hand, hidden & others[seat], stacks, seat)
            hands[seat] = hand & lead.rest
            hidden &= lead.rest
            leader = winner = seat
            bar, waiting, seat = lead.beaters, players - 1, (seat + 1) % players
        left -= (size := lead.size)
        while waiting:
            waiting -= 1
            hand, reply = hands[seat], None
            if (winners := hand & bar) and (left or size > 1 or stacks[seat] or not early_death):
                if left:
                    reply = styles[seat].reply(hand, winners, hidden & others[seat], stacks, seat, waiting)
                if not reply and (must_beat or not left):
                    reply = model.lowest(winners)
            if reply:
                hands[seat] = hand & reply.rest
                hidden &= reply.rest
                winner, best, bar = seat, reply, model.bar(lead, reply)
            elif left:
                hands[seat] = styles[seat].discard(hand, hand, size, hidden & others[seat], stacks, seat)
            seat = (seat + 1) % players
        tricks.append((leader, lead, winner, best))
        if lead.pays:
            paid += (tricks[-1], *stacks)
        stacks[winner] += size
        seat = winner
    return scores.totals(stacks, tricks, paid, hidden)
