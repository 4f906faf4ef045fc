"""Play bots against each other on duplicate deals.

Name one bot to play a table of `steady`, two for one against a table of the other, or one for each seat.
Your own bot is a function from a view to a move, given as FILE.py or FILE.py:FUNCTION.
"""

import csv
import os
import runpy
import sys
from argparse import ArgumentParser, Namespace
from functools import lru_cache
from inspect import isfunction
from pathlib import Path
from typing import TextIO

from tiengow import Move, RulesError, View, bots
from tiengow._core.errors import quote, suggestion
from tiengow._core.words import listing, sentences


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("bots", nargs="+", metavar="BOT", help=f"{', '.join(bots.NAMES)}, expert:SAMPLES or FILE.py")
    parser.add_argument("--hands", type=int, default=400, help="default: %(default)s")
    parser.add_argument("--rules", default="hong-kong", help='a rule set, with any changes: "basic, must_beat=yes"')
    parser.add_argument("--term", type=int, default=1, help="hands that the banker has banked in a row")
    parser.add_argument("--seed", default="0", help="a number or a word; the same seed gives the same deals")
    parser.add_argument("--processes", type=int, help="default: every core")
    parser.add_argument("--csv", metavar="FILE", help="save a row for each seat of each hand (- for standard output)")


def run(args: Namespace) -> int:
    loaded = {text: _bot(text, args.seed) for text in dict.fromkeys(args.bots)}
    table = [loaded[text] for text in args.bots]
    path = Path(args.csv) if args.csv not in (None, "-") else None
    if path and (path.is_dir() or not os.access(path if path.exists() else path.absolute().parent, os.W_OK)):
        raise RulesError(f"The rows cannot be saved as {path}. Name a file in a folder that you can write to.")
    first, rival = (table, None) if len(table) > 2 else (table[0], table[1] if table[1:] else None)
    settings = {name: getattr(args, name) for name in ("hands", "rules", "term", "seed", "processes")}
    result = bots.arena(first, rival, **settings)
    print(result, file=sys.stderr if args.csv == "-" else sys.stdout)
    if path:
        with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark to see UTF-8
            _write(result, file, "\r\n")
    elif args.csv:
        _write(result, sys.stdout, "\n")
    return 0


def _write(result: bots.Tournament, file: TextIO, newline: str) -> None:
    writer = csv.DictWriter(file, list(result.rows[0]), lineterminator=newline)
    writer.writeheader()
    # A spreadsheet would take a name such as "=1+1" or "6-6" for a formula or a date.
    writer.writerows(
        {**row, "bot": row["bot"] if row["bot"][:1].isalpha() else f"'{row['bot']}"} for row in result.rows
    )


def _bot(text: str, seed: str) -> bots.Bot:
    name, _, detail = text.rpartition(":")
    if text.lower().endswith(".py") or name.lower().endswith(".py"):
        return _FromFile(Path(text), "") if text.lower().endswith(".py") else _FromFile(Path(name), detail)
    if name and not (detail.isdecimal() and len(detail) < 10):
        raise RulesError(f"{quote(text)} is not a bot. Write a name, expert:SAMPLES, FILE.py or FILE.py:FUNCTION.")
    return bots.named(name, seed, samples=int(detail)) if name else bots.named(text, seed)


class _FromFile:
    """A user's bot. Only its path is kept, so that another process can load it too."""

    def __init__(self, path: Path, function: str) -> None:
        self.__name__ = function or path.stem
        self._source = path.absolute(), function
        _load(*self._source)

    def __call__(self, view: View) -> Move:
        return _load(*self._source)(view)


@lru_cache(maxsize=8)
def _load(path: Path, function: str) -> bots.Bot:
    if not path.is_file():
        raise RulesError(f"There is no file {path}.")
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # for modules that sit beside it
    try:
        found = runpy.run_path(str(path))
    except (Exception, SystemExit) as error:
        raise RulesError(f"{path.name} could not be loaded. {type(error).__name__}: {error}") from error
    own = [name for name, each in found.items() if isfunction(each) and each.__module__ == found["__name__"]]
    public = [name for name in own if not name.startswith("_")]
    chosen = function or ("bot" if "bot" in found or len(public) != 1 else public[0])
    if not callable(bot := found.get(chosen)):
        choices = f"Choose {listing(f'{path.name}:{name}' for name in public)}." if public else ""
        raise RulesError(
            sentences(f"{path.name} has no function {quote(chosen)}.", suggestion(chosen, public) or choices)
        )
    return bot  # type: ignore[no-any-return]
