"""A hand as lines of text that a person can read and write. The format is described in docs/formats.md."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from tiengow.core import notation
from tiengow.core.errors import NotationError, TienGowError, quote, suggestion
from tiengow.core.language import N_, NP_, gettext, translated
from tiengow.core.rules import Rules, checked_rules
from tiengow.core.seats import MAX_NAME, WINDS
from tiengow.core.tiles import Die, Tiles
from tiengow.core.tricks import Move, Play
from tiengow.core.variants import VARIANTS
from tiengow.core.words import listing, sentences

if TYPE_CHECKING:
    from tiengow.core.game import Game
    from tiengow.core.match import Match

GameOrMatch = TypeVar("GameOrMatch", "Game", "Match")

VERSION = 2
"""The newest that can be read. Each game writes the version in which its own rules last changed."""
MAX_RECORD = 20_000

KINDS = {"record": NP_("a kind of text", "record"), "match": NP_("a kind of text", "match")}
SEATS = {word: seat for seat, wind in enumerate(WINDS) for word in (wind.lower(), wind[0].lower(), str(seat))}
SETTINGS = ("rules", "banker", "term", "stacks", "leader", "chips", "migrated", "moves")
VERBS = ("play", "discard", *(verb for variant in VARIANTS.values() for verb in variant.verbs))
_SEAT = r"(?:seat ?)?(\w+)"
_NAME_LINE = re.compile(rf"name {_SEAT} ?:")  # name east: Ann
_SETTING_LINE = re.compile(r"([a-z]+) ?[:=] ?(.*)")  # term: 2
_HAND_LINE = re.compile(rf"{_SEAT} ?:(?! ?(?:play|discard)) ?(.*)")  # east: 6-6 5-4, but not east: play 6-6
_MOVE_LINE = re.compile(rf"{_SEAT}:? ([a-z][a-z-]*)(?::? (.*))?")  # east play 6-6


class Line(NamedTuple):
    """One line of a record. `text` is what was `typed`, in lower case and without its comment."""

    number: int
    typed: str
    text: str


class RepeatedLine(NotationError):
    """A line that gives again what an earlier one gave."""


def write(game: "Game") -> str:
    """Write the record of a game."""
    deal = game.start
    lines = [
        f"Tien Gow record {deal.rules.variant_spec.record_version}",
        f"rules: {deal.rules.to_text()}",
        f"banker: {WINDS[deal.banker]}",
        f"term: {deal.term}",
    ]
    lines += [f"name {wind}: {name}" for wind, name in zip(WINDS, deal.names, strict=False) if name != wind]
    if any(deal.stacks):
        lines += [f"stacks: {' '.join(map(str, deal.stacks))}", f"leader: {WINDS[deal.leader]}"]
    if deal.chips:
        lines.append(f"chips: {' '.join(map(str, deal.chips))}")
    if deal.migrated is not None:
        lines.append(f"migrated: {min(deal.migrated, len(game.history))}")
    lines += [f"moves: {len(game.history)}", ""]
    lines += [f"{wind}: {hand}" for wind, hand in zip(WINDS, deal.hands, strict=False)]
    for plays in filter(None, _paragraphs(game)):
        lines += ["", *(f"{WINDS[seat]} {verb} {tiles}".strip() for seat, verb, tiles in plays)]
    return "\n".join(lines) + "\n"


def _paragraphs(game: "Game") -> list[list[Play]]:
    """Return the plays of the opening and then of each trick, with any throw that came before its lead."""
    tricks = [list(trick.plays) for trick in game.tricks_so_far] + [[]]
    for hand in game.open_hands:
        if hand.throw:
            tricks[hand.trick].insert(0, Play(hand.seat, "throw", Tiles([hand.throw])))
    return [list(game.opening), *tricks]


def read(text: str, kind: str, limit: int, parse: Callable[[list[Line]], GameOrMatch]) -> GameOrMatch:
    """Find the lines of the "record" or "match" in a text of up to `limit` characters, and `parse` them."""
    # `from_record` accepts a whole mail or chat message. Tidying one is not part of the game, so it is done outside.
    from tiengow.sharing import pasted

    return pasted.read(text, kind, limit, parse)


def parse_game(game_class: "type[Game]", lines: list[Line]) -> "Game":
    """Return the game that the lines of one record describe. An error names its line."""
    version = checked_version(lines, "record", VERSION)
    reader = RecordReader()
    for line in lines[1:]:
        with _on_line(line.number):
            reader.add(line)
    return reader.replay(game_class, version)


def heading(typed: str) -> tuple[str, int] | None:
    """Return the kind and version that a line declares; None if it is no heading."""
    found = re.fullmatch(r"Tien Gow (record|match) (\d+)", typed)
    return (found[1], int(found[2])) if found else None


def checked_version(lines: list[Line], kind: str, newest: int) -> int:
    """Return the version in the first line, which must declare this kind and a version that can be read."""
    declared = heading(lines[0].typed) if lines else None
    if not declared:
        text = N_("This is not a Tien Gow {kind}: its first line should be '{line}'.")
        raise NotationError(translated(text, kind=KINDS[kind], line=f"Tien Gow {kind} {newest}"))
    found, version = declared
    if found != kind:
        reader = "Match.from_record" if found == "match" else "Game.from_record"
        text = N_("This is a Tien Gow {found}, not a {kind}. Open it with {reader}.")
        raise NotationError(translated(text, found=KINDS[found], kind=KINDS[kind], reader=reader))
    if version > newest:
        text = N_(
            "This {kind} is version {found}, from a newer release; this one reads up to version {version}. "
            "Update Tien Gow to open it."
        )
        raise NotationError(translated(text, kind=KINDS[kind], found=version, version=newest))
    return version


class RecordReader:
    """Sorts the lines of a record into settings, names, hands and moves, and then replays them.

    Tiles are kept as they were typed, since what a name such as Nine means depends on the rules and on the hand.
    """

    def __init__(self) -> None:
        self.settings: dict[str, Any] = {}
        self.names: dict[int, str] = {}
        self.hands: dict[int, tuple[int, str]] = {}
        """By seat: the line's number, and the tiles."""
        self.moves: list[tuple[int, int, str, str]] = []
        """The line's number, the seat, the verb and the tiles."""
        self.throws: list[tuple[int, Play]] = []

    @property
    def rules(self) -> Rules:
        """The rules that the lines so far have given, or else the usual ones."""
        return checked_rules(self.settings.get("rules"))

    @property
    def lacks_moves(self) -> bool:
        """Whether there are fewer moves than the `moves:` line promised."""
        promised: int = self.settings.get("moves", 0)
        return len(self.moves) < promised

    def add(self, line: Line) -> None:
        """Take in one line, or raise an error and change nothing."""
        number, typed, text = line
        if found := _NAME_LINE.match(text):
            name = re.split("[:：﹕]", typed, maxsplit=1)[-1]
            _set_once(self.names, _read_seat(found[1]), name, N_("This name is given twice."))
        elif (found := _SETTING_LINE.fullmatch(text)) and found[1] not in SEATS:
            key, value = found.groups()
            _set_once(self.settings, key, _read_setting(key, value), N_("'{setting}' is given twice.", setting=key))
        elif found := _HAND_LINE.fullmatch(text):
            _set_once(
                self.hands, _read_seat(found[1]), (number, self._readable(found[2])), N_("This hand is given twice.")
            )
        elif found := _MOVE_LINE.fullmatch(text):
            self._add_move(number, _read_seat(found[1]), _read_verb(found[2]), found[3] or "")
        else:
            raise NotationError(
                gettext("{line} is not a setting, a hand or a move such as 'East play 6-6'.", line=quote(typed))
            )

    def replay(self, game_class: "type[Game]", version: int) -> "Game":
        """Deal the hands, make every move through the game's own checks, and return the game."""
        if self.lacks_moves:
            raise NotationError(
                gettext(
                    "This record is cut short: it should have {promised} moves and has {count}. "
                    "To open what is there, remove the line that begins 'moves:'.",
                    promised=self.settings["moves"],
                    count=len(self.moves),
                )
            )
        hands = self._dealt_hands()
        saved = self.settings.pop("moves", None) is not None  # `write` always counts the moves
        names = [_read_name(self.names.get(seat, ""), saved=saved) for seat in range(len(hands))]
        throws = [tile for _, play in self.throws for tile in play.tiles]
        if version < self.rules.variant_spec.record_version:
            self.settings["migrated"] = len(self.moves)
        with _on_line(None):
            game = game_class(hands, names=names, throws=throws, **self.settings)
        for number, seat, verb, tiles in self.moves:
            with _on_line(number):
                game.apply(Move(verb, game.ranking.read(tiles, game.hands[seat % len(hands)])), seat)
        thrown = (play for plays in _paragraphs(game) for play in plays if play.verb == "throw")
        for number, play in self.throws:
            with _on_line(number):
                if play != next(thrown, None):
                    raise NotationError(gettext("{seat} has no such throw to make here.", seat=WINDS[play.seat]))
        return game

    def _add_move(self, number: int, seat: int, verb: str, tiles: str) -> None:
        """Note a move, or a throw of the dice, for the replay."""
        if verb == "throw":
            dice = Die.of(int(tiles)) if re.fullmatch("[1-6]", tiles) else notation.tiles(tiles)
            self.throws.append((number, Play(seat, verb, dice)))
        else:
            self.moves.append((number, seat, verb, self._readable(tiles)))

    def _readable(self, tiles: str) -> str:
        """Return the text of some tiles unchanged, or raise a NotationError if it has no reading at all."""
        self.rules.ranking().readings(tiles)
        return tiles

    def _dealt_hands(self) -> list[Tiles]:
        """Read a hand for each seat that the rules have. Refuse a record that has too few seats or too many."""
        seats = range(self.rules.players)
        if missing := [WINDS[seat] for seat in seats if seat not in self.hands]:
            raise NotationError(
                gettext("The record has no hand for {seats}. It may have been cut short.", seats=listing(missing))
            )
        if extra := [WINDS[seat] for seat in (*self.hands, *self.names) if seat not in seats]:
            raise NotationError(
                gettext("These rules seat {count} players, so there is no {seat}.", count=len(seats), seat=extra[0])
            )
        hands = []
        for seat in seats:
            number, tiles = self.hands[seat]
            with _on_line(number):
                hands.append(self.rules.ranking().read(tiles))
        return hands


