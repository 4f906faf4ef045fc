"""What a typed name can mean: a tile, a pair or a family's set. A key is a name that has been through `squash`."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations_with_replacement

from tiengow.core import kinds
from tiengow.core.errors import NotationError, nearest
from tiengow.core.language import gettext
from tiengow.core.names import FAMILY_SETS, TERMS
from tiengow.core.tiles import CIVIL_SUPREME, FACES, FAMILIES, FIVES, SUPREME, Tiles, face
from tiengow.core.words import listing

MAX_TEXT = 2000
NUMBERS = ("one", "two", "three", "four", "five", "six")
NUMERALS = dict(zip("一二三四五六么幺", "12345611", strict=True))

# Understood but never shown, unlike the names in `names`. Most come from Pai Gow, which uses the same tiles.
_ALSO = {
    "66": "Twelve",
    "44": "High Eight",
    "31": "High Four, Harmony Four, 合",
    "55": "High Ten, 梅, 梅十",
    "33": "Long Three, High Six, Long Six",
    "22": "Low Four, 長二",
    "65": "Eleven",
    "64": "Low Ten, 紅頭",
    "61": "High Seven, 高腳, 么七",
    "51": "Low Six, 銅錘, 伶冧, 玲瓏, 零霖, 零霖六",
    "63 54": "Mixed Nine, 武九",
    "62 53": "Mixed Eight, Low Eight, 武八, 紮八",
    "52 43": "Mixed Seven, Low Seven, 武七, 紮七",
    "41 32": "Mixed Five, 武五, 紮五",
    "54": "紅九",
    "63": "黑九, 白九",
    "53": "彎八",
    "62": "平八",
    "43": "紅七",
    "52": "黑七, 白七",
    "41": "紅五",
    "32": "黑五, 白五",
    "42": "大雞六, 雜六, 大雜六, 紮六, 武六, 紅六",
    "21": "么雞, 么雞三, 丁雞, 三丁, 雜三, 紮三, 武三, 紅三",
    "55 64": "Ten",
    "51 42": "大頭",
}
_SETS = {
    SUPREME: (*TERMS["Supreme"], "Supreme Treasure", "Gee Joon", "Gee Juen", "至尊寶", "皇帝", "武尊", "猴王", "猴對"),
    CIVIL_SUPREME: TERMS["Civil Supreme"],
}
_PAIR_WORDS = ("pair", "一對", "對")
_BEFORE_A_PAIR = (*_PAIR_WORDS, "pairof", "civilpairof", "militarypairof", "double", "雙", "一雙", "孖", "兩隻", "兩張")
_AFTER_A_PAIR = (*_PAIR_WORDS, "civilpair", "militarypair", "對子", "一雙", "bo")
_COUNTS = {"": 2, "two": 2, "three": 3, "four": 4}
_OTHER_FAMILY_WORDS = {
    kinds.MIXED_PAIR: (*_PAIR_WORDS, "pairof"),
    kinds.CIVIL_TRIPLE: ("triple", "三"),
    kinds.MILITARY_TRIPLE: ("triple", "三"),
    kinds.QUADRUPLE: ("quad", "四文武"),
}

_TRADITIONAL, _SIMPLIFIED = (
    "長頭紅腳銅錘瓏雜雞鵝爺風細么紮彎寶雙對兩隻張",
    "长头红脚铜锤珑杂鸡鹅爷风细幺扎弯宝双对两只张",
)
_TO_TRADITIONAL = str.maketrans(_SIMPLIFIED + "鎚槌櫈鷄", _TRADITIONAL + "錘錘凳雞")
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


def fold(text: str) -> str:
    """Drop what typing varies: case, width, accents, apostrophes and invisible marks."""
    if len(text) > MAX_TEXT:
        sizes = {"count": len(text), "most": MAX_TEXT}
        raise NotationError(gettext("That text has {count:,} characters; the limit for tiles is {most:,}.", **sizes))
    plain = unicodedata.normalize("NFKD", text.translate(_MARKS)).translate(_MARKS).casefold()
    return " ".join("".join(sign for sign in plain if unicodedata.category(sign) not in ("Mn", "Cf")).split())


def squash(text: str) -> str:
    """A name in one script and without its spaces, punctuation or tones, for looking it up."""
    return re.sub(r"(?<=[a-z])[1-6]|[\W_]", "", fold(text)).translate(_TO_TRADITIONAL)


def faces(key: str) -> Tiles:
    """The faces that one tile with this name, or these two digits or numerals, could have."""
    key = key if key in _index() else key.removesuffix("牌")
    if re.fullmatch("[1-6]{2}", digits := "".join(NUMERALS.get(sign, sign) for sign in key)):
        return Tiles((face(*map(int, digits)),))
    named = _index()[key][1] if key in _index() else []
    return Tiles(group[0] for group in named if len(group) == 1)


def meanings(key: str) -> list[Tiles]:
    """Each group of tiles that a name could stand for."""
    if key.endswith("s") and len(equals := faces(key[:-1])) > 1:  # "Nines" is both of them
        return _several(equals, 2)
    if key in _index():
        return _index()[key][1]
    if single := faces(key):
        return [Tiles((each,)) for each in single]
    return list(_family_sets(key)) or next(filter(None, _pairs(key)), [])


def containing(key: str) -> Tiles:
    """The faces that have these letters in a name, or in the start of a set's name."""
    entries = ((name, group) for name, (_, named) in _index().items() for group in named)
    found = (group for name, group in entries if (key in name if len(group) == 1 else name.startswith(key)))
    return Tiles(sorted({each for group in found for each in group}))


