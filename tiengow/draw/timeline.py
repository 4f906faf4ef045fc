"""A released address of what is now in `tiengow.figures`."""

from tiengow.figures import timeline

__all__ = ["timeline"]
