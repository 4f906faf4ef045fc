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
_NOT_ANSWERS = ("wrong-count", "not-held", "not-a-move", "must-lead", "hand-over", "out-of-turn")
"""Reasons for which a move is refused without counting as a wrong answer."""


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
            return [f"play {made}" for made in game.view(self.scene.seat).combinations()]
        groups = dict.fromkeys(combinations(game.hands[self.scene.seat], game.trick.size))
        return [f"{verb} {Tiles(group)}" for verb in ("play", "discard") for group in groups]

    def judge(self, answer: str, done: Sequence[str] = ()) -> Judgement:
        game = self.game(done)
        move = read_move(answer)
        view = game.view(self.scene.seat)
        try:
            game.apply(move, view.seat)
        except IllegalMove as error:
            if error.reason in _NOT_ANSWERS:
                raise TienGowError(str(error)) from None
            if not view.trick:
                return Judgement(False, str(error), (Exhibit(move.tiles),))
            exhibits = facts.exhibits_for(error.reason, move.tiles, view.trick.best, view.ranking, view.trick.lead)
            return Judgement(False, str(error), exhibits)
        self._play_on(game)
        return self._judge_move(view, move, game)

    def _play_on(self, game: Game) -> None:
        """Let the others answer the learner's move."""

    def _judge_move(self, view: View, move: Move, after: Game) -> Judgement:
        """Judge a legal move, which was made from `view` and led to the game `after`."""
        raise NotImplementedError


@dataclass(frozen=True)
class OneMove(PlayedTask):
    """Make one move that meets the aim, such as `take()`, `lead()` or `sure()`. You play the seat that is to play.

    An aim of your own is a function from a view and a legal move to a `Judgement(right, reason)`.
    """

    aim: Aim
    look: str = "tiles"

    def _judge_move(self, view: View, move: Move, after: Game) -> Judgement:
        judgement = self.aim(view, move)
        return judgement._replace(final=judgement.right)


def take(keep: str = "", *, cheaply: bool = False) -> Aim:
    """Beat the trick if that can be done without the tiles to `keep`, and otherwise discard."""

    def aim(view: View, move: Move) -> Judgement:
        if not view.trick:
            raise TienGowError("Nothing has been led, so there is no trick to take. Ask for lead() or sure().")
        kept = notation.tiles(keep)
        sparing = [legal for legal in view.legal_moves() if holds(without(view.hand, legal.tiles), kept)]
        if move not in sparing:
            made = view.ranking.find(sorted_tiles(kept))
            return Judgement(False, f"That is allowed, but then you no longer hold {made.phrase}.", (ranked(made),))
        best = view.trick.best
        comparison = facts.compared(move.tiles, best, view.ranking, view.trick.lead)
        winning_ranks = {legal: view.ranking.find(legal.tiles).rank for legal in sparing if legal.verb == "play"}
        if move.verb == "play":
            if cheaply and winning_ranks[move] < max(winning_ranks.values()):
                return Judgement(
                    False, f"{comparison.text} But a lower tile of yours would win too.", comparison.exhibits
                )
            return comparison
        if winning_ranks and comparison.right:
            return Judgement(False, f"{comparison.text} Face down, though, it wins nothing.", comparison.exhibits)
        if winning_ranks:
            return Judgement(False, f"That is allowed, but you can beat {best.phrase}.", (ranked(best),))
        # Tiles that are high enough, and yet may not be played, have met early death.
        why = EARLY_DEATH if comparison.right else "Nothing in your hand could win this trick."
        return Judgement(True, f"You discard {listing(move.tiles, 'and')}. {'You keep what matters.' if kept else why}")

    return aim


def lead(*kinds: str) -> Aim:
    """Lead one of these kinds, such as "civil pair", or anything that the rules allow if none is named."""

    def aim(view: View, move: Move) -> Judgement:
        made = _led(view, move)
        facts.checked_kinds(kinds, view.ranking)
        text = f"You lead {made.phrase}" if made.kind.in_phrase else f"{sentence(made.phrase)} is {made.kind.one}"
        if kinds and made.kind not in kinds:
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
