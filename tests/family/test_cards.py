"""The three ways to play with a 52-card pack."""

import pytest

import tiengow as tg
from tiengow.draw.cards import PACKS, cards

PRINTED = """
6-6  A♥ A♦    K♠ K♣
1-1  K♥ K♦    Q♠ Q♣
4-4  Q♥ Q♦    J♠ J♣
3-1  10♥ 10♦  9♠ 9♣
5-5  8♥ 8♦    7♠ 7♣
3-3  7♥ 7♦    6♠ 6♣
2-2  6♥ 6♦    5♠ 5♣
6-5  5♥ 5♦    4♠ 4♣
6-4  4♥ 4♦    3♠ 3♣
6-1  3♥ 3♦    2♠ 2♣
5-1  2♥ 2♦    A♠ A♣
6-3  A♠   K♥
5-4  A♣   K♦
6-2  K♠   Q♥
5-3  K♣   Q♦
5-2  Q♠   J♥
4-3  Q♣   J♦
4-2  J♠   10♦
4-1  10♠  9♥
3-2  10♣  9♦
2-1  9♠   8♥
"""


@pytest.mark.parametrize("line", PRINTED.strip().splitlines())
def test_each_tile_has_its_cards(line):
    pips, *expected = line.split()
    assert [*cards(tg.tile(pips), "red-civil"), *cards(tg.tile(pips), "black-civil")] == expected


def test_pagat_s_pack_has_black_civil_tiles_from_the_ace_down():
    black = [f"{rank}♠ {rank}♣" for rank in ["A", "K", "Q", "10", "9", "8", "7", "6", "5", "4", "3"]]
    assert [" ".join(cards(tile, "pagat")) for tile in tg.CIVIL] == black
    red = " ".join(card for tile in tg.MILITARY for card in cards(tile, "pagat"))
    assert red == "A♥ A♦ K♥ K♦ Q♥ Q♦ J♥ 10♥ 10♦ 2♥"


@pytest.mark.parametrize("pack", PACKS)
def test_a_pack_is_32_different_cards_and_a_family_is_one_rank(pack):
    assert len({card for tile in tg.FACES for card in cards(tile, pack)}) == 32
    families = [lead.tiles for lead in tg.leads() if lead.kind == "quadruple"]
    assert [len({card[:-1] for tile in family for card in cards(tile, pack)}) for family in families] == [1] * 4


def test_an_unknown_pack_is_refused_with_the_choices():
    with pytest.raises(tg.RulesError, match="red-civil"):
        cards(tg.tile("6-6"), "tarot")
