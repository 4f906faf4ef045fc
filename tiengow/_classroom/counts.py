"""Counts as people write them: figures, words or tally marks, alone in a cell or in a line with their suits."""

import re
import unicodedata
from collections import Counter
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
_MARKS = _FIVES + r"|/\\Il𝍷丨│"
_SUITS = {
    "civil": "civils?|civ|c|文子?",
    "military": "military|militaries|mil|m|武子?",
    "total": "totals?|throws|rolls",
}
_THROW = r"(?<![\w./-])([1-6]) ?[-+&] ?([1-6])(?![\w/-])"
# Each kind of token has a letter, so that the shape of a line can be matched as a word.
_TOKEN = re.compile(
    r"(?P<skip>\d+(?:[.,]\d+)? ?%|\b(?:and|were|in|x)\b|(?<![^\s\d])\|(?= ?\d))"
    r"|(?P<T>\b(?:pair|group|table|team|year|class|period|lesson|grade|room|form|week|no\.?) ?#?\d+\w*|#\d+"
    r"|第?\d+ ?[組组]"
    r"|^\+?\d[\d ()-]{6,18}\d(?=:)"  # a chat names an unknown sender by phone number
    r"|^\d+[.):](?= )|\b\d{1,4}[-/.]\d{1,2}[-/.]\d{2,4}\b|\b\d\d?:\d\d:\d\d\b)"
    r"|(?P<O>\bout of\b|\bof(?= ?\d)|(?<=\d) ?/ ?(?=\d))"
    r"|(?P<N>(?:(?<![\w)])(?<!\d )-)?\d+(?:\.\d+)?(?=[cm]\b|civ|mil|[文武次]|\b)"
    rf"|\b(?:{'|'.join(_NUMBERS)})\b|(?-i:(?![Il/](?![{_MARKS}]))(?:[{_MARKS}]++(?![^\W{_FIVES}]) ?)++))"
    rf"|(?P<S>(?:{'|'.join(_SUITS.values())})(?![^\W\d]))"
    r"|(?P<U>次|times\b)"
    r"|(?P<W>[一-鿿]+|\w[\w'’]*(?:\+\d+)?|[?~<>#])",
    re.IGNORECASE,
)


class WrittenCounts(NamedTuple):
    """A name, and then either plain `numbers` or counts that `say` whether they are civil, military or the total."""

    name: str
    numbers: tuple[str, ...] = ()
    say: tuple[tuple[str, str], ...] = ()
    throws: tuple[tuple[str, int], ...] = ()


def count(text: str) -> int:
    """A whole number, in figures, a word or tally marks."""
    text = unicodedata.normalize("NFKC", text).strip().lstrip("'=+").strip('"')
    if text.casefold() in _NUMBERS:
        return _NUMBERS[text.casefold()]
    if re.fullmatch(rf"[{_MARKS} ]+", text):
        return sum(5 if mark in _FIVES else 1 for mark in text.replace(" ", ""))
    if re.fullmatch(r"\d(\.\d{1,9})?[eE]\+0\d", text):  # a spreadsheet's scientific format
        text = str(float(text))
    if not (found := re.fullmatch(r"(\d{1,12})(?:[.,]0{1,2}| ?次| times)?", text)):
        raise NotationError(f"{quote(text)} is not a whole number of throws." if text else "A count is missing.")
    if int(found[1]) > MAX_THROWS:
        raise NotationError(f"{text} is over the limit of {MAX_THROWS:,} throws.")
    return int(found[1])


def is_count(text: str) -> bool:
    """Whether `count` can read it."""
    try:
        count(text)
    except NotationError:
        return False
    return True


def read_line(text: str) -> WrittenCounts | None:
    """What one written line says; None if its counts are in no known form."""
    if listed := _listed(text):
        return listed
    tokens = [token for token in _TOKEN.finditer(text) if token.lastgroup != "skip"]
    if any(token.lastgroup == "S" for token in tokens):  # with no suit, "20 times" may be what each pair threw
        tokens = [token for token in tokens if token.lastgroup != "U"]
    kinds = "".join(token.lastgroup or "" for token in tokens)
    start = kinds.find("N")
    if start < 0:
        return WrittenCounts(_name(text))
    # A suit may come before its count, but the M of "Sam M 9" is an initial.
    before = tokens[start - 1] if kinds[start - 1 : start] == "S" else None
    initial = before and re.match(r"[cm][ ,;]", text[before.start() :], re.IGNORECASE) and kinds.count("S") == 1
    if before and not initial and re.fullmatch("(SN)+|SNON", kinds[start - 1 :]):
        start -= 1
    name, shape = _name(text[: tokens[start].start()]), kinds[start:]
    numbers = tuple(token[0].strip() for token in tokens[start:] if token.lastgroup == "N")
    suits = [_suit(token[0]) for token in tokens[start:] if token.lastgroup == "S"]
    if re.fullmatch("N+", shape):
        return WrittenCounts(name, numbers)
    if re.fullmatch("S?NS?ONS?", shape):
        suits = [*([suit for suit in suits if suit != "total"] or ["civil"]), "total"]
    elif not re.fullmatch("(SN)+|(NS)+", shape):
        return None
    return (
        WrittenCounts(name, say=tuple(zip(suits, numbers, strict=True)))
        if len(set(suits)) == len(suits) == len(numbers)
        else None
    )


def _suit(word: str) -> str:
    return next(suit for suit, words in _SUITS.items() if re.fullmatch(words, word, re.IGNORECASE))


def _listed(text: str) -> WrittenCounts | None:
    """A line that lists every throw, as dice or as C and M, or that counts one throw: "6-6: 9"."""
    if one := re.fullmatch(rf"{_THROW} *[:,;=x×] *(\d{{1,5}})[, ]*", text):
        return _thrown(f"{one[1]}-{one[2]}", Counter({face(int(one[1]), int(one[2])): int(one[3])}))
    found = list(re.finditer(_THROW, text))
    if len(found) > 2 and not re.search(r"\w", re.sub(_THROW, "", text[found[0].start() :])):
        return _thrown(text[: found[0].start()], Counter(face(int(each[1]), int(each[2])) for each in found))
    if letters := re.search(r"(?:^|(?<=[:,，、;]) *|(?<=\w\w) +)((?:[cm][ ,，、;]*+){5,}+)$", text, re.IGNORECASE):
        civil, military = (str(letters[1].casefold().count(letter)) for letter in "cm")
        return WrittenCounts(_name(text[: letters.start()]), say=(("civil", civil), ("military", military)))
    return None


def _thrown(name: str, throws: Counter[Tile]) -> WrittenCounts:
    civil = sum(times for throw, times in throws.items() if throw.suit == "civil")
    say = ("civil", str(civil)), ("military", str(throws.total() - civil))
    return WrittenCounts(_name(name), say=say, throws=tuple((str(throw), times) for throw, times in throws.items()))


def _name(text: str) -> str:
    return " ".join(text.replace('"', "").strip(" ,，、;:=|-(").split())
