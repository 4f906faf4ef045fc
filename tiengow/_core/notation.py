"""Read tiles as people type them: by pips or by any name."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import TypeAlias

from tiengow._core.errors import NotationError, nearest, quote
from tiengow._core.tiles import FACES, Tile, Tiles, face
from tiengow._core.words import listing

TileLike: TypeAlias = Tile | str | int | tuple[int, int]
TilesLike: TypeAlias = Tile | str | Iterable[TileLike]

MAX_TEXT = 2000
MAX_TILES = 64

_NUMBERS = ("one", "two", "three", "four", "five", "six")
_LONGEST_NAME = 5
_FILLERS = frozenset({"and", "with", "a", "an", "the", "同", "與", "与", "及"})
_MARKS = {
    **dict.fromkeys(map(ord, "'‘’ʻʼ`´′"), None),
    **dict.fromkeys(map(ord, "‐‑‒–—―−ー"), "-"),
    **{0x2680 + n: f"{n + 1}," for n in range(6)},
    **{
        first + 7 * one + other: f" {one}-{other} "
        for first in (0x1F031, 0x1F063)
        for one in range(7)
        for other in range(7)
    },
}
_TOKEN = re.compile(
    r"""(?P<pips>(?<!\d)\d(?:\ ?[-:+|/.,_x×]\ ?|(?=\d))\d(?!\d)|(?<!\d)\d\ \d(?![-:+]?\d))
      | (?<![a-z])[x×*]\ ?(?P<times>\d+)(?![-:\d])
      | (?P<word>[a-z]+)(?:[1-6](?![-:+]?\d))?
      | (?P<number>\d+)
      | (?P<sign>[^\s!-/:-@\[-`{-~、。·・•「」『』【】〈〉《》〔〕“”])""",
    re.VERBOSE,
)


def tile(text: TileLike) -> Tile:
    """One tile, from its pips ("6-5", "56", (6, 5)) or any of its names ("Heaven", "天", "tin1")."""
    if isinstance(text, Tile):
        return text
    if isinstance(text, tuple | list) and len(text) == 2 and all(type(half) is int for half in text):
        text = "-".join(map(quote, text))
    if type(text) is int:
        text = quote(text)
    if not isinstance(text, str):
        raise NotationError(f"{quote(text)} is not a tile. Write its pips, such as '6-5', or its name.")
    # Alone, Culin's "five, six" can only mean one tile.
    halves = [str(_NUMBERS.index(word) + 1) if word in _NUMBERS else word for word in re.findall(r"\w+", fold(text))]
    if len(halves) == 2 and all(len(half) == 1 and half in "123456" for half in halves):
        return face(*map(int, halves))
    found = tiles(text)
    if len(found) != 1:
        raise NotationError(f"Expected one tile, but {quote(text)} is {f'{len(found)} tiles' if found else 'empty'}.")
    return found[0]


def tiles(text: TilesLike) -> Tiles:
    """Tiles in the order given, from one string or from any iterable of strings and tiles."""
    if isinstance(text, Tile):
        return Tiles((text,))
    if isinstance(text, str):
        found: Iterable[Tile] = _read(fold(text))
    elif isinstance(text, Iterable) and not isinstance(text, bytes):
        found = (each for item in text for each in _item(item))
    else:
        raise NotationError(f"{quote(text)} is not a list of tiles. Write them like '6-6 5-4'.")
    group = Tiles(islice(found, MAX_TILES + 1))
    if len(group) > MAX_TILES:
        raise NotationError(f"That is more than {MAX_TILES} tiles, the size of a double set.")
    return group


def search(text: str) -> Tiles:
    """The faces that could be meant by a whole or partial name, or by pips. Raises if there are none."""
    key = squash(text)
    if key.isdecimal() and len(key) == 1:
        return Tiles(each for each in FACES if int(key) in (each.high, each.low))
    found = sorted(each for name, (_, named) in _index().items() if key in name for each in named)
    if key in _index():
        found = _index()[key][1] + found
    if not found:
        try:
            found = [tile(text)]
        except NotationError:
            found = list(tiles(text))
    return Tiles(dict.fromkeys(found))


def is_name(text: str) -> bool:
    """Whether some face bears this name."""
    return squash(text) in _index()


def fold(text: str) -> str:
    """Drop what typing varies: case, width, accents, apostrophes and invisible marks."""
    if len(text) > MAX_TEXT:
        raise NotationError(f"That text has {len(text):,} characters; the limit for tiles is {MAX_TEXT:,}.")
    plain = unicodedata.normalize("NFKD", text.translate(_MARKS)).translate(_MARKS).casefold()
    return " ".join("".join(sign for sign in plain if unicodedata.category(sign) not in ("Mn", "Cf")).split())


def squash(text: str) -> str:
    """A name without its spaces, punctuation or tones, for looking it up."""
    return re.sub(r"(?<=[a-z])[1-6]|[\W_]", "", fold(text))


@cache
def _index() -> dict[str, tuple[str, list[Tile]]]:
    """Each squashed name, with its usual spelling and the faces that bear it."""
    index: dict[str, tuple[str, list[Tile]]] = {}
    for each in FACES:
        spellings = [*each.names, *each.culin, *(form for alias in each.aliases for form in alias)]
        if each.high == each.low:
            spellings.append(f"Double {_NUMBERS[each.high - 1]}")
        if each.name.endswith("Threes"):
            spellings.append(each.name[:-1])
        for spelling in filter(None, spellings):
            named = index.setdefault(squash(spelling), (spelling, []))[1]
            if each not in named:
                named.append(each)
    return index


def _item(item: TileLike) -> Iterable[Tile]:
    """One entry of a list, which may itself be several tiles."""
    try:
        return (tile(item),)
    except NotationError:
        if isinstance(item, str) and (several := tiles(item)):
            return several
        raise


def _read(text: str) -> Iterator[Tile]:
    tokens = list(_TOKEN.finditer(text))
    at, last = 0, None
    while at < len(tokens):
        token, used = tokens[at], 1
        if token["pips"]:
            last = _from_pips(token["pips"])
            yield last
        elif token["times"]:
            if last is None or token["times"] not in ("1", "2", "3", "4"):
                raise NotationError(f"{quote(token[0])} should follow a tile and repeat it up to 4 times.")
            yield from [last] * (int(token["times"]) - 1)
        elif token["number"]:
            raise NotationError(f"{quote(token[0])} is not a tile. A tile has two numbers, such as 6-5.")
        elif token[0] not in _FILLERS:
            last, used = _from_name(_phrase(text, tokens[at : at + _LONGEST_NAME]))
            yield last
        at += used


def _from_pips(text: str) -> Tile:
    one, other = map(int, re.findall(r"\d", text))
    if not (1 <= one <= 6 and 1 <= other <= 6):
        raise NotationError(f"There is no tile {one}-{other}: each half has from 1 to 6 pips.")
    return face(one, other)


def _phrase(text: str, tokens: list[re.Match[str]]) -> list[str]:
    """The words up to the next pips or list separator: one name cannot reach past those."""
    words: list[str] = []
    end = tokens[0].start()
    for token in tokens:
        word = token["word"] or token["sign"]
        if not word or text[end : token.start()].strip(" -_()"):
            break
        # Chinese has no spaces within a name, so there a space parts two names.
        if token["sign"] and token.start() > end:
            break
        words.append(word)
        end = token.end()
    return words


def _from_name(words: list[str]) -> tuple[Tile, int]:
    """The tile with the longest name that these words begin with, and how many words that took."""
    for used in range(len(words), 0, -1):
        if entry := _index().get("".join(words[:used])):
            shown, named = entry
            if len(named) > 1:
                choices = listing(f"{each} ({each.name})" for each in named)
                raise NotationError(f"{shown} could mean {choices}. Write the pips of the one you mean.")
            return named[0], used
    gap = " " if words[0].isascii() else ""
    for used in range(len(words), 0, -1):
        if near := nearest("".join(words[:used]), _index()):
            shown, named = _index()[near]
            typed = quote(gap.join(words[:used]))
            raise NotationError(f"No tile is called {typed}. Did you mean {shown} ({listing(named)})?")
    raise NotationError(f"No tile is called {quote(gap.join(words))}. Try its pips, such as 6-5.")
