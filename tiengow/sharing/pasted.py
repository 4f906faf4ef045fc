"""Find a record or a match among whatever was pasted with it, and undo what mail and chat did to its lines."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import TypeAlias

from tiengow.core import notation
from tiengow.core.errors import NotationError, RulesError, TienGowError, nearest
from tiengow.core.language import N_, gettext, translated
from tiengow.core.match import Match
from tiengow.core.record import KINDS, SEATS, SETTINGS, VERBS, GameOrMatch, Line, RecordReader, RepeatedLine, heading
from tiengow.core.rules import Rules
from tiengow.core.seats import WINDS
from tiengow.core.words import sentences

SEVERAL = N_("That text holds more than one record or link, and they differ. Open one at a time.")

_NumberedLines: TypeAlias = list[tuple[int, str]]

_MOST_COPIES = 20
_MOST_REMARKS = 500
_LONGEST_MOVE = 200
_WRAPPED_AT = 64
"""Mail wraps at 72 columns or so, less any quoting."""

_INVISIBLE = "\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
_CLOSERS = "`*~\"'”’」』»。.!\ufe0f\ufeff\u200b " + "".join(map(chr, range(0x2700, 0x27C0)))
_SEAT = rf"(?:seat ?)?(?:{'|'.join(SEATS)})"
_KEY = rf"(?:{'|'.join(SETTINGS)}|seed|hands)"
_VERB = rf"(?:{'|'.join(VERBS)}|lead)(?:e?s)?\b"
_HEADING = r"tien ?gow (record|match),? (?:v|version )?([1-9][0-9]{0,5})"
_BEGINS_A_LINE = rf"{_KEY} ?[:=]|(?:name )?{_SEAT} ?:|{_SEAT} {_VERB}"
_PIPS = r"(?<![\d-])\d ?[-:+] ?\d(?![\d-])"


def read(text: str, kind: str, limit: int, parse: Callable[[list[Line]], GameOrMatch]) -> GameOrMatch:
    """Find the "record" or "match" in a text, and `parse` it. It may be there twice, as a reply often quotes it."""
    lines = find_lines(text, kind, limit)
    headings = {index: found[0] for index, line in enumerate(lines) if (found := heading(line.typed))}
    if headings.get(0) != kind:
        return parse(lines)  # which says what is wrong
    starts: list[int] = [index for index, found in headings.items() if found == kind]
    if len(starts) > _MOST_COPIES or (kind == "record" and "match" in headings.values()):
        raise NotationError(translated(SEVERAL))
    copies = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    return only_one(_parse_before_remarks(copy, parse) for copy in copies)


def only_one(found: Iterable[GameOrMatch]) -> GameOrMatch:
    """Return the first of some hands or matches, and raise a NotationError if any other differs from it."""
    first, *others = found
    if any(other.to_record() != first.to_record() for other in others):
        raise NotationError(translated(SEVERAL))
    return first


def find_lines(text: str, kind: str, limit: int) -> list[Line]:
    """Return the lines from the first heading on, without blanks, comment lines, quoting or code fences."""
    if not isinstance(text, str):
        raise NotationError(f"A {kind} is text, not {type(text).__name__}.")
    if len(text) > limit:
        too_long = N_("That is {count:,} characters; a {kind} has at most {most:,}.")
        raise NotationError(translated(too_long, count=len(text), kind=KINDS[kind], most=limit))
    found = _unwrapped(_unquoted(text))
    lines: list[Line] = []
    for (number, line), (_, next_line) in pairwise([*found, (0, "")]):
        if title := _heading_in(line, next_line, first=not lines):
            lines.append(_line(number, title))
        elif not lines and re.fullmatch(r"(?i)hands: ?\d+", line):
            break  # a match that has lost its heading must not open as its first hand
        elif lines and not re.match(r"#|(```+|~~~+)\w*$", line):
            lines.append(_line(number, line))
    if lines:
        return lines
    for number, line in found:
        if re.search(rf"(?i){_HEADING} (?:rules|seed):", line):
            advice = N_("Line {number} is several lines run together. Paste the record again with its line breaks.")
            raise NotationError(translated(advice, number=number))
    return [_line(number, line) for number, line in found if not line.startswith("#")]


def _line(number: int, typed: str) -> Line:
    """Make a `Line` for a record's reader, and mend rules that were wrapped in the middle of a word."""
    text = _plain(typed)
    if "\n" in typed and (rules := re.fullmatch("rules ?[:=] ?(.*)", text)):
        try:
            Rules.from_text(rules[1])
        except RulesError:
            text = _plain(typed.replace("\n", ""))
    return Line(number, typed, text)


