"""A committed notebook as the book shows it, and as a reader gets it to run."""

import json
import re
from pathlib import Path
from typing import Any

from tiengow.draw.markup import Html, el
from tiengow.draw.output import as_drawn
from tiengow.site.publish.cache import digest
from tiengow.site.publish.exercises import MARK, Cell, code_cells, is_exercise, source_of, tags_of, text_of

WIDGET = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
LABS = "notebooks/labs/"
TRY_IT = "try-it"
"""The tag of each cell in a chapter's section of code to try."""
_WITHHELD = {"predict", "remove-output"}
_STORED = "A stored result. This cell needs the notebook, which you can download below."
_CONTROLS = "This is a stored result. The controls need the notebook, which you can download below."
RELEASED_CELLS = Path(__file__).with_name("released-cells.txt")


def notebooks_in(folder: Path) -> list[Path]:
    """The notebooks under a folder, without Jupyter's checkpoints."""
    return sorted(path for path in folder.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts)


def for_the_book(text: str, *, lab: bool) -> str:
    """A notebook's JSON as the book shows it: a chapter has only its code to try, and no page a dead slider."""
    notebook = json.loads(text)
    notebook["metadata"].pop("widgets", None)
    cells: list[Cell] = []
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            _prepare_code_cell(cell, lab=lab)
        if "notebook-only" in tags_of(cell) or ("caption" in tags_of(cell) and _take_caption(cells, cell)):
            continue
        cells.append(cell)
    return json.dumps(notebook | {"cells": cells})


def working_copy(text: str, *, student: bool = False, outputs: bool = False) -> str:
    """A notebook's JSON for a reader to run, with no test cells. It may keep the `outputs` that give nothing away."""
    notebook = json.loads(text)
    notebook["metadata"].pop("widgets", None)
    notebook["cells"] = [cell for cell in notebook["cells"] if _is_copied(tags_of(cell), student)]
    for cell in code_cells(notebook["cells"]):
        kept = without_widgets(cell) if outputs and _WITHHELD.isdisjoint(tags_of(cell)) else []
        cell.update(outputs=kept, execution_count=None)
        for output in kept:
            if output["output_type"] == "execute_result":
                output["execution_count"] = None
    return json.dumps(notebook)


def cell_id(cell: Cell) -> str:
    """A cell's id. In a notebook older than nbformat 4.5, which has none, one is made from its text."""
    return str(cell.get("id") or digest(source_of(cell).encode()))


def is_runnable(cell: Cell, *, lab: bool) -> bool:
    """Whether a reader can edit and run a code cell in the page."""
    tags = tags_of(cell)
    return (lab or TRY_IT in tags) and not has_control(cell) and "needs-kernel" not in tags


def has_control(cell: Cell) -> bool:
    """Whether a cell showed a widget that has no still view, such as a slider."""
    return any(map(_is_dead_widget, cell["outputs"]))


def _is_copied(tags: list[str], student: bool) -> bool:
    if MARK in tags:
        return student
    return not ("remove-cell" in tags or "book-only" in tags or (student and "answer" in tags))


def _prepare_code_cell(cell: Cell, *, lab: bool) -> None:
    """Give a cell the outputs that the book shows, and the tags that its styles and scripts go by."""
    tags = tags_of(cell)
    runs = is_runnable(cell, lab=lab)
    controlled = has_control(cell)
    shown = without_widgets(cell)
    for output in shown:
        if html := _for_the_page(output, runs=runs):
            output["data"]["text/html"] = html
    if not lab and TRY_IT not in tags:
        tags.append("remove-input")
    if runs:
        # The page needs even a hidden cell's code, to run it before the cells that follow.
        tags = ["runnable", *_identity_tags(cell), *("unseen-input" if tag == "remove-input" else tag for tag in tags)]
    elif controlled or "needs-kernel" in tags:
        tags.append("needs-kernel")
        if "remove-output" not in tags and (controlled or (shown and "remove-input" not in tags)):
            note = _note(_CONTROLS if controlled else _STORED)
            shown.append({"output_type": "display_data", "metadata": {}, "data": {"text/html": note}})
    if is_exercise(cell):
        tags.append("exercise")
    cell["outputs"] = shown
    cell["metadata"]["tags"] = list(dict.fromkeys(tags))


def _for_the_page(output: dict[str, Any], *, runs: bool) -> str:
    """An output's drawing, if any, for a page that has the whole stylesheet. `runs` is true of a runnable cell."""
    html = text_of(output)
    svg = text_of(output, "image/svg+xml")
    if 'data-state="still"' in html:
        return html if runs else as_drawn(html) + _note(_CONTROLS)
    if 'class="dataframe"' in html:
        table = Html(re.sub("(?s)<style.*?</style>", "", html))
        return el("div", table, cls="tg-dataframe", tabindex=0, role="group", aria_label="A DataFrame")
    # As an image, its text alternative would be a file's name.
    if svg.startswith("<svg") and "aria-label" in svg and "text/html" not in output["data"]:
        return f'<div class="tg-drawn">{svg}</div>'
    return as_drawn(html)


def _take_caption(cells: list[Cell], caption: Cell) -> bool:
    """Put a Markdown cell's words into the figure that the last of `cells` drew, and return whether there is one."""
    if not (cells and cells[-1].get("outputs")):
        return False
    output = cells[-1]["outputs"][-1]
    before, end, after = text_of(output).rpartition("</figure>")
    if end:
        output["data"]["text/html"] = f"{before}{el('figcaption', source_of(caption).strip('*'))}{end}{after}"
    return bool(end)


def _note(words: str) -> Html:
    return el("p", words, cls="tg-kernel-note")


def without_widgets(cell: Cell) -> list[dict[str, Any]]:
    """A cell's outputs, less the widgets, which died with their kernel."""
    return [output for output in cell["outputs"] if not (_is_blank(output) or _is_dead_widget(output))]


def _identity_tags(cell: Cell) -> list[str]:
    """What `site/scripts/edits.js` stores a reader's edit under, and what it finds an edit from release 1.0.0 by."""
    checksums = re.findall(rf"(?m)^[^#\s]+ +{cell_id(cell)} +(\S+)$", RELEASED_CELLS.read_text(encoding="utf-8"))
    return [f"id-{cell_id(cell)}", *(f"released-{checksum}" for checksum in checksums)]


def _is_dead_widget(output: dict[str, Any]) -> bool:
    """Whether an output is a widget with nothing to show in its place."""
    data = output.get("data", {})
    is_widget = WIDGET in data or output.get("metadata", {}).get("widget")
    return bool(is_widget) and "text/html" not in data and not _is_blank(output)


def _is_blank(output: dict[str, Any]) -> bool:
    """Whether an output shows nothing. An activity's widget leaves such a one, after its still view."""
    return "data" in output and not any(value for kind, value in output["data"].items() if kind != WIDGET)
