"""What one typed name can mean: a tile, a pair or a family's set. Names are looked up by their `lookup_key`."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator
from functools import cache
from itertools import chain, combinations_with_replacement

from tiengow.core import kinds
from tiengow.core.errors import NotationError, nearest
from tiengow.core.language import gettext
from tiengow.core.names import FAMILY_SETS, TERMS
from tiengow.core.tiles import CIVIL_SUPREME, FACES, FAMILIES, FIVES, PICTURES, SUPREME, Tile, Tiles, by_rank, face
from tiengow.core.words import listing

MAX_TEXT = 2000
NUMBERS = ("one", "two", "three", "four", "five", "six")
NUMERALS = dict(zip("一二三四五六么幺", "12345611", strict=True))
"""The digit for each Chinese numeral that a half of a tile can have."""

# Understood but never shown, unlike the names in `names`. Most come from Pai Gow, which uses the same tiles.
_OTHER_NAMES = {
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
_OTHER_PICTURE_NAMES = {
    "Khorol": "Khorlo Хорол Хорло 霍羅爾",
    "Norov": "諾羅布",
    "Khas": "哈斯",
    "Khangarid": "汗嘎日迪",
    "Sengi": "僧格",
    "Rat": "Mouse 鼠",
    "Ox": "Cow 牛",
    "Tiger": "虎",
    "Rabbit": "Hare 兔",
    "Dragon": "龍 龙",
    "Snake": "蛇",
    "Horse": "馬 马",
    "Goat": "Sheep 羊",
    "Monkey": "猴",
    "Rooster": "Hen 雞",
    "Dog": "狗",
    "Pig": "豬 猪",
}
_ODD_PLURALS = {"khas": "khas", "rats": "rat", "oxen": "ox", "dogs": "dog", "pigs": "pig", "sheep": "sheep"}
_SUPREMES = {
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

_TRADITIONAL = "長頭紅腳銅錘瓏雜雞鵝爺風細么紮彎寶雙對兩隻張"
_SIMPLIFIED = "长头红脚铜锤珑杂鸡鹅爷风细幺扎弯宝双对两只张"
_TO_TRADITIONAL = str.maketrans(_SIMPLIFIED + "鎚槌櫈鷄", _TRADITIONAL + "錘錘凳雞")
_DIE_ONE = 0x2680
_DOMINO_BLANKS = (0x1F031, 0x1F063)
"""Unicode has the dominoes from 0-0 to 6-6 twice: lying and standing."""
_MARKS = {
    **dict.fromkeys(map(ord, "'‘’ʻʼ`´′"), None),
    **dict.fromkeys(map(ord, "‐‑‒–—―−ー"), "-"),
    **{_DIE_ONE + index: f"{index + 1}," for index in range(6)},
    **{blank + index: f" {index // 7}-{index % 7} " for blank in _DOMINO_BLANKS for index in range(49)},
}


def fold(text: str) -> str:
    """Drop what typing varies: case, width, accents, apostrophes and invisible marks."""
    if len(text) > MAX_TEXT:
        raise NotationError(
            gettext(
                "That text has {count:,} characters; the limit for tiles is {most:,}.", count=len(text), most=MAX_TEXT
            )
        )
    plain = unicodedata.normalize("NFKD", text.translate(_MARKS)).translate(_MARKS).casefold()
    return " ".join("".join(char for char in plain if unicodedata.category(char) not in ("Mn", "Cf")).split())


def lookup_key(text: str) -> str:
    """Return a name in lower case or Traditional characters, without its spaces, punctuation or tones."""
    return re.sub(r"(?<=[a-z])[1-6]|[\W_]", "", fold(text)).translate(_TO_TRADITIONAL)


def faces(key: str) -> Tiles:
    """Return the faces that one tile with this name, or these two digits or numerals, could have."""
    if key not in index():
        key = key.removesuffix("牌")
    digits = "".join(NUMERALS.get(char, char) for char in key)
    if re.fullmatch("[1-6]{2}", digits):
        return Tiles([face_of(digits)])
    return Tiles(group[0] for group in index().get(key, []) if len(group) == 1)


def meanings(key: str) -> list[Tiles]:
    """Return each group of tiles that a name could stand for."""
    equals = faces(key[:-1]) if key.endswith("s") else ()
    if len(equals) > 1:  # "Nines" is both of them
        return _groups_of(equals, 2)
    singles = [Tiles([tile]) for tile in faces(key)]
    return index().get(key) or singles or list(_family_sets(key)) or next(filter(None, _like_tiles(key)), [])


def suggest_name(typed: str, besides: Container[str] = ()) -> str:
    """Return a sentence that offers the name that was misspelt, in the script that was typed; "" if none is near.

    A name whose key is in `besides` is not offered.
    """
    key = lookup_key(typed)
    known = index()
    if not key.isascii():
        near = [name for name in known if _one_character_apart(key, name)]
    elif close := nearest(key, (name for name in known if name.isascii() and len(name) > 3), 0.8):
        near = [close]
    else:
        near = [name for name in known if len(key) > 3 and name.startswith(key)]
    if not near or near[0] in besides or any(known[name] != known[near[0]] for name in near):
        return ""
    if key.isascii():
        name = next(str(spelling) for spelling, _ in _spellings() if lookup_key(spelling) == near[0])
    else:
        name = _in_script_of(typed, near[0])
    if known[near[0]][0][0] in PICTURES:
        return gettext("Did you mean {word}?", word=name)
    return gettext("Did you mean {name} ({tiles})?", name=name, tiles=listing(known[near[0]]))


@cache
def index() -> dict[str, list[Tiles]]:
    """Map the key of every known name to the groups of tiles that it could mean."""
    groups_by_key: dict[str, list[Tiles]] = {}
    for spelling, group in _spellings():
        groups = groups_by_key.setdefault(lookup_key(spelling), [])
        if group not in groups:
            groups.append(group)
    return groups_by_key


def _spellings() -> list[tuple[str, Tiles]]:
    """Return every known name with its tiles. The usual spelling of a name comes first."""
    names: list[tuple[Iterable[str], Iterable[Tile]]] = []
    for tile in FACES:
        names.append((chain(tile.names, tile.culin, *tile.aliases), [tile]))
    for tile in PICTURES:
        names.append(((tile.name, *_OTHER_PICTURE_NAMES[tile.name].split()), [tile]))
    for all_pips, others in _OTHER_NAMES.items():
        names += [(others.split(", "), [face_of(pips)]) for pips in all_pips.split()]
    for numeral, digit in NUMERALS.items():
        number = NUMBERS[int(digit) - 1]
        plural = "sixes" if number == "six" else f"{number}s"
        names.append(((f"Double {number}", f"Double {plural}", f"雙{numeral}", f"孖{numeral}"), [face_of(digit * 2)]))
    names.append((("雙五", "孖五"), FIVES))
    names += [(spellings, group) for group, spellings in _SUPREMES.items()]
    return [(spelling, Tiles(group)) for spellings, group in names for spelling in spellings if spelling]


def face_of(digits: str) -> Tile:
    """Return the face for two digits, such as "65"."""
    return face(*map(int, digits))


def _groups_of(tiles: Iterable[Tile], count: int) -> list[Tiles]:
    """Return every group of so many equal tiles that can be chosen from these faces."""
    return [Tiles(group) for group in combinations_with_replacement(tiles, count) if len(by_rank(group)) == 1]


def _plural_faces(key: str) -> Tiles:
    """Return the faces that an English plural, such as "heavens" or "benches", names."""
    if key.endswith("s") and len(key) > 4:
        return faces(key[:-1]) or faces(key.removesuffix("es"))
    return faces(_ODD_PLURALS[key]) if key in _ODD_PLURALS else Tiles()


def _stems(key: str, before: Iterable[str], after: Iterable[str]) -> list[str]:
    """Return what is left of a key without each prefix in `before`, and each suffix in `after`, that it has."""
    stems = [key.removeprefix(word) for word in before] + [key.removesuffix(word) for word in after]
    return [stem for stem in stems if stem and stem != key]


def _like_tiles(key: str) -> Iterator[list[Tiles]]:
    """Yield each way to read a key such as "pairofheavens" or "threebenches", likeliest first. Many are empty."""
    for stem in _stems(key, _BEFORE_A_PAIR, _AFTER_A_PAIR):
        yield _groups_of(faces(stem) or _plural_faces(stem) or faces(f"{stem}牌"), 2)  # 雙長 is short for 雙長牌
        yield [group for group in index().get(stem, []) if group in _SUPREMES]
    for word, count in _COUNTS.items():
        if key.startswith(word):
            yield _groups_of(_plural_faces(key.removeprefix(word)), count)


def _family_sets(key: str) -> Iterator[Tiles]:
    """Yield the sets of one family that a key such as "triplecivilheavennine" or "四天九" could mean."""
    for kind, words in _family_words().items():
        civils, militaries, _ = FAMILY_SETS[kind]
        for stem in _stems(key, words, words - NUMERALS.keys()):
            for split in range(1, len(stem)):
                civil = faces(stem[:split])
                military = civil and faces(stem[split:])
                if military and (civil[0], military) in FAMILIES:
                    yield from (Tiles(civil * civils + group) for group in _groups_of(military, militaries))


@cache
def _family_words() -> dict[kinds.Kind, set[str]]:
    """Map each kind of a family's set to the keys of the words that ask for it, such as "quad"."""
    return {
        kind: {*map(lookup_key, filter(None, (kind, *prefix))), *_OTHER_FAMILY_WORDS[kind]}
        for kind, (_, _, prefix) in FAMILY_SETS.items()
    }


def _one_character_apart(key: str, name: str) -> bool:
    """Return whether two Chinese names differ in one character, and share more than a number or 牌."""
    shared = "".join(one for one, other in zip(key, name, strict=False) if one == other)
    return len(key) == len(name) == len(shared) + 1 and bool(shared.strip("一二三四五六七八九十么牌對雙孖大"))


def _in_script_of(typed: str, key: str) -> str:
    """Return a key in the script that was typed, or in both if that could be either."""
    simplified = key.translate(str.maketrans(_TRADITIONAL, _SIMPLIFIED))
    if set(typed) & set(_SIMPLIFIED):
        return simplified
    return key if key == simplified or set(typed) & set(_TRADITIONAL) else f"{key} / {simplified}"
