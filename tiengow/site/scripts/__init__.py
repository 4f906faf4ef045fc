"""The JavaScript of the book's pages and of the notebook widget, and the code that bundles it."""

import re
from pathlib import Path

FOLDER = Path(__file__).parent
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+)\.js";\n', re.MULTILINE)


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


def lean(source: str) -> str:
    """A script or stylesheet without its indentation and comments. No string in it may span lines, or hold `; // `."""
    return re.sub(r"(?m)^(?: *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)?\n| +)|(?<=;) // .*", "", source)


def classic_script(name: str) -> str:
    """The same in a scope of its own, for a plain `<script>`."""
    return f'(() => {{\n"use strict";\n{lean(script(name))}}})();\n'
