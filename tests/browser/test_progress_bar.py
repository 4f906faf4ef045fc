"""The progress bar and a league in a real JupyterLab."""

import json
import secrets
import subprocess
import sys

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.reader import PATIENCE_MS
from tests.project import Project
from tests.test_stopping import until

# The bot dawdles until the test has seen the bar.
CELLS = [
    """import os, time
import tiengow as tg
from ipywidgets import interact
def dawdler(view):
    time.sleep(0 if os.path.exists(f"go{stage}") else 0.02)
    return view.legal_moves()[0]
stage = 0
tg.bots.league([dawdler, "steady", lambda view: input()], hands=400)""",
    """@interact(n=(1, 2))
def play(n=1):
    global stage
    stage = n
    print("run", n, tg.bots.arena(dawdler, hands=400, processes=1).hands)""",
]


@pytest.fixture
def page(new_reader, tmp_path):
    project = Project(tmp_path)
    token = secrets.token_hex()
    cells = [{"cell_type": "code", "source": c, "metadata": {}, "outputs": [], "execution_count": None} for c in CELLS]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    project.write("bar.ipynb", json.dumps({"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 4}))
    folders = {f"JUPYTER_{kind}_DIR": str(tmp_path / "jupyter") for kind in ("CONFIG", "DATA", "RUNTIME")}
    flags = ["--no-browser", "--allow-root", "--port=0", "--expose-app-in-browser", "--LabApp.news_url=None"]
    flags += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate", "--LabApp.extension_manager=readonly"]
    server = psutil.Popen(
        [sys.executable, "-m", "jupyterlab", *flags],
        cwd=tmp_path,
        env={**project.environment, **folders, "JUPYTER_TOKEN": token},
        stderr=subprocess.DEVNULL,
    )
    try:
        until(lambda: any(path.stat().st_size for path in tmp_path.glob("jupyter/jpserver-*.json")))
        address = json.loads(next(tmp_path.glob("jupyter/jpserver-*.json")).read_bytes())["url"]
        page = new_reader(address, viewport={"width": 1280, "height": 1600}).page
        page.set_default_timeout(PATIENCE_MS)
        page.goto(f"{address}lab/tree/bar.ipynb?token={token}")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status=='idle'"
        )
        page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        yield page
    finally:
        server.terminate()
        server.wait(60)


def test_the_bar_shows_and_clears_in_a_cell_and_inside_interact(page, tmp_path):
    def watch(place, stage, result):
        bar = place.locator("progress:visible")
        expect(bar).to_have_count(1, timeout=PATIENCE_MS)
        expect(bar).not_to_have_attribute("value", bar.get_attribute("value"), timeout=PATIENCE_MS)
        (tmp_path / f"go{stage}").touch()
        expect(place).to_contain_text(result, timeout=PATIENCE_MS)
        expect(bar).to_have_count(0)

    cell = page.locator(".jp-Cell-outputArea").first
    slider = page.locator(".widget-interact")
    watch(cell, 0, "2 bots, 400 hands each")
    expect(cell).to_contain_text("input() has nobody to ask")
    watch(page.locator(".jp-Cell-outputArea").nth(1), 1, "run 1 400")
    slider.locator(".noUi-handle").press("ArrowRight")
    watch(slider, 2, "run 2 400")
    saved = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells[0].outputs")
    assert "widget-view" not in json.dumps(saved)
