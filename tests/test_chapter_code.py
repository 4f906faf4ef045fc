"""The notebooks' code is a model for students, so it uses only what the API reference lists."""

import ast
import inspect
import json
import re
from fractions import Fraction
from pkgutil import resolve_name

import pytest
from sphinx.util.inventory import InventoryFile

from tests.project import ROOT
from tiengow.site.publish.exercises import source_of
from tiengow.site.publish.notebooks import notebooks_in, working_copy

pytestmark = pytest.mark.build

PAGE = ROOT / "book" / "api.md"
PYTHONS_OWN = {name for kind in (str, list, dict, set, Fraction) for name in dir(kind) if name[0] != "_"}
OTHER_LIBRARIES = {"barh", "head", "invert_yaxis", "most_common", "plot"}


@pytest.fixture(scope="module")
def listed(site_folder):
    """Every name that Sphinx puts on the page."""
    with (site_folder / "objects.inv").open("rb") as file:
        inventory = InventoryFile.load(file, "", lambda _, address: address)
    return {name for kind, names in inventory.items() if kind.startswith("py:") for name in names}


def unlisted(code, listed, *, members=True):
    """The package's names in the code that the page lacks. A member, whose class is unknown, goes by its own name."""
    nodes = list(ast.walk(ast.parse(code)))
    imported = {}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            imported |= {each.asname or each.name: package + each.name for each in node.names}

    def dotted(node):
        """A name that is reached through modules alone."""
        if isinstance(node, ast.Name):
            return imported.get(node.id)
        owner = dotted(node.value) if isinstance(node, ast.Attribute) else None
        return f"{owner}.{node.attr}" if owner and inspect.ismodule(resolve_name(owner)) else None

    def is_listed(name):
        return name in listed or any(each.startswith(f"{name}.") for each in listed)

    used = {*imported.values(), *filter(None, map(dotted, nodes))}
    faults = {name for name in used if name.startswith("tiengow") and not is_listed(name)}
    if members:
        in_words = re.findall(r"``(\w+)``", PAGE.read_text(encoding="utf-8"))
        known = {*PYTHONS_OWN, *in_words, *(name.rpartition(".")[2] for name in listed)}
        faults |= {node.attr for node in nodes if isinstance(node, ast.Attribute) and not dotted(node)} - known
    return faults


@pytest.mark.parametrize("path", notebooks_in(ROOT / "notebooks"), ids=lambda path: path.stem)
def test_a_notebook_uses_only_what_is_listed(listed, path):
    text = path.read_text(encoding="utf-8")
    cells = json.loads(working_copy(text.replace('"book-only"', '"shown"')))["cells"]
    code = "\n".join(source_of(cell) for cell in cells if cell["cell_type"] == "code")
    # A lab also calls the methods of other libraries' objects.
    assert unlisted(code, listed, members=path.parent.name != "labs") - OTHER_LIBRARIES == set()
    assert "tg-" not in code


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("from tiengow.draw.markup import escape", "tiengow.draw.markup.escape"),
        ("from tiengow.draw import shapes", "tiengow.draw.shapes"),
        ("from tiengow import draw\ndraw.charts.ranked_in", "tiengow.draw.charts.ranked_in"),
        ("import tiengow as tg\ntg.draw.pieces.signed(1)", "tiengow.draw.pieces.signed"),
        ("import tiengow as tg\ntg.Rules().ranking()", "ranking"),
    ],
)
def test_what_is_not_listed_is_noticed(listed, code, fault):
    assert fault in unlisted(code, listed)
