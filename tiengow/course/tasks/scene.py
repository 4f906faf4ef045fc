"""A position, written as briefly as a level needs it, and the plain opponent who plays on from it."""

from dataclasses import dataclass
from functools import cached_property

from tiengow.core import notation
from tiengow.core.combinations import Verdict
from tiengow.core.errors import IllegalMove, RulesError, quote
from tiengow.core.game import Game, addressing, renamed
from tiengow.core.rules import checked_rules
from tiengow.core.seats import WINDS, YOU, round_from
from tiengow.core.tiles import CIVIL, MILITARY, Tile, Tiles, without
from tiengow.core.tricks import Move
from tiengow.core.words import listing

_LOWEST = {"civil": CIVIL[-1].rank, "military": MILITARY[-1].rank}


@dataclass(frozen=True)
class Scene:
    """A position in brief, for when the other tiles do not matter. Any task that takes one takes a `Game` too.

    Tricks and hands are written seat by seat from East, parted by `|`.

    In a trick, each play wins if it can, `-` is any tiles face down, and `?` is a seat that has yet to play.
    `hands` is what is held besides. Spare tiles make the hands up, and the stacks are shared out unless given.
    """

    tricks: tuple[str, ...] = ()
    hands: str = "|||"
    stacks: tuple[int, ...] | None = None
    leader: int = 0
    banker: int = 0
    term: int = 1
    rules: str = "hong-kong"
    throws: str = ""
    then: int = 0
    """How many more tricks everyone plays plainly."""

    def game(self, *, addressed: bool = False) -> Game:
        """A game of its own, in this position. If `addressed`, the learner's seat is spoken to."""
        played = self._played[0]
        start, names = (
            played.start,
            [YOU if addressed and seat == self.seat else "" for seat in range(len(played.hands))],
        )
        table = (start.hands, self.banker, self.term, start.rules)
        game = Game(*table, names=names, stacks=start.stacks, leader=self.leader, throws=self.throws)
        for play in played.history:
            game.apply(play.move)
        return game

    @property
    def seat(self) -> int:
        """Where the learner sits: the seat to play."""
        return self._played[0].to_play or 0

    @property
    def verdicts(self) -> dict[int, Verdict]:
        """By seat, why each reply written for the latest trick did or did not go face up."""
        return self._played[1]

    @cached_property
    def _played(self) -> tuple[Game, dict[int, Verdict]]:
        written = [[cell.strip() for cell in trick.split("|")] for trick in self.tricks]
        game, spare = self._deal(written)
        verdicts: dict[int, Verdict] = {}
        for cells in written:
            verdicts = {}
            for seat in round_from(game.to_play or 0, len(cells)):
                if cells[seat] == "?":
                    break
                if not game.trick:
                    game.apply(_move(cells[seat]))
                elif cells[seat] == "-":
                    game.discard([spare[seat].pop() for _ in range(game.trick.size)])
                else:
                    move = _move(cells[seat])
                    verdicts[seat] = game.ranking.compare(move.tiles, game.trick.best, game.trick.lead)
                    try:
                        game.apply(move)
                    except IllegalMove as error:
                        verdicts[seat] = Verdict(False, error.reason, str(error))
                        game.discard(move.tiles)
        for _ in range(self.then * len(spare)):
            if not game.is_over:
                game.apply(plain_move(game))
        return game, verdicts

    def _deal(self, written: list[list[str]]) -> tuple[Game, list[list[Tile]]]:
        rules, hands = checked_rules(self.rules), [list(notation.tiles(hand)) for hand in self.hands.split("|")]
        sizes = [len(hand) for hand in hands]
        for cells in written:
            plays = [_move(cell).tiles for cell in cells]
            for seat, cell in enumerate(cells):
                hands[seat] += plays[seat]
                sizes[seat] += 0 if cell == "?" else max(map(len, plays))
        pool = list(without(rules.ranking().full_set, [tile for hand in hands for tile in hand]))
        spare = [[pool.pop() for _ in range(max(sizes) - len(hand))] for hand in hands]
        turns = round_from(self.leader, len(hands)) * rules.family.hand_size
        shared = [turns[: rules.family.hand_size - max(sizes)].count(seat) for seat in range(len(hands))]
        dealt = [hand + more for hand, more in zip(hands, spare, strict=True)]
        stacks = self.stacks or shared
        return Game(dealt, self.banker, self.term, rules, stacks=stacks, leader=self.leader, throws=self.throws), spare


@dataclass(frozen=True, kw_only=True)
class _GameScene(Scene):
    """A teacher's game, as a scene."""

    position: Game

    def game(self, *, addressed: bool = False) -> Game:
        game = renamed(self.position, WINDS[: self.position.rules.players])
        return addressing(game, self.seat) if addressed else game

    @cached_property
    def _played(self) -> tuple[Game, dict[int, Verdict]]:
        game, verdicts = self.game(), {}
        replies = len(game.tricks_so_far[-1].plays) - 1 if game.tricks_so_far else 0
        for at in range(len(game.history) - replies, len(game.history)):
            before, play = game.copy(at), game.history[at]
            assert before.trick
            verdicts[play.seat] = game.ranking.compare(play.tiles, before.trick.best, before.trick.lead)
            try:
                before.play(play.tiles)
            except IllegalMove as error:
                verdicts[play.seat] = Verdict(False, error.reason, str(error))
        return game, verdicts


class OnScene:
    """For a task whose `scene` may be given as a game."""

    scene: Scene

    def __post_init__(self) -> None:
        given: object = self.scene
        if isinstance(given, Game):
            object.__setattr__(self, "scene", _GameScene(position=given.copy()))
        elif not isinstance(given, Scene):
            raise RulesError(f"{type(self).__name__} begins with a position, a Game or a Scene, not {quote(given)}.")


def plain_move(game: Game) -> Move:
    """Lead the largest, highest set; beat as cheaply as possible; discard the weakest tiles.

    Levels have an opponent of their own so that tuning a bot never changes their answers.
    """
    moves = game.legal_moves()
    plays = [move for move in moves if move.verb == "play"]
    if not game.trick:
        return min(plays, key=lambda move: (-len(move.tiles), _weakness(move.tiles)))
    return max(plays or moves, key=lambda move: _weakness(move.tiles))


def phrase_for(game: Game, tiles: Tiles) -> str:
    """How a sentence speaks of some tiles: as what they make, or else one by one."""
    made = game.ranking.combinations.get(tiles)
    return made.phrase if made else listing(tiles, "and")


def _weakness(tiles: Tiles) -> float:
    return sum(tile.rank / _LOWEST[tile.suit] for tile in tiles)


def _move(cell: str) -> Move:
    if cell in "-?":
        return Move("discard")
    return Move("play", cell) if cell[0].isdigit() else Move(*cell.split(" ", 1))