def _plain(line: str) -> str:
    """Strip a line of its comment, case, width, invisible marks, and the quotes and emoji that close a message."""
    if not line.isascii():
        line = re.sub(f"[{_INVISIBLE}\U0001f300-\U0001faff]", "", unicodedata.normalize("NFKC", line))
    return " ".join(line.partition("#")[0].lower().split()).rstrip(_CLOSERS)


def _heading_in(line: str, next_line: str, *, first: bool) -> str:
    """Return the heading in a line, or "". Other words, such as a sender, may share it if a record's line is next."""
    if line.isascii() and "gow" not in line.lower():
        return ""  # this spares nearly every line of a long match the slow test
    text = _plain(line.lstrip("# ") if first else line)
    found = re.search(rf"{_HEADING}(?!\.?\d)([^:=]*):?$", text)
    if not found or re.match(_BEGINS_A_LINE, text):
        return ""
    kind, version, words_after = found.groups()
    alone = not line.startswith("#") and not any(map(str.isalnum, text[: found.start()] + words_after))
    return f"Tien Gow {kind} {version}" if alone or re.match(_BEGINS_A_LINE, _plain(next_line)) else ""


# What mail does to lines


def _unquoted(text: str) -> _NumberedLines:
    """Return the lines that are not blank, without the quoting and the invisible marks around them."""
    # Marks that end the heading were added to every line. Any others may belong to a name.
    marked = re.search(rf"Gow (?:record|match) \d{{1,6}}([{_INVISIBLE}]*)", text)
    added = marked[1] if marked else ""
    lines = []
    for number, line in enumerate(text.splitlines(), 1):
        bare = re.sub(rf"^[\s>＞{_INVISIBLE}]*", "", line).rstrip().removesuffix(added).rstrip("\ufeff\u200b").rstrip()
        if bare:
            lines.append((number, bare))
    return lines


def _unwrapped(lines: _NumberedLines) -> _NumberedLines:
    """Put the end of a long comment, hand or `rules:` line back on it, with a newline to mark the place."""
    whole: list[tuple[int, list[str]]] = []
    in_comment = False
    for number, line in lines:
        if whole and _continues(whole[-1][1], line, in_comment=in_comment):
            whole[-1][1].append(line)
        else:
            whole.append((number, [line]))
            in_comment = False
        if re.search(r"\s\s#" if line.lower().startswith("name") else "#", line):
            in_comment = True
    return [(number, "\n".join(parts)) for number, parts in whole]


def _continues(parts: list[str], line: str, *, in_comment: bool) -> bool:
    """Return whether a line is the wrapped end of the comment, `rules:` line or hand that began with `parts`."""
    is_rules = parts[0].lower().startswith("rules")
    if not (in_comment or is_rules or re.match(rf"(?i){_SEAT} ?:", parts[0])):
        return False
    text = _plain(line)
    if not text or re.match(_BEGINS_A_LINE, text) or re.search(_HEADING, text):
        return False
    was_full = len(parts[-1]) + len(line.split()[0]) >= _WRAPPED_AT
    if in_comment:
        return was_full and not (_resembles_a_setting(text) or _resembles_a_move(text))
    if is_rules:
        return (was_full or "=" in text or parts[-1][-1] in ",+-=") and not re.match(r"\w+ ?:", text)
    return len(parts) < 8 and notation.is_tiles(_plain(" ".join([*parts, line])).partition(":")[2])


# What follows a record


