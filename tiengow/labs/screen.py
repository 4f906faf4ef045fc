"""Noticing an answer that rests on a widget. Marking runs the notebook again, with nobody there to tap."""

import dis
import inspect
import sys

ADVICE = (
    "Marking runs the notebook again, so what was tapped on screen is gone. "
    "Have the answer typed in the exercise's cell instead, as a number, as tiles or as moves such as game.play(...)."
)
CAUTION = (
    "This notebook has read what was tapped on screen, which marking will not have. "
    "To see the marks that you will get, restart the kernel and run all the cells."
)

# `tiengow.widgets` sets these whenever a widget's `answers` or `game` is read.
last_read: object = None
taps_were_read = False


def is_widget(value: object) -> bool:
    """Return whether a value is an activity's widget or a stock one, such as a slider."""
    ipywidgets = sys.modules.get("ipywidgets")
    return bool(ipywidgets and isinstance(value, ipywidgets.Widget))


def widget_used_by(judge: object) -> str | None:
    """Return the name of any global or closure variable that a judge uses and that holds a widget."""
    if not inspect.isfunction(judge):
        return None
    try:
        used = inspect.getclosurevars(judge)
    except ValueError:  # one of its variables has no value yet; `check` will see what it reads
        return None
    # Its globals include any that only share a name with an attribute, as `table` does in `league.table`.
    loaded = {step.argval for step in dis.get_instructions(judge) if step.opname == "LOAD_GLOBAL"}
    variables = {name: value for name, value in used.globals.items() if name in loaded} | dict(used.nonlocals)
    return next((name for name, value in variables.items() if is_widget(value)), None)
