"""Notebooks as they are committed, and as the book shows them."""

import json
import os
from pathlib import Path
from typing import Any

from tiengow.draw.output import as_drawn, unnamed
from tiengow.site.publish import PublishError
from tiengow.site.publish.build import sources
from tiengow.site.publish.cache import digest
from tiengow.site.publish.exercises import MARK, add_marking, is_exercise, source_of
from tiengow.site.publish.files import write_whole

_WIDGET = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
_NEEDS_KERNEL = '<p class="tg-kernel-note">A stored result. To run this cell, start <code>tiengow lab</code>.</p>'
RELEASED_CELLS = Path(__file__).with_name("released-cells.txt")


def notebooks_in(folder: Path) -> list[Path]:
    """The notebooks under a folder, without Jupyter's checkpoints."""
    return sorted(path for path in folder.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts)


def execute(path: Path) -> None:
    """Run a notebook and store its outputs in place, with nothing that differs from run to run.

    One of the book's own labs is first given whatever it lacks for nbgrader.
    """
    import nbformat
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

    content = path.read_bytes()
    try:
        notebook = nbformat.reads(content.decode("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError):
        raise PublishError(f"{path} is not a notebook, or is damaged.") from None
    if path.resolve().parent == (sources() / "notebooks" / "labs").resolve():
        notebook.cells = nbformat.from_dict(add_marking(notebook.cells))
    client = NotebookClient(
        notebook,
        timeout=600,
        kernel_name="python3",
        shutdown_kernel="immediate",  # asked politely in the middle of a cell, it prints a traceback
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"],
        resources={"metadata": {"path": str(path.parent)}},
    )
    # Keep what nbval will see: it neither clears output nor hands any to an Output widget.
    client.comm_open_handlers = {}
    client.clear_output = lambda *_: None
    client.log.disabled = True
    try:
        # `client.execute` would take over Ctrl+C, and report it as a dead kernel.
        with client.setup_kernel(env={**os.environ, "PYTHONUTF8": "1"}):
            for index, cell in enumerate(notebook.cells):
                client.execute_cell(cell, index, execution_count=client.code_cells_executed + 1)
            client.shutdown_kernel = "graceful"
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        raise PublishError(f"{path} failed, and was left as it was.\n{error}") from None
    kept = {key: value for key, value in notebook.metadata.items() if key != "widgets"}
    notebook.metadata = nbformat.from_dict(kept | METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.get("data", {}).pop(_WIDGET, None):  # a random id, of a widget that died with the kernel
                output["metadata"] = {"widget": True}
            if "text/html" in output.get("data", {}):
                output["data"]["text/html"] = unnamed(output["data"]["text/html"])
    write_whole(path, (nbformat.writes(notebook) + "\n").encode())


def for_the_book(text: str, *, lab: bool) -> str:
    """A notebook's JSON as the book shows it: a chapter hides its code, and no page has a dead slider."""
    notebook = json.loads(text)
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        if cell["cell_type"] != "code":
            continue
        tags = cell["metadata"].setdefault("tags", [])
        cell["outputs"] = [_as_drawn(output) for output in cell["outputs"] if not _is_blank(output)]
        outputs = [output for output in cell["outputs"] if not _is_dead_widget(output)]
        if len(outputs) < len(cell["outputs"]) and "needs-kernel" not in tags:
            tags.append("needs-kernel")
        for data in (output.get("data", {}) for output in outputs):
            # In the page a drawing keeps its text alternative; as an image it would get its file's name.
            if (svg := "".join(data.get("image/svg+xml", ""))).startswith("<svg") and "aria-label" in svg:
                data.setdefault("text/html", f'<div class="tg-drawn">{svg}</div>')
        if not lab:
            tags.append("remove-input")
        elif "needs-kernel" not in tags:
            # The page needs even a hidden cell's code, to run it before the cells that follow.
            tags[:] = [
                "runnable",
                *_identity_tags(cell),
                *("unseen-input" if tag == "remove-input" else tag for tag in tags),
            ]
        if is_exercise(cell):
            tags.append("exercise")
        if "needs-kernel" in tags and cell["outputs"] and not {"remove-input", "remove-output"} & {*tags}:
            outputs.append({"output_type": "display_data", "metadata": {}, "data": {"text/html": _NEEDS_KERNEL}})
        cell["outputs"], tags[:] = outputs, dict.fromkeys(tags)
    return json.dumps(notebook)


def working_copy(text: str, *, student: bool = False) -> str:
    """A notebook's JSON for a reader to run: no test cells, and no outputs, which Jupyter would not trust."""
    notebook = json.loads(text)
    notebook["cells"] = [cell for cell in notebook["cells"] if _is_copied(cell["metadata"].get("tags", []), student)]
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell |= {"outputs": [], "execution_count": None}
    return json.dumps(notebook, ensure_ascii=False, indent=1) + "\n"


def _identity_tags(cell: dict[str, Any]) -> list[str]:
    """What `site/scripts/edits.js` stores a reader's edit under, and what it finds an edit from release 1.0.0 by."""
    cell_id = cell.get("id") or digest(source_of(cell).encode())  # a notebook older than nbformat 4.5 has no ids
    rows = [line.split() for line in RELEASED_CELLS.read_text(encoding="utf-8").splitlines() if line[0] != "#"]
    return [f"id-{cell_id}", *(f"released-{crc}" for _lab, released_id, crc in rows if released_id == cell_id)]


def _is_copied(tags: list[str], student: bool) -> bool:
    if MARK in tags:
        return student
    return not ("remove-cell" in tags or "book-only" in tags or (student and "answer" in tags))


def _is_dead_widget(output: dict[str, Any]) -> bool:
    data = output.get("data", {})
    return bool(_WIDGET in data or output.get("metadata", {}).get("widget")) and "text/html" not in data


def _is_blank(output: dict[str, Any]) -> bool:
    """As is what an activity's widget leaves, after its still view."""
    return "data" in output and not any(value for kind, value in output["data"].items() if kind != _WIDGET)


def _as_drawn(output: dict[str, Any]) -> dict[str, Any]:
    """The book has the whole stylesheet. Only an activity that it cannot make keeps its note, to run the cell."""
    html = "".join(output.get("data", {}).get("text/html", ""))
    if html and 'data-state="still"' not in html:
        output["data"]["text/html"] = as_drawn(html)
    return output
