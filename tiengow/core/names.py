"""What the tiles and the table words are called. The Simplified forms and readings are machine-generated."""

from typing import NamedTuple

from tiengow.core import kinds
from tiengow.core.display import drawn
from tiengow.core.language import N_, NP_


@drawn
class Name(NamedTuple):
    """One name in English, both scripts and both readings. A form that has no source is empty."""

    english: str
    traditional: str = ""
    simplified: str = ""
    jyutping: str = ""
    pinyin: str = ""


class TileNames(NamedTuple):
    """A face's usual name, Culin's spellings, and its other names."""

    usual: Name
    culin: tuple[str, ...]
    others: tuple[Name, ...]


def compound(english: str, *parts: Name) -> Name:
    """Return the name whose characters and readings are those of `parts`, end to end."""
    _, traditional, simplified, jyutping, pinyin = zip(*parts, strict=True)
    return Name(english, "".join(traditional), "".join(simplified), " ".join(jyutping), " ".join(pinyin))


def _name(english: str, forms: str) -> Name:
    """Make a name from its English and "Traditional|Simplified|Jyutping|Pinyin"."""
    return Name(english, *forms.split("|"))


def _tile_names(english: str, forms: str, culin: str, others: str) -> TileNames:
    """Make a face's names from a row of the table below. In `culin` and `others`, "; " separates the names."""
    aliases = tuple(Name(*other.split("|")) for other in others.split("; "))
    return TileNames(_name(english, forms), tuple(culin.split("; ")), aliases)


_BIG_HEAD_SIX = "Big Head Six|大頭六|大头六"
_NINE = _tile_names(N_("Nine"), "雜九|杂九|zaap6 gau2|zá jiǔ", "kau", "Nines|九|九|gau2|jiǔ; |紮九|扎九; Chop Gow")
_EIGHT = _tile_names(N_("Eight"), "雜八|杂八|zaap6 baat3|zá bā", "pát", "Eights|八|八|baat3|bā; Chop Bot")
_SEVEN = _tile_names(N_("Seven"), "雜七|杂七|zaap6 cat1|zá qī", "ts'at", "Sevens|七|七|cat1|qī; Chop Chit")
_FIVE = _tile_names(N_("Five"), "雜五|杂五|zaap6 ng5|zá wǔ", "'ng", "Fives|五|五|ng5|wǔ; Chop Ng")

TILE_NAMES = {
    "6-6": _tile_names(N_("Heaven"), "天|天|tin1|tiān", "t'ín", "Sky; Teen"),
    "1-1": _tile_names(N_("Earth"), "地|地|dei6|dì", "tí", "Day"),
    "4-4": _tile_names(N_("Man"), "人|人|jan4|rén", "yan", "People; Mankind; Yun"),
    "3-1": _tile_names(N_("Harmony"), "和|和|wo4|hé", "wo; ngo", "Goose|鵝|鹅|ngo4|é; |爺|爷; Gor"),
    "5-5": _tile_names(N_("Plum Flower"), "梅花|梅花|mui4 faa1|méihuā", "múi", "Plum; |梅牌|梅牌; Mooy"),
    "3-3": _tile_names(
        N_("Long Threes"), "長三|长三|coeng4 saam1|chángsān", "ch'éung sám", "|長衫|长衫; |長牌|长牌; Chong"
    ),
    "2-2": _tile_names(N_("Bench"), "板凳|板凳|baan2 dang3|bǎndèng", "pán táng", "Board; Bon"),
    "6-5": _tile_names(
        N_("Tiger's Head"), "虎頭|虎头|fu2 tau4|hǔtóu", "fú t'au", "Axe|斧頭|斧头|fu2 tau2|fǔtóu; Hatchet; Foo"
    ),
    "6-4": _tile_names(
        N_("Red Head Ten"),
        "紅頭十|红头十|hung4 tau4 sap6|hóngtóu shí",
        "hung t'au shap",
        "Partition|屏風|屏风|ping4 fung1|píngfēng; Ping",
    ),
    "6-1": _tile_names(N_("Long Leg Seven"), "高腳七|高脚七|gou1 goek3 cat1|gāojiǎo qī", "kò kéuk ts'at", "Tit"),
    "5-1": _tile_names(
        N_("Red Mallet Six"),
        "銅錘六|铜锤六|tung4 ceoi4 luk6|tóngchuí liù",
        "hung ch'ui luk",
        "Mallet Six; |伶冧六|伶冧六|ling4 lam1 luk6; |玲瓏六|玲珑六|ling4 lung4 luk6|línglóng liù; Look; "
        + _BIG_HEAD_SIX,
    ),
    "6-3": _NINE,
    "5-4": _NINE,
    "6-2": _EIGHT,
    "5-3": _EIGHT,
    "5-2": _SEVEN,
    "4-3": _SEVEN,
    "4-2": _tile_names(
        N_("Six"), "大雞|大鸡|daai6 gai1|dàjī", "luk", f"|六|六|luk6|liù; {_BIG_HEAD_SIX}; |大么|大幺; |二四|二四"
    ),
    "4-1": _FIVE,
    "3-2": _FIVE,
    "2-1": _tile_names(
        N_("Three"),
        "三雞|三鸡|saam1 gai1|sānjī",
        "sám; sám kai",
        "Final Three; Three Final; |三|三|saam1|sān; |細雞|细鸡; |細么|细幺; |山雞|山鸡; |丁三|丁三",
    ),
}

