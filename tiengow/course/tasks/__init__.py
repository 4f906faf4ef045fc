"""The kinds of question that a `Level` can ask. Give a position and a goal, and the engine judges each answer.

>>> Tap("5-5 1-1 6-3", beats("4-4")).judge("5-5").right
False
"""

from tiengow.course.tasks.ending import Ending
from tiengow.course.tasks.facts import beats, equals, makes, named, of_suit
from tiengow.course.tasks.level import Judgement, Task
from tiengow.course.tasks.playing import OneMove, lead, sure, take
from tiengow.course.tasks.scene import Scene
from tiengow.course.tasks.sums import Score
from tiengow.course.tasks.tapping import Call, Gather, Order, Round, Tap, Winner

__all__ = [
    "Call",
    "Ending",
    "Gather",
    "Judgement",
    "OneMove",
    "Order",
    "Round",
    "Scene",
    "Score",
    "Tap",
    "Task",
    "Winner",
    "beats",
    "equals",
    "lead",
    "makes",
    "named",
    "of_suit",
    "sure",
    "take",
]
