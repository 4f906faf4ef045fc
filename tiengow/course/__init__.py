"""What the book teaches with, as data."""

from tiengow.course._story import story

__all__ = ["story"]
