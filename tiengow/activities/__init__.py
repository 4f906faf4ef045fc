"""The book's interactive things. Show one in a notebook with `tiengow.widgets.show`."""

from importlib import import_module
from typing import Any

from tiengow.activities.base import Activity as Activity

# Each class and its module. A page loads only the modules that it uses, and can make only what is listed here.
_MODULES: dict[str, str] = {
    "Taster": "taster",
    "ThrowGrid": "throw_grid",
    "DiceTable": "dice_table",
    "BankersEdge": "bankers_edge",
    "TileExplorer": "tile_explorer",
    "RankOrder": "rank_order",
    "Calculator": "calculator.calculator",
    "HouseRules": "house_rules",
    "Wall": "wall",
    "Replay": "table.replay",
    "Table": "table.table",
    "Puzzles": "puzzles",
    "Stage": "stage",
    "Course": "course",
    "Drill": "drill",
    "WhoWins": "who_wins",
    "HistoryQuiz": "history.quiz",
    "Turning": "history.turning",
    "SameTrick": "same_trick",
    "YourMove": "your_move",
    "Projector": "projector",
    "ClassTally": "class_tally",
    "Seating": "seating",
}

__all__ = ["Activity", *_MODULES]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
