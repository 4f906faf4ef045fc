"""The chapters that teach the game keep step with the course that they embed."""

import json
import re

from tests.markup import words
from tests.project import ROOT
from tiengow import course
from tiengow.draw.output import as_drawn

NAMES = re.findall(r"file: notebooks/([\w-]+)$", (ROOT / "_toc.yml").read_text("utf-8"), re.MULTILINE)
CHAPTERS = {name: json.loads((ROOT / f"notebooks/{name}.ipynb").read_bytes())["cells"] for name in NAMES}
STAGES = {stage.id: stage for stage in course.stages()}


def stages_in(cells):
    return re.findall(r'Stage\("([\w-]+)"\)', "".join(line for cell in cells for line in cell["source"]))


def said_in(cells):
    """The prose, figures and answers, without the addresses of links or the names in code."""
    prose = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"]
    shown = [output.get("data", {}).get("text/html", ()) for cell in cells for output in cell.get("outputs", ())]
    return re.sub(r"\]\(.*?\)|`.*?`", "", " ".join([*prose, *(words(as_drawn("".join(html))) for html in shown)]))


def test_the_chapters_take_the_stages_in_the_courses_order():
    embedded = [stage for cells in CHAPTERS.values() for stage in stages_in(cells)]
    assert embedded == list(STAGES)[: list(STAGES).index("house-rules") + 1]


def test_no_chapter_uses_a_word_that_a_later_one_explains():
    chapters = list(CHAPTERS.items())
    early = []
    for at, (name, cells) in enumerate(chapters):
        later = [word for _, each in chapters[at + 1 :] for stage in stages_in(each) for word in STAGES[stage].words]
        said = said_in(cells)
        early += [(name, word) for word in later if re.search(rf"\b{word}s?\b", said, re.IGNORECASE)]
    assert early == []
