"""The arena, as a function and as a command."""

import csv
import multiprocessing.spawn  # before a test replaces the `get_start_method` that it imports
import os
import random
import subprocess
import sys
from contextlib import nullcontext
from itertools import count
from types import SimpleNamespace

import pytest

import tiengow as tg
from tiengow import bots
from tiengow.bots.league_runner import progress_bar
from tiengow.cli import main

FIRST = "AT = 0\ndef first(view):\n    return view.legal_moves()[AT]\n"


def dicer(view):
    return random.choice(view.legal_moves())


@pytest.mark.parametrize("bot", ["greedy", dicer])
@pytest.mark.parametrize("rules", ["hong-kong", "pan-1610, players=3"])
def test_a_bot_has_no_edge_over_itself(bot, rules):
    result = bots.arena(bot, bot, hands=24, rules=rules)
    assert result.interval == (0, 0)
    assert len(result.standings) == 2


def test_every_bot_plays_every_seat_of_every_deal():
    result = bots.arena(["random", "greedy", "steady", "counter"], hands=10)
    assert result.hands == 12
    assert len({(row["deal"], row["seat"], row["bot"]) for row in result.rows}) == len(result.rows) == 48
    assert result.edge == pytest.approx(sum(row["points"] for row in result.rows if row["bot"] == "random") / 12)


def test_a_better_bot_shows_an_edge():
    assert bots.arena("steady", "random", hands=200, processes=1).interval[0] > 0


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:2])
@pytest.mark.parametrize("bot", ["greedy", lambda view: dicer(view)], ids=["named", "lambda"])
def test_results_do_not_depend_on_the_processes(bot, method, monkeypatch):
    monkeypatch.setattr(multiprocessing, "get_start_method", lambda allow_none=False: method)
    assert bots.arena(bot, hands=32, processes=2) == bots.arena(bot, hands=32, processes=1)


@pytest.mark.slow
def test_a_scripts_own_function_plays_in_other_processes_under_spawn_and_the_script_runs_once(tmp_path):
    script = """
import functools, multiprocessing, os, threading
from tiengow import TienGowError, bots
multiprocessing.set_start_method("spawn")
print("start")

@functools.cache
def zero(n):
    return n and zero(n - 1)

def mine(view):
    open(f"{os.getpid()}.pid", "w").close()
    return view.legal_moves()[zero(3)]

print(bots.arena(mine, hands=32, processes=2).hands, bots.league([mine, "steady"], hands=4).hands)
print(len({row["pid"] for row in bots.simulate(40, columns=lambda game: {"pid": os.getpid()}, processes=2)}) > 1)
lock = threading.Lock()
try:
    bots.arena(lambda view: lock and mine(view), hands=32, processes=2)
except TienGowError as error:
    print("cannot be sent" in str(error) and "processes=1" in str(error))
"""
    (tmp_path / "script.py").write_text(script, encoding="utf-8")
    run = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("start\n32 4\nTrue\nTrue\n", "")
    assert len(list(tmp_path.glob("*.pid"))) > 2


def test_a_process_that_dies_is_reported_and_its_work_is_not_done_here():
    here = os.getpid()
    with pytest.raises(tg.TienGowError, match="has died"):
        bots.arena(lambda view: dicer(view) if os.getpid() == here else os._exit(1), hands=32, processes=2)


def test_the_callers_random_numbers_are_left_alone():
    before = random.getstate()
    bots.arena(dicer, hands=8)
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("fault", "words"),
    [(lambda: 1 / 0, "raised ZeroDivisionError"), (lambda: None, "not a move"), (lambda: tg.Move("pass"), "illegally")],
)
@pytest.mark.parametrize("processes", [1, 2])
def test_a_bot_that_errs_is_named_with_the_record(fault, words, processes):
    def clumsy(view):
        return fault() if view.stacks[view.seat] == 6 else view.legal_moves()[0]

    with pytest.raises(bots.BotError, match=f"'clumsy'.*{words}") as caught:
        bots.arena(clumsy, "random", hands=2000, processes=processes)
    game = tg.Game.from_record(caught.value.record)
    assert (caught.value.bot, game.stacks[game.to_play]) == ("clumsy", 6)


def test_progress(capsys):
    seen = []
    bots.arena("steady", hands=12, progress=lambda *counts: seen.append(counts))
    assert seen == [(4, 12), (8, 12), (12, 12)]
    assert not capsys.readouterr().err
    bots.arena("steady", hands=12, progress=True)
    assert "0 of 12 hands" in capsys.readouterr().err