@contextmanager
def _on_line(number: int | None) -> Iterator[None]:
    """Turn any mistake into a NotationError that says where it is."""
    try:
        yield
    except TienGowError as error:
        text = gettext("Line {number}: {mistake}", number=number, mistake=error) if number else str(error)
        raise NotationError(text) from error


def _set_once(given: dict[Any, Any], key: object, value: object, twice: str) -> None:
    """Store a value, or raise a RepeatedLine with the message `twice` if its key already has one."""
    if key in given:
        raise RepeatedLine(translated(twice))
    given[key] = value


def _read_name(typed: str, *, saved: bool) -> str:
    """Read a player's name without its comment. A name may hold `#`, but a saved one never after two spaces."""
    name = re.split(r"(?:\s\s|\t)[#＃]", typed)[0].strip()
    return name if saved and len(name) <= MAX_NAME else re.split(r"\s#\s", name)[0].strip()


def _read_seat(word: str) -> int:
    """Read a seat that is written as a wind, its initial or its number."""
    if word not in SEATS:
        raise NotationError(
            gettext("{word} is not a seat. Write East, South, West or North, or 0 to 3.", word=quote(word))
        )
    return SEATS[word]


def _read_verb(word: str) -> str:
    """Read a move's verb. People write "East plays" and "East leads" as readily as "East play"."""
    verb = "pass" if word in ("pass", "passes") else word.removesuffix("s")
    if verb == "lead":
        return "play"
    if verb not in VERBS:
        text = gettext("{word} is not a move, such as 'play' or 'discard'.", word=quote(word))
        raise NotationError(sentences(text, suggestion(word, VERBS)))
    return verb


def _read_setting(key: str, value: str) -> object:
    """Read the value of a line such as "term: 2", in the form that `Game` takes."""
    if key not in SETTINGS:
        text = gettext("A record has no setting {word}.", word=quote(key))
        raise NotationError(sentences(text, suggestion(key, (*SETTINGS, *SEATS))))
    if key == "rules":
        return Rules.from_text(value)
    if key in ("banker", "leader"):
        return _read_seat(value.removeprefix("seat").strip())
    if key in ("stacks", "chips"):
        if re.fullmatch("[0-9]{1,9}([ ,;]+[0-9]{1,9})*", value):
            return [int(word) for word in re.split("[ ,;]+", value)]
        wanted = N_("a whole number for each seat")
    elif re.fullmatch("[0-9]{1,9}", value):
        return int(value)
    else:
        wanted = N_("one whole number")
    raise NotationError(
        gettext("'{setting}' takes {wanted}, not {value}.", setting=key, wanted=wanted, value=quote(value))
    )
