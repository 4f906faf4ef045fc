"""Find the lines of a record among whatever was pasted with it, and undo what mail and chat did to them."""

import re
import unicodedata
from typing import TypeAlias

from tiengow.core import notation
from tiengow.core.errors import nearest
from tiengow.core.seats import WINDS
from tiengow.core.variants import VARIANTS

Lines: TypeAlias = list[tuple[int, str]]
"""Lines of text, each with its number in what was pasted."""

SEATS = {word: seat for seat, wind in enumerate(WINDS) for word in (wind.lower(), wind[0].lower(), str(seat))}
SETTINGS = ("rules", "banker", "term", "stacks", "leader", "chips", "migrated", "moves")
VERBS = ("play", "discard", *(verb for variant in VARIANTS.values() for verb in variant.verbs))

_WRAPPED_AT = 64
"""Mail wraps at 72 columns or so, less any quoting."""
_LONGEST_MOVE = 200
_INVISIBLE = "\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
_CLOSERS = "`*~\"'”’」』»。.!\ufe0f\ufeff\u200b " + "".join(map(chr, range(0x2700, 0x27C0)))
_SEAT = rf"(?:seat ?)?(?:{'|'.join(SEATS)})"
_KEY = rf"(?:{'|'.join(SETTINGS)}|seed|hands)"
_VERB = rf"(?:{'|'.join(VERBS)}|lead)(?:e?s)?\b"
_HEADING = r"tien ?gow (record|match),? (?:v|version )?([1-9][0-9]{0,5})"
_BEGINS_A_LINE = rf"{_KEY} ?[:=]|(?:name )?{_SEAT} ?:|{_SEAT} {_VERB}"
_PIPS = r"(?<![\d-])\d ?[-:+] ?\d(?![\d-])"


def lines(text: str) -> Lines:
    """The lines from the first heading on, without blanks, comment lines, quoting or code fences."""
    # Marks that end the heading were added to every line. Any others may belong to a name.
    marked = re.search(rf"Gow (?:record|match) \d{{1,6}}([{_INVISIBLE}]*)", text)
    margin, added = re.compile(rf"[\s>＞{_INVISIBLE}]*"), marked[1] if marked else ""
    bare = (margin.sub("", line, count=1).rstrip().removesuffix(added) for line in text.splitlines())
    numbered = ((number, line.rstrip("\ufeff\u200b").rstrip()) for number, line in enumerate(bare, 1))
    found = _unwrapped(_unflowed([(number, line) for number, line in numbered if line]))
    kept: Lines = []
    for (number, line), (_, after) in zip(found, [*found[1:], (0, "")], strict=False):
        if title := _title(line, after, first=not kept):
            kept.append((number, title))
        elif not kept and re.fullmatch(r"(?i)hands: ?\d+", line):
            break  # a match that has lost its heading must not open as its first hand
        elif kept and not re.match(r"#|(```+|~~~+)\w*$", line):
            kept.append((number, line))
    return kept or [(number, line) for number, line in found if not line.startswith("#")]


def heading(line: str) -> tuple[str, int] | None:
    """The kind and version that a first line declares."""
    found = re.fullmatch(_HEADING, plain(line)) if _may_be_a_heading(line) else None
    return (found[1], int(found[2])) if found else None


def plain(line: str) -> str:
    """A line without its comment, case, width, invisible marks, or the quotes and emoji that close a message."""
    if not line.isascii():
        line = re.sub(f"[{_INVISIBLE}\U0001f300-\U0001faff]", "", unicodedata.normalize("NFKC", line))
    return " ".join(line.partition("#")[0].lower().split()).rstrip(_CLOSERS)


def resembles_a_setting(line: str) -> bool:
    """Whether a line that cannot be read may be a mistyped setting or name, rather than a remark."""
    text = plain(line)
    if found := re.fullmatch(rf"([a-z]+) ?[:= ] ?(?:[\d ,]+|{_SEAT})", text):
        return bool(nearest(found[1], SETTINGS, 0.75))
    if found := re.match(rf"([a-z]+) {_SEAT} ?:", text):
        return bool(nearest(found[1], ["name"], 0.75))
    found = re.match("([a-z]+) ?[:=]", text)
    return bool(found and (found[1] in SETTINGS or nearest(found[1], ["rules"], 0.75)))


