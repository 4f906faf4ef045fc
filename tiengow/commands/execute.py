"""Run notebooks and store their outputs in place, ready to commit."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from tiengow.publish.build import require
from tiengow.publish.notebooks import execute, notebooks_in


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", type=Path, nargs="+", metavar="NOTEBOOK", help="a notebook, or a folder of them")


def run(args: Namespace) -> int:
    require("nbclient", "Jupyter")
    for path in args.paths:
        for notebook in notebooks_in(path) if path.is_dir() else [path]:
            print(notebook, flush=True)
            execute(notebook)
    return 0
