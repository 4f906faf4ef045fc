"""A class's work on a lab, from Jupyter and from the page, marked by the documented commands."""

import csv
from copy import deepcopy
from functools import partial

import nbformat
import pytest

from tests.browser.test_hand_in import RIGHT, TOUR, WRONG, download, write
from tests.project import run_nbgrader
from tiengow.cli import main
from tiengow.site.publish.copies import reading_copies
from tiengow.site.publish.exercises import is_exercise

pytestmark = pytest.mark.xdist_group("marking")  # it is long, and groups are begun first


def cell_named(notebook, grade_id):
    return next(cell for cell in notebook.cells if cell.metadata.get("nbgrader", {}).get("grade_id") == grade_id)


def paste(notebook, grade_id, below):
    """As JupyterLab does: the copy has a new id and may be deleted, but keeps nbgrader's metadata."""
    copy = deepcopy(cell_named(notebook, grade_id))
    copy.id = f"copy-of-{grade_id}"
    del copy.metadata["deletable"]
    notebook.cells.insert(notebook.cells.index(cell_named(notebook, below)) + 1, copy)
    return copy


def delete(notebook, *grade_ids):
    for grade_id in grade_ids:
        notebook.cells.remove(cell_named(notebook, grade_id))


@pytest.mark.filterwarnings("ignore::nbformat.warnings.DuplicateCellId")
def test_a_class_of_six_gets_the_marks_that_it_earned(reader, tmp_path):
    course = tmp_path / "course"
    main(["lab", str(course), "--marking", "--copy-only"])
    main(["lab", str(tmp_path / "class"), "--student", "--copy-only"])
    nbgrader = partial(run_nbgrader, course)

    source = course / "source/tour/tour.ipynb"
    key = nbformat.read(source, as_version=4)
    cell_named(key, "count-sets-mark").metadata.nbgrader.points = 2  # so that a score says which were right
    cell_named(key, "win-the-ending-mark").metadata.nbgrader.points = 4
    nbformat.write(key, source)
    assert "Success" in nbgrader("validate", str(source))
    nbgrader("generate_assignment", "tour")
    assigned = course / "release/tour/tour.ipynb"
    assert "won.play" in source.read_text(encoding="utf-8")
    assert "won.play" not in assigned.read_text(encoding="utf-8")

    def solved(path):
        notebook = nbformat.read(path, as_version=4)
        for cell in filter(is_exercise, notebook.cells):
            cell.source = cell_named(key, cell.metadata.nbgrader.grade_id).source
        return notebook

    def submit(student, notebook, name="tour.ipynb"):
        folder = course / "submitted" / student / "tour"
        folder.mkdir(parents=True)
        nbformat.write(notebook, folder / name)

    page = reader.open(TOUR)
    write(page.locator(".tag_exercise").nth(0), RIGHT)
    write(page.locator(".tag_exercise").nth(1), WRONG)
    submit("1-from-the-page", nbformat.read(download(page), as_version=4), "tour (1).ipynb")

    plain = reading_copies(student=False)["labs/tour.ipynb"]  # with the book's answers, and no mark cells
    submit("2-untouched", nbformat.reads(plain, as_version=4))

    work = solved(assigned)
    twin = deepcopy(cell_named(work, "count-sets"))  # even its id is the same
    twin.source = WRONG
    work.cells.insert(work.cells.index(cell_named(work, "count-sets")) + 1, twin)
    paste(work, "win-the-ending", below="win-the-ending-mark")
    cell_named(work, "win-the-ending").source = 'labs.check("win the ending", labs.ending())'
    paste(work, "cheapest-pair-mark", below="cheapest-pair-mark")
    submit("3-duplicated", work)

    work = solved(tmp_path / "class/labs/tour.ipynb")
    delete(work, "count-sets-mark", "win-the-ending-mark")
    submit("4-deleted-marks", work)

    work = solved(assigned)
    delete(work, "cheapest-pair", "cheapest-pair-mark")  # with the import that the other exercises need
    moved = cell_named(work, "count-sets")
    work.cells.remove(moved)
    work.cells.append(moved)
    submit("5-deleted-exercise", work)

    work = solved(tmp_path / "class/labs/tour.ipynb")
    cell_named(work, "cheapest-pair").source += ")"
    cell_named(work, "count-sets").source = WRONG
    paste(work, "count-sets", below="count-sets")
    cell_named(work, "win-the-ending-mark").metadata.nbgrader = {}
    submit("6-mistyped", work)

    nbgrader("autograde", "tour")
    nbgrader("generate_feedback", "tour", "--student=1-from-the-page")
    nbgrader("export")
    rows = list(csv.DictReader((course / "grades.csv").read_text(encoding="utf-8").splitlines()))
    assert {row["max_score"] for row in rows} == {"7.0"}
    assert {row["student_id"]: float(row["score"]) for row in rows} == {
        "1-from-the-page": 1,
        "2-untouched": 0,
        "3-duplicated": 7,
        "4-deleted-marks": 7,
        "5-deleted-exercise": 6,
        "6-mistyped": 4,
    }
    feedback = (course / "feedback/1-from-the-page/tour/tour.html").read_text(encoding="utf-8")
    assert "No marks yet. For " in feedback
    assert 'aria-label="Heaven 6-6"' in feedback

    odds = nbformat.read(tmp_path / "class/labs/odds.ipynb", as_version=4)
    submit("7-another-lab", odds)
    submit("8-another-name", odds, "odds.ipynb")
    with pytest.raises(AssertionError, match=r"(?s)not a copy of tour.*8-another-name.tour has no tour\.ipynb"):
        nbgrader("autograde", "tour")
