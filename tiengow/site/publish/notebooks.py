"""A committed notebook as the book shows it, and as a reader gets it to run."""

import json
import re
from pathlib import Path
from typing import Any

from tiengow.draw.output import as_drawn
from tiengow.site.publish.cache import digest
from tiengow.site.publish.exercises import MARK, Cell, is_exercise, source_of, tags_of

WIDGET = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
_NEEDS_KERNEL = '<p class="tg-kernel-note">A stored result. To run this cell, start <code>tiengow lab</code>.</p>'
RELEASED_CELLS = Path(__file__).with_name("released-cells.txt")


def notebooks_in(folder: Path) -> list[Path]:
    """The notebooks under a folder, without Jupyter's checkpoints."""
    return sorted(path for path in folder.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts)


def for_the_book(text: str, *, lab: bool) -> str:
    """A notebook's JSON as the book shows it: a chapter hides its code, and no page has a dead slider."""
    notebook = json.loads(text)
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            _prepare_code_cell(cell, lab=lab)
    return json.dumps(notebook)


def working_copy(text: str, *, student: bool = False) -> str:
    """A notebook's JSON for a reader to run: no test cells, and no outputs, which Jupyter would not trust."""
    notebook = json.loads(text)
    notebook["cells"] = [cell for cell in notebook["cells"] if _is_copied(tags_of(cell), student)]
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return json.dumps(notebook)


def _is_copied(tags: list[str], student: bool) -> bool:
    if MARK in tags:
        return student
    return not ("remove-cell" in tags or "book-only" in tags or (student and "answer" in tags))


def _prepare_code_cell(cell: Cell, *, lab: bool) -> None:
    """Give a cell the outputs that the book shows, and the tags that its styles and scripts go by."""
    tags = tags_of(cell)
    stored = [output for output in cell["outputs"] if not _is_blank(output)]
    shown = [output for output in stored if not _is_dead_widget(output)]
    for output in shown:
        _prepare_drawing(output.get("data", {}))
    if shown != stored:
        tags.append("needs-kernel")
    if not lab:
        tags.append("remove-input")
    elif "needs-kernel" not in tags:
        # The page needs even a hidden cell's code, to run it before the cells that follow.
        tags = ["runnable", *_identity_tags(cell), *("unseen-input" if tag == "remove-input" else tag for tag in tags)]
    elif stored and "remove-input" not in tags and "remove-output" not in tags:
        shown.append({"output_type": "display_data", "metadata": {}, "data": {"text/html": _NEEDS_KERNEL}})
    if is_exercise(cell):
        tags.append("exercise")
    cell["outputs"] = shown
    cell["metadata"]["tags"] = list(dict.fromkeys(tags))


def _prepare_drawing(data: dict[str, Any]) -> None:
    """Make an output's drawing part of the page, which has the whole stylesheet."""
    html = "".join(data.get("text/html", ""))
    svg = "".join(data.get("image/svg+xml", ""))
    if html and 'data-state="still"' not in html:  # an activity that the book cannot make keeps its note
        data["text/html"] = as_drawn(html)
    elif svg.startswith("<svg") and "aria-label" in svg:  # as an image, its text alternative would be a file's name
        data.setdefault("text/html", f'<div class="tg-drawn">{svg}</div>')


def _identity_tags(cell: Cell) -> list[str]:
    """What `site/scripts/edits.js` stores a reader's edit under, and what it finds an edit from release 1.0.0 by."""
    cell_id = cell.get("id") or digest(source_of(cell).encode())  # a notebook older than nbformat 4.5 has no ids
    checksums = re.findall(rf"(?m)^[^#\s]+ +{cell_id} +(\S+)$", RELEASED_CELLS.read_text(encoding="utf-8"))
    return [f"id-{cell_id}", *(f"released-{checksum}" for checksum in checksums)]


def _is_dead_widget(output: dict[str, Any]) -> bool:
    """Whether an output is a widget with nothing to show in its place."""
    data = output.get("data", {})
    return bool(WIDGET in data or output.get("metadata", {}).get("widget")) and "text/html" not in data


def _is_blank(output: dict[str, Any]) -> bool:
    """Whether an output shows nothing. An activity's widget leaves such a one, after its still view."""
    return "data" in output and not any(value for kind, value in output["data"].items() if kind != WIDGET)
