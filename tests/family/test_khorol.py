"""Khorol: its own tiles, each attested rule, and each ruling."""

import pickle
import re
import textwrap
from collections import Counter

import pandas as pd
import pytest

import tiengow as tg
from tests.core.scripts import run
from tests.markup import words
from tests.table.sitter import Sitter
from tiengow import activities, dice, draw, figures, odds
from tiengow.activities.explore.tile_search import search
from tiengow.draw.shapes import LOOKS, tile_shape

NAMES = [
    "Khorol",
    "Norov",
    "Khas",
    "Khangarid",
    "Sengi",
    "Rat",
    "Ox",
    "Tiger",
    "Rabbit",
    "Dragon",
    "Snake",
    "Horse",
    "Goat",
    "Monkey",
    "Rooster",
    "Dog",
    "Pig",
]
RANKING = tg.Rules.named("khorol").ranking()


def ending(*hands, stacks=(4, 3, 3, 3)):
    return tg.Game(hands, rules="khorol", stacks=stacks)


def test_sixty_tiles_in_seventeen_ranks_are_dealt_to_four_and_play_goes_clockwise():
    game = tg.Game.deal(1, "khorol")
    dealt = Counter(tile.name for hand in game.hands for tile in hand)
    assert dealt == dict.fromkeys(NAMES, 4) | dict.fromkeys(["Dragon", "Rooster", "Dog", "Pig"], 2)
    assert [len(hand) for hand in game.hands] == [15] * 4
    assert game.rules.variant_spec.clockwise


def test_dice_choose_the_first_leader():
    assert {tg.Game.deal(seed, "khorol").to_play for seed in range(30)} == {0, 1, 2, 3}


def test_a_lead_is_one_to_four_identical_tiles_and_only_a_higher_set_of_its_size_beats_it():
    leads = tg.leads("khorol")
    assert Counter(lead.size for lead in leads) == {1: 17, 2: 17, 3: 13, 4: 13}
    assert all(len(set(lead.tiles)) == 1 for lead in leads)
    for reply in leads:
        for lead in leads:
            is_higher = NAMES.index(reply.tiles[0].name) < NAMES.index(lead.tiles[0].name)
            assert reply.beats(lead) == (reply.size == lead.size and is_higher)
    assert tg.tile("Rat").beats("Tiger") and not tg.tile("Rat").beats("Rat")


@pytest.mark.parametrize(
    ("plays", "reason", "text"),
    [
        (["Rat", "Tiger"], "lower", "Tiger ranks below Rat."),
        (["Ox Ox", "Ox Ox"], "equal-rank", "The Ox pair only equals its twin, and in a tie the earlier play stands."),
        (["Pig Pig", "Rat Ox"], "not-a-set", "Rat and Ox do not make a set. In Khorol a set is identical tiles."),
    ],
)
def test_a_reply_that_loses_is_told_why(plays, reason, text):
    assert tg.judge(plays, "khorol").verdicts[1] == (False, reason, text)


def test_nobody_must_beat_a_discard_stays_hidden_and_each_scores_the_stacks_won():
    game = ending("Goat Goat", "Rat Rat", "Ox Dog", "Tiger Tiger", stacks=(7, 3, 3, 0))
    run(game, "Goat Goat", "x Rat Rat", "-")
    assert game.view(3).unseen.count("Rat") == 4
    game.play("Tiger pair")
    assert (game.result.totals, game.result.winner, game.result.next_banker) == ((7, 3, 3, 2), 0, 3)


def test_there_is_no_early_death():
    game = run(ending("Goat", "Rat", "Dog", "Pig", stacks=(7, 0, 7, 0)), "Goat", "Rat", "-", "-")
    assert (game.result.stacks, game.result.most_stacks) == ((7, 1, 7, 0), (0, 2))


@pytest.mark.parametrize(
    ("typed", "tiles"),
    [
        (" RAT, ｏｘ;dog", "Rat Ox Dog"),
        ("Хорол mouse sheep", "Khorol Rat Goat"),
        ("ox x2", "Ox Ox"),
        ("pigs", "Pig Pig"),
        ("three oxen", "Ox Ox Ox"),
        ("four Khas", "Khas Khas Khas Khas"),
        ("pair of Tigers", "Tiger Tiger"),
        ("雙鼠", "Rat Rat"),
        ("龙馬", "Dragon Horse"),
        ("Tiger's Head", "6-5"),
        ("猴王 三雞 虎頭", "4-2 2-1 2-1 6-5"),
    ],
)
def test_tiles_are_typed_by_name_and_no_domino_loses_its_own(typed, tiles):
    assert str(tg.tiles(typed)) == tiles


