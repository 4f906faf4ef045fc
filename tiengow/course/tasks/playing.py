"""Tasks that are played in a real position. An answer is a move, such as "discard 2-1"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypeAlias

from tiengow.core import notation
from tiengow.core.combinations import Combination
from tiengow.core.errors import IllegalMove, TienGowError
from tiengow.core.game import Game
from tiengow.core.tiles import Tiles, holds, sorted_tiles, without
from tiengow.core.tricks import Move
from tiengow.core.view import View
from tiengow.core.words import a, counted, listing, sentence
from tiengow.course.tasks import facts
from tiengow.course.tasks.level import Exhibit, Judgement, Task, ranked
from tiengow.course.tasks.scene import OnScene, Scene

Aim: TypeAlias = Callable[[View, Move], Judgement]
EARLY_DEATH = "You came to a last trick of one tile with no stack: early death."


@dataclass(frozen=True)
class PlayedTask(OnScene, Task):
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
    """Make one move that meets the aim, such as `take()`, `lead()` or `sure()`. You play the seat that is to play.

    An aim of your own is a function from a view and a legal move to a `Judgement(right, reason)`.
    """

    aim: Aim
    look: str = "tiles"

    def _weigh(self, view: View, move: Move, after: Game) -> Judgement:
        feedback = self.aim(view, move)
        return feedback._replace(final=feedback.right)


def take(keep: str = "", *, cheaply: bool = False) -> Aim:
    """Beat the trick if that can be done without the tiles to `keep`, and otherwise discard."""

    def aim(view: View, move: Move) -> Judgement:
        if not view.trick:
            raise TienGowError("Nothing has been led, so there is no trick to take. Ask for lead() or sure().")
        kept, feedback = notation.tiles(keep), _compared(view, move)
        sparing = [each for each in view.legal_moves() if holds(without(view.hand, each.tiles), kept)]
        winning = [view.ranking.find(each.tiles) for each in sparing if each.verb == "play"]
        if move not in sparing:
            made = view.ranking.find(sorted_tiles(kept))
            return Judgement(False, f"That is allowed, but then you no longer hold {made.phrase}.", (ranked(made),))
        if move.verb == "discard" and winning:
            if feedback.right:
                return Judgement(False, f"{feedback.text} Face down, though, it wins nothing.", feedback.exhibits)
            best = view.trick.best
            return Judgement(False, f"That is allowed, but you can beat {best.phrase}.", (ranked(best),))
        if move.verb == "discard":
            # Tiles that are high enough, and yet may not be played, have met early death.
            why = EARLY_DEATH if feedback.right else "Nothing in your hand could win this trick."
            return Judgement(
                True, f"You discard {listing(move.tiles, 'and')}. {'You keep what matters.' if kept else why}"
            )
        if cheaply and view.ranking.find(move.tiles).rank < max(each.rank for each in winning):
            return Judgement(False, f"{feedback.text} But a lower tile of yours would win too.", feedback.exhibits)
        return feedback

    return aim


def lead(*kinds: str) -> Aim:
    """Lead one of these kinds, such as "civil pair", or anything that the rules allow if none is named."""

    def aim(view: View, move: Move) -> Judgement:
        made, wanted = _led(view, move), facts.checked_kinds(kinds, view.ranking)
        text = f"You lead {made.phrase}" if made.kind.in_phrase else f"{sentence(made.phrase)} is {made.kind.one}"
        if wanted and made.kind not in wanted:
            return Judgement(False, f"{text}. That may be led, but look for {listing(map(a, kinds))}.", (ranked(made),))
        return Judgement(True, f"{text}, and everyone must give {counted(len(move.tiles), 'tile')}.", (ranked(made),))

    return aim


def sure(size: int = 1) -> Aim:
    """Lead at least so many tiles, which nothing unseen can beat."""

    def aim(view: View, move: Move) -> Judgement:
        made = _led(view, move)
        if len(move.tiles) < size:
            most = counted(len(move.tiles), "stack")
            text = f"{sentence(made.phrase)} would win {most} at most. Lead {size} tiles together."
            return Judgement(False, text, (ranked(made),))
        if threats := view.threats(made):
            text = f"{sentence(made.phrase)} could lose to {threats[0].phrase}, which someone may hold."
            return Judgement(False, text, (ranked(made), ranked(threats[0])))
        return Judgement(True, f"Nothing that the others could hold beats {made.phrase}.", (ranked(made),))

    return aim


def read_move(answer: str) -> Move:
    """The move that an answer names."""
    verb, _, tiles = answer.partition(" ")
    return Move(verb, tiles)


def _led(view: View, move: Move) -> Combination:
    if view.trick:
        raise TienGowError("The trick has been led already. Ask for take().")
    return view.ranking.find(move.tiles)


def _compared(view: View, move: Move) -> Judgement:
    if view.trick:
        return facts.compared(move.tiles, view.trick.best, view.ranking, view.trick.lead)
    return Judgement(False, "", (Exhibit(move.tiles),))
