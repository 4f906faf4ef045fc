"""The names and arguments that book/api.md shows, and the commands' flags, are those in api.txt.

After a change that is meant, run `python -m tests.test_api`. A line that goes or changes needs a step in CHANGELOG.md.
A new option of `Rules` need not be recorded, since it breaks no caller.
"""

import ast
import inspect
import json
import re
from argparse import ArgumentParser
from collections import Counter
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import tiengow as tg
from tiengow.cli import _COMMANDS
from tiengow.core.rules import OPTIONS
from tiengow.draw.markup import Html
from tiengow.site.publish.notebooks import notebooks_in, working_copy

ROOT = Path(__file__).parents[1]
RECORDED = Path(__file__).with_name("api.txt")
DIRECTIVE = re.compile(r"^\.\. (\w+):: ([\w.]+).*\n((?: +:.*\n)*)", re.MULTILINE)


def documented_names():
    """The full name of each thing that the page's directives show."""
    module = None
    for directive, target, option_lines in DIRECTIVE.findall((ROOT / "book/api.md").read_text(encoding="utf-8")):
        options = {name: value.split() for name, value in re.findall(r":([\w-]+):(.*)", option_lines.replace(",", ""))}
        if directive in ("currentmodule", "automodule"):
            name = module = target
        elif target.startswith("tiengow."):
            name = target
        else:
            name = f"{options.get('module', [module])[0]}.{target}"
        if directive != "currentmodule":
            yield name
        if "members" in options:
            yield from members(name, options["members"], options.get("exclude-members", []))


def members(owner, chosen=(), excluded=()):
    """The members that autodoc shows for a module or a class, with those of the module's classes."""
    thing = resolve_name(owner)
    if inspect.ismodule(thing):
        names = chosen or thing.__all__
    else:
        names = chosen or [*vars(thing), *inspect.get_annotations(thing)]
    for name in names:
        if name.startswith("_") or name in excluded:
            continue
        yield f"{owner}.{name}"
        if inspect.ismodule(thing) and inspect.isclass(getattr(thing, name)):
            yield from members(f"{owner}.{name}")


def described(name):
    """A name, with its public arguments if it can be called."""
    owner, _, last = name.rpartition(".")
    if name == "tiengow.Rules":
        return f"{name}(**options)"
    if owner == "tiengow.Rules" and last in OPTIONS:
        return f"{name}={OPTIONS[last].default!r}"
    if inspect.isclass(resolve_name(owner)) and not hasattr(resolve_name(owner), last):
        return name  # a field, which only an instance holds
    thing = resolve_name(name)
    if inspect.isclass(thing) and issubclass(thing, (tg.activities.Activity, Exception)):
        thing = thing.__init__
    thing = inspect.unwrap(thing)
    if thing in (tg.Tiles, Html) or not (
        inspect.isfunction(thing) or inspect.ismethod(thing) or inspect.isclass(thing)
    ):
        return name
    arguments = inspect.signature(thing).parameters.values()
    public = [argument for argument in arguments if argument.name != "self" and not argument.name.startswith("_")]
    return f"{name}{inspect.Signature([argument.replace(annotation=argument.empty) for argument in public])}"


def flags():
    for command in _COMMANDS:
        parser = ArgumentParser(add_help=False)
        import_module(f"tiengow.cli.{command}").add_arguments(parser)
        for action in parser._actions:
            yield from (f"tiengow {command} {flag}" for flag in action.option_strings or [action.dest])


def present_api():
    return sorted({*map(described, documented_names()), *flags()})


def notebooks_code():
    for path in notebooks_in(ROOT / "notebooks"):
        cells = json.loads(working_copy(path.read_text(encoding="utf-8")))["cells"]
        yield "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")


def used_by(code):
    """The names that some code imports from the package, and those that it takes from an imported module."""
    for node in ast.walk(ast.parse(code)):
        if not isinstance(node, ast.ImportFrom) or not node.module.startswith("tiengow"):
            continue
        for alias in node.names:
            name = f"{node.module}.{alias.name}"
            if inspect.ismodule(resolve_name(name)):
                attributes = re.findall(rf"(?<![\w.]){alias.asname or alias.name}\.(\w+)", code)
                yield from (f"{name}.{attribute}" for attribute in attributes)
            else:
                yield name


def test_the_documented_names_and_arguments_are_as_recorded():
    recorded = RECORDED.read_text(encoding="utf-8").splitlines()
    new_options = {described(f"tiengow.Rules.{name}") for name in OPTIONS} - set(recorded)
    assert [line for line in present_api() if line not in new_options] == recorded


def test_the_reference_shows_all_that_the_package_exports():
    assert {f"tiengow.{name}" for name in tg.__all__} <= set(documented_names())


def test_the_notebooks_use_only_documented_names():
    used = {name for code in notebooks_code() for name in used_by(code)}
    assert used - set(documented_names()) == set()
    assert re.findall(r"\.(?:_\w+|variant_spec|nearest|ranking)\b", " ".join(notebooks_code())) == []


def test_a_documented_module_is_an_attribute_of_its_package():
    assert tg.draw.text.ending.__module__ == "tiengow.draw.text"
    assert len(tg.course.puzzle.THEMES) == 10


def test_only_documented_classes_share_a_name():
    nodes = (node for path in ROOT.glob("tiengow/**/*.py") for node in ast.walk(ast.parse(path.read_bytes())))
    names = Counter(node.name.lstrip("_") for node in nodes if isinstance(node, ast.ClassDef))
    assert {name: count for name, count in names.items() if count > 1} == {"Game": 3, "Stage": 2}


if __name__ == "__main__":
    RECORDED.write_text("".join(f"{line}\n" for line in present_api()), encoding="utf-8")
