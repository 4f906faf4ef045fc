"""What one exercise lends to the cells below it in the book's page, where an earlier exercise is never run whole.

It may be broken or endless, so only its imports run, and the statements that make a name which a later cell uses.
"""

import ast
import linecache
from contextlib import suppress
from typing import Any

_IMPORTS = (ast.Import, ast.ImportFrom)


def lend(names: dict[str, Any], above: list[str], due: list[dict[str, Any]]) -> None:
    """Run, among `names`, the needed part of an exercise.

    `above` is the code of each ordinary cell above it. `due` is that exercise and the cells that are due after it,
    each as its `number`, `code`, `original` and whether it `lends`.
    """
    exercise, *later = due
    # An exercise's own `game` or `rows` is not the one that a later cell means.
    taken = _names([each for code in above for each in _statements(code) if not _defines(each)], ast.Store)
    wanted: set[str] = set()
    for cell in reversed(later):
        statements = _statements(cell["code"])
        wanted |= _uses(_needed(statements, wanted, taken) if cell["lends"] else statements)
    file, code = f"<cell {exercise['number']}>", exercise["code"]
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    books_imports = [each for each in _statements(exercise["original"]) if isinstance(each, _IMPORTS)]
    for statement in [*books_imports, *_needed(_statements(code), wanted, taken)]:
        with suppress(Exception, SystemExit):  # the cell that misses a name will say which
            exec(compile(ast.Module([statement], []), file, "exec"), names)


def _statements(code: str) -> list[ast.stmt]:
    """As much of the code as can be read, from its top."""
    lines = code.splitlines()
    while True:
        try:
            return ast.parse("\n".join(lines)).body
        except (SyntaxError, ValueError):
            lines.pop()


def _needed(statements: list[ast.stmt], wanted: set[str], taken: set[str]) -> list[ast.stmt]:
    """The imports, whatever makes a wanted name, and whatever that needs in turn."""
    statements = [each for each in statements if not ast.unparse(each).startswith("labs.check(")]
    variables = _names([each for each in statements if not _defines(each)], ast.Store) & wanted - taken
    # A statement that only mentions a variable may still change it, as `game.play(…)` does.
    needed = [
        each
        for each in statements
        if isinstance(each, _IMPORTS)
        or (_defines(each) in wanted if _defines(each) else _names([each], ast.expr_context) & variables)
    ]
    more = {name for each in needed for name in _uses([each])} - wanted
    return _needed(statements, wanted | more, taken) if more else needed


def _uses(statements: list[ast.stmt]) -> set[str]:
    """The names that these statements read and do not make for themselves."""
    nodes = [node for each in statements for node in ast.walk(each)]
    own = {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= set(map(_defines, nodes))
    return _names(statements, ast.Load) - _names(statements, ast.Store) - own


def _defines(node: ast.AST) -> str:
    """The name of a function or a class; empty for anything else."""
    return node.name if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) else ""


def _names(statements: list[ast.stmt], use: type[ast.expr_context]) -> set[str]:
    nodes = (node for each in statements for node in ast.walk(each))
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)}
