"""The league: its schedule, the bots that it puts out, and what it gives back."""

import csv
import multiprocessing
import random
import sys
from collections import Counter
from functools import partial

import pytest

import tiengow as tg
from tiengow import bots
from tiengow.bots.league_runner import bot_process
from tiengow.cli import main
from tiengow.site.publish.runtime import package_files

SOUND = "def my_bot(view):\n    return view.legal_moves()[0]\n"
LIMIT = 1
FAULTS = {
    "crash": ("1 / 0", "raised ZeroDivisionError: division by zero (crash.py, line 4)"),
    "illegal": ("return 5", "moved illegally, with 5"),
    "unwritten": ("return ...", "still returns ..."),
    "exit": ("sys.exit()", "raised SystemExit"),
    "vanish": ("os._exit(0)", "ended its process"),
    "segfault": ("faulthandler.disable(); os.kill(os.getpid(), signal.SIGSEGV)", "its process"),
    "interrupt": ("raise KeyboardInterrupt", "raised KeyboardInterrupt"),
    "asks": ("input()", "input() has nobody to ask"),
    "loop": ("while True:\n            try: time.sleep(9)\n            except BaseException: pass", "more than 1 s"),
    "loop in C": ("10**10**10", "more than 1 s over a move"),
}


def faulty(line):
    start = "import faulthandler, os, signal, sys, time\ndef my_bot(view):\n    if len(view.hand) < 5:\n"
    return f"{start}        {line}\n    return view.legal_moves()[0]\n"


def write(folder, files):
    for name, source in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(source, encoding="utf-8")
    return folder


@pytest.mark.slow
def test_a_class_with_every_kind_of_fault_finishes(tmp_path, capfd):
    noisy = "import os\nprint('hello')\nos.write(2, b'hello')\n" + faulty("print('天')")
    files = {f"{name}.py": faulty(line) for name, (line, _) in FAULTS.items()}
    write(tmp_path, {**files, "syntax.py": "def my_bot(view)\n", "amy.py": SOUND, "noisy.py": noisy})
    result = bots.league([tmp_path, "steady"], hands=8, time_limit=LIMIT)
    out = {each.bot: each for each in result.put_out}
    assert out.keys() == {*FAULTS, "syntax"}
    assert "SyntaxError" in out["syntax"].reason and "line 1" in out["syntax"].reason and not out["syntax"].record
    for name, (_, words) in FAULTS.items():
        game = tg.Game.from_record(out[name].record)
        assert words in out[name].reason
        # It is the first position in which a player has so few tiles.
        assert len(game.hands[game.to_play]) < 5
        game.undo()
        assert len(game.hands[game.to_play]) >= 5
    assert result.rows == bots.league([tmp_path / "amy.py", tmp_path / "noisy.py", "steady"], hands=8).rows
    assert capfd.readouterr() == ("", "")
    assert not multiprocessing.active_children()


def test_a_file_that_never_loads(tmp_path, monkeypatch):
    monkeypatch.setattr(bot_process, "TIME_TO_LOAD", LIMIT)
    write(tmp_path, {"stuck.py": f"{SOUND}while True: pass"})
    result = bots.league([tmp_path, "steady"], time_limit=LIMIT)
    assert result.put_out == (("stuck", "While loading, the bot 'stuck' took more than 1 s.", ""),)
    assert (result.standings, result.hands) == ((), 0)
    assert "Only steady finished" in repr(result)
    assert [row["bot"] for row in result.table] == ["steady", "stuck"]


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["hong-kong", "pan-1610, players=3", "pan-1610, players=2", "bagchen"])
@pytest.mark.parametrize("count", [2, 3])
def test_each_holds_every_seat_of_a_deal_against_every_rival_equally(rules, count):
    result = bots.league(bots.NAMES[:count], hands=7, rules=rules)
    seats = Counter((row["deal"], row["bot"], row["seat"]) for row in result.rows)
    meetings = Counter((row["bot"], row["rival"]) for row in result.rows)
    assert set(seats.values()) == {1}
    assert len(meetings) == count * (count - 1) and len(set(meetings.values())) == 1
    assert len({(row["deal"], row["rotation"]) for row in result.rows if row["bot"] == "random"}) == result.hands == 8
    assert sum(each.edge for each in result.standings) == pytest.approx(0)
    assert all(tg.Game.deal(row["deal"], rules).banker == row["seat"] for row in result.rows if row["banker"])


def test_the_better_bot_leads_and_equals_tie():
    best, worst = bots.league(["random", "steady"], hands=120).standings
    assert (best.bot, worst.bot) == ("steady", "random") and best.interval[0] > 0
    table = bots.league({"a": "steady", "b": "steady"}, hands=8).table
    assert [(row["place"], row["edge"], row["error"]) for row in table] == [(1, 0, 0)] * 2


