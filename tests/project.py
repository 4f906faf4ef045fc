"""A copy of the project that a test may change."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


class Project:
    """The package, the book's settings and nbval's comparison, with the probe among the activities."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.environment = {**os.environ, "PYTHONPATH": str(folder)}
        shutil.copytree(ROOT / "tiengow", folder / "tiengow")
        (folder / "tests").mkdir()
        for name in ("_config.yml", "conftest.py", "tests/markup.py"):
            shutil.copy(ROOT / name, folder / name)
        shutil.copy(ROOT / "tests" / "browser" / "probe.py", folder / "tiengow" / "activities")
        self.edit("tiengow/activities/__init__.py", "dict[str, str] = {", 'dict[str, str] = {"Probe": "probe",')
        self.write("book/references.bib", "")

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def edit(self, name: str, old: str, new: str, count: int = -1) -> None:
        text = (self.folder / name).read_text(encoding="utf-8")
        assert old in text
        self.write(name, text.replace(old, new, count))
        shutil.rmtree((self.folder / name).with_name("__pycache__"), ignore_errors=True)

    def notebook(self, name: str, *cells: str | tuple[str, str]) -> Path:
        """Write and execute a notebook. A cell is its code, or its code and a tag."""
        made = [{"cell_type": "markdown", "source": "# A notebook", "metadata": {}}]
        for cell in cells:
            code, *tags = (cell,) if isinstance(cell, str) else cell
            made.append(
                {
                    "cell_type": "code",
                    "source": code,
                    "metadata": {"tags": tags},
                    "outputs": [],
                    "execution_count": None,
                }
            )
        path = self.write(name, json.dumps({"cells": made, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}))
        self.run("tiengow", "execute", name)
        return path

    def run(self, module: str, *arguments: str, check: bool = True) -> subprocess.CompletedProcess[str]:
        command = [sys.executable, "-X", "utf8", "-m", module, *arguments]
        run = subprocess.run(command, cwd=self.folder, env=self.environment, capture_output=True, encoding="utf-8")
        assert not (check and run.returncode), run.stdout + run.stderr
        return run

    def draft(self, *pages: str) -> Path:
        self.run("tiengow", "build", "--only", *pages)
        return self.folder / "_build" / "html"


def run_nbgrader(course, *arguments):
    """One of nbgrader's commands, with no settings but the course's."""
    programs = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])  # nbgrader runs `alembic`
    environment = {**os.environ, "PATH": programs, "JUPYTER_CONFIG_DIR": str(course.parent / "settings")}
    command = [sys.executable, "-X", "utf8", "-m", "nbgrader", *arguments]
    run = subprocess.run(command, cwd=course, env=environment, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    return run.stdout
