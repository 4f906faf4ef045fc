"""What autodoc needs to be told, to write the API reference."""

import inspect

from sphinx.application import Sphinx

from tiengow.activities import Activity


def _drop_stock_words(app: Sphinx, what: str, name: str, thing: object, options: object, lines: list[str]) -> None:
    if lines and lines[0].startswith("Alias for field number"):  # Python's, for a field of a named tuple
        lines.clear()


def _own_arguments(app: Sphinx, what: str, name: str, thing: object, *found: object) -> tuple[str, None] | None:
    """An activity's arguments are those of its `__init__`, where autodoc would show the shared `__new__`."""
    if not (inspect.isclass(thing) and issubclass(thing, Activity)):
        return None
    _, *taken = inspect.signature(thing.__init__).parameters.values()
    named = [each.replace(annotation=each.empty) for each in taken if each.name not in ("args", "kwargs")]
    return str(inspect.Signature(named)), None


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-docstring", _drop_stock_words)
    app.connect("autodoc-process-signature", _own_arguments)
