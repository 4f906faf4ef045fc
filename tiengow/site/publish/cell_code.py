"""What a cell's code needs: the names that it makes and uses, and the modules that a page must be given."""

import ast
import builtins
import symtable
import sys
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import Path

from tiengow.site.publish import PublishError
from tiengow.site.publish.exercises import Cell, source_of

_ALWAYS_THERE = {*vars(builtins), "display"}
_IN_A_PAGE = {*sys.stdlib_module_names, "tiengow"}
_NOT_IN_A_PAGE = ("tiengow.plots", "tiengow.env")


def python_of(cell: Cell) -> str:
    """A cell's code, with any magics as the calls that they stand for."""
    from IPython.core.inputtransformer2 import TransformerManager

    return str(TransformerManager().transform_cell(source_of(cell)))


def names_made(code: str) -> set[str]:
    """The global names that some code sets or imports."""
    return {symbol.get_name() for symbol in _globals(code) if symbol.is_assigned() or symbol.is_imported()}


def names_used(code: str) -> set[str]:
    """The global names that some code reads, other than Python's own."""
    return {symbol.get_name() for symbol in _globals(code) if symbol.is_referenced()} - _ALWAYS_THERE


def own_modules(code: str, folders: list[Path], *, for_a_page: bool = True) -> dict[str, Path]:
    """The files in `folders` that some code imports, at any remove. `for_a_page` refuses what a page cannot import."""
    found: dict[str, Path] = {}
    waiting = [code]
    while waiting:
        for name in _imported(waiting.pop()):
            package = name.partition(".")[0]
            path = next((path for folder in folders if (path := folder / f"{package}.py").is_file()), None)
            if path and package not in found:
                found[package] = path
                waiting.append(read_source(path))
            elif for_a_page and not path and (package not in _IN_A_PAGE or name.startswith(_NOT_IN_A_PAGE)):
                raise PublishError(
                    f"it imports {name}. A page has only the standard library, the .py files beside the book, "
                    "and tiengow without its plots and env. Work the data out beforehand, and pass it as an argument."
                )
    return found


def read_source(path: Path) -> str:
    """A Python file's text."""
    return decode_source(path.read_bytes())


def _imported(code: str) -> Iterator[str]:
    """The full name of everything that some code imports."""
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (package + alias.name for alias in node.names)


def _globals(code: str) -> Iterator[symtable.Symbol]:
    """Each mention of a global name, scope by scope."""
    scopes = [symtable.symtable(code, "cell", "exec")]
    for scope in scopes:
        scopes += scope.get_children()
        yield from (symbol for symbol in scope.get_symbols() if symbol.is_global())
