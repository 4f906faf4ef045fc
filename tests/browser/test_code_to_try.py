"""A chapter's code, run and changed in the page, and taken away as a notebook."""

import json
import os
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import nbformat
import pytest
from hatchling.builders.wheel import WheelBuilder
from playwright.sync_api import expect

from tests.browser.reader import PATIENCE_MS
from tests.browser.test_cells import type_and_run
from tests.project import ROOT
from tests.test_code_to_try import CHAPTERS

pytestmark = [pytest.mark.own_python, pytest.mark.runs_cells]

PAIRS = "notebooks/pairs.html"
# What a cell shows: its words and its pictures' labels, whatever their layout or the order of Python's output.
SHOWN = """output => [
    ...(output?.textContent ?? "").split(/[\\s,]+/).filter(Boolean).join(""),
    ...[...output?.querySelectorAll("[aria-label]") ?? []].map(picture => picture.ariaLabel),
].join("")"""


def open_code(reader, address=PAIRS, *, live=True):
    page = reader.open(address, live=live)
    page.get_by_text("Open the code").click()
    return page.locator(".cell.tag_runnable")


def run(cell):
    cell.get_by_role("button", name="Run").click()
    expect(cell.get_by_role("status")).to_have_text("Done.", timeout=PATIENCE_MS)


def download(page, folder):
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download this notebook").click()
    saved.value.save_as(folder / saved.value.suggested_filename)
    return nbformat.read(folder / saved.value.suggested_filename, 4)


def test_an_edit_runs_and_is_there_after_a_reload_and_in_a_new_tab(reader):
    page = reader.open(PAIRS)
    first, second = (page.locator(".cell.tag_runnable").nth(place) for place in (0, 1))
    expect(first).to_be_hidden()
    assert not any("/library-" in address or "/downloads/" in address for address in reader.asked)
    page.get_by_text("Open the code").click()
    code = 'import tiengow as tg\npair = tg.combination("1-1 1-1")'
    type_and_run(first, code)
    expect(first.get_by_role("status")).to_have_text("Done.", timeout=PATIENCE_MS)
    run(second)
    expect(second.locator(".tg-cell-output")).to_have_text("6-6 6-6 Heaven pair")
    for width, scheme in ((360, "dark"), (1280, "light")):
        reader.dress(width, scheme)
        assert reader.faults("#try-it-in-python") == []
        assert reader.sideways_scroll() == 0

    page.reload()
    expect(first.locator("textarea")).to_have_value(code)
    expect(first).to_be_visible()
    tab = reader.context.new_page()
    tab.goto(reader.site + PAIRS)
    expect(tab.locator("textarea:visible")).to_have_value(code)


def test_a_result_to_predict_is_hidden_until_run_is_pressed_and_then_needs_no_python(reader):
    reader.hold_back_python()
    cells = open_code(reader, live=False)
    expect(cells.first.locator(".cell_output")).to_contain_text("Harmony Five")
    result = cells.nth(1).locator(".cell_output")
    expect(result).to_be_hidden()
    cells.nth(1).get_by_role("button", name="Run").click()
    expect(result).to_be_visible()


def test_a_readers_code_does_not_follow_them_to_the_next_page(reader):
    cells = open_code(reader)
    page = reader.page
    type_and_run(cells.first, "import tiengow as tg\ntg.leads = None\nprint('looping')\nwhile True: pass")
    expect(cells.first.locator(".tg-cell-output")).to_contain_text("looping", timeout=PATIENCE_MS)
    reader.follow("a.right-next")
    reader.wait_until_live()
    page.get_by_text("Open the code").click()
    run(cells.first)
    expect(cells.first.locator(".tg-cell-output")).to_contain_text("civil single")
    page.go_back()
    expect(cells.first.locator("textarea")).to_be_visible()
    type_and_run(cells.first, "Counter")
    expect(cells.first.locator(".tg-cell-error")).to_contain_text("NameError")


