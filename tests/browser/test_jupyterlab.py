"""Widgets in a real JupyterLab, started by `tiengow lab`."""

import json
import re
import secrets
import subprocess
import sys
import time

import nbformat
import psutil
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from tests.browser.history import TRIALS, tab_to_and_press, try_out
from tests.browser.layout import boxes, differences
from tests.browser.reader import PATIENCE_MS, Reader
from tests.browser.test_hand_in import RIGHT, TOUR, download, write
from tests.project import ROOT, Project

pytestmark = pytest.mark.xdist_group("jupyterlab")  # one server

SETTINGS = {
    "LabApp": {
        "expose_app_in_browser": True,
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "news_url": None,
        "extension_manager": "readonly",
    },
}
NO_SCRIPTS = dict.fromkeys(("mathjax_url", "require_js_url", "mermaid_js_url"), "data:text/javascript,")
KERNEL_IS_IDLE = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
# The bot dawdles until the test has seen the bar.
PROGRESS_BAR = [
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
NOTEBOOKS = {
    "bar": PROGRESS_BAR,
    "kept": [
        "import tiengow as tg\ntg.draw.figure(tg.draw.ladder('civil single'))",
        "tg.Game.deal(seed=7)",
        "tg.widgets.show(tg.activities.Table(bots=lambda view: view.legal_moves()[0]))",
    ],
    "history": [f"import tiengow as tg\ntg.widgets.show(tg.activities.{name}())" for name in TRIALS],
    "reloaded": ["import tiengow as tg\ntg.widgets.show(tg.activities.Taster())"],
    "typing": ["import tiengow as tg\ntg.widgets.show(tg.activities.Drill('score'))"],
    "widgets": [
        "from ipywidgets import Label, VBox, interact\n"
        "from tiengow.activities import Probe\n"
        "from tiengow.widgets import show\n"
        "probe, label = show(Probe()), Label()\n"
        "probe.observe(lambda change: setattr(label, 'value', 'saw ' + change.new['action']), 'event')\n"
        "VBox([probe, label])",
        "show(Probe())",
        "_ = interact(lambda n=3: print('squared', n * n), n=(1, 9))",
    ],
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("project"))


@pytest.fixture(scope="module")
def lab(browser, project):
    """The server's address and token."""
    for name, cells in NOTEBOOKS.items():
        project.write_notebook(f"notebooks/{name}.ipynb", *cells)
    project.write("notebooks/labs/tour.ipynb", (ROOT / "notebooks/labs/tour.ipynb").read_text(encoding="utf-8"))
    # With an unnumbered chapter in the folder, the other copies keep their plain names too.
    project.write_notebook("notebooks/untrusted.ipynb")
    project.write("mine/untrusted.ipynb", (ROOT / "notebooks" / "who-wins.ipynb").read_text(encoding="utf-8"))
    home = project.folder / "jupyter"
    token = secrets.token_hex()
    project.write("jupyter/jupyter_lab_config.json", json.dumps(SETTINGS))
    project.write(
        "jupyter/lab/user-settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings",
        '{"windowingMode": "none"}',
    )
    project.write(
        "jupyter/lab/user-settings/@jupyterlab/codemirror-extension/plugin.jupyterlab-settings",
        '{"defaultConfig": {"cursorBlinkRate": 0}}',  # or the page is painted for ever
    )
    folders = {f"JUPYTER_{kind}_DIR": str(home) for kind in ("CONFIG", "DATA", "RUNTIME")}
    with (project.folder / "log").open("wb") as log:
        command = psutil.Popen(
            [sys.executable, "-m", "tiengow", "lab", "mine", "--no-browser", "--allow-root", "--port=0"],
            cwd=project.folder,
            env={**project.environment, **folders, "JUPYTER_TOKEN": token},
            stdout=log,
            stderr=subprocess.STDOUT,
        )
    try:
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (found := [path for path in home.glob("jpserver-*.json") if path.stat().st_size]):
            assert command.poll() is None and time.monotonic() < deadline, (project.folder / "log").read_bytes()
            time.sleep(0.2)
        yield json.loads(found[0].read_bytes())["url"], token
    finally:
        for child in command.children():
            child.terminate()
        command.wait(60)


@pytest.fixture(scope="module")
def window(browser, lab):
    """One JupyterLab window, since loading it is most of a test's cost."""
    address, token = lab
    reader = Reader(browser, address, reduced_motion="reduce", viewport={"width": 1280, "height": 2800})
    reader.page.set_default_timeout(PATIENCE_MS)
    reader.page.goto(f"{address}lab/workspaces/tests?token={token}")
    reader.page.wait_for_function("window.jupyterapp?.restored.then(() => true)")
    yield reader.page
    reader.close()


@pytest.fixture
def page(window):
    """The window, with no notebook open and no kernel running."""
    yield window
    close_notebooks(window)


def close_notebooks(page):
    page.evaluate("""async () => {
        await jupyterapp.restored;
        for (const widget of [...jupyterapp.shell.widgets("main")]) widget.dispose();
        await jupyterapp.serviceManager.sessions.shutdownAll();
    }""")


def open_notebook(page, name):
    command(page, "docmanager:open", path=f"{name}.ipynb")
    page.wait_for_function(KERNEL_IS_IDLE)


def reload(page):
    """Reload, with the same notebook in front."""
    path = page.evaluate("jupyterapp.shell.currentWidget.context.path")
    page.wait_for_url(f"**/tree/{path}")
    page.reload()


def command(page, name, **arguments):
    page.evaluate("([name, given]) => jupyterapp.commands.execute(name, given).then(() => {})", [name, arguments])


def run_all(page, name):
    open_notebook(page, name)
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")


def test_a_saved_notebook_keeps_its_pictures_and_says_when_its_kernel_has_gone(page, new_reader):
    run_all(page, "kept")
    table = page.locator(".tg-activity")
    expect(table).to_have_attribute("data-state", "live")  # and there is only one
    table.locator("[data-action=pick]").first.click()
    expect(table.locator("[aria-pressed=true]")).to_have_count(1)
    page.mouse.move(0, 0)
    live = boxes(page, ".jp-OutputArea .tg")
    command(page, "docmanager:save")
    saved = page.evaluate("JSON.stringify(jupyterapp.shell.currentWidget.model.toJSON())")

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel().then(() => {})")
    table.locator("[data-action=hint]").click()
    expect(table.locator(".tg-status")).to_contain_text(re.compile("run the cell again", re.IGNORECASE))
    page.mouse.move(0, 0)  # a tile under the pointer rises
    close_notebooks(page)

    open_notebook(page, "kept")
    expect(page.get_by_text("model not found")).to_be_attached()
    expect(page.get_by_text("model not found")).to_be_hidden()
    expect(page.get_by_text("Run the cell to play")).to_be_visible()
    expect(page.locator(".tg-activity [aria-pressed=true]")).to_have_count(1)  # as it was left
    assert differences(boxes(page, ".jp-OutputArea .tg"), live) == []
    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    expect(page.locator(".tg-activity")).to_have_css("background-color", "rgb(37, 35, 32)")
    dark = boxes(page, ".tg-activity")
    command(page, "apputils:change-theme", theme="JupyterLab Light")

    page = new_reader("about:", viewport=page.viewport_size).page
    for theme, colour, wanted in (("light", "rgb(255, 253, 248)", live[-1:]), ("dark", "rgb(37, 35, 32)", dark)):
        page.set_content(HTMLExporter(theme=theme, **NO_SCRIPTS).from_notebook_node(nbformat.reads(saved, 4))[0])
        expect(page.locator(".tg-activity")).to_have_css("background-color", colour)
        rungs = [each.bounding_box() for each in page.locator(".tg-ladder > li").all()]
        assert len(rungs) == 11 and len({each["y"] for each in rungs}) == 1
        assert differences(boxes(page, ".tg-activity"), wanted) == []


def test_the_keyboard_saves_an_activity_as_it_was_left_even_after_a_reload(page, lab):
    address, token = lab
    run_all(page, "reloaded")
    taster = page.locator(".tg-activity[data-state=live]")

    def tap_and_save(action, words):
        taster.locator(f"[data-action={action}]").first.click()
        expect(taster).to_contain_text(words)
        with page.expect_response(lambda reply: reply.request.method == "PUT" and "/api/contents/" in reply.url):
            page.keyboard.press("Control+s")
        saved = page.request.get(f"{address}api/contents/reloaded.ipynb?token={token}").json()["content"]
        still, _widget = saved["cells"][-1]["outputs"]
        assert words in still["data"]["text/html"] and words in still["data"]["text/plain"]

    tap_and_save("guess", "The second tile wins")
    reload(page)
    tap_and_save("next", "2 of")
    expect(page.locator(".tg-activity:visible")).to_have_count(1)


def test_a_committed_chapter_reads_before_it_is_trusted(page):
    open_notebook(page, "untrusted")
    outputs = page.locator(".jp-OutputArea-output")
    expect(outputs.filter(has_text="[5-4] face down South discards Nine (5-4) is military")).to_be_visible()
    assert outputs.locator("svg, style").count() == 0
    outputs.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
    assert [text for text in outputs.locator("button").all_inner_texts() if not text.strip()] == []
    assert "tin1" not in " ".join(outputs.all_inner_texts())


def test_enter_gives_a_typed_answer(page):
    run_all(page, "typing")
    drill = page.locator(".tg-activity[data-state=live]")
    drill.get_by_label("Your answer").fill("999")
    drill.get_by_label("Your answer").press("Enter")
    expect(drill.locator(".tg-note")).to_contain_text("999 is too many")


def test_the_history_activities_work_by_keyboard(page):
    run_all(page, "history")
    activities = page.locator(".tg-activity[data-state=live]")
    expect(activities).to_have_count(len(TRIALS))
    for activity, name in zip(activities.all(), TRIALS, strict=True):
        activity.locator("button:enabled").first.focus()
        try_out(activity, name, tab_to_and_press)


def test_activities_and_a_stock_slider(page):
    run_all(page, "widgets")
    activities = page.locator(".tg-activity[data-state=live]")
    expect(activities).to_have_count(2)
    activities.first.locator("[data-action=add]").click()
    expect(page.locator(".count")).to_have_text(["1", "0"])
    expect(page.get_by_text("saw add")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".count")).to_have_text(["2", "0"])
    activities.first.locator("[type=search]").press_sequentially("a band")  # commands, if JupyterLab took them
    expect(activities.first.locator(".heard")).to_have_text("a band")
    activities.last.locator("[data-action=tick]").click()
    expect(activities.last.locator(".ticks")).to_have_text("3")

    outputs = page.locator(".jp-OutputArea-output")
    expect(outputs.last).to_have_text("squared 9")
    page.locator(".noUi-handle").press("ArrowRight")
    expect(outputs.last).to_have_text("squared 16")


