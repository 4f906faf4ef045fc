"""The book's ready-made figures, each read from the engine. `figures.rulebook` has the tables of the rules."""

from tiengow.figures import rulebook
from tiengow.figures.card import rule_card, starter_card
from tiengow.figures.family import comparison, games, pack_chart, point_tiles
from tiengow.figures.history.likenesses import likeness
from tiengow.figures.history.timeline import timeline
from tiengow.figures.story import hands_before, scene

__all__ = [
    "comparison",
    "games",
    "hands_before",
    "likeness",
    "pack_chart",
    "point_tiles",
    "rule_card",
    "rulebook",
    "scene",
    "starter_card",
    "timeline",
]
