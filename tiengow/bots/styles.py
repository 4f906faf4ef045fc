"""Quick ways to play. Each sees only its own hand, the unseen tiles and the stacks, all as in `_model`."""

from collections.abc import Sequence

from tiengow.bots.model import Group, Model
from tiengow.core.tricks import DISCARDS, PLAYS, Move
from tiengow.core.view import View


class Style:
    """A way to lead, to reply and to discard. `stacks[seat]` is the player's own."""

    def __init__(self, model: Model) -> None:
        self.model, self.groups, self.singles = model, model.groups, model.singles

    def lead(self, hand: int, allowed: int, unseen: int, stacks: Sequence[int], seat: int) -> Group:
        """One of the allowed leads."""
        raise NotImplementedError

    def reply(
        self, hand: int, winners: int, unseen: int, stacks: Sequence[int], seat: int, behind: int
    ) -> Group | None:
        """One of the winners, or None to duck. `behind` players are still to come."""
        return self.groups[(winners & -winners).bit_length() - 1]

    def discard(self, hand: int, allowed: int, size: int, unseen: int, stacks: Sequence[int], seat: int) -> int:
        """The hand after giving up some of the allowed tiles."""
        raise NotImplementedError

    def move(self, view: View) -> Move:
        """The style's move at a real table."""
        model, trick, moves = self.model, view.trick, view.legal_moves()
        hand, unseen = model.hand(model.place(view.hand)), model.hand(model.place(view.unseen))
        allowed = hand & sum(model.masks[move.tiles] for move in moves if move.verb == "play")
        if not trick:
            return PLAYS[self.lead(hand, allowed, unseen, view.stacks, view.seat).combination.tiles]
        if allowed:
            behind = len(view.stacks) - len(trick.plays) - 1
            reply = self.reply(hand, allowed, unseen, view.stacks, view.seat, behind)
            if reply or view.rules.must_beat:
                return PLAYS[(reply or model.lowest(allowed)).combination.tiles]
        return DISCARDS[model.tiles(hand ^ self.discard(hand, hand, trick.size, unseen, view.stacks, view.seat))]


class Steady(Style):
    """Leads a Supreme or a quadruple, else its lowest single; beats cheaply; discards its lowest tiles."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._supremes = sum(each.bit for each in self.groups if each.pays and each.size == 2)
        self._showpieces = self._supremes | sum(each.bit for each in self.groups if each.size == 4)
        singles = model.each(model.singles)
        self._ordinary = sum(each.bit for each in singles if each.combination.rank > 1 and each.beaters)

    def lead(self, hand: int, allowed: int, unseen: int, stacks: Sequence[int], seat: int) -> Group:
        choice = allowed & self._showpieces or allowed
        return self.groups[(choice & -choice).bit_length() - 1]

    def discard(self, hand: int, allowed: int, size: int, unseen: int, stacks: Sequence[int], seat: int) -> int:
        spare = self._ordinary
        if supremes := hand & self._supremes:
            for each in self.model.each(supremes):
                spare &= ~each.tiles
        while size:
            choice = hand & allowed & spare or hand & allowed
            hand &= self.groups[(choice & -choice).bit_length() - 1].rest
            size -= 1
        return hand


class Counter(Style):
    """Leads sure winners and sets, largest first; wins with a sure tile if it can; keeps its sets whole."""

    def lead(self, hand: int, allowed: int, unseen: int, stacks: Sequence[int], seat: int) -> Group:
        groups, rest = self.groups, allowed
        while rest:
            group = groups[rest.bit_length() - 1]
            if not group.beaters & unseen:
                return group
            rest ^= group.bit
        return groups[(allowed if allowed > self.singles else allowed & -allowed).bit_length() - 1]

    def reply(
        self, hand: int, winners: int, unseen: int, stacks: Sequence[int], seat: int, behind: int
    ) -> Group | None:
        rest = winners if behind else 0
        while rest:
            group = self.groups[(rest & -rest).bit_length() - 1]
            if not group.beaters & unseen:
                return group
            rest ^= group.bit
        return self.groups[(winners & -winners).bit_length() - 1]

    def discard(self, hand: int, allowed: int, size: int, unseen: int, stacks: Sequence[int], seat: int) -> int:
        groups, loose = self.groups, self.singles
        sets = hand & ~loose
        while sets:
            group = groups[sets.bit_length() - 1]
            loose &= ~group.tiles
            sets ^= group.bit
        while size:
            choice = hand & allowed & loose
            while choice and not groups[(choice & -choice).bit_length() - 1].beaters & unseen:
                choice &= choice - 1
            choice = choice or hand & allowed
            hand &= groups[(choice & -choice).bit_length() - 1].rest
            size -= 1
        return hand


class Careless(Style):
    """Beats when it can, and otherwise follows no plan. The hand is its dice, so a replay repeats its luck."""

    def lead(self, hand: int, allowed: int, unseen: int, stacks: Sequence[int], seat: int) -> Group:
        return self._any(hand, allowed)

    def reply(
        self, hand: int, winners: int, unseen: int, stacks: Sequence[int], seat: int, behind: int
    ) -> Group | None:
        return self._any(hand, winners)

    def discard(self, hand: int, allowed: int, size: int, unseen: int, stacks: Sequence[int], seat: int) -> int:
        allowed &= self.singles
        while size:
            hand &= self._any(hand, hand & allowed).rest
            size -= 1
        return hand

    def _any(self, hand: int, choice: int) -> Group:
        for _ in range(hand % 10_007 % choice.bit_count()):
            choice &= choice - 1
        return self.groups[(choice & -choice).bit_length() - 1]
