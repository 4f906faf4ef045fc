"""A lab's work, downloaded from the page and opened again."""

import json

import nbformat
from playwright.sync_api import expect

from tests.project import ROOT
from tiengow.site.publish.copies import reading_copies
from tiengow.site.publish.exercises import is_exercise

TOUR = "notebooks/labs/tour.html"
RIGHT = 'from tiengow import labs\n\nprint("我的")\nlabs.check("cheapest pair", "4-4 5-2")'
WRONG = 'labs.check("count sets", len)'


def write(cell, code):
    cell.get_by_role("button", name="Edit").click()
    cell.locator("textarea").fill(code)


def download(page):
    with page.expect_download(timeout=120_000) as saved:
        page.get_by_role("button", name="Download my work").last.click()
    assert saved.value.suggested_filename == "tour.ipynb"
    return saved.value.path()


def choose(page, content, name="tour (1).ipynb"):
    page.locator(".tg-hand-in [type=file]").first.set_input_files({"name": name, "mimeType": "", "buffer": content})
    return page.locator(".tg-hand-in [role=status]").first


def test_a_downloaded_lab_has_the_students_own_outputs_and_opens_elsewhere(reader, new_reader, site):
    page = reader.open(TOUR)
    exercises = page.locator(".tag_exercise")
    write(exercises.nth(0), RIGHT)
    write(exercises.nth(1), WRONG)
    write(page.locator(".tag_runnable").first, "import tiengow as tg\n\ngame = tg.Game.deal(seed=7)\ntg.tiles('6-6')")
    reader.reload()  # nothing has been run
    file = download(page)

    notebook = nbformat.read(file, as_version=4)
    nbformat.validate(notebook)
    student = nbformat.reads(reading_copies(student=True)["labs/tour.ipynb"], as_version=4)
    assert [(cell.id, cell.metadata) for cell in notebook.cells] == [(cell.id, cell.metadata) for cell in student.cells]
    first, second, untouched = filter(is_exercise, notebook.cells)
    assert (first.source, first.outputs[0].text) == (RIGHT, "我的\n")
    assert untouched.outputs[0].data["text/plain"].startswith("Add your moves")
    assert first.outputs[1].data["text/plain"].startswith("Right.")
    assert second.outputs[0].data["text/plain"].startswith("Not yet.")
    assert notebook.cells[3].outputs[0].data["text/plain"] == "[6-6] Heaven 6-6"
    assert "<style>" in notebook.cells[3].outputs[0].data["text/html"]

    elsewhere = new_reader(site).open(TOUR, live=False)
    theirs = elsewhere.locator(".tag_exercise")
    write(theirs.nth(0), "mine = 1")
    write(theirs.nth(2), "mine = 3")
    expect(choose(elsewhere, file.read_bytes())).to_contain_text("Your earlier code in cells")
    expect(theirs.nth(0).locator(".tg-cell-output")).to_contain_text("Right.")
    elsewhere.reload()
    expect(theirs.nth(0).locator("textarea")).to_have_value(RIGHT)
    expect(theirs.nth(2).locator("textarea")).to_have_count(0)
    for at, code in ((0, "mine = 1"), (2, "mine = 3")):
        theirs.nth(at).get_by_role("button", name="Undo reset" if at else "Earlier code").click()
        expect(theirs.nth(at).locator("textarea")).to_have_value(code)


def test_an_endless_cell_can_be_skipped_and_its_code_is_still_handed_in(reader):
    page = reader.open(TOUR)
    write(page.locator(".tag_exercise").nth(0), "print('in')\nwhile True: pass")
    write(page.locator(".tag_exercise").nth(1), "1 / 0")
    with page.expect_download(timeout=120_000) as saved:
        page.get_by_role("button", name="Download my work").first.click()
        expect(page.locator(".tag_exercise .tg-printed")).to_have_text("in", timeout=90_000)
        page.get_by_role("button", name="Skip this cell").first.click()
    endless, broken, _ = filter(is_exercise, nbformat.read(saved.value.path(), as_version=4).cells)
    assert ("while True" in endless.source, endless.outputs, broken.outputs[0].ename) == (True, [], "ZeroDivisionError")
    expect(page.locator(".tg-hand-in").first).to_contain_text("no output, for cell")


def test_a_wrong_file_changes_nothing(reader):
    labs = ROOT / "notebooks/labs"
    # Neighbours differ in their reasons, so that no note can be left over from the file before.
    files = [
        (b"\x89PNG\r\n", "is not a notebook"),
        ((labs / "odds.ipynb").read_bytes(), "not a copy of this lab"),
        (b'{"cells": [{"cell_type": "co', "cut short"),
        ((labs / "sample-and-solve.ipynb").read_bytes(), "not a copy of this lab"),  # it has one cell in common
    ]
    page = reader.open(TOUR, live=False)
    write(page.locator(".tag_exercise").first, "mine = 1")
    for number, (content, why) in enumerate(files):
        note = choose(page, content, f"file-{number}.ipynb")
        expect(note).to_contain_text(why)
        expect(page.locator(".tag_exercise textarea")).to_have_value("mine = 1")


