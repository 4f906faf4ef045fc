"""Set up .venv if need be, then open the book.

python run.py               build the book, serve it on this computer, and open it
python run.py test          run every check
python run.py test quick    run those that need no browser, build or kernel
python run.py COMMAND       run `tiengow COMMAND`; --help lists them
"""

from __future__ import annotations  # so that an old Python gets as far as being told so

import hashlib
import os
import runpy
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
WORKERS = min(os.cpu_count() or 1, 4)
PYTEST = [PYTHON, "-m", "pytest", "-q"]
BUILD = [PYTHON, "-m", "tiengow", "build"]
SOURCE_CHECKS = {
    "style": [PYTHON, "-m", "ruff", "check"],
    "format": [PYTHON, "-m", "ruff", "format", "--check"],
    "types": [PYTHON, "-m", "mypy"],
    "layers": [PYTHON, "-c", "from importlinter.cli import lint_imports_command; lint_imports_command()"],
}
BIOME = ["--yes", "--prefer-offline", "@biomejs/biome@2.6.12", "ci", "--error-on-warnings"]
QUICK_TESTS = [
    *PYTEST,
    f"--numprocesses={WORKERS}",
    "--dist=loadfile",
    "--ignore=tests/browser",
    "-m",
    "not (browser or build or kernel or slow)",
]
ALL_TESTS = [
    *PYTEST,
    f"--numprocesses={WORKERS + 1}",  # a test in a browser often waits for a timer
    "--dist=loadgroup",
    "--no-loadscope-reorder",
    "--nbval",
    "--nbval-current-env",
    "tests",
    "notebooks",
]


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
        redact = runpy.run_path(str(ROOT / "tiengow" / "site" / "publish" / "redact.py"))["redact"]
        python = sys.version.split()[0]
        print(redact(said, pip("config", "list")[1]), file=sys.stderr)
        sys.exit(f"Could not install the requirements for Python {python}. pip's reason is above.")
    stamp.touch()


def environment() -> dict[str, str]:
    """The variables that the checks run with."""
    variables = {**os.environ, "TIENGOW_SITE": str(ROOT / "_build" / "html")}
    variables.pop("PYTHONDONTWRITEBYTECODE", None)  # or each kernel and command would compile the package again
    return variables


def check(checks: dict[str, list[str]]) -> list[str]:
    """Run checks one by one, and name those that failed."""
    failed = []
    for name, command in checks.items():
        print(f"\n== {name}", flush=True)
        if subprocess.call(command, cwd=ROOT, env=environment()):
            failed.append(name)
    return failed


def check_source() -> list[str]:
    """Check the Python, and with node the scripts and stylesheets. Name the checks that failed."""
    failed = check(SOURCE_CHECKS)
    npx = shutil.which("npx")
    if npx:
        return failed + check({"scripts and styles": [npx, *BIOME]})
    print("\nThere is no npx, so the scripts and styles were not checked. Install node.", flush=True)
    return [*failed, "scripts and styles"] if os.environ.get("CI") else failed


def check_source_beside(name: str, command: list[str]) -> list[str]:
    """Check the source, which takes one core, while another check runs. That one's words are shown afterwards."""
    with (
        tempfile.TemporaryFile() as said,
        subprocess.Popen(command, cwd=ROOT, env=environment(), stdout=said, stderr=said) as other,
    ):
        try:
            failed = check_source()
            print(f"\n== {name}", flush=True)
            other.wait()
        finally:
            other.terminate()
        said.seek(0)
        sys.stdout.buffer.write(said.read())
    return [*failed, name] if other.returncode else failed


def test(*, quick: bool) -> int:
    """Run every check, even after one has failed."""
    if quick:
        failed = check_source_beside("quick tests", QUICK_TESTS)
        passed = "The quick checks passed. `python run.py test` adds the book, the browser and the notebooks."
    else:
        failed = check_source_beside("book", BUILD) + check({"tests and notebooks": ALL_TESTS})
        passed = "Every check passed."
    print(f"\nFailed: {', '.join(failed)}." if failed else f"\n{passed}")
    return 1 if failed else 0


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Tien Gow needs Python 3.11 or newer.")
    for stop in signal.Signals:
        if stop.name in ("SIGTERM", "SIGHUP") and signal.getsignal(stop) == signal.SIG_DFL:
            signal.signal(stop, lambda number, _: sys.exit(128 + number))  # on the way out, subprocess ends its child
    if arguments[:1] == ["test"] and arguments[1:] not in ([], ["quick"]):
        sys.exit(
            f"There is no `{' '.join(arguments)}`. Use `test` for every check, or `test quick` for the quick ones."
        )
    install()
    if arguments[:1] == ["test"]:
        return test(quick="quick" in arguments)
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
