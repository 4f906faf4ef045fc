"""Finding and loading bots in what students hand in."""

import json
import subprocess
import sys

import nbclient
import nbformat
import psutil
import pytest

import tiengow as tg
from tests.bots.test_league import SOUND, write
from tests.project import ROOT
from tests.test_stopping import alive, until
from tiengow import bots
from tiengow.bots.league_runner.bot_process import IsolatedBot
from tiengow.bots.league_runner.discovery import find_entrants
from tiengow.bots.league_runner.files import FileBot
from tiengow.site.publish.notebooks import working_copy

GAME = tg.Game.deal(seed=7)
VIEW = GAME.view(GAME.to_play)
AT = "def my_bot(view):\n    return view.legal_moves()[{}]\n".format
NEVER = "open('ran', 'w').close()"


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]})


def lab(answer, *, student=True):
    copy = working_copy((ROOT / "notebooks/labs/write-a-bot.ipynb").read_text(encoding="utf-8"), student=student)
    cells = json.loads(copy)["cells"]
    for cell in cells:
        cell["source"] = "".join(cell["source"]).replace(
            "my_bot(view):\n    return ...", f"my_bot(view):\n    {answer}"
        )
    return json.dumps({"cells": cells})


def entered(folder, name, source, **options):
    """A league of that file and `steady`."""
    return bots.league([write(folder, {name: source}) / name, "steady"], **{"hands": 8, **options})


def chosen(folder, name, source):
    """Which legal move the file's bot makes."""
    return VIEW.legal_moves().index(
        IsolatedBot(FileBot(write(folder, {name: source}) / name, in_own_folder=True), 60)(VIEW)
    )


LEARNER = """import random
import tiengow as tg
taste = {}
def my_bot(view):
    return max(view.legal_moves(), key=lambda move: sum(taste.get(tile, 0) for tile in move.tiles))
def learn():
    dice = random.Random(1)
    taste.update({tile: dice.random() for tile in tg.FACES})
"""
SHAPES = {
    "prints an arena": [LEARNER, "def train():\n    learn()\n    print(tg.bots.arena(my_bot, hands=8))", "train()"],
    "simulates": [LEARNER, "def train():\n    tg.bots.simulate(4)\n    learn()", "train()"],
    "main guard": [LEARNER, "if __name__ == '__main__':\n    learn()"],
    "learns as it plays": [
        LEARNER + "play = my_bot\ndef my_bot(view, study=False):\n    study and learn()\n    return play(view)",
        "game = tg.Game.deal(1)\nmy_bot(game.view(game.to_play), study=True)",
    ],
    "in a slider": [LEARNER, "from ipywidgets import interact\n@interact(n=3)\ndef train(n): learn()"],
    "magics": ["%matplotlib inline\nlen?\nwords = !echo a b", "%%time\n" + LEARNER, "%%capture\nwords and learn()"],
    "writes its module": [f"%%writefile brain.py\n{LEARNER}", "import brain\nbrain.learn()\nmy_bot = brain.my_bot"],
    "reads its data": [LEARNER, "if open('data.txt').read():\n    learn()"],
    "awaits": [LEARNER, "import asyncio\nawait asyncio.sleep(0)\nlearn()"],
    "last output": [LEARNER, "learn", "_()"],
    "cannot be pickled": [
        LEARNER + "import threading\nlock = threading.Lock()\nplay = my_bot\nlearn()",
        "def my_bot(view):\n    with lock:\n        return play(view)",
    ],
    "trains in processes": [
        LEARNER + "import multiprocessing\nfrom math import sin",
        "with multiprocessing.Pool(2) as pool:\n    taste.update(zip(tg.FACES, pool.map(sin, range(21))))",
    ],
    "plots, and has a broken cell": [
        LEARNER,
        "import matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()",
        "learn(); 1/0",
    ],
    "is an object": [
        LEARNER + "from dataclasses import dataclass\nplay = my_bot",
        "@dataclass\nclass Bot:\n    def simulate(self): learn()\n    def __call__(self, view): return play(view)",
        "my_bot = Bot()\nmy_bot.simulate()",
    ],
}
RUN_ALL = """import tiengow as tg
points = []
for deal in {deals}:
    for own in (0, 1):
        game = tg.Game.deal(deal)
        while not game.is_over:
            bot = my_bot if game.to_play % 2 == own else tg.bots.named("steady", seed=0)
            game.apply(bot(game.view(game.to_play)))
        points += game.result.totals
print(points)
"""


@pytest.fixture(scope="module")
def untrained(tmp_path_factory):
    return entered(tmp_path_factory.mktemp("untrained"), "amy.ipynb", notebook(LEARNER)).rows


