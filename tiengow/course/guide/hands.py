"""The deals, each with the line of play that it was made for. Saves name them by number, so a deal never changes."""

from dataclasses import dataclass
from functools import cached_property

from tiengow.core.game import Game
from tiengow.core.language import N_
from tiengow.core.seats import YOU, round_from
from tiengow.core.tricks import Move
from tiengow.course.guide import ideas

READER = 0
HAND_ON_TABLE = "first-hand/at"
"""The store's key for the number of the hand that the reader has turned to."""


@dataclass(frozen=True, eq=False)
class GuidedHand:
    """One deal. Its `tricks` are written seat by seat from the reader's, with `x` before what goes face down."""

    number: int
    title: str
    opening: str
    """What is said before the first lead."""
    rules: str
    banker: int
    tricks: tuple[str, ...]
    ideas: tuple[ideas.Idea, ...]
    """What the guide may explain. At each turn it takes the first that applies, and none twice."""

    @property
    def progress_key(self) -> str:
        """The store's key for the stars that its scoring has earned."""
        return f"level/first-hand/{self.number}"

    @property
    def save_key(self) -> str:
        """The store's key for its moves."""
        return f"first-hand/{self.number}"

    @cached_property
    def script(self) -> list[list[Move]]:
        """For each trick, each seat's move."""
        rows = [[cell.strip() for cell in trick.split("|")] for trick in self.tricks]
        return [[Move("discard", cell[2:]) if cell[0] == "x" else Move("play", cell) for cell in row] for row in rows]

    def dealt(self) -> Game:
        """Return a new game with this deal."""
        hands = [[tile for move in moves for tile in move.tiles] for moves in zip(*self.script, strict=True)]
        return Game(hands, self.banker, rules=self.rules, names=[YOU, "", "", ""])

    @cached_property
    def main_line(self) -> Game:
        """The hand played as it is written."""
        game = self.dealt()
        for moves in self.script:
            for seat in round_from(game.to_play or 0, len(moves)):
                game.apply(moves[seat])
        return game


# In the first two the banker ends at par, so that they can be scored before the banker's factor is taught.
HANDS = (
    GuidedHand(
        1,
        N_("Your first hand"),
        N_(
            "The tiles below are your hand. In each trick, everyone puts down a tile and the best one wins. "
            "Take the last trick, and you win the hand."
        ),
        "basic",
        1,
        (
            "6-3       | 5-2     | x 2-1     | x 6-4",
            "6-1       | 6-6     | x 3-2     | x 6-5",
            "3-1       | 5-5     | x 4-1     | x 2-2",
            "4-2       | x 5-1   | x 6-1     | 4-3",
            "x 5-1     | 5-4     | x 5-5     | 6-2",
            "x 6-5 6-4 | 3-3 3-3 | x 1-1 4-4 | x 2-2 5-3",
            "1-1       | 4-4     | x 6-6     | x 3-1",
        ),
        (
            ideas.last_trick,
            ideas.suits,
            ideas.stacks,
            ideas.rank_by_name,
            ideas.pair,
            ideas.early_death,
            ideas.beat_or_discard,
        ),
    ),
    GuidedHand(
        2,
        N_("Sets and the Supreme"),
        N_(
            "Tiles led together are a set, and you hold two. Heaven (6-6) with the Nine (6-3) is a mixed pair. "
            "4-2 with 2-1 is the Supreme. Keep both whole."
        ),
        "basic",
        1,
        (
            "x 6-4 6-1 5-1 | 4-4 4-4 5-2 | x 6-5 6-1 3-2 | x 2-2 6-4 5-1",
            "x 6-5         | 6-6         | x 2-2         | x 5-3",
            "6-6 6-3       | 3-1 4-1     | x 5-5 4-3     | 1-1 6-2",
            "4-2 2-1       | x 5-5 3-3   | x 1-1 5-4     | x 3-1 3-3",
        ),
        (ideas.triple, ideas.own_kind, ideas.supreme),
    ),
    GuidedHand(
        3,
        N_("The banker, a bonus and a finish"),
        N_(
            "Now the full Hong Kong scoring. You are the banker, marked 莊: you lead first, "
            "and your points count double."
        ),
        "hong-kong",
        READER,
        (
            "4-4 4-4 5-2 4-3 | x 6-5 6-4 5-1 6-2 | x 2-2 6-4 6-1 4-1 | x 6-5 5-1 5-3 3-2",
            "6-1             | 6-6               | x 3-3             | x 2-2",
            "1-1             | 5-5               | x 5-4             | 3-1",
            "4-2 2-1         | x 3-3 6-3         | x 6-6 3-1         | x 1-1 5-5",
        ),
        (ideas.bonus, ideas.finish),
    ),
)
