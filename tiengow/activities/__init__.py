"""The book's interactive things. Show one in a notebook with `tiengow.widgets.show`."""

from importlib import import_module
from typing import Any

from tiengow.activities.kit.base import Activity as Activity

# Each class and its module. A page loads only the modules that it uses, and can make only what is listed here.
_MODULES: dict[str, str] = {
    "Course": "learn.course",
    "Drill": "learn.drill",
    "FirstHand": "learn.guided.first_hand",
    "HistoryQuiz": "learn.history_quiz",
    "Homework": "learn.homework",
    "Puzzles": "learn.puzzles",
    "RankOrder": "learn.rank_order",
    "Stage": "learn.stage",
    "Taster": "learn.taster",
    "YourMove": "learn.your_move",
    "Calculator": "play.calculator.calculator",
    "DiceTable": "play.dice_table",
    "HouseRules": "house_rules",
    "Replay": "play.table.replay",
    "Table": "play.table.table",
    "Turning": "play.turning",
    "Wall": "wall",
    "BankersEdge": "explore.bankers_edge",
    "SameTrick": "explore.same_trick",
    "ThrowGrid": "explore.throw_grid",
    "TileExplorer": "explore.tile_explorer",
    "WhoWins": "explore.who_wins",
    "CulinsBowl": "history.culins_bowl",
    "DiceToTiles": "history.dice_to_tiles",
    "FamilyMap": "history.family_map",
    "Likenesses": "history.likenesses",
    "PipLore": "history.pip_lore",
    "ThenAndNow": "history.then_and_now",
    "Timeline": "history.timeline",
    "ClassTally": "classroom.class_tally",
    "HandoutMaker": "classroom.handout_maker",
    "HomeworkResults": "classroom.homework_results",
    "Projector": "classroom.projector",
    "Seating": "classroom.seating",
    "SetHomework": "classroom.set_homework",
}

__all__ = ["Activity", *_MODULES]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
