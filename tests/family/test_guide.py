"""The contributors' guide works: its changes are made in a copy of the package, and its examples run there."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
GUIDE = ROOT / "docs" / "variants.md"


def blocks(language):
    """Each block of code in this language: the file named on its first line, and the lines after."""
    found = re.findall(rf"^```{language}\n\S+ (\S+)\n(.*?)^```", GUIDE.read_text(encoding="utf-8"), re.S | re.M)
    assert found
    return found


def side(diff, signs):
    return "".join(line[1:] for line in diff.splitlines(keepends=True) if line[0] in signs)


def test_the_guide_adds_a_house_rule_and_a_game(tmp_path):
    shutil.copytree(ROOT / "tiengow", tmp_path / "tiengow", ignore=shutil.ignore_patterns("__pycache__"))
    for name, source in blocks("python"):
        (tmp_path / name).write_text(source, encoding="utf-8")
    for name, diff in blocks("diff"):
        text = (tmp_path / name).read_text(encoding="utf-8")
        assert text.count(side(diff, " -")) == 1, f"The guide no longer fits {name}"
        (tmp_path / name).write_text(text.replace(side(diff, " -"), side(diff, " +")), encoding="utf-8")
    run = subprocess.run(
        [sys.executable, "-m", "doctest", "-v", GUIDE],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert f"{GUIDE.read_text(encoding='utf-8').count('>>> ')} passed" in run.stdout
