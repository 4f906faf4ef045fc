"""A lab's cells, edited and run in the page."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.project import ROOT, Project
from tiengow.site.publish.serve import Server

pytestmark = [pytest.mark.own_python, pytest.mark.xdist_group("cells")]  # one build of the lab

PAGE = "notebooks/labs/lab.html"
TOUR = "notebooks/labs/tour.html"
OWN_BOT = "import tiengow as tg\n\ndef my_bot(view):\n    return 1 / 0"
SLIDER = """\
import matplotlib.pyplot as plt
from ipywidgets import interact

@interact(n=(1, 9))
def plot(n=3):
    plt.plot(range(n))
    plt.show()"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("project"))
    project.notebook(
        "notebooks/labs/lab.ipynb",
        ("import tiengow as tg", "remove-input"),
        "hand = tg.tiles('6-6 5-4')",
        (SLIDER, "needs-kernel"),
        ("hand = 'a test cell'; hand = tg.tiles('6-6 5-4')", "remove-cell"),
        "print(len(hand))",
    )
    shutil.copy(ROOT / "notebooks/labs/tour.ipynb", project.folder / "notebooks/labs")
    project.notebook("notebooks/labs/own.ipynb", OWN_BOT, "tg.widgets.show(tg.activities.Table(bots=my_bot))")
    with Server(project.draft(*(f"notebooks/labs/{name}.ipynb" for name in ("lab", "tour", "own")))) as server:
        yield server.url


def type_and_run(cell, code):
    if not cell.locator("textarea").count():
        cell.get_by_role("button", name="Edit").click()
    cell.locator("textarea").fill(code)
    cell.locator("textarea").press("Shift+Enter")


def test_nothing_runs_until_asked_and_no_slider_is_dead(reader):
    page = reader.open(f"{PAGE}?code=print(1)#code=print(1)")
    expect(page.get_by_role("button", name="Run")).to_have_count(2)
    figure = page.locator(".tag_needs-kernel")
    expect(figure.locator("img")).to_be_visible()
    expect(figure).to_contain_text("The controls need the notebook")
    expect(figure).not_to_contain_text("IntSlider")
    expect(page.locator("article")).not_to_contain_text("a test cell")
    assert page.workers == []


def test_edit_run_and_reset(reader):
    page = reader.open(PAGE)
    first = page.locator(".tag_runnable").nth(1)
    last = page.locator(".tag_runnable").last
    output = last.locator(".tg-cell-output")

    type_and_run(last, "print('<b>', len(hand))\nhand")
    expect(output.locator("pre")).to_have_text("<b> 2")
    expect(output.locator("svg").first).to_be_visible()

    first.get_by_role("button", name="Edit").click()
    first.locator("textarea").fill("hand = tg.tiles('6-6 5-4 1-1')")
    last.get_by_role("button", name="Run").click()
    expect(output.locator("pre")).to_have_text("<b> 3")

    type_and_run(last, "x = 1\ntg.tile('7-7')")
    expect(output).to_contain_text("NotationError")
    expect(output).to_contain_text("line 2: tg.tile('7-7')")
    type_and_run(last, "import numpy")
    expect(output).to_contain_text("download this notebook")

    type_and_run(last, "from tiengow.widgets import show\nshow(tg.activities.Probe())")
    output.locator("[data-action=add]").click()
    expect(output.locator(".count")).to_have_text("1")
    reader.dress(360, "dark")
    assert reader.sideways_scroll() == 0

    first.get_by_role("button", name="Reset", exact=True).click()
    type_and_run(last, "print(len(hand), 'x' in globals())")
    expect(output).to_have_text("2 False")
    assert reader.faults("article") == []

    reader.reload()
    expect(last.locator("textarea")).to_have_value("print(len(hand), 'x' in globals())")
    expect(last.locator(".cell_output")).to_be_hidden()
    last.get_by_role("button", name="Reset", exact=True).click()
    expect(last.locator(".cell_input")).to_contain_text("print(len(hand))")
    expect(last.locator(".cell_output")).to_be_visible()

    reader.reload()
    last.get_by_role("button", name="Edit").click()
    last.get_by_role("button", name="Undo reset").click()
    expect(last.locator("textarea")).to_have_value("print(len(hand), 'x' in globals())")


def test_a_double_tap_on_run_does_not_stop_it(reader):
    cell = reader.open(PAGE).locator(".tag_runnable").last
    cell.get_by_role("button", name="Run").dblclick()
    expect(cell.get_by_role("status")).to_have_text("Done.")


