"""`python run.py test quick`, and the watch that keeps slow tests out of it."""

import shutil
import subprocess
import sys

import pytest

from tests.project import ROOT
from tests.watch import markers_for

# A grandchild stands in for a build, under a sign that the watch on the outer test does not know.
UNMARKED = """
import re, subprocess, sys, time
import pytest
from tests.watch import SIGNS, watch

SIGNS["build"] = re.compile("stand-in")

def start(word, until):
    inner = [sys.executable, "-c", "import sys; print(flush=True); sys.stdin.read()", word]
    command = [sys.executable, "-c", f"import subprocess; subprocess.run({inner})"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        for _ in range(600):
            if until():
                break
            time.sleep(0.05)

def test_unmarked():
    start("stand-in", lambda: watch.needs)

@pytest.mark.build
def test_marked():
    start("stand-in", lambda: True)

def test_harmless():
    start("replay", lambda: True)
"""


@pytest.mark.parametrize("words", ["test fast", "test quick now", "test --quick"])
def test_an_unknown_word_is_refused_before_anything_is_installed(tmp_path, words):
    script = shutil.copy(ROOT / "run.py", tmp_path)
    run = subprocess.run([sys.executable, script, *words.split()], capture_output=True, text=True)
    assert run.returncode == 1
    assert f"There is no `{words}`" in run.stderr and "`test quick`" in run.stderr
    assert not (tmp_path / ".venv").exists()


@pytest.mark.parametrize(
    ("command", "needs"),
    [
        ("python -m tiengow build", {"build"}),
        ("node /a/precompile.mjs", {"build"}),
        ("python -m ipykernel_launcher -f a.json", {"kernel"}),
        ("python -X utf8 -m jupyterlab", {"kernel"}),
        ("chromium --headless", {"browser"}),
        ("node cli.js run-driver", {"browser"}),
        ("python -m tiengow arena", set()),
    ],
)
def test_a_command_gives_away_what_it_needs(command, needs):
    assert markers_for(command.split()) == needs


def test_a_slow_test_fails_without_its_marker(tmp_path):
    (tmp_path / "tests").mkdir()
    for name in ("conftest.py", "tests/conftest.py", "tests/markup.py", "tests/watch.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path / name)
    (tmp_path / "tests" / "test_it.py").write_text(UNMARKED, encoding="utf-8")
    report = subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True, text=True).stdout
    assert "3 passed, 1 error" in report
    assert "ERROR tests/test_it.py::test_unmarked" in report
    assert "Give it @pytest.mark.build." in report
