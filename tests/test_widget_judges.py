"""Marking runs a notebook again, so an answer that rests on a widget is never promised its marks."""

import pytest

from tiengow import TienGowError, labs

SET_UP = """
import ipywidgets
from tiengow import course, labs
from tiengow.activities import Stage, Table
from tiengow.course import tasks
from tiengow.widgets import show

level = course.Level(id="a", lesson="", goal="Tap.", task=tasks.Tap("5-5 1-1", tasks.beats("4-4")), hint="")
quiz = show(Stage(course.Stage(id="w", title="W", about="", emblem="6-6", levels=[level])))
table = show(Table(game=labs.ending()))
slider = ipywidgets.IntSlider()
labs.exercise("any")(lambda answer: "Anything will do.")

def tap():
    quiz._on_message(quiz, {"action": "start", "id": 0}, None)
    quiz._on_message(quiz, {"action": "answer", "value": "1-1", "id": 1}, None)

def score():
    return sum(row["right"] for row in quiz.answers)
"""


@pytest.fixture
def run(monkeypatch):
    """Runs cells that share their names."""
    monkeypatch.setattr(labs, "_custom_judges", {})
    monkeypatch.setattr(labs, "_latest_feedback", {})
    monkeypatch.setattr(labs.screen, "taps_were_read", False)
    names = {}
    exec(SET_UP, names)
    return lambda code: exec(code, names)


@pytest.mark.parametrize(
    "judge",
    [
        "lambda answer: str(quiz.answers)",
        "lambda answer: str(table.game)",
        "lambda answer: str(slider.value)",
        "(lambda held: lambda answer: str(held.answers))(quiz)",
    ],
)
def test_a_judge_that_names_a_widget_is_refused_as_it_is_written(run, judge):
    with pytest.raises(TienGowError, match=r"reads a widget, through `\w+`\. Marking runs .* typed"):
        run(f"labs.exercise('it')({judge})")


@pytest.mark.parametrize(
    "code",
    [
        "labs.exercise('any')(lambda answer: str(score())); labs.check('any', 1)",
        "labs.exercise('any')(lambda answer: labs.need(score() > 5, 'No.')); labs.check('any', 1)",
        "labs.exercise('any')(lambda answer: str(later.answers)); later = quiz; labs.check('any', 1)",
        "labs.check('any', quiz)",
        "rows = quiz.answers; labs.check('any', rows)",
        "labs.check('any', table.game)",
        "labs.exercise('any')(lambda answer: str([table.game for _ in 'a'])); labs.check('any', 1)",
    ],
)
def test_a_check_that_rests_on_a_widget_is_refused_and_earns_nothing(run, code, capsys):
    run("tap(); labs.check('any', 1)")
    with pytest.raises(TienGowError, match="Marking runs the notebook again"):
        run(code)
    assert labs.mark("any") == 0
    assert "No marks" in capsys.readouterr().err


@pytest.mark.parametrize(
    "code",
    [
        "tap(); total = score(); labs.check('any', total)",
        "tap(); labs.check('any', [row for row in quiz.answers if row['right']])",
        "seen = []; quiz.observe(seen.append, 'answers'); tap(); labs.check('any', len(seen))",
    ],
)
def test_full_marks_are_not_promised_once_taps_have_been_read(run, code, capsys):
    run(code)
    assert labs.mark("any") is None
    said = capsys.readouterr().out
    assert "Full marks" not in said
    assert "restart the kernel" in said


@pytest.mark.parametrize(
    "code",
    [
        "tap(); labs.check('any', None)",
        "quiz.send('answer', '1-1'); score(); labs.check('any', 1); table.game",
        "labs.exercise('any')(lambda answer: str(hasattr(answer, 'quiz') and answer.quiz)); labs.check('any', 1)",
    ],
)
def test_a_widget_that_is_used_for_something_else_changes_nothing(run, code, capsys):
    run(code)
    assert labs.mark("any") is None
    assert capsys.readouterr().out.startswith("Full marks.")
