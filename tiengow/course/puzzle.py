"""The public address of the puzzles' themes."""

from tiengow.course._puzzles import THEMES

__all__ = ["THEMES"]
