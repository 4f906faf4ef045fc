"""Tasks that are played: one move in a real position, or an ending. An answer is a move, such as "discard 2-1"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypeAlias

from tiengow._core import notation
from tiengow._core.errors import IllegalMove, TienGowError
from tiengow._core.game import Game
from tiengow._core.referee import is_barred
from tiengow._core.scoring import FINISHES, SLAMS
from tiengow._core.seats import WINDS
from tiengow._core.tiles import Tiles, holds, tidy, without
from tiengow._core.tricks import Move
from tiengow._core.view import View
from tiengow._core.words import a, counted, listing, ordinal, sentence
from tiengow.course._tasks import facts
from tiengow.course._tasks.level import Exhibit, Judgement, Task, ranked
from tiengow.course._tasks.scene import Scene, plain_move

Aim: TypeAlias = Callable[[View, Move], Judgement]
_EARLY_DEATH = "You came to a last trick of one tile with no stack: early death."


@dataclass(frozen=True)
class PlayedTask(Task):
    """A game in which the learner is to play. A move that the rules forbid is wrong, with the rule as its reason."""

    scene: Scene

    def game(self, done: Sequence[str] = ()) -> Game:
        """The game after the learner's moves."""
        game = self.scene.game(addressed=True)
        for answer in done:
            game.apply(read_move(answer))
            self._play_on(game)
        return game

    def answers(self, done: Sequence[str] = ()) -> list[str]:
        game = self.game(done)
        if not game.trick:
            return [f"play {each}" for each in game.view(self.scene.seat).combinations()]
        groups = dict.fromkeys(combinations(game.hands[self.scene.seat], game.trick.size))
        return [f"{verb} {Tiles(group)}" for verb in ("play", "discard") for group in groups]

    def judge(self, answer: str, done: Sequence[str] = ()) -> Judgement:
        game, move = self.game(done), read_move(answer)
        view = game.view(self.scene.seat)
        try:
            game.apply(move, view.seat)
        except IllegalMove as error:
            if error.reason in ("wrong-count", "not-held", "not-a-move", "must-lead", "hand-over", "out-of-turn"):
                raise TienGowError(str(error)) from None
            trick = view.trick  # a rule such as early death turns tiles down whatever their rank
            by_rank = not trick or view.ranking.compare(move.tiles, trick.best, trick.lead).reason == error.reason
            return Judgement(False, str(error), _compared(view, move).exhibits if by_rank else ())
        self._play_on(game)
        return self._weigh(view, move, game)

    def _play_on(self, game: Game) -> None:
        """Let the others answer the learner's move."""

    def _weigh(self, view: View, move: Move, after: Game) -> Judgement:
        raise NotImplementedError


@dataclass(frozen=True)
class OneMove(PlayedTask):
    """Make one move that meets the aim."""

    aim: Aim
    look: str = "tiles"

    def _weigh(self, view: View, move: Move, after: Game) -> Judgement:
        feedback = self.aim(view, move)
        return feedback._replace(final=feedback.right)


def take(keep: str = "", *, cheaply: bool = False) -> Aim:
    """Beat the trick if that can be done without the tiles to `keep`, and otherwise discard."""

    def aim(view: View, move: Move) -> Judgement:
        kept, feedback = notation.tiles(keep), _compared(view, move)
        sparing = [each for each in view.legal_moves() if holds(without(view.hand, each.tiles), kept)]
        winning = [view.ranking.find(each.tiles) for each in sparing if each.verb == "play"]
        if move not in sparing:
            made = view.ranking.find(tidy(kept))
            return Judgement(False, f"That is allowed, but then you no longer hold {made.phrase}.", (ranked(made),))
        if move.verb == "discard" and winning and view.trick:
            if feedback.right:
                return Judgement(False, f"{feedback.text} Face down, though, it wins nothing.", feedback.exhibits)
            best = view.trick.best
            return Judgement(False, f"That is allowed, but you can beat {best.phrase}.", (ranked(best),))
        if move.verb == "discard":
            # Tiles that are high enough, and yet may not be played, have met early death.
            why = _EARLY_DEATH if feedback.right else "Nothing in your hand could win this trick."
            return Judgement(
                True, f"You discard {listing(move.tiles, 'and')}. {'You keep what matters.' if kept else why}"
            )
        if cheaply and view.ranking.find(move.tiles).rank < max(each.rank for each in winning):
            return Judgement(False, f"{feedback.text} But a lower tile of yours would win too.", feedback.exhibits)
        return feedback

    return aim


def lead(*kinds: str) -> Aim:
    """Lead one of these kinds, or anything that the rules allow if none is named."""

    def aim(view: View, move: Move) -> Judgement:
        made = view.ranking.find(move.tiles)
        text = f"You lead {made.phrase}" if made.kind.in_phrase else f"{sentence(made.phrase)} is {made.kind.one}"
        if kinds and made.kind not in kinds:
            return Judgement(False, f"{text}. That may be led, but look for {listing(map(a, kinds))}.", (ranked(made),))
        return Judgement(True, f"{text}, and everyone must give {counted(len(move.tiles), 'tile')}.", (ranked(made),))

    return aim


def sure(size: int = 1) -> Aim:
    """Lead at least so many tiles, which nothing unseen can beat."""

    def aim(view: View, move: Move) -> Judgement:
        made = view.ranking.find(move.tiles)
        if len(move.tiles) < size:
            most = counted(len(move.tiles), "stack")
            text = f"{sentence(made.phrase)} would win {most} at most. Lead {size} tiles together."
            return Judgement(False, text, (ranked(made),))
        if threats := view.threats(made):
            text = f"{sentence(made.phrase)} could lose to {threats[0].phrase}, which someone may hold."
            return Judgement(False, text, (ranked(made), ranked(threats[0])))
        return Judgement(True, f"Nothing that the others could hold beats {made.phrase}.", (ranked(made),))

    return aim


@dataclass(frozen=True)
class Ending(PlayedTask):
    """Play to the end and win the hand, with this `finish` or `slam` if one is named."""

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
            barred = f" {_EARLY_DEATH}" if is_barred(after.rules, trick.size, after.stacks[seat]) else ""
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
        move, made = read_move(done[at]), before.ranking.combinations.get(read_move(done[at]).tiles)
        verb = "discarded" if move.verb == "discard" else "played" if before.trick else "led"
        when = "just now" if at == len(done) - 1 else f"at your {ordinal(at + 1)} move"
        turn = f"It slipped away {when}, when you {verb} {_called(before, move.tiles)}."
        shown = Exhibit(move.tiles, made.names if made else None, "the move that lost it")
        why = _cost(before, move, self.game([*done[:at], *map(str, line)]))
        return Judgement(False, f"{outcome.text} {turn} {why}", (shown,), True, back=at)


def read_move(answer: str) -> Move:
    """The move that an answer names."""
    verb, _, tiles = answer.partition(" ")
    return Move(verb, tiles)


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
        return f"The one to give was {_called(before, meant.tiles)}."
    return f"That was the time to lead {now.best.phrase}."


def _called(game: Game, tiles: Tiles) -> str:
    made = game.ranking.combinations.get(tiles)
    return made.phrase if made else listing(tiles, "and")


def _compared(view: View, move: Move) -> Judgement:
    if view.trick:
        return facts.compared(move.tiles, view.trick.best, view.ranking, view.trick.lead)
    return Judgement(False, "", (Exhibit(move.tiles),))
