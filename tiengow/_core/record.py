"""A hand as text that a person can read and write. The format is described in docs/formats.md."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from tiengow._core import notation
from tiengow._core.errors import NotationError, TienGowError, quote, suggestion
from tiengow._core.rules import Rules
from tiengow._core.seats import WINDS
from tiengow._core.tiles import Tiles
from tiengow._core.tricks import Move, Play
from tiengow._core.words import listing

if TYPE_CHECKING:
    from tiengow._core.game import Game

VERSION = 1
MAX_RECORD = 20_000

_SEATS = {word: seat for seat, wind in enumerate(WINDS) for word in (wind.lower(), wind[0].lower(), str(seat))}
_SETTINGS = ("rules", "banker", "term", "stacks", "leader", "chips", "moves")
_SEAT = r"(?:seat ?)?(\w+)"


def write(game: "Game") -> str:
    """The record of a game."""
    deal = game.start
    lines = [f"Tien Gow record {VERSION}", f"rules: {deal.rules.to_text()}", f"banker: {WINDS[deal.banker]}"]
    lines.append(f"term: {deal.term}")
    lines += [f"name {wind}: {name}" for wind, name in zip(WINDS, deal.names, strict=False) if name != wind]
    if any(deal.stacks):
        lines += [f"stacks: {' '.join(map(str, deal.stacks))}", f"leader: {WINDS[deal.leader]}"]
    if deal.chips:
        lines.append(f"chips: {' '.join(map(str, deal.chips))}")
    lines += [f"moves: {len(game.history)}", ""]
    lines += [f"{wind}: {hand}" for wind, hand in zip(WINDS, deal.hands, strict=False)]
    for plays in filter(None, (game.opening, *(trick.plays for trick in (*game.tricks, game.trick) if trick))):
        lines += ["", *(f"{WINDS[seat]} {verb} {tiles}".strip() for seat, verb, tiles in plays)]
    return "\n".join(lines) + "\n"


def read(text: str, make: "Callable[..., Game]") -> "Game":
    """The game that a record describes. An error names the line."""
    return read_lines(numbered_lines(text, "record", MAX_RECORD), make)


def read_lines(lines: list[tuple[int, str]], make: "Callable[..., Game]") -> "Game":
    """The game that some numbered lines describe."""
    sheet = _Sheet()
    for number, line in body(lines, "record", VERSION):
        with on_line(number):
            sheet.take(number, line)
    promised = sheet.settings.pop("moves", 0)
    chosen = [(number, play) for number, play in sheet.plays if play.verb != "throw"]
    if len(chosen) < promised:
        raise NotationError(
            f"This record is cut short: it should have {promised} moves and has {len(chosen)}. "
            "To open what is there, remove the line that begins 'moves:'."
        )
    throws = [(number, play) for number, play in sheet.plays if play.verb == "throw"]
    with on_line(None):
        game = make(**sheet.seats(), throws=[tile for _, play in throws for tile in play.tiles], **sheet.settings)
    for number, play in chosen:
        with on_line(number):
            game.apply(play.move, play.seat)
    thrown = [play for play in game.opening if play.verb == "throw"]
    for at, (number, play) in enumerate(throws):
        if play not in thrown[at : at + 1]:
            raise NotationError(f"Line {number}: {WINDS[play.seat]} has no such throw to make here.")
    return game


def numbered_lines(text: str, kind: str, limit: int) -> list[tuple[int, str]]:
    """The lines of a text of bounded size, without blanks and comments."""
    if not isinstance(text, str):
        raise NotationError(f"A {kind} is text, not {type(text).__name__}.")
    if len(text) > limit:
        raise NotationError(f"That is {len(text):,} characters; a {kind} has at most {limit:,}.")
    stripped = (line.strip().strip("\ufeff\u200b").strip() for line in text.splitlines())
    return [(number, line) for number, line in enumerate(stripped, 1) if line and not line.startswith("#")]


def body(lines: list[tuple[int, str]], kind: str, version: int) -> list[tuple[int, str]]:
    """The lines after the first, which must declare this kind and a version that can be read."""
    found = heading(lines[0][1]) if lines else None
    if not found:
        raise NotationError(f"This is not a Tien Gow {kind}: its first line should be 'Tien Gow {kind} {version}'.")
    if found[0] != kind:
        reader = "Match" if found[0] == "match" else "Game"
        raise NotationError(f"This is a Tien Gow {found[0]}, not a {kind}. Open it with {reader}.from_record.")
    if found[1] > version:
        newer = f"This {kind} is version {found[1]}, from a newer release; this one reads up to version {version}."
        raise NotationError(f"{newer} Update Tien Gow to open it.")
    return lines[1:]


def heading(line: str) -> tuple[str, int] | None:
    """The kind and version that a first line declares."""
    found = re.fullmatch(r"tien ?gow (record|match),? (?:v|version )?([1-9][0-9]{0,5})", _plain(line))
    return (found[1], int(found[2])) if found else None


@contextmanager
def on_line(number: int | None) -> Iterator[None]:
    """Turn any mistake into a NotationError that says where it is."""
    try:
        yield
    except TienGowError as error:
        raise NotationError(f"Line {number}: {error}" if number else str(error)) from error


class _Sheet:
    """The lines of a record, sorted into settings, hands, names and moves."""

    def __init__(self) -> None:
        self.settings: dict[str, Any] = {}
        self.hands: dict[int, Tiles] = {}
        self.names: dict[int, str] = {}
        self.plays: list[tuple[int, Play]] = []

    def take(self, number: int, line: str) -> None:
        plain = _plain(line)
        if found := re.match(rf"name {_SEAT} ?:", plain):
            _once(self.names, _seat(found[1]), re.split("[:：﹕]", line, maxsplit=1)[-1].strip(), "name")
        elif (found := re.fullmatch(r"([a-z]+) ?[:=] ?(.*)", plain)) and found[1] not in _SEATS:
            _once(self.settings, found[1], _setting(found[1], found[2]), found[1])
        elif (found := re.fullmatch(rf"{_SEAT} ?: ?(.*)", plain)) and not re.match("(play|discard)", found[2]):
            _once(self.hands, _seat(found[1]), notation.tiles(found[2]), "hand")
        elif found := re.fullmatch(rf"{_SEAT}:? ([a-z][a-z-]*)(?::? (.*))?", plain):
            move = Move(_verb(found[2]), found[3] or "")
            self.plays.append((number, Play(_seat(found[1]), *move)))
        else:
            raise NotationError(f"{quote(line)} is not a setting, a hand or a move such as 'East play 6-6'.")

    def seats(self) -> dict[str, list[Any]]:
        seats = range(self.settings.get("rules", Rules()).players)
        if missing := [WINDS[seat] for seat in seats if seat not in self.hands]:
            raise NotationError(f"The record has no hand for {listing(missing)}. It may have been cut short.")
        if extra := [WINDS[seat] for seat in (*self.hands, *self.names) if seat not in seats]:
            raise NotationError(f"These rules seat {len(seats)} players, so there is no {extra[0]}.")
        return {"hands": [self.hands[seat] for seat in seats], "names": [self.names.get(seat, "") for seat in seats]}


def _plain(line: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", line).partition("#")[0].lower().split())


def _once(found: dict[Any, Any], key: object, value: object, what: str) -> None:
    if key in found:
        raise NotationError(f"This {what} is given twice." if isinstance(key, int) else f"'{what}' is given twice.")
    found[key] = value


def _seat(word: str) -> int:
    if word not in _SEATS:
        raise NotationError(f"{quote(word)} is not a seat. Write {listing(WINDS)}, or 0 to 3.")
    return _SEATS[word]


def _verb(word: str) -> str:
    """People write "East plays" and "East leads" as readily as "East play"."""
    verb = "pass" if word in ("pass", "passes") else word.removesuffix("s")
    return "play" if verb == "lead" else verb


def _setting(key: str, value: str) -> object:
    if key not in _SETTINGS:
        raise NotationError(f"A record has no setting {quote(key)}.{suggestion(key, (*_SETTINGS, *_SEATS))}")
    if key == "rules":
        return Rules.from_text(value)
    if key in ("banker", "leader"):
        return _seat(value.removeprefix("seat").strip())
    words, several = re.split("[ ,;]+", value), key in ("stacks", "chips")
    if not all(re.fullmatch("[0-9]{1,9}", word) for word in words) or (len(words) > 1 and not several):
        wanted = "a whole number for each seat" if several else "one whole number"
        raise NotationError(f"'{key}' takes {wanted}, not {quote(value)}.")
    return [int(word) for word in words] if several else int(value)
