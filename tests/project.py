"""A copy of the project that a test may change."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
JUPYTER_BOOK = "from jupyter_book.cli.main import main; main()"


class Project:
    """The package, the book's settings and nbval's comparison, with the probe among the activities.

    Its books have no lessons, and so no handouts and no offline file, which are a third of a tiny book's cost.
    """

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
        self.write("sitecustomize.py", "import gc\ngc.set_threshold(50_000)")  # as in tests/conftest.py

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

    def write_notebook(self, name: str, *cells: str | tuple[str, str]) -> Path:
        """Write a notebook with no outputs. A cell is its code, or its code and a tag."""
        made = [{"cell_type": "markdown", "source": "# A notebook", "metadata": {}}]
        for cell in cells:
            code, *tags = (cell,) if isinstance(cell, str) else cell
            not_run = {"outputs": [], "execution_count": None}
            made.append({"cell_type": "code", "source": code, "metadata": {"tags": tags}, **not_run})
        metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        return self.write(name, json.dumps({"cells": made, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}))

    def notebook(self, name: str, *cells: str | tuple[str, str]) -> Path:
        """Write a notebook, and execute it."""
        path = self.write_notebook(name, *cells)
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


class Releases(NamedTuple):
    """Two builds of one book. The probe's button says "Full screen" in the old site, and "Whole screen" in the new."""

    old_site: Path
    new_site: Path


def build_two_releases(folder: Path) -> Releases:
    """Build a book of two pages with Jupyter Book's own command, change the package, and build it with ours."""
    project = Project(folder / "project")
    project.write("_toc.yml", "format: jb-book\nroot: book/index\nchapters:\n- file: notebooks/one\n")
    project.write("book/index.md", "# Front\n\n天九, `天` and 红头.\n\n```{activity} Probe\nkey: count\n```\n")
    project.notebook("notebooks/one.ipynb", "import tiengow as tg\ntg.widgets.show(tg.activities.Probe())")
    project.write("build_book.py", JUPYTER_BOOK)
    project.run("build_book", "build", ".", "--warningiserror")
    site = project.folder / "_build" / "html"
    old_site = shutil.copytree(site, folder / "old")
    project.edit("tiengow/activities/probe.py", "Full screen", "Whole screen")
    project.run("tiengow", "build")
    return Releases(old_site, site)


def run_nbgrader(course, *arguments):
    """One of nbgrader's commands, with no settings but the course's."""
    programs = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])  # nbgrader runs `alembic`
    environment = {**os.environ, "PATH": programs, "JUPYTER_CONFIG_DIR": str(course.parent / "settings")}
    command = [sys.executable, "-X", "utf8", "-m", "nbgrader", *arguments]
    run = subprocess.run(command, cwd=course, env=environment, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    return run.stdout
