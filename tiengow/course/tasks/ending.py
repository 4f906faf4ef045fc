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
        judgement = super().judge(answer, done)
        if judgement.final and not judgement.right:
            return self._trace_loss(judgement.text, [*done, answer])
        return judgement

    def _judge_move(self, view: View, move: Move, after: Game) -> Judgement:
        seat = view.seat
        trick = after.tricks[len(view.tricks)]
        who = "You take" if trick.winner == seat else f"{WINDS[trick.winner]} takes"
        taken = f"{who} {counted(trick.size, 'stack')} with {trick.best.phrase}."
        if self.slam and trick.winner != seat:
            return Judgement(False, f"{taken} A slam needs every stack.", final=True)
        if not after.is_over:
            if after.trick:
                return Judgement(True, f"{taken} {WINDS[after.trick.leader]} leads {after.trick.lead.phrase}.")
            return Judgement(True, f"{taken} Your lead.")
        result = after.result
        if result.winner != seat:
            barred = f" {EARLY_DEATH}" if is_barred(after.rules, trick.size, after.stacks[seat]) else ""
            return Judgement(False, f"{WINDS[result.winner]} wins the hand.{barred}", final=True)
        won = f"You win the hand with {trick.best.phrase}"
        if self.finish:
            goal = FINISHES[self.finish].one
        elif self.slam:
            goal = SLAMS[self.slam].one
        else:
            return Judgement(True, f"{won}.", final=True)
        if not self._is_met(after):
            why = "an unseen tile could have beaten it, so this" if self.slam else "that"
            return Judgement(False, f"{won}, but {why} is not {goal}.", final=True)
        banker = "You are" if after.banker == seat else f"{WINDS[after.banker]} is"
        return Judgement(True, f"{won}: {goal}. {banker} the banker.", final=True, payments=result.payments)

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
        if self.slam and game.stacks[self.scene.seat] < sum(game.stacks):
            return None
        # All that matters of the stacks is who has any, since a slam has just been checked.
        position = (game.hands, game.trick and game.trick.seen_by(None), *map(bool, game.stacks))
        if position in lost:
            return None
        for move in game.legal_moves():
            after = game.after(move)
            self._play_on(after)
            rest = self._winning_line(after, lost)
            if rest is not None:
                return [move, *rest]
        lost.add(position)
        return None

    def _trace_loss(self, outcome: str, done: list[str]) -> Judgement:
        """Put a loss down to the last move before which the goal could still be reached."""
        lost: set[object] = set()
        for at in reversed(range(len(done))):
            before = self.game(done[:at])
            if line := self._winning_line(before, lost):
                break
        else:  # no move could have won
            return Judgement(False, outcome, final=True)
        move = read_move(done[at])
        made = before.ranking.combinations.get(move.tiles)
        face_up = "played" if before.trick else "led"
        verb = "discarded" if move.verb == "discard" else face_up
        when = "just now" if at == len(done) - 1 else f"at your {ordinal(at + 1)} move"
        turn = f"It slipped away {when}, when you {verb} {phrase_for(before, move.tiles)}."
        shown = Exhibit(move.tiles, made.names if made else None, "the move that lost it")
        why = self._what_it_cost(before, move, line[0], self.game([*done[:at], *map(str, line)]))
        return Judgement(False, f"{outcome} {turn} {why}", (shown,), final=True, back=at)

    def _what_it_cost(self, before: Game, move: Move, better: Move, won: Game) -> str:
        """What `move` gave up. The `better` move, from the same position, leads to the game `won`."""
        seat = self.scene.seat
        this_trick, *later = won.tricks[len(before.tricks) :]
        left = without(before.hands[seat], move.tiles)
        for trick in reversed(later):
            best = trick.best
            if trick.winner == seat and not holds(left, best.tiles):
                needed = "for the last trick" if best is later[-1].best else "to win a later trick"
                if holds(move.tiles, best.tiles):
                    return f"You needed {'it' if best.tiles == move.tiles else best.phrase} {needed}."
                return f"That broke up {best.phrase}, which you needed {needed}."
        if move.verb == better.verb:
            if before.trick or this_trick.winner != seat:
                return f"The one to give was {phrase_for(before, better.tiles)}."
            return f"That was the time to lead {this_trick.best.phrase}."
        if move.verb == "play":
            return "That was a trick to duck."
        return "A discard wins nothing, and that was a trick to take."