def test_every_chapters_cells_give_in_the_page_what_the_book_shows(reader):
    page = reader.open("notebooks/throws.html")
    for path in CHAPTERS.values():
        address = reader.site + path.relative_to(ROOT).with_suffix(".html").as_posix()
        page.locator("nav.bd-links a").evaluate_all("(links, to) => links.find(a => a.href === to)?.click()", address)
        page.wait_for_function("to => document.querySelector('.tg-download').dataset.file.endsWith(to)", arg=path.name)
        page.get_by_text("Open the code").click()
        for cell in page.locator(".cell.tag_runnable").all():
            stored = cell.evaluate(f"cell => ({SHOWN})(cell.querySelector('.cell_output'))")
            run(cell)
            assert cell.locator(".tg-cell-output").evaluate(SHOWN) == stored, (path.stem, cell.inner_text())


def test_a_download_has_the_readers_edit_no_stale_output_and_the_sites_address(reader, tmp_path):
    reader.hold_back_python()
    cells = open_code(reader, live=False)
    cells.nth(2).get_by_role("button", name="Edit").click()
    cells.nth(2).locator("textarea").fill("print('mine')")
    notebook = download(reader.page, tmp_path)
    nbformat.validate(notebook)
    by_id = {cell.id: cell for cell in notebook.cells}
    assert f"@ {reader.site}downloads/tiengow-" in notebook.cells[0].source
    assert by_id["try-3"].source == "print('mine')"
    assert [bool(by_id[f"try-{number}"].outputs) for number in (1, 2, 3, 4)] == [True, False, False, False]
    text = json.dumps(notebook)
    assert f"[extra points]({reader.site}notebooks/bonuses.html)" in text
    assert "## Sources" in text
    assert "{cite" not in text and "site.invalid" not in text


def test_a_lab_has_a_download_too_and_a_failed_one_says_so(new_reader, site, tmp_path):
    reader = new_reader(site)
    reader.hold_back_python()
    page = reader.open("notebooks/labs/tour.html", live=False)
    assert "labs.check" in json.dumps(download(page, tmp_path))
    page.route("**/downloads/**", lambda route: route.fulfill(status=404, body="{}"))
    page.get_by_role("button", name="Download this notebook").press("Enter")
    expect(page.locator(".tg-download")).to_contain_text("tour.ipynb with status 404")


def test_a_download_installs_the_sites_wheel_and_runs_to_its_end(reader, tmp_path):
    reader.hold_back_python()
    download(reader.open("notebooks/tiles.html", live=False), tmp_path)
    # This Python has every library, so that no index is needed, but it lacks the package itself.
    venv.create(tmp_path / "env", symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": tmp_path / "env", "platbase": tmp_path / "env"})
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    python = Path(paths["scripts"], Path(sys.executable).name)
    environment = {**os.environ, "PYTHONPATH": "", "PIP_NO_INDEX": "1"}
    command = [python, "-c", "from nbclient.cli import main; main()", "--inplace", "--timeout=300", "tiles.ipynb"]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    cells = [cell for cell in nbformat.read(tmp_path / "tiles.ipynb", 4).cells if cell.cell_type == "code"]
    assert "Installed." in cells[0].outputs[-1].text
    assert cells[-1].execution_count == len(cells)
    assert Path(paths["purelib"], "tiengow/_book/_toc.yml").is_file()


def test_the_sites_wheel_holds_what_the_projects_own_would(site_folder, tmp_path):
    (ours,) = site_folder.glob("downloads/*.whl")
    (usual,) = map(Path, WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"]))
    assert ours.name == usual.name
    with zipfile.ZipFile(ours) as one, zipfile.ZipFile(usual) as other:
        assert sorted(one.namelist()) == sorted(other.namelist())
        assert [name for name in one.namelist() if "-info/" not in name and one.read(name) != other.read(name)] == []
