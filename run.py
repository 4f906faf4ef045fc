"""Set up .venv if need be, then open the book.

python run.py            build the book, serve it on this computer, and open it
python run.py test       run every check
python run.py COMMAND    run `tiengow COMMAND`; --help lists them
"""

from __future__ import annotations  # so that an old Python gets as far as being told so

import hashlib
import os
import runpy
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
PYTEST = ["-m", "pytest", "-q", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
CHECKS = {
    "style": ["-m", "ruff", "check"],
    "format": ["-m", "ruff", "format", "--check"],
    "types": ["-m", "mypy"],
    "layers": ["-c", "from importlinter.cli import lint_imports_command; lint_imports_command()"],
    "book": ["-m", "tiengow", "build"],
    "tests": PYTEST,
    "notebooks": [*PYTEST, "--nbval", "--nbval-current-env", "notebooks"],
}


def pip(*arguments: str) -> tuple[int, str]:
    """pip's exit status and its words, which may hold the password of an index or a proxy."""
    command = [PYTHON, "-X", "utf8", "-m", "pip", "--no-input", *arguments]
    run = subprocess.run(command, cwd=ROOT, capture_output=True)
    return run.returncode, (run.stdout + run.stderr).decode(errors="replace").strip()


def install() -> None:
    """Make .venv, unless it was already made here from these very requirements."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    stamp = VENV / f"installed-{hashlib.sha256(wanted + os.fsencode(ROOT)).hexdigest()[:16]}"
    if stamp.exists() and os.path.exists(PYTHON):
        return
    print("Installing into .venv. This takes a few minutes, the first time only.", flush=True)
    VENV.mkdir(exist_ok=True)  # a read-only clone is told apart from a missing venv module
    usable = os.path.exists(PYTHON) and not subprocess.call([PYTHON, "-c", "import pip"], stderr=subprocess.DEVNULL)
    if not usable and subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("Could not make .venv. On Debian or Ubuntu, install the package python3-venv.")
    for old in VENV.glob("installed-*"):
        old.unlink()
    status, said = pip("install", "--quiet", "-r", "requirements.txt")
    if status:
        redact = runpy.run_path(str(ROOT / "tiengow" / "_publish" / "redact.py"))["redact"]
        python = sys.version.split()[0]
        print(redact(said, pip("config", "list")[1]), file=sys.stderr)
        sys.exit(f"Could not install the requirements for Python {python}. pip's reason is above.")
    stamp.touch()


def test() -> int:
    """Run every check, even after one has failed."""
    environment = {**os.environ, "TIENGOW_SITE": str(ROOT / "_build" / "html")}
    failed = []
    for name, arguments in CHECKS.items():
        print(f"\n== {name}", flush=True)
        if subprocess.call([PYTHON, *arguments], cwd=ROOT, env=environment):
            failed.append(name)
    print(f"\nFailed: {', '.join(failed)}." if failed else "\nEvery check passed.")
    return 1 if failed else 0


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Tien Gow needs Python 3.11 or newer.")
    for each in signal.Signals:
        if each.name in ("SIGTERM", "SIGHUP") and signal.getsignal(each) == signal.SIG_DFL:
            signal.signal(each, lambda number, _: sys.exit(128 + number))  # on the way out, subprocess ends its child
    install()
    if arguments == ["test"]:
        return test()
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments = ["book", *arguments]
    command = [PYTHON, "-m", "tiengow", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the command to act on
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Could not set up .venv: {error}")
