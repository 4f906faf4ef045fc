"""Makes an author's own `Activity` live in the book, by putting its source into the recipe that the page sends."""

import ast
import html
import json
import pickle
import re
from pathlib import Path
from typing import Any

from sphinx.environment import BuildEnvironment

from tiengow.activities.kit.host import respond, static_html
from tiengow.draw.markup import Html
from tiengow.site.publish import PublishError
from tiengow.site.publish.cache import digest
from tiengow.site.publish.cell_code import names_made, names_used, own_modules, python_of, read_source
from tiengow.site.publish.exercises import Cell
from tiengow.site.publish.runtime import package_sources
from tiengow.site.worker.page import from_recipe

_MADE_BY = re.compile('data-made-by="([^"]*)"')


def from_output(output: str, cells: list[Cell], env: BuildEnvironment) -> Html:
    """The live form of a still view. `cells` are the notebook's code cells, down to the one that showed it."""
    made_by = _MADE_BY.search(output)
    if not made_by:
        raise PublishError("its arguments are not all plain text, numbers, lists and dicts. Pass tiles as text.")
    name, args, kwargs = json.loads(html.unescape(made_by[1]))
    module, _, kind = name.rpartition(".")
    if module != "__main__":
        return from_module(name, args, kwargs, env)
    source = _defining_code(kind, cells)
    module = f"cell_{digest(source.encode())}"
    return _first_view([f"{module}.{kind}", args, kwargs, {module: source, **sources_for(source, env)}])


def from_module(name: str, args: Any, kwargs: Any, env: BuildEnvironment) -> Html:
    """The first view of an activity such as "my_games.BeatThis", whose module is a file beside the book."""
    return _first_view([name, args, kwargs, sources_for(f"import {name.rpartition('.')[0]}", env)])


def sources_for(code: str, env: BuildEnvironment) -> dict[str, str]:
    """The source of each of the author's modules that some code in the present page needs, by name."""
    paths = own_modules(code, folders_for(env.docname, env.srcdir))
    for path in [*paths.values(), *package_sources()]:
        env.note_dependency(str(path))
    return {name: read_source(path) for name, path in paths.items()}


def folders_for(page: str, book: Path) -> list[Path]:
    """Where a page's own modules may be: in its folder, or in any above it as far as the book's."""
    return [book / folder for folder in Path(page).parents]


def _defining_code(kind: str, cells: list[Cell]) -> str:
    """The last cell that defines a class, without the value that it shows, and under the imports that it uses."""
    codes = list(map(python_of, cells))
    place = max((place for place, code in enumerate(codes) if kind in names_made(code)), default=None)
    if place is None:
        raise PublishError("no cell above defines it at its top level. Take it out of any function.")
    statements = ast.parse(codes[place]).body
    if isinstance(statements[-1], ast.Expr):
        statements.pop()
    body = "\n".join(ast.unparse(line) for line in statements if not isinstance(line, ast.Import | ast.ImportFrom))
    imports = _imports(codes[: place + 1])
    if missing := names_used(body) - names_made(body) - imports.keys():
        raise PublishError(
            f"the cell that defines it uses {', '.join(sorted(missing))}, and a page runs only that cell and the "
            "imports above it. Put what it needs in the same cell, or move it all to a .py file beside the book."
        )
    return "\n".join([*(line for name, line in imports.items() if name in names_used(body)), body])


def _imports(codes: list[str]) -> dict[str, str]:
    """For each name that some cells import, the lines that import only that."""
    imports: dict[str, str] = {}
    for line in ast.parse("\n".join(codes)).body:
        if isinstance(line, ast.Import | ast.ImportFrom):
            for alias in list(line.names):
                line.names = [alias]
                name = alias.asname or alias.name.partition(".")[0]
                imports[name] = f"{imports.get(name, '')}{ast.unparse(line)}\n"
    return imports


def _first_view(parts: list[Any]) -> Html:
    """Make an activity as a page will, and return its root element if it keeps the rules that a page relies on."""
    try:
        recipe = json.dumps(parts, ensure_ascii=False)
        activity = from_recipe(recipe)
        view = static_html(activity, recipe)
        is_steady = all(static_html(from_recipe(recipe), recipe) == view for _ in range(8))
        respond(activity, {"action": "start"})
        pickle.dumps(activity)
    except Exception as error:
        raise PublishError(f"making, starting and pickling it ended in {type(error).__name__}: {error}.") from None
    if not is_steady:
        raise PublishError("its first view is not always the same. Take chance from self.entropy, in on_start.")
    return view
