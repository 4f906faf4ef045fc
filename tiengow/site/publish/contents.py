"""The book's table of contents, and the start notebook that is made from it."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from tiengow.site.publish.exercises import source_of
from tiengow.site.publish.notebooks import METADATA

START = "00-start-here.ipynb"
_WELCOME = """\
# Tien Gow 天九

These notebooks teach a Chinese domino game, and the Python package that plays it. They are your own copies, so change \
what you like. Each chapter opens with its pictures. Choose **Run ▸ Run All Cells** to play its games, and look for \
*Try it in Python* after its summary. The code that only draws is collapsed: click its grey line to see it.

Read them in this order, or go straight to the labs if you came for the code.

"""
_TRY = """\
## Try it

Click the cell below and press **Shift+Enter**. You should see a hand of eight tiles, and then a trick that answers \
when you choose a tile."""
_CELL = """\
import tiengow as tg

display(tg.Game.deal(seed=7).hands[0])
tg.widgets.show(tg.activities.WhoWins(["5-5"]))"""
_BOOK = "The course, the drills and the reference pages are in the book. To open it, run `tiengow book` in a terminal."


class BookPage(NamedTuple):
    """A page's place in the book. The first of its headings is its title."""

    part: str
    headings: list[str]


def book_pages(root: Path) -> dict[str, BookPage]:
    """Every page by its path, such as "book/rules.md", in reading order. Those that `_toc.yml` lacks come last."""
    import yaml

    toc = root / "_toc.yml"
    contents = yaml.safe_load(toc.read_text(encoding="utf-8")) if toc.exists() else {}
    parts = contents.get("parts", [contents])  # a short book lists its chapters with no parts
    captions = {name: part.get("caption", "Chapters") for part in parts for name in _files(part.get("chapters", []))}
    paths = [*root.glob("book/**/*.md"), *root.glob("notebooks/**/*.ipynb")]
    found = {path.relative_to(root).with_suffix("").as_posix(): path for path in sorted(paths)}
    return {
        name + found[name].suffix: BookPage(captions.get(name, ""), _headings(found[name]))
        for name in {**captions, **found}
        if name in found and ".ipynb_checkpoints" not in name and not name.startswith("book/editions/")
    }


def start_notebook(pages: dict[str, BookPage], copied: dict[str, str]) -> dict[str, Any]:
    """A list of the pages that were copied, and one cell to try. `copied` has each one's name in the folder."""
    parts: dict[str, list[str]] = {}
    for path, page in pages.items():
        if path in copied:
            link = f"[{page.headings[0]}]({copied[path]})"
            parts.setdefault(page.part or "More", []).append(link)
    items = (f"{number}. **{part}:** {' · '.join(parts[part])}" for number, part in enumerate(parts, 1))
    cells = [
        markdown_cell("contents", _WELCOME + "\n".join(items)),
        markdown_cell("try-it", _TRY),
        code_cell("try", _CELL),
        markdown_cell("book", _BOOK),
    ]
    return {"cells": cells, "metadata": METADATA, "nbformat": 4, "nbformat_minor": 5}


def markdown_cell(cell_id: str, text: str) -> dict[str, Any]:
    """A notebook's cell of Markdown."""
    return {"cell_type": "markdown", "id": cell_id, "metadata": {}, "source": text}


def code_cell(cell_id: str, code: str) -> dict[str, Any]:
    """A notebook's cell of code, not yet run."""
    return markdown_cell(cell_id, code) | {"cell_type": "code", "execution_count": None, "outputs": []}


def _files(entries: list[dict[str, Any]]) -> Iterator[str]:
    """The pages that some entries of `_toc.yml` list, at any depth."""
    for entry in entries:
        yield entry.get("file", "")
        yield from _files(entry.get("sections", []))


def _headings(path: Path) -> list[str]:
    """A page's headings, or else its file's name."""
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".ipynb":
        text = "\n".join(source_of(cell) for cell in json.loads(text)["cells"] if cell["cell_type"] == "markdown")
    return re.findall(r"(?m)^#+ (.+)", text) or [path.stem]
