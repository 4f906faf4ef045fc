"""Find the puzzles among seeded random endings, and store them: `python -m tools.find_puzzles`."""

import json
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from math import log2
from pathlib import Path
from random import Random

from tiengow.bots import BestPlay, OutOfBudget
from tiengow.core import chance
from tiengow.core.game import Game
from tiengow.core.referee import leads
from tiengow.core.tiles import SET, SUPREME, Tile, Tiles, without
from tiengow.course.puzzle import NAMES, THEMES, YOUR_SEAT, Puzzle
from tools.puzzle_themes import TESTS, Study

_DATA = Path(__file__).parents[1] / "tiengow/course/puzzle/puzzles.json"
SIZES = (3, 3, 3, 4, 4, 4, 4, 5, 5, 5)
"""The tiles in each hand, for the ten puzzles of a theme."""
_PAIRS_SIZES = (3, 3, 3, 3, 3, 4, 4, 4, 4, 4)
_TIGHTENINGS = 3
_BUDGET = 20_000
"""Keeps out positions that a phone would be slow to defend."""
GRADES = ("easy", "medium", "hard")
_GRADE_STEPS = (6.5, 8.7)
"""The efforts above which a puzzle is medium, and hard."""
_SETS = [made.tiles for made in leads() if len(made.tiles) > 1]
_STRONG = [tile for tile in SET if tile.rank <= 2]


def ending(rng: Random, size: int) -> Game:
    """A random ending with you to play. Your hand is helped, since few hands can stand against three."""
    sets = [(), (), SUPREME, *[chance.choice(rng, _SETS)] * 3]
    yours: list[Tile] = list(chance.choice(rng, sets)[: size - 1])
    strong = [tile for tile in chance.shuffled(rng, _STRONG) if tile not in yours]
    yours += strong[: min(chance.below(rng, 4), size - len(yours))]
    wall = yours + chance.shuffled(rng, without(SET, yours))
    winners = [chance.below(rng, 4) for _ in range(8 - size)]
    leader = YOUR_SEAT if YOUR_SEAT in winners and rng.random() < 0.5 else winners[0]
    hands = [wall[seat * size : (seat + 1) * size] for seat in range(4)]
    return _your_turn(rng, hands, list(map(winners.count, range(4))), leader)


def tightened(rng: Random, game: Game) -> Game:
    """An ending like `game`, with one opposing tile made stronger. The subtle wins barely survive that."""
    hands = [list(hand) for hand in game.start.hands]
    spare = chance.shuffled(rng, without(SET, [tile for hand in hands for tile in hand]))
    hand = hands[1 + chance.below(rng, 3)]
    at = max(chance.shuffled(rng, range(len(hand)))[:2], key=lambda at: hand[at].rank)
    hand[at] = next((tile for tile in spare if tile.rank < hand[at].rank), spare[0])
    return _your_turn(rng, hands, list(game.start.stacks), game.start.leader)


def _your_turn(rng: Random, hands: list[list[Tile]], stacks: list[int], leader: int) -> Game:
    """A game with these hands, played on from a random lead until it is your turn."""
    game = Game(hands, stacks=stacks, leader=leader, names=NAMES)
    if leader != YOUR_SEAT:
        game.apply(chance.shuffled(rng, game.legal_moves())[0])
        best_play = BestPlay(game, YOUR_SEAT, _BUDGET)
        while game.to_play != YOUR_SEAT:
            game.apply(best_play.best(game))
    return game


def effort(study: Study) -> float:
    """The tiles in hand, plus the bits of luck that guessing would need along the best line."""
    total = float(len(study.hand))
    for made in range(len(study.game.history), len(study.end.history)):
        if study.end.history[made].seat == YOUR_SEAT:
            game = study.end.copy(made)
            total += log2(len(game.legal_moves()) / len(study.best_play.winning(game)))
    return total


def shape(study: Study) -> object:
    """What a position is like, whatever its faces. No theme has two puzzles of one shape."""
    game = study.game
    tiles = sorted((bool(study.threats(Tiles([tile]))), tile in study.key.tiles) for tile in study.hand)
    sets = sorted(made.kind for made in game.ranking.held_in(study.hand) if len(made.tiles) > 1)
    course = [(trick.size, trick.winner == YOUR_SEAT) for trick in study.end.tricks]
    suits = len({tile.suit for tile in study.hand})
    return tuple(tiles), tuple(sets), tuple(course), suits, bool(game.trick)


def likeness(hand: Tiles) -> object:
    """A hand, with equal tiles not told apart. No two puzzles give you the same one."""
    return tuple((tile.suit, tile.rank) for tile in hand)


def as_puzzle(study: Study, themes: Iterable[str]) -> Puzzle | None:
    """The position as a puzzle, if few moves win and it shows one of these themes."""
    if not 1 <= len(study.winning) <= min(2, len(study.losing)):
        return None
    for theme in themes:
        if explanation := TESTS[theme](study):
            start = study.game.start
            opening = tuple(str(play.move) for play in study.game.history)
            position = tuple(map(str, start.hands)), start.stacks, start.leader, opening
            name = sha256(json.dumps(position).encode()).hexdigest()[:6]
            grade = GRADES[bisect_left(_GRADE_STEPS, effort(study))]
            return Puzzle(name, theme, grade, *position, explanation)
    return None


def studies(rng: Random, size: int) -> Iterator[Study]:
    """A random ending, and then ever harder versions of it, for as long as you can still win."""
    with suppress(OutOfBudget):
        study = Study(ending(rng, size), _BUDGET)
        if study.winning:
            yield study
            for _ in range(_TIGHTENINGS):
                harder = Study(tightened(rng, study.game), _BUDGET)
                if harder.winning:
                    study = harder
                    yield study


def find(seed: int = 0) -> Iterator[tuple[float, Puzzle]]:
    """Puzzles with their effort, until every theme is full."""
    rng = Random(seed)
    seen: set[object] = set()
    wanted = {theme: list(_PAIRS_SIZES if theme == "pairs" else SIZES) for theme in THEMES}
    while sizes := [size for sizes in wanted.values() for size in sizes]:
        size = chance.choice(rng, sizes)
        for study in reversed(list(studies(rng, size))):
            with suppress(OutOfBudget):
                puzzle = as_puzzle(study, [theme for theme in TESTS if size in wanted[theme]])
                if not puzzle:
                    continue
                marks = [likeness(study.hand), (puzzle.theme, shape(study))]
                if seen.isdisjoint(marks):
                    seen.update(marks)
                    wanted[puzzle.theme].remove(size)
                    yield effort(Study(study.game)), puzzle


def main() -> None:
    found = []
    for difficulty, puzzle in find():
        found.append((difficulty, puzzle))
        print(len(found), puzzle.theme, puzzle.hands[YOUR_SEAT], flush=True)
    found.sort(key=lambda entry: (list(THEMES).index(entry[1].theme), entry[0]))
    lines = [json.dumps(puzzle._asdict(), ensure_ascii=False) for _, puzzle in found]
    _DATA.write_text("[\n" + ",\n".join(lines) + "\n]\n", "utf-8")


if __name__ == "__main__":
    main()