@pytest.mark.parametrize("tag", ["en", "zh-Hant"])
def test_every_name_that_is_shown_can_be_typed_and_a_record_is_the_same_in_any_language(tag):
    game = tg.bots.play_out(tg.Game.deal(3, "khorol"), "greedy")
    record = game.to_record()
    with tg.language(tag):
        assert [tg.tile(draw.label(tile)) for tile in RANKING.faces] == list(RANKING.faces)
        assert [tg.combination(lead.name, "khorol") for lead in tg.leads("khorol")] == tg.leads("khorol")
        assert game.to_record() == record


@pytest.mark.parametrize(
    ("typed", "rules", "said"),
    [
        ("Khangard", "khorol", "Did you mean Khangarid?"),
        ("Camel", "khorol", "No tile is called 'camel'. Khorol’s are Khorol, Norov, Khas,"),
        ("2 rats", "khorol", "Khorol’s are"),
        ("17th", "khorol", "Khorol’s are"),
        ("6-6", "khorol", "6-6 is not a tile of Khorol."),
        ("Pig x3", "khorol", "Pig appears 3 times, but the set has only 2."),
        ("Rat", "daaluu", "Rat is not a tile of Daaluu."),
        (["Rat"], "daaluu", "Rat is not a tile of Daaluu."),
        ("Tiger", "hong-kong", "Tiger is not a tile of Hong Kong Tien Gow. Did you mean Tiger's Head (6-5)?"),
    ],
)
def test_a_wrong_name_is_refused_in_the_game_s_own_terms(typed, rules, said):
    with pytest.raises(tg.TienGowError, match=re.escape(said)):
        tg.combination(typed, rules)


@pytest.mark.parametrize(
    "needs_pips",
    [
        dice.ways,
        dice.chance,
        dice.outright,
        dice.edge_after,
        dice.Game().throw,
        draw.dice,
        odds.holding,
        activities.TileExplorer,
        figures.point_tiles,
        lambda tile: tg.Game(tg.Game.deal(1, "bagchen").start.hands, rules="bagchen", throws=tile),
    ],
)
def test_whatever_needs_pips_refuses_a_picture(needs_pips):
    with pytest.raises(tg.TienGowError, match=r"has no pips|is not a tile of"):
        needs_pips("Khorol")


def test_the_search_for_a_domino_finds_no_picture():
    assert search("tiger") == tg.tiles("6-5")


def test_a_tile_is_one_object_through_repr_and_pickle_and_a_hand_goes_into_pandas():
    rat = tg.tile("rat")
    assert repr(rat) == "tile('Rat')" and pickle.loads(pickle.dumps(rat)) is rat
    assert list(pd.DataFrame(RANKING.faces)["face"]) == NAMES


@pytest.mark.parametrize("width", [40, 60, 72])
def test_a_record_whose_long_lines_a_mail_has_wrapped_opens(width):
    game = tg.bots.play_out(tg.Game.deal(3, "khorol"), "greedy")
    lines = (part for line in game.to_record().splitlines() for part in textwrap.wrap(line, width) or [""])
    assert tg.Game.from_record("Here it is:\n" + "\n".join(f"> {line}" for line in lines) + "\n\nAnn") == game


def test_each_tile_has_its_own_picture_with_its_place_and_name_in_every_look():
    pictures = {re.sub("<text.*", "", tile_shape(tile)) for tile in RANKING.faces}
    assert len(pictures) == 17
    assert re.findall(">([^<]+)</text>", draw.tile("Rat")) == ["6th", "Rat"]
    assert {draw.tile("Rat", look) for look in LOOKS} == {draw.tile("Rat")}


def test_it_is_in_the_comparison_but_not_among_the_games_that_judge_dominoes():
    assert "Khorol* 4 60 15 Left" in words(figures.comparison())
    assert "khorol" not in [rules.variant for rules in figures.games()]


def test_nothing_at_the_table_speaks_of_pips_or_names_a_tile_twice():
    sitter = Sitter("khorol")
    said = []
    while not sitter.wait().game.is_over:
        said.append(sitter.send("hint").wait().words)
        sitter.make(sitter.game.legal_moves()[0])
    said += [sitter.press("settle").words, sitter.send("menu").words]
    assert not re.search(rf"\bpips\b|\(({'|'.join(NAMES)})\b|\b0-0\b|Pieces", " ".join(said))


@pytest.mark.slow
def test_the_expert_beats_greedy():
    result = tg.bots.arena(tg.bots.named("expert", seed=1, samples=40), "greedy", hands=24, rules="khorol", seed=1)
    assert result.edge > result.error


@pytest.mark.parametrize("wrong", ["Wolf", "Lion", "Garuda", "Norbu", "Rabit"])
def test_a_wrong_name_in_a_hand_is_the_only_one_that_is_blamed(wrong):
    for hand in tg.Game.deal(3, "khorol").hands:
        for at in range(len(hand)):
            typed = " ".join(map(str, [*hand[:at], wrong, *hand[at + 1 :]]))
            with pytest.raises(tg.NotationError, match=f"No tile is called '{wrong.lower()}'"):
                tg.leads("khorol", hand=typed)
