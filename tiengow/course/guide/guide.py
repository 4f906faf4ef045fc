"""Following a guided hand wherever the reader takes it. All that the guide says is worked out from the moves so far."""

from functools import lru_cache

from tiengow.core.game import Game
from tiengow.core.language import gettext
from tiengow.core.tiles import holds
from tiengow.core.tricks import Move, Play
from tiengow.core.words import sentence
from tiengow.course.guide.hands import READER, GuidedHand
from tiengow.course.guide.ideas import Idea
from tiengow.course.tasks.scene import phrase_for, plain_move


def opponents_move(hand: GuidedHand, game: Game) -> Move:
    """The script's move for this trick, or a plain one if that can no longer be played."""
    return _written(hand, game) or plain_move(game)


def next_move(hand: GuidedHand, game: Game) -> Move | None:
    """The reader's move, while the hand can still go as it was meant to."""
    end = _ending(hand, game.history) if game.to_play == READER else None
    return end.history[len(game.history)].move if end else None


def departure(hand: GuidedHand, game: Game) -> int | None:
    """The index of the reader's move after which the hand could no longer go as it was meant to, if there is one.

    One spare tile is as good as another, so not every move off the main line is a departure.
    """
    return next((index for index in _readers_turns(game) if not _ending(hand, game.history[: index + 1])), None)


def what_changed(hand: GuidedHand, game: Game, index: int) -> str:
    """What the reader gave up by the departure at this index in the history."""
    before = game.copy(index)
    end = _ending(hand, before.history)
    assert end
    made = game.history[index].move
    meant = end.history[index].move
    if before.trick and meant.verb == "play" and made.verb == "discard":
        return gettext(
            "That is allowed, but a discard wins nothing. {tiles} would have beaten {best}.",
            tiles=sentence(game.ranking.find(meant.tiles).phrase),
            best=before.trick.best.phrase,
        )
    left = before.after(made).hands[READER]
    for trick in end.tricks[len(before.tricks) + 1 :]:
        if trick.winner == READER and not holds(left, trick.best.tiles):
            return gettext(
                "That is allowed, but you no longer hold {tiles} to win a later trick.", tiles=trick.best.phrase
            )
    return gettext("That is allowed, though the guide’s way was to lead {tiles}.", tiles=phrase_for(game, meant.tiles))


def idea(hand: GuidedHand, game: Game) -> str:
    """What to explain at the reader's turn: the first idea that applies, and was not told at an earlier turn."""
    untold = list(hand.ideas)
    for index in _readers_turns(game):
        _take_idea(untold, game.copy(index))
    return _take_idea(untold, game)


def instruction(game: Game, move: Move | None) -> str:
    """What to tap, to make a move; empty if there is no move."""
    if move is None:
        return ""
    tiles = phrase_for(game, move.tiles)
    if move.verb == "discard":
        return gettext("Tap {tiles}, then Discard.", tiles=tiles)
    if game.trick:
        return gettext("Tap {tiles}, then Play.", tiles=tiles)
    return gettext("Tap {tiles}, then Lead.", tiles=tiles)


def _readers_turns(game: Game) -> list[int]:
    return [index for index, play in enumerate(game.history) if play.seat == READER]


def _take_idea(untold: list[Idea], game: Game) -> str:
    """Remove the first idea that applies in this position, and return its words."""
    view = game.view(READER)
    for explain in untold:
        if words := explain(view):
            untold.remove(explain)
            return words
    return ""


def _written(hand: GuidedHand, game: Game) -> Move | None:
    """The script's move for this turn, if it is legal."""
    moves = [row[game.to_play or 0] for row in hand.script[len(game.tricks) :]]
    return moves[0] if moves and moves[0] in game.legal_moves() else None


@lru_cache(maxsize=256)
def _ending(hand: GuidedHand, history: tuple[Play, ...]) -> Game | None:
    """The finished hand that these moves can still lead to, as it was meant; None if they cannot."""
    game = hand.dealt()
    for play in history:
        game.apply(play.move)
    return _played_as_meant(hand, game)


def _played_as_meant(hand: GuidedHand, game: Game) -> Game | None:
    """The hand played out so that every trick goes to the seat that it was written for, and the score is the same."""
    while game.to_play not in (None, READER):
        game.apply(opponents_move(hand, game))
    meant = hand.main_line
    for trick, model in zip(game.tricks_so_far, meant.tricks, strict=False):
        if trick.size != model.size or (trick is not game.trick and trick.winner != model.winner):
            return None
    if game.is_over:
        return game if game.result.totals == meant.result.totals else None
    # Low tiles come last in a hand, and are the likeliest to be spare.
    for move in filter(None, dict.fromkeys([_written(hand, game), *reversed(game.legal_moves())])):
        if end := _played_as_meant(hand, game.after(move)):
            return end
    return None
