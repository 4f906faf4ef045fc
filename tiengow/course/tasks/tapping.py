"""Tasks that are answered by tapping: a tile, an order, a set, a name, an outcome or a seat."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from tiengow import dice
from tiengow.core import notation
from tiengow.core.errors import TienGowError, list_of
from tiengow.core.game import Game
from tiengow.core.referee import combination
from tiengow.core.rules import checked_rules
from tiengow.core.seats import WINDS
from tiengow.core.tiles import Tiles, holds, sorted_tiles
from tiengow.core.words import counted, listing, sentence
from tiengow.course.tasks import facts
from tiengow.course.tasks.level import Judgement, Task, ranked
from tiengow.course.tasks.scene import OnScene, Scene
from tiengow.draw.text import ending


@dataclass(frozen=True)
class TapOptions(Task):
    """Tiles to tap. `options` are single tiles, or groups parted by `|`."""

    options: str

    def __post_init__(self) -> None:
        if not isinstance(self.options, str):
            groups = list_of("options", self.options, object, "tiles or groups")
            object.__setattr__(self, "options", " | ".join(str(notation.tiles(group)) for group in groups))

    @property
    def groups(self) -> list[Tiles]:
        """The options, in the order shown."""
        separator = "|" if "|" in self.options else None
        return [sorted_tiles(notation.tiles(group)) for group in self.options.split(separator)]

    def answers(self, done: Sequence[str] = ()) -> list[str]:
        return [str(group) for group in self.groups if str(group) not in done]


@dataclass(frozen=True)
class Tap(TapOptions):
    """Tap an option that passes the test, or `every` one that does.

    `options` is a list, or text: tiles, or groups parted by `|`. A test of your own is a function from tiles to a
    `Judgement(right, reason)`.
    """

    test: facts.Test
    every: bool = False
    given: str = ""
    """Tiles that the question is about."""
    look: str = "tiles"
    given_look: str = ""
    scene: Scene | None = None
    """A hand under way, whose earlier tricks the question is about."""

    def judge(self, answer: str, done: Sequence[str] = ()) -> Judgement:
        self._check_offered(answer, done)
        judgement = self.test(notation.tiles(answer))
        if judgement.right and self.every:
            return _one_of_many(judgement, sum(self.test(group).right for group in self.groups), done)
        return judgement._replace(final=judgement.right)


@dataclass(frozen=True)
class Order(TapOptions):
    """Tap the options from high to low. They are all of one kind, and equals may come in either order."""

    rules: str = "hong-kong"
    look: str = "tiles"

    def judge(self, answer: str, done: Sequence[str] = ()) -> Judgement:
        self._check_offered(answer, done)
        made = combination(answer, self.rules)
        left = [combination(other, self.rules) for other in self.answers(done) if other != answer]
        if higher := [other for other in left if other.beats(made)]:
            rival = max(higher, key=lambda other: other.rank)
            return Judgement(False, made.compare(rival).text, (ranked(made), ranked(rival)))
        if left:
            return Judgement(True, f"{sentence(made.phrase)}. Which comes next?")
        names = (combination(tapped, self.rules).name for tapped in [*done, answer])
        return Judgement(True, f"From high to low: {listing(names, 'and')}.", final=True)


@dataclass(frozen=True)
class Gather(Task):
    """Choose tiles from a hand that make a set of these kinds, or find `every` such set.

    A kind is a combination's `kind`, such as "civil pair", "mixed pair" or "quadruple".
    """

    hand: str
    kinds: tuple[str, ...] = ()
    every: bool = False
    rules: str = "hong-kong"
    look: str = "tiles"

    def __post_init__(self) -> None:
        kinds = [self.kinds] if isinstance(self.kinds, str) else list_of("kinds", self.kinds, str, "kinds")
        object.__setattr__(self, "kinds", facts.checked_kinds(kinds, checked_rules(self.rules).ranking()))

    @property
    def tiles(self) -> Tiles:
        """The hand, in the order shown."""
        return notation.tiles(self.hand)

    @property
    def wanted(self) -> list[Tiles]:
        """Every set in the hand that answers the question."""
        held = checked_rules(self.rules).ranking().held_in(self.tiles)
        return [made.tiles for made in held if len(made.tiles) > 1 and (made.kind in self.kinds or not self.kinds)]

    @property
    def largest(self) -> int:
        """The most tiles that may be chosen."""
        return max(map(len, self.wanted)) if self.kinds else checked_rules(self.rules).largest_set

    def answers(self, done: Sequence[str] = ()) -> list[str]:
        hand = sorted_tiles(self.tiles)
        groups = (str(Tiles(group)) for size in range(2, self.largest + 1) for group in combinations(hand, size))
        return [group for group in dict.fromkeys(groups) if group not in done]

    def solve(self, done: Sequence[str] = ()) -> list[str] | None:
        left = [str(tiles) for tiles in sorted(self.wanted) if str(tiles) not in done]
        return left if self.every else left[:1]

    def judge(self, answer: str, done: Sequence[str] = ()) -> Judgement:
        tiles = sorted_tiles(notation.tiles(answer))
        if len(tiles) < 2 or not holds(self.tiles, tiles):
            raise TienGowError("Choose at least two tiles from the hand.")
        if str(tiles) in done:
            raise TienGowError("You have found that one. Look for another.")
        judgement = facts.makes(*self.kinds, rules=self.rules)(tiles)
        if judgement.right and self.every:
            return _one_of_many(judgement._replace(exhibits=()), len(self.wanted), done)
        return judgement._replace(final=judgement.right)


@dataclass(frozen=True)
class Call(TapOptions):
    """Say what a tile is called. Each option is a face, of which only the name is shown."""

    tile: str

    def judge(self, answer: str, done: Sequence[str] = ()) -> Judgement:
        self._check_offered(answer, done)
        shown = notation.tile(self.tile)
        said = notation.tile(answer)
        if said.name == shown.name:
            return Judgement(True, f"{shown} is {shown.name}.", (facts.named_exhibit(shown),), final=True)
        return Judgement(False, f"{said.name} is {said}, and this tile is {shown}.", (facts.named_exhibit(said),))


@dataclass(frozen=True)
class Round(Task):
    """Say what comes of a reply to the banker's throw."""

    bankers: str
    reply: str
    look = "dice"

    def answers(self, done: Sequence[str] = ()) -> list[str]:
        return list(_OUTCOMES)

    def judge(self, answer: str, done: Sequence[str] = ()) -> Judgement:
        self._check_offered(answer, done)
        game = dice.Game(2)
        game.throw(self.bankers)
        thrown = game.throw(self.reply)
        outcome, rule = _OUTCOMES[answer]
        right = thrown.outcome == outcome
        comparison = facts.equals(self.bankers)(notation.tiles(self.reply))
        text = thrown.text if right else f"{rule} {comparison.text}"
        return Judgement(right, text, comparison.exhibits[::-1], final=right)