def resembles_a_move(line: str) -> bool:
    """Whether a line that cannot be read may be a mistyped move or hand: it has two of a seat, a verb and tiles."""
    text = plain(line)
    if len(text) > _LONGEST_MOVE:
        return bool(re.match(_BEGINS_A_LINE, text))
    if re.fullmatch(rf"\?+|[1-6]{{2}}(?: [1-6]{{2}})*|(?:\w+\W+){{0,2}}{_PIPS}(?:\W+{_PIPS})*\W*", text):
        return True
    words = re.findall(r"[^\W\d]+(?:['’]\w+)?|\d[\d:+-]*", text.removeprefix("seat"))
    cut_off = len(words) == 1 or (len(words) == 2 and any(verb.startswith(words[1]) for verb in VERBS))
    if cut_off and len(words[0]) > 2 and any(wind.lower().startswith(words[0]) for wind in WINDS):
        return True
    # One word may come first, as in "12. East play 6-6", unless the line is a question about a move.
    return _has_two_parts(words) or (not text.endswith("?") and _has_two_parts(words[1:]))


def _has_two_parts(words: list[str]) -> bool:
    if len(words) < 2:
        return False
    winds = (wind.lower() for wind in WINDS if wind[0].lower() == words[0][0] and len(words[0]) > 2)
    seat = words[0] in SEATS or bool(nearest(words[0], winds, 0.6))
    verb = bool(nearest(words[1].removesuffix("s"), (*VERBS, "lead"), 0.72))
    if seat == verb:
        return seat
    named = len(words) < 16 and any(notation.is_tiles(" ".join(words[start:])) for start in (1, 2))
    return named or bool(re.fullmatch(r"\d[-:+]\d?", words[-1]))


def _may_be_a_heading(line: str) -> bool:
    """A quick test that spares nearly every line of a long match the slow one."""
    return "gow" in line.lower() or not line.isascii()


def _title(line: str, after: str, *, first: bool) -> str:
    """The heading in a line. Other words may share it, as a sender's name does, if a record's line comes next."""
    if not _may_be_a_heading(line):
        return ""
    text = plain(line.lstrip("# ") if first else line)
    found = re.search(rf"{_HEADING}(?!\.?\d)([^:=]*):?$", text)
    if not found or re.match(_BEGINS_A_LINE, text):
        return ""
    alone = not line.startswith("#") and not any(map(str.isalnum, text[: found.start()] + found[3]))
    return f"Tien Gow {found[1]} {found[2]}" if alone or re.match(_BEGINS_A_LINE, plain(after)) else ""


def _unflowed(found: Lines) -> Lines:
    """Break a record again if its lines were run together. A comment would have no end, so there must be none."""
    run_on = re.compile(rf"{_HEADING} (?:rules|seed):", re.IGNORECASE)
    flowed = any(run_on.search(line) and not line.startswith("name ") for _, line in found)
    if not flowed or any("#" in line for _, line in found):
        return found
    paragraphs: list[tuple[int, list[str]]] = []
    for number, line in found:
        if not paragraphs or number > paragraphs[-1][0] + len(paragraphs[-1][1]):
            paragraphs.append((number, []))
        paragraphs[-1][1].append(line if line.endswith("-") else f"{line} ")
    wind = "|".join(WINDS)
    starts = rf"(?<!name) (?=Tien Gow (?:record|match) \d|{_KEY}:|(?:name )?(?:{wind}):|(?:{wind}) {_VERB})"
    return [(number, line.strip()) for number, parts in paragraphs for line in re.split(starts, "".join(parts))]


def _unwrapped(found: Lines) -> Lines:
    """Put the end of a long comment, hand or `rules:` line back on it, with a newline to mark the place."""
    whole: list[tuple[int, list[str]]] = []
    commented = False
    for number, line in found:
        if whole and _continues(whole[-1][1], line, commented=commented):
            whole[-1][1].append(line)
        else:
            whole.append((number, [line]))
            commented = False
        commented = commented or bool(re.search(r"\s\s#" if line.lower().startswith("name") else "#", line))
    return [(number, "\n".join(parts)) for number, parts in whole]


def _continues(parts: list[str], line: str, *, commented: bool) -> bool:
    begun = re.match(rf"(rules)|{_SEAT} ?:", parts[0], re.IGNORECASE)
    if not (commented or begun) or not (text := plain(line)) or re.match(_BEGINS_A_LINE, text):
        return False
    if re.search(_HEADING, text):
        return False
    full = len(parts[-1]) + len(line.split()[0]) >= _WRAPPED_AT
    if commented:
        return full and not (resembles_a_setting(line) or resembles_a_move(line))
    if begun and begun[1]:
        return (full or "=" in text or parts[-1].endswith(tuple(",+-="))) and not re.match(r"\w+ ?:", text)
    return len(parts) < 8 and notation.is_tiles(plain(" ".join([*parts, line])).partition(":")[2])
