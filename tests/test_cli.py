"""The commands, as a user runs them."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from hatchling.builders.wheel import WheelBuilder

import tiengow as tg
from tests.classroom.printed import handouts
from tests.project import ROOT
from tiengow.cli import book, main
from tiengow.draw.text import transcript
from tiengow.site.publish.notebooks import notebooks_in
from tiengow.site.publish.serve import Server


@pytest.fixture
def game():
    game = tg.Game(tg.Game.deal(seed=7).hands, names=["阿明", "Bo", "Cy", "Di"])
    while not game.is_over:
        game.apply(game.legal_moves()[0])
    return game


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_replay(game, tmp_path, capsys, encoding):
    (tmp_path / "hand.txt").write_text(game.to_record(), encoding=encoding, newline="\r\n")
    assert main(["replay", str(tmp_path / "hand.txt")]) == 0
    assert capsys.readouterr().out == transcript(game) + "\n"


def test_replay_a_match(tmp_path, capsys):
    (tmp_path / "match.txt").write_text("# Friday\n" + tg.Match(seed=3).to_record(), encoding="utf-8")
    assert main(["replay", str(tmp_path / "match.txt")]) == 0
    assert "Match totals" in capsys.readouterr().out


@pytest.mark.parametrize(("encoding", "name"), [("", "阿明"), ("cp1252", r"\u963f\u660e")])
def test_replay_from_a_pipe_without_a_utf8_locale(game, encoding, name):
    environment = {**os.environ, "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    environment["PYTHONIOENCODING"] = encoding
    command = [sys.executable, "-m", "tiengow", "replay", "-"]
    run = subprocess.run(command, input=game.to_record().encode(), capture_output=True, env=environment, check=True)
    assert name in run.stdout.decode(encoding or "utf-8")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "No such file"),
        (b"", "not a Tien Gow record"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not plain text"),
        (b"Tien Gow record 999", "newer"),
        (b" " * 7_000_000, "too big"),
    ],
    ids=["missing", "empty", "binary", "newer", "huge"],
)
def test_replay_names_the_cause(tmp_path, capsys, content, words):
    if content is not None:
        (tmp_path / "hand.txt").write_bytes(content)
    assert main(["replay", str(tmp_path / "hand.txt")]) == 1
    assert words in capsys.readouterr().err


def test_lab_copies_every_notebook_and_never_overwrites(tmp_path):
    folder = tmp_path / "my 天九"
    assert main(["lab", str(folder), "--copy-only"]) == 0
    edited, deleted, *_ = copies = notebooks_in(folder)
    assert len(copies) == len(notebooks_in(ROOT / "notebooks")) + 1  # and the start notebook
    edited.write_text("my work", encoding="utf-8")
    deleted.unlink()
    assert main(["lab", str(folder), "--copy-only"]) == 0
    assert edited.read_text(encoding="utf-8") == "my work"
    assert json.loads(deleted.read_bytes())["cells"]


@pytest.mark.parametrize("command", ["build --out", "book --port=0 --out", "handouts --out", "lab"])
@pytest.mark.parametrize("place", ["file", "file/inside", "x" * 300, "locked"], ids=lambda place: place[:11])
def test_a_folder_that_cannot_be_written_gets_one_line(tmp_path, capsys, command, place):
    (tmp_path / "file").write_bytes(b"mine")
    (tmp_path / "locked").mkdir(mode=0o555)
    if place == "locked" and os.access(tmp_path / place, os.W_OK):
        pytest.skip("this user may write anywhere")
    assert main([*command.split(), str(tmp_path / place)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert str(tmp_path / place) in line
    assert (tmp_path / "file").read_bytes() == b"mine"


@pytest.mark.parametrize("content", [b"", b"\x89PNG", b"[]", b"{}", b'{"nbformat": 4}', b'{"nbformat": 99}'])
def test_execute_refuses_what_is_not_a_notebook(tmp_path, capsys, content):
    (tmp_path / "a.ipynb").write_bytes(content)
    assert main(["execute", str(tmp_path)]) == 1
    assert "a.ipynb is not a notebook" in capsys.readouterr().err


CONFINED_BROWSER = """#!/bin/sh
for each; do case $each in --print-to-pdf=*) pdf=${each#*=};; esac; done
case $pdf in */.*) ;; "$HOME"/*) echo PDF > "$pdf";; esac
echo "Failed to write file" >&2
"""


@pytest.mark.skipif(os.name == "nt", reason="the stand-in is a shell script")
@pytest.mark.parametrize("out", ["home/class", "home/.hidden", "elsewhere"])
def test_a_browser_that_sees_only_the_home_folder_prints(tmp_path, monkeypatch, capsys, out):
    (tmp_path / "home").mkdir()
    (tmp_path / "snap").write_text(CONFINED_BROWSER, encoding="utf-8")
    (tmp_path / "snap").chmod(0o755)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TIENGOW_CHROMIUM", str(tmp_path / "snap"))
    command = ["handouts", "--only=tiles", "--overwrite", f"--out={tmp_path / out}"]
    assert main(command) == 0
    assert (tmp_path / out / "tiles.pdf").read_bytes() == b"PDF\n"
    assert not list(tmp_path.rglob("tiengow-printing-*"))
    monkeypatch.setenv("HOME", str(tmp_path / "missing"))
    assert main(command) == 1
    assert "Failed to write file" in capsys.readouterr().err


def test_a_port_in_use(tmp_path, capsys, monkeypatch):
    with Server(tmp_path) as other:
        taken = other.server_address[1]
        assert main(["book", "--port", str(taken)]) == 1
        assert f"Port {taken} is in use" in capsys.readouterr().err

        monkeypatch.setattr(book, "_USUAL_PORTS", [taken])
        monkeypatch.setattr(book, "build", lambda *_, **__: None)
        monkeypatch.setattr(Server, "serve_forever", lambda server: print("Browsers may save it:", server.saves))
        assert main(["book", "--no-browser"]) == 0
    said = capsys.readouterr().out
    assert "The book is at http://127.0.0.1:" in said
    assert f":{taken}/" not in said
    assert "Browsers may save it: False" in said


@pytest.mark.browser
@pytest.mark.build
def test_a_wheel_carries_the_book_and_writes_nothing_into_itself(tmp_path):
    installed = tmp_path / "site 天九"
    work = tmp_path / "work"
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    shutil.unpack_archive(wheel, installed, "zip")
    before = set(installed.rglob("*"))
    carried = installed / "tiengow" / "_book"
    assert (carried / "_toc.yml").read_bytes() == (ROOT / "_toc.yml").read_bytes()
    work.mkdir()
    environment = {**os.environ, "PYTHONPATH": str(installed), "PYTHONDONTWRITEBYTECODE": "1"}
    front = str(carried / "book" / "index.md")
    # Each PDF starts a Chromium, and the browser tests print every sheet, so one will do here.
    sheets = ["handouts", "--no-pdf"], ["handouts", "--only", "tiles", "--out", "printed"]
    for arguments in (["lab", "--copy-only"], *sheets, ["build", "--only", front]):
        subprocess.run([sys.executable, "-m", "tiengow", *arguments], cwd=work, env=environment, check=True)
    assert len(notebooks_in(work / "tiengow-notebooks")) == len(notebooks_in(ROOT / "notebooks")) + 1
    assert len(list(work.glob("tiengow-handouts/*.html"))) == len(handouts())
    assert (work / "printed" / "tiles.html").exists()
    assert b"data-recipe" in (work / "_build" / "html" / "book" / "index.html").read_bytes()
    assert set(installed.rglob("*")) == before


def test_the_command_starts_without_the_book_extra():
    absent = "sys.modules.update(dict.fromkeys(['bs4', 'docutils', 'jupyter_book', 'sphinx']))"
    code = f"import sys; {absent}; from tiengow.cli import main; sys.exit(main(['build']))"
    run = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, encoding="utf-8")
    assert "Traceback" not in run.stderr
    assert 'pip install ".[book]"' in run.stderr
