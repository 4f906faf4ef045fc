"""The short path, and the check that ends it."""

import re

import pytest

from tests.course.test_course_activities import finish, press
from tests.markup import words
from tiengow import course, settle
from tiengow.activities import Course
from tiengow.course.practice import progress, readiness
from tiengow.course.syllabus import SHORT_PATH, SIDE_PATHS
from tiengow.course.tasks.sums import Score

COUNT = len(readiness.TOPICS)


def answer(path, *, right=True):
    task = path._check.attempt.task
    given = next(each for each in task.answers() if task.judge(each).right == right)
    path.send("number", number=given) if isinstance(task, Score) else press(path, "answer", given)


def sat(path, missing=()):
    for at in range(COUNT):
        answer(path, right=at not in missing)
        press(path, "next")
    return path


def test_it_borrows_at_most_forty_levels_and_the_side_paths_hold_every_one():
    borrowed = [level for stage in SHORT_PATH.stages for level in stage.levels]
    assert len(borrowed) == len(readiness.LEVELS) <= 40 and all(level in course.levels() for level in borrowed)
    assert [level for path in SIDE_PATHS for stage in path.stages for level in stage.levels] == course.levels()
    shown = words(Course().html())
    assert f"0 of {len(borrowed)} levels" in shown and str(len(course.levels())) not in shown
    for path in SIDE_PATHS:
        assert f"{path.title} 0 of {sum(len(stage.levels) for stage in path.stages)}" in shown


def test_it_uses_no_word_before_a_lesson_on_it_has():
    met = "tile pip rank trick lead stack hand discard pair set family"  # in the guided hands
    for level in readiness.LEVELS.values():
        met += f" {level.lesson.lower()}"
        said = " ".join([level.goal, level.hint, *(level.task.judge(each).text for each in level.task.answers())])
        terms = (word for stage in course.stages() for word in stage.words)
        assert [w for w in terms if re.search(rf"\b{w}s?\b", said, re.IGNORECASE) and w.lower() not in met] == []


def test_it_states_the_deal_the_first_banker_and_the_direction_of_play():
    lessons = " ".join(level.lesson for level in readiness.LEVELS.values())
    for fact in ("four players take eight each", "the highest is the first banker", "counter-clockwise"):
        assert fact in lessons


def test_its_captured_banker_collects_what_the_engine_pays():
    result = settle([5, 1, 2, 0], winner=2, finish="capture", captured=0)
    (surplus,) = [payment for payment in result.payments if payment.payee == 0]
    (capture,) = surplus.factors
    example = f"five stacks collects {surplus.base} × {capture.times} = {surplus.points}"
    assert example in readiness.LEVELS["bonuses/captured-pays"].lesson


def test_it_is_played_from_start_to_readiness():
    path = Course().send("start")
    press(path, "continue")
    for stage, following in zip(SHORT_PATH.stages, [*SHORT_PATH.stages[1:], None], strict=True):
        for _ in stage.levels:
            finish(path)
        press(path, "open", following.id if following else "readiness")
    assert path.store.items() >= {f"level/{name}": "3" for name in readiness.LEVELS}.items()
    assert f"{COUNT} of {COUNT}. You are ready" in sat(path).html()
    assert "You are ready for the table" in path.send("path").html()


@pytest.mark.parametrize("at", range(COUNT), ids=[topic.level for topic in readiness.TOPICS])
def test_cases_are_new_and_every_wrong_answer_leads_to_a_level_of_the_path(at):
    tasks = [readiness.case(seed, at).task for seed in range(6)]
    assert len({task.scene for task in tasks}) > 3
    assert not {task.scene for task in tasks} & {getattr(level.task, "scene", None) for level in course.levels()}
    sent = {readiness.level_for(at, task, a) for task in tasks for a in task.answers() if not task.judge(a).right}
    assert readiness.TOPICS[at].level in sent <= readiness.LEVELS.keys()


def test_a_miss_is_explained_has_no_second_try_and_is_sent_to_its_level():
    path = Course().send("open", "readiness")
    answer(path, right=False)
    assert "takes the trick" in path.effects.say and path.send("answer", "East").problem
    path.send("next")
    for at in range(1, COUNT):
        answer(path, right=at != 9)
        missed = set(path._check.sitting.marks) - {""}
        press(path, "next")
    assert f"{COUNT - 2} of {COUNT}. Not quite yet." in path.html()
    assert set(re.findall('data-action="revise" data-value="([^"]*)"', path.html())) == missed
    later = Course()
    progress.merge(later.store, progress.export(path.store))
    press(later, "revise", level := missed.pop())
    assert later.level.id == level
    finish(later)
    assert re.findall('data-action="revise" data-value="([^"]*)"', later.html()) == [*missed]
    progress.reset(later.store)
    assert later.store == {}


def test_leaving_the_check_keeps_its_place_and_a_typing_slip_is_no_miss():
    path = Course().send("open", "readiness")
    while not isinstance(path._check.attempt.task, Score):
        answer(path)
        press(path, "next")
    at = path._check.at
    assert path.send("number", number="six").problem and not any(path._check.sitting.marks)
    assert path.send("link", "pairs").send("link", "").send("link", "readiness")._check.at == at
    assert path.send("next")._check.at == at and path.address == "readiness"
