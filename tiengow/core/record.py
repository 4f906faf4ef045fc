"""A hand as text that a person can read and write. The format is described in docs/formats.md."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from tiengow.core import notation, pasted
from tiengow.core.errors import NotationError, RulesError, TienGowError, quote, suggestion
from tiengow.core.language import N_, NP_, gettext, translated
from tiengow.core.pasted import SEATS, SETTINGS, VERBS, Lines
from tiengow.core.pasted import heading as heading
from tiengow.core.rules import Rules, checked_rules
from tiengow.core.seats import MAX_NAME, WINDS
from tiengow.core.tiles import Die, Tiles
from tiengow.core.tricks import Move, Play
from tiengow.core.words import listing, sentences

if TYPE_CHECKING:
    from tiengow.core.game import Game

VERSION = 2
"""The newest that can be read. Each game writes the version in which its own rules last changed."""
MAX_RECORD = 20_000

SEVERAL = N_("That text holds more than one record or link, and they differ. Open one at a time.")
_KINDS = {"record": NP_("a kind of text", "record"), "match": NP_("a kind of text", "match")}
_MOST_COPIES = 20
_MOST_REMARKS = 500
_SEAT = r"(?:seat ?)?(\w+)"


class _Recorded(Protocol):
    def to_record(self) -> str: ...


_R = TypeVar("_R", bound=_Recorded)


def write(game: "Game") -> str:
    """The record of a game."""
    deal = game.start
    lines = [f"Tien Gow record {deal.rules.family.record_version}", f"rules: {deal.rules.to_text()}"]
    lines += [f"banker: {WINDS[deal.banker]}", f"term: {deal.term}"]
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
    """The opening and then each trick, with any throw that came before its lead."""
    tricks = [list(trick.plays) for trick in game.tricks_so_far] + [[]]
    for laid in game.open_hands:
        if laid.throw:
            tricks[laid.trick].insert(0, Play(laid.seat, "throw", Tiles([laid.throw])))
    return [list(game.opening), *tricks]


def read(text: str, make: "Callable[..., Game]") -> "Game":
    """The game that a record describes, wherever it lies in the text. An error names the line."""
    copies = split(numbered_lines(text, "record", MAX_RECORD), "record")
    return the_one(read_lines(lines, make) for lines in copies)


def read_lines(lines: Lines, make: "Callable[..., Game]", *, remarks: bool = True) -> "Game":
    """The game that some numbered lines describe. With `remarks`, other text may follow it, such as a signature."""
    sheet, unread = _sort(body(lines, "record", VERSION), _MOST_REMARKS if remarks else 0)
    # A remark is passed over only where it cannot be a line that was mistyped.
    _refuse(unread, pasted.resembles_a_setting)
    saved = "moves" in sheet.settings  # `write` always counts the moves
    promised = sheet.settings.pop("moves", 0)
    if len(sheet.moves) < promised or len(sheet.hands) < sheet.rules.players:
        _refuse(unread, pasted.resembles_a_move)
    if len(sheet.moves) < promised:
        raise NotationError(
            gettext(
                "This record is cut short: it should have {promised} moves and has {count}. "
                "To open what is there, remove the line that begins 'moves:'.",
                promised=promised,
                count=len(sheet.moves),
            )
        )
    seats, throws = sheet.seats(saved=saved), [tile for _, play in sheet.throws for tile in play.tiles]
    title = heading(lines[0][1])
    if title and title[1] < sheet.rules.family.record_version:
        sheet.settings["migrated"] = len(sheet.moves)
    with on_line(None):
        game = make(**seats, throws=throws, **sheet.settings)
    for number, seat, verb, typed in sheet.moves:
        with on_line(number):
            game.apply(Move(verb, game.ranking.read(typed, game.hands[seat % len(game.hands)])), seat)
    thrown = [play for plays in _paragraphs(game) for play in plays if play.verb == "throw"]
    for at, (number, play) in enumerate(sheet.throws):
        if play not in thrown[at : at + 1]:
            with on_line(number):
                raise NotationError(gettext("{seat} has no such throw to make here.", seat=WINDS[play.seat]))
    if not game.is_over:
        _refuse(unread, pasted.resembles_a_move)
    return game


def numbered_lines(text: str, kind: str, limit: int) -> Lines:
    """The lines of a text of bounded size, from its first heading on, without blanks and comments."""
    if not isinstance(text, str):
        raise NotationError(f"A {kind} is text, not {type(text).__name__}.")
    if len(text) > limit:
        raise NotationError(
            gettext(
                "That is {count:,} characters; a {kind} has at most {most:,}.",
                count=len(text),
                kind=_KINDS[kind],
                most=limit,
            )
        )
    return pasted.lines(text)


def split(lines: Lines, kind: str) -> list[Lines]:
    """The lines of each record or match in a paste. A reply often quotes the same one again."""
    headings = [(at, found[0]) for at, (_, line) in enumerate(lines) if (found := heading(line))]
    if headings[:1] != [(0, kind)]:
        return [lines]
    starts = [at for at, found in headings if found == kind]
    if len(starts) > _MOST_COPIES or (kind == "record" and len(starts) < len(headings)):
        raise NotationError(translated(SEVERAL))
    return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]


def the_one(found: Iterable[_R]) -> _R:
    """The first of some hands or matches, if they are all the same."""
    first, *others = found
    if any(other.to_record() != first.to_record() for other in others):
        raise NotationError(translated(SEVERAL))
    return first


def body(lines: Lines, kind: str, version: int) -> Lines:
    """The lines after the first, which must declare this kind and a version that can be read."""
    found = heading(lines[0][1]) if lines else None
    if not found:
        text = N_("This is not a Tien Gow {kind}: its first line should be '{line}'.")
        raise NotationError(translated(text, kind=_KINDS[kind], line=f"Tien Gow {kind} {version}"))
    if found[0] != kind:
        reader = "Match" if found[0] == "match" else "Game"
        text = N_("This is a Tien Gow {found}, not a {kind}. Open it with {reader}.")
        raise NotationError(translated(text, found=_KINDS[found[0]], kind=_KINDS[kind], reader=f"{reader}.from_record"))
    if found[1] > version:
        text = N_(
            "This {kind} is version {found}, from a newer release; this one reads up to version {version}. "
            "Update Tien Gow to open it."
        )
        raise NotationError(translated(text, kind=_KINDS[kind], found=found[1], version=version))
    return lines[1:]


@contextmanager
def on_line(number: int | None) -> Iterator[None]:
    """Turn any mistake into a NotationError that says where it is."""
    try:
        yield
    except TienGowError as error:
        text = gettext("Line {number}: {mistake}", number=number, mistake=error) if number else str(error)
        raise NotationError(text) from error


class _SortedLines:
    """The lines of a record, sorted into settings, hands, names and moves.

    Tiles are kept as they were typed, since what a name such as Nine means depends on the rules and on the hand.
    """

    def __init__(self) -> None:
        self.settings: dict[str, Any] = {}
        self.hands: dict[int, tuple[int, str]] = {}
        self.names: dict[int, str] = {}
        self.moves: list[tuple[int, int, str, str]] = []
        self.throws: list[tuple[int, Play]] = []

    @property
    def rules(self) -> Rules:
        return checked_rules(self.settings.get("rules"))

    def take(self, number: int, line: str) -> None:
        plain = pasted.plain(line)
        if found := re.match(rf"name {_SEAT} ?:", plain):
            _once(
                self.names, _seat(found[1]), re.split("[:：﹕]", line, maxsplit=1)[-1], N_("This name is given twice.")
            )
        elif (found := re.fullmatch(r"([a-z]+) ?[:=] ?(.*)", plain)) and found[1] not in SEATS:
            twice = N_("'{setting}' is given twice.", setting=found[1])
            _once(self.settings, found[1], _setting(found[1], found[2], line), twice)
        elif (found := re.fullmatch(rf"{_SEAT} ?: ?(.*)", plain)) and not re.match("(play|discard)", found[2]):
            _once(self.hands, _seat(found[1]), (number, self._readable(found[2])), N_("This hand is given twice."))
        elif found := re.fullmatch(rf"{_SEAT}:? ([a-z][a-z-]*)(?::? (.*))?", plain):
            seat, verb, typed = _seat(found[1]), _verb(found[2]), found[3] or ""
            if verb == "throw":
                dice = Die.of(int(typed)) if re.fullmatch("[1-6]", typed) else notation.tiles(typed)
                self.throws.append((number, Play(seat, verb, dice)))
            else:
                self.moves.append((number, seat, verb, self._readable(typed)))
        else:
            raise NotationError(
                gettext("{line} is not a setting, a hand or a move such as 'East play 6-6'.", line=quote(line))
            )

    def seats(self, *, saved: bool) -> dict[str, list[Any]]:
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
        for number, typed in map(self.hands.__getitem__, seats):
            with on_line(number):
                hands.append(self.rules.ranking().read(typed))
        return {"hands": hands, "names": [_name(self.names.get(seat, ""), saved=saved) for seat in seats]}

    def _readable(self, typed: str) -> str:
        self.rules.ranking().readings(typed)
        return typed


def _sort(lines: Lines, most_unread: int) -> tuple[_SortedLines, list[tuple[str, NotationError]]]:
    """A sheet of the lines, and those at the end that could not be read, each with the reason."""
    sheet = _SortedLines()
    unread: list[tuple[str, NotationError]] = []
    for number, line in lines:
        try:
            with on_line(number):
                sheet.take(number, line)
        except NotationError as error:
            unread.append((line, error))
            if 0 < most_unread < len(unread):
                limit = gettext("At most {most} lines of other text may follow a record.", most=most_unread)
                raise NotationError(sentences(str(unread[0][1]), limit)) from error
            if most_unread and not isinstance(error.__cause__, _Twice):
                continue
        if unread:
            raise unread[0][1]
    return sheet, unread


def _refuse(unread: list[tuple[str, NotationError]], suspect: Callable[[str], bool]) -> None:
    for line, error in unread:
        if suspect(line):
            raise error


def _name(typed: str, *, saved: bool) -> str:
    """A name may hold `#`. A saved one never has two spaces together, so those always begin a comment."""
    name = re.split(r"(?:\s\s|\t)[#＃]", typed, maxsplit=1)[0].strip()
    return name if saved and len(name) <= MAX_NAME else re.split(r"\s#\s", name, maxsplit=1)[0].strip()


class _Twice(NotationError):
    """A line that reads well, and so is no remark, but says again what another has said."""


def _once(found: dict[Any, Any], key: object, value: object, twice: str) -> None:
    if key in found:
        raise _Twice(translated(twice))
    found[key] = value


def _seat(word: str) -> int:
    if word not in SEATS:
        raise NotationError(
            gettext("{word} is not a seat. Write East, South, West or North, or 0 to 3.", word=quote(word))
        )
    return SEATS[word]


def _verb(word: str) -> str:
    """People write "East plays" and "East leads" as readily as "East play"."""
    verb = "pass" if word in ("pass", "passes") else word.removesuffix("s")
    if verb not in (*VERBS, "lead"):
        text = gettext("{word} is not a move, such as 'play' or 'discard'.", word=quote(word))
        raise NotationError(sentences(text, suggestion(word, VERBS)))
    return "play" if verb == "lead" else verb


def _rules(value: str, line: str) -> Rules:
    """A long line may have been wrapped between two words, or in the middle of one."""
    try:
        return Rules.from_text(value)
    except RulesError:
        if "\n" not in line:
            raise
    return Rules.from_text(re.split("[:=]", pasted.plain(line.replace("\n", "")), maxsplit=1)[1])


def _setting(key: str, value: str, line: str) -> object:
    if key not in SETTINGS:
        text = gettext("A record has no setting {word}.", word=quote(key))
        raise NotationError(sentences(text, suggestion(key, (*SETTINGS, *SEATS))))
    if key == "rules":
        return _rules(value, line)
    if key in ("banker", "leader"):
        return _seat(value.removeprefix("seat").strip())
    words, several = re.split("[ ,;]+", value), key in ("stacks", "chips")
    if not all(re.fullmatch("[0-9]{1,9}", word) for word in words) or (len(words) > 1 and not several):
        wanted = N_("a whole number for each seat") if several else N_("one whole number")
        raise NotationError(
            gettext("'{setting}' takes {wanted}, not {value}.", setting=key, wanted=wanted, value=quote(value))
        )
    return [int(word) for word in words] if several else int(value)
