"""The levels as a reader meets them: through the controls that are on the page."""

import re
from html import unescape

import pytest

from tiengow import course
from tiengow.activities import Course, Stage
from tiengow.activities.kit import host
from tiengow.course.tasks.playing import PlayedTask
from tiengow.course.tasks.sums import Sum
from tiengow.course.tasks.tapping import Gather


def press(activity, action, value=""):
    offered = re.findall(r"<button([^>]*)>", activity.html())
    wanted = [f'data-action="{action}"', *([f'data-value="{value}"'] if value else [])]
    assert any(all(part in unescape(tag) for part in wanted) and " disabled" not in tag for tag in offered), wanted
    assert not activity.send(action, value).problem


def give(stage, answer):
    task = stage.level.task
    if isinstance(task, Sum):
        stage.send("number", number=answer)
    elif isinstance(task, Gather | PlayedTask):
        hand = [str(tile) for tile in stage._attempt.hand]
        words = answer.split()
        verb = words.pop(0) if isinstance(task, PlayedTask) else ""
        for tile in words:
            press(stage, "select", str(at := hand.index(tile)))
            hand[at] = ""
        press(stage, "move", verb)
    else:
        press(stage, "answer", answer)


def finish(stage):
    for answer in stage.level.task.solve():
        give(stage, answer)
    press(stage, "next")


@pytest.mark.parametrize("stage", [stage.id for stage in course.stages()])
def test_a_stage_is_played_to_its_end(stage):
    shown = Stage(stage).send("start")
    for _ in course.levels(stage):
        finish(shown)
    assert "Stage complete" in shown.html() and "read on" in shown.html()
    assert shown.store == {f"level/{level.id}": "3" for level in course.levels(stage)}


def test_a_mistake_is_marked_explained_and_costs_a_star():
    stage = Stage("civil").send("level", "1")
    give(stage, "6-5")
    assert re.search(r'data-value="6-5"[^>]*data-mark="wrong"', stage.html())
    assert "more pips" in stage.effects.say and "civil, ranks 8th" in stage.html()
    finish(stage)
    assert stage.store == {"level/civil/not-pips": "2"}


def test_hints_fade_through_a_stage():
    def help_at(level, *wrong):
        stage = Stage("civil").send("level", str(level))
        for answer in wrong:
            give(stage, answer)
        return [sign in stage.html() for sign in ('data-mark="hint"', "tg-hint", 'data-action="hint"')]

    assert help_at(0) == [True, True, False]
    assert help_at(1) == [False, True, False]
    assert help_at(3) == [False, False, True]
    assert help_at(6) == [False, False, False]
    assert help_at(6, "6-1") == [False, False, True]
    assert help_at(6, "6-1", "6-5", "2-2") == [True, False, True]


def test_a_lost_ending_is_tried_again():
    stage = Stage("last-trick").send("level", "5")
    give(stage, "play 6-6")
    give(stage, "play 6-4")
    assert "South wins the hand" in stage.html() and not stage.store
    press(stage, "rewind")
    finish(stage)
    assert stage.store == {"level/last-trick/save-the-best": "2"}


def test_going_back_keeps_the_moves_that_were_sound():
    stage = Stage("bonuses").send("level", "2")
    for answer in ("play 6-6", "play 4-2", "discard 2-1"):
        give(stage, answer)
    assert "the move that lost it" in stage.html() and "Start again" in stage.html()
    press(stage, "rewind")
    give(stage, "play 4-2 2-1")
    assert stage.store == {"level/bonuses/supreme-finish": "2"}


@pytest.mark.parametrize(("action", "value"), [("answer", "<b>"), ("select", "99"), ("move", "play"), ("level", "-1")])
def test_a_stray_event_is_refused_and_costs_nothing(action, value):
    stage = Stage("singles").send(action, value)
    assert stage.problem and "<b>" not in stage.refusal()
    finish(stage)
    assert stage.store == {"level/singles/beat": "3"}


def test_two_tabs_write_only_their_own_levels():
    event = {"action": "answer", "value": "6-6", "store": {"level/pairs/civil": "2"}}
    assert host.respond(Stage("throws"), event)["changes"] == {"level/throws/heaven": "3"}


def test_the_course_continues_on_the_short_path_and_a_side_path_on_itself():
    path = Course()
    path.store = {"level/civil/top-four": "3", "level/pairs/civil": "3", "level/throws/heaven": "corrupt"}
    assert "2 of 39 levels" in path.send("start").html()
    press(path, "continue")
    assert path.level.id == "civil/four-elements"
    press(path, "path")
    press(path, "open", "pairs")
    for _ in course.levels("pairs")[1:]:
        finish(path)
    assert "read on" not in path.html()
    press(path, "open", "mixed-pairs")
    press(path, "path")
    assert "4 of 39 levels" in path.html() and "8 of 1" in path.html()


def test_a_link_opens_a_stage():
    path = Course()
    path.link = "slams"
    assert path.send("start").level.id == "slams/small"


def test_progress_is_carried_and_reset_asks_first():
    here = Course()
    there = Course()
    here.store = {f"level/{level.id}": "3" for level in course.levels()}
    _, text = here.send("export").effects.download
    assert "39 of 39 levels" in there.send("import", text).html()
    assert "cut short" in there.send("import", text[:99]).html()
    assert there.send("reset", "yes").send("reset", "ask").send("reset", "no").store == here.store
    assert there.send("reset", "ask").send("reset", "yes").store == {}
