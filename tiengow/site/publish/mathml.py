"""Mathematics as MathML, which browsers draw with no script. docutils does the converting."""

import re

from docutils import nodes
from docutils.utils.math import MathError
from docutils.utils.math.latex2mathml import tex2mathml
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from tiengow.draw.markup import Html, el

NAME = "mathml"
_OUTER = re.compile(r"\\(?:begin|end)\{(?:align|equation|gather)\*?\}")  # docutils lays out any block as one of these


def _write_formula(translator: HTML5Translator, node: nodes.Element) -> None:
    """Write a formula. One that cannot be converted is shown as it was typed, and the build warns of it."""
    tex = node.astext()
    is_block = isinstance(node, nodes.math_block)
    rows = re.split(r"\n\s*\n", _OUTER.sub("", tex).strip())  # in Sphinx, a blank line parts two equations
    try:
        formula = Html(tex2mathml(r" \\ ".join(rows), as_block=is_block))
    except MathError as error:
        advice = "Write it with the commands that docutils knows."
        logging.getLogger(__name__).warning(f"{tex.strip()} cannot be published. {error} {advice}", location=node)
        formula = el("code", tex)
    if is_block:
        number = node.get("number") and el("span", f"({get_node_equation_number(translator, node)})")
        start = translator.starttag(node, "div", CLASS="tg-formula", tabindex="0")  # it scrolls if it is too wide
        formula = Html(f"{start}{formula}{number or ''}</div>")
    translator.body.append(formula)
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer(NAME, (_write_formula, None), (_write_formula, None))
