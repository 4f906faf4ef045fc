"""Build the book, or a few pages of it, with Jupyter Book."""

import json
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from tiengow.publish import PublishError
from tiengow.publish.runtime import PACKAGE, Runtime


def sources() -> Path:
    """The folder that holds `_config.yml`: the wheel's own copy, or else the checkout."""
    packaged = PACKAGE / "_book"
    return packaged if packaged.is_dir() else PACKAGE.parent


def require(module: str, name: str) -> None:
    """Say how to install a program of the `book` extra, if it is missing."""
    if find_spec(module) is None:
        raise PublishError(f'{name} is not installed. Install tiengow with its "book" extra: "tiengow[book]".')


def build(folder: Path, only: Sequence[Path] = (), *, strict: bool = True) -> Path:
    """Build into `folder/_build/html`, and return that.

    With `only`, make a quick draft of just those pages, whether or not the table of contents has them.
    """
    require("jupyter_book", "Jupyter Book")
    Runtime()  # a failed download is explained here, and not from under Sphinx's traceback
    folder = folder.absolute()
    book = _draft(folder / "_build" / "draft", only) if only else sources()
    command = [sys.executable, "-X", "utf8", "-c", "from jupyter_book.cli.main import main; main()"]
    command += ["build", str(book), "--path-output", str(folder), "-q"]
    if strict and not only:
        command += ["--warningiserror", "--keep-going"]
    run = subprocess.run(
        command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
    )
    # Jupyter Book follows Sphinx's messages with a traceback of its own, which says nothing more.
    messages = run.stderr.rpartition('Traceback (most recent call last):\n  File "<string>"')[0] or run.stderr
    messages = re.sub(r"\x1b\[[\d;]*m", "", messages)
    if messages:
        shutil.rmtree(folder / "_build" / ".doctrees", ignore_errors=True)  # or the next build would not warn again
    if run.returncode:
        raise PublishError(f"The book did not build.\n{messages.rstrip()}")
    print(messages, end="", file=sys.stderr)
    return folder / "_build" / "html"


def page_name(page: Path) -> Path:
    """Where a source file stands in the book. One from elsewhere keeps its path from `notebooks/` on, if any."""
    page = page.absolute()
    if page.is_relative_to(sources()):
        return page.relative_to(sources())
    return Path(*page.parts[page.parts.index("notebooks") :]) if "notebooks" in page.parts else Path("book", page.name)


def _draft(draft: Path, pages: Sequence[Path]) -> Path:
    import yaml

    shutil.rmtree(draft, ignore_errors=True)
    shutil.copytree(sources() / "book", draft / "book", ignore=shutil.ignore_patterns("*.md", "*.ipynb"))
    (draft / "book" / "references.bib").touch()
    for page in pages:
        if not page.is_file():
            raise PublishError(f"There is no page at {page}.")
        (draft / page_name(page)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(page, draft / page_name(page))
    (draft / "draft.md").write_text("# Draft\n\n```{bibliography}\n```\n", encoding="utf-8")
    chapters = [{"file": page_name(page).as_posix()} for page in pages]
    contents = {"format": "jb-book", "root": "draft", "chapters": chapters}
    (draft / "_toc.yml").write_text(json.dumps(contents), encoding="utf-8")
    config = yaml.safe_load((sources() / "_config.yml").read_text(encoding="utf-8"))
    config["sphinx"]["config"] |= {"tiengow_draft": True, "suppress_warnings": ["myst.xref_missing", "ref"]}
    (draft / "_config.yml").write_text(yaml.safe_dump(config), encoding="utf-8")
    return draft
