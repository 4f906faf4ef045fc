"""Run notebooks and store their outputs in place, ready to commit."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from tiengow.site.publish import PublishError
from tiengow.site.publish.build import require
from tiengow.site.publish.files import write_whole
from tiengow.site.publish.notebooks import notebooks_in


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", type=Path, nargs="+", metavar="NOTEBOOK", help="a notebook, or a folder of them")


def run(args: Namespace) -> int:
    require("nbclient", "Jupyter")
    import nbformat

    from tiengow.site.publish.execution import executed

    for path in args.paths:
        notebooks = notebooks_in(path) if path.is_dir() else [path]
        if not notebooks:
            raise PublishError(f"There are no notebooks in {path}.")
        for notebook in notebooks:
            print(notebook, flush=True)
            write_whole(notebook, (nbformat.writes(executed(notebook)) + "\n").encode())
    return 0
