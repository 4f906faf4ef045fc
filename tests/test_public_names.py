"""The promise: what programs, scripts and users' copies of the notebooks rely on.

Lines of samples/public-names.txt are only added, or widened by an optional argument. To add them:
python -m tests.test_public_names
"""

import ast
import inspect
import json
import re
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import tiengow as tg
from tiengow.cli import _COMMANDS
from tiengow.publish.notebooks import notebooks_in, working_copy

STORED = Path(__file__).with_name("samples") / "public-names.txt"
MODULES = ("", ".activities", ".bots", ".course", ".dice", ".draw", ".labs", ".odds", ".plots", ".turning", ".widgets")
UNLISTED = {"family", "nearest", "ranking"}
"""Members that the package's own layers share. The API reference leaves them out."""


def described(name):
    thing = resolve_name(name)
    own = inspect.isclass(thing) and issubclass(thing, (tg.activities.Activity, Exception))
    called = thing.__init__ if own else thing
    if not (inspect.isfunction(called) or inspect.ismethod(called) or inspect.isclass(called)) or thing is tg.Tiles:
        return name
    taken = [each.replace(annotation=each.empty) for each in inspect.signature(called).parameters.values()]
    return f"{name}({', '.join(str(each) for each in taken if not re.match('self$|_', each.name))})"


def api():
    for module in (import_module(f"tiengow{each}") for each in MODULES):
        for name in module.__all__:
            yield (dotted := f"{module.__name__}.{name}")
            thing = getattr(module, name)
            if inspect.isclass(thing) and module is not tg.activities:
                yield from (f"{dotted}.{each}" for each in vars(thing) if each[0] != "_" and each not in UNLISTED)


def notebooks_code():
    for path in notebooks_in(Path(__file__).parents[1] / "notebooks"):
        cells = json.loads(working_copy(path.read_text(encoding="utf-8")))["cells"]
        yield "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")


def used_by_notebooks():
    for code in notebooks_code():
        imports = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.ImportFrom))
        for module, alias in [(node.module, each) for node in imports for each in node.names]:
            if not module.startswith("tiengow"):
                continue
            if not inspect.ismodule(resolve_name(dotted := f"{module}.{alias.name}")):
                yield dotted
                continue
            for rest in re.findall(rf"(?<![\w.]){alias.asname or alias.name}\.((?:pieces\.)?\w+)", code):
                yield f"{dotted}.{rest}"


def flags():
    for name in _COMMANDS:
        import_module(f"tiengow.commands.{name}").add_arguments(parser := ArgumentParser(add_help=False))
        yield from (f"tiengow {name} {flag}" for each in parser._actions for flag in each.option_strings or [each.dest])


def promised():
    return sorted({*map(described, {*api(), *used_by_notebooks()}), *flags()})


def test_the_public_names_are_those_that_were_promised():
    assert promised() == STORED.read_text(encoding="utf-8").splitlines()


def test_no_notebook_uses_what_is_private():
    assert re.findall(rf"\.(?:_\w+|{'|'.join(UNLISTED)})\b(?! import)", " ".join(notebooks_code())) == []
    assert [name for name in used_by_notebooks() if "._" in name] == []


if __name__ == "__main__":
    kept = {line.partition("(")[0]: line for line in STORED.read_text(encoding="utf-8").splitlines()}
    kept |= {line.partition("(")[0]: line for line in promised()}
    STORED.write_text("".join(f"{line}\n" for line in sorted(kept.values())), encoding="utf-8")
