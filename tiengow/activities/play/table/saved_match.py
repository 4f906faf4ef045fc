"""A match with the people and bots who play it, and the text in which it is saved."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from tiengow import bots
from tiengow.activities.play.table import records
from tiengow.activities.play.table.custom_bots import CustomBot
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
_SETTINGS = {"bot": "bot", "face": "look", "pace": "pace", "code": "code", "link": "link"}
"""The keys in a save that hold plain text, and the field that each holds."""
_DAMAGED = N_("It is damaged or cut short.")
_NEWER = N_("It was saved by a newer release of the book. Reload the page, or update your copy.")


@dataclass
class SavedMatch:
    """A match, who plays it and the table's settings: everything that outlasts a reload."""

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
    custom_bots: tuple[CustomBot, ...] = ()
    """A notebook's own bots, which play in the bot's place. They are code, so they are not saved."""

    def __post_init__(self) -> None:
        one_of(N_("The bot"), self.bot, bots.NAMES)
        one_of(N_("The face"), self.look, LOOKS)
        one_of(N_("The pace"), self.pace, PACES)

    @classmethod
    def from_rules(cls, rules: Rules, code: str = "", names: Sequence[str] = (YOU,)) -> Self:
        """Deal a new match, in which the first person named banks. With no code, the deal is the book's first one."""
        banker = Game.deal(code, rules).banker if code else 0
        named = dict(zip(round_from(banker, rules.players), names, strict=False))
        seated = [named.get(seat, "") for seat in range(rules.players)]
        return cls(Match(code or _FIRST_DEAL, rules, banker=banker, names=seated), tuple(named), code=code)

    @classmethod
    def from_match(cls, match: Match) -> Self:
        """Seat people in a match from a record: at the seat called You, or else those with names, or else the next."""
        game = match.game
        named = tuple(seat for seat, name in enumerate(game.names) if name != WINDS[seat])
        you = tuple(seat for seat in named if game.names[seat] is YOU)
        return cls(match, you[:1] or named or (game.to_play or 0,))

    @classmethod
    def from_position(cls, game: Game, seat: int | None) -> Self:
        """Begin a match with a copy of this hand. The reader takes `seat`, or else the one that is to play."""
        if seat is None and game.is_over:
            raise IllegalMove("That hand is over. Give an earlier position, such as game.copy(moves=4).", "hand-over")
        seat = checked_seat("seat", game.to_play if seat is None else seat, game.rules.players)
        return cls(records.match_of(addressing(game, seat)), (seat,))

    def with_settings_of(self, other: "SavedMatch") -> Self:
        """Return this match with the opponents, look and pace of another."""
        return replace(self, bot=other.bot, custom_bots=other.custom_bots, look=other.look, pace=other.pace)

    @property
    def named_game(self) -> Game:
        """A copy of the latest hand, with the players' names as the table shows them."""
        return with_bot_names(self.match.game, self.people, self.custom_bots)

    @property
    def own_plays(self) -> str:
        """The tiles that people have put down so far, in order, as text."""
        plays = (play for game in self.match.games for play in game.history)
        return "".join(f"{play.verb} {play.tiles};" for play in plays if play.seat in self.people and play.tiles)

    def deal_again(self, entropy: int) -> None:
        """Deal the next hand: from the deal code if there is one, or else shuffled by `entropy`."""
        shuffled = Game.deal(f"{entropy}/{len(self.match.games)}", self.match.game.rules)
        self.match.next_hand(None if self.code else shuffled.hands)

    def to_text(self) -> str:
        """Return the save, as docs/storage.md describes it."""
        stored = {"version": VERSION, "match": self.match.to_record(), "people": self.people}
        stored |= {key: getattr(self, name) for key, name in _SETTINGS.items()}
        return json.dumps(stored, ensure_ascii=False)

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Read a save, checking every move. Raise a TienGowError if it is damaged or from a newer release."""
        stored = saves.load(text, VERSION, newer=_NEWER, damaged=_DAMAGED) if len(text) <= 2 * MAX_MATCH else {}
        people = stored.get("people")
        has_texts = all(isinstance(stored.get(key), str) for key in ("match", *_SETTINGS))
        if has_texts and isinstance(people, list) and people:
            match = Match.from_record(stored["match"])
            if all(type(seat) is int and 0 <= seat < match.game.rules.players for seat in people):
                settings = {name: stored[key] for key, name in _SETTINGS.items()}
                return cls(match, tuple(dict.fromkeys(people)), **settings)
        raise NotationError(translated(_DAMAGED))
