"""The JavaScript of the book's pages and of the notebook widget, and the code that bundles it.

| To see how | Start at |
|---|---|
| a page starts | `arrival.js`, `early.js` and `book.js`. A widget is `widget.js`, and the offline file `offline.js` |
| a tap reaches Python | `controls.js`, `view.js`, `mount.js`, `runtime.js` and `worker.js` |
| taps are answered before Python is up | `prepared.js` and `basis.js` |
| cells run, and are handed in or taken away | `cells.js`, `edits.js`, `hand-in.js` and `download.js` |
| the book is saved for use with no signal | `saved-book.js` starts it, `saver.js` fetches, and `sw.js` serves |
| a search is answered | `search.js`, `search-ranking.js` and `search-terms.js` |
| a failure is told | `fetch-file.js` notes what was seen, and `describe-failure.js` says it |
"""

import re
from pathlib import Path

FOLDER = Path(__file__).parent
_IMPORT = re.compile(r'^import\s+\{[^}]*\}\s+from\s+"\./([\w./-]+)\.js";\n', re.MULTILINE)


def script(name: str) -> str:
    """A module joined to those that it imports, since a widget and the offline file cannot fetch them.

    They end up in one scope, so their top-level names must differ.
    """
    sources: dict[str, str] = {}

    def add(module: str) -> None:
        text = (FOLDER / f"{module}.js").read_text(encoding="utf-8")
        for needed in _IMPORT.findall(text):
            add(needed)
        sources.setdefault(module, re.sub(r"^export (?!default)", "", _IMPORT.sub("", text), flags=re.MULTILINE))

    add(name)
    return "\n".join(sources.values())


def minified_script(name: str) -> str:
    """A module and its imports, without spaces or comments. A licence in `/*! */` is kept."""
    from rjsmin import jsmin  # only a build has it

    return str(jsmin(script(name), keep_bang_comments=True))


def classic_script(name: str) -> str:
    """A minified module and its imports in a scope of their own, for a plain `<script>`."""
    return f'(() => {{\n"use strict";\n{minified_script(name)}\n}})();\n'


def minified_css(paths: list[Path]) -> str:
    """Some stylesheets joined, without spaces or comments."""
    from rcssmin import cssmin  # only a build has it

    source = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    # Inside `@container` or a nested rule, rcssmin would make `a :is(b)` into `a:is(b)`. `a *:is(b)` means the same.
    return str(cssmin(re.sub(r"(?<=[\w)\]&*])\s+:", " *:", source)))
