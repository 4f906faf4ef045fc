"""Makes an author's own `Activity` live in the book, by putting its source into the recipe that the page sends."""

import ast
import html
import json
import pickle
import re
from pathlib import Path
from typing import Any

from sphinx.environment import BuildEnvironment

from tiengow.activities.kit.base import Activity, handler_name
from tiengow.activities.kit.host import respond, static_html
from tiengow.draw.markup import Html
from tiengow.draw.output import first_view_mark
from tiengow.site.publish import PublishError
from tiengow.site.publish.cache import digest
from tiengow.site.publish.cell_code import names_made, names_used, own_modules, python_of, read_source
from tiengow.site.publish.exercises import Cell
from tiengow.site.publish.runtime import package_sources
from tiengow.site.worker.page import from_recipe

_MADE_BY = re.compile(r'data-made-by="(\S+) (\w+)(\([^"]*)"')
_ONLY_SHOWS = re.compile(r"\b(show|display|get_ipython)\(")


def from_output(output: str, cells: list[Cell], env: BuildEnvironment) -> Html:
    """The live form of a still view. `cells` are the notebook's code cells, down to the one that showed it."""
    made_by = _MADE_BY.search(output)
    if not made_by:
        raise PublishError("its arguments are not all text, numbers, lists and dicts. Pass tiles as text.")
    depend_on_package(env)
    module, kind, arguments = map(html.unescape, made_by.groups())
    if module == "__main__":
        source = _defining_code(kind, cells)
        module = f"cell_{digest(source.encode())}"
        sources = {module: source, **sources_for(source, env)}
    else:
        sources = sources_for(f"import {module}", env)
    activity, view = _first_view(module, kind, arguments, sources)
    if first_view_mark(activity.html()) not in output:
        raise PublishError(
            "a page makes it afresh from its arguments, and that does not give the view that was shown. "
            "Pass it all that it needs as arguments, and run the notebook again."
        )
    return view


def from_module(name: str, args: Any, kwargs: Any, env: BuildEnvironment) -> Html:
    """The first view of an activity such as "my_games.BeatThis", whose module is a file beside the book."""
    module, _, kind = name.rpartition(".")
    _, view = _first_view(module, kind, f"(*{args!r}, **{kwargs!r})", sources_for(f"import {module}", env))
    return view


def sources_for(code: str, env: BuildEnvironment) -> dict[str, str]:
    """The source of each of the author's modules that some code in the present page needs, by name."""
    paths = own_modules(code, folders_for(env.docname, env.srcdir))
    for path in paths.values():
        env.note_dependency(str(path))
    return {name: read_source(path) for name, path in paths.items()}


def depend_on_package(env: BuildEnvironment) -> None:
    """Have Sphinx read the present page again when the package changes, since the build draws part of it."""
    for path in package_sources():
        env.note_dependency(str(path))


def folders_for(page: str, book: Path) -> list[Path]:
    """Where a page's own modules may be: in its folder, or in any above it as far as the book's."""
    return [book / folder for folder in Path(page).parents]


def _defining_code(kind: str, cells: list[Cell]) -> str:
    """The last cell that defines a class, less any line that only shows things, under the imports that it uses."""
    codes = list(map(python_of, cells))
    place = max((place for place, code in enumerate(codes) if kind in names_made(code)), default=None)
    if place is None:
        raise PublishError("no cell above defines it at its top level. Take it out of any function.")
    body = "\n".join(ast.unparse(line) for line in ast.parse(codes[place]).body if _is_kept(line))
    imports = _imports(codes[: place + 1])
    used = names_used(body)
    made = names_made(body)
    missing = used - made - imports.keys()
    changed = ((used & made) | {kind}) & _reached_into("\n".join(codes[place + 1 :]))
    if missing or changed:
        fault = "does not make" if missing else "makes, and a later cell may change,"
        raise PublishError(
            f"its cell {fault} {', '.join(sorted(missing or changed))}. A page runs only that cell and the imports "
            "above it. Put all that it needs in the same cell, or in a .py file beside the book."
        )
    return "\n".join([*(line for name, line in imports.items() if name in used), body])


def _is_kept(line: ast.stmt) -> bool:
    only_shows = isinstance(line, ast.Expr) and _ONLY_SHOWS.search(ast.unparse(line))
    return not (only_shows or isinstance(line, ast.Import | ast.ImportFrom))


def _reached_into(code: str) -> set[str]:
    """The names that some code sets, or follows with a dot or a bracket."""
    parts = (node.value for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Attribute | ast.Subscript))
    return names_made(code) | {part.id for part in parts if isinstance(part, ast.Name)}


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


def _first_view(module: str, kind: str, arguments: str, sources: dict[str, str]) -> tuple[Activity, Html]:
    """Make an activity as a page will. Return it and its root element, if it keeps the rules that a page relies on."""
    # The arguments are reprs, so a tile or some rules come back as themselves.
    maker = f"from tiengow import *\nfrom {module} import {kind}\nmake = lambda: {kind}{arguments}"
    name = f"make_{digest(maker.encode())}"
    recipe = json.dumps([f"{name}.make", [], {}, {**sources, name: maker}], ensure_ascii=False)
    cure = "Its arguments may be only text, numbers, lists, dicts, tiles and rules, and it can open no file."
    try:
        activity, *others, started = (from_recipe(recipe) for _ in range(8))
        view = static_html(activity, recipe)
        respond(started, {"action": "start"})
        cure = "It must keep nothing but data, so make any lambda into a method."
        pickle.dumps(started)
    except Exception as error:
        raise PublishError(f"a trial ended in {type(error).__name__}: {error}. {cure}") from None
    if any(static_html(other, recipe) != view for other in others):
        raise PublishError("its first view is not always the same. Take chance from self.entropy, in on_start.")
    for action in re.findall('data-action="([^"]*)"', view):
        if not hasattr(activity, handler := handler_name(action)):
            raise PublishError(f"a control sends {action!r}, so it needs a method called {handler}.")
    return activity, view
