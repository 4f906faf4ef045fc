"""The notebooks that `tiengow lab` writes, each by its path in the reader's folder."""

import json
from collections.abc import Collection
from pathlib import PurePosixPath
from typing import Any

from tiengow.site.publish.build import sources
from tiengow.site.publish.contents import START, BookPage, book_pages, markdown_cell, start_notebook
from tiengow.site.publish.exercises import solutions, source_of, tags_of
from tiengow.site.publish.jupyter_markdown import Citations, with_links
from tiengow.site.publish.notebooks import working_copy

_FOLDER = "notebooks/"


def reading_copies(*, student: bool) -> dict[str, str]:
    """The start notebook, the chapters and the labs."""
    pages = book_pages(sources())
    originals = {path: text for path, text in _originals(pages).items() if not (student and _is_for_lecturers(text))}
    copies = {START: _to_json(start_notebook(pages, originals))}
    for path, text in originals.items():
        copies[path.removeprefix(_FOLDER)] = _to_json(_copy(text, path, pages, originals, student=student))
    return copies


def marking_copies() -> dict[str, str]:
    """Each lab as an nbgrader assignment of its own: a student's copy, with the model answers in its exercises."""
    copies = {}
    for path, text in _originals(book_pages(sources())).items():
        if solved := solutions(json.loads(text)["cells"]):
            notebook = hand_in_copy(text, path)
            for cell in notebook["cells"]:
                cell["source"] = solved.get(cell["id"], cell["source"])
            name = PurePosixPath(path).stem
            copies[f"source/{name}/{name}.ipynb"] = _to_json(notebook)
    return copies


def hand_in_copy(text: str, path: str) -> dict[str, Any]:
    """A student's copy of the lab at `path`, to be filled with their work or with the model answers."""
    return _copy(text, path, book_pages(sources()), (), student=True)


def _originals(pages: dict[str, BookPage]) -> dict[str, str]:
    """The text of each notebook in the book, by its path."""
    return {path: (sources() / path).read_text(encoding="utf-8") for path in pages if path.startswith(_FOLDER)}


def _is_for_lecturers(text: str) -> bool:
    return any("lecturers-only" in tags_of(cell) for cell in json.loads(text)["cells"][:1])


def _copy(
    text: str, path: str, pages: dict[str, BookPage], copied: Collection[str], *, student: bool
) -> dict[str, Any]:
    """A working copy of the notebook at `path`, with links and citations that JupyterLab can show."""
    notebook: dict[str, Any] = json.loads(working_copy(text, student=student))
    citations = Citations(sources() / "book/references.bib")
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = citations.numbered(with_links(source_of(cell), path, pages, copied))
    if citations.keys:
        notebook["cells"].append(markdown_cell("sources", citations.source_list()))
    return notebook


def _to_json(notebook: dict[str, Any]) -> str:
    """A notebook's file, laid out as Jupyter would save it."""
    for cell in notebook["cells"]:
        cell["source"] = source_of(cell).splitlines(keepends=True)
    return json.dumps(notebook, ensure_ascii=False, indent=1) + "\n"
