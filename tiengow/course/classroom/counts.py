"""One line of a class's tally, read as people write it: figures, words, tally marks, letters or throws."""

import re
from typing import NamedTuple

from tiengow._core.errors import NotationError, quote
from tiengow._core.tiles import Tile, face

MAX_THROWS = 100_000

_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)
_NUMBERS = {word: number for number, word in enumerate(_WORDS.split())} | {"none": 0, "nil": 0}
_FIVES = "卌正𝍸𝍶"
_STROKES = r"|/\\Il𝍷丨│"
_LABELS = {
    "civil": r"civils?|civ|c|文子?",
    "military": r"military|militaries|mil|m|武子?",
    "total": r"totals?|throws|rolls",
}
_THROW = r"(?<![\w./-])([1-6]) ?[-+&] ?([1-6])(?![\w/-])"
# Numbers that belong to a name or a title: "Pair 3", "Year 8B", "3." or a date.
_NAMING = (
    r"\b(?:pair|group|table|team|year|class|period|lesson|grade|room|form|week|no\.?) ?#?\d+\w*|#\d+"
    r"|^\d+[.):](?= )|\b\d{1,4}[-/.]\d{1,2}[-/.]\d{2,4}\b"
)
_TOKEN = re.compile(
    rf"(?P<naming>{_NAMING})|(?P<share>\d+(?:[.,]\d+)? ?%)"
    r"|(?P<out_of>\bout of\b|\bof(?= ?\d)|(?<=\d) ?/ ?(?=\d))"
    r"|(?P<count>(?:(?<![\w)])(?<!\d )-)?\d+(?:\.\d+)?(?=[cm]\b|civ|mil|[文武]|\b)"
    rf"|\b(?:{'|'.join(_NUMBERS)})\b"
    rf"|(?-i:(?<![^\W{_FIVES}])(?:[{_FIVES}{_STROKES}]+(?![^\W{_FIVES}]) ?)+))"
    + "".join(rf"|(?P<{role}>(?<![^\W\d])(?:{words})(?![^\W\d]))" for role, words in _LABELS.items())
    + r"|(?P<word>#[\w/]+!|\w[\w'’]*(?:\+\d+)?|[?~<>])",
    re.IGNORECASE,
)


class Line(NamedTuple):
    """What a line says, before the other lines are consulted."""

    name: str
    numbers: list[int]
    """Counts that have no label, in order."""
    labelled: dict[str, int]
    """Counts by "civil", "military" or "total"."""
    throws: tuple[Tile, ...] = ()


def count(text: str) -> int:
    """A whole number, in figures, a word or tally marks."""
    text = text.strip().lstrip("'=+").strip('"')
    if text.casefold() in _NUMBERS:
        return _NUMBERS[text.casefold()]
    if re.fullmatch(rf"[{_FIVES}{_STROKES} ]+", text):
        return sum(5 if mark in _FIVES else 1 for mark in text.replace(" ", ""))
    if not (found := re.fullmatch(r"(\d{1,12})(?:[.,]00?)?", text)):
        raise NotationError(f"{quote(text)} is not a whole number of throws." if text else "A count is missing.")
    if int(found[1]) > MAX_THROWS:
        raise NotationError(f"{text} is over the limit of {MAX_THROWS:,} throws.")
    return int(found[1])


def read_line(text: str) -> Line:
    """A name, if there is one, and then its counts."""
    if listed := _listed(text):
        return listed
    # A spreadsheet's first cell is a name even if it has figures in it.
    cell = re.fullmatch(r'("[^"]*"|[^\t"]*(?=\t))[,;\t]([\d",;\t ]+)', text)
    if cell and re.search(r"[^\W\d]{2}", cell[1]) and len(figures := re.findall(r"\d+", cell[2])) > 1:
        return Line(_name(cell[1]), list(map(count, figures)), {})
    plain = text
    if len(re.findall(r"\d+", text)) > 1:  # beside figures, a lone stroke is a divider or an initial
        plain = re.sub(r"(?<![^\s\d])\|(?![^\s\d])", ",", text)
        plain = re.sub(r"(?<!\S)(?:[Il](?=[\s,;])|/(?= \D))", "_", plain)
    tokens = [token for token in _TOKEN.finditer(plain) if token.lastgroup != "share"]
    start = next((at for at, token in enumerate(tokens) if token.lastgroup == "count"), len(tokens))
    labels = sum(token.lastgroup in ("civil", "military") for token in tokens[start:])
    # "Civil 9" has its label in front, but the M of "Sam M, 9, 11" is an initial.
    before = tokens[start - 1] if 0 < start < len(tokens) else None
    in_front = bool(before and before.lastgroup in ("civil", "military") and (len(before[0]) > 1 or labels == 1))
    rest = tokens[start - in_front :]
    name = _name(text[: rest[0].start()] if rest else text)
    if not name and rest:  # the name may follow the counts, in a cell of its own
        last = max(at for at, token in enumerate(rest) if token.lastgroup not in ("word", "naming"))
        if re.match(r" *[,;\t(]", after := plain[rest[last].end() :]):
            name, rest = _name(after), rest[: last + 1]
    return Line(name, *_counts(rest, in_front))


def _counts(tokens: list[re.Match[str]], in_front: bool) -> tuple[list[int], dict[str, int]]:
    counts: list[tuple[str | None, int]] = []
    waiting = None
    for token in tokens:
        kind = token.lastgroup
        if kind == "count":
            counts.append((waiting, count(token[0])))
            waiting = None
        elif kind == "out_of":
            waiting = "total"
        elif kind in _LABELS:
            if not in_front and counts and counts[-1][0] is None:
                counts[-1] = (kind, counts[-1][1])
            elif kind != "total" and [label for label, _ in counts] == [None, "total"]:  # "9 out of 20 civil"
                counts[0] = (kind, counts[0][1])
            else:
                waiting = kind
        elif token[0].casefold() not in ("and", "x", "were", "in"):
            raise NotationError(f"{quote(token[0])} is among the counts, and is not a number.")
    labelled = {label: number for label, number in counts if label}
    numbers = [number for label, number in counts if not label]
    if len(labelled) + len(numbers) < len(counts):
        raise NotationError("It gives the same count twice. Put each pair on a line of its own.")
    return numbers, labelled


def _listed(text: str) -> Line | None:
    """A line that lists every throw, as dice or as C and M, or that counts one throw: "6-6: 9"."""
    if one := re.fullmatch(rf"{_THROW} *[:,;\t=x×][ \t]*(\d+)[,;\t ]*", text):
        return Line(f"{one[1]}-{one[2]}", [], {}, (face(int(one[1]), int(one[2])),) * count(one[3]))
    if len(found := list(re.finditer(_THROW, text))) > 2:
        if stray := re.search(r"\w[\w-]*", re.sub(_THROW, " ", text[found[0].start() :])):
            raise NotationError(f"{quote(stray[0])} is not a throw of two dice.")
        throws = tuple(face(int(each[1]), int(each[2])) for each in found)
        return Line(_name(text[: found[0].start()]), [], {}, throws)
    if letters := re.search(r"(?:^|(?<=[:,;\t]) *|(?<=\w\w) +)((?:[cm][ ,;\t]*){5,})$", text, re.IGNORECASE):
        suits = letters[1].casefold()
        return Line(_name(text[: letters.start()]), [], {"civil": suits.count("c"), "military": suits.count("m")})
    return None


def _name(text: str) -> str:
    return " ".join(text.replace('"', "").strip(" \t,;:=|-()").split())
