"""The `tiengow` command.

Each command is a module here, with `add_arguments(parser)` and `run(args)`. Its docstring is its help.
"""

import io
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib import import_module, metadata

from tiengow.cli.stopping import Stopped, stoppable
from tiengow.core.errors import TienGowError

_COMMANDS = ("book", "build", "lab", "handouts", "arena", "league", "replay", "execute", "translate")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    _set_output_encoding()
    parser = _parser()
    args = parser.parse_args(arguments)
    if "run" not in args:
        parser.print_help()
        return 0
    try:
        with stoppable():
            return int(args.run(args))
    except TienGowError as error:
        print("tiengow:", error, file=sys.stderr)
    except BrokenPipeError:
        pass
    except OSError as error:
        print("tiengow:", f"{error.filename}: {error.strerror}" if error.filename else error, file=sys.stderr)
    except Stopped as stop:
        return 128 + int(stop.args[0])
    except KeyboardInterrupt:
        return 130
    return 1


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="tiengow", description="Learn, play and study Tien Gow.")
    parser.add_argument("--version", action="version", version=f"tiengow {metadata.version('tiengow')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in _COMMANDS:
        module = import_module(f"tiengow.cli.{name}")
        summary = (module.__doc__ or "").partition("\n")[0]
        command = commands.add_parser(name, help=summary, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def _set_output_encoding() -> None:
    """Make sure that printing Chinese cannot fail."""
    for stream in (sys.stdout, sys.stderr):
        if not isinstance(stream, io.TextIOWrapper):
            continue
        if stream.encoding in ("ascii", "utf-8"):  # ASCII only means that no locale is set
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")
        else:
            stream.reconfigure(errors="backslashreplace")
