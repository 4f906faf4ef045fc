"""Read tiles as people type them: by pips, or by any name of a tile or a set."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from itertools import chain, product
from operator import and_
from typing import NamedTuple, TypeAlias

from tiengow.core import lexicon
from tiengow.core.errors import NotationError, quote
from tiengow.core.language import N_, gettext, pgettext, translated
from tiengow.core.lexicon import NUMBERS, NUMERALS, face_of, fold, lookup_key
from tiengow.core.tiles import SET, Tile, Tiles, sorted_tiles, without
from tiengow.core.words import listing, sentences

TileLike: TypeAlias = Tile | str | int | tuple[int, int]
TilesLike: TypeAlias = Tile | str | Iterable[TileLike]

MAX_TILES = 64

_LONGEST_NAME = 7
_MOST_READINGS = 100
_FILLERS = frozenset({"and", "with", "a", "an", "the"})
_NUMBER = f"({'|'.join(NUMBERS)})"
_NUMERAL = f"([{''.join(NUMERALS)}])"
_DIGITS = {**NUMERALS, **{word: str(digit) for digit, word in enumerate(NUMBERS, 1)}}
_TOTALS = {str(total): word for total, word in enumerate((*NUMBERS, "seven", "eight", "nine", "ten"), 1)}
# Six and Three are names too, so with only a space between them they stay two tiles.
_PIPS_IN_WORDS = re.compile(
    rf"(?<![\w-])(?:{_NUMERAL}[-:]{_NUMERAL}|{_NUMBER}-{_NUMBER})(?![\w-])"
    rf"|^(?!(?:six|three) (?:six|three)$){_NUMBER} {_NUMBER}$"
)
_TOKEN = re.compile(
    r"""(?P<pips>(?<!\d)\d(?:\ ?[-:+|/.,_x×]\ ?|(?=\d))\d(?!\d)|(?<!\d)\d\ \d(?![-:+]?\d))  # 6-5, 65, 6 5
      | (?<![a-z])[x×*]\ ?(?P<times>\d+)(?![-:\d])  # x2
      | (?P<word>[a-z]+)(?:[1-6](?![-:+]?\d))?  # heaven, or tin1 with its tone
      | (?P<number>\d+)  # digits that are no tile
      | (?P<sign>[^\s!-/:-@\[-`{-~、。·・•「」『』【】〈〉《》〔〕“”同與与及配])  # any character that is no separator
    """,
    re.VERBOSE,
)


class _Word(NamedTuple):
    """A word, a character or a tile's pips, with its place in the text."""

    key: str
    start: int
    end: int
    joined: bool
    """Whether one name can run on into it from the word before."""
    times: int = 1


def tile(text: TileLike) -> Tile:
    """Read one tile, from its pips ("6-5", "56", (6, 5)) or any of its names ("Heaven", "天", "tin1")."""
    if isinstance(text, Tile):
        return text
    if isinstance(text, tuple | list) and len(text) == 2 and all(type(half) is int for half in text):
        text = "-".join(map(quote, text))
    if type(text) is int:
        text = quote(text)
    if not isinstance(text, str):
        raise NotationError(f"{quote(text)} is not a tile. Write its pips, such as '6-5', or its name.")
    if spelt_out := two_halves(text):
        return spelt_out
    found = tiles(text)
    if len(found) == 1:
        return found[0]
    named = lexicon.faces(lookup_key(text))
    if len(named) > 1:  # "Nines" is a pair, but here it can only mean one of them
        raise _ambiguity_error(text, [Tiles([choice]) for choice in named])
    if not found:
        template = N_("Expected one tile, but {typed} is empty.")
    elif len(found) > 4:
        template = N_("Expected one tile, but {typed} is {count} tiles.")
    else:
        template = N_("Expected one tile, but {typed} is {count} tiles ({tiles}).")
    raise _text_error(template, text, count=len(found), tiles=found)


def domino(text: TileLike) -> Tile:
    """Read a tile that two dice can show, which is any but Khorol's."""
    found = tile(text)
    if not found.pips:
        raise NotationError(gettext("{tile} is a tile of Khorol, and has no pips.", tile=found.name))
    return found


def tiles(text: TilesLike) -> Tiles:
    """Read tiles in the order given, from one string or from any iterable of strings and tiles."""
    if isinstance(text, Tile):
        return Tiles((text,))
    if isinstance(text, str):
        return only_reading(text, readings(text))
    if not isinstance(text, Iterable) or isinstance(text, bytes):
        raise NotationError(f"{quote(text)} is not a list of tiles. Write them like '6-6 5-4'.")
    group: list[Tile] = []
    for item in text:
        group += _tiles_in_item(item)
        _check_count(len(group))
    return Tiles(group)


@lru_cache(maxsize=1024)  # a match names the same few tiles thousands of times
def readings(text: str) -> list[Tiles]:
    """Return every list of tiles that a text could be. A name that leaves a choice, such as Nine, gives several."""
    text = _respelt(fold(text))
    words = _words(text)
    _check_count(len(words) / _LONGEST_NAME)  # the fewest tiles that so many words could name
    if all(word.key.isdecimal() for word in words):  # pips alone need no names looked up
        found = [Tiles(face_of(word.key) for word in words for _ in range(word.times))]
    else:
        found, words_read = _split_into_names(text, words)
        if words_read < len(words):
            raise _unknown_name_error(text, words, words_read)
    _check_count(len(found[0]))
    return found


def is_tiles(text: str) -> bool:
    """Return whether a text is one tile or more. Unlike `readings`, it spends no time on saying why not."""
    try:
        text = _respelt(fold(text))
        words = _words(text)
        return 0 < len(words) <= MAX_TILES and _split_into_names(text, words)[1] == len(words)
    except NotationError:
        return False


def possible(groups: list[Tiles], held: Tiles) -> list[Tiles]:
    """Return the readings that can be made from these tiles."""
    return [group for group in groups if Counter(group) <= Counter(held)]


def only_reading(text: str, groups: list[Tiles], held: Tiles = SET) -> Tiles:
    """Return the one reading of a text that the `held` tiles allow, and raise a NotationError if several are left.

    If they allow none, any reading is returned, for the caller's own checks to refuse.
    """
    if len(groups) > 1:
        groups = possible(groups, held) or (possible(groups, SET) or groups)[:1]
    if len(groups) > 1:
        raise _ambiguity_error(text, groups)
    return groups[0]


def two_halves(text: str) -> Tile | None:
    """Return the tile whose two halves are all that a text has, as in Culin's "five, six"; None for any other text."""
    halves = [_DIGITS.get(word, word) for word in re.findall(r"\w+", fold(text))]
    if len(halves) == 2 and all(len(half) == 1 and half in "123456" for half in halves):
        return face_of("".join(halves))
    return None


def _check_count(count: float) -> None:
    """Raise a NotationError if there are too many tiles."""
    if count > MAX_TILES:
        raise NotationError(gettext("That is more than {most} tiles, the size of a double set.", most=MAX_TILES))


def _tiles_in_item(item: TileLike) -> Iterable[Tile]:
    """Return the tile in one entry of a list, or the tiles if it is a text of several."""
    try:
        return (tile(item),)
    except NotationError:
        if isinstance(item, str) and (several := tiles(item)):
            return several
        raise


def _respelt(text: str) -> str:
    """Rewrite a text with its pips in digits, Pai Gow's "high 10" in words, and "一對 天" without its space."""
    text = _PIPS_IN_WORDS.sub(lambda found: " {}-{} ".format(*(_DIGITS[half] for half in found.groups() if half)), text)
    text = re.sub(r"\b(high|low|mixed) ?(10|[4-9])(?![-:+]?\d)", lambda found: f"{found[1]} {_TOTALS[found[2]]}", text)
    return text.replace(" ", "") if re.fullmatch(r"一?[對对雙双孖] \w+|\w+ 一?[對对]", text) else text


def _words(text: str) -> list[_Word]:
    """Cut a text into words, leaving out its separators and fillers such as "and"."""
    words: list[_Word] = []
    end = 0
    joined = False
    for token in _TOKEN.finditer(text):
        gap = text[end : token.start()]
        end = token.end()
        # Chinese has no spaces within a name, so there a space parts two names.
        if gap.strip(" -_()") or (gap and token["sign"]):
            joined = False
        if token["times"]:
            if not words or token["times"] not in ("1", "2", "3", "4"):
                raise _text_error(N_("{typed} should follow a tile and repeat it up to 4 times."), token[0])
            words[-1] = words[-1]._replace(times=words[-1].times + int(token["times"]) - 1)
            joined = False
        elif token["number"]:
            raise _unknown(N_("{typed} is not a tile. A tile has two numbers, such as 6-5."), token[0])
        elif token[0] not in _FILLERS:
            key = _pips_key(token["pips"]) if token["pips"] else (token["word"] or lookup_key(token[0]) or token[0])
            words.append(_Word(key, *token.span(), joined))
            joined = True
    return words


def _pips_key(text: str) -> str:
    """Return the key of a tile's pips: two digits, the higher first."""
    one, other = map(int, re.findall(r"\d", text))
    if not (1 <= one <= 6 and 1 <= other <= 6):
        raise _unknown(
            N_("There is no tile {one}-{other}: each half has from 1 to 6 pips."), text, one=one, other=other
        )
    return f"{max(one, other)}{min(one, other)}"


def _split_into_names(text: str, words: list[_Word]) -> tuple[list[Tiles], int]:
    """Group words into tiles' names, and return the readings with the count of words that could be read.

    The grouping with the fewest names wins, so that 銅錘六 is one tile and not 銅錘 with 六.
    """
    for run in re.findall(rf"(?<!\w)[{''.join(NUMERALS)}]{{3,}}(?!\w)", text):
        if len(run) % 2 and "二四" not in run:  # 二四 is a name as well, and may stand beside 三
            raise _text_error(N_("{typed} has a numeral left over. A tile has two, such as 六五."), run)
    # By how many words have been read: the fewest names that cover them, and their readings, by sorted tiles.
    fewest = {0: 0}
    found = {0: {Tiles(): Tiles()}}
    for start in range(len(words)):
        if start not in found:
            continue
        names = fewest[start] + 1
        for end, groups in _names_at(text, words, start):
            if end not in fewest or names < fewest[end]:
                fewest[end] = names
                found[end] = {}
            if names == fewest[end]:
                for head, tail in product(found[start].values(), groups):
                    found[end].setdefault(sorted_tiles(head + tail), Tiles(head + tail))
            if len(found[end]) > _MOST_READINGS:
                raise NotationError(gettext("Too many of those names could mean more than one tile. Write their pips."))
        _check_count(len(next(iter(found[start]))))
    words_read = max(found)
    return list(found[words_read].values()), words_read


def _spans(words: list[_Word], start: int) -> Iterator[tuple[int, str]]:
    """Yield each place where a name that starts at this word could end, with that name's key."""
    key = ""
    for end, word in enumerate(words[start : start + _LONGEST_NAME], start + 1):
        if key and not word.joined:
            return
        key += word.key
        yield end, key


def _names_at(text: str, words: list[_Word], start: int) -> Iterator[tuple[int, list[Tiles]]]:
    """Yield each known name that starts at this word: where it ends, and what it could mean."""
    for end, key in _spans(words, start):
        groups = lexicon.meanings(key)
        if not groups:
            continue
        last = words[end - 1]
        yield end, _repeated(groups, last.times)
        # The book writes "Nine (6-3)", which is one tile and not two.
        if end < len(words) and not key.isdecimal() and text[last.end : words[end].start].strip() == "(":
            for group in groups:
                pips = words[end : end + len(group)]
                if sorted(word.key for word in pips) == sorted(f"{member.high}{member.low}" for member in group):
                    yield end + len(group), _repeated([group], pips[-1].times)


def _repeated(groups: list[Tiles], times: int) -> list[Tiles]:
    """Return the meanings of a name that is repeated, as in "Nine x2", given the meanings of the name alone."""
    if times > MAX_TILES or len(groups) ** times > _MOST_READINGS:
        raise NotationError(gettext("That repeats a name more often than a set allows."))
    return [Tiles(chain(*chosen)) for chosen in product(groups, repeat=times)]


def _unknown_name_error(text: str, words: list[_Word], stuck: int) -> NotationError:
    """Return the error for a text that cannot be read from word `stuck` on. It offers a near name if there is one."""
    first = max(index for index in range(stuck + 1) if not words[index].joined)
    last = max(end for end, _ in _spans(words, stuck))
    if words[stuck].key.isascii():
        # The misspelt name may have begun with words that read well alone.
        spans = [
            (start, end)
            for start in range(max(first, stuck - 3), last)
            for end, key in _spans(words, start)
            if stuck < end <= last and not lexicon.meanings(key)
        ]
        first = stuck
        last = next((at for at in range(stuck + 1, last) if lexicon.meanings(words[at].key)), last)
    else:
        spans = [(first, last), (stuck, last)]
    for start, end in sorted(spans, key=lambda span: span[0] - span[1]):  # longest first
        typed = text[words[start].start : words[end - 1].end]
        # "Khangarid lion" is not a misspelling of Khangarid.
        parts = {key for part in range(start, end) for stop, key in _spans(words, part) if stop <= end}
        if near := lexicon.suggest_name(typed, parts):
            return NotationError(sentences(gettext("No tile is called {typed}.", typed=quote(typed)), near))
    typed = text[words[first].start : words[last - 1].end]
    return _unknown(N_("No tile is called {typed}. Try its pips, such as 6-5."), typed)


def _unknown(template: str, typed: str, **fields: object) -> NotationError:
    """Return a `_text_error` that also keeps the typed word, so that a game without pips can give other advice."""
    error = _text_error(template, typed, **fields)
    error.unknown = typed
    return error


def _ambiguity_error(text: str, groups: list[Tiles]) -> NotationError:
    """Return the error for a text with several readings. Long ones are shown by only the tiles in which they differ."""
    template = N_("{typed} could mean {choices}. Write the pips of the one you mean.")
    if len(groups[0]) > 4:
        template = N_("Part of {typed} could mean {choices}. Write the pips of the one you mean.")
        shared = reduce(and_, map(Counter, groups))
        groups = [sorted_tiles(without(group, shared.elements())) for group in groups]
    shown = [
        gettext("{pips} ({name})", pips=group, name=group[0].name) if len(group) == 1 else str(group)
        for group in groups[:4]
    ]
    if len(groups) > 4:
        shown.append(pgettext("further choices", "others"))
    return _text_error(template, text.strip(), choices=listing(shown))


def _text_error(template: str, typed: str, **fields: object) -> NotationError:
    """Return a NotationError from a template, with the typed text quoted in its field `typed`."""
    return NotationError(translated(template, typed=quote(typed), **fields))