@pytest.mark.kernel
@pytest.mark.xdist_group("run all")
@pytest.mark.parametrize("cells", SHAPES.values(), ids=SHAPES)
def test_the_league_plays_the_bot_that_run_all_gives(cells, tmp_path, untrained):
    rows = entered(write(tmp_path, {"data.txt": "1"}), "amy.ipynb", notebook(*cells)).rows
    playing = RUN_ALL.format(deals=list(dict.fromkeys(row["deal"] for row in rows)))
    real = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in [*cells, playing]])
    nbclient.execute(real, cwd=str(tmp_path), allow_errors=True)
    assert [row["points"] for row in rows] == json.loads(real.cells[-1].outputs[0].text)
    assert rows != untrained


@pytest.mark.slow
def test_a_notebook_is_run_once_and_its_failed_cells_are_told(tmp_path):
    cells = ["open('runs', 'a').write('x')", AT(0), "import nothing", "def other(:", "%nonsense", "%%capture\n1 / 0"]
    thread = "import threading\nthread = threading.Thread(target=len)\nthread.start()\nthread.join()"
    write(tmp_path, {"amy.ipynb": notebook(*cells, "input()", "!exit 3", thread), "ben.ipynb": notebook(AT(-1))})
    result = bots.league([tmp_path, "steady", "greedy"], hands=200)
    assert (tmp_path / "runs").read_text() == "x"
    assert len(result.standings) == 4 and list(result.notes) == ["amy"]
    kinds = ["ModuleNotFoundError", "SyntaxError", "UsageError", "ZeroDivisionError", "EOFError", "CalledProc", "Type"]
    for number, (note, kind) in enumerate(zip(result.notes["amy"], kinds, strict=True), 3):
        assert note.startswith(f"Cell {number} (") and f"failed with {kind}" in note
    result.to_csv(tmp_path / "standings.csv")
    for shown in (repr(result), result._repr_html_(), (tmp_path / "standings.csv").read_text(encoding="utf-8")):
        assert "Cell 3 (import nothing) failed" in shown
    for shown in (repr(result), tg.plots.standings(result)._repr_html_()):
        assert "amy *" in shown and "ben *" not in shown


def test_notebooks_in_one_folder_do_not_import_each_others_helper(tmp_path):
    for name, place in {"a": " 0", "b": "-1"}.items():
        cells = f"%%writefile helper.py\nN = {place}", "import time; time.sleep(0.3)", "from helper import N", AT("N")
        write(tmp_path, {f"{name}.ipynb": notebook(*cells)})
    plain = {"a": lambda view: view.legal_moves()[0], "b": lambda view: view.legal_moves()[-1]}
    assert bots.league(tmp_path, hands=8, processes=2).rows == bots.league(plain, hands=8).rows


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no process groups")
def test_a_bots_own_processes_end_with_the_league(tmp_path):
    start = "import subprocess\nopen('pid', 'w').write(str(subprocess.Popen(['sleep', '600']).pid))"
    entered(tmp_path, "amy.ipynb", notebook(start, AT(0)))
    pid = int((tmp_path / "pid").read_text())
    until(lambda: not (psutil.pid_exists(pid) and alive(psutil.Process(pid))))


@pytest.mark.slow
def test_copies_of_the_lab_run_whole(tmp_path):
    copies = {"amy.ipynb": lab("return ..."), "ben.ipynb": lab("return thrifty(view)", student=False)}
    result = bots.league([write(tmp_path, copies), "steady"], hands=4)
    assert [each.bot for each in result.put_out] == ["amy"] and "still returns ..." in result.put_out[0].reason
    assert len(result.standings) == 2 and result.notes == {}


@pytest.mark.slow
@pytest.mark.parametrize(
    "source",
    [
        "\ufeff# 天九\r\n" + AT(2).replace("\n", "\r\n"),
        AT(2).replace("my_bot", "only"),
        AT(2).replace("my_bot", "bot") + "def helper(): pass",
        AT(2) + "bot = my_bot",
        AT(2) + "for bot in [len]: pass",
        "!exit 1\nget_ipython().run_line_magic('matplotlib', 'inline')\n" + AT(2),
        "from __future__ import annotations\nimport dataclasses\n@dataclasses.dataclass\nclass A: n: int\n"
        + AT("A(2).n"),
        "from concurrent.futures import ProcessPoolExecutor\n" + AT("ProcessPoolExecutor(1).submit(abs, -2).result()"),
    ],
)
def test_a_script_gives_its_bot(source, tmp_path):
    assert chosen(tmp_path, "amy.py", source) == 2


