"""SVG and HTML for tiles, dice, tricks and tables. Everything returned shows itself in a notebook.

`face` is the look: "tiles", "paper", or playing cards as "red-civil" or "black-civil".
"""

from tiengow.draw import text as text
from tiengow.draw._felt import table
from tiengow.draw._scores import payments, settlement, totals
from tiengow.draw._tables import hands, trick, verdicts
from tiengow.draw.charts import ladder, ladders
from tiengow.draw.pieces import answer, backs, captioned, chinese, data_table, dice, figure, name, row, tile, tiles

__all__ = [
    "answer",
    "backs",
    "captioned",
    "chinese",
    "data_table",
    "dice",
    "figure",
    "hands",
    "ladder",
    "ladders",
    "name",
    "payments",
    "row",
    "settlement",
    "table",
    "tile",
    "tiles",
    "totals",
    "trick",
    "verdicts",
]
