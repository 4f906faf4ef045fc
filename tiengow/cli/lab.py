"""Copy the notebooks to a folder of yours, and open JupyterLab on the list of them.

A file that is already there is never overwritten. Delete one to get a fresh copy.
"""

import os
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from tiengow.cli.stopping import Stopped
from tiengow.core.errors import whole_number
from tiengow.core.words import counted
from tiengow.site.publish.build import require
from tiengow.site.publish.contents import START
from tiengow.site.publish.copies import marking_copies, reading_copies
from tiengow.site.publish.files import folder_path, write_whole

_DEPTHS = ("*.ipynb", "*/*.ipynb")
_CONFIGURE = "tiengow.marking.configure(get_config())"
_SETTINGS = f"""\
# So that a duplicated or deleted cell, or a name such as "tour (1).ipynb", costs nobody a mark.
import tiengow.marking

{_CONFIGURE}
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=folder_path, nargs="?", default=Path("tiengow-notebooks"), help="default: %(default)s"
    )
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--student", action="store_true", help="leave out the answers, and add the cells that give marks")
    kind.add_argument(
        "--marking", action="store_true", help="write only the labs, as an nbgrader course with its settings"
    )
    for flag in ("--no-browser", "--allow-root"):
        parser.add_argument(flag, action="append_const", dest="flags", const=flag, help="passed to JupyterLab")
    parser.add_argument("--port", type=int, help="passed to JupyterLab")


def run(args: Namespace) -> int:
    options = args.flags or []
    if args.port is not None:
        options.append(f"--port={whole_number('The port', args.port, 0, 65535)}")
    folder = args.folder.absolute()
    present = [path.relative_to(folder).as_posix() for pattern in _DEPTHS for path in folder.glob(pattern)]
    copies = marking_copies() if args.marking else reading_copies(student=args.student, present=present)
    new = [name for name in copies if not os.path.lexists(folder / name)]
    for name in new:
        write_whole(folder / name, copies[name].encode())
    if new and not args.marking:
        _trust([copies[name] for name in new])
    kept = len(copies) - len(new)
    print(f"Copied {counted(len(new), 'notebook')} to {folder}, and kept {kept} already there.", flush=True)
    if args.marking:
        _write_settings(folder / "nbgrader_config.py")
    if args.copy_only:
        return 0
    if START in copies:  # unlike a file given as an argument, this is also in the address that JupyterLab prints
        options.append(f"--LabApp.default_url=/lab/tree/{START}")
    return _run_jupyterlab(folder, options)


def _trust(notebooks: list[str]) -> None:
    """Sign the new copies for this user, as `jupyter trust` does. JupyterLab shows only trusted pictures."""
    import nbformat
    from nbformat.sign import NotebookNotary

    try:
        notary = NotebookNotary()
        for text in notebooks:
            notary.sign(nbformat.v4.reads(text))
    except OSError as error:
        print(f"Jupyter cannot be told to trust them, so their pictures will show once they are run: {error}")


def _run_jupyterlab(folder: Path, options: list[str]) -> int:
    """Run JupyterLab in a folder until it quits or we are stopped, and return its exit status."""
    require("jupyterlab", "JupyterLab")
    lab = subprocess.Popen([sys.executable, "-X", "utf8", "-m", "jupyterlab", *options], cwd=folder)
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


def _write_settings(path: Path) -> None:
    """Write nbgrader's settings, or say what to add to the lecturer's own."""
    if not os.path.lexists(path):
        write_whole(path, _SETTINGS.encode())
        print(f"Wrote {path.name} there. Run nbgrader in that folder.", flush=True)
    elif not path.is_file() or _CONFIGURE.encode() not in path.read_bytes().splitlines():
        print(f"Kept your {path.name}, which lacks the labs' settings. Add these lines:\n\n{_SETTINGS}", flush=True)
