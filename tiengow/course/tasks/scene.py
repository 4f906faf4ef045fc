"""A position, written as briefly as a level needs it, and the plain opponent who plays on from it."""

from dataclasses import dataclass
from functools import cached_property

from tiengow.core import notation
from tiengow.core.combinations import Verdict
from tiengow.core.errors import IllegalMove, RulesError, quote
from tiengow.core.game import Game, addressing, renamed
from tiengow.core.record import VERBS
from tiengow.core.rules import checked_rules
from tiengow.core.seats import WINDS, round_from
from tiengow.core.tiles import CIVIL, MILITARY, PICTURES, Tile, Tiles, without
from tiengow.core.tricks import Move
from tiengow.core.words import listing

_LOWEST = {"civil": CIVIL[-1].rank, "military": MILITARY[-1].rank, "picture": PICTURES[-1].rank}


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
        return addressing(self._game, self.seat) if addressed else self._game.copy()

    @property
    def seat(self) -> int:
        """Where the learner sits: the seat to play."""
        return self._game.to_play or 0

    @cached_property
    def verdicts(self) -> dict[int, Verdict]:
        """By seat, why each reply in the latest trick could or could not go face up."""
        verdicts = {}
        game = self.game()
        for reply in reversed(game.tricks_so_far[-1].plays[1:]):
            game.undo()
            assert game.trick
            try:
                game.after(Move("play", reply.tiles))
                verdicts[reply.seat] = game.ranking.compare(reply.tiles, game.trick.best, game.trick.lead)
            except IllegalMove as error:
                verdicts[reply.seat] = Verdict(False, error.reason, str(error))
        return verdicts

    @cached_property
    def _game(self) -> Game:
        written = [[cell.strip() for cell in trick.split("|")] for trick in self.tricks]
        game, spare = self._deal(written)
        for cells in written:
            for seat in round_from(game.to_play or 0, len(cells)):
                if cells[seat] == "?":
                    break
                move = _read_cell(cells[seat])
                if not game.trick:
                    game.apply(move)
                elif cells[seat] == "-":
                    game.discard([spare[seat].pop() for _ in range(game.trick.size)])
                else:
                    try:
                        game.apply(move)
                    except IllegalMove:
                        game.discard(move.tiles)
        for _ in range(self.then * len(spare)):
            if not game.is_over:
                game.apply(plain_move(game))
        return game

    def _deal(self, written: list[list[str]]) -> tuple[Game, list[list[Tile]]]:
        """The game before the written tricks, and the spare tiles that fill up each seat's hand."""
        rules = checked_rules(self.rules)
        hands = [list(notation.tiles(hand)) for hand in self.hands.split("|")]
        sizes = [len(hand) for hand in hands]
        for cells in written:
            plays = [_read_cell(cell).tiles for cell in cells]
            for seat, cell in enumerate(cells):
                hands[seat] += plays[seat]
                if cell != "?":
                    sizes[seat] += max(map(len, plays))
        pool = list(without(rules.ranking().full_set, [tile for hand in hands for tile in hand]))
        spare = [[pool.pop() for _ in range(max(sizes) - len(hand))] for hand in hands]
        # The stacks of the tricks that came before are shared out one at a time, from the leader on.
        earlier = range(rules.variant_spec.hand_size - max(sizes))
        winners = [(self.leader + stack) % len(hands) for stack in earlier]
        stacks = self.stacks or [winners.count(seat) for seat in range(len(hands))]
        dealt = [hand + more for hand, more in zip(hands, spare, strict=True)]
        return Game(dealt, self.banker, self.term, rules, stacks=stacks, leader=self.leader, throws=self.throws), spare


@dataclass(frozen=True, kw_only=True)
class _GameScene(Scene):
    """A teacher's game, as a scene."""

    position: Game

    @cached_property
    def _game(self) -> Game:
        return renamed(self.position, WINDS[: self.position.rules.players])


class OnScene:
    """Lets a task's `scene` be given as a `Game`."""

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
    """A measure that grows with the number of tiles, and with how low each is in its suit."""
    return sum(tile.rank / _LOWEST[tile.suit] for tile in tiles)


def _read_cell(cell: str) -> Move:
    """The move in one cell of a written trick. Tiles with no verb are played."""
    if cell in "-?":
        return Move("discard")
    verb, _, tiles = cell.partition(" ")
    return Move(verb, tiles) if verb in VERBS else Move("play", cell)
