"""SVG and HTML for tiles, dice, tricks and tables. Everything returned shows itself in a notebook.

`face` is the look: "tiles", "paper", or playing cards as "red-civil", "black-civil" or "pagat".
Only drawings of the game's own objects belong here, with their stylesheets; controls are in `tiengow.activities`.
"""

# `shapes` draws one tile's SVG, `pieces` wraps it in HTML, and `css/01-pieces.css` styles it. The rest build on those.

from tiengow.draw import text as text
from tiengow.draw.charts import ladder, ladders
from tiengow.draw.felt import table
from tiengow.draw.layouts import column, die, gallery, inline, link, plaques, steps
from tiengow.draw.pieces import (
    answer,
    backs,
    captioned,
    chinese,
    data_table,
    dice,
    figure,
    label,
    name,
    row,
    signed,
    tile,
    tiles,
)
from tiengow.draw.scores import payments, settlement, totals
from tiengow.draw.tricks import hands, trick, verdicts

__all__ = [
    "answer",
    "backs",
    "captioned",
    "chinese",
    "column",
    "data_table",
    "dice",
    "die",
    "figure",
    "gallery",
    "hands",
    "inline",
    "label",
    "ladder",
    "ladders",
    "link",
    "name",
    "payments",
    "plaques",
    "row",
    "settlement",
    "signed",
    "steps",
    "table",
    "tile",
    "tiles",
    "totals",
    "trick",
    "verdicts",
]
