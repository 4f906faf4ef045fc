"""The public address of the ways of drawing from the wall."""

from tiengow.activities._play.wall import WAYS

__all__ = ["WAYS"]