_OUTCOMES = {
    "You win": ("wins", "You win only with a higher throw of the banker’s suit."),
    "The banker wins": ("loses", "The banker wins only if your throw is of the same suit, and lower."),
    "No points move": ("ties", "That happens only when the two throws are equal in suit and rank."),
    "Throw again": ("again", "You throw again only if your throw is of the other suit."),
}


@dataclass(frozen=True)
class Winner(OnScene, Task):
    """Say who takes a trick, or who wins the `hand` that it ends."""

    scene: Scene
    hand: bool = False
    look: str = "tiles"

    def answers(self, done: Sequence[str] = ()) -> list[str]:
        return [WINDS[play.seat] for play in self.scene.game().tricks[-1].plays]

    def judge(self, answer: str, done: Sequence[str] = ()) -> Judgement:
        self._check_offered(answer, done)
        game = self.scene.game()
        seat = WINDS.index(answer)
        trick = game.tricks[-1]
        if self.hand and game.result.most_stacks:
            return _won_by_stacks(game, seat)
        if seat == trick.winner:
            won = "wins the hand" if self.hand else f"takes the trick with {trick.best.phrase}"
            return Judgement(True, f"{answer} {won}.", final=True)
        at = self.answers().index(answer)
        play = trick.plays[at]
        if play.face_up:
            later = next(other for other in trick.plays[at + 1 :] if other.face_up)
            comparison = facts.compared(later.tiles, game.ranking.find(play.tiles), game.ranking, trick.lead)
            text = f"{answer} was ahead until {WINDS[later.seat]} played. {comparison.text}"
            exhibits = comparison.exhibits
        else:
            best = game.ranking.find([other.tiles for other in trick.plays[:at] if other.face_up][-1])
            _, reason, text = self.scene.verdicts[seat]
            exhibits = facts.exhibits_for(reason, play.tiles, best, game.ranking, trick.lead)
        if self.hand and game.stacks[seat] == max(game.stacks):
            text = f"The most stacks do not win the hand. {text}"
        return Judgement(False, text, exhibits)


def _won_by_stacks(game: Game, seat: int) -> Judgement:
    """Judge `seat` as the winner of a hand that goes to the most stacks."""
    if seat == game.result.winner:
        return Judgement(True, ending(game.result), final=True)
    if seat in game.result.most_stacks:
        return Judgement(False, f"{WINDS[seat]} is level for the most stacks, but a tie goes to the later trick.")
    return Judgement(False, f"{WINDS[seat]} ends with {counted(game.stacks[seat], 'stack')}, and another has more.")


def _one_of_many(judgement: Judgement, wanted: int, done: Sequence[str]) -> Judgement:
    """A right answer's judgement, with how many of the `wanted` answers are still to find."""
    left = wanted - len(done) - 1
    more = f"Find {left} more." if left else "That is all of them."
    return judgement._replace(text=f"{judgement.text} {more}", final=not left)
