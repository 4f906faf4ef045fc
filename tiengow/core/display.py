"""How results show themselves in a notebook, and go into pandas. Nothing here affects play."""

from collections.abc import Callable
from dataclasses import make_dataclass
from typing import Any, TypeVar

_T = TypeVar("_T")
_Class = TypeVar("_Class", bound=type[Any])


def _repr_html_(self: object) -> str | None:
    from tiengow.draw import display_hooks

    return display_hooks.html_of(self)


def drawn(cls: _Class) -> _Class:
    """Make a class's objects draw themselves in a notebook. `draw.display_hooks` says how."""
    cls._repr_html_ = _repr_html_
    return cls


def columns(*names: str) -> Callable[[_Class], _Class]:
    """Name the attributes that make an object's row in a DataFrame. pandas asks for them as a dataclass's fields."""
    row = make_dataclass("Row", names, init=False, repr=False, eq=False)

    def describe(cls: _Class) -> _Class:
        for name in ("__dataclass_fields__", "__dataclass_params__"):
            setattr(cls, name, getattr(row, name))
        cls.ndim = 0  # or pandas would take a named tuple's own fields
        return cls

    return describe


@drawn
class DrawnList(list[_T]):
    """A list that draws its items."""

    __slots__ = ()


@drawn
class DrawnTuple(tuple[_T, ...]):
    """A tuple that draws its items."""

    __slots__ = ()
