from random import Random

import pytest

import tiengow as tg
from tiengow.activities import Drill
from tiengow.course.practice import drills

each_kind = pytest.mark.parametrize("kind", drills.KINDS)


def questions(kind, count):
    deck = drills.Deck(kind)
    rng = Random(0)
    return [drills.question(kind, deck.draw({}, rng), rng) for _ in range(count)]


def solve(drill):
    for answer in drill._attempt.task.solve():
        drill.send("answer", answer)
    return drill


def miss(drill):
    task = drill._attempt.task
    return drill.send("answer", next(answer for answer in task.answers() if not task.judge(answer).right))


@each_kind
def test_every_question_can_be_solved_and_failed(kind):
    for question in questions(kind, 30):
        assert question.task.solve()
        assert not all(question.task.judge(answer).right for answer in question.task.answers())


def test_names_go_both_ways_with_one_right_answer():
    asked = questions("names", 200)
    assert {question.name.english for question in asked if question.name} == {tile.name for tile in tg.FACES}
    assert any(question.name is None for question in asked)
    assert {sum(each.task.judge(answer).right for answer in each.task.answers()) for each in asked} == {1}


def test_scores_cover_every_finish_and_slam():
    results = [question.task.scene.game().result for question in questions("score", 400)]
    assert {result.finish for result in results} == {None, "supreme", "quadruple", "low", "capture"}
    assert {result.slam for result in results} == {None, "small", "grand"}
    assert {line.kind for result in results for line in result.payments} == {"debt", "surplus", "bonus"}


@each_kind
def test_a_missed_item_returns_until_it_is_right_twice(kind):
    drill = Drill(kind).send("start")
    item = drill._item
    returns = []
    solve(miss(drill))
    for asked in range(1, 13):
        if drill.send("next")._item == item:
            assert "missed this one" in drill.html()
            returns.append(asked)
        solve(drill)
    assert returns == [3, 10]
    assert drill.store == {f"run/{kind}": "12"}


@each_kind
def test_a_missed_item_comes_first_after_a_reload(kind):
    before = miss(Drill(kind).send("start").send("next"))
    after = Drill(kind)
    after.store = dict(before.store)
    after.entropy = 99
    assert after.send("start")._item == before._item


@each_kind
def test_being_shown_the_answer_counts_as_a_miss(kind):
    drill = Drill(kind).send("reveal")
    assert drill._attempt.solved and drill.store == {f"missed/{kind}/{drill._item}": "2"}
    assert "tg-note tg-right" not in drill.html() and 'data-mark="right"' not in drill.html()
    assert "tg-note tg-right" in solve(drill.send("next")).html()


def test_the_missed_items_are_bounded():
    deck = drills.Deck("wins")
    store = {}
    for item in range(80):
        deck.note(store, str(item), clean=False)
    assert len(store) == drills.MAX_MISSED


@each_kind
def test_a_corrupt_store_is_ignored(kind):
    drill = Drill()
    drill.store = {
        f"missed/{kind}/tap-9-9": "2",
        f"missed/{kind}/7": "many",
        f"missed/{kind}/": "2",
        f"run/{kind}": "²",
    }
    assert "missed this one" not in solve(drill.send("start").send("kind", kind)).html()
    assert drill.store[f"run/{kind}"] == "²"  # it may be a newer release's


def test_an_unknown_drill_is_named():
    with pytest.raises(tg.TienGowError, match="Did you mean 'names'"):
        Drill("name")
