"""SVG and HTML for tiles, dice, tricks and tables. Everything returned shows itself in a notebook."""

from tiengow.draw.charts import ladder, ladders
from tiengow.draw.pieces import answer, backs, captioned, chinese, data_table, dice, figure, name, row, tile, tiles
from tiengow.draw.scores import payments, settlement, totals
from tiengow.draw.tables import hands, table, trick, verdicts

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
