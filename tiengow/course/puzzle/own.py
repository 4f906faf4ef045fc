"""A teacher's own endings, made into puzzles by the solver."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from tiengow.bots import BestPlay, solve
from tiengow.core.errors import RulesError, TienGowError, quote
from tiengow.core.game import Game, addressing
from tiengow.core.words import listing, sentence, sentences
from tiengow.course.puzzle import Puzzle, doing, how_it_is_lost

MAX_PUZZLES = 200
THEME = "Your puzzles"


class OwnPuzzle(NamedTuple):
    """As much of a `Puzzle` as is needed to play one, for any seat and rules."""

    id: str
    theme: str
    grade: str
    position: Game
    explanation: str

    def game(self) -> Game:
        """The position, with you to play."""
        return self.position.copy()


def own_puzzles(given: Iterable[object]) -> list[OwnPuzzle]:
    """Each game or `Puzzle`, once the solver has shown that it can be won."""
    listed, made = list(islice(given, MAX_PUZZLES + 1)), []
    if not 1 <= len(listed) <= MAX_PUZZLES:
        raise RulesError(f"Give from 1 to {MAX_PUZZLES} puzzles.")
    for number, each in enumerate(listed, 1):
        try:
            made.append(_own(each, number))
        except TienGowError as error:
            raise RulesError(f"Puzzle {number}: {error}") from None
        if made[-1].id in [other.id for other in made[:-1]]:
            raise RulesError(f"Puzzle {number} has the id {quote(made[-1].id)}, as an earlier one does.")
    return made


def _own(given: object, number: int) -> OwnPuzzle:
    if not isinstance(given, Game | Puzzle):
        raise RulesError(f"A puzzle is a Game or a course.Puzzle, not {quote(given)}.")
    game = given.game() if isinstance(given, Puzzle) else given
    if (seat := game.to_play) is None:
        raise RulesError("That hand is over. Give the position before the move to be found.")
    if game.opening and any(move.verb not in ("play", "discard") for move in game.legal_moves()):
        raise RulesError("Play has not begun. Give a position from the first lead on.")
    solution = solve(game)
    if "unknown" in solution.values.values():
        raise RulesError("It is too large to solve quickly. Give a later position.")
    if solution.value != "win":
        raise RulesError(f"Seat {seat} is to play, and cannot force the last trick: the others can stop every move.")
    game = addressing(game, seat)
    if isinstance(given, Puzzle):
        return OwnPuzzle(given.id, given.theme, given.grade, game, given.explanation or _explained(game, seat))
    return OwnPuzzle(str(number), THEME, "", game, _explained(game, seat))


def _explained(game: Game, seat: int) -> str:
    best_play = BestPlay(game, seat)
    winning, losing = best_play.winning(game), best_play.losing(game)
    if not losing:
        return "Every first move wins here."
    lost = how_it_is_lost(best_play.played_out(game.after(losing[0])), seat)
    return sentences(
        f"{sentence(listing(doing(move, game) for move in winning))} wins against any defence.",
        f"{sentence(doing(losing[0], game))} fails: in the end {lost}",
    )
