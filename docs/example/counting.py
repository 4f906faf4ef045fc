"""An activity in a module of its own."""

import tiengow as tg
from tiengow import draw
from tiengow.activities import Activity
from tiengow.activities.kit import controls
from tiengow.draw.markup import el, join


class PipCounter(Activity):
    """Adds up the pips of each tile that is tapped."""

    title = "Count the pips"

    def __init__(self, hand):
        self.hand = tg.tiles(hand)
        self.total = 0

    def on_add(self, value):
        self.total += tg.tile(value).pips
        self.effects.say = f"{self.total} pips"

    def render(self):
        tiles = [controls.pick(draw.tile(tile), "add", tile) for tile in self.hand]
        return join(controls.prompt("Tap a tile to add it."), controls.buttons(tiles), el("p", f"{self.total} pips"))
