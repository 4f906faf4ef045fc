"""Read tiles as people type them: by pips, or by any name of a tile or a set."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, TypeAlias

from tiengow.core import lexicon
from tiengow.core.errors import NotationError, quote
from tiengow.core.language import N_, gettext, pgettext, translated
from tiengow.core.lexicon import NUMBERS, NUMERALS, fold, squash
from tiengow.core.tiles import FACES, MILITARY, SET, Tile, Tiles, face, sorted_tiles
from tiengow.core.words import listing, sentences

TileLike: TypeAlias = Tile | str | int | tuple[int, int]
TilesLike: TypeAlias = Tile | str | Iterable[TileLike]

MAX_TEXT = lexicon.MAX_TEXT
MAX_TILES = 64

_LONGEST_NAME = 7
_MOST_READINGS = 100
_TOO_MANY = N_("That is more than {most} tiles, the size of a double set.", most=MAX_TILES)
_FILLERS = frozenset({"and", "with", "a", "an", "the"})
_NUMBER, _NUMERAL = f"({'|'.join(NUMBERS)})", f"([{''.join(NUMERALS)}])"
_DIGITS = {**NUMERALS, **{word: str(at) for at, word in enumerate(NUMBERS, 1)}}
_TOTALS = {str(at): word for at, word in enumerate((*NUMBERS, "seven", "eight", "nine", "ten"), 1)}
# Six and Three are names too, so with only a space between them they stay two tiles.
_PIPS_IN_WORDS = re.compile(
    rf"(?<![\w-])(?:{_NUMERAL}[-:]{_NUMERAL}|{_NUMBER}-{_NUMBER})(?![\w-])"
    rf"|^(?!(?:six|three) (?:six|three)$){_NUMBER} {_NUMBER}$"
)
_TOKEN = re.compile(
    r"""(?P<pips>(?<!\d)\d(?:\ ?[-:+|/.,_x×]\ ?|(?=\d))\d(?!\d)|(?<!\d)\d\ \d(?![-:+]?\d))
      | (?<![a-z])[x×*]\ ?(?P<times>\d+)(?![-:\d])
      | (?P<word>[a-z]+)(?:[1-6](?![-:+]?\d))?
      | (?P<number>\d+)
      | (?P<sign>[^\s!-/:-@\[-`{-~、。·・•「」『』【】〈〉《》〔〕“”同與与及配])""",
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
    """One tile, from its pips ("6-5", "56", (6, 5)) or any of its names ("Heaven", "天", "tin1")."""
    if isinstance(text, Tile):
        return text
    if isinstance(text, tuple | list) and len(text) == 2 and all(type(half) is int for half in text):
        text = "-".join(map(quote, text))
    if type(text) is int:
        text = quote(text)
    if not isinstance(text, str):
        raise NotationError(f"{quote(text)} is not a tile. Write its pips, such as '6-5', or its name.")
    if alone := _halves(text):
        return alone
    found = tiles(text)
    if len(found) > 1 and len(named := lexicon.faces(squash(text))) > 1:
        raise _choices(text, [Tiles((each,)) for each in named])
    if not found:
        raise _unreadable(N_("Expected one tile, but {typed} is empty."), text)
    if len(found) > 4:
        raise _unreadable(N_("Expected one tile, but {typed} is {count} tiles."), text, count=len(found))
    if len(found) > 1:
        template = N_("Expected one tile, but {typed} is {count} tiles ({tiles}).")
        raise _unreadable(template, text, count=len(found), tiles=found)
    return found[0]


def tiles(text: TilesLike) -> Tiles:
    """Tiles in the order given, from one string or from any iterable of strings and tiles."""
    if isinstance(text, Tile):
        return Tiles((text,))
    if isinstance(text, str):
        return only(text, readings(text))
    if not isinstance(text, Iterable) or isinstance(text, bytes):
        raise NotationError(f"{quote(text)} is not a list of tiles. Write them like '6-6 5-4'.")
    group = Tiles(islice((each for item in text for each in _item(item)), MAX_TILES + 1))
    if len(group) > MAX_TILES:
        raise NotationError(translated(_TOO_MANY))
    return group


@lru_cache(maxsize=1024)  # a match names the same few tiles thousands of times
def readings(text: str) -> list[Tiles]:
    """Every list of tiles that a text could be. There are several where a name, such as Nine, leaves a choice."""
    text = _respelt(fold(text))
    words = _words(text)
    if len(words) > MAX_TILES * _LONGEST_NAME:
        raise NotationError(translated(_TOO_MANY))
    if all(word.key.isdecimal() for word in words):
        found = [Tiles(face(*map(int, word.key)) for word in words for _ in range(word.times))]
    else:
        found, read = _divided(text, words)
        if read < len(words):
            raise _unknown(text, words, read)
    if len(found[0]) > MAX_TILES:
        raise NotationError(translated(_TOO_MANY))
    return found


def is_tiles(text: str) -> bool:
    """Whether a text is one tile or more. It spends no time on saying why not."""
    try:
        words = _words(text := _respelt(fold(text)))
        return 0 < len(words) <= MAX_TILES and _divided(text, words)[1] == len(words)
    except NotationError:
        return False


def possible(groups: list[Tiles], held: Tiles) -> list[Tiles]:
    """The readings that can be made from these tiles."""
    return [group for group in groups if all(group.count(each) <= held.count(each) for each in group)]


def only(text: str, groups: list[Tiles], held: Tiles = SET) -> Tiles:
    """The one reading that these tiles allow. If they allow none, one for the caller's own checks to refuse."""
    if len(groups) > 1:
        groups = possible(groups, held) or (possible(groups, SET) or groups)[:1]
    if len(groups) > 1:
        raise _choices(text, groups)
    return groups[0]


def search(text: str) -> Tiles:
    """The faces that could be meant by a whole or partial name, by a number or by pips. Raises if there are none."""
    key = squash(text)
    if key.isdecimal() and len(key) == 1:
        halves = [each for each in FACES if int(key) in (each.high, each.low)]
        found = halves + [each for each in MILITARY if each.pips == int(key)]
    elif key == "10":
        found = [each for each in FACES if each.pips == 10]
    elif alone := _halves(text):
        found = [alone]
    else:
        found = list(lexicon.containing(key) if key else ())
        try:
            found = [each for group in readings(text) for each in group] + found
        except NotationError:
            if not found:
                raise
    if not found:
        raise NotationError(gettext("No tile matches {typed}. Try its pips, such as 6-5.", typed=quote(text.strip())))
    return Tiles(dict.fromkeys(found))


def _halves(text: str) -> Tile | None:
    """Alone, Culin's "five, six" can only mean one tile."""
    halves = [_DIGITS.get(word, word) for word in re.findall(r"\w+", fold(text))]
    if len(halves) == 2 and all(len(half) == 1 and half in "123456" for half in halves):
        return face(*map(int, halves))
    return None


def _item(item: TileLike) -> Iterable[Tile]:
    """One entry of a list, which may itself be several tiles."""
    try:
        return (tile(item),)
    except NotationError:
        if isinstance(item, str) and (several := tiles(item)):
            return several
        raise


def _respelt(text: str) -> str:
    """Pips in digits, Pai Gow's "high 10" in words, and "一對 天" without its space."""
    text = _PIPS_IN_WORDS.sub(lambda found: " {}-{} ".format(*(_DIGITS[n] for n in found.groups() if n)), text)
    text = re.sub(r"\b(high|low|mixed) ?(10|[4-9])(?![-:+]?\d)", lambda found: f"{found[1]} {_TOTALS[found[2]]}", text)
    return text.replace(" ", "") if re.fullmatch(r"一?[對对雙双孖] \w+|\w+ 一?[對对]", text) else text


def _words(text: str) -> list[_Word]:
    words: list[_Word] = []
    end, joined = 0, False
    for token in _TOKEN.finditer(text):
        # Chinese has no spaces within a name, so there a space parts two names.
        gap = text[end : token.start()]
        joined, end = joined and not (gap if token["sign"] else gap.strip(" -_()")), token.end()
        if token["times"]:
            if not words or token["times"] not in ("1", "2", "3", "4"):
                raise _unreadable(N_("{typed} should follow a tile and repeat it up to 4 times."), token[0])
            words[-1] = words[-1]._replace(times=words[-1].times + int(token["times"]) - 1)
            joined = False
        elif token["number"]:
            raise _unreadable(N_("{typed} is not a tile. A tile has two numbers, such as 6-5."), token[0])
        elif token[0] not in _FILLERS:
            key = _pips(token["pips"]) if token["pips"] else token["word"] or squash(token[0]) or token[0]
            words.append(_Word(key, *token.span(), joined))
            joined = True
    return words


def _pips(text: str) -> str:
    one, other = map(int, re.findall(r"\d", text))
    if not (1 <= one <= 6 and 1 <= other <= 6):
        raise NotationError(
            gettext("There is no tile {one}-{other}: each half has from 1 to 6 pips.", one=one, other=other)
        )
    return f"{max(one, other)}{min(one, other)}"


def _divided(text: str, words: list[_Word]) -> tuple[list[Tiles], int]:
    """The readings with the fewest names, so that 銅錘六 is not 銅錘 with 六, and how many words could be read."""
    for run in re.findall(rf"(?<!\w)[{''.join(NUMERALS)}]{{3,}}(?!\w)", text):
        if len(run) % 2 and "二四" not in run:  # 二四 is a name as well, and may stand beside 三
            raise _unreadable(N_("{typed} has a numeral left over. A tile has two, such as 六五."), run)
    reached: dict[int, tuple[int, dict[Tiles, Tiles]]] = {0: (0, {Tiles(): Tiles()})}
    for at in range(len(words)):
        if at not in reached:
            continue
        count, before = reached[at]
        for end, named in _names_from(text, words, at):
            if end not in reached or reached[end][0] > count + 1:
                reached[end] = count + 1, {}
            fewest, found = reached[end]
            if fewest > count:
                for group in (Tiles(head + tail) for head in before.values() for tail in named):
                    found.setdefault(sorted_tiles(group), group)
            if len(found) > _MOST_READINGS:
                raise NotationError(gettext("Too many of those names could mean more than one tile. Write their pips."))
        if len(next(iter(before))) > MAX_TILES:
            raise NotationError(translated(_TOO_MANY))
    return list(reached[max(reached)][1].values()), max(reached)


def _spans(words: list[_Word], at: int) -> Iterator[tuple[int, str]]:
    """Where a name that starts here could end, and its key."""
    for end in range(at + 1, min(at + _LONGEST_NAME, len(words)) + 1):
        yield end, "".join(word.key for word in words[at:end])
        if end < len(words) and not words[end].joined:
            return


def _names_from(text: str, words: list[_Word], at: int) -> Iterator[tuple[int, list[Tiles]]]:
    for end, key in _spans(words, at):
        if not (named := lexicon.meanings(key)):
            continue
        yield end, _repeated(named, words[end - 1].times)
        # The book writes "Nine (6-3)", which is one tile and not two.
        if end < len(words) and not key.isdecimal() and text[words[end - 1].end : words[end].start].strip() == "(":
            for group in named:
                gloss = words[end : end + len(group)]
                if sorted(word.key for word in gloss) == sorted(f"{each.high}{each.low}" for each in group):
                    yield end + len(group), _repeated([group], gloss[-1].times)


def _repeated(named: list[Tiles], times: int) -> list[Tiles]:
    if times > MAX_TILES or len(named) ** times > _MOST_READINGS:
        raise NotationError(gettext("That repeats a name more often than a set allows."))
    groups = named
    for _ in range(times - 1):
        groups = [Tiles(head + tail) for head in groups for tail in named]
    return groups


def _unknown(text: str, words: list[_Word], stuck: int) -> NotationError:
    """Name the words that could not be read, with a name that is near them if there is one."""
    first = next(at for at in range(stuck, -1, -1) if not words[at].joined)
    last = max(end for end, _ in _spans(words, stuck))
    if words[stuck].key.isascii():
        starts = range(max(first, stuck - 3), last)
        spans = [(at, end) for at in starts for end, key in _spans(words, at) if not lexicon.meanings(key)]
        spans = [(at, end) for at, end in spans if stuck < end <= last]
        first = stuck
    else:
        spans = [(first, last), (stuck, last)]
    for at, end in sorted(spans, key=lambda span: span[0] - span[1]):
        typed = text[words[at].start : words[end - 1].end]
        if near := lexicon.suggested(typed):
            return NotationError(sentences(gettext("No tile is called {typed}.", typed=quote(typed)), near))
    typed = text[words[first].start : words[last - 1].end]
    return _unreadable(N_("No tile is called {typed}. Try its pips, such as 6-5."), typed)


def _choices(text: str, groups: list[Tiles]) -> NotationError:
    """Long readings are told apart by only the tiles in which they differ."""
    template = N_("{typed} could mean {choices}. Write the pips of the one you mean.")
    if len(groups[0]) > 4:
        shared = {each: min(group.count(each) for group in groups) for each in FACES}
        groups = [Tiles(each for each in FACES for _ in range(group.count(each) - shared[each])) for group in groups]
        template = N_("Part of {typed} could mean {choices}. Write the pips of the one you mean.")
    shown = [
        gettext("{pips} ({name})", pips=group, name=group[0].name) if len(group) == 1 else str(group)
        for group in groups[:4]
    ]
    choices = listing([*shown, pgettext("further choices", "others")] if len(groups) > 4 else shown)
    return _unreadable(template, text.strip(), choices=choices)


def _unreadable(template: str, typed: str, **fields: object) -> NotationError:
    return NotationError(translated(template, typed=quote(typed), **fields))