def test_the_bar_starts_no_thread_and_leaves_the_start_method_open():
    code = """import multiprocessing, threading, tiengow as tg
tg.bots.arena("steady", hands=8, progress=True, processes=1)
print(threading.active_count(), multiprocessing.get_start_method(allow_none=True))"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "1 None\n"


def test_names_stay_text():
    html = bots.arena({"<b>": "steady", "b": "steady"}, hands=4, rules="pan-1610, players=2")._repr_html_()
    assert "&lt;b&gt;" in html and "<b>" not in html


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"bot": ["steady"] * 3}, "list of 4"),
        ({"bot": 3}, "a name or a function"),
        ({"bot": dicer, "hands": 0}, "hands"),
    ],
)
def test_bad_requests_are_named(given, words):
    with pytest.raises(tg.RulesError, match=words):
        bots.arena(**given)


def test_the_command_plays_a_file_and_saves_rows(tmp_path, capsys):
    (tmp_path / "=天.py").write_text(FIRST, encoding="utf-8")
    rows = tmp_path / "rows.csv"
    assert main(["arena", str(tmp_path / "=天.py"), "expert:2", "--hands", "8", "--csv", str(rows)]) == 0
    assert "expert (2 samples)" in capsys.readouterr().out
    saved = list(csv.DictReader(rows.read_text(encoding="utf-8-sig").splitlines()))
    assert (len(saved), saved[0]["bot"]) == (32, "'=天")


@pytest.mark.parametrize(
    ("source", "extra", "words"),
    [
        ("def broken(", [], "could not be loaded. SyntaxError"),
        (FIRST + FIRST.replace("first", "second"), [], "mine.py:first or mine.py:second"),
        ("def bot(view): return 5", [], "Tien Gow record"),
        (FIRST, ["--csv", "missing/rows.csv"], "cannot be saved"),
        (FIRST, ["--rules", "hongkong"], "Did you mean"),
    ],
)
def test_the_command_explains_mistakes(source, extra, words, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(source, encoding="utf-8")
    assert main(["arena", "mine.py", *extra]) == 1
    assert words in capsys.readouterr().err


@pytest.mark.parametrize(
    ("given", "names"),
    [
        (["amy.py:my_bot", "ben.py:my_bot"], ["amy", "ben"]),
        (["amy.py", "ben.py"], ["amy", "ben"]),
        (["amy.py:my_bot", "amy.py:first"], ["amy:my_bot", "amy:first"]),
        (["a/bot.py", "b/bot.py", "amy.py", "steady"], ["a/bot", "b/bot", "amy", "steady"]),
    ],
)
def test_the_command_names_bots_by_file(given, names, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("amy.py", "ben.py", "a/bot.py", "b/bot.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f"{FIRST}def my_bot(view): return first(view)", encoding="utf-8")
    assert main(["arena", *given, "--hands=8"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()[2:]] == names


def test_the_command_still_plays_bot_beside_my_bot_and_says_so(tmp_path, capsys):
    (tmp_path / "mine.py").write_text(f"{FIRST}bot = first\ndef my_bot(view): 1 / 0", encoding="utf-8")
    assert main(["arena", str(tmp_path / "mine.py"), "--hands=8"]) == 0
    assert "mine.py:my_bot" in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.parametrize("processes", [1, 2])
def test_a_time_limit_does_not_change_the_result(processes):
    assert bots.arena(dicer, hands=220, time_limit=60, processes=processes) == bots.arena(dicer, hands=220, processes=1)


def test_a_bot_that_passes_the_time_limit_is_named_with_the_record(tmp_path, capsys):
    source = "def my_bot(view):\n    while len(view.hand) < 5: pass\n    return view.legal_moves()[0]"
    (tmp_path / "slow.py").write_text(source, encoding="utf-8")
    assert main(["arena", str(tmp_path / "slow.py"), "--time-limit=1", "--hands=8"]) == 1
    said = capsys.readouterr().err
    assert "'slow'" in said and "more than 1 s over a move" in said
    game = tg.Game.from_record(said[said.index("Tien Gow record") :])
    assert len(game.hands[game.to_play]) < 5


def test_a_notebooks_bar_is_a_widget_that_leaves_nothing(monkeypatch):
    shown = []
    label = SimpleNamespace(model_id="id", layout=SimpleNamespace())

    def display(data, **options):
        shown.append(data)
        return SimpleNamespace(update=display)

    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: SimpleNamespace(kernel=None)))
    monkeypatch.setitem(sys.modules, "IPython.display", SimpleNamespace(display=display))
    monkeypatch.setitem(sys.modules, "ipywidgets", SimpleNamespace(HTML=lambda: label))
    monkeypatch.setattr(progress_bar, "_outside_interact", nullcontext)
    with monkeypatch.context() as stopped:
        stopped.setattr("tqdm.std.time", lambda: 0.0)
        bots.arena("steady", hands=8)
    assert shown == []
    monkeypatch.setattr("tqdm.std.time", count().__next__)
    bots.arena("steady", hands=8)
    assert [list(data) for data in shown] == [["application/vnd.jupyter.widget-view+json"], []]
    assert "8 of 8 hands" in label.value and label.layout.display == "none"
