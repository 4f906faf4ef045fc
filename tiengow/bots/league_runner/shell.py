"""IPython with no screen, to run a file's code as Jupyter's Run All would."""

import os
import sys
import threading
from subprocess import CalledProcessError
from types import ModuleType
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config


class HeadlessShell(InteractiveShell):  # type: ignore[misc]
    """Keeps the errors that a notebook would show, including those that a magic or `interact` catches."""

    @classmethod
    def for_module(cls, module: ModuleType) -> "HeadlessShell":
        """Return a new shell, whose names are that module's."""
        os.environ["MPLBACKEND"] = "agg"  # or `plt.show()` would wait for a window to be closed
        sys.dont_write_bytecode = True  # or a module that two files write in one second could be taken for the first
        cls.clear_instance()
        settings = Config(HistoryManager={"enabled": False}, InteractiveShell={"display_page": True})
        shell: HeadlessShell = cls.instance(config=settings, user_module=module)
        return shell

    def run(self, source: str, filename: str) -> tuple[BaseException | None, bool]:
        """Run a cell, and return its gravest error and whether it ran to its end."""
        self._errors: list[BaseException | None] = []
        threading.excepthook = lambda failure: self._errors.append(failure.exc_value)
        self.compile.get_code_name = lambda *_: filename
        result = self.run_cell(source, store_history=True)
        error = next(filter(None, [result.error_before_exec, result.error_in_exec, *self._errors]), None)
        if isinstance(error, KeyboardInterrupt):
            raise error
        return error, result.success

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """Keep the error in place of showing it."""
        self._errors.append(sys.exception())

    showsyntaxerror = showindentationerror = showtraceback

    def system(self, cmd: str) -> None:
        """Run a `!command`. One that fails is noted as an error, and the cell goes on, as it does in Jupyter."""
        self.system_piped(cmd)
        if self.user_ns["_exit_code"]:
            self._errors.append(CalledProcessError(self.user_ns["_exit_code"], cmd))

    def ask_exit(self) -> None:
        raise SystemExit("exit() was called")

    def enable_gui(self, gui: str | None = None) -> None:
        """Do nothing. `%matplotlib` calls this, and there is no screen."""
