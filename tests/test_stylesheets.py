"""Class names are global, and nothing else notices one that is left over or used twice."""

import json
import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

import tiengow as tg
from tests.classroom.printed import handouts
from tiengow.activities.kit import controls
from tiengow.draw.grid import throw_grid
from tiengow.site.publish.notebooks import notebooks_in

ROOT = Path(__file__).parents[1]
SHEETS = {path.name: path.read_text(encoding="utf-8") for path in ROOT.glob("tiengow/*/css/*.css")}
NOTEBOOKS = {path: json.loads(path.read_bytes())["cells"] for path in notebooks_in(ROOT / "notebooks")}
# Not a variable (--tg-ink), an attribute (data-tg-names), a file (tg-names.html) or half a name (tg-blank-{size}).
WHOLE_NAME = re.compile(r"(?<![\w-])tg-[a-z0-9]+(?:-[a-z0-9]+)*(?![\w{$-]|\.html)")


def classes_in(html):
    return {name for names in re.findall(r'class="([^"]*)"', html) for name in WHOLE_NAME.findall(names)}


def styled(sheets):
    return set(re.findall(r"\.(tg-[\w-]+)", re.sub(r"(?s)/\*.*?\*/", "", " ".join(sheets))))


def composed():
    """Classes that are put together, as f"tg-{size}" is, count only if they are seen in a drawing made now."""
    drawings = [
        *handouts().values(),
        *(tg.draw.tiles("6-6", size=size) for size in ("small", "large")),
        *(controls.note("", tone=tone) for tone in ("right", "wrong", "warning")),
        throw_grid(suits=True),
        tg.Game.deal(seed=1).view(0)._repr_html_(),
    ]
    return classes_in(" ".join(drawings))


@cache
def used():
    """Classes in the package, the pages and the notebooks' cells. A stored output may be stale, so it is no use."""
    paths = (path for folder in ("tiengow", "book") for path in (ROOT / folder).rglob("*.*"))
    sources = [path.read_text(encoding="utf-8") for path in paths if path.suffix in (".py", ".js", ".html", ".md")]
    sources += ["".join(cell["source"]) for cells in NOTEBOOKS.values() for cell in cells]
    return set(WHOLE_NAME.findall(" ".join(sources))) | composed()


def test_every_class_that_is_styled_is_used():
    assert styled(SHEETS.values()) - used() == set(), "delete the rule, or draw the class in composed()"


@pytest.mark.parametrize("dead", ["tg-play", "tg-discard", "tg-ink", "tg-blank-small"])
def test_a_quoted_word_or_a_variable_is_no_use_of_a_class(dead):
    assert dead in styled([f".tg .{dead} {{ color: red; }}"]) - used()


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_no_stored_output_has_a_class_that_has_gone(path):
    """The book shows stored outputs under today's stylesheet, and nbval does not compare their markup."""
    outputs = [output.get("data", {}) for cell in NOTEBOOKS[path] for output in cell.get("outputs", [])]
    stored = "".join("".join(data.get(kind, "")) for data in outputs for kind in ("text/html", "image/svg+xml"))
    assert classes_in(stored) - used() == set(), f"run `tiengow execute {path.relative_to(ROOT)}`"


def test_no_two_stylesheets_define_one_class():
    own = (sheet for name, sheet in SHEETS.items() if not name.startswith(("book-", "print-")))
    defined = Counter(name for sheet in own for name in set(re.findall(r"^(?:\.tg )?\.(tg-[\w-]+) \{", sheet, re.M)))
    # The host adds its own rules to the element that it drives.
    assert [name for name, sheets in defined.items() if sheets > 1 and name != "tg-activity"] == []
