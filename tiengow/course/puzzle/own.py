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
    positions = list(islice(given, MAX_PUZZLES + 1))
    if not 1 <= len(positions) <= MAX_PUZZLES:
        raise RulesError(f"Give from 1 to {MAX_PUZZLES} puzzles.")
    by_id: dict[str, OwnPuzzle] = {}
    for number, position in enumerate(positions, 1):
        try:
            puzzle = _checked_puzzle(position, number)
        except TienGowError as error:
            raise RulesError(f"Puzzle {number}: {error}") from None
        if puzzle.id in by_id:
            raise RulesError(f"Puzzle {number} has the id {quote(puzzle.id)}, as an earlier one does.")
        by_id[puzzle.id] = puzzle
    return list(by_id.values())


def _checked_puzzle(given: object, number: int) -> OwnPuzzle:
    if not isinstance(given, Game | Puzzle):
        raise RulesError(f"A puzzle is a Game or a course.Puzzle, not {quote(given)}.")
    game = given.game() if isinstance(given, Puzzle) else given
    seat = game.to_play
    if seat is None:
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
        return OwnPuzzle(given.id, given.theme, given.grade, game, given.explanation or _explanation(game, seat))
    return OwnPuzzle(str(number), THEME, "", game, _explanation(game, seat))


def _explanation(game: Game, seat: int) -> str:
    """Which first moves win, and how one of the others fails."""
    best_play = BestPlay(game, seat)
    losing = best_play.losing(game)
    if not losing:
        return "Every first move wins here."
    lost = how_it_is_lost(best_play.played_out(game.after(losing[0])), seat)
    return sentences(
        f"{sentence(listing(doing(move, game) for move in best_play.winning(game)))} wins against any defence.",
        f"{sentence(doing(losing[0], game))} fails: in the end {lost}",
    )
