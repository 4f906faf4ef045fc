"""A released address of what is now in `tiengow.figures`."""

from tiengow.figures import hands_before, scene

__all__ = ["hands_before", "scene"]
