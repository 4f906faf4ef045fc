"""Tricks of two, three and four tiles."""

from tiengow.course.tasks import facts
from tiengow.course.tasks.level import Level, Stage
from tiengow.course.tasks.playing import OneMove, lead, sure, take
from tiengow.course.tasks.scene import Scene
from tiengow.course.tasks.sums import stacks_won
from tiengow.course.tasks.tapping import Gather, Order, Tap, Winner

_FOLLOW = "Win the trick if you can. If not, discard."
_PAIR_KINDS = ("civil pair", "military pair", "mixed pair")
_BIG_KINDS = ("civil triple", "military triple", "quadruple")

_PAIRS = (
    Level(
        "civil",
        "Some tiles may be led together, as a set. The simplest is a civil pair: two identical tiles, or twins.",
        "Choose a civil pair.",
        Gather("4-4 5-5 6-4 5-5 6-1", ("civil pair",)),
        "Two of these are the same.",
    ),
    Level(
        "military",
        "A military pair is two equals: military tiles with the same total, such as both Nines.",
        "Choose a military pair.",
        Gather("6-3 6-2 5-2 4-1 5-3", ("military pair",)),
        "They look different, but have the same total.",
    ),
    Level(
        "beat",
        "When a pair is led, everyone gives two tiles. Pairs rank as their tiles do.",
        _FOLLOW,
        OneMove(Scene(("3-3 3-3 | - | - | ?",), "||| 3-1 3-1 6-5 6-5 6-4"), take()),
        "You hold two pairs. One ranks above the Long Threes.",
    ),
    Level(
        "two-stacks",
        "A stack is one tile from each player, so a bigger trick makes more stacks.",
        "How many stacks does South take?",
        stacks_won(Scene(("4-1 3-2 | 5-2 4-3 | - | -",))),
        "Eight tiles are piled in fours.",
    ),
    Level(
        "not-a-pair",
        "Two high tiles are not a pair. When you discard, though, any two tiles will do.",
        _FOLLOW,
        OneMove(Scene(("6-1 6-1 | - | - | ?",), "||| 6-6 1-1 6-4 5-1 2-2"), take()),
        "Do you hold any twins?",
    ),
    Level(
        "suits-apart",
        "As with singles, one suit never beats the other.",
        "Who takes this trick?",
        Winner(Scene(("4-1 3-2 | 6-6 6-6 | 1-1 1-1 | 6-2 5-3",))),
        "East led a military pair.",
    ),
    Level(
        "split",
        "You may split a pair and play one tile of it. Often it is better kept whole.",
        "Win this trick without splitting your pair.",
        OneMove(Scene(("2-2 | - | - | ?",), "||| 4-4 4-4 3-3 6-5 5-2"), take(keep="4-4 4-4")),
        "Another tile also beats the Bench.",
    ),
)

_MIXED_PAIRS = (
    Level(
        "heaven-nine",
        "Heaven and the Nines belong together, as a family. One Heaven with one Nine makes a mixed pair.",
        "Choose a mixed pair.",
        Gather("6-6 5-5 5-4 6-2 4-1", ("mixed pair",)),
        "Heaven and a Nine: the name of the game.",
    ),
    Level(
        "families",
        "There are three more families: Earth with the Eights, Man with the Sevens, and Harmony with the Fives. "
        "Their sets rank in that order, below Heaven’s.",
        "Tap every mixed pair.",
        Tap("1-1 5-3 | 4-4 6-2 | 3-1 3-2 | 5-5 4-1 | 4-4 4-3", facts.makes("mixed pair"), every=True),
        "The Plum Flower has no family.",
    ),
    Level(
        "order",
        "Mixed pairs rank in the order of their families.",
        "Tap them from high to low.",
        Order("4-4 5-2 | 3-1 4-1 | 6-6 6-3 | 1-1 6-2"),
        "Look only at the civil tile of each.",
    ),
    Level(
        "own-kind",
        "Civil, military and mixed pairs are three different kinds. A set is beaten only by its own kind.",
        "Who takes this trick?",
        Winner(Scene(("3-1 4-1 | 4-4 4-3 | 6-6 6-6 | 6-3 5-4",))),
        "Which reply is a mixed pair?",
    ),
    Level(
        "beat",
        "To beat a mixed pair, you need one from a higher family.",
        _FOLLOW,
        OneMove(Scene(("4-4 5-2 | - | - | ?",), "||| 6-6 1-1 3-1 5-3 3-2"), take()),
        "Heaven has no Nine here. What about Earth?",
    ),
    Level(
        "either-equal",
        "Earth makes a mixed pair with either Eight, and those two pairs are equal.",
        _FOLLOW,
        OneMove(Scene(("1-1 6-2 | - | - | ?",), "||| 1-1 5-5 6-3 5-3"), take()),
        "Only Heaven with a Nine is higher.",
    ),
    Level(
        "every-pair",
        "One tile can belong to more than one pair.",
        "Find every pair in this hand.",
        Gather("4-4 4-4 6-5 6-2 5-2 4-3", _PAIR_KINDS, every=True),
        "One civil, one military, and two mixed.",
    ),
)

