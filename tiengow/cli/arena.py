"""Play bots against each other on duplicate deals.

Name one bot to play a table of `steady`, two for one against a table of the other, or one for each seat.
Your own bot is a function from a view to a move, given as FILE or FILE:FUNCTION, in a .py or .ipynb file.
Its code runs with no sandbox.
"""

import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from tiengow import bots
from tiengow.bots.league_runner.discovery import bot_names_in, display_names, entrant_of
from tiengow.bots.league_runner.files import FileBot, is_notebook
from tiengow.bots.league_runner.saving import check_writable, write_csv


def add_arguments(parser: ArgumentParser) -> None:
    """Add the command's arguments to its parser."""
    parser.add_argument("bots", nargs="+", metavar="BOT", help=f"{', '.join(bots.NAMES)}, expert:SAMPLES or a file")
    parser.add_argument("--hands", type=int, default=400, help="default: %(default)s")
    add_settings(parser, time_limit=None)
    parser.add_argument("--csv", metavar="FILE", help="save a row for each seat of each hand (- for standard output)")


def add_settings(parser: ArgumentParser, time_limit: float | None) -> None:
    """Add the flags that the arena and the league share."""
    parser.add_argument("--rules", default="hong-kong", help='a rule set, with any changes: "basic, must_beat=yes"')
    parser.add_argument("--term", type=int, default=1, help="hands that the banker has banked in a row")
    parser.add_argument("--seed", default="0", help="a number or a word; the same seed gives the same deals")
    parser.add_argument(
        "--time-limit", type=float, default=time_limit, metavar="SECONDS", help="for a move; default: %(default)s"
    )
    parser.add_argument("--processes", type=int, help="default: every core")


def settings_of(args: Namespace) -> dict[str, Any]:
    """Return the shared flags and `--hands`, as keyword arguments."""
    return {name: getattr(args, name) for name in ("hands", "rules", "term", "seed", "time_limit", "processes")}


def run(args: Namespace) -> int:
    """Play the tournament, print its standings, and return the exit status."""
    given = {text: entrant_of(text, args.seed) for text in args.bots}
    check_writable(args.csv, "rows")
    for bot, name in zip(given.values(), display_names([*given.values()]), strict=True):
        if isinstance(bot, FileBot):
            bot.__name__ = name
            _prefer_bot(bot)
            if args.time_limit is None:  # or it loads where it can be stopped
                bot.load()
    table = [given[text] for text in args.bots]
    try:
        result = bots.arena(table, **settings_of(args)) if len(table) > 2 else bots.arena(*table, **settings_of(args))
    finally:
        for bot in given.values():
            if isinstance(bot, FileBot):
                bot.print_notes()
    print(result, file=sys.stderr if args.csv == "-" else sys.stdout)
    if args.csv:
        write_csv(result.rows, args.csv)
    return 0


def _prefer_bot(file: FileBot) -> None:
    """Choose `bot` in a script that also has `my_bot`, and say so. A league would refuse such a script."""
    if not file.function and not is_notebook(file.path) and len(bot_names_in(file.path)) > 1:
        file.function = "bot"
        name = file.path.name
        print(f"{name} has both bot and my_bot. Its bot plays; for the other, write {name}:my_bot.", file=sys.stderr)
