"""Showing a hand to a person as it is played."""

import sys
from typing import Any

from tiengow.core.game import Game
from tiengow.draw.text import transcript


class Screen:
    """One drawing that is kept up to date in a notebook; anywhere else, a running transcript."""

    def __init__(self) -> None:
        self._drawing: Any = None
        self._lines: list[str] = []

    def show(self, game: Game) -> None:
        """Redraw the game in a notebook. Elsewhere, print its transcript from the first line that has changed."""
        shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
        if not hasattr(shell, "kernel"):
            lines = transcript(game).splitlines()
            unchanged = 0
            for line, printed in zip(lines, self._lines, strict=False):
                if line != printed:
                    break
                unchanged += 1
            print(*lines[unchanged:], sep="\n")
            self._lines = lines
        elif self._drawing:
            self._drawing.update(game)
        else:
            self._drawing = sys.modules["IPython.display"].display(game, display_id=True)