@pytest.mark.parametrize("step", ["print(n)", "print(n); display(tg.draw.tile('6-6'))"])
def test_a_long_output_scrolls_by_keyboard_and_is_whole_on_paper(reader, step):
    page = reader.open(PAGE)
    cell = page.locator(".tag_runnable").last
    type_and_run(cell, f"import tiengow as tg, tiengow.draw\nfor n in range(200): {step}\n1 / 0")
    output = cell.locator(".tg-cell-output")
    expect(output).to_contain_text("ZeroDivisionError")
    assert output.bounding_box()["height"] < page.viewport_size["height"]
    cell.get_by_role("button", name="Reset").press("Tab")
    page.keyboard.press("End")
    page.wait_for_function("document.activeElement.scrollTop > 1000")
    output.evaluate("output => output.scrollIntoView({block: 'center', behavior: 'instant'})")
    expect(output.locator(".tg-cell-error")).to_be_in_viewport()
    page.emulate_media(media="print")
    assert output.bounding_box()["height"] > 2000


def test_stop_ends_an_endless_loop(reader):
    cell = reader.open(PAGE).locator(".tag_runnable").last
    type_and_run(cell, "while True:\n    print('again')")
    expect(cell.locator(".tg-cell-output")).to_contain_text("too much output")
    cell.get_by_role("button", name="Stop").click()
    expect(cell.get_by_role("status")).to_contain_text("Stopped")
    type_and_run(cell, "len(hand)")
    expect(cell.locator(".tg-cell-output")).to_have_text("2")


def test_a_broken_or_endless_exercise_does_not_hold_up_the_next(reader):
    page = reader.open(TOUR)
    expect(page.locator("article")).not_to_contain_text("labs.mark")
    first, second, third = page.locator(".tag_exercise").all()
    counting = "labs.check('count sets', lambda hand: sum(map(is_set, tg.leads(hand=hand))))"
    helper = "def is_set(lead):\n    return len(lead.tiles) > 1\n"

    type_and_run(first, "labs.check('cheapest pair', ")
    expect(first.locator(".tg-cell-error")).to_contain_text("SyntaxError")
    second.get_by_role("button", name="Run").click()
    expect(second.locator(".tg-cell-output")).to_contain_text("in place of the three dots")

    type_and_run(first, f"{helper}while True:\n    print('again')")
    expect(first.locator(".tg-cell-output")).to_contain_text("again")
    first.get_by_role("button", name="Stop").click()
    type_and_run(second, counting)
    number = first.locator(".tg-cell-number").inner_text().lower()
    expect(second.get_by_role("status")).to_contain_text(f"If that name is made in {number}, press Run there first.")
    type_and_run(first, helper)
    expect(first.get_by_role("status")).to_have_text("Done.")
    second.get_by_role("button", name="Run").click()
    expect(second.locator(".tg-cell-output")).to_contain_text("Right.")
    third.get_by_role("button", name="Run").click()  # which runs the ordinary cell between them
    expect(third.locator(".tg-cell-output")).to_contain_text("Add your moves")

    type_and_run(first, helper.replace("tiles", "tyles"))
    expect(first.get_by_role("status")).to_have_text("Done.")
    type_and_run(second, "is_set(tg.combination('6-6'))")
    expect(second.locator(".tg-cell-error")).to_contain_text(f"{number}, line 2: return len(lead.tyles)")


def test_an_earlier_cell_that_needs_mending_is_named_and_one_tap_away(reader):
    reader.dress(360)
    page = reader.open(TOUR)
    broken = page.locator(".tag_runnable").nth(2)
    exercise = page.locator(".tag_exercise").last
    expect(broken.locator(".tg-cell-number")).to_have_text("Cell 3")
    broken.get_by_role("button", name="Edit").click()
    broken.locator("textarea").fill("tg.tile('7-7')")
    exercise.get_by_role("button", name="Run").click()
    expect(exercise.locator(".tg-cell-error")).to_contain_text("Cell 3, above, has to be mended first")
    assert reader.sideways_scroll() == 0
    assert reader.faults(".tag_exercise") == []
    exercise.get_by_role("button", name="Go to cell 3").click()
    expect(broken.locator("textarea")).to_be_focused()
    expect(broken.locator("textarea")).to_be_in_viewport()


def test_a_tap_on_a_still_view_runs_its_cell_and_the_readers_bot_sits_down(reader):
    page = reader.open("notebooks/labs/own.html")
    page.locator("[data-state=still] [data-action=pick]").first.click()
    table = page.locator(".tg-activity[data-state=live]")
    table.locator("[data-action=pick]").first.click()
    table.locator("[data-action=move]").click()
    expect(table.locator(".tg-talk")).to_contain_text("my_bot 1 raised ZeroDivisionError")
    expect(page.get_by_text("A still view")).to_be_hidden()
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.includes('table'))") == []
