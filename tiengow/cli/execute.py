"""Run notebooks and store their outputs in place, ready to commit."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from tiengow.draw.output import unnamed
from tiengow.site.publish import PublishError
from tiengow.site.publish.build import require, sources
from tiengow.site.publish.exercises import add_marking
from tiengow.site.publish.files import write_whole
from tiengow.site.publish.notebooks import METADATA, WIDGET, notebooks_in


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", type=Path, nargs="+", metavar="NOTEBOOK", help="a notebook, or a folder of them")


def run(args: Namespace) -> int:
    require("nbclient", "Jupyter")
    for path in args.paths:
        notebooks = notebooks_in(path) if path.is_dir() else [path]
        if not notebooks:
            raise PublishError(f"There are no notebooks in {path}.")
        for notebook in notebooks:
            print(notebook, flush=True)
            _execute(notebook)
    return 0


def _execute(path: Path) -> None:
    """Run a notebook and store its outputs in place, with nothing that differs from run to run.

    One of the book's own labs is first given whatever it lacks for nbgrader.
    """
    import nbformat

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
    write_whole(path, (nbformat.writes(notebook) + "\n").encode())


def _run_cells(notebook: Any, path: Path) -> None:
    """Run every cell in a new kernel, which works in the folder of `path`."""
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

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
