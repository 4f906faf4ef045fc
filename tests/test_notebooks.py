"""nbval passes a notebook that was never run, so check that each was, and that nbval notices the right changes."""

import json

import pytest

from tests.markup import perceived
from tests.project import ROOT, Project
from tiengow.site.publish.notebooks import notebooks_in


@pytest.mark.parametrize("path", notebooks_in(ROOT / "notebooks"), ids=lambda path: path.stem)
def test_every_cell_was_run_in_order_and_no_widget_state_was_saved(path):
    notebook = json.loads(path.read_bytes())
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    advice = f"run `tiengow execute {path.relative_to(ROOT)}`"
    assert [cell["execution_count"] for cell in cells] == list(range(1, len(cells) + 1)), advice
    assert "widgets" not in notebook["metadata"], advice
    for cell in cells:
        failed = any(output["output_type"] == "error" for output in cell["outputs"])
        assert failed == ("raises-exception" in cell["metadata"].get("tags", []))


def test_a_widget_that_is_driven_later_keeps_its_first_view():
    first, driven = json.loads((ROOT / "notebooks/who-wins.ipynb").read_bytes())["cells"][1:3]
    assert first["outputs"][0]["data"]["text/plain"] != driven["outputs"][0]["data"]["text/plain"]


VIEW = (
    '<div class="tg-row"><p>East wins, by -2.</p><button aria-pressed="true" disabled>Play</button>'
    '<span data-rank="C1"><svg role="img" aria-label="Heaven"><title>Six and six</title><path d="M0 0"/></svg></span>'
    '<input value="7"></div>'
)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("tg-row", "tg-line"),
        ("<p>", '<p data-key="a" style="margin: 0">\n  '),
        ("wins", "<b>wins</b>"),
        ("<p>East wins, by -2.</p>", "<section><h3>East wins, by -2.</h3></section>"),
        ('aria-pressed="true" disabled', 'disabled="" aria-pressed="true"'),
        ("M0 0", "M1 1"),
        ("<path", "<style>path { fill: red }</style><path"),
    ],
)
def test_a_change_of_markup_is_not_perceived(old, new):
    assert old in VIEW
    assert perceived(VIEW.replace(old, new)) == perceived(VIEW)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("East", "West"),
        ("East wins", "Eastwins"),
        ("-2", "2"),
        ("Heaven", "Earth"),
        ("Six and six", "One and one"),
        ("C1", "C2"),
        ('"true"', '"false"'),
        (" disabled", ""),
        ("<p>", "<p hidden>"),
        ('"7"', '"8"'),
    ],
)
def test_a_change_of_text_label_or_state_is_perceived(old, new):
    assert perceived(VIEW.replace(old, new)) != perceived(VIEW)


DRAWINGS = """from IPython.display import SVG
from tiengow.draw.markup import el

def label(): return el("div", el("span", role="img", aria_label="A stack"), cls="tg-old")
def pressed(): return el("button", "Pick", aria_pressed="true", cls="tg-old")
def enabled(): return el("button", "Play", cls="tg-old")
def picture(): return SVG('<svg class="tg-old"><title>A chart</title></svg>')
"""
CELLS = {
    "imports": "import drawings, tiengow as tg\nfrom tiengow.widgets import show",
    "name": "tg.tile('6-6')",
    "rank": "tg.combination('5-5').beats(tg.combination('3-3'))",
    "view": "show(tg.activities.Probe())",
    **{name: f"drawings.{name}()" for name in ("label", "pressed", "enabled", "picture")},
}


@pytest.mark.kernel
def test_nbval_passes_new_markup_and_fails_when_a_name_a_rank_a_view_a_label_or_a_state_changes(tmp_path):
    project = Project(tmp_path)
    project.write("drawings.py", DRAWINGS)
    notebook = project.notebook("check.ipynb", *CELLS.values())

    def failures():
        report = project.run("pytest", "--nbval", "--nbval-current-env", "-rf", "check.ipynb", check=False).stdout
        failed = [int(line.split("Cell ")[1].split()[0]) for line in report.splitlines() if line.startswith("FAILED")]
        assert f" {len(CELLS) - len(failed)} passed" in report
        assert report.count(": Cell outputs differ") >= len(failed), report  # and not merely raised
        return [list(CELLS)[at] for at in failed]

    assert "tg-old" in notebook.read_text(encoding="utf-8")
    project.edit("drawings.py", "tg-old", "tg-new")
    project.edit("drawings.py", '"Pick"', 'el("b", "Pick", data_key="pick")')
    project.edit("tiengow/activities/probe.py", 'el("p", count, cls="count")', 'el("div", el("b", count), data_n=1)')
    assert failures() == []

    project.edit("tiengow/core/names.py", '"Heaven', '"Firmament', count=1)
    project.edit("tiengow/core/tiles.py", "5-5 3-3", "3-3 5-5")
    project.edit("tiengow/activities/probe.py", "Full screen", "Whole screen")
    project.edit("drawings.py", "A stack", "A pile")
    project.edit("drawings.py", '"true"', '"false"')
    project.edit("drawings.py", '"Play"', '"Play", disabled=True')
    project.edit("drawings.py", "A chart", "A graph")
    assert failures() == list(CELLS)[1:]
