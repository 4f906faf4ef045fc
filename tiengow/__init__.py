"""Tien Gow, the Chinese domino game, and the dice game it came from.

>>> combination("Earth").beats(combination("5-5"))
True
"""

from importlib import import_module as _import_module
from types import ModuleType as _ModuleType

from tiengow.core.combinations import Combination, Verdict
from tiengow.core.deal import Deal
from tiengow.core.errors import IllegalMove, NotationError, RulesError, TienGowError
from tiengow.core.game import Game
from tiengow.core.match import Match
from tiengow.core.names import Name
from tiengow.core.notation import tile, tiles
from tiengow.core.referee import combination, judge, leads
from tiengow.core.result import Payment, Result
from tiengow.core.rules import Rules
from tiengow.core.settle import settle
from tiengow.core.tiles import CIVIL, FACES, MILITARY, SET, Tile, Tiles
from tiengow.core.tricks import Move, Play, Trick
from tiengow.core.view import View
from tiengow.translations import language

__all__ = [
    "CIVIL",
    "FACES",
    "MILITARY",
    "SET",
    "Combination",
    "Deal",
    "Game",
    "IllegalMove",
    "Match",
    "Move",
    "Name",
    "NotationError",
    "Payment",
    "Play",
    "Result",
    "Rules",
    "RulesError",
    "TienGowError",
    "Tile",
    "Tiles",
    "Trick",
    "Verdict",
    "View",
    "combination",
    "judge",
    "language",
    "leads",
    "settle",
    "tile",
    "tiles",
]

_ON_DEMAND = (
    "activities",
    "bots",
    "course",
    "dice",
    "draw",
    "env",
    "figures",
    "labs",
    "odds",
    "plots",
    "turning",
    "widgets",
)


def __getattr__(name: str) -> _ModuleType:
    """Load `tg.bots` and the like on first use, so that a page starts quickly."""
    if name not in _ON_DEMAND:
        raise AttributeError(f"module 'tiengow' has no attribute {name!r}")
    return _import_module(f"tiengow.{name}")
