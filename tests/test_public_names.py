"""The promise: every released name still resolves, and still takes its arguments as it did.

A line of samples/public-names.txt is never removed or changed. To add lines for what is newly public:
python -m tests.test_public_names
"""

import ast
import inspect
import json
import re
import subprocess
import sys
from argparse import ArgumentParser
from collections import Counter
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest

import tiengow as tg
from tiengow.cli import _COMMANDS
from tiengow.site.publish.notebooks import notebooks_in, working_copy

PACKAGE = Path(tg.__file__).parent
STORED = Path(__file__).with_name("samples") / "public-names.txt"
PROMISED = STORED.read_text(encoding="utf-8").splitlines()
UNLISTED = {"family", "nearest", "ranking"}
"""Members that the package's own layers share. The API reference leaves them out."""
WITHOUT_MEMBERS = (tg.activities.Activity, tg.course.tasks.Task, tg.course.tasks.Scene, tg.course.tasks.Judgement)
"""Their arguments are promised, with the few members that are in the list."""
EXAMPLES = {
    "tiengow.IllegalMove": lambda: tg.IllegalMove("No."),
    "tiengow.activities.Activity": lambda: tg.activities.Activity(),
    "tiengow.activities.Wall": lambda: tg.activities.Wall(),
    "tiengow.bots.BotError": lambda: tg.bots.BotError("No."),
    "tiengow.dice.Game": lambda: tg.dice.Game(),
}
"""For the classes whose attributes exist only on an instance."""


def found(name):
    """What a name stands for. A field or an attribute that its class does not hold gives None."""
    owner, _, last = name.rpartition(".")
    try:
        return resolve_name(name)
    except AttributeError:
        fields = getattr(resolve_name(owner), "__dataclass_fields__", ())
        if last in fields or (owner in EXAMPLES and hasattr(EXAMPLES[owner](), last)):
            return None
        raise


def signature_of(thing):
    """Its public arguments, without annotations; None if it has none of its own."""
    own = inspect.isclass(thing) and issubclass(thing, (tg.activities.Activity, Exception))
    called = inspect.unwrap(thing.__init__ if own else thing)
    if not (inspect.isfunction(called) or inspect.ismethod(called) or inspect.isclass(called)) or thing is tg.Tiles:
        return None
    taken = inspect.signature(called).parameters.values()
    return inspect.Signature([p.replace(annotation=p.empty) for p in taken if not re.match("self$|_", p.name)])


def parsed(arguments):
    names = {}
    exec(f"def function({arguments}: pass", names)
    return inspect.signature(names["function"])


def breaks(promised, present):
    """How a call that fitted one signature could fail, or mean something else, with another."""
    old, new = promised.parameters, present.parameters
    faults = [f"{name} is gone or changed" for name, each in old.items() if new.get(name) != each]
    in_order = [name for name, each in old.items() if each.kind < each.KEYWORD_ONLY]
    if list(new)[: len(in_order)] != in_order:
        faults.append("the order has changed")
    added = [each for name, each in new.items() if name not in old and each.default is each.empty]
    return faults + [f"{p.name} is required" for p in added if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]


def flags():
    for name in _COMMANDS:
        import_module(f"tiengow.cli.{name}").add_arguments(parser := ArgumentParser(add_help=False))
        yield from (f"tiengow {name} {flag}" for each in parser._actions for flag in each.option_strings or [each.dest])


def members(dotted, kind):
    own = [*vars(kind), *getattr(kind, "__dataclass_fields__", ()), *getattr(kind, "_fields", ())]
    own += vars(EXAMPLES[dotted]()) if dotted in EXAMPLES else []
    return [f"{dotted}.{name}" for name in own if name[0] != "_" and name not in UNLISTED]


def api():
    for module in (tg, tg.course.tasks, tg.figures.rulebook, *(getattr(tg, name) for name in tg._ON_DEMAND)):
        for name in module.__all__:
            yield (dotted := f"{module.__name__}.{name}")
            if inspect.isclass(thing := getattr(module, name)) and not issubclass(thing, WITHOUT_MEMBERS):
                yield from members(dotted, thing)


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


def described(name):
    signature = signature_of(found(name))
    return name if signature is None else f"{name}{signature}"


def not_yet_promised():
    names = {line.partition("(")[0] for line in PROMISED}
    return [*map(described, {*api(), *used_by_notebooks()} - names), *(set(flags()) - names)]


def test_every_released_name_resolves_and_takes_its_arguments():
    faults = {}
    for name, _, arguments in (line.partition("(") for line in PROMISED if not line.startswith("tiengow ")):
        try:
            thing = found(name)
        except (AttributeError, ImportError):
            faults[name] = ["it is gone"]
            continue
        if arguments and (broken := breaks(parsed(arguments), signature_of(thing))):
            faults[name] = broken
    assert faults == {}


def test_every_released_flag_is_still_taken():
    assert {line for line in PROMISED if line.startswith("tiengow ")} <= set(flags())


def test_whatever_is_public_now_is_promised():
    assert not_yet_promised() == [], "run `python -m tests.test_public_names`"


@pytest.mark.parametrize(
    ("present", "is_a_break"),
    [
        ("a, b=1, *, c=2)", False),
        ("a, b=1, d=3, *, e=4, c=2)", False),
        ("a, *, b=1, c=2)", True),
        ("a, b=1, c=2)", True),
        ("a, b=2, *, c=2)", True),
        ("a, d=3, b=1, *, c=2)", True),
        ("a, b=1, *, c=2, d)", True),
        ("z, b=1, *, c=2)", True),
    ],
)
def test_only_an_optional_argument_may_be_added(present, is_a_break):
    assert bool(breaks(parsed("a, b=1, *, c=2)"), parsed(present))) == is_a_break


def test_a_module_looks_public_only_if_it_has_a_public_name():
    paths = (path.relative_to(PACKAGE.parent).with_suffix("") for path in PACKAGE.rglob("*.py"))
    modules = {".".join(path.parts).removesuffix(".__init__") for path in paths}
    promised = {line.partition("(")[0].rpartition(".")[0] for line in PROMISED}
    assert {module for module in modules if "._" not in module} - promised == set()


def test_the_modules_that_their_package_used_to_load_are_still_its_attributes():
    code = "import tiengow as tg; print(tg.draw.text.ending.__name__, len(tg.course.puzzle.THEMES))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=PACKAGE.parent, text=True).split() == [
        "ending",
        "10",
    ]


def test_only_released_classes_share_a_name():
    nodes = (node for path in PACKAGE.rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes())))
    names = Counter(node.name.lstrip("_") for node in nodes if isinstance(node, ast.ClassDef))
    assert {name: count for name, count in names.items() if count > 1} == {"Game": 3, "Stage": 2}


def test_no_notebook_uses_what_is_private():
    assert re.findall(rf"\.(?:_\w+|{'|'.join(UNLISTED)})\b(?! import)", " ".join(notebooks_code())) == []
    assert [name for name in used_by_notebooks() if "._" in name] == []


if __name__ == "__main__":
    STORED.write_text("".join(f"{line}\n" for line in sorted([*PROMISED, *not_yet_promised()])), encoding="utf-8")
