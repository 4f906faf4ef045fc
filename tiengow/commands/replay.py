"""Show a saved hand or match, move by move."""

import codecs
import sys
from argparse import ArgumentParser, Namespace
from contextlib import nullcontext

from tiengow import Game, Match, NotationError
from tiengow._core import record
from tiengow._core.match import MAX_MATCH
from tiengow.draw.text import replay

_MAX_BYTES = 4 * MAX_MATCH


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record, or - for standard input")


def run(args: Namespace) -> int:
    with nullcontext(sys.stdin.buffer) if args.file == "-" else open(args.file, "rb") as file:
        text = _decode(file.read(_MAX_BYTES + 1))
    lines = record.numbered_lines(text, "match", MAX_MATCH)
    heading = record.heading(lines[0][1]) if lines else None
    print(replay(Match.from_record(text) if heading and heading[0] == "match" else Game.from_record(text)))
    return 0


def _decode(content: bytes) -> str:
    if len(content) > _MAX_BYTES:
        raise NotationError(f"That file is too big to be a record: the limit is {MAX_MATCH:,} characters.")
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))  # as Notepad and PowerShell may save it
    try:
        return content.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        raise NotationError("That file cannot be read as text. Save it as UTF-8 and try again.") from None
