"""Open-hand endings in which seat 0 can force the last trick. `tools/find_puzzles.py` writes the data."""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from tiengow.core.display import drawn
from tiengow.core.game import Game
from tiengow.core.referee import is_barred
from tiengow.core.seats import WINDS, YOU
from tiengow.core.tiles import Tiles
from tiengow.core.tricks import Move
from tiengow.core.words import listing, sentence

YOUR_SEAT = 0
NAMES = (YOU, *WINDS[1:])


class Theme(NamedTuple):
    """An idea that some puzzles share."""

    title: str
    idea: str


THEMES = {
    "pairs": Theme("Safety in pairs", "Tiles that would lose alone can win together. Lead them while you can."),
    "family": Theme(
        "Find the family", "A civil tile and a military one can make a set too, and few hands can beat it."
    ),
    "high": Theme("Win it high", "The cheapest tile that wins so far is no use if a later player can overtake it."),
    "keep": Theme("Keep the right tile", "A tile is worth what it can do against these hands, whatever its rank."),
    "first-stack": Theme("Escape early death", "With no stack you cannot win a last single, so get one in time."),
    "supreme": Theme("The Supreme", "4-2 with 2-1 beats nothing as a reply, but nothing beats it as a lead."),
    "duck": Theme("Let it go", "You need not win a trick just because you can. Only the last one wins the hand."),
    "lose-first": Theme("Losers first", "Get rid of a weak tile while your strong ones can still win the lead back."),
    "shut-out": Theme("Shut them out", "A player with no stack cannot win a last single, however high their tile."),
    "split": Theme(
        "Break up a set", "A set is no use if you never get to play it. One of its tiles may win you the lead."
    ),
}


@drawn
class Puzzle(NamedTuple):
    """You are seat 0, and to play. Find a way to take the last trick, whatever the other three do."""

    id: str
    """Made from the position, so it names the same puzzle for good."""
    theme: str
    grade: str
    """"easy", "medium" or "hard"."""
    hands: tuple[str, ...]
    stacks: tuple[int, ...]
    leader: int
    opening: tuple[str, ...]
    """The moves already made in this trick."""
    explanation: str

    def game(self) -> Game:
        """The position, with you to play."""
        game = Game(self.hands, stacks=self.stacks, leader=self.leader, names=NAMES)
        for move in self.opening:
            game.apply(Move(*move.split(maxsplit=1)))
        return game


@cache
def puzzles() -> tuple[Puzzle, ...]:
    """Return every puzzle in the stored order: theme by theme, the easiest of each first."""
    stored = json.loads(files(__package__).joinpath("puzzles.json").read_text("utf-8"))
    for row in stored:
        for field in ("hands", "stacks", "opening"):
            row[field] = tuple(row[field])
    return tuple(Puzzle(**row) for row in stored)


def called(tiles: Tiles, game: Game) -> str:
    """Tiles in a sentence: "Earth (1-1)", "the Earth pair (1-1 1-1)", or just "6-4 and 2-1"."""
    made = game.ranking.combinations.get(tiles)
    if made is None:
        return listing(tiles, "and")
    return made.phrase if len(tiles) == 1 else f"{made.phrase} ({tiles})"


def doing(move: Move, game: Game) -> str:
    """A move of the player whose turn it is, such as "leading Earth (1-1)"."""
    face_up = "playing" if game.trick else "leading"
    verb = "discarding" if move.verb == "discard" else face_up
    return f"{verb} {called(move.tiles, game)}"


def how_it_is_lost(end: Game, seat: int = YOUR_SEAT) -> str:
    """Why you do not take the last trick of this finished hand."""
    last = end.tricks[-1]
    yours = next(play.tiles for play in last.plays if play.seat == seat)
    takes = f"{end.names[last.winner]} takes the last trick with {called(last.best.tiles, end)}"
    verdict = end.ranking.compare(yours, last.best, last.lead)
    if verdict.beats:
        barred = is_barred(end.rules, last.size, end.stacks[seat])
        why = "you have no stack: early death" if barred else "face down it wins nothing"
        return f"{takes}. {sentence(called(yours, end))} is higher, but {why}."
    reasons = {
        "wrong-suit": "is of the other suit" if last.size == 1 else "is of another kind",
        "equal-rank": "only equals it",
        "lower": "ranks below it",
        "counting-pips": "ranks below it",
        "not-a-set": "make no set",
    }
    held = f"your {called(yours, end).removeprefix('the ')}"
    if verdict.reason in reasons:
        return f"{takes}; {held} {reasons[verdict.reason]}."
    return f"{takes}, against {held}. {verdict.text}"
