"""Help with rank, the regulars, and the moment at the end of a hand."""

import re

import pytest

import tiengow as tg
from tests.family.tables import double_deal
from tests.markup import words
from tests.table.sitter import Sitter
from tests.table.test_playing import RULE_SETS, ending
from tiengow.activities import Replay


def marked(sitter):
    return re.findall(r'data-value="\d+ (.-.)"[^>]*data-mark="wins"', sitter.html)


def rungs(sitter):
    return [
        words(each) for each in re.findall("<li.*?</li>", sitter.html.partition("tg-ranks")[2].partition("tg-talk")[0])
    ]


@pytest.fixture
def following():
    """North has led the Bench, and the reader holds both suits."""
    return Sitter().open(
        tg.Game.from_record(
            tg.Game(
                ["1-1 5-5 6-5 6-3", "6-4 6-1 5-1 2-1", "6-4 6-1 5-1 4-2", "2-2 3-3 4-1 3-2"],
                stacks=[1, 1, 1, 1],
                leader=3,
                names=["You", "", "", ""],
            ).to_record()
            + "North play 2-2"
        )
    )


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_marked_tiles_are_those_that_can_win_and_every_tile_has_a_place_and_a_ladder(rules):
    sitter = Sitter(rules)
    followed = 0
    while not sitter.game.is_over:
        game = sitter.game
        plays = [move.tiles for move in game.legal_moves() if move.verb == "play"] if game.trick else []
        assert marked(sitter) == [
            t for t in re.findall(r'"\d+ (.-.)"', sitter.html) if any(tg.tile(t) in p for p in plays)
        ]
        followed += bool(plays)
        if len(game.hands[0]) > 1:
            assert re.search(r"(est|\d\w\w) of \d+|class of its own", sitter.choose(game.hands[0][-1:]).effects.say)
        shown = rungs(sitter.press("ranks"))
        assert shown and (not game.trick or not game.trick.best.tiles or any("★ best" in each for each in shown))
        sitter.play(turns=1)
    assert followed


def test_the_hand_is_grouped_by_suit_and_help_can_be_turned_off_for_good(following):
    assert re.findall('class="tg-suit" role="group" aria-label="(\\w+)"', following.html) == ["Civil", "Military"]
    assert marked(following) == ["1-1", "5-5"] and "tg-suit-name" in following.html
    following.press("menu").send("help", "off").press("back")
    for sitter in (following, Sitter(store=following.store)):
        assert marked(sitter) == [] and "tg-suit-name" not in sitter.html
    assert marked(following.send("help", "on")) and following.send("help", "maybe").table.problem


def test_early_death_leaves_no_tile_marked():
    assert marked(ending("6-6", "6-5", "6-1", "2-2", stacks=[0, 3, 2, 2], leader=3)) == []


def test_a_chosen_tile_is_named_and_placed_in_words(following):
    assert "civil single, 5th of 11" in following.choose("5-5").words
    assert following.choose("6-3").effects.say == "Nine (6-3): military single, highest of 6."
    assert 'data-speak="雜九"' in following.html


def test_the_ladder_has_the_best_play_and_the_readers_tiles_and_the_bots_wait(following):
    shown = rungs(following.press("ranks"))
    assert len(shown) == 11
    assert [at for at, each in enumerate(shown) if "yours" in each] == [1, 4, 7] and "★ best" in shown[6]
    following.choose("5-5").press("move", "play")
    assert rungs(following) == []
    moves = len(following.press("ranks").game.history)
    assert len(following.send("step").game.history) == moves and following.press("ranks").effects.later


@pytest.mark.parametrize(("rules", "aim"), [("bagchen", "take the last trick"), ("daaluu", "win the most stacks")])
def test_the_aim_is_on_the_table(rules, aim):
    assert f"Aim: {aim}" in Sitter(rules).words


def test_the_regulars_sit_in_for_bots_and_stay_out_of_the_record():
    sitter = Sitter().choose("6-6").press("move", "play").press("step")
    assert "Mei 7 tiles in hand" in sitter.words and "Lok 8 tiles in hand" in sitter.words
    assert "Mei" not in "".join(sitter.store.values())
    shared = Sitter().deal(people="2", code="8", **{"name-0": "Kit", "name-1": "Bo"})
    assert sorted(shared.table.turns.named_game.names).count("Kit") == 1


@pytest.mark.parametrize(
    ("hands", "stacks", "leader", "feat", "seal"),
    [
        (["6-6", "6-5", "6-4", "6-1"], [3, 2, 1, 1], 0, "win", "結"),
        (["4-2", "6-5", "6-4", "2-1"], [2, 2, 1, 2], 3, "capture", "擒"),
        (["6-6", "6-5", "6-4", "6-1"], [7, 0, 0, 0], 0, "slam", "八支"),
    ],
)
def test_a_win_a_capture_and_a_slam_each_have_their_moment(hands, stacks, leader, feat, seal):
    sitter = ending(*hands, stacks=stacks, leader=leader).play("greedy")
    assert f'class="tg-moment" data-feat="{feat}"' in sitter.html and "tg-sparks" in sitter.html
    assert f"{seal}" in sitter.words and f"+{sitter.game.result.totals[0]}" in sitter.words
    assert "South" not in sitter.press("settle").words and "North" not in sitter.words


def test_a_hand_played_with_cards_replays_with_cards_and_the_same_names():
    link = Sitter(face="red-civil").play().press("settle").press("share", "hand").effects.copy
    replay = Replay().send("link", link.partition("#")[2])
    assert "♥" in replay.html() and "Mei" in replay.html()
    assert "♥" not in replay.send("face", "tiles").html()


def test_bagchen_says_what_mother_and_son_earn_and_that_a_search_found_nothing():
    hands = ["4-2 2-1 6-5 6-4", "6-6 6-6 5-2 6-4", "1-1 1-1 5-3 6-4", "4-4 4-4 6-3 6-4"]
    sitter = ending(*hands, stacks=[1, 4, 4, 3], leader=0, rules="bagchen", throws="3-3")
    assert "It earns 1 chip from each player" in sitter.choose("4-2 2-1").press("move", "play").words
    assert "You take 2 stacks. It earns 1 chip" in sitter.wait().words
    sitter = Sitter().open(tg.Game(double_deal(["4-2 4-2 2-1 2-1", "", "", ""]), rules="bagchen", throws="3-3"))
    assert "Nobody answers" in sitter.make(sitter.game.legal_moves()[-1]).words


def test_a_loss_has_one_kind_of_minus_sign():
    shown = Sitter("daaluu").play().press("settle").words
    assert "−" in shown and not re.search(r"(?<!\d)-\d", shown)


def test_a_reader_who_holds_only_an_equal_is_told_that_it_cannot_win():
    game = tg.Game(
        ["6-3 6-5", "6-4 6-1", "5-1 5-1", "5-4 2-1"], stacks=[1, 2, 2, 1], leader=3, names=["You", "", "", ""]
    )
    game.play("5-4")
    assert "An equal cannot win" in Sitter().open(game).words
