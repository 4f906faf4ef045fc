"""Copy the notebooks to a folder of yours, and open JupyterLab there.

A file that is already there is never overwritten. Delete one to get a fresh copy.
"""

import os
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from tiengow._commands.stopping import Stopped
from tiengow._core.errors import whole_number
from tiengow._core.words import counted
from tiengow._publish.build import require, sources
from tiengow._publish.files import folder_path, write_whole
from tiengow._publish.notebooks import notebooks_in, working_copy


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=folder_path, nargs="?", default=Path("tiengow-notebooks"), help="default: %(default)s"
    )
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.add_argument("--student", action="store_true", help="leave out the answers to the labs' exercises")
    for flag in ("--no-browser", "--allow-root"):
        parser.add_argument(flag, action="append_const", dest="flags", const=flag, help="passed to JupyterLab")
    parser.add_argument("--port", type=int, help="passed to JupyterLab")


def run(args: Namespace) -> int:
    port = [] if args.port is None else [f"--port={whole_number('The port', args.port, 0, 65535)}"]
    folder, originals = args.folder.absolute(), sources() / "notebooks"
    copied = kept = 0
    for original in notebooks_in(originals):
        copy = folder / original.relative_to(originals)
        if os.path.lexists(copy):
            kept += 1
        else:
            write_whole(copy, working_copy(original.read_text(encoding="utf-8"), student=args.student).encode())
            copied += 1
    print(f"Copied {counted(copied, 'notebook')} to {folder}, and kept {kept} already there.", flush=True)
    if args.copy_only:
        return 0
    require("jupyterlab", "JupyterLab")
    lab = subprocess.Popen([sys.executable, "-X", "utf8", "-m", "jupyterlab", *(args.flags or []), *port], cwd=folder)
    try:
        while True:
            try:
                return lab.wait()
            except KeyboardInterrupt as stop:
                # In a terminal JupyterLab hears Ctrl+C too, and asks before it quits.
                if isinstance(stop, Stopped) or not os.isatty(0):
                    raise
    finally:
        lab.terminate()  # on which it shuts down its kernels
        lab.wait()
