"""The time that the command takes for a class of 30 files, of which five are faulty.

    python benchmarks/league.py [HANDS] [FOLDER]

With a folder, the files, the standings and the plot are kept there.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import monotonic

import tiengow as tg
from tiengow.site.publish.notebooks import working_copy

LAB = Path(__file__).parents[1] / "notebooks" / "labs" / "write-a-bot.ipynb"
ANSWER = """def my_bot(view):
    import random
    moves = view.legal_moves()
    if random.random() < {slips}:
        return random.choice(moves)
    plays = [move for move in moves if move.verb == "play"]
    return min(plays or moves, key=lambda move: (-len(move.tiles), -sum(tile.rank for tile in move.tiles)))
"""
FAULTY = {
    "syntax error.py": "def my_bot(view)\n    return view.legal_moves()[0]\n",
    "crash.py": "def my_bot(view):\n    return view.legal_moves()[1]\n",
    "endless loop.py": "def my_bot(view):\n    while view.trick:\n        pass\n    return view.legal_moves()[0]\n",
    "illegal.py": "import tiengow as tg\ndef my_bot(view):\n    return tg.Move('play', view.hand[-1])\n",
    "rare crash.py": "import random\ndef my_bot(v):\n    1 / random.randrange(3000)\n    return v.legal_moves()[0]\n",
}


def write_class(folder):
    """Of the 25 sound bots, five are in copies of the lab. Each slips more often than the last."""
    folder.mkdir(parents=True, exist_ok=True)
    files = dict(FAULTY)
    for number in range(25):
        answer = ANSWER.format(slips=number / 24)
        if number % 5:
            files[f"student {number:02}.py"] = answer
        else:
            lab = json.loads(working_copy(LAB.read_text(encoding="utf-8"), student=True))
            for cell in lab["cells"]:
                cell["source"] = "".join(cell["source"]).replace("def my_bot(view):\n    return ...\n", answer)
            files[f"學生 {number:02}.ipynb"] = json.dumps(lab)
    for name, source in files.items():
        (folder / name).write_text(source, encoding="utf-8")


def run(hands, folder):
    write_class(folder / "class")
    command = [sys.executable, "-m", "tiengow", "league", "class", f"--hands={hands}"]
    started = monotonic()
    subprocess.run([*command, "--csv=standings.csv", "--plot=standings.png"], cwd=folder, check=True)
    seconds = monotonic() - started
    with (folder / "standings.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    out = sorted(row["bot"] for row in rows if row["reason"])
    assert out == sorted(name.removesuffix(".py") for name in FAULTY), out
    print(f"\n{len(rows)} files, {len(out)} put out, {rows[0]['hands']} hands each for the rest: {seconds:.0f} s")
    print(f"Process time: {os.times().children_user + os.times().children_system:.0f} s")
    started = monotonic()
    (out,) = tg.bots.league({"lab": untouched_copy(folder), "steady": "steady"}).put_out
    assert "still returns ..." in out.reason, out
    print(f"An untouched copy of the lab loads, and is found to have no answer, in {monotonic() - started:.1f} s")


def untouched_copy(folder):
    path = folder / LAB.name
    path.write_text(working_copy(LAB.read_text(encoding="utf-8")), encoding="utf-8")
    return path


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        run(sys.argv[1] if sys.argv[1:] else 1000, Path(sys.argv[2] if sys.argv[2:] else scratch))