def suggested(typed: str) -> str:
    """A sentence that offers the name this is a slip for, in the script that was typed; empty if none is near."""
    key, index = squash(typed), _index()
    if not key.isascii():
        near = [name for name in index if _one_character_apart(key, name)]
    elif close := nearest(key, (name for name in index if name.isascii() and len(name) > 3), 0.8):
        near = [close]
    else:
        near = [name for name in index if len(key) > 3 and name.startswith(key)]
    if not near or any(index[name][1] != index[near[0]][1] for name in near):
        return ""
    spelling, named = index[near[0]]
    name = str(spelling) if key.isascii() else _in_script_of(typed, near[0])
    return gettext("Did you mean {name} ({tiles})?", name=name, tiles=listing(named))


@cache
def _index() -> dict[str, tuple[str, list[Tiles]]]:
    """Each key, with its usual spelling and what it could mean."""
    index: dict[str, tuple[str, list[Tiles]]] = {}
    for group, spellings in _spellings():
        for spelling in filter(None, spellings):
            named = index.setdefault(squash(spelling), (spelling, []))[1]
            if group not in named:
                named.append(group)
    return index


def _spellings() -> Iterator[tuple[Tiles, Iterable[str]]]:
    for each in FACES:
        yield Tiles((each,)), (*each.names, *each.culin, *(form for alias in each.aliases for form in alias))
    for all_pips, names in _ALSO.items():
        for pips in all_pips.split():
            yield Tiles((face(*map(int, pips)),)), names.split(", ")
    for numeral, digit in NUMERALS.items():
        number = NUMBERS[int(digit) - 1]
        plural = "sixes" if number == "six" else f"{number}s"
        doubles = (f"Double {number}", f"Double {plural}", f"雙{numeral}", f"孖{numeral}")
        yield Tiles((face(int(digit), int(digit)),)), doubles
    yield FIVES, ("雙五", "孖五")
    yield from _SETS.items()


def _several(named: Tiles, count: int) -> list[Tiles]:
    groups = combinations_with_replacement(named, count)
    return [Tiles(group) for group in groups if len({(each.suit, each.rank) for each in group}) == 1]


def _plural(key: str) -> Tiles:
    return (faces(key[:-1]) or faces(key.removesuffix("es"))) if key.endswith("s") and len(key) > 4 else Tiles()


def _rests(key: str, before: Iterable[str], after: Iterable[str]) -> list[str]:
    """What is left of a key without one of these words."""
    rests = [key.removeprefix(word) for word in before] + [key.removesuffix(word) for word in after]
    return [rest for rest in rests if rest and rest != key]


def _pairs(key: str) -> Iterator[list[Tiles]]:
    for rest in _rests(key, _BEFORE_A_PAIR, _AFTER_A_PAIR):
        yield _several(faces(rest) or _plural(rest) or faces(f"{rest}牌"), 2)  # 雙長 is short for 雙長牌
        yield [group for group in _index().get(rest, ("", []))[1] if group in _SETS]
    for word, count in _COUNTS.items():
        if key.startswith(word):
            yield _several(_plural(key.removeprefix(word)), count)


def _family_sets(key: str) -> Iterator[Tiles]:
    for kind, words in _family_words().items():
        civils, militaries, _ = FAMILY_SETS[kind]
        for rest in _rests(key, words, (word for word in words if word not in NUMERALS)):
            for at in range(1, len(rest)):
                if (head := faces(rest[:at])) and (head[0], equals := faces(rest[at:])) in FAMILIES:
                    yield from (Tiles(head * civils + group) for group in _several(equals, militaries))


@cache
def _family_words() -> dict[kinds.Kind, set[str]]:
    """The keys that say which of a family's sets is meant."""
    return {
        kind: {*map(squash, filter(None, (kind, *prefix))), *_OTHER_FAMILY_WORDS[kind]}
        for kind, (_, _, prefix) in FAMILY_SETS.items()
    }


def _one_character_apart(key: str, name: str) -> bool:
    """Sharing only a number or 牌 does not make two names alike."""
    shared = "".join(one for one, other in zip(key, name, strict=False) if one == other)
    return len(key) == len(name) == len(shared) + 1 and bool(shared.strip("一二三四五六七八九十么牌對雙孖大"))


def _in_script_of(typed: str, key: str) -> str:
    """Both scripts, if what was typed could be either."""
    simplified = key.translate(str.maketrans(_TRADITIONAL, _SIMPLIFIED))
    if set(typed) & set(_SIMPLIFIED):
        return simplified
    return key if key == simplified or set(typed) & set(_TRADITIONAL) else f"{key} / {simplified}"
