"""Run notebooks and store their outputs in place, ready to commit."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from tiengow.site.publish import PublishError
from tiengow.site.publish.build import require
from tiengow.site.publish.notebooks import execute, notebooks_in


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
            execute(notebook)
    return 0
