"""tqdm's progress bar, for a terminal and for a notebook. Both clear themselves."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock
from traceback import walk_stack
from typing import Any

from tqdm import tqdm

_COUNT = "{n:,} of {total:,} hands"


class TerminalBar(tqdm):  # type: ignore[type-arg]
    """A bar on standard error."""

    monitor_interval = 0  # no thread, since workers are forked while the bar shows
    _lock = RLock()  # tqdm's own would fix multiprocessing's start method

    def __init__(self, total: int, **options: Any) -> None:
        super().__init__(total=total, leave=False, miniters=1, ascii=".#", bar_format="[{bar:24}] " + _COUNT, **options)

    def report(self, done: int, total: int) -> None:
        """Note that so many hands are done."""
        self.total = total
        self.update(done - self.n)


class NotebookBar(TerminalBar):
    """A widget that appears after 0.2 s. `tqdm.notebook` would leave its timings in the cell's saved output."""

    _widget: Any = None

    def __init__(self, total: int) -> None:
        super().__init__(total, gui=True, delay=0.2)

    def display(self, *_: object, **__: object) -> None:
        """Draw the bar, putting its widget on the page the first time. tqdm calls this."""
        if not self._widget:
            from IPython.display import display
            from ipywidgets import HTML

            self._widget = HTML()
            # It has no text form, so nothing that compares or saves outputs sees it.
            view = {"version_major": 2, "version_minor": 0, "model_id": self._widget.model_id}
            with _outside_interact():
                self._output = display({"application/vnd.jupyter.widget-view+json": view}, raw=True, display_id=True)
        html = '<progress value="{n}" max="{total}" aria-label="Hands"></progress> ' + _COUNT
        self._widget.value = html.format(n=self.n, total=self.total)

    def __exit__(self, *_: object) -> None:
        self.close()
        if self._widget:
            self._widget.layout.display = "none"  # closed before it was drawn, it would show an error
            self._output.update({}, raw=True)  # a saved notebook must not keep a dead widget


@contextmanager
def _outside_interact() -> Iterator[None]:
    """Send output to the cell itself during `interact`'s first call, which is made before it is on the page."""
    from IPython import get_ipython
    from ipywidgets import Output, interactive

    capturing = {}
    if get_ipython().kernel.get_parent().get("msg_type") == "execute_request":  # and not a slider's call
        for frame, _ in walk_stack(None):
            for value in frame.f_locals.values():
                output = value.out if isinstance(value, interactive) else value
                if isinstance(output, Output):
                    capturing[output] = output.msg_id
    try:
        for output in capturing:
            output.msg_id = ""
        yield
    finally:
        for output, request in capturing.items():
            output.msg_id = request
