"""Tiles and sets, as players call them."""

import pytest

import tiengow as tg
from tests import markup
from tests.core.scripts import HANDS
from tiengow.activities import TileExplorer, WhoWins

NAMES = {
    "5-4": "四五|五四|四-五|红九|紅九|four five|four-five|Nine (5-4)",
    "6-4": "四六|紅頭|红头|low ten|Low 10",
    "6-3": "三六|六三|黑九|six-three",
    "6-1": "么六|幺六|一六|高脚|high seven",
    "6-6": "天牌|六六|雙六|double sixes|Heaven (6-6)",
    "3-1": "鵝牌|鹅牌|和牌|high four",
    "5-1": "銅錘|铜锤|銅錘六|low six",
    "5-3": "弯八|彎八",
    "5-5": "high ten|High-Ten|梅牌",
    "2-2": "low four",
    "4-4": "high eight|人牌",
    "5-4 6-4": "四五 四六|四五四六|四五、四六",
    "2-1 4-2": "三 六|丁三配二四|Three Six|三二四",
    "6-6 6-6": "雙天|双天|孖天|對天|天对|一對天|一對 天|天牌一對|pair of Heavens|Heaven pair|double Heaven|two Heavens",
    "3-3 3-3": "雙長|長三對|a pair of Long Threes|pair of 3-3",
    "6-3 5-4": "雙九|雜九對|九九|Nines|pair of Nines|Nine x2|mixed nines",
    "4-2 2-1": "至尊|至尊宝|Supreme|the Supreme pair|Gee Joon|Supreme (4-2 2-1)",
    "5-1 5-1": "文尊|Civil Supreme",
    "6-6 6-3 5-4": "三武天九|天九九|the Heaven Nine military triple",
    "1-1 1-1 6-2 5-3": "四地八|Quadruple Earth Eight|Earth and Eight quad",
    "6-6 6-6 1-1 1-1": "天對地對|雙天雙地",
}


@pytest.mark.parametrize("pips", NAMES)
def test_names_as_players_write_them(pips):
    names = NAMES[pips].split("|")
    assert {name: str(tg.tiles(name)) for name in names} == dict.fromkeys(names, pips)


@pytest.mark.parametrize("rules", tg.Rules.names())
def test_every_name_of_a_set_is_read_as_that_set(rules):
    ranking = tg.Rules.named(rules).ranking()
    for made in tg.leads(rules):
        if len(made.tiles) > 1:
            assert made.tiles in ranking.readings(made.name)


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("天九", "could mean 6-6 6-3 or 6-6 5-4. Write the pips of the one you mean."),
        ("天對地", "could mean 6-6 1-1 1-1 or 6-6 6-6 1-1. Write the pips of the one you mean."),
        ("雙五", "could mean 5-5 (Plum Flower) or 4-1 3-2. Write the pips of the one you mean."),
        ("四五六", "has a numeral left over. A tile has two, such as 六五."),
        ("铜垂六", "Did you mean 铜锤六 (5-1)?"),
        ("銅垂六", "Did you mean 銅錘六 (5-1)?"),
        ("虎投", "Did you mean 虎頭 / 虎头 (6-5)?"),
        ("supream", "Did you mean Supreme (4-2 2-1)?"),
        ("pair of heavan", "Did you mean Heaven (6-6)?"),
        *((far, "Try its pips, such as 6-5.") for far in ("high nine", "红中", "四七", "牌", "unicorn")),
    ],
)
def test_a_refusal_gives_the_choices_or_a_name_that_is_near(text, ending):
    with pytest.raises(tg.NotationError) as refusal:
        tg.tiles(text)
    assert str(refusal.value).endswith(ending)


def test_a_hand_settles_what_a_name_leaves_open():
    game = tg.Game(HANDS)
    with pytest.raises(tg.NotationError, match="6-6 6-3 or 6-6 5-4"):
        game.play("天九")
    record = f"{game.to_record()}East play 6-3\nSouth discard 5-3\nWest discard 4-3\nNorth discard 2-1\n"
    assert str(tg.Game.from_record(f"{record}East play 天九").trick.lead) == "6-6 5-4"
    game = tg.Game.from_record(record)
    game.play("Heaven and Nine")
    game.discard("雙地")
    assert [str(play.tiles) for play in game.trick.plays] == ["6-6 5-4", "1-1 1-1"]


def test_a_game_of_the_family_knows_its_own_sets():
    assert tg.judge(["mare", "stallion"], "bagchen")[0].winner == 1


def test_who_wins_takes_sets_by_name():
    trick = WhoWins()
    for name in ("地八", "Earth and Eight", "至尊", "天九"):
        assert not trick.send("type", tiles=name).problem
    assert trick.html() == WhoWins(["1-1 6-2", "1-1 5-3", "4-2 2-1", "6-6 6-3"]).html()
    assert "could mean" in WhoWins().send("type", tiles="Big Head Six").problem
    assert "the set has only 1" in WhoWins(["Nines"]).send("type", tiles="雙九").problem


@pytest.mark.parametrize(
    ("query", "shown", "faces"),
    [("9", "Nine 6-3", 2), ("７", "Seven 5-2", 2), ("Gee Joon", "Six 4-2", 2), ("孖人", "Man 4-4", 1)],
)
def test_the_explorer_finds_numbers_and_sets(query, shown, faces):
    explorer = TileExplorer().send("search", query)
    assert shown in markup.words(explorer.html()) and explorer.html().count('data-action="pick"') == faces


@pytest.mark.parametrize("query", ["0", "?", "with", "99", "xyzzy"])
def test_a_failed_search_shows_no_tile(query):
    html = TileExplorer().send("search", query).html()
    assert "tg-found" not in html and "tg-warning" in html
