"""A match with the people and bots who play it, and the text in which it is saved."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from tiengow import bots
from tiengow.activities.play.table import records
from tiengow.activities.play.table.guests import CustomBot
from tiengow.activities.play.table.turns import with_bot_names
from tiengow.core.errors import IllegalMove, NotationError, one_of
from tiengow.core.game import Game, addressing
from tiengow.core.language import N_, translated
from tiengow.core.match import MAX_MATCH, Match
from tiengow.core.rules import Rules
from tiengow.core.seats import WINDS, YOU, checked_seat, round_from
from tiengow.draw.shapes import LOOKS
from tiengow.sharing import saves

VERSION = 1
PACES = {"slow": 1700, "easy": 950, "quick": 350, "tap": 0}
"""Milliseconds between plays. With 0, a bot waits to be told."""

_FIRST_DEAL = 101
"""A friendly hand, with no question or instant win before the first lead under any named rules."""
_TEXT_KEYS = ("bot", "face", "pace", "code", "link")
"""The keys in a save of the fields from `bot` to `link`."""
_DAMAGED = N_("It is damaged or cut short.")
_NEWER = N_("It was saved by a newer release of the book. Reload the page, or update your copy.")


@dataclass
class SavedMatch:
    """Everything that outlasts a reload."""

    match: Match
    people: tuple[int, ...]
    """The seats that people play. The bot plays the rest."""
    bot: str = "steady"
    look: str = "tiles"
    pace: str = "easy"
    code: str = ""
    """The deal code, which fixes every hand of the match. Without one, each later hand is shuffled afresh."""
    link: str = ""
    """A checksum of the link that the match came from, so that following it again carries on with the match."""
    guests: tuple[CustomBot, ...] = ()
    """A notebook's own bots, which play in the bot's place. They are code, so they are not saved."""

    def __post_init__(self) -> None:
        one_of(N_("The bot"), self.bot, bots.NAMES)
        one_of(N_("The face"), self.look, LOOKS)
        one_of(N_("The pace"), self.pace, PACES)

    @classmethod
    def dealt(cls, rules: Rules, code: str = "", names: Sequence[str] = (YOU,)) -> Self:
        """A new match, in which the first person named banks. With no code, the deal is the book's first one."""
        banker = Game.deal(code, rules).banker if code else 0
        named = dict(zip(round_from(banker, rules.players), names, strict=False))
        seated = [named.get(seat, "") for seat in range(rules.players)]
        return cls(Match(code or _FIRST_DEAL, rules, banker=banker, names=seated), tuple(named), code=code)

    @classmethod
    def joining(cls, match: Match) -> Self:
        """A match from a record. People take the reader's seat, or else those with names, or else the next to play."""
        game = match.game
        named = tuple(seat for seat, name in enumerate(game.names) if name != WINDS[seat])
        you = tuple(seat for seat in named if game.names[seat] is YOU)
        return cls(match, you[:1] or named or (game.to_play or 0,))

    @classmethod
    def at(cls, game: Game, seat: int | None) -> Self:
        """A match that begins with a copy of this hand. The reader takes `seat`, or else the one that is to play."""
        if seat is None and game.is_over:
            raise IllegalMove("That hand is over. Give an earlier position, such as game.copy(moves=4).", "hand-over")
        seat = checked_seat("seat", game.to_play if seat is None else seat, game.rules.players)
        return cls(records.match_of(addressing(game, seat)), (seat,))

    def like(self, other: "SavedMatch") -> Self:
        """This match, with the opponents, look and pace of another."""
        return replace(self, bot=other.bot, guests=other.guests, look=other.look, pace=other.pace)

    @property
    def seated(self) -> Game:
        """The latest hand, with the names that the table uses."""
        return with_bot_names(self.match.game, self.people, self.guests)

    @property
    def begun(self) -> bool:
        """Whether a person has played anything that could be lost."""
        moves = self.match.game.history
        return len(self.match.games) > 1 or any(play.seat in self.people and play.tiles for play in moves)

    @property
    def own_plays(self) -> str:
        """The tiles that people have put down so far, in order."""
        plays = (play for game in self.match.games for play in game.history)
        return "".join(f"{play.verb} {play.tiles};" for play in plays if play.seat in self.people and play.tiles)

    def deal_again(self, entropy: int) -> None:
        """Go on to the next hand."""
        shuffled = Game.deal(f"{entropy}/{len(self.match.games)}", self.match.game.rules)
        self.match.next_hand(None if self.code else shuffled.hands)

    def to_text(self) -> str:
        """The save, as docs/storage.md describes it."""
        stored = {"version": VERSION, "match": self.match.to_record(), "people": self.people}
        stored.update(zip(_TEXT_KEYS, (self.bot, self.look, self.pace, self.code, self.link), strict=True))
        return json.dumps(stored, ensure_ascii=False)

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Read a save, checking every move."""
        if len(text) > 2 * MAX_MATCH:
            raise NotationError(translated(_DAMAGED))
        stored = saves.load(text, VERSION, newer=_NEWER, damaged=_DAMAGED)
        texts = [stored.get(key) for key in ("match", *_TEXT_KEYS)]
        people = stored.get("people")
        if not (all(isinstance(text, str) for text in texts) and isinstance(people, list) and people):
            raise NotationError(translated(_DAMAGED))
        match = Match.from_record(stored["match"])
        if not all(type(seat) is int and 0 <= seat < match.game.rules.players for seat in people):
            raise NotationError(translated(_DAMAGED))
        return cls(match, tuple(dict.fromkeys(people)), *(stored[key] for key in _TEXT_KEYS))
