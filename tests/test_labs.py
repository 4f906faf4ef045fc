"""The labs' checker explains each mistake, and the student copy has no answers. nbval checks the right answers."""

import doctest
import hashlib
import json
import re
import zlib
from fractions import Fraction
from pathlib import Path

import pytest

import tiengow as tg
from tiengow import labs
from tiengow.cli import main
from tiengow.site.publish.notebooks import RELEASED_CELLS, for_the_book

LABS = sorted(each for each in Path(__file__).parents[1].glob("notebooks/labs/*.ipynb") if each.stem != "for-lecturers")


def half_played():
    game = labs.ending()
    game.play("6-6")
    return game


def lost_ending():
    game = labs.ending()
    while not game.is_over:
        game.apply(game.legal_moves()[-1])
    return game


@pytest.mark.parametrize(
    ("exercise", "answer", "reason"),
    [
        ("cheapest pair", "6-6 5-4", "a lower pair would do"),
        ("cheapest pair", "3-1 3-2", "only equals"),
        ("cheapest pair", "6-6 2-1", "do not make a set"),
        ("count sets", lambda hand: len(tg.Rules().ranking().held_in(hand)), "single tiles too"),
        ("count sets", lambda hand: 1 / 0, "raised ZeroDivisionError"),
        ("count sets", 3, "the function itself"),
        ("win the ending", tg.Game.deal(1), "another deal"),
        ("win the ending", lost_ending(), "takes the last trick"),
        ("win the ending", half_played(), "Next to play: You"),
        ("a nine", 0.11, "three decimal places"),
        ("a nine", Fraction(2, 21), "not equally likely"),
        ("a nine", 4, "between 0 and 1"),
        ("a nine", "1/9", "Give a number"),
        ("both heavens", 1 / 16, "not independent"),
        ("a heaven", 0.5, "twice"),
        ("a heaven", 0.1, "too low"),
        ("can win", lambda view: True, "every legal move is a discard"),
        ("sure leads", lambda view: view.combinations(), "is unseen"),
        ("sure leads", lambda view: [], "left out"),
        ("beat greedy", lambda view: view.legal_moves()[-1], "must lie above 0"),
        ("beat greedy", lambda view: None, "moved illegally"),
        ("other heaven", 0.25, "only three seats"),
        ("winning move", tg.Move("discard", "6-2"), "early death"),
        ("winning move", tg.Move("play", "6-2"), "never beats"),
        ("lowest pair", tg.Rules(), "Change one option"),
        ("lowest pair", tg.Rules(slams=False), "outranks"),
        ("six for nothing", tg.Rules(empty_hand=6, slams=False), "just one"),
        ("six for nothing", tg.Rules(empty_hand=7), "pays 7"),
        ("share a finish", tg.Game.deal(1).to_record(), "without must_beat"),
    ],
)
def test_a_wrong_answer_gets_its_reason(exercise, answer, reason):
    feedback = labs.check(exercise, answer)
    assert feedback.right is False
    assert reason in feedback.text


def test_an_exercise_that_is_not_begun_is_neither_right_nor_wrong():
    assert labs.check("a nine", ...).right is labs.check("can win", lambda view: ...).right is None
    assert labs.check("win the ending", labs.ending()).right is None


@pytest.mark.parametrize("share", [0.348, Fraction(348, 1000)])
def test_a_sampled_chance_may_be_a_little_out(share):
    assert labs.check("other heaven", share).right


def test_an_answer_stays_text():
    assert "<b>" not in labs.check("a nine", "<b>")._repr_html_()


@pytest.mark.parametrize("path", LABS, ids=lambda path: path.stem)
def test_every_exercise_has_an_answer_that_was_judged_right(path):
    asked = set()
    answered = set()
    for cell in json.loads(path.read_text("utf-8"))["cells"]:
        names = re.findall(r'labs\.check\(\s*"([^"]+)"', "".join(cell["source"]))
        if names and "answer" in cell["metadata"].get("tags", []):
            assert "".join(cell["outputs"][-1]["data"]["text/plain"]).startswith("Right.")
            answered.update(names)
        else:
            asked.update(names)
    assert asked == answered != set()


def test_the_student_copy_has_the_exercises_without_the_answers(tmp_path):
    main(["lab", str(tmp_path / "key"), "--copy-only"])
    main(["lab", str(tmp_path / "class"), "--copy-only", "--student"])
    for path in LABS:
        key, student = ((tmp_path / name / "labs" / path.name).read_text("utf-8") for name in ("key", "class"))
        assert "## Answers" in key
        assert "## Exercises" in student
        assert "## Answers" not in student
        assert student.count("labs.check(") * 2 == key.count("labs.check(")


