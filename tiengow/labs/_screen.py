"""Noticing an answer that rests on a widget. Marking runs the notebook again, with nobody there to tap."""

import dis
import inspect
import sys
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FrameType
from typing import Any
from weakref import WeakSet

CURE = (
    "Marking runs the notebook again, so what was tapped on screen is gone. "
    "Have the answer typed in the exercise's cell instead, as a number, as tiles or as moves such as game.play(...)."
)
CAUTION = (
    "This notebook has read what was tapped on screen, which marking will not have. "
    "To see the marks that you will get, restart the kernel and run all the cells."
)

widgets: WeakSet[Any] = WeakSet()
"""Every activity's widget. `tiengow.widgets` adds them, since this layer cannot import it."""
reads: set[tuple[CodeType, int]] = set()
"""The instructions that were under way whenever a widget's `answers` or `game` was read."""


def note_read() -> None:
    frame = inspect.currentframe()
    while frame:
        reads.add((frame.f_code, frame.f_lasti))
        frame = frame.f_back


def was_read_by(code: CodeType) -> bool:
    """Whether this function, or anything that it called, has read a widget."""
    return any(reader is code for reader, _ in list(reads))


def was_read_in_call(caller: FrameType) -> bool:
    """Whether the arguments of the call that `caller` is making have read a widget."""
    spans = [dis.Positions(*each) for each in caller.f_code.co_positions()]
    call = spans[caller.f_lasti // 2]
    read = [spans[offset // 2] for code, offset in list(reads) if code is caller.f_code]
    return any(_is_within(each, call) for each in read if None not in (*each, *call))


def _is_within(inner: dis.Positions, outer: dis.Positions) -> bool:
    starts_later = (inner.lineno, inner.col_offset) > (outer.lineno, outer.col_offset)
    return starts_later and (inner.end_lineno, inner.end_col_offset) < (outer.end_lineno, outer.end_col_offset)


def is_from_a_widget(value: object) -> bool:
    """Whether it is an activity's widget, its `game`, its `answers` or one of them, or a control such as a slider."""
    ipywidgets = sys.modules.get("ipywidgets")
    if ipywidgets and isinstance(value, ipywidgets.ValueWidget):
        return True
    parts = {id(part) for widget in widgets for part in widget._parts() if part is not None}
    items = value if isinstance(value, list | tuple) else ()
    return any(id(each) in parts for each in (value, *items))


def widget_named_by(judge: object) -> str | None:
    """The name of a variable outside a judge that it uses, and that holds something from a widget."""
    if not inspect.isfunction(judge):
        return None
    used = {name: judge.__globals__.get(name) for name in _global_names(judge.__code__)}
    for name, cell in zip(judge.__code__.co_freevars, judge.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            used[name] = cell.cell_contents
    return next((name for name, value in used.items() if is_from_a_widget(value)), None)


def _global_names(code: CodeType) -> Iterator[str]:
    yield from (each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_GLOBAL")
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _global_names(inner)
