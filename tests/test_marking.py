"""The labs as nbgrader assignments. `browser/test_marking_a_class.py` runs its commands."""

from contextlib import suppress

import nbformat
import pytest
from nbgrader.converters import Autograde
from nbgrader.nbgraderformat import MetadataValidator
from nbgrader.preprocessors import ClearSolutions
from traitlets.config import Config, PyFileConfigLoader

from tests.project import ROOT
from tiengow import labs
from tiengow.cli import main
from tiengow.site.publish.copies import marking_copies, reading_copies
from tiengow.site.publish.exercises import add_marking, is_exercise, solutions, source_of
from tiengow.site.publish.notebooks import notebooks_in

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
    source = read(copies[f"source/{path.stem}/{path.name}"])
    student = read(copies["student"][f"labs/{path.name}"])
    assert [cell.metadata for cell in graded(student)] == [cell.metadata for cell in graded(source)] != []
    assert "labs.mark(" not in copies["plain"][f"labs/{path.name}"]


@pytest.mark.kernel
@every_lab
def test_the_source_earns_full_marks_and_what_is_assigned_earns_none(copies, path, capsys, monkeypatch):
    text = copies[f"source/{path.stem}/{path.name}"]
    assert "## Answers" not in text
    source = read(text)
    names = {}
    monkeypatch.setattr(labs, "_latest_feedback", {})
    # The slow cells, on which nothing depends, unless an exercise is one of them.
    skipped = {"needs-kernel"}.difference(*(cell.metadata.get("tags", []) for cell in graded(source)))
    for cell in source.cells:
        if cell.cell_type == "code" and skipped.isdisjoint(cell.metadata.get("tags", [])):
            exec(cell.source, names)
    exercises = sum(map(is_exercise, source.cells))
    assert capsys.readouterr().out.count("Full marks.") == exercises

    monkeypatch.setattr(labs, "_latest_feedback", {})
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


def test_the_settings_are_written_once_and_are_not_counted_as_a_notebook(tmp_path, capsys):
    main(["lab", str(tmp_path), "--marking", "--copy-only"])
    assert f"Copied {len(LABS)} notebooks" in capsys.readouterr().out
    assert (tmp_path / "nbgrader_config.py").is_file()
    main(["lab", str(tmp_path), "--marking", "--copy-only"])
    assert "nbgrader_config.py" not in capsys.readouterr().out


def test_a_lecturers_own_settings_are_kept_and_the_lines_to_add_work(tmp_path, capsys):
    settings = tmp_path / "nbgrader_config.py"
    own = "c = get_config()\nc.Execute.timeout = 99\n# tiengow.marking.configure(get_config())\n"
    settings.write_text(own, encoding="utf-8")
    main(["lab", str(tmp_path), "--marking", "--copy-only"])
    assert settings.read_text(encoding="utf-8") == own
    settings.write_text(own + capsys.readouterr().out.partition("Add these lines:")[2], encoding="utf-8")
    config = PyFileConfigLoader(str(settings)).load_config()
    assert config.Execute.timeout == 99
    assert "pre_convert_hook" in config.Autograde


def test_the_settings_that_courses_hold_still_load_and_leave_out_none_of_nbgraders_steps():
    config = Config()
    released = "import tiengow.marking\ntiengow.marking.configure(get_config())"
    exec(released, {"get_config": lambda: config})

    def steps(converter):
        listed = converter.sanitize_preprocessors + converter.autograde_preprocessors
        return {getattr(step, "__name__", step).rpartition(".")[2] for step in listed}

    assert steps(Autograde()) - steps(Autograde(config=config)) == {"DeduplicateIds"}
