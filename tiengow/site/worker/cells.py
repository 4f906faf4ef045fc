"""Runs a page's cells in the reader's browser, as a notebook would."""

import ast
import io
import json
import linecache
import pprint
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from tiengow.draw.markup import Html
from tiengow.draw.output import plain, with_styles
from tiengow.site.worker import own_modules
from tiengow.site.worker.page import stand_in

_MAX_OUTPUTS = 2000
_MAX_CHARACTERS = 1_000_000
_MAX_FRAMES = 6
_FULL_PYTHON = "The page has only the standard library and tiengow. For the rest, download this notebook."


class _Console(io.TextIOBase):
    """Passes output to the page a line at a time, up to a limit that an endless loop cannot swamp it with."""

    def __init__(self, emit: Callable[[str], object]) -> None:
        self._emit = emit
        self._pending = ""
        self._outputs = 0
        self._characters = 0

    def write(self, text: str) -> int:
        self._pending += text
        if "\n" in text or len(self._pending) > 1000:
            self.flush()
        return len(text)

    def flush(self) -> None:
        if self._pending:
            self.show("text", self._pending)
            self._pending = ""

    def isatty(self) -> bool:
        return True  # the page honours a carriage return, so progress bars may draw

    def show(self, kind: str, content: str) -> None:
        """Send one output of "text" or "html", unless the limit has been passed."""
        if self._is_full():
            return
        self._outputs += 1
        self._characters += len(content)
        output: dict[str, object] = {kind: content}
        if self._is_full():
            output = {"text": "\n[That is too much output, so the rest is not shown.]\n"}
        elif kind == "html":  # a downloaded notebook does not have the page's stylesheet
            output["mimeBundle"] = {"text/html": with_styles(content), "text/plain": plain(content)}
        self._emit(json.dumps(output))

    def _is_full(self) -> bool:
        return self._outputs > _MAX_OUTPUTS or self._characters > _MAX_CHARACTERS


class Session:
    """The cells of one page, and the names that they share."""

    def __init__(self) -> None:
        self._reset()

    def _reset(self) -> None:
        self._names: dict[str, Any] = {"__name__": "__main__", "display": self.display, "input": _no_input}
        self._names_by_cell: dict[int, dict[str, object]] = {}

    def handle(self, text: str, emit: Callable[[str], object]) -> str:
        """Run a request's `code` as cell `number`, and return any error as JSON. `reset` forgets all names,
        and comes with any `modules` of the author's that the cells import.
        """
        request = json.loads(text)
        if request.get("reset"):
            self._reset()
            own_modules.install(request.get("modules", {}))
        number = request["number"]
        for name, value in self._names_by_cell.pop(number, {}).items():  # what was deleted from a cell must not live on
            if name in self._names and self._names[name] is value:
                del self._names[name]
        before = set(self._names)
        self._console = _Console(emit)
        try:
            with redirect_stdout(self._console), redirect_stderr(self._console):
                self._run(request["code"], f"<cell {number}>")
        except BaseException as error:  # even exit() ends only the cell
            return json.dumps({"error": _format_error(error)})
        finally:
            self._console.flush()
            self._names_by_cell[number] = {name: value for name, value in self._names.items() if name not in before}
        return "{}"

    def _run(self, code: str, name: str) -> None:
        """Run code, and display the value of its last line if that is an expression with no semicolon."""
        linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
        module = ast.parse(code, name)
        last = module.body[-1] if module.body else None
        if not isinstance(last, ast.Expr) or code.rstrip().endswith(";"):
            exec(compile(module, name, "exec"), self._names)
            return
        module.body.pop()
        exec(compile(module, name, "exec"), self._names)
        value = eval(compile(ast.Expression(last.value), name, "eval"), self._names)
        if value is not None:
            self.display(value)

    def display(self, *values: object) -> None:
        """Show values as a notebook does: drawn, if they can draw themselves."""
        self._console.flush()
        for value in values:
            if drawing := _drawing_of(value):
                self._console.show("html", drawing)
            else:
                self._console.show("text", pprint.pformat(value, compact=True, sort_dicts=False) + "\n")


def page_session() -> Session:
    """Return a new session, and install stand-ins for the notebook modules that a pure-Python cell may import."""
    session = Session()
    stand_in("tiengow.draw.output", with_styles=str)  # the page has the whole stylesheet
    stand_in("IPython.display", display=session.display, HTML=Html)
    stand_in("IPython")
    return session


def _drawing_of(value: object) -> str:
    """Return the HTML or SVG that a value draws for itself, or an empty string."""
    for hook in ("_repr_html_", "_repr_svg_"):
        if not isinstance(value, type) and (draw := getattr(value, hook, None)) and (drawing := draw()):
            return str(drawing)
    return ""


def _no_input(prompt: str = "") -> str:
    raise RuntimeError("input() cannot ask for anything in the page. Put the value in the code.")


def _format_error(error: BaseException) -> str:
    """Return an error's message, followed by the frames of its traceback that are in the reader's cells."""
    summary = "".join(traceback.format_exception_only(error)).strip("\n")
    lines = [summary.removeprefix(f"{type(error).__module__}.")]
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.startswith("<cell ")]
    lines += [f"  {frame.filename.strip('<>')}, line {frame.lineno}: {frame.line}" for frame in frames[-_MAX_FRAMES:]]
    if isinstance(error, ModuleNotFoundError):
        lines.append(_FULL_PYTHON)
    return "\n".join(lines)
