"""Below an edited cell, every output is the reader's own or is marked."""

import json

import nbformat
from playwright.sync_api import expect

from tests.browser.test_hand_in import TOUR, choose, download, write

BOOKS = "The book’s result, not yours"
UNMARKED = """cells => cells.filter((cell) => {
    const isShown = (selector) => [...cell.querySelectorAll(selector)].some((each) => each.checkVisibility());
    return isShown(".cell_output > *") && !isShown(".tg-output-mark");
}).map((cell) => cell.className)"""


def marks(page):
    return page.locator(".tg-output-mark:visible")


def assert_marked_below(page, cell_id):
    """Every stored output from that cell down, and none above it."""
    expect(marks(page).last).to_contain_text(BOOKS)
    cells = page.locator("article .cell")
    at = cells.evaluate_all("(cells, id) => cells.findIndex((cell) => cell.matches(`.tag_id-${id}`))", cell_id)
    assert cells.evaluate_all(f"cells => ({UNMARKED})(cells.slice({at}))") == []
    assert not any(cells.nth(above).locator(".tg-output-mark:visible").count() for above in range(at))


def test_the_books_outputs_are_marked_however_the_edit_came(reader):
    page = reader.open("notebooks/labs/write-a-bot.html", live=False)
    other = reader.context.new_page()
    other.goto(page.url)
    thrifty = page.locator(".tag_id-1b7f5efc")
    thrifty.get_by_role("button", name="Edit").click()
    original = thrifty.locator("textarea").input_value()
    expect(marks(page)).to_have_count(0)

    thrifty.locator("textarea").fill("thrifty = None")
    assert_marked_below(page, "1b7f5efc")
    assert_marked_below(other, "1b7f5efc")
    expect(page.locator(".tag_id-play-it-table .tg-output-mark")).to_contain_text("you have changed cell 6")
    expect(page.locator(".tag_needs-kernel .tg-output-mark").last).to_contain_text("cannot be run in the page")
    thrifty.locator("textarea").fill(original)
    expect(marks(page)).to_have_count(0)
    thrifty.locator("textarea").fill("thrifty = None")

    page.reload()
    assert_marked_below(page, "1b7f5efc")
    thrifty.get_by_role("button", name="Reset", exact=True).press("Enter")
    expect(marks(page)).to_have_count(0)
    expect(marks(other)).to_have_count(0)
    thrifty.get_by_role("button", name="Undo reset").press("Enter")
    assert_marked_below(page, "1b7f5efc")

    for scheme in ("light", "dark"):
        reader.dress(360, scheme)
        assert reader.sideways_scroll() == 0
        assert reader.faults(".tg-output-mark") == []
    page.emulate_media(media="print")
    assert_marked_below(page, "1b7f5efc")


def test_an_unedited_cells_result_is_the_readers_through_reload_download_and_open(reader, new_reader, site):
    page = reader.open(TOUR)
    above = page.locator(".tag_id-14b45757")
    below = page.locator(".tag_id-2b20329b")  # it prints the record of `whole`
    mark = below.locator(".tg-output-mark")
    write(above, "whole = tg.Game.deal(seed=8)\nwhole.copy = lambda moves: tg.Game.deal(seed=8, names=list('WXYZ'))")
    below.get_by_role("button", name="Run").click()
    expect(below.get_by_role("status")).to_have_text("Done.")
    result = below.locator(".tg-printed").text_content()
    expect(mark).to_be_hidden()

    code = above.locator("textarea").input_value()
    above.get_by_role("button", name="Reset", exact=True).press("Enter")
    expect(mark).to_contain_text("Out of date: you have since changed cell 9")
    above.get_by_role("button", name="Undo reset").press("Enter")
    expect(mark).to_be_hidden()

    reader.reload()
    expect(mark).to_contain_text(BOOKS)
    file = download(page)
    cells = {cell.id: cell for cell in nbformat.read(file, as_version=4).cells}
    assert "".join(output.text for output in cells["2b20329b"].outputs) == result
    expect(page.locator(".tg-hand-in").first).not_to_contain_text("no output, for")

    elsewhere = new_reader(site).open(TOUR, live=False)
    choose(elsewhere, file.read_bytes())
    below = elsewhere.locator(".tag_id-2b20329b")
    expect(below.locator(".tg-output-mark")).to_contain_text("From your file")
    assert below.locator(".tg-printed").text_content() == result
    assert_marked_below(elsewhere, "14b45757")
    elsewhere.locator(".tag_id-14b45757 textarea").fill(f"{code}\n")
    expect(below.locator(".tg-output-mark")).to_contain_text("Out of date")

    without_outputs = json.loads(file.read_bytes())
    for cell in without_outputs["cells"]:
        cell.pop("outputs", None)
    elsewhere.reload()
    choose(elsewhere, json.dumps(without_outputs).encode())
    expect(elsewhere.locator(".tag_id-14b45757 textarea")).to_have_value(code)
    assert_marked_below(elsewhere, "14b45757")


def test_nothing_that_the_old_code_made_passes_for_the_readers_result(reader):
    page = reader.open(TOUR, live=False)
    first, second, third = (page.locator(".cell.tag_runnable").nth(at) for at in range(3))

    def run(cell, words):
        cell.locator("textarea").press("Shift+Enter")
        expect(cell.locator(".tg-cell-output")).to_contain_text(words)

    for cell, code in ((first, "n = 1"), (second, "twice = 2 * n"), (third, "f'it is {twice}'")):
        write(cell, code)
    run(third, "it is 2")
    first.locator("textarea").fill("n = 5\n'changed'")
    run(first, "changed")
    run(third, "it is 10")
    second.locator("textarea").fill("renamed = 2 * n")
    run(third, "NameError")
