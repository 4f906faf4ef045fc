"""Following a guided hand wherever the reader takes it. All that the guide says is worked out from the moves so far."""

from functools import lru_cache

from tiengow.core.game import Game
from tiengow.core.language import gettext
from tiengow.core.tiles import holds
from tiengow.core.tricks import Move, Play
from tiengow.core.words import sentence
from tiengow.course.guide.hands import READER, GuidedHand
from tiengow.course.tasks.scene import phrase_for, plain_move


def opponents_move(hand: GuidedHand, game: Game) -> Move:
    """What was written for this trick, if that can still be played."""
    return _written(hand, game) or plain_move(game)


def next_move(hand: GuidedHand, game: Game) -> Move | None:
    """The reader's move, while the hand can still go as it was meant to."""
    end = _ending(hand, game.history) if game.to_play == READER else None
    return end.history[len(game.history)].move if end else None


def departure(hand: GuidedHand, game: Game) -> int | None:
    """The place in the history of the move after which it could not. A spare tile is as good as another."""
    moves = (at for at, play in enumerate(game.history) if play.seat == READER)
    return next((at for at in moves if not _ending(hand, game.history[: at + 1])), None)


def what_changed(hand: GuidedHand, game: Game, at: int) -> str:
    """What the departure at that place gave up."""
    before, move, end = game.copy(at), game.history[at].move, _ending(hand, game.history[:at])
    assert end
    meant, left = end.history[at].move, before.after(move).hands[READER]
    if before.trick and (meant.verb, move.verb) == ("play", "discard"):
        both = {"tiles": sentence(game.ranking.find(meant.tiles).phrase), "best": before.trick.best.phrase}
        return gettext("That is allowed, but a discard wins nothing. {tiles} would have beaten {best}.", **both)
    later = [trick.best for trick in end.tricks[len(before.tricks) + 1 :] if trick.winner == READER]
    if spent := next((each for each in later if not holds(left, each.tiles)), None):
        return gettext("That is allowed, but you no longer hold {tiles} to win a later trick.", tiles=spent.phrase)
    return gettext("That is allowed, though the guide’s way was to lead {tiles}.", tiles=phrase_for(game, meant.tiles))


def idea(hand: GuidedHand, game: Game) -> str:
    """What is new at the reader's turn."""
    untold, words = list(hand.ideas), ""
    turns = [at for at, play in enumerate(game.history) if play.seat == READER]
    for at in [*turns, len(game.history)]:
        view = game.copy(at).view(READER)
        told, words = next(((each, said) for each in untold if (said := each(view))), (None, ""))
        untold = [each for each in untold if each is not told]
    return words


def order(game: Game, move: Move) -> str:
    """What to tap, to make a move."""
    tiles = phrase_for(game, move.tiles)
    if move.verb == "discard":
        return gettext("Tap {tiles}, then Discard.", tiles=tiles)
    return (
        gettext("Tap {tiles}, then Play.", tiles=tiles)
        if game.trick
        else gettext("Tap {tiles}, then Lead.", tiles=tiles)
    )


def _written(hand: GuidedHand, game: Game) -> Move | None:
    moves = [row[game.to_play or 0] for row in hand.script[len(game.tricks) :]]
    return moves[0] if moves and moves[0] in game.legal_moves() else None


@lru_cache(maxsize=256)
def _ending(hand: GuidedHand, history: tuple[Play, ...]) -> Game | None:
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
