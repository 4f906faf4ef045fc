"""IPython with no screen, to run a file's code as Jupyter's Run All would."""

import os
import sys
from types import ModuleType
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config


class HeadlessShell(InteractiveShell):  # type: ignore[misc]
    """Keeps the errors that a notebook would show, including those that a magic or `interact` catches."""

    @classmethod
    def for_module(cls, module: ModuleType) -> "HeadlessShell":
        """A new shell, whose names are that module's."""
        os.environ["MPLBACKEND"] = "agg"  # or `plt.show()` would wait for a window to be closed
        cls.clear_instance()
        settings = Config(HistoryManager={"enabled": False}, InteractiveShell={"display_page": True})
        shell: HeadlessShell = cls.instance(config=settings, user_module=module)
        return shell

    def run(self, source: str, place: str) -> BaseException | None:
        """Run a cell, and give its first error. A traceback will call its file `place`."""
        self._errors: list[BaseException | None] = []
        self.compile.get_code_name = lambda *_: place
        result = self.run_cell(source, store_history=True)
        error = next(filter(None, [*self._errors, result.error_before_exec, result.error_in_exec]), None)
        if isinstance(error, KeyboardInterrupt):
            raise error
        return error

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        self._errors.append(sys.exception())

    showsyntaxerror = showindentationerror = showtraceback

    def enable_gui(self, gui: str | None = None) -> None:
        """`%matplotlib` calls this."""
