"""Class names are global, and nothing else notices one that is left over or used twice."""

import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
SHEETS = {path.name: path.read_text(encoding="utf-8") for path in (ROOT / "tiengow/_web/css").glob("*.css")}


def test_every_class_that_is_styled_is_used():
    sources = (path for folder in ("tiengow", "book", "notebooks") for path in (ROOT / folder).rglob("*.*"))
    kinds = (".py", ".js", ".html", ".md", ".ipynb")
    text = " ".join(path.read_text(encoding="utf-8") for path in sources if path.suffix in kinds)
    # Some classes are put together as f"tg-{word}" or f"tg-blank-{word}".
    used = set(re.findall(r"tg-([\w-]+)", text)) | set(re.findall(r'"([a-z]+)"', text))
    styled = {name for sheet in SHEETS.values() for name in re.findall(r"\.tg-(?:blank-)?([\w-]+)", sheet)}
    assert styled - used == set()


def test_no_two_stylesheets_define_one_class():
    own = (sheet for name, sheet in SHEETS.items() if not name.startswith(("book-", "print-")))
    defined = Counter(name for sheet in own for name in set(re.findall(r"^(?:\.tg )?\.(tg-[\w-]+) \{", sheet, re.M)))
    # The host adds its own rules to the element that it drives.
    assert [name for name, sheets in defined.items() if sheets > 1 and name != "tg-activity"] == []
