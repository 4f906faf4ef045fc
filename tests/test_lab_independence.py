"""The book's page skips the exercises above a cell, so no cell of a lab may need one."""

import json

import pytest

from tests.project import ROOT
from tiengow import labs
from tiengow.site.publish.notebooks import for_the_book

LABS = sorted(ROOT.glob("notebooks/labs/*.ipynb"))


@pytest.mark.slow
@pytest.mark.parametrize("path", LABS, ids=lambda path: path.stem)
def test_every_cell_runs_without_the_exercises_before_it(path, monkeypatch):
    monkeypatch.setattr(labs, "_custom_judges", {})
    monkeypatch.setattr(labs, "_latest_feedback", {})
    names = {}
    for cell in json.loads(for_the_book(path.read_text("utf-8"), lab=True))["cells"]:
        tags = cell["metadata"].get("tags", [])
        if "runnable" not in tags or "remove-cell" in tags:
            continue
        is_exercise = "exercise" in tags
        exec("".join(cell["source"]), dict(names) if is_exercise else names)
        if "answer" in tags:  # `check` would turn a NameError inside a function into a wrong answer
            assert list(labs._latest_feedback.values())[-1].right
