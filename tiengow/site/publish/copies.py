"""The notebooks that `tiengow lab` writes, each by its path in the reader's folder."""

import json
from collections.abc import Collection
from pathlib import PurePosixPath
from typing import Any

from tiengow.site.publish import prose
from tiengow.site.publish.build import sources
from tiengow.site.publish.contents import START, BookPage, book_pages, markdown_cell, start_notebook
from tiengow.site.publish.exercises import solutions, source_of
from tiengow.site.publish.notebooks import working_copy

_FOLDER = "notebooks/"


def reading_copies(*, student: bool) -> dict[str, str]:
    """The start notebook, the chapters and the labs."""
    pages = book_pages(sources())
    originals = {path: text for path, text in _originals(pages).items() if not (student and _is_for_lecturers(text))}
    copies = {START: start_notebook(pages, originals)}
    for path, text in originals.items():
        copies[path.removeprefix(_FOLDER)] = _readable(working_copy(text, student=student), path, pages, originals)
    return {name: _written(notebook) for name, notebook in copies.items()}


def marking_copies() -> dict[str, str]:
    """Each lab as an nbgrader assignment of its own: a student's copy, with the model answers in its exercises."""
    copies = {}
    for path, text in _originals(book_pages(sources())).items():
        if solved := solutions(json.loads(text)["cells"]):
            notebook, name = hand_in_copy(text, path), PurePosixPath(path).stem
            for cell in notebook["cells"]:
                cell["source"] = solved.get(cell["id"], cell["source"])
            copies[f"source/{name}/{name}.ipynb"] = _written(notebook)
    return copies


def hand_in_copy(text: str, path: str) -> dict[str, Any]:
    """A student's copy of the lab at `path`, to be filled with their work or with the model answers."""
    return _readable(working_copy(text, student=True), path, book_pages(sources()), ())


def _originals(pages: dict[str, BookPage]) -> dict[str, str]:
    return {path: (sources() / path).read_text(encoding="utf-8") for path in pages if path.startswith(_FOLDER)}


def _is_for_lecturers(text: str) -> bool:
    return any("lecturers-only" in cell["metadata"].get("tags", []) for cell in json.loads(text)["cells"][:1])


def _readable(text: str, path: str, pages: dict[str, BookPage], copied: Collection[str]) -> dict[str, Any]:
    notebook: dict[str, Any] = json.loads(text)
    cited, bibliography = list[str](), sources() / "book/references.bib"
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            linked = prose.with_links(source_of(cell), path, pages, copied)
            cell["source"] = prose.with_citations(linked, cited, bibliography)
    if cited:
        notebook["cells"].append(markdown_cell("sources", prose.source_list(cited, bibliography)))
    return notebook


def _written(notebook: dict[str, Any]) -> str:
    cells = [cell | {"source": source_of(cell).splitlines(keepends=True)} for cell in notebook["cells"]]
    return json.dumps(notebook | {"cells": cells}, ensure_ascii=False, indent=1) + "\n"
