"""Hand after hand, with the bank, its streak and the running score."""

import re
from collections.abc import Iterable
from itertools import pairwise
from operator import add

from tiengow.core import chance, record
from tiengow.core.display import drawn
from tiengow.core.errors import IllegalMove, NotationError, quote
from tiengow.core.game import Game
from tiengow.core.language import N_, gettext, translated
from tiengow.core.notation import TilesLike
from tiengow.core.rules import Rules
from tiengow.core.words import sentences

VERSION = 1
MAX_HANDS = 500
MAX_MATCH = 1_500_000


@drawn
class Match:
    """A run of hands. Play `match.game` to its end, then call `next_hand()`."""

    def __init__(
        self,
        seed: chance.Seed = None,
        rules: Rules | str | None = None,
        *,
        banker: int | None = None,
        names: Iterable[str] | None = None,
        hands: Iterable[TilesLike] | None = None,
    ) -> None:
        self._seed = chance.below(chance.generator(seed), 10**12)
        if hands is None:
            self._games = [Game.deal(seed, rules, banker=banker, names=names)]
        else:
            self._games = [Game(hands, banker or 0, rules=rules, names=names)]

    @property
    def game(self) -> Game:
        """The latest hand."""
        return self._games[-1]

    @property
    def games(self) -> tuple[Game, ...]:
        """Every hand so far."""
        return tuple(self._games)

    @property
    def totals(self) -> tuple[int, ...]:
        """Points won or lost by each seat over the finished hands."""
        rows = [game.result.totals for game in self._games if game.is_over]
        return tuple(sum(row[seat] for row in rows) for seat in range(self.game.rules.players))

    @property
    def chips(self) -> tuple[int, ...]:
        """What each seat has now, in a game played for chips."""
        game = self.game
        if not game.is_over:
            return game.start.chips
        return tuple(map(add, game.start.chips, game.result.totals))

    @property
    def is_over(self) -> bool:
        """Whether someone has no chips left. A match without chips goes on as long as the players like."""
        return any(chips <= 0 for chips in self.chips)

    def next_hand(self, hands: Iterable[TilesLike] | None = None) -> Game:
        """Deal again, or take the hands given. The bank and its term follow from the last result."""
        last = self.game
        if not last.is_over:
            raise IllegalMove(gettext("Finish this hand before dealing the next."), "not-over")
        if self.is_over:
            raise IllegalMove(gettext("The match is over: a player has nothing left."), "match-over")
        if len(self._games) >= MAX_HANDS:
            raise IllegalMove(gettext("A match has at most {most} hands. Start another.", most=MAX_HANDS), "match-over")
        banker, term = bank_after(last)
        if hands is None:
            hands = Game.deal(f"{self._seed}/{len(self._games)}", last.rules).start.hands
        self._games.append(Game(hands, banker, term, last.rules, names=last.names, chips=self.chips or None))
        return self.game

    def undo(self) -> None:
        """Take back the last move, or the last deal if nobody has moved since."""
        if self.game.history or len(self._games) == 1:
            self.game.undo()
        else:
            self._games.pop()

    def to_record(self) -> str:
        """Write the match as text: a heading, then the record of each hand."""
        top = f"Tien Gow match {VERSION}\nseed: {self._seed}\nhands: {len(self._games)}\n"
        return "\n".join([top, *(game.to_record() for game in self._games)])

    @classmethod
    def from_record(cls, text: str) -> "Match":
        """Open the record of a match, checking every move and the passing of the bank."""
        return record.read(text, "match", MAX_MATCH, cls._parse)

    @classmethod
    def _parse(cls, lines: list[record.Line]) -> "Match":
        """Return the match that some lines describe: its heading, its settings, and then the record of each hand."""
        record.checked_version(lines, "match", VERSION)
        starts = [index for index in range(1, len(lines)) if record.heading(lines[index].typed)]
        if not 1 <= len(starts) <= MAX_HANDS:
            raise NotationError(
                gettext("A match has from 1 to {most} hands, and this has {count}.", most=MAX_HANDS, count=len(starts))
            )
        seed, promised = _seed_and_count(lines[1 : starts[0]])
        if len(starts) < promised:
            raise NotationError(
                gettext(
                    "This match is cut short: it should have {promised} hands and has {count}. "
                    "To open what is there, remove the line that begins 'hands:'.",
                    promised=promised,
                    count=len(starts),
                )
            )
        match = object.__new__(cls)
        match._seed = seed
        match._games = []
        for number, (start, end) in enumerate(pairwise([*starts, len(lines)]), 1):
            try:
                game = record.parse_game(Game, lines[start:end])
                if match._games:
                    match._check_follows(game)
                match._games.append(game)
            except NotationError as error:
                text = gettext("Hand {number}: {mistake}", number=number, mistake=error)
                if 0 < promised <= number and promised < len(starts):
                    advice = gettext("There is more than one match or record here, it seems: open one at a time.")
                    text = sentences(text, advice)
                raise NotationError(text) from error
        return match

    def _check_follows(self, game: Game) -> None:
        """Refuse a hand that cannot come next in this match."""
        last = self.game
        if not last.is_over:
            raise NotationError(gettext("The hand before it is not finished."))
        banker, term = bank_after(last)
        # The chips that a migrated hand paid stay paid, even if its points have been corrected.
        chips_follow = last.start.migrated or game.start.chips == self.chips
        if (game.banker, game.term, game.rules) != (banker, term, last.rules) or not chips_follow:
            text = N_(
                "It does not follow from the hand before: {name} should bank, in term {term}, "
                "with the same rules and chips."
            )
            raise NotationError(translated(text, name=last.names[banker], term=term))

    def __repr__(self) -> str:
        return f"<Match: {self.game.rules.to_text()}; hand {len(self._games)}; totals {self.totals}>"


def bank_after(game: Game) -> tuple[int, int]:
    """Return the banker and the term of the hand that follows a finished one."""
    banker = game.result.next_banker
    if game.result.ending == "redeal":
        return banker, game.term
    if banker == game.banker:
        return banker, game.term + 1
    return banker, 1


def _seed_and_count(lines: list[record.Line]) -> tuple[int, int]:
    """Return the numbers in a match's `seed:` and `hands:` lines; 0 for one that is left out."""
    settings = {"seed": 0, "hands": 0}
    for line in lines:
        found = re.fullmatch(r"(seed|hands) ?: ?(\d{1,18})", line.text)
        if not found:
            text = N_("Line {number}: expected 'seed:' or 'hands:' with a number, not {line}.")
            raise NotationError(translated(text, number=line.number, line=quote(line.typed)))
        settings[found[1]] = int(found[2])
    return settings["seed"], settings["hands"]
