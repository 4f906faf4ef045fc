"""Show a saved hand or match, move by move."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import nullcontext

from tiengow import NotationError
from tiengow.activities.kit import files
from tiengow.activities.play.table import records
from tiengow.draw.text import transcript


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record or a link, or - for standard input")


def run(args: Namespace) -> int:
    with nullcontext(sys.stdin.buffer) if args.file == "-" else open(args.file, "rb") as file:
        text = files.text_of(file.read(files.MAX_FILE + 1), *files.RECORD)
    if not text.strip():
        raise NotationError("That is not a Tien Gow record: the file is empty.")
    match = records.read(text)
    print(transcript(match if records.is_match(text) else match.game))
    return 0
