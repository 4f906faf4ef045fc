"""Runs a notebook in a kernel, for the outputs that the book shows and nbval compares."""

import os
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from tiengow.draw.output import unnamed
from tiengow.site.publish import PublishError
from tiengow.site.publish.build import sources
from tiengow.site.publish.exercises import add_marking
from tiengow.site.publish.notebooks import METADATA, WIDGET


def executed(path: Path) -> Any:
    """Return the notebook at `path` with fresh outputs, which hold nothing that differs from run to run.

    One of the book's own labs is first given whatever it lacks for nbgrader.
    """
    try:
        notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError):
        raise PublishError(f"{path} is not a notebook, or is damaged.") from None
    if path.resolve().parent == (sources() / "notebooks/labs").resolve():
        notebook.cells = nbformat.from_dict(add_marking(notebook.cells))
    _run_cells(notebook, path)
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if data.pop(WIDGET, None):  # a random id, of a widget that died with the kernel
                output["metadata"] = {"widget": True}
            if "text/html" in data:
                data["text/html"] = unnamed(data["text/html"])
    return notebook


def _run_cells(notebook: Any, path: Path) -> None:
    """Run every cell in a new kernel, which works in the folder of `path`."""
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