def test_the_tour_with_its_slider_its_checker_and_its_table(page):
    run_all(page, "labs/tour")
    expect(page.locator(".tg-note.tg-right")).to_have_count(3)
    expect(page.locator(".jp-RenderedText[data-mime-type$=stderr]")).to_have_count(0)

    replay = page.locator(".widget-interact")
    expect(replay).not_to_contain_text("wins the hand")
    replay.locator(".noUi-handle").press("End")
    expect(replay).to_contain_text("wins the hand")

    table = page.locator(".tg-activity[data-state=live]")
    my_turn = table.locator("[data-action=move], [data-action=settle]").first

    def press(selector):
        table.locator(selector).first.click()
        expect(table).not_to_have_attribute("data-busy", "")

    def move():
        press("[data-action=hint]")
        press("[data-action=move][data-primary]")

    # The bots wait on a timer in the page. A reload in their turn must not leave them waiting for ever.
    page.evaluate("jupyterapp.commands.execute('docmanager:save').then(() => {})")
    move()
    reload(page)
    expect(my_turn).to_be_attached()
    press("[data-action=menu]")
    table.get_by_label("Pace").select_option("quick")
    press("text=Back to the table")
    move()


def test_a_lab_that_was_downloaded_from_the_book_opens_with_its_outputs(reader, page, lab):
    """`test_marking_a_class.py` runs such a file in a kernel."""
    book = reader.open(TOUR)
    (address, token) = lab
    write(book.locator(".tag_exercise").first, RIGHT)
    upload = {"type": "notebook", "content": json.loads(download(book).read_bytes())}
    assert book.request.put(f"{address}api/contents/handed-in.ipynb?token={token}", data=upload).ok

    open_notebook(page, "handed-in")
    outputs = page.locator(".jp-OutputArea-output")
    expect(outputs.filter(has_text="Right.")).to_have_count(1)  # the student's own, before anything is run


def test_the_progress_bar_shows_and_clears_in_a_cell_and_inside_interact(page, project):
    run_all(page, "bar")

    def watch(place, stage, result):
        bar = place.locator("progress:visible")
        expect(bar).to_have_count(1, timeout=PATIENCE_MS)
        expect(bar).not_to_have_attribute("value", bar.get_attribute("value"), timeout=PATIENCE_MS)
        (project.folder / "mine" / f"go{stage}").touch()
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
