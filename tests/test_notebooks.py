"""nbval passes a notebook that was never run, so check that each was, and that nbval does notice a change."""

import json

import pytest

from tests.project import ROOT, Project
from tiengow._publish.notebooks import notebooks_in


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


def test_nbval_fails_when_a_name_a_rank_or_a_view_changes(tmp_path):
    project = Project(tmp_path)
    project.notebook(
        "check.ipynb",
        "import tiengow as tg\nfrom tiengow.widgets import show",
        "tg.tile('6-6')",
        "tg.combination('5-5').beats(tg.combination('3-3'))",
        "show(tg.activities.Probe())",
    )

    def failures():
        report = project.run("pytest", "--nbval", "--nbval-current-env", "-rf", "check.ipynb", check=False).stdout
        assert " passed" in report
        return [int(line.split("Cell ")[1].split()[0]) for line in report.splitlines() if line.startswith("FAILED")]

    assert failures() == []
    project.edit("tiengow/_core/names.py", '"Heaven|', '"Firmament|')
    project.edit("tiengow/_core/tiles.py", "5-5 3-3", "3-3 5-5")
    project.edit("tiengow/activities/probe.py", "Full screen", "Whole screen")
    assert failures() == [1, 2, 3]
