"""The labs as nbgrader assignments, with its default configuration."""

import csv
from contextlib import suppress
from functools import partial

import nbformat
import pytest
from nbgrader.nbgraderformat import MetadataValidator
from nbgrader.preprocessors import ClearSolutions

from tests.project import ROOT, run_nbgrader
from tiengow import labs
from tiengow._publish.copies import marking_copies, reading_copies
from tiengow._publish.exercises import add_marking, is_exercise, solutions, source_of
from tiengow._publish.notebooks import notebooks_in
from tiengow.cli import main

LABS = [path for path in notebooks_in(ROOT / "notebooks/labs") if '"answer"' in path.read_text(encoding="utf-8")]
every_lab = pytest.mark.parametrize("path", LABS, ids=lambda path: path.stem)


def read(text):
    return nbformat.reads(text, as_version=4)


def graded(notebook):
    return [cell for cell in notebook.cells if "nbgrader" in cell.metadata]


@pytest.fixture(scope="module")
def copies():
    return {"plain": reading_copies(student=False), "student": reading_copies(student=True), **marking_copies()}


@every_lab
def test_every_exercise_has_its_metadata_and_its_mark_cell(path):
    notebook = read(path.read_text(encoding="utf-8"))
    assert add_marking(notebook.cells) == notebook.cells, f"run `tiengow execute {path.relative_to(ROOT)}`"
    asking = [cell for cell in notebook.cells if cell.cell_type == "code" and "labs.check(" in cell.source]
    assert all(is_exercise(cell) for cell in asking if not {"answer", "remove-cell"} & {*cell.metadata.get("tags", [])})
    MetadataValidator().validate_nb(notebook)


@every_lab
def test_a_students_copy_matches_the_source_and_only_it_has_mark_cells(copies, path):
    source, student = read(copies[f"source/{path.stem}/{path.name}"]), read(copies["student"][f"labs/{path.name}"])
    assert [cell.metadata for cell in graded(student)] == [cell.metadata for cell in graded(source)] != []
    assert "labs.mark(" not in copies["plain"][f"labs/{path.name}"]


@every_lab
def test_the_source_earns_full_marks_and_what_is_assigned_earns_none(copies, path, capsys, monkeypatch):
    text = copies[f"source/{path.stem}/{path.name}"]
    assert "## Answers" not in text
    source, names = read(text), {}
    monkeypatch.setattr(labs, "_latest", {})
    # The slow cells, on which nothing depends, unless an exercise is one of them.
    skipped = {"needs-kernel"}.difference(*(cell.metadata.get("tags", []) for cell in graded(source)))
    for cell in source.cells:
        if cell.cell_type == "code" and skipped.isdisjoint(cell.metadata.get("tags", [])):
            exec(cell.source, names)
    exercises = sum(map(is_exercise, source.cells))
    assert capsys.readouterr().out.count("Full marks.") == exercises

    monkeypatch.setattr(labs, "_latest", {})
    assigned, _ = ClearSolutions().preprocess(source, {})
    for cell in graded(assigned):
        assert cell.source.count("# YOUR CODE HERE") == is_exercise(cell)
        with suppress(NotImplementedError):
            exec(cell.source, names)
    assert capsys.readouterr().err.count("No marks yet.") == exercises


def lab_of(exercise, *answers):
    new = nbformat.v4.new_code_cell
    return add_marking([new(exercise), *(new(code, metadata={"tags": ["answer"]}) for code in answers)])


@pytest.mark.parametrize(
    "answers",
    [
        ['def g(x):\n    return 2 * x\n\nlabs.check("it", g)'],
        ['def g(other):\n    return 2 * other\n\nlabs.check("it", g)'],
        ['def g(x):\n    return x and 2 + g(x - 1)\n\nlabs.check("it", g)'],
        ['labs.check(\n    "it",\n    lambda x: 2 * x,\n)'],
        ["TWO = 2", 'def f(x):\n    return TWO * x\n\nlabs.check("it", f)'],
    ],
)
def test_any_shape_of_answer_goes_into_the_scaffold(answers, monkeypatch):
    (code,) = solutions(lab_of('def f(x):\n    return ...\n\n\nlabs.check("it", f)', *answers)).values()
    given = []
    monkeypatch.setattr(labs, "check", lambda name, function: given.append(function(3)))
    exec(code, {"labs": labs})
    assert given == [6]
    assert "2" not in code.partition("### BEGIN SOLUTION")[0] + code.partition("### END SOLUTION")[2]


def test_points_that_were_set_are_kept():
    cells = lab_of('labs.check("it", ...)', 'labs.check("it", 1)')
    cells[1]["metadata"]["nbgrader"]["points"] = 5
    assert add_marking(cells) == cells
    assert source_of(cells[1]) == 'labs.mark("it")'


@pytest.mark.kernel
def test_nbgraders_own_commands_assign_and_mark_a_lab(tmp_path):
    course, source = tmp_path / "course", tmp_path / "course/source/tour/tour.ipynb"
    main(["lab", str(course), "--marking", "--copy-only"])
    main(["lab", str(tmp_path / "class"), "--student", "--copy-only"])
    nbgrader = partial(run_nbgrader, course)

    def submit(student, path, *codes):
        notebook = nbformat.read(path, as_version=4)
        for cell, code in zip(filter(is_exercise, notebook.cells), codes, strict=False):
            cell.source = code
        (folder := course / "submitted" / student / "tour").mkdir(parents=True)
        nbformat.write(notebook, folder / "tour.ipynb")

    key = nbformat.read(source, as_version=4)
    for cell, points in zip(graded(key)[1::2], (1, 2, 4), strict=True):  # so that a score says which were right
        cell.metadata.nbgrader.points = points
    nbformat.write(key, source)
    assert "Success" in nbgrader("validate", str(source))
    nbgrader("generate_assignment", "tour")

    assigned, copied = course / "release/tour/tour.ipynb", tmp_path / "class/labs/tour.ipynb"
    assert "won.play" in source.read_text(encoding="utf-8")
    assert "won.play" not in assigned.read_text(encoding="utf-8")
    right = [cell.source for cell in key.cells if is_exercise(cell)]
    submit("right", assigned, *right)
    submit("partly", copied, right[0], 'labs.check("count sets", len)')
    submit("untouched", assigned)
    submit("mistyped", copied, right[0] + ")", *right[1:])
    nbgrader("autograde", "tour")
    nbgrader("generate_feedback", "tour")
    nbgrader("export")

    rows = csv.DictReader((course / "grades.csv").read_text(encoding="utf-8").splitlines())
    scores = {row["student_id"]: (float(row["score"]), float(row["max_score"])) for row in rows}
    assert scores == {"right": (7, 7), "partly": (1, 7), "untouched": (0, 7), "mistyped": (6, 7)}
    feedback = (course / "feedback/partly/tour/tour.html").read_text(encoding="utf-8")
    assert "No marks yet. For " in feedback
    assert 'aria-label="Heaven 6-6"' in feedback
