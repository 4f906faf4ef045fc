"""A bot that lives in a script or a notebook. Loading it runs its author's code, with no sandbox."""

import io
import json
import os
import re
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from importlib.util import decode_source
from inspect import isfunction
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle

from tiengow.bots.players import Bot
from tiengow.core.errors import RulesError, quote, suggestion
from tiengow.core.tricks import Move
from tiengow.core.view import View
from tiengow.core.words import listing, sentences

BOT_NAMES = ("my_bot", "bot")

_LIBRARIES = (str(Path(__file__).parents[2]), *map(sysconfig.get_path, ("stdlib", "purelib")), "<")
_LONGEST_ERROR = 400
_MAIN_GUARD = re.compile(r"""^if +__name__ *== *["']__main__["']""", re.MULTILINE)
_module_numbers = count()


class FileBot:
    """A bot that loads when first called. `in_own_folder` makes its folder the working one, for the data there."""

    def __init__(self, path: Path, function: str = "", *, in_own_folder: bool = False) -> None:
        self.__name__ = path.stem
        self.path = Path(os.path.abspath(path))
        self.function = function
        self.notes: tuple[str, ...] = ()
        """Once it is loaded, a sentence on each part of the file that failed or was not run."""
        self._folder = os.path.realpath(self.path.parent)
        self._in_own_folder = in_own_folder
        self._bot: Bot | None = None
        self._modules: dict[str, ModuleType] = {}
        self._search_path: list[str] = []

    def load(self, on_cell: Callable[[str], object] = lambda place: None) -> Bot:
        """Run the file once and return its bot, or raise a `RulesError`. `on_cell` is told each cell's name first."""
        if self._bot is None:
            if self._in_own_folder:
                os.chdir(self._folder)
            with self._own_imports():
                module = self._run_notebook(on_cell) if is_notebook(self.path) else self._run_script()
            self._bot = self._choose_bot(module)
        return self._bot

    def print_notes(self) -> None:
        """Write the notes to standard error."""
        for note in self.notes:
            print(f"{self.path.name}: {note}", file=sys.stderr)

    def __call__(self, view: View) -> Move:
        bot = self.load()
        with self._own_imports():
            return bot(view)

    def __getstate__(self) -> dict[str, Any]:
        """Leave the loaded bot out of what goes to another process, which must run the file for itself."""
        return {**vars(self), "_bot": None, "_modules": {}, "_search_path": []}

    def _run_notebook(self, on_cell: Callable[[str], object]) -> ModuleType:
        """Run every code cell, and note those that fail."""
        from tiengow.bots.league_runner.shell import HeadlessShell

        cells = code_cells(self.path)
        module = ModuleType("__main__")
        notes = []
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            shell = HeadlessShell.for_module(module)
            for number, source in cells:
                first_line = source.strip().partition("\n")[0][:40].strip()
                on_cell(f"cell {number} ({first_line})")
                error, _ = shell.run(source, f"{self.path.name}, cell {number}")
                if error:
                    notes.append(f"Cell {number} ({first_line}) failed with {describe_error(error)}.")
        self.notes = tuple(notes)
        return module

    def _run_script(self) -> ModuleType:
        """Run the script as an import would, but through IPython: one that was saved from a notebook has magics."""
        from tiengow.bots.league_runner.shell import HeadlessShell

        try:
            source = decode_source(self.path.read_bytes())
        except (OSError, SyntaxError, UnicodeError) as error:
            raise RulesError(
                f"{self.path.name} could not be read ({error}). If it is text, save it as UTF-8."
            ) from None
        module = ModuleType(f"tiengow_entrant_{next(_module_numbers)}")
        module.__file__ = str(self.path)
        shell = HeadlessShell.for_module(module)
        cloudpickle.register_pickle_by_value(module)  # no other process could import it
        failure, ran_whole = shell.run(source, str(self.path))
        if failure and not ran_whole:
            raise RulesError(f"{self.path.name} could not be loaded. {describe_error(failure)}")
        if failure:
            self.notes += (f"It went on after {describe_error(failure)}.",)
        if _MAIN_GUARD.search(source):
            self.notes += ('A script is imported, so the code under `if __name__ == "__main__"` was not run.',)
        return module

    def _choose_bot(self, module: ModuleType) -> Bot:
        """Return the function that was named, or else `my_bot`, `bot`, or the only public one."""
        names = vars(module)
        public = [
            name
            for name, value in names.items()
            if isfunction(value) and value.__globals__ is names and name == value.__name__ and not name.startswith("_")
        ]
        candidates = [name for name in BOT_NAMES if callable(names.get(name))]
        # After a cell has failed, the only function that is left may be a helper.
        if len(public) == 1 and not (is_notebook(self.path) and self.notes):
            candidates += public
        chosen = self.function or next(iter(candidates), "my_bot")
        bot: Bot | None = names.get(chosen)
        if not callable(bot):
            choices = f"Choose {listing(f'{self.path.name}:{name}' for name in public)}." if public else ""
            near = suggestion(chosen, public) if self.function else ""
            missing = f"{self.path.name} has no function {quote(chosen)}."
            raise RulesError(sentences(missing, *self.notes[:1], near or choices))
        if not self.function and "bot" in public and names["bot"] is not bot:
            raise RulesError(
                f"{self.path.name} has both my_bot and bot, so it is not clear which plays. Rename the other."
            )
        return bot

    @contextmanager
    def _own_imports(self) -> Iterator[None]:
        """Make the modules beside the file importable, for this block only: a rival may have a `helpers.py` too."""
        outer_path = sys.path
        sys.path = self._search_path or [*sys.path, self._folder]
        sys.modules.update(self._modules)
        known = len(sys.modules)
        try:
            yield
        finally:
            if len(sys.modules) > known:
                self._claim_modules(dict(list(sys.modules.items())[known:]))
            for name in self._modules:
                sys.modules.pop(name, None)
            self._search_path = sys.path
            sys.path = outer_path

    def _claim_modules(self, imported: dict[str, ModuleType]) -> None:
        """Keep, as this file's own, those newly imported modules that come from its folder."""
        packages = {name for name, module in imported.items() if self._is_beside(name, module)}.union(self._modules)
        self._modules |= {name: module for name, module in imported.items() if name.split(".")[0] in packages}

    def _is_beside(self, name: str, module: ModuleType) -> bool:
        """Return whether a top-level module or package comes from the file's folder."""
        home = os.path.join(self._folder, name)
        spec = getattr(module, "__spec__", None)
        return bool(spec and (spec.origin == f"{home}.py" or home in (spec.submodule_search_locations or ())))


def is_notebook(path: Path) -> bool:
    """Return whether a file is named as a notebook."""
    return path.suffix.lower() == ".ipynb"


def code_cells(path: Path) -> list[tuple[int, str]]:
    """Return a notebook's code cells, numbered among all its cells."""
    try:
        cells = enumerate(json.loads(path.read_bytes())["cells"], 1)
        return [(number, "".join(cell["source"])) for number, cell in cells if cell["cell_type"] == "code"]
    except (OSError, ValueError, LookupError, TypeError):
        raise RulesError(f"{path.name} is not a notebook, or is damaged.") from None


def describe_error(error: BaseException) -> str:
    """Return an error's kind and words, and where it last was in its author's own code."""
    words = f"{type(error).__name__}: {error}"[:_LONGEST_ERROR].removesuffix(".")
    own = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(_LIBRARIES)]
    if not own:
        return words
    file = Path(own[-1].filename)
    in_a_kernel = file.parent.name.startswith("ipykernel_")  # which names a cell's file by a number
    return f"{words} ({'its cell' if in_a_kernel else file.name}, line {own[-1].lineno})"