def test_a_file_from_jupyter_opens_and_its_markup_is_not_shown(reader):
    notebook = json.loads(reading_copies(student=True)["labs/tour.ipynb"])
    drawn = {"output_type": "display_data", "data": {"text/html": "<h1>big</h1>", "text/plain": ["<b>", "small"]}}
    next(filter(is_exercise, notebook["cells"])).update(source=["a = 1\r\n", "a"], outputs=[drawn])
    notebook["cells"].append({"cell_type": "code", "id": "added", "source": "b = 2"})
    page = reader.open(TOUR, live=False)
    expect(choose(page, json.dumps(notebook).encode("utf-8-sig"))).to_contain_text("no place for 1 of its cells")
    expect(page.locator(".tag_exercise textarea")).to_have_value("a = 1\na")
    expect(page.locator(".tag_exercise .tg-cell-output").first).to_have_text("<b>small")


def with_new_ids(edits):
    """A student's copy of the tour with this code in the cells of these ids, saved by an editor that renews them."""
    notebook = json.loads(reading_copies(student=True)["labs/tour.ipynb"])
    for number, cell in enumerate(notebook["cells"]):
        cell.update(source=edits.get(cell["id"], cell["source"]), id=f"renewed-{number}")
    return notebook


def test_a_file_with_renewed_ids_opens_and_says_what_it_could_not_be_sure_of(reader):
    notebook = with_new_ids({"a78ac063": "exercise = 2", "4adb06da": "ordinary = 2", "2b20329b": "unsure = 1"})
    unsure = next(at for at, cell in enumerate(notebook["cells"]) if cell["source"] == "unsure = 1")
    notebook["cells"].insert(unsure, {"cell_type": "code", "source": "added = 1"})
    page = reader.open(TOUR, live=False)
    note = choose(page, json.dumps(notebook).encode())
    expect(note).to_contain_text("Check cell 2, matched by position")
    expect(note).to_contain_text("no place for 2 of its cells")
    expect(page.locator(".tag_id-a78ac063 textarea")).to_have_value("exercise = 2")
    expect(page.locator(".tag_id-4adb06da textarea")).to_have_value("ordinary = 2")
    expect(page.locator(".cell textarea")).to_have_count(2)


def test_of_two_copies_that_differ_neither_is_taken(reader):
    notebook = with_new_ids({"5cb92530": "one = 1", "a78ac063": "same = 1"})
    first, second, _ = filter(is_exercise, notebook["cells"])
    notebook["cells"] += [first | {"id": "pasted", "source": "other = 1"}, second | {"id": "pasted-too"}]
    page = reader.open(TOUR, live=False)
    write(page.locator(".tag_id-5cb92530"), "mine = 1")
    expect(choose(page, json.dumps(notebook).encode())).to_contain_text("copies of cell 13 that differ")
    expect(page.locator(".tag_id-5cb92530 textarea")).to_have_value("mine = 1")
    expect(page.locator(".tag_id-a78ac063 textarea")).to_have_value("same = 1")


def test_on_paper_cells_have_their_numbers_and_no_line_is_cut(reader):
    page = reader.open(TOUR, live=False)
    write(page.locator(".tag_exercise").first, f"answer = '{'long ' * 40}end'")
    page.set_viewport_size({"width": 700, "height": 900})
    page.emulate_media(media="print")
    expect(page.locator(".tg-code-on-paper:visible")).to_contain_text("long end")
    expect(page.get_by_text("Cell 1", exact=True)).to_be_visible()
    assert page.locator(".cell :is(pre, textarea):visible").evaluate_all(
        "all => all.every(each => each.scrollWidth <= each.clientWidth + 1)"
    )


def test_no_code_is_lost_to_a_second_file_or_a_second_reset(reader):
    notebook = json.loads(reading_copies(student=True)["labs/tour.ipynb"])
    page = reader.open(TOUR, live=False)
    cell = page.locator(".tag_exercise").first
    write(cell, "reset")
    cell.get_by_role("button", name="Reset", exact=True).click()
    page.wait_for_timeout(600)  # or it is a double tap
    write(cell, "typed")
    for code in ("first file", "second file"):
        next(filter(is_exercise, notebook["cells"]))["source"] = code
        choose(page, json.dumps(notebook).encode())
        expect(cell.locator("textarea")).to_have_value(code)
    page.reload()
    for code in ("first file", "typed", "reset", "second file"):
        cell.get_by_role("button", name="Earlier code").press("Enter")
        expect(cell.locator("textarea")).to_have_value(code)


def test_an_edit_in_another_tab_is_part_of_the_work(reader):
    page = reader.open(TOUR, live=False)
    other = reader.context.new_page()
    other.goto(page.url)
    write(other.locator(".tag_exercise").first, "mine = 1")
    expect(page.locator(".tag_exercise textarea")).to_have_value("mine = 1")
    other.get_by_role("button", name="Reset", exact=True).press("Enter")
    expect(page.locator(".tag_exercise textarea")).to_have_count(0)


def test_a_file_has_no_output_that_its_code_would_not_give(reader):
    def printed():
        cells = nbformat.read(download(page), as_version=4).cells
        page.wait_for_timeout(600)  # or the next press is a double tap
        return [output.text for output in next(filter(is_exercise, cells)).outputs]

    page = reader.open(TOUR)
    above = page.locator(".tag_runnable").nth(1)
    write(above, "x = 1")
    write(page.locator(".tag_exercise").first, "print(x)")
    assert printed() == ["1\n"]
    above.locator("textarea").fill("x = 2")
    assert printed() == ["2\n"]
    above.locator("textarea").fill("x = (")
    assert printed() == []
    expect(page.locator(".tg-hand-in").first).to_contain_text("Mend the error in cell 2")
