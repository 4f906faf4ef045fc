"""Points lost at the table, and the drill that brings the costliest mistakes back."""

import json
from pathlib import Path

import pytest

import tiengow as tg
from tests.table.sitter import Sitter
from tiengow import bots
from tiengow.activities import Drill
from tiengow.course.practice import best_moves, drills, points_lost, progress

SAMPLE = (Path(__file__).parents[1] / "samples" / "progress-2.json").read_text(encoding="utf-8")


def cost(game):
    return round(sum(mistake.cost for mistake in bots.review(game, 0)), 1)


def answer(sitter, move):
    return sitter.send("answer", move)


def test_points_lost_are_kept_for_the_hand_the_match_and_over_time():
    earlier = Sitter(name="earlier").play().press("settle")
    sitter = Sitter(store=earlier.store).deal(code="5").play("master").press("settle")
    assert "This hand 0.0 This match 0.0" in sitter.words
    sitter.press("next").play().press("settle").press("menu").press("back").press("settle")
    seat = sitter.table.saved.people[0]
    lost = round(sum(mistake.cost for mistake in bots.review(sitter.game, seat)), 1)
    assert lost > 0 and sorted(points_lost.over_time(sitter.store)) == sorted([cost(earlier.game), 0, lost])
    assert f"This hand {lost} This match {lost / 2:.1f}" in sitter.words
    assert "Too few hands to judge by: 3 of 20." in sitter.words


def test_only_a_readers_own_hong_kong_hand_is_counted():
    watched = Sitter().open(bots.play_out(tg.Game.deal(3, names=["You", "", "", ""]), "random")).press("settle")
    shared = Sitter().deal(people="2").play().press("settle")
    other_game = Sitter("bone-tiles").play().press("settle")
    for sitter in (watched, shared, other_game):
        assert not points_lost.over_time(sitter.store) and "Points lost" not in sitter.words


@pytest.mark.parametrize(
    ("lost", "said"),
    [
        ([9.0] * 19, "Too few"),
        ([6.0, 4.0] * 5 + [1.0, 2.0] * 5, "getting better: 1.5 a hand in the last 10, and 5.0 before"),
        ([1.0, 2.0] * 5 + [6.0, 4.0] * 5, "losing more"),
        ([9.0, 0.0] * 5 + [0.0, 7.0] * 5, "No clear change"),
    ],
)
def test_a_change_is_claimed_only_when_it_is_clear(lost, said):
    assert said in points_lost.trend(lost)


def test_only_the_latest_hands_are_kept():
    store = {f"lost/{number:08x}": f"{1000 - number} 10" for number in range(200)} | {"lost/ffffffff": "newer"}
    points_lost.note(store, bots.play_out(tg.Game.deal(1)), 0)
    assert points_lost.over_time(store) == [1.0] * 199 + [0.0]
    assert "lost/000000c7" not in store and store["lost/ffffffff"] == "newer"


def test_the_costliest_mistake_comes_back_until_it_is_twice_answered_cleanly():
    table = Sitter().play().press("settle")
    mistake = bots.review(table.game, 0)[0]
    assert "drills.html#moves" in table.html
    drill = Sitter(kind=Drill, store=table.store, link="moves")
    assert "From a hand that you played" in drill.words and "costs" not in drill.words
    assert drill.table._position().view(0) == table.game.copy(mistake.index).view(0)
    assert mistake.reason in answer(drill, mistake.move).words
    answer(drill, mistake.better)
    returns = []
    for number in range(1, 14):
        is_own = "From a hand that you played" in drill.press("next").words
        returns += [number] * is_own
        game = drill.table._position()
        answer(drill, bots.hint(game.view(game.to_play)).move)
    assert returns == [3, 10] and not drills.Deck("moves").missed(drill.store)


def test_a_fresh_question_is_one_that_a_simple_player_gets_wrong():
    for item in map(str, range(10)):
        _, task = best_moves.goal_and_task(item)
        game = task.game()
        assert not task.judge(str(bots.named("steady")(game.view(game.to_play)))).right and task.solve()


def test_they_travel_in_the_progress_file_and_go_with_a_reset():
    store = {}
    assert progress.merge(store, SAMPLE) == len(store) and progress.merge(store, SAMPLE) == 0
    assert progress.export(store) == SAMPLE and json.loads(SAMPLE)["version"] == 2
    assert len(points_lost.over_time(store)) == 3
    assert "From a hand that you played" in Sitter("moves", kind=Drill, store=dict(store)).words
    progress.reset(store)
    assert store == {}


def test_a_stored_position_that_cannot_be_read_is_passed_over():
    store = {"missed/moves/hand.1.eJwLyUzNU3DPL1coSk3OL0pRMAQAOzkGAQ": "2"}
    assert "Make your best move" in Sitter("moves", kind=Drill, store=store).words and len(store) == 1
