"""A released address of what is now in `tiengow.figures`."""

from tiengow.figures import comparison, games, pack_chart, point_tiles

__all__ = ["comparison", "games", "pack_chart", "point_tiles"]
