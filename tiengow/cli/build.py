"""Build the book into _build/html."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from tiengow.site.publish.build import build
from tiengow.site.publish.files import folder_path


def add_out(parser: ArgumentParser) -> None:
    """Add `--out`, which `tiengow book` has too."""
    parser.add_argument(
        "--out", type=folder_path, default=Path(), metavar="FOLDER", help="where to put _build (default: here)"
    )


def add_arguments(parser: ArgumentParser) -> None:
    add_out(parser)
    parser.add_argument(
        "--only", type=Path, nargs="+", default=[], metavar="PAGE", help="draft just these source files"
    )


def run(args: Namespace) -> int:
    print("Building the book...", flush=True)
    print(f"The {'draft' if args.only else 'book'} is in {build(args.out, args.only)}")
    return 0
