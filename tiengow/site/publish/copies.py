"""The notebooks that a reader is given. Those that `tiengow lab` writes go by their paths in the reader's folder."""

import json
import re
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from tiengow.draw.markup import el
from tiengow.draw.output import as_drawn
from tiengow.site.publish.build import sources
from tiengow.site.publish.cell_code import names_made, names_used, python_of
from tiengow.site.publish.contents import START, BookPage, book_pages, markdown_cell, start_notebook
from tiengow.site.publish.exercises import Cell, code_cells, solutions, source_of, tags_of, text_of
from tiengow.site.publish.jupyter_markdown import Citations, with_links
from tiengow.site.publish.notebooks import LABS, TRY_IT, cell_id, working_copy

_FOLDER = "notebooks/"
_NUMBER = re.compile(r"^\d\d-")


def reading_copies(*, student: bool, present: Collection[str] = ()) -> dict[str, str]:
    """The start notebook, the chapters and the labs. `present` has the paths of the notebooks already in the folder."""
    pages = book_pages(sources())
    originals = {path: text for path, text in _originals(pages).items() if not (student and _is_for_lecturers(text))}
    names = _names(list(originals), present)
    copies = {START: to_json(start_notebook(pages, names))}
    for path, text in originals.items():
        copies[names[path]] = to_json(_lab_copy(text, path, pages, names, student=student))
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
            copies[f"source/{name}/{name}.ipynb"] = to_json(notebook)
    return copies


def hand_in_copy(text: str, path: str) -> dict[str, Any]:
    """A student's copy of the lab at `path`, to be filled with their work or with the model answers."""
    return _lab_copy(text, path, book_pages(sources()), {path: path}, student=True)


def copy_of(
    text: str, path: str, relink: Callable[[str], str], bibliographies: list[Path], *, student: bool = False
) -> dict[str, Any]:
    """A working copy of the notebook at `path` that reads like a book. `relink` rewrites the links in its Markdown."""
    is_lab = path.startswith(LABS)
    # A lab that is handed in must have no output but the student's own.
    notebook: dict[str, Any] = json.loads(working_copy(text, student=student, outputs=not (student and is_lab)))
    cells = notebook["cells"]
    citations = Citations(bibliographies)
    for place, cell in enumerate(cells):
        if cell["cell_type"] == "markdown":
            cell["source"] = citations.numbered(relink(source_of(cell)))
        elif cell["cell_type"] == "code" and not is_lab and TRY_IT not in tags_of(cell):
            cells[place] = _as_markdown(cell, cells[place + 1 :]) or _collapsed(cell)
    if citations.numbers:
        cells.append(markdown_cell("sources", citations.source_list()))
    return notebook


def to_json(notebook: dict[str, Any]) -> str:
    """A notebook's file, laid out as Jupyter would save it."""
    notebook["nbformat_minor"] = max(notebook["nbformat_minor"], 5)
    for cell in notebook["cells"]:
        cell["id"] = cell_id(cell)
        cell["source"] = source_of(cell).splitlines(keepends=True)
    return json.dumps(notebook, ensure_ascii=False, indent=1) + "\n"


def _names(paths: list[str], present: Collection[str]) -> dict[str, str]:
    """Each notebook's name in the reader's folder. The chapters are numbered, so that they are listed in order.

    A chapter that is there keeps its name, and a folder whose chapters have no numbers gets none.
    """
    names = {path: path.removeprefix(_FOLDER) for path in paths}
    chapters = [path for path in paths if not path.startswith(LABS)]
    numbered = {_NUMBER.sub("", name): name for name in present if _NUMBER.match(name)}
    file_names = {path: PurePosixPath(path).name for path in chapters}
    if numbered.keys().isdisjoint(file_names.values()) and any(names[path] in present for path in chapters):
        return names
    for number, (path, name) in enumerate(file_names.items(), 1):
        names[path] = numbered.get(name, f"{number:02}-{name}")
    return names


def _originals(pages: dict[str, BookPage]) -> dict[str, str]:
    """The text of each notebook in the book, by its path."""
    return {path: (sources() / path).read_text(encoding="utf-8") for path in pages if path.startswith(_FOLDER)}


def _is_for_lecturers(text: str) -> bool:
    return any("lecturers-only" in tags_of(cell) for cell in json.loads(text)["cells"][:1])


def _lab_copy(
    text: str, path: str, pages: dict[str, BookPage], names: dict[str, str], *, student: bool
) -> dict[str, Any]:
    """A copy whose links lead to the other copies, which have these `names`."""
    relink = partial(with_links, here=path, pages=pages, copied=names)
    return copy_of(text, path, relink, [sources() / "book/references.bib"], student=student)


def _as_markdown(cell: Cell, below: list[Cell]) -> Cell | None:
    """The words that a cell gave, as a Markdown cell: if it gave nothing else, and no cell below needs its code."""
    if len(cell["outputs"]) != 1:
        return None
    output = cell["outputs"][0]
    words = text_of(output, "text/markdown")
    html = as_drawn(text_of(output))
    if "answer" in tags_of(cell) and html and not re.search("<(svg|ul|ol|table)", html):
        summary, *lines = text_of(output, "text/plain").splitlines()
        words = el("details", el("summary", summary), [el("p", line) for line in lines])
    if not words:
        return None
    needed = names_used("\n".join(map(python_of, code_cells(below))))
    if needed & names_made(python_of(cell)):
        return None
    return markdown_cell(cell_id(cell), words) | {"metadata": cell["metadata"]}


def _collapsed(cell: Cell) -> Cell:
    """A cell with its code collapsed. JupyterLab still shows the first line, which must not give an answer away."""
    label = "The code that draws this"
    if "answer" in tags_of(cell):
        label = "The code that works out the answer"
    elif any("data-activity" in text_of(output) for output in cell["outputs"]):
        label = "To play, run all the cells"
    source = source_of(cell)
    metadata = cell["metadata"] | {"jupyter": {"source_hidden": True}}
    return cell | {"metadata": metadata, "source": source if source.startswith("%%") else f"# {label}\n{source}"}
