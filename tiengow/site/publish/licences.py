"""The licences of everything that the site carries. `licences.txt` has those that no installed package brings."""

from functools import cache
from importlib import metadata
from pathlib import Path

from tiengow.draw.markup import Html, el
from tiengow.site.publish.assets import MINISEARCH, OPENCC, SWUP
from tiengow.site.publish.runtime import PYODIDE

_NPM = {SWUP: "LICENSE", MINISEARCH: "LICENSE.txt", OPENCC: "LICENSE"}
# Ours, what goes into the browser's Python, and what gives the pages their styles and scripts.
_INSTALLED = (
    "tiengow chardet tinycss2 webencodings sphinx pydata-sphinx-theme sphinx-book-theme sphinx-design "
    "sphinx-copybutton sphinx-togglebutton sphinx-thebe myst-nb pygments"
)


@cache
def notices() -> Html:
    """Every licence in full, each folded under the name of what it covers."""
    texts = {}
    for name in _INSTALLED.split():
        files = metadata.files(name) or ()
        own = (file for file in files if file.parts[0].endswith(".dist-info") and file.name.startswith("LICENSE"))
        texts[name] = "\n".join(file.read_text("utf-8") for file in own)
    for package, file in _NPM.items():
        texts[package.name] = package.files(file)[file].decode()
    for section in Path(__file__).with_name("licences.txt").read_text(encoding="utf-8").split("#### ")[1:]:
        name, _, text = section.partition("\n\n")
        texts[name] = text
    folds = (el("details", el("summary", name), el("pre", text)) for name, text in texts.items())
    return el(
        "div", el("p", f"The browser’s Python is Pyodide {PYODIDE.version}."), folds, cls="tg-licences", lang="en"
    )