PICTURE_NAMES = (
    NP_("a tile of Khorol", "Khorol"),
    N_("Norov"),
    N_("Khas"),
    N_("Khangarid"),
    N_("Sengi"),
    N_("Rat"),
    N_("Ox"),
    N_("Tiger"),
    N_("Rabbit"),
    N_("Dragon"),
    N_("Snake"),
    N_("Horse"),
    N_("Goat"),
    N_("Monkey"),
    N_("Rooster"),
    N_("Dog"),
    N_("Pig"),
)
"""Khorol's tiles, from high to low."""

CIVIL_IN_SETS = {
    "6-6": NP_("in the name of a set", "Heaven"),
    "1-1": NP_("in the name of a set", "Earth"),
    "4-4": NP_("in the name of a set", "Man"),
    "3-1": NP_("in the name of a set", "Harmony"),
}
"""Chinese says 天牌 of one tile, since a bare 天 breaks a sentence, but 雙天 and 天九 of its sets."""

NUMBERS_IN_SETS = {
    9: (NP_("in the name of a set", "Nine"), N_("Nines")),
    8: (NP_("in the name of a set", "Eight"), N_("Eights")),
    7: (NP_("in the name of a set", "Seven"), N_("Sevens")),
    5: (NP_("in the name of a set", "Five"), N_("Fives")),
}
"""By pips, what a set's name calls one military tile, and both. Chinese gives the number alone there: 九, not 雜九."""

FAMILY_SETS: dict[kinds.Kind, tuple[int, int, Name]] = {
    kinds.MIXED_PAIR: (1, 1, Name("")),
    kinds.CIVIL_TRIPLE: (2, 1, _name(N_("Triple civil"), "三文|三文|saam1 man4|sān wén")),
    kinds.MILITARY_TRIPLE: (1, 2, _name(N_("Triple military"), "三武|三武|saam1 mou5|sān wǔ")),
    kinds.QUADRUPLE: (2, 2, _name(N_("Quadruple"), "四|四|sei3|sì")),
}
"""By kind: its civil tiles, its military tiles, and the word that goes before the family's name."""

TERMS = {
    term.english: term
    for term in (
        _name("Playing Heaven and Nine", "打天九|打天九|daa2 tin1 gau2|dǎ tiānjiǔ"),
        _name("Throwing Heaven and Nine", "擲天九|掷天九|zaak6 tin1 gau2|zhì tiānjiǔ"),
        _name("Pan Zhiheng's game", "鬥天九|斗天九|dau3 tin1 gau2|dòu tiānjiǔ"),
        _name("bone tiles", "骨牌|骨牌|gwat1 paai2|gǔpái"),
        _name(N_("civil"), "文子|文子|man4 zi2|wénzi"),
        _name(N_("military"), "武子|武子|mou5 zi2|wǔzi"),
        _name(N_("Supreme"), "至尊|至尊|zi3 zyun1|zhìzūn"),
        _name(N_("Civil Supreme"), "文尊|文尊|man4 zyun1|wénzūn"),
        _name(N_("banker"), "莊家|庄家|zong1 gaa1|zhuāngjiā"),
        _name(N_("stack"), "棟|栋|dung6|dòng"),
        _name(N_("discard"), "墊牌|垫牌|din3 paai4|diànpái"),
        _name(N_("finish"), "結|结|git3|jié"),
        _name(N_("Supreme bonus"), "賀尊|贺尊|ho6 zyun1|hèzūn"),
        _name(N_("Supreme finish"), "包尊|包尊|baau1 zyun1|bāozūn"),
        _name(N_("quadruple bonus"), "四大賀|四大贺|sei3 daai6 ho6|sì dà hè"),
        _name(N_("quadruple finish"), "四大包|四大包|sei3 daai6 baau1|sì dà bāo"),
        _name(N_("low finish"), "么結|幺结|jiu1 git3|yāojié"),
        _name(N_("capture"), "擒|擒|kam4|qín"),
        _name(N_("small slam"), "七支|七支|cat1 zi1|qīzhī"),
        _name(N_("grand slam"), "八支|八支|baat3 zi1|bāzhī"),
        _name("instant win", "例牌|例牌|lai6 paai2|lìpái"),
    )
}
