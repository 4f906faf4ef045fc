"""Every chapter's section of code to try has the same shape, and stands apart from the chapter's other code."""

import json

import pytest

from tests.project import ROOT
from tiengow.site.publish.cell_code import names_made, names_used
from tiengow.site.publish.exercises import source_of, tags_of
from tiengow.site.publish.notebooks import for_the_book, is_runnable, notebooks_in

CHAPTERS = {path.stem: path for path in notebooks_in(ROOT / "notebooks") if path.parent.name != "labs"}


def parts_of(name):
    """The cells above the section, in it, and below it."""
    cells = json.loads(CHAPTERS[name].read_bytes())["cells"]
    first, *_, last = (place for place, cell in enumerate(cells) if "try-it" in tags_of(cell))
    return cells[:first], cells[first : last + 1], cells[last + 1 :]


def code_of(cells):
    return [source_of(cell) for cell in cells if cell["cell_type"] == "code"]


@pytest.mark.parametrize("name", CHAPTERS)
def test_it_follows_the_summary_asks_for_a_prediction_and_ends_with_two_things_to_change(name):
    _, section, below = parts_of(name)
    assert all("try-it" in tags_of(cell) for cell in section)
    assert source_of(section[0]).startswith("## Try it in Python\n")
    assert "## Summary" not in "".join(map(source_of, below))
    assert all(len(code.splitlines()) <= 5 for code in code_of(section))
    (asked,) = (place for place, cell in enumerate(section) if "predict" in tags_of(cell))
    assert "**Predict:**" in source_of(section[asked - 1])
    assert section[asked]["outputs"] and is_runnable(section[asked], lab=False)
    assert [line[:2] for line in source_of(section[-1]).splitlines()] == ["**", "", "1.", "2."]


@pytest.mark.parametrize("name", CHAPTERS)
def test_it_needs_nothing_from_above_and_changes_nothing_that_the_answers_need(name):
    _, section, below = parts_of(name)
    known = set()
    for code in code_of(section):
        known |= names_made(code)
        assert names_used(code) <= known, code
    known -= {"tg", "Wall"}  # which are imported again
    for code in code_of(below):
        known -= names_made(code)
        assert not known & names_used(code), code


@pytest.mark.parametrize("name", ["tiles", "suits", "who-wins", "dice-game"])
def test_the_site_shows_the_picture_of_a_stock_control_and_says_where_it_works(name):
    cells = json.loads(for_the_book(CHAPTERS[name].read_text(encoding="utf-8"), lab=False))["cells"]
    (cell,) = (cell for cell in cells if "interact(" in source_of(cell))
    picture, note = (output["data"]["text/html"] for output in cell["outputs"])
    assert "tg-plot" in picture
    assert "The controls need the notebook" in note
    assert not {"runnable", "remove-input"} & set(tags_of(cell))


def test_a_caption_goes_into_its_figure_and_a_sentence_goes_only_where_it_is_true():
    page = for_the_book(CHAPTERS["tiles"].read_text(encoding="utf-8"), lab=False)
    assert page.count("Three tiles, each over its throw.") == 1
    assert "<figcaption>Three tiles, each over its throw.</figcaption></figure>" in page
    assert "press *Names*" in page
    assert "notebook-only" not in page
