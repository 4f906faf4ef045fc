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
    """Return the script's move for the opponent who is to play, or a plain one if that can no longer be played."""
    return _scripted_move(hand, game) or plain_move(game)


def next_move(hand: GuidedHand, game: Game) -> Move | None:
    """Return the move that the reader should make, or None once the hand cannot go as it was meant to."""
    end = _intended_ending(hand, game.history) if game.to_play == READER else None
    return end.history[len(game.history)].move if end else None


def departure(hand: GuidedHand, game: Game) -> int | None:
    """Return the index of the reader's move after which the hand could no longer go as it was meant to, or None.

    One spare tile is as good as another, so not every move off the main line is a departure.
    """
    return next(
        (index for index in _readers_turns(game) if not _intended_ending(hand, game.history[: index + 1])), None
    )


def what_changed(hand: GuidedHand, game: Game, index: int) -> str:
    """Say what the reader gave up by the departure at this index in the history."""
    before = game.copy(index)
    end = _intended_ending(hand, before.history)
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


def idea_to_explain(hand: GuidedHand, game: Game) -> str:
    """Return the words of the first idea that applies now, and that was not explained at an earlier turn."""
    remaining = list(hand.ideas)
    for index in _readers_turns(game):
        _take_idea(remaining, game.copy(index))
    return _take_idea(remaining, game)


def instruction(game: Game, move: Move | None) -> str:
    """Say what to tap to make a move. Return "" if there is no move."""
    if move is None:
        return ""
    tiles = phrase_for(game, move.tiles)
    if move.verb == "discard":
        return gettext("Tap {tiles}, then Discard.", tiles=tiles)
    if game.trick:
        return gettext("Tap {tiles}, then Play.", tiles=tiles)
    return gettext("Tap {tiles}, then Lead.", tiles=tiles)


def _readers_turns(game: Game) -> list[int]:
    """Return the index in the history of each of the reader's moves."""
    return [index for index, play in enumerate(game.history) if play.seat == READER]


def _take_idea(remaining: list[Idea], game: Game) -> str:
    """Remove the first idea that applies in this position, and return its words."""
    view = game.view(READER)
    for explain in remaining:
        if words := explain(view):
            remaining.remove(explain)
            return words
    return ""


def _scripted_move(hand: GuidedHand, game: Game) -> Move | None:
    """Return the script's move for this turn, if it is legal."""
    moves = [row[game.to_play or 0] for row in hand.script[len(game.tricks) :]]
    return moves[0] if moves and moves[0] in game.legal_moves() else None


@lru_cache(maxsize=256)
def _intended_ending(hand: GuidedHand, history: tuple[Play, ...]) -> Game | None:
    """Return a finished hand that begins with these moves and ends as it was meant to, or None if there is none."""
    game = hand.dealt()
    for play in history:
        game.apply(play.move)
    return _played_as_meant(hand, game)


def _played_as_meant(hand: GuidedHand, game: Game) -> Game | None:
    """Search for a way to finish the game in which each trick's winner and the score are as in the script."""
    while game.to_play not in (None, READER):
        game.apply(opponents_move(hand, game))
    meant = hand.main_line
    for trick, model in zip(game.tricks_so_far, meant.tricks, strict=False):
        if trick.size != model.size or (trick is not game.trick and trick.winner != model.winner):
            return None
    if game.is_over:
        return game if game.result.totals == meant.result.totals else None
    # Low tiles come last in a hand, and are the likeliest to be spare.
    for move in filter(None, dict.fromkeys([_scripted_move(hand, game), *reversed(game.legal_moves())])):
        if end := _played_as_meant(hand, game.after(move)):
            return end
    return None
