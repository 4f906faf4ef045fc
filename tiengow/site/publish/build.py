"""Build the book, or a few pages of it, with Jupyter Book."""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import yaml

from tiengow.site.publish import PublishError
from tiengow.site.publish.assets import Assets
from tiengow.site.publish.files import replace_folder, writable_folder, write_whole
from tiengow.site.publish.runtime import PACKAGE
from tiengow.translations.editions import TRANSLATIONS

_DRAFT_MARK = ".draft"


def sources() -> Path:
    """The folder that holds `_config.yml`: the wheel's own copy, or else the checkout."""
    packaged = PACKAGE / "_book"
    return packaged if packaged.is_dir() else PACKAGE.parent


def require(module: str, name: str) -> None:
    """Say how to install a program of the `book` extra, if it is missing."""
    if find_spec(module) is None:
        raise PublishError(f'{name} is not installed. In a copy of the project, run pip install ".[book]".')


def build(folder: Path, only: Sequence[Path] = (), *, strict: bool = True) -> Path:
    """Build into `folder/_build/html`, and return that. It changes only when the build has succeeded.

    With `only`, make a quick draft of just those pages, whether or not the table of contents has them.
    A draft never takes the place of the book: if that is there, it goes to `folder/_build/draft`.
    """
    require("jupyter_book", "Jupyter Book")
    out = writable_folder(writable_folder(folder.absolute()) / "_build")
    site = out / "html"
    doctrees = out / ".doctrees"
    has_book = site.exists() and not (site / _DRAFT_MARK).exists()
    if only and has_book:
        site = out / "draft"
    if site.exists():
        writable_folder(site)
    if not only:
        _report_translations(strict=strict)
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=out, ignore_cleanup_errors=True) as name:
        stage = Path(name)
        new_site = stage / "_build/html"
        new_doctrees = stage / "_build/.doctrees"
        book = _write_draft(stage / "draft", only) if only else sources()
        # A failed download is explained here, and not from under Sphinx's traceback.
        Assets(draft=bool(only))
        if has_book and not only:  # Sphinx then redoes only what has changed
            shutil.copytree(site, new_site, symlinks=True)
            if doctrees.is_dir():
                doctrees.rename(new_doctrees)
        warnings = _run_jupyter_book(book, stage, strict=strict and not only)
        if only:
            (new_site / _DRAFT_MARK).touch()
        replace_folder(site.resolve(), new_site)
        if not (only or warnings):  # kept, they would stop the next build from warning again
            replace_folder(doctrees, new_doctrees)
    print(warnings, end="", file=sys.stderr)
    return site


def _report_translations(*, strict: bool) -> None:
    """Say how much of each language is left to translate. If `strict`, refuse a translation that has wrong fields."""
    from tiengow.site.publish import catalogues, editions

    if not editions.exist_in(sources()):
        return
    wanted = catalogues.english(sources())
    for tag in TRANSLATIONS:
        has_errors = catalogues.report(tag, catalogues.faults(catalogues.load(tag), wanted), only_errors=True)
        if has_errors and strict:
            raise PublishError("The book did not build. Give those translations the same fields as their English.")


def _run_jupyter_book(book: Path, folder: Path, *, strict: bool) -> str:
    """Run Jupyter Book, and return its warnings."""
    command = [sys.executable, "-X", "utf8", "-c", "from jupyter_book.cli.main import main; main()"]
    command += ["build", str(book), "--path-output", str(folder), "-q"]
    if strict:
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
    if run.returncode:
        raise PublishError(f"The book did not build.\n{messages.rstrip()}")
    return messages


def _path_in_book(page: Path) -> Path:
    """Where a source file stands in the book. One from elsewhere keeps its path from `notebooks/` on, if any."""
    if page.is_relative_to(sources()):
        return page.relative_to(sources())
    if "notebooks" in page.parts:
        return Path(*page.parts[page.parts.index("notebooks") :])
    return Path("book", page.name)


def _write_draft(draft: Path, pages: Sequence[Path]) -> Path:
    """Write the sources of a book that has only these pages, and return its folder."""
    shutil.copytree(sources() / "book", draft / "book", ignore=shutil.ignore_patterns("*.md", "*.ipynb"))
    (draft / "book" / "references.bib").touch()
    chapters = []
    for page in pages:
        if not page.is_file():
            raise PublishError(f"There is no page at {page}.")
        path = _path_in_book(page.absolute())
        for file in [page, *page.parent.glob("*.py")]:
            write_whole(draft / path.with_name(file.name), file.read_bytes())
        chapters.append({"file": path.as_posix()})
    (draft / "draft.md").write_bytes(b"# Draft\n\n```{bibliography}\n```\n")
    contents = {"format": "jb-book", "root": "draft", "chapters": chapters}
    (draft / "_toc.yml").write_text(yaml.safe_dump(contents), encoding="utf-8")
    config = yaml.safe_load((sources() / "_config.yml").read_text(encoding="utf-8"))
    config["sphinx"]["config"] |= {"tiengow_draft": True, "suppress_warnings": ["myst.xref_missing", "ref"]}
    (draft / "_config.yml").write_text(yaml.safe_dump(config), encoding="utf-8")
    return draft
