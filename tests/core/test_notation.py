import copy
import itertools
import pickle

import pytest

import tiengow as tg
from tiengow.activities.explore.tile_search import search

SPELLINGS = {
    "6-5": [
        "5-6",
        "6:5",
        "6+5",
        "65",
        "56",
        "[6-5]",
        "(6, 5)",
        "[6|5]",
        "[6 5]",
        "６－５",
        "【６：５】",
        " 6 – 5 ",
        "6 5",
    ],
    "6-6": [
        "Heaven",
        "HEAVEN",
        "天",
        "tin1",
        "tin",
        "tiān",
        "tian1",
        "t'ín",
        "t’in",
        "Sky",
        "Teen",
        "Double six",
        "⚅⚅",
    ],
    "1-1": ["Earth", "地", "dei6", "dì", "tí", "Day", "\ufeffEarth\u200b", "ＥＡＲＴＨ"],
    "4-4": ["Man", "People", "Mankind", "人", "jan4", "rén", "yan", "Yun"],
    "3-1": ["Harmony", "Goose", "和", "鵝", "鹅", "爺", "ngo4", "é", "wo", "Gor", "One, three"],
    "5-5": [
        "plum flower",
        "plum-flower",
        "PlumFlower",
        "plum (flower)",
        "梅花",
        "梅牌",
        "mui4 faa1",
        "mei2hua1",
        "múi",
    ],
    "3-3": ["Long Threes", "long three", "長三", "长三", "長衫", "coeng4 saam1", "chángsān", "ch'éung sám", "Chong"],
    "2-2": ["Bench", "Board", "板凳", "baan2 dang3", "ban deng", "pán táng", "Bon", (2, 2), 22],
    "5-6": ["Tiger's Head", "tigers head", "Axe", "Hatchet", "斧頭", "虎头", "fu2 tau2", "fǔtóu", "hǔtóu", "fú t'au"],
    "6-4": ["Red Head Ten", "紅頭十", "红头十", "屏風", "píngfēng", "Partition", "Ping", "hung t'au shap"],
    "6-1": ["Long Leg Seven", "高腳七", "高脚七", "gou1 goek3 cat1", "gāojiǎo qī", "kò kéuk ts'at", "Tit"],
    "5-1": ["Red Mallet Six", "(Red) Mallet Six", "Mallet Six", "銅錘六", "玲瓏六", "伶冧六", "hung ch'ui luk", "Look"],
    "4-2": ["Six", "大雞", "大鸡", "六", "二四", "大么", "luk", "daai6 gai1", "dàjī"],
    "2-1": ["Three", "Final Three", "three final", "三雞", "三", "細雞", "丁三", "山雞", "sám kai", "sānjī"],
}


@pytest.mark.parametrize("pips", SPELLINGS)
def test_a_tile_is_read_however_it_is_typed(pips):
    assert {spelling: tg.tile(spelling) for spelling in SPELLINGS[pips]} == dict.fromkeys(
        SPELLINGS[pips], tg.tile(pips)
    )


def test_every_name_of_every_tile_finds_it():
    for tile in tg.FACES:
        for name in filter(None, [*tile.names, *tile.culin, *itertools.chain(*tile.aliases)]):
            assert tile in search(name)
            try:
                assert tg.tile(name) is tile
            except tg.NotationError as error:
                assert "could mean" in str(error) and str(tile) in str(error)


@pytest.mark.parametrize(
    "separator", [" ", ",", ", ", ";", "、", "，", "\n", "\r\n", "\t", "/", " | ", " + ", " and ", "　"]
)
def test_lists_take_any_usual_separator(separator):
    for parts in (
        ["6-6", "3-3", "2-1"],
        ["66", "33", "12"],
        ["Heaven", "Long Threes", "Three"],
        ["天", "長三", "三雞"],
    ):
        assert str(tg.tiles(separator.join(parts))) == "6-6 3-3 2-1"


@pytest.mark.parametrize(
    ("text", "pips"),
    [
        ("天地人和", "6-6 1-1 4-4 3-1"),
        ("[6:6][4:5]", "6-6 5-4"),
        ("(6+6)×2, 4+5", "6-6 6-6 5-4"),
        ("Heaven x2 Axe", "6-6 6-6 6-5"),
        ("['6-6', '5-4']", "6-6 5-4"),
        ("tin1 dei6 6-5", "6-6 1-1 6-5"),
        ("Six Three", "4-2 2-1"),
        ("5 5, 3 3; 1 2", "5-5 3-3 2-1"),
        (["6-6 5-4", "Earth"], "6-6 5-4 1-1"),
        ("", ""),
        (["Earth", tg.tile("6-6"), (1, 2)], "1-1 6-6 2-1"),
    ],
)
def test_lists_as_people_write_them(text, pips):
    assert str(tg.tiles(text)) == pips


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Big Head Six", "5-1 .* or 4-2"),
        ("大頭六", "5-1 .* or 4-2"),
        ("Nine", "6-3 .* or 5-4"),
        ("雜八", "6-2 .* or 5-3"),
        ("'ng", "4-1 .* or 3-2"),
        ("Heavan", r"Did you mean Heaven \(6-6\)"),
        ("plum flwer", "Did you mean Plum Flower"),
        ("long leg sevn", "Did you mean Long Leg Seven"),
        ("xyzzy", "No tile is called 'xyzzy'"),
        ("7-1", "from 1 to 6 pips"),
        ("0-3", "from 1 to 6 pips"),
        ("654", "two numbers"),
        ("6", "two numbers"),
        ("6 6-5", "two numbers"),
        ("6-6 5-4", "is 2 tiles"),
        (" ", "is empty"),
        (None, "not a tile"),
        (6.5, "not a tile"),
        ("6-6 x9", "up to 4 times"),
        ("6-6 " * 1000, "limit"),
    ],
)
def test_a_mistake_names_its_cause(text, words):
    with pytest.raises(tg.NotationError, match=words):
        tg.tile(text)


def test_an_endless_list_is_refused():
    with pytest.raises(tg.NotationError, match="more than 64"):
        tg.tiles(itertools.repeat("6-6"))


def test_search_takes_part_of_a_name_or_one_half():
    assert str(search("long")).startswith("3-3 6-1")
    assert str(search("nine")) == "6-3 5-4"
    assert str(search("1")) == "1-1 3-1 6-1 5-1 4-1 2-1"
    assert str(search("5 6")) == "6-5"


def test_the_set():
    assert (len(tg.FACES), len(tg.SET)) == (21, 32)
    assert sum(tile.pips for tile in tg.SET) == 227
    assert sum(tile.red_pips for tile in tg.SET) == 64
    assert [tile.rank for tile in tg.MILITARY] == [1, 1, 2, 2, 3, 3, 4, 5, 5, 6]


def test_a_tile_is_one_unchanging_object():
    tile = tg.tile("6-5")
    assert pickle.loads(pickle.dumps(tile)) is copy.deepcopy(tile) is eval(repr(tile), vars(tg)) is tile
    with pytest.raises(AttributeError):
        tile.rank = 1