def test_a_late_fault_leaves_the_others_as_if_it_had_never_entered(tmp_path):
    tiring = "calls = []\ndef my_bot(view):\n    calls.append(1)\n    return view.legal_moves()[len(calls) // 40 * 999]"
    seen = []
    others = ["counter", "greedy", "steady"]
    result = bots.league([write(tmp_path, {"late.py": tiring}), *others], hands=24, progress=lambda *n: seen.append(n))
    without = bots.league(others, hands=24)
    assert [each.bot for each in result.put_out] == ["late"]
    assert (result.standings, result.rows, result.hands) == (without.standings, without.rows, 24)
    assert seen == sorted(seen, key=lambda counts: counts[0]) and seen[-1][0] == seen[-1][1] > 0


@pytest.mark.slow
def test_results_rest_on_the_seed_alone_even_for_bots_with_a_memory(tmp_path):
    choice = "import random\nrng = {}\ndef my_bot(view): return rng.choice(view.legal_moves())"
    write(tmp_path, {"own.py": choice.format("random.Random(1)"), "shared.py": choice.format("random")})
    league = partial(bots.league, [tmp_path, "steady", "greedy"], hands=180)
    assert league(processes=1) == league(processes=3) != league(seed=1)


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:2])
def test_functions_enter_however_processes_start(method, monkeypatch):
    def mine(view):
        return random.choice(view.legal_moves())

    monkeypatch.setattr(multiprocessing, "get_start_method", lambda allow_none: method)
    result = bots.league([mine, lambda view: view.legal_moves()[0], "expert:1"], hands=4)
    assert result.entrants == ("mine", "lambda", "expert (1 samples)") and len(result.standings) == 3


def test_a_bot_is_not_blamed_for_its_rivals_fault(tmp_path):
    later = "calls = []\ndef my_bot(v):\n    calls.append(1)\n    if len(calls) > 40: {}\n    return v.legal_moves()[0]"
    faults = {"a": "__import__('os')._exit(0)", "m": "__import__('time').sleep(99)", "z": "1 / 0"}
    write(tmp_path, {f"{name}.py": later.format(fault) for name, fault in faults.items()})
    result = bots.league([tmp_path, "greedy", "steady"], hands=40, time_limit=LIMIT)
    reasons = {each.bot: each.reason for each in result.put_out}
    assert reasons.keys() == faults.keys()
    assert "ended its" in reasons["a"] and "more than 1 s" in reasons["m"] and "ZeroDivision" in reasons["z"]


def test_a_browser_is_told_why_not(monkeypatch):
    monkeypatch.setattr(sys, "platform", "emscripten")
    calls = (bots.league, ["steady", "greedy"], {}), (bots.arena, "steady", {"time_limit": 1})
    for function, first, options in (*calls, (bots.simulate, 9, {"processes": 2})):
        with pytest.raises(tg.TienGowError, match="a browser has none"):
            function(first, **options)
    assert [name for name in package_files() if "league_runner" in name] == []


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"entrants": ["steady"]}, "at least two"),
        ({"entrants": "nowhere"}, "no folder nowhere"),
        ({"entrants": ["steady", "nobody.py"]}, "no file"),
        ({"entrants": ["steady", 3]}, "a name or a function"),
        ({"hands": 1_000_000}, "in all"),
        ({"time_limit": 0}, "time_limit"),
        ({"time_limit": float("nan")}, "time_limit"),
    ],
)
def test_bad_requests_are_named(given, words):
    with pytest.raises(tg.RulesError, match=words):
        bots.league(**{"entrants": ["steady", "greedy", "random"], **given})


def test_names_stay_text_in_the_table_and_the_plot():
    result = bots.league({"<b>": "steady", r"$\x$": "greedy"}, hands=4)
    for html in (result._repr_html_(), tg.plots.standings(result)._repr_html_()):
        assert "&lt;b&gt;" in html and "<b>" not in html and r"$\x$" in html
    drawn = tg.plots.standings(result).figure.axes[0]
    assert [line.get_xdata()[0] for line in drawn.lines[:2]] == [each.edge for each in result.standings]


def test_the_command(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "class", {"=1+1.py": SOUND, "amy lee.py": SOUND, "crash.py": faulty("1 / 0"), "notes.txt": ""})
    assert main(["league", "class", "steady", "--hands=8", "--csv=a.csv", "--rows=b.csv", "--plot=c.png"]) == 0
    out, err = capsys.readouterr()
    assert "no sandbox" in err
    assert all(words in out for words in ("3 bots, 8 hands each", "Put out: crash", "Gow record", "entered: notes.txt"))
    with open("a.csv", encoding="utf-8-sig", newline="") as file:
        table = {row["bot"]: row for row in csv.DictReader(file)}
    assert table.keys() == {"'=1+1", "amy lee", "steady", "crash"}
    assert f"{float(table['steady']['edge']):+.2f} ±" in out
    assert not tg.Game.from_record(table["crash"]["record"]).is_over
    rows = list(csv.DictReader((tmp_path / "b.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert len(rows) == 48 and {row["rival"] for row in rows} == table.keys() - {"crash"}
    assert (tmp_path / "c.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(("flag", "words"), [("--plot=a.doc", "'.png'"), ("--csv=missing/a.csv", "cannot be saved")])
def test_the_command_refuses_before_it_plays(flag, words, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["league", "steady", "greedy", flag]) == 1
    out, err = capsys.readouterr()
    assert words in err and not out
