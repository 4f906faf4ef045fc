"""Showing how far long work has got, in a terminal or a notebook."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any, Self

from tiengow.core.errors import RulesError, quote


class ProgressBar:
    """A progress bar that clears itself, or the caller's own function."""

    _WIDTH = 24
    _PAUSE = 0.2
    """Seconds between drawings. A notebook waits as long for the first, so quick work leaves no output."""

    def __init__(self, progress: bool | Callable[[int, int], object] | None, total: int) -> None:
        if not (progress is None or isinstance(progress, int) or callable(progress)):
            raise RulesError(f"progress is True, False or a function of two counts, not {quote(progress)}.")
        self.total, self._report = total, progress if callable(progress) else None
        self._drawn, self._text = monotonic(), ""
        self._label: Any = None
        shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
        self._in_notebook = hasattr(shell, "kernel")
        watched = self._in_notebook or bool(sys.stderr and sys.stderr.isatty())
        self._wanted = watched if progress is None else bool(progress)

    def show(self, done: int) -> None:
        """Note that so many are done."""
        if self._report:
            self._report(done, self.total)
        elif self._wanted and (monotonic() - self._drawn > self._PAUSE or not (self._text or self._in_notebook)):
            self._drawn, count = monotonic(), f"{done:,} of {self.total:,} hands"
            if self._in_notebook:
                self._display(f'<progress value="{done}" max="{self.total}" aria-label="Hands"></progress> {count}')
            else:
                self._print(f"[{'#' * (self._WIDTH * done // self.total):.<{self._WIDTH}}] {count}")

    def _print(self, text: str) -> None:
        print(f"\r{text:<{len(self._text)}}", end="" if text else "\r", file=sys.stderr, flush=True)
        self._text = text

    def _display(self, html: str) -> None:
        """A widget, since inside `interact` an update to any other output is lost."""
        if not self._label:
            from IPython.display import display
            from ipywidgets import HTML

            self._label = HTML()
            # It has no text form, so nothing that compares or saves outputs sees it.
            view = {"version_major": 2, "version_minor": 0, "model_id": self._label.model_id}
            with _in_sight():
                self._output = display({"application/vnd.jupyter.widget-view+json": view}, raw=True, display_id=True)
        self._label.value = html

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._text:
            self._print("")
        if self._label:
            self._label.layout.display = "none"  # closed before it was drawn, it would show an error
            self._output.update({}, raw=True)  # a saved notebook must not keep a dead widget


@contextmanager
def _in_sight() -> Iterator[None]:
    """`interact` makes its first call before it is on the page, so what is shown then must go to the cell itself."""
    from traceback import walk_stack

    from IPython import get_ipython
    from ipywidgets import Output, interactive

    in_a_cell = get_ipython().kernel.get_parent().get("msg_type") == "execute_request"  # and not a slider's call
    nearby = [each for frame, _ in walk_stack(None) for each in frame.f_locals.values()] if in_a_cell else []
    outputs = (each.out if isinstance(each, interactive) else each for each in nearby)
    capturing = {each: each.msg_id for each in outputs if isinstance(each, Output)}
    try:
        for output in capturing:
            output.msg_id = ""
        yield
    finally:
        for output, request in capturing.items():
            output.msg_id = request
