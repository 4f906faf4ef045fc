"""The public address of `ending`, which tells how a hand ended."""

from tiengow._telling.reports import ending

__all__ = ["ending"]
