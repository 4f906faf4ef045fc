"""The guide's example, built by Jupyter Book's own command in a folder that is not the project's."""

import json
import os
import shutil
import subprocess
import sys
from importlib import import_module

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from tests.browser.reader import PATIENCE_MS
from tests.browser.test_code_to_try import download, run
from tests.project import JUPYTER_BOOK, ROOT
from tiengow.site.publish.serve import Server
from tiengow.site.worker import own_modules

pytestmark = [pytest.mark.own_python, pytest.mark.xdist_group("own-book")]  # one build

IMPORTS = """\
import random, sys; sys.path.insert(0, "..")
import pandas as pd
import tiengow as tg
from tiengow.activities import Activity
from tiengow.draw.markup import el
from tiengow.widgets import show
LIMIT = 3"""


def activity(name, view, arguments=""):
    return (
        f"class {name}(Activity):\n"
        "    def __init__(self, *given): pass\n"
        f"    def render(self): return el('p', {view})\n"
        f"show({name}({arguments}))"
    )


FAULTS = {
    activity("Framed", "len(pd.DataFrame(tg.FACES))"): ["Cell [2]", "Framed", "imports pandas", "needs-kernel"],
    activity("Needy", "LIMIT"): ["Cell [3]", "Needy", "does not make LIMIT", "same cell"],
    activity("Fussy", "1", "len"): ["Cell [4]", "Fussy", "arguments may be only"],
    activity("Restless", "random.random()"): ["Cell [5]", "Restless", "self.entropy"],
    activity("Sticky", "setattr(self, 'kept', lambda: 1)"): ["Cell [6]", "Sticky", "into a method"],
    activity("Deaf", "el('button', data_action='tapp')"): ["Cell [7]", "Deaf", "on_tapp"],
    "made = Fussy(); made.render = lambda: el('p', 2); show(made)": ["Cell [8]", "Fussy", "does not give the view"],
    "Fussy.step = 2; show(Fussy())": ["Cell [9]", "may change, Fussy"],
    "show(tg.activities.WhoWins([tg.tile('6-6')]))": ["Cell [10]", "WhoWins", "Pass tiles as text"],
    "import ipywidgets; ipywidgets.VBox([show(Fussy())])": ["Cell [11]", "in a box"],
}
TRY_IT = {"tags": ["try-it"]}
HARDER = [
    new_markdown_cell(
        "# Hard\n\nIt costs $5 or $20.\n\n$\\nosuch{x}$\n\n\\begin{align*} a &= 1 \\\\ b &= \\frac{1}{2} \\end{align*}"
    ),
    *map(new_code_cell, [IMPORTS, *FAULTS]),
    new_code_cell("%time\n" + activity("Table", "self.arguments[0][0][1].name", "{1: tg.tile('1-1')}")),
    new_code_cell(activity("Pictured", "LIMIT"), metadata={"tags": ["needs-kernel"]}),
    new_code_cell("import counting\nlen(counting.PipCounter('6-6 1-1').hand)", metadata=TRY_IT),
    new_code_cell("LIMIT + 1", metadata=TRY_IT),
]


@pytest.fixture(scope="module")
def built(browser, tmp_path_factory):
    """The book's folder, and the build's warnings."""
    book = shutil.copytree(ROOT / "docs/example", tmp_path_factory.mktemp("own") / "book")
    (book / "more").mkdir()
    nbformat.write(new_notebook(cells=HARDER), book / "more/harder.ipynb")
    with (book / "_toc.yml").open("a", encoding="utf-8") as contents:
        contents.write("  - file: more/harder\n")
    command = [sys.executable, "-X", "utf8", "-c", JUPYTER_BOOK, "build", "."]
    environment = {**os.environ, "NO_COLOR": "1"}
    build = subprocess.run(command, cwd=book, env=environment, capture_output=True, encoding="utf-8")
    assert build.returncode == 0, build.stderr
    return book, [line for line in build.stderr.splitlines() if "WARNING" in line]


@pytest.fixture(scope="module")
def site(built):
    with Server(built[0] / "_build/html") as server:
        yield server.url


def test_a_class_in_a_module_and_one_in_a_cell_answer_taps_through_a_reload(reader):
    page = reader.open("intro.html")
    for total in (12, 24):
        reader.click("[data-action=add]")
        expect(reader.activity("PipCounter").locator(".tg-view")).to_contain_text(f"{total} pips")
        reader.reload()
    reader.follow("a.right-next")
    reader.click("[data-value='6-5']")
    expect(page.locator(".tg-wrong")).to_contain_text("ranks below Plum Flower")

    expect(page.locator(".tg-formula > math munder")).to_contain_text("∑")
    assert "$" not in page.locator("article").inner_text()
    reader.dress(360, "dark")
    assert reader.sideways_scroll() == 0
    heights = page.locator(".dataframe tbody tr").evaluate_all("rows => rows.map(row => row.offsetHeight)")
    assert len(heights) == 11 and max(heights) < 45  # so no value is on two lines
    assert reader.faults("article") == []


def test_two_modules_of_one_name_do_not_mix():
    for step in (1, 100):
        own_modules.install({"stepper": "from step_size import STEP", "step_size": f"STEP = {step}"})
        assert step == import_module("stepper").STEP


def test_what_cannot_be_published_is_named_with_its_cure(built):
    _, warnings = built
    wanted = [*FAULTS.values(), ["Cell [15]", "makes LIMIT"], ["\\nosuch", "Unknown LaTeX command"]]
    assert len(warnings) == len(wanted), warnings
    for words in wanted:
        assert any(all(word in line for word in [*words, "harder"]) for line in warnings), (words, warnings)


@pytest.mark.runs_cells
def test_the_rest_of_that_page_works_and_its_download_brings_the_module(reader, tmp_path):
    page = reader.open("more/harder.html")
    expect(page.locator("[data-state=live]")).to_have_text("Earth", timeout=PATIENCE_MS)
    expect(page.get_by_text("The controls need the notebook")).to_have_count(len(FAULTS) + 1)
    assert "Run the cell" not in page.locator("article").inner_text()
    expect(page.locator("article")).to_contain_text("It costs $5 or $20.")
    expect(page.locator("math mtr")).to_have_count(2)
    page.get_by_text("Open the code").click()
    cell = page.locator(".cell.tag_runnable").first
    run(cell)
    expect(cell.locator(".tg-cell-output")).to_have_text("2")
    assert f"{reader.site}downloads/counting.py" in json.dumps(download(page, tmp_path).cells[0])
    assert "class PipCounter" in page.request.get(f"{reader.site}downloads/counting.py").text()
