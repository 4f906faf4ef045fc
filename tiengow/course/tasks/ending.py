"""An ending to play out, and when it is lost, the move that lost it."""

from collections.abc import Sequence
from dataclasses import dataclass

from tiengow.core.game import Game
from tiengow.core.referee import is_barred
from tiengow.core.scoring import FINISHES, SLAMS
from tiengow.core.seats import WINDS
from tiengow.core.tiles import holds, without
from tiengow.core.tricks import Move
from tiengow.core.view import View
from tiengow.core.words import counted, ordinal
from tiengow.course.tasks.level import Exhibit, Judgement
from tiengow.course.tasks.playing import EARLY_DEATH, PlayedTask, read_move
from tiengow.course.tasks.scene import phrase_for, plain_move


@dataclass(frozen=True)
class Ending(PlayedTask):
    """Play to the end and win the hand, with this `finish` or `slam` if one is named.

    The others play plainly: they lead their largest set, beat as cheaply as they can, and discard their weakest.
    """

    finish: str | None = None
    slam: str | None = None
    open: bool = True
    """Whether the others' tiles are shown."""

    def _play_on(self, game: Game) -> None:
        while game.to_play not in (None, self.scene.seat):
            game.apply(plain_move(game))

    def solve(self, done: Sequence[str] = ()) -> list[str] | None:
        moves = self._winning_line(self.game(done), set())
        return None if moves is None else list(map(str, moves))

    def judge(self, answer: str, done: Sequence[str] = ()) -> Judgement:
        feedback = super().judge(answer, done)
        return self._traced(feedback, [*done, answer]) if feedback.final and not feedback.right else feedback

    def _weigh(self, view: View, move: Move, after: Game) -> Judgement:
        seat, trick = view.seat, after.tricks[len(view.tricks)]
        who = "You take" if trick.winner == seat else f"{WINDS[trick.winner]} takes"
        taken = f"{who} {counted(trick.size, 'stack')} with {trick.best.phrase}."
        if self.slam and trick.winner != seat:
            return Judgement(False, f"{taken} A slam needs every stack.", final=True)
        if not after.is_over:
            led = after.trick and f" {WINDS[after.trick.leader]} leads {after.trick.lead.phrase}."
            return Judgement(True, taken + (led or " Your lead."))
        result = after.result
        if result.winner != seat:
            barred = f" {EARLY_DEATH}" if is_barred(after.rules, trick.size, after.stacks[seat]) else ""
            return Judgement(False, f"{WINDS[result.winner]} wins the hand.{barred}", final=True)
        won = f"You win the hand with {trick.best.phrase}"
        if not self._goal:
            return Judgement(True, f"{won}.", final=True)
        if not self._is_met(after):
            why = "an unseen tile could have beaten it, so this" if self.slam else "that"
            return Judgement(False, f"{won}, but {why} is not {self._goal}.", final=True)
        banker = "You are" if after.banker == seat else f"{WINDS[after.banker]} is"
        return Judgement(True, f"{won}: {self._goal}. {banker} the banker.", final=True, payments=result.payments)

    @property
    def _goal(self) -> str:
        return FINISHES[self.finish].one if self.finish else SLAMS[self.slam].one if self.slam else ""

    def _is_met(self, game: Game) -> bool:
        result = game.result
        return (
            result.winner == self.scene.seat
            and self.finish in (None, result.finish)
            and self.slam in (None, result.slam)
        )

    def _winning_line(self, game: Game, lost: set[object]) -> list[Move] | None:
        """The learner's moves to the goal, against these opponents. `lost` gathers positions that have none."""
        if game.is_over:
            return [] if self._is_met(game) else None
        seat = self.scene.seat
        # But for a slam, all that matters of the stacks is who has any.
        position = (
            game.hands,
            game.trick and game.trick.seen_by(None),
            game.stacks if self.slam else (*map(bool, game.stacks),),
        )
        if position in lost or (self.slam and game.stacks[seat] < sum(game.stacks)):
            return None
        for move in game.legal_moves():
            self._play_on(after := game.after(move))
            if (rest := self._winning_line(after, lost)) is not None:
                return [move, *rest]
        lost.add(position)
        return None

    def _traced(self, outcome: Judgement, done: list[str]) -> Judgement:
        """A loss, put down to the last move before which the goal could still be reached."""
        lost, at = set[object](), len(done) - 1
        while (line := self._winning_line(before := self.game(done[:at]), lost)) is None:
            at -= 1
        move = read_move(done[at])
        made = before.ranking.combinations.get(move.tiles)
        verb = "discarded" if move.verb == "discard" else "played" if before.trick else "led"
        when = "just now" if at == len(done) - 1 else f"at your {ordinal(at + 1)} move"
        turn = f"It slipped away {when}, when you {verb} {phrase_for(before, move.tiles)}."
        shown = Exhibit(move.tiles, made.names if made else None, "the move that lost it")
        why = _cost(before, move, self.game([*done[:at], *map(str, line)]))
        return Judgement(False, f"{outcome.text} {turn} {why}", (shown,), True, back=at)


def _cost(before: Game, move: Move, won: Game) -> str:
    """What a move gave up, that a winning line from the same position has."""
    seat, meant = before.to_play, won.history[len(before.history)].move
    assert seat is not None
    now, *later = won.tricks[len(before.tricks) :]
    left = without(before.hands[seat], move.tiles)
    for best in (trick.best for trick in reversed(later) if trick.winner == seat):
        if not holds(left, best.tiles):
            needed = "for the last trick" if best is later[-1].best else "to win a later trick"
            if holds(move.tiles, best.tiles):
                return f"You needed {'it' if best.tiles == move.tiles else best.phrase} {needed}."
            return f"That broke up {best.phrase}, which you needed {needed}."
    if move.verb != meant.verb:
        return (
            "That was a trick to duck."
            if move.verb == "play"
            else "A discard wins nothing, and that was a trick to take."
        )
    if before.trick or now.winner != seat:
        return f"The one to give was {phrase_for(before, meant.tiles)}."
    return f"That was the time to lead {now.best.phrase}."
