"""Tricks of one tile: judging them, then playing them."""

from tiengow.course.tasks.level import Level, Stage
from tiengow.course.tasks.playing import OneMove, sure, take
from tiengow.course.tasks.scene import Scene
from tiengow.course.tasks.tapping import Winner

_SINGLES_ONLY = "largest_set=1"
_CHART = ("civil single", "military single")

_WHO_WINS = (
    Level(
        "highest",
        "Four players each put down a tile, in turn. That is a trick. "
        "The first tile is the lead, and the highest tile of its suit wins.",
        "Who takes this trick?",
        Winner(Scene(("4-1 | 5-2 | 6-3 | 6-2",))),
        "All four are military, so find the highest total.",
    ),
    Level(
        "by-name",
        "The tiles are shuffled face down, and four players take eight each. "
        "A tile played on its own is a single. Among civil singles, remember to go by name.",
        "Who takes this trick?",
        Winner(Scene(("6-4 | 5-5 | 6-5 | 1-1",))),
        "One of them is among the Big Four.",
    ),
    Level(
        "wrong-suit",
        "The lead decides the suit. A tile that cannot win is a discard: at a real table it goes face down.",
        "Who takes this trick?",
        Winner(Scene(("3-2 | 4-3 | 6-6 | 1-1",))),
        "East led a military tile.",
    ),
    Level(
        "tie",
        "Turns pass to the right, or counter-clockwise: East, South, West, North. "
        "When two tiles are equal, the one that came first stays ahead.",
        "Who takes this trick?",
        Winner(Scene(("4-2 | 6-2 | 4-1 | 5-3",))),
        "There are two Eights. Which came first?",
    ),
    Level(
        "lead-holds",
        "If nobody beats the lead, it wins, however low it is.",
        "Who takes this trick?",
        Winner(Scene(("5-1 | 6-3 | 5-1 | 5-4",))),
        "Is any reply both civil and higher?",
    ),
    Level(
        "any-leader",
        "The winner piles the four tiles into a stack and leads the next trick. So East does not always go first.",
        "West leads. Who takes this trick?",
        Winner(Scene(("4-4 | 5-4 | 2-2 | 4-4",), leader=2)),
        "Read the trick in the order it was played.",
    ),
)

_SINGLES = (
    Level(
        "beat",
        "Now you play. The tiles that you hold, below the table, are your hand. ★ marks the best play so far, "
        "and 莊 marks the banker, who led the first trick.",
        "Choose a tile that wins, and play it face up.",
        OneMove(Scene(("4-3 | - | - | ?",), "||| 6-4 2-2 5-4 4-1"), take()),
        "East led a Seven. You need a higher military tile.",
    ),
    Level(
        "discard",
        "If you cannot win, you must still give a tile. Any tile will do, of either suit, and nobody sees it.",
        "Win the trick if you can. If not, discard.",
        OneMove(Scene(("1-1 | - | - | ?",), "||| 5-5 6-5 6-3 3-2"), take()),
        "Only Heaven beats Earth.",
    ),
    Level(
        "best-so-far",
        "Beating the lead is not enough. You must beat the best play so far.",
        "Win the trick if you can. If not, discard.",
        OneMove(Scene(("6-4 | 3-1 | - | ?",), "||| 4-4 5-5 2-2 6-2"), take()),
        "You have to beat Harmony.",
    ),
    Level(
        "equal",
        "A tile that only equals the best cannot go face up.",
        "Win the trick if you can. If not, discard.",
        OneMove(Scene(("4-1 | - | 6-2 | ?",), "||| 6-6 6-1 5-3 5-2"), take()),
        "Do you hold a Nine?",
    ),
    Level(
        "cheaply",
        "When you are last to play, nobody can overtake you, so save your high tiles.",
        "Win with the lowest tile that will do.",
        OneMove(Scene(("6-5 | - | - | ?",), "||| 6-6 3-1 2-2 6-4 4-2"), take(cheaply=True)),
        "Which tile comes just above Tiger’s Head?",
    ),
    Level(
        "duck",
        "You never have to win. Discarding when you could have won is called ducking.",
        "Duck: keep Heaven for later.",
        OneMove(Scene(("4-4 | - | - | ?",), "||| 6-6 6-1 5-2 3-2"), take(keep="6-6")),
        "Choose any other tile, and discard it.",
    ),
    Level(
        "lead",
        "When the lead is yours, you may choose any tile, and it always goes face up.",
        "Lead a tile that cannot be beaten.",
        OneMove(Scene(hands="1-1 5-5 6-5 5-4 6-2 |||", rules=_SINGLES_ONLY), sure()),
        "The top of a suit can be equalled, but never beaten.",
    ),
)

STAGES = (
    Stage(
        "who-wins",
        "Who wins?",
        "Judge a trick of four tiles",
        "5-5 1-1",
        _WHO_WINS,
        ("trick", "lead", "single", "discard", "stack"),
        _CHART,
    ),
    Stage("singles", "Single tiles", "Beat, discard or duck", "5-4", _SINGLES, ("hand", "duck"), _CHART),
)