def test_a_script_is_imported_and_the_league_says_what_that_leaves_out(tmp_path):
    result = entered(tmp_path, "amy.py", AT(0) + f"if __name__ == '__main__': {NEVER}")
    assert "was not run" in result.notes["amy"][0] and not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("a.py", AT(1) + AT(2).replace("my_bot", "bot"), "both my_bot and bot"),
        ("a.py", "def one(view): pass\ndef two(view): pass", "Choose a.py:one or a.py:two"),
        ("a.py", "", "no function 'my_bot'"),
        ("a.py", AT(1) + "import nothing", r"No module named 'nothing' \(a.py, line 3\)"),
        ("a.ipynb", notebook(AT(1), AT(2).replace("my_bot", "bot")), "both my_bot and bot"),
        ("a.ipynb", notebook("def helper(view): pass", "def my_bot(view)"), "no function.*Cell 2.*SyntaxError"),
        ("a.ipynb", notebook(AT(1), "import os\nos._exit(1)"), r"ended its process.*cell 2 \(import os\)"),
        ("a.ipynb", "<html>", "not a notebook"),
        ("a.ipynb", "[]", "not a notebook"),
    ],
)
def test_what_is_broken_or_ambiguous_is_refused(name, source, words, tmp_path):
    with pytest.raises(bots.BotError, match=words):
        chosen(tmp_path, name, source)


def test_a_script_in_utf_16_is_told_how_to_be_saved(tmp_path):
    (path := tmp_path / "amy.py").write_text(SOUND, encoding="utf-16")
    with pytest.raises(tg.RulesError, match="save it as UTF-8"):
        FileBot(path).load()


def test_a_folder_as_students_leave_it(tmp_path):
    litter = [".ipynb_checkpoints/amy-checkpoint.py", "__MACOSX/._amy.py", "._amy.py", "__init__.py", "env/pyvenv.cfg"]
    files = dict.fromkeys([*litter, "env/a.py", "amy.py", "陳 大文.PY", "steady.py", "notes.txt", "eve/a.pdf"], SOUND)
    files |= {"amy.ipynb": notebook(SOUND), "ben.py": f"import tools\n{SOUND}", "tools.py": "def worth(move): pass"}
    files |= {f"{name}/ps1/write-a-bot.ipynb": notebook(SOUND) for name in ("cy", "di")}
    files |= {"di/ps1/odds.ipynb": notebook("1"), "flo/one.py": SOUND, "flo/two.py": SOUND}
    entered, skipped = find_entrants([write(tmp_path, files), "steady"], 0)
    names = ["amy.ipynb", "amy.py", "ben", "cy", "di", "flo/one", "flo/two", "steady.py", "陳 大文", "steady"]
    assert list(entered) == names
    assert skipped == ["eve", "notes.txt", "tools.py", "di/ps1/odds.ipynb"]


@pytest.mark.parametrize("start", ["", "import sys; sys.path.insert(0, '.')\n"])
def test_each_student_has_their_own_modules_and_data(start, tmp_path):
    source = f"{start}import helpers\n" + AT("helpers.N + __import__('late').N + int(open('n').read())")
    for name, number in {"a": 0, "b": 1}.items():
        files = {"helpers.py": f"N = {number}", "late.py": f"N = -{number}", "n": f"-{number}"}
        write(tmp_path / name, {"bot.py": source, **files})
    plain = {"a": lambda view: view.legal_moves()[0], "b": lambda view: view.legal_moves()[-1]}
    assert bots.league(tmp_path, hands=8).rows == bots.league(plain, hands=8).rows


def test_files_in_one_arena_have_their_own_modules(tmp_path):
    for name, number in {"a": 0, "b": -1}.items():
        cells = "import helpers", AT("helpers.N"), "1 / 0"
        write(tmp_path / name, {f"{name}.ipynb": notebook(*cells), "helpers.py": f"N = {number}"})
    command = [sys.executable, "-m", "tiengow", "arena", "a/a.ipynb", "b/b.ipynb", "--hands=8"]
    plain = bots.arena(lambda view: view.legal_moves()[0], lambda view: view.legal_moves()[-1], hands=8, seed="0")
    for flags in ([], ["--time-limit=60"]):
        run = subprocess.run([*command, *flags], cwd=tmp_path, capture_output=True, text=True)
        assert f"{plain.edge:+.2f} ±" in run.stdout
        assert [line[:23] for line in run.stderr.splitlines()] == [f"{name}.ipynb: Cell 3 (1 / 0)" for name in "ab"]
