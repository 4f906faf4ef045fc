"""The readiness check outlasts its tab, and Reset begins everything in the course again."""

import json
from pathlib import Path

import pytest

from tests.tab import Tab
from tiengow.activities.learn.check import SAVE
from tiengow.course.practice import progress, readiness
from tiengow.course.tasks.sums import Score

SAMPLES = Path(__file__).parents[1] / "samples"
COUNT = len(readiness.TOPICS)


def sample(name):
    return json.loads((SAMPLES / name).read_text(encoding="utf-8"))


def answer(tab, *, right=True):
    task = tab.activity._check.attempt.task
    given = next(each for each in task.answers() if task.judge(each).right == right)
    return tab.send("number", number=given) if isinstance(task, Score) else tab.press("answer", given)


def reset(store):
    return Tab("Course", store).press("reset", "ask").press("reset", "yes")


def test_a_new_tab_has_the_same_cases_and_marks():
    kept = Tab("Course", link="readiness")
    closed = Tab("Course", link="readiness")
    for at in range(COUNT):
        assert closed.reopen("readiness").html == kept.html
        for tab in (kept, closed):
            answer(tab, right=at not in (2, 9)).press("next")
    assert closed.html == kept.html and f"{COUNT - 2} of {COUNT}. Not quite yet." in closed.words
    assert f"1 of {COUNT}" in closed.press("open", "readiness").words


def test_the_sample_goes_on_from_case_6_with_its_miss():
    tab = Tab("Course", sample("readiness-1.json"))
    assert f"At case 6 of {COUNT}" in tab.words and f"6 of {COUNT}" in tab.press("open", "readiness").words
    (missed,) = filter(None, json.loads(tab.store[SAVE.key])["marks"])
    for _ in range(5, COUNT):
        answer(tab).press("next")
    assert f"{COUNT - 1} of {COUNT}." in tab.words and ("revise", missed) in tab.offered()
    assert SAVE.key not in progress.export(tab.store)


def test_closing_the_tab_gives_no_second_try_and_a_reload_keeps_the_reason():
    tab = answer(Tab("Course", link="readiness"), right=False)
    told = tab.html
    assert tab.reload().html == told
    assert f"2 of {COUNT}" in tab.reopen("readiness").words


def test_two_tabs_sit_one_check_and_a_stale_answer_is_not_counted():
    one = Tab("Course", link="readiness")
    other = Tab("Course", one.store, link="readiness")
    answer(one, right=False).press("next")
    before = dict(one.store)
    assert "another tab" in answer(other).words and f"2 of {COUNT}" in other.words and one.store == before
    for _ in range(1, COUNT):
        answer(other).press("next")
    assert one.send("").html == other.html


def test_reset_ends_the_check_in_every_tab():
    tab = answer(Tab("Course", link="readiness")).press("next")
    assert reset(tab.store).store == {}
    assert "The short path" in answer(tab).words and tab.store == {}
    assert f"1 of {COUNT}" in tab.press("open", "readiness").words


@pytest.mark.parametrize(
    "text",
    [
        '{"version": 2}',
        "",
        "[]",
        '{"version": 1, "seed": "x", "marks": []}',
        '{"version": 1, "seed": 1, "marks": "abc"}',
        json.dumps({"version": 1, "seed": 10**300, "marks": []}),
        json.dumps({"version": 1, "seed": 1, "marks": [""] * 15}),
    ],
    ids=lambda text: text[:40],
)
def test_a_sitting_that_cannot_be_read_is_left_as_it_is(text):
    tab = answer(Tab("Course", {SAVE.key: text}, link="readiness"))
    assert f"2 of {COUNT}" in tab.reopen("readiness").words
    assert reset(tab.store).store == {SAVE.key: text}


def test_reset_begins_the_guided_hands_again_and_spares_the_table_and_the_calculator():
    spared = {"table/mine": "a match", "calculator": "a sheet", "first-hand/3": '{"version": 99}'}
    tab = Tab("FirstHand", sample("first-hand-1.json") | spared)
    assert tab.activity.turns.game.history
    assert reset(tab.store).store == spared
    assert tab.reload().html == Tab("FirstHand").html == tab.reopen().html
    assert not tab.send("hand", 1).activity.turns.game.history
