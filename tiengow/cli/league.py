"""Run a league for a folder of bots, such as a class has handed in.

Each .py or .ipynb file enters its function my_bot, and each sub-folder is one student's.
A bot that fails is put out and named, and the rest finish.
The entrants' code runs with no sandbox: it can read, change and send whatever you can.
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import tiengow as tg
from tiengow.bots.league_runner.saving import check_writable, write_csv
from tiengow.cli.arena import add_settings, settings_of
from tiengow.core.errors import one_of


def add_arguments(parser: ArgumentParser) -> None:
    """Add the command's arguments to its parser."""
    parser.add_argument("entrants", nargs="+", metavar="FOLDER", help="and any more files, or names such as steady")
    parser.add_argument("--hands", type=int, default=1000, help="the least that each bot plays; default: %(default)s")
    add_settings(parser, time_limit=5)
    parser.add_argument("--csv", metavar="FILE", help="save a row for each entrant (- for standard output)")
    parser.add_argument("--rows", metavar="FILE", help="save a row for each seat of each hand, as CSV")
    parser.add_argument("--plot", metavar="FILE", help="save the standings as a .png, .svg or .pdf picture")


def run(args: Namespace) -> int:
    """Play the league, print and save its results, and return the exit status, which is 1 if there are no standings."""
    for file, what in ((args.csv, "standings"), (args.rows, "rows"), (args.plot, "plot")):
        check_writable(file, what)
    if args.plot:
        one_of("The ending of --plot", Path(args.plot).suffix.lower(), (".png", ".svg", ".pdf"))
    print("The entrants' code runs with no sandbox, and can do whatever you can.", file=sys.stderr)
    result = tg.bots.league(args.entrants, **settings_of(args))
    print(result, file=sys.stderr if "-" in (args.csv, args.rows) else sys.stdout)
    if args.csv:
        result.to_csv(args.csv)
    if args.rows:
        write_csv(result.rows, args.rows)
    if args.plot and result.standings:
        tg.plots.standings(result).figure.savefig(Path(args.plot).expanduser(), dpi=200)
    return 0 if result.standings else 1
