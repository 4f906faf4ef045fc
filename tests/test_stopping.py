"""However a command is stopped, it says nothing alarming and everything that it started ends."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals")

# `kill` reaches one process. A closed terminal and Ctrl+C reach the whole group.
STOPS = {
    "kill": lambda pid: os.kill(pid, signal.SIGTERM),
    "hang-up": lambda pid: os.killpg(pid, signal.SIGHUP),
    "ctrl-c": lambda pid: os.killpg(pid, signal.SIGINT),
}
every_stop = pytest.mark.parametrize("stop", STOPS.values(), ids=STOPS)
HANG = "import pathlib, time; pathlib.Path('ready').touch(); time.sleep(600)"
STUCK_BOT = f"""
import multiprocessing
def bot(view):
    if multiprocessing.parent_process():
        {HANG}
    return view.legal_moves()[0]
"""


def until(condition):
    for _ in range(2400):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("It never happened.")


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@contextmanager
def running(folder, *arguments, ready="ready", **settings):
    """Start Python and wait for a file. The block stops it; nothing may outlive that, or print a traceback."""
    with (folder / "said").open("wb") as said:
        process = subprocess.Popen(
            [sys.executable, *arguments],
            cwd=folder,
            env={**os.environ, **settings},
            stdin=subprocess.DEVNULL,
            stdout=said,
            stderr=said,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
        )
    family = [psutil.Process(process.pid)]
    try:
        until(lambda: any(folder.glob(ready)) or process.poll() is not None)
        assert process.poll() is None, (folder / "said").read_text(encoding="utf-8")
        family += family[0].children(recursive=True)
        assert len(family) > 1
        yield process.pid
        until(lambda: not any(map(alive, family)))
    finally:
        for each in filter(alive, family):
            each.kill()
        process.wait()
    assert process.returncode
    assert "Traceback" not in (folder / "said").read_text(encoding="utf-8")


@pytest.mark.parametrize("stop", [*STOPS.values(), lambda pid: os.kill(pid, signal.SIGKILL)], ids=[*STOPS, "kill-9"])
def test_arena(tmp_path, stop):
    (tmp_path / "stuck.py").write_text(STUCK_BOT, encoding="utf-8")
    with running(tmp_path, "-m", "tiengow", "arena", "stuck.py", "--processes=2") as pid:
        stop(pid)


@pytest.mark.slow
@pytest.mark.parametrize("stop", [*STOPS.values(), lambda pid: os.kill(pid, signal.SIGKILL)], ids=[*STOPS, "kill-9"])
def test_league(tmp_path, stop):
    endless = "10 ** 10 ** (len(view.hand) + 2)" if sys.platform == "linux" else "while True: pass"
    (tmp_path / "stuck.py").write_text(f"def my_bot(view):\n open('ready', 'w').close()\n {endless}", encoding="utf-8")
    with running(tmp_path, "-m", "tiengow", "league", ".", "steady", "--time-limit=600") as pid:
        stop(pid)


@pytest.mark.kernel
@pytest.mark.parametrize("stop", ["kill", "hang-up"])
def test_lab(tmp_path, stop):
    command = ["-m", "tiengow", "lab", "--no-browser", "--allow-root", "--port=0"]
    with running(tmp_path, *command, ready="jpserver-*.json", JUPYTER_RUNTIME_DIR=str(tmp_path)) as pid:
        STOPS[stop](pid)


@pytest.mark.kernel
@every_stop
def test_execute(tmp_path, stop):
    cell = {"cell_type": "code", "source": HANG, "metadata": {}, "outputs": [], "execution_count": None}
    text = json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4})
    (tmp_path / "slow.ipynb").write_text(text, encoding="utf-8")
    with running(tmp_path, "-m", "tiengow", "execute", "slow.ipynb") as pid:
        stop(pid)
    assert (tmp_path / "slow.ipynb").read_text(encoding="utf-8") == text


@every_stop
def test_handouts(tmp_path, stop):
    browser = tmp_path / "browser"
    browser.write_text("#!/bin/sh\n: > ready\nexec sleep 600\n", encoding="utf-8")
    browser.chmod(0o755)
    with running(tmp_path, "-m", "tiengow", "handouts", "--only=tiles", TIENGOW_CHROMIUM=str(browser)) as pid:
        stop(pid)
    assert [path.name for path in (tmp_path / "tiengow-handouts").iterdir()] == ["tiles.html"]