def test_every_released_cell_keeps_its_id_since_a_readers_edit_is_saved_under_it():
    codes = {}
    for path in LABS[0].parent.glob("*.ipynb"):
        for cell in json.loads(for_the_book(path.read_text("utf-8"), lab=True))["cells"]:
            tags = cell["metadata"].get("tags", [])
            if "runnable" in tags and "remove-cell" not in tags:
                assert (path.stem, cell["id"]) not in codes
                codes[path.stem, cell["id"]] = "".join(cell["source"]).encode()
    rows = [line.split() for line in RELEASED_CELLS.read_text("utf-8").splitlines()[1:]]
    released = {(lab, cell_id): int(crc) for lab, cell_id, crc in rows}
    assert len(released) == 115
    assert released.keys() - codes.keys() == set()

    # Code that is still as it was released must lead to its own cell.
    sample = (Path(__file__).with_name("samples") / "lab-cells-1.txt").read_text("utf-8").splitlines()
    digests = {tuple(line.split()[:2]) for line in sample}
    for (lab, cell_id), code in codes.items():
        if (lab, hashlib.sha256(code).hexdigest()[:16]) in digests:
            assert released[lab, cell_id] == zlib.crc32(code)


def test_cells_with_no_ids_do_not_share_their_edits():
    cells = [{"cell_type": "code", "source": code, "metadata": {}, "outputs": []} for code in ("1", "2")]
    first, second = json.loads(for_the_book(json.dumps({"cells": cells, "metadata": {}}), lab=True))["cells"]
    assert first["metadata"]["tags"] != second["metadata"]["tags"]


def test_only_a_cell_with_a_result_is_said_to_have_it_stored():
    text = next(path for path in LABS if path.stem == "learn-by-play").read_text("utf-8")
    cells = [cell for cell in json.loads(for_the_book(text, lab=True))["cells"] if cell["cell_type"] == "code"]
    noted = [cell["outputs"] for cell in cells if "tg-kernel-note" in json.dumps(cell["outputs"])]
    assert noted and all(len(outputs) > 1 for outputs in noted)


@pytest.fixture
def twins(monkeypatch):
    monkeypatch.setattr(labs, "_custom_judges", {})
    monkeypatch.setattr(labs, "_latest_feedback", {})

    @labs.exercise("twins")
    def judge(answer):
        labs.need(answer + 0 == len(tg.CIVIL), "Count the civil faces.")
        return "Every civil tile has a twin."

    return judge


def test_an_exercise_of_your_own_is_checked_like_any_other(twins):
    assert [labs.check("twins", answer).right for answer in (11, 10, ...)] == [True, False, None]
    assert labs.check("twins", 10).text == "Count the civil faces."
    labs.exercise("twins")(lambda answer: labs.chance(answer, Fraction(11, 16), "22 of the 32 are civil."))
    assert [labs.check("twins", answer).right for answer in (11, 0.6875)] == [False, True]
    assert not doctest.testmod(labs).failed


def test_a_judge_that_trips_says_so(twins):
    feedback = labs.check("twins", "eleven")
    assert feedback.right is False
    assert "'eleven' (TypeError" in feedback.text


@pytest.mark.parametrize("verdict", [False, None, True])
def test_a_judge_must_return_its_reason(twins, verdict):
    labs.check("twins", 11)
    labs.exercise("twins")(lambda answer: verdict)
    with pytest.raises(tg.TienGowError, match="must return a sentence"):
        labs.check("twins", 11)
    assert labs.mark("twins") == 0


@pytest.mark.parametrize(("name", "reason"), [("a nine", "labs' own"), (" ", "needs a name"), (len, "needs a name")])
def test_a_name_that_will_not_do_is_refused(name, reason):
    with pytest.raises(tg.TienGowError, match=reason):
        labs.exercise(name)


def test_the_mark_follows_the_latest_check(twins, capsys):
    assert labs.mark("twins") == 0
    assert "No answer has been checked" in capsys.readouterr().err
    labs.check("twins", 11)
    assert labs.mark("twins") is None
    assert capsys.readouterr() == ("Full marks. Every civil tile has a twin.\n", "")
    labs.check("twins", 10)
    assert labs.mark("twins") == 0
    assert "Count the civil faces" in capsys.readouterr().err
    with pytest.raises(tg.TienGowError, match="Did you mean 'twins'"):
        labs.mark("twin")


def test_a_check_that_is_interrupted_earns_nothing(twins):
    class Endless:
        def __add__(self, other):
            raise KeyboardInterrupt

    labs.check("twins", 11)
    with pytest.raises(KeyboardInterrupt):
        labs.check("twins", Endless())
    assert labs.mark("twins") == 0


def test_nbgraders_stub_is_an_exercise_not_begun():
    def stub(hand):
        raise NotImplementedError()

    assert labs.check("count sets", stub).right is None
