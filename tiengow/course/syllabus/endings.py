"""Winning the last trick, and planning a whole hand towards it."""

from functools import partial

from tiengow.course.tasks import facts
from tiengow.course.tasks.ending import Ending
from tiengow.course.tasks.level import Level, Stage
from tiengow.course.tasks.playing import OneMove, sure, take
from tiengow.course.tasks.scene import Scene
from tiengow.course.tasks.tapping import Gather, Tap, Winner

_WIN = "Win the hand."
_CHART = ("civil single", "military single")

_LAST_TRICK = (
    Level(
        "wins-the-hand",
        "Playing out everyone’s tiles is playing a hand. Whoever takes the last trick wins the hand.",
        "This is the last trick. Who wins the hand?",
        Winner(Scene(("2-2 | 4-4 | 6-3 | 6-1",), stacks=(4, 1, 1, 1)), hand=True),
        "Ignore the stacks, and judge the trick.",
    ),
    Level(
        "early-death",
        "There is a catch, called early death. If the last trick is a single, a player with no stack cannot win it.",
        "This is the last trick. Who wins the hand?",
        Winner(Scene(("6-4 | 3-3 | 6-6 | 5-2",), stacks=(3, 2, 0, 2)), hand=True),
        "West has no stack.",
    ),
    Level(
        "your-death",
        "Early death spares no tile, however high.",
        "Make your last move.",
        OneMove(Scene(("4-1 | - | - | ?",), "||| 6-3", (3, 2, 2, 0)), take()),
        "How many stacks do you have?",
    ),
    Level(
        "last-pair",
        "Early death applies only to a single. A last trick of two or more tiles is open to everyone.",
        "Make your last move.",
        OneMove(Scene(("2-2 2-2 | - | - | ?",), "||| 5-5 5-5", (2, 2, 2, 0)), take()),
        "This last trick is a pair.",
    ),
    Level(
        "stack-in-time",
        "So take a stack while there is time. For practice, everyone’s tiles are shown.",
        _WIN,
        Ending(Scene(("4-1 | 6-1 | 5-1 | ?",), "4-4 | 5-5 | 6-4 | 6-6 5-2", (2, 2, 2, 0))),
        "Heaven is no use at the end unless you have a stack.",
    ),
    Level(
        "save-the-best",
        "Once you have a stack, losing a trick costs little. It is the last one that counts.",
        _WIN,
        Ending(Scene(hands="6-6 6-4 | 4-4 3-3 | 5-2 4-1 | 6-2 3-2", stacks=(2, 2, 1, 1))),
        "Which tile do you want to be holding at the end?",
    ),
    Level(
        "wait-for-the-pair",
        "With no stack, you can still win by ending on a set. Look at what East will lead next.",
        _WIN,
        Ending(Scene(("5-5 | 6-1 | 6-4 | ?",), "3-3 3-3 | 6-6 6-2 | 1-1 5-2 | 4-4 4-4 2-1", (2, 2, 1, 0))),
        "Duck, and keep your pair whole.",
    ),
)

_HEAVENS_GONE = Scene(
    ("6-6 | - | - | -", "5-5 | 6-6 | - | -", "- | 4-3 | 6-3 | -"), "|| 1-1 3-1 6-5 6-2 4-1 |", rules="largest_set=1"
)
_COUNTING = Scene(("4-4 4-4 | - | - | -", "6-4 | 6-6 | - | -"), "| 1-1 5-5 6-1 5-2 3-2 ||")

_WHOLE_HAND = (
    Level(
        "sort",
        "Each player is dealt eight tiles, and the banker leads. First, see what sets you hold.",
        "Find every set in this hand.",
        Gather("6-4 1-1 2-1 5-3 6-4 5-5 4-2 4-3", every=True),
        "There are three, and each has two tiles.",
    ),
    Level(
        "opening",
        "A lead that nobody can beat is a sure winner. Remember that nobody else can have a tile that you hold.",
        "Lead a sure winner of two tiles.",
        OneMove(Scene(hands="6-6 1-1 1-1 3-3 3-3 6-1 5-2 4-3 |||"), sure(2)),
        "You hold one Heaven, so nobody has the Heaven pair.",
    ),
    Level(
        "unseen",
        "A tile is unseen if you have neither held it nor seen it face up. Other players’ discards stay unseen.",
        "Tap every unseen tile that beats your Plum Flower.",
        Tap("6-6 1-1 4-4 3-1 3-3", partial(facts.threatens, _COUNTING, "5-5"), every=True, scene=_COUNTING),
        "There are two of each civil tile. Have you seen both?",
    ),
    Level(
        "promoted",
        "As high tiles go, lower ones become sure winners.",
        "Lead a single that is now a sure winner.",
        OneMove(_HEAVENS_GONE, sure()),
        "Both Heavens have been played, but only one Nine.",
    ),
    Level(
        "end-on-a-set",
        "A set is hard to beat, so it makes a good last trick. But you need the lead to play it.",
        _WIN,
        Ending(Scene(("5-2 | 6-1 | 6-4 | ?",), "6-6 4-4 | 3-3 3-2 | 1-1 4-2 | 5-1 5-1 6-2", (2, 1, 1, 1))),
        "Take this trick, and then look at who holds a pair.",
    ),
    Level(
        "lose-early",
        "Most hands have a tile that must lose. Give it up while you can still win the lead back.",
        _WIN,
        Ending(Scene(hands="6-6 6-1 6-2 | 4-4 5-5 3-3 | 6-5 5-2 4-1 | 6-4 4-3 3-2", stacks=(2, 1, 1, 1))),
        "If the Long Leg Seven is your last tile, it loses.",
    ),
    Level(
        "eight-tiles",
        "Now a whole hand, with the others’ tiles hidden. You are the banker, and your tiles are good.",
        _WIN,
        Ending(
            Scene(
                hands="6-6 6-6 4-4 2-2 6-1 6-3 5-3 3-2 | 4-4 3-1 3-1 5-5 6-4 5-1 6-2 5-2 | "
                "1-1 1-1 3-3 2-2 6-5 6-5 6-4 5-1 | 5-5 3-3 6-1 5-4 4-3 4-2 4-1 2-1"
            ),
            open=False,
        ),
        "Lead your low tiles first. Keep the Heavens and the Nine to win the lead back, and to end with.",
    ),
)

STAGES = (
    Stage(
        "last-trick",
        "The last trick",
        "The one that wins the hand",
        "6-6",
        _LAST_TRICK,
        ("early death",),
        _CHART,
    ),
    Stage(
        "whole-hand",
        "A whole hand",
        "Count tiles and plan the end",
        "4-4 6-5 5-2",
        _WHOLE_HAND,
        ("sure winner", "unseen"),
        _CHART,
    ),
)
