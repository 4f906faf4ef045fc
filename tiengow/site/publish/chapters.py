"""Gives Sphinx a notebook as a page: run if it never was, with its own activities live and its code folded."""

import json
import re
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from tiengow.draw.markup import el
from tiengow.site.publish import PublishError, downloads, execution, own_activities
from tiengow.site.publish.cell_code import names_made, names_used, python_of
from tiengow.site.publish.contents import markdown_cell
from tiengow.site.publish.exercises import Cell, code_cells, source_of, tags_of, text_of
from tiengow.site.publish.notebooks import LABS, TRY_IT, for_the_book, has_control, is_runnable, without_widgets

_STILL = re.compile('data-state="still" data-activity="([^"]*)"')
_CURE = "Or tag the cell needs-kernel, to publish only its stored result."
_HOW = "Press Run under a cell, or Edit to change it first. Your changes are kept in this browser."


def prepare(app: Sphinx, page: str, source: list[str]) -> None:
    """Handle Sphinx's `source-read`."""
    path = Path(app.env.doc2path(page))
    if path.suffix != ".ipynb":
        return
    notebook = json.loads(source[0])
    mode = app.config.nb_execution_mode
    not_run = [
        cell for cell in code_cells(notebook["cells"]) if source_of(cell).strip() and not cell["execution_count"]
    ]
    if not_run and mode == "off":
        _warn(app.env, not_run[0], "It has no stored output. Run the whole notebook, and save it.")
    elif not_run or mode == "force":
        try:
            notebook = execution.executed(path)
        except PublishError as error:
            logging.getLogger(__name__).warning(str(error), location=page)
    notebook["metadata"].setdefault("mystnb", {})["execution_mode"] = "off"  # its outputs would miss all that follows
    is_lab = page.startswith(LABS)
    _publish_activities(notebook["cells"], app.env, is_lab=is_lab)
    notebook = json.loads(for_the_book(json.dumps(notebook), lab=is_lab))
    _add_fold_and_download(notebook["cells"], app.env)
    source[0] = json.dumps(notebook)


def _publish_activities(cells: list[Cell], env: BuildEnvironment, *, is_lab: bool) -> None:
    """Put a live activity in place of each still view. One that a reader can get by running its cell may stay still."""
    above = []
    for cell in code_cells(cells):
        if "remove-cell" in tags_of(cell):
            continue
        above.append(cell)
        if "needs-kernel" in tags_of(cell):
            continue
        if not is_lab and has_control(cell) and not without_widgets(cell):
            _warn(env, cell, f"A widget in a box, or a stock control, cannot be live. Show an activity alone. {_CURE}")
        for output in cell["outputs"]:
            html = text_of(output)
            still = _STILL.search(html)
            if not still:
                continue
            try:
                output["data"]["text/html"] = own_activities.from_output(html, above, env)
            except (PublishError, SyntaxError) as error:
                if not is_runnable(cell, lab=is_lab):
                    _warn(env, cell, f"{still[1]} cannot be live in the book: {error} {_CURE}")


def _add_fold_and_download(cells: list[Cell], env: BuildEnvironment) -> None:
    """Fold away the cells to try, under their heading. The download comes after them, or else last."""
    places = [place for place, cell in enumerate(cells) if TRY_IT in tags_of(cell)]
    download = downloads.button(env.docname)
    if not places:
        cells.append(markdown_cell("tg-download", download))
        return
    modules = _modules_to_try([cells[place] for place in places], env)
    parts = el("summary", "Open the code"), el("p", _HOW, cls="tg-how")
    fold = el("details", parts, cls="tg-try", data_modules=json.dumps(modules) if modules else None)
    cells.insert(places[-1] + 1, markdown_cell("tg-download", f"</details>\n{download}"))
    has_heading = cells[places[0]]["cell_type"] == "markdown"
    cells.insert(places[0] + has_heading, markdown_cell("tg-fold", fold.removesuffix("</details>")))


def _modules_to_try(cells: list[Cell], env: BuildEnvironment) -> dict[str, str]:
    """The source of the author's modules that these cells import. Warn of any cell that a page could not run."""
    modules: dict[str, str] = {}
    known: set[str] = set()
    for cell in cells:
        if "runnable" not in tags_of(cell):
            continue
        try:
            code = python_of(cell)
            known |= names_made(code)
            modules |= own_activities.sources_for(code, env)
            if missing := names_used(code) - known:
                raise PublishError(f"no {TRY_IT} cell above it makes {', '.join(sorted(missing))}. Do that in one.")
        except (PublishError, SyntaxError) as error:
            if "raises-exception" not in tags_of(cell):
                _warn(env, cell, f"It cannot be run in the page: {error} {_CURE}")
    return modules


def _warn(env: BuildEnvironment, cell: Cell, problem: str) -> None:
    """Say what is wrong with a cell, which is named as Jupyter numbered it and by its first line."""
    first_line = source_of(cell).strip().partition("\n")[0]
    message = f"Cell [{cell['execution_count'] or ' '}], {first_line!r}: {problem}"
    logging.getLogger(__name__).warning(message, location=env.docname)
