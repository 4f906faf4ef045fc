"""Showing a hand to a person as it is played."""

import sys
from itertools import takewhile
from typing import Any

from tiengow.core.game import Game
from tiengow.draw.text import transcript


class Screen:
    """One drawing that is kept up to date in a notebook; anywhere else, a running transcript."""

    def __init__(self) -> None:
        self._drawing: Any = None
        self._lines: list[str] = []

    def show(self, game: Game) -> None:
        """Bring the screen up to date."""
        shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
        if not hasattr(shell, "kernel"):
            lines = transcript(game).splitlines()
            printed = list(takewhile(lambda pair: pair[0] == pair[1], zip(lines, self._lines, strict=False)))
            print(*lines[len(printed) :], sep="\n")
            self._lines = lines
        elif self._drawing:
            self._drawing.update(game)
        else:
            self._drawing = sys.modules["IPython.display"].display(game, display_id=True)
