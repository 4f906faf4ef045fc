"""What autodoc needs to be told, to write the API reference."""

import inspect

from sphinx.application import Sphinx

from tiengow.activities import Activity


def _drop_field_docstring(app: Sphinx, what: str, name: str, thing: object, options: object, lines: list[str]) -> None:
    if lines and lines[0].startswith("Alias for field number"):  # Python's, for a field of a named tuple
        lines.clear()


def _activity_signature(app: Sphinx, what: str, name: str, thing: object, *found: object) -> tuple[str, None] | None:
    """An activity's arguments are those of its `__init__`, where autodoc would show the shared `__new__`."""
    if not (inspect.isclass(thing) and issubclass(thing, Activity)):
        return None
    _, *parameters = inspect.signature(thing.__init__).parameters.values()
    named = [
        parameter.replace(annotation=parameter.empty)
        for parameter in parameters
        if parameter.name not in ("args", "kwargs")
    ]
    return str(inspect.Signature(named)), None


def setup(app: Sphinx) -> None:
    app.setup_extension("sphinx.ext.autodoc")
    app.connect("autodoc-process-docstring", _drop_field_docstring)
    app.connect("autodoc-process-signature", _activity_signature)