_SUPREME = (
    Level(
        "find",
        "The Six and the Three are feeble apart. Together they make a pair like no other: the Supreme.",
        "Choose the Supreme.",
        Gather("5-1 4-2 4-1 3-2 2-1", ("Supreme",)),
        "It is 4-2 with 2-1.",
    ),
    Level(
        "led",
        "When the Supreme is led, nothing can beat it.",
        "Who takes this trick?",
        Winner(Scene(("4-2 2-1 | 6-6 6-6 | 6-3 5-4 | 1-1 6-2",))),
        "Look at what East led.",
    ),
    Level(
        "not-led",
        "The Supreme has its power only when it is led. As a reply, it beats nothing at all.",
        _FOLLOW,
        OneMove(Scene(("4-1 3-2 | - | - | ?",), "||| 6-4 6-1 4-2 2-1"), take()),
        "Do you hold a military pair above the Fives?",
    ),
    Level(
        "apart",
        "On their own, the Six and the Three are ordinary low military tiles.",
        "Who takes this trick?",
        Winner(Scene(("2-1 | 4-2 | 5-2 | 4-1",))),
        "Compare the totals.",
    ),
    Level(
        "keep",
        "The Supreme is worth two stacks if you can get the lead. Do not throw half of it away.",
        "Discard without spoiling the Supreme.",
        OneMove(Scene(("6-6 6-3 | - | - | ?",), "||| 5-5 6-5 5-3 4-2 2-1"), take(keep="4-2 2-1")),
        "Your lowest tiles are the ones to keep.",
    ),
    Level(
        "lead",
        "You have won the lead at last.",
        "Lead a pair that cannot be beaten.",
        OneMove(Scene(hands="1-1 1-1 5-2 4-3 4-2 2-1 |||", rules="largest_set=2"), sure(2)),
        "Someone may hold both Heavens, or both Nines.",
    ),
)

_TRIPLES = (
    Level(
        "civil",
        "Three tiles of one family make a triple. A civil triple has both civil tiles and one military tile.",
        "Choose a civil triple.",
        Gather("1-1 1-1 5-5 6-3 6-2 4-3", ("civil triple",)),
        "Earth goes with the Eights.",
    ),
    Level(
        "military",
        "A military triple has one civil tile and both military tiles.",
        "Choose a military triple.",
        Gather("6-6 4-4 6-2 5-3 5-2 4-3", ("military triple",)),
        "Which military pair has its civil tile here?",
    ),
    Level(
        "one-family",
        "A pair and a stray tile are not a triple. All three must come from one family.",
        "Tap every triple.",
        Tap("5-5 5-5 4-1 | 3-1 4-1 3-2 | 6-6 6-2 5-3 | 4-4 4-4 5-2", facts.makes(), every=True),
        "Heaven with Nines, Earth with Eights, Man with Sevens, Harmony with Fives.",
    ),
    Level(
        "make-up",
        "A military triple has one civil tile and two military. It is another kind: "
        "a triple beats only one of the same make-up.",
        "Who takes this trick?",
        Winner(Scene(("3-1 3-1 4-1 | 6-6 6-3 5-4 | 1-1 6-2 5-3 | 4-4 4-4 5-2",))),
        "East led two civil tiles and one military.",
    ),
    Level(
        "choose-three",
        "With a whole family in your hand, you can make either kind of triple.",
        _FOLLOW,
        OneMove(Scene(("4-4 5-2 4-3 | - | - | ?",), "||| 1-1 1-1 6-4 6-2 5-3"), take()),
        "Match the make-up of East’s lead.",
    ),
    Level(
        "quadruple",
        "All four tiles of a family make a quadruple. Two pairs from different families do not.",
        "Choose a quadruple.",
        Gather("6-6 6-6 3-1 3-1 5-2 4-3 4-1 3-2", ("quadruple",)),
        "Which twins have both of their military tiles?",
    ),
    Level(
        "quadruple-trick",
        "A quadruple wins four stacks, half of all there are. Only a higher family’s quadruple beats it.",
        "Who takes this trick?",
        Winner(Scene(("3-1 3-1 4-1 3-2 | 6-6 6-6 1-1 1-1 | 4-4 4-4 5-2 4-3 | 6-3 5-4 6-2 5-3",))),
        "Two of these are not quadruples.",
    ),
    Level(
        "part",
        "You may lead just part of a larger set, and keep the rest.",
        "Lead a mixed pair.",
        OneMove(Scene(hands="6-6 6-6 2-2 6-3 5-4 4-1 |||"), lead("mixed pair")),
        "Take one civil and one military tile from your quadruple.",
    ),
)

STAGES = (
    Stage(
        "pairs",
        "Pairs",
        "Twins and equals, led together",
        "5-5 5-5",
        _PAIRS,
        ("set", "pair"),
        ("civil single", "military pair"),
    ),
    Stage(
        "mixed-pairs", "Mixed pairs", "The four families", "6-6 5-4", _MIXED_PAIRS, ("mixed", "family"), ("mixed pair",)
    ),
    Stage("supreme", "The Supreme", "Unbeatable, but only when led", "4-2 2-1", _SUPREME, ("Supreme",)),
    Stage(
        "triples",
        "Triples and quadruples",
        "Three or four of a family",
        "1-1 1-1 6-2",
        _TRIPLES,
        ("triple", "quadruple"),
        _BIG_KINDS,
    ),
)
