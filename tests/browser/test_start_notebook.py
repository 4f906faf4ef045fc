"""The start notebook, and the copies' links, in a real JupyterLab."""

import json
import os
import re
import secrets
import subprocess
import sys
import time

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.reader import PATIENCE_MS
from tests.browser.test_jupyterlab import SETTINGS
from tests.project import ROOT


@pytest.fixture
def lab(browser, tmp_path):
    """The server's address and token."""
    home = tmp_path / "jupyter"
    token = secrets.token_hex()
    home.mkdir()
    (home / "jupyter_lab_config.json").write_text(json.dumps(SETTINGS), encoding="utf-8")
    folders = {f"JUPYTER_{kind}_DIR": str(home) for kind in ("CONFIG", "DATA", "RUNTIME")}
    with (tmp_path / "log").open("wb") as log:
        command = psutil.Popen(
            [sys.executable, "-m", "tiengow", "lab", tmp_path / "mine", "--no-browser", "--allow-root", "--port=0"],
            env={**os.environ, **folders, "PYTHONPATH": str(ROOT), "JUPYTER_TOKEN": token},
            stdout=log,
            stderr=subprocess.STDOUT,
        )
    try:
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (found := [path for path in home.glob("jpserver-*.json") if path.stat().st_size]):
            assert command.poll() is None and time.monotonic() < deadline, (tmp_path / "log").read_bytes()
            time.sleep(0.2)
        yield json.loads(found[0].read_bytes())["url"], token
    finally:
        command.terminate()
        command.wait(60)


def test_jupyterlab_opens_on_the_start_notebook_and_its_links_lead_on(new_reader, lab):
    address, token = lab
    page = new_reader(address, viewport={"width": 1280, "height": 800}).page
    page.set_default_timeout(PATIENCE_MS)
    page.goto(f"{address}?token={token}")
    shown = page.locator(".jp-NotebookPanel").last  # the one opened last
    expect(shown.locator("h1")).to_contain_text("Tien Gow")
    page.wait_for_function("window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'")
    shown.locator(".jp-CodeCell .cm-content").click()
    page.keyboard.press("Shift+Enter")
    expect(shown.locator(".tg-activity[data-state=live]")).to_be_attached()
    expect(shown.locator(".jp-OutputArea-output").first.locator("img, svg").first).to_be_visible()
    page.evaluate("jupyterapp.commands.execute('docmanager:save').then(() => {})")

    shown.get_by_role("link", name="Daaluu").click()
    expect(shown.locator(".tg-activity svg").first).to_be_visible()  # though no cell has been run
    expect(shown.get_by_role("link", name="3", exact=True).first).to_have_attribute("href", re.compile("^https://"))
    with page.expect_request(
        lambda request: "/api/workspaces/" in request.url and "khorol" in (request.post_data or "")
    ):
        shown.get_by_role("link", name="Khorol", exact=True).click()
    expect(shown.get_by_role("heading", name="What the sources say")).to_be_in_viewport()

    page.goto(address)  # the saved workspace has another notebook in front
    expect(page.locator("#jp-main-dock-panel .lm-TabBar-tab", has_text="khorol")).to_be_visible()
    page.evaluate("jupyterapp.restored.then(() => {})")
    expect(page.locator("#jp-main-dock-panel .lm-TabBar-tab.lm-mod-current")).to_contain_text("start-here")