def _parse_before_remarks(lines: list[Line], parse: Callable[[list[Line]], GameOrMatch]) -> GameOrMatch:
    """Parse a record or a match without the remarks that follow it, such as a signature.

    A remark that may be a mistyped line is left in, for `parse` to refuse with its reason.
    """
    last_heading = max(index for index, line in enumerate(lines) if heading(line.typed))
    reader = RecordReader()
    remarks: list[Line] = []
    for line in lines[last_heading + 1 :]:
        if _is_remark(reader, line):
            remarks.append(line)
        elif remarks:
            return parse(lines)  # other text among the record's own lines is refused
        if len(remarks) > _MOST_REMARKS:
            limit = gettext("At most {most} lines of other text may follow a record.", most=_MOST_REMARKS)
            try:
                return parse(lines)
            except NotationError as error:
                raise NotationError(sentences(str(error), limit)) from error
    clean = lines[: len(lines) - len(remarks)]
    settings = [line for line in remarks if _resembles_a_setting(line.text)]
    moves = [line for line in remarks if _resembles_a_move(line.text)]
    if reader.lacks_moves or len(reader.hands) < reader.rules.players:
        return parse(clean + settings + moves)
    found = parse(clean + settings)
    last_hand = found.game if isinstance(found, Match) else found
    return parse(clean + moves) if moves and not last_hand.is_over else found


def _is_remark(reader: RecordReader, line: Line) -> bool:
    """Give the reader its next line, and say whether that makes no sense as part of a record."""
    try:
        reader.add(line)
    except TienGowError as error:
        return not isinstance(error, RepeatedLine)
    return False


def _resembles_a_setting(text: str) -> bool:
    """Return whether a line that cannot be read may be a mistyped setting or name."""
    if found := re.fullmatch(rf"([a-z]+) ?[:= ] ?(?:[\d ,]+|{_SEAT})", text):
        return bool(nearest(found[1], SETTINGS, 0.75))
    if found := re.match(rf"([a-z]+) {_SEAT} ?:", text):
        return bool(nearest(found[1], ["name"], 0.75))
    found = re.match("([a-z]+) ?[:=]", text)
    return bool(found and (found[1] in SETTINGS or nearest(found[1], ["rules"], 0.75)))


def _resembles_a_move(text: str) -> bool:
    """Return whether a line that cannot be read may be a mistyped move or hand."""
    if len(text) > _LONGEST_MOVE:
        return bool(re.match(_BEGINS_A_LINE, text))
    if re.fullmatch(rf"\?+|[1-6]{{2}}(?: [1-6]{{2}})*|(?:\w+\W+){{0,2}}{_PIPS}(?:\W+{_PIPS})*\W*", text):
        return True
    words = re.findall(r"[^\W\d]+(?:['’]\w+)?|\d[\d:+-]*", text.removeprefix("seat"))
    cut_off = len(words) == 1 or (len(words) == 2 and any(verb.startswith(words[1]) for verb in VERBS))
    if cut_off and len(words[0]) > 2 and any(wind.startswith(words[0]) for wind in SEATS):
        return True
    # One word may come first, as in "12. East play 6-6", unless the line is a question about a move.
    return _has_two_parts(words) or (not text.endswith("?") and _has_two_parts(words[1:]))


def _has_two_parts(words: list[str]) -> bool:
    """Return whether some words have at least two of the three parts of a move: a seat, a verb and tiles."""
    if len(words) < 2:
        return False
    first, second = words[:2]
    winds = [wind.lower() for wind in WINDS if wind[0].lower() == first[0] and len(first) > 2]
    has_seat = first in SEATS or bool(nearest(first, winds, 0.6))
    has_verb = bool(nearest(second.removesuffix("s"), (*VERBS, "lead"), 0.72))
    if has_seat == has_verb:
        return has_seat
    has_tiles = len(words) < 16 and any(notation.is_tiles(" ".join(words[start:])) for start in (1, 2))
    return has_tiles or bool(re.fullmatch(r"\d[-:+]\d?", words[-1]))
