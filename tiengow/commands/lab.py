"""Copy the notebooks to a folder of yours, and open JupyterLab there.

A file that is already there is never overwritten. Delete one to get a fresh copy.
"""

import subprocess
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from tiengow._core.words import counted
from tiengow.publish.build import require, sources
from tiengow.publish.notebooks import notebooks_in, working_copy


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, nargs="?", default=Path("tiengow-notebooks"), help="default: %(default)s")
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.add_argument("--student", action="store_true", help="leave out the answers to the labs' exercises")
    for flag in ("--no-browser", "--allow-root"):
        parser.add_argument(flag, action="append_const", dest="flags", const=flag, help="passed to JupyterLab")
    parser.add_argument("--port", type=int, help="passed to JupyterLab")


def run(args: Namespace) -> int:
    folder, originals = args.folder.absolute(), sources() / "notebooks"
    copied = kept = 0
    for original in notebooks_in(originals):
        text = working_copy(original.read_text(encoding="utf-8"), student=args.student)
        copy = folder / original.relative_to(originals)
        copy.parent.mkdir(parents=True, exist_ok=True)
        try:
            with copy.open("x", encoding="utf-8") as file:
                file.write(text)
            copied += 1
        except FileExistsError:
            kept += 1
    print(f"Copied {counted(copied, 'notebook')} to {folder}, and kept {kept} already there.", flush=True)
    if args.copy_only:
        return 0
    require("jupyterlab", "JupyterLab")
    options = [*(args.flags or []), *([] if args.port is None else [f"--port={args.port}"])]
    lab = subprocess.Popen([sys.executable, "-X", "utf8", "-m", "jupyterlab", *options], cwd=folder)
    while True:
        with suppress(KeyboardInterrupt):  # JupyterLab hears Ctrl+C too, and asks before it quits
            return lab.wait()
