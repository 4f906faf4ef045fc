"""The 32 tiles, and the order of each suit."""

from tiengow.course.tasks import facts
from tiengow.course.tasks.level import Level, Stage
from tiengow.course.tasks.sums import tiles_in_the_box
from tiengow.course.tasks.tapping import Call, Order, Tap

_TILES = (
    Level(
        "from-dice",
        "A tile is a throw laid flat: one die at each end, with no line between them.",
        "Tap the tile that shows this throw.",
        Tap("6-2 5-3 4-4 5-2", facts.named("5-2"), given="5-2", given_look="dice"),
        "Five pips at one end, and two at the other.",
    ),
    Level(
        "red",
        "As on the dice, every 1 and every 4 is red. So are half of the pips of Heaven.",
        "Tap every tile with exactly four red pips.",
        Tap("6-4 4-1 6-6 5-4 3-1 4-2", facts.red(4), every=True),
        "Look for a red 4, with no other red on the tile.",
    ),
    Level(
        "twins",
        "Each civil throw is made into two identical tiles, called twins. Each military throw is made only once.",
        "Tap every tile that has a twin.",
        Tap("6-3 4-4 6-5 2-1 6-1 5-3", facts.twinned, every=True),
        "The doubles are civil, and so are 3-1, 6-5, 6-4, 6-1 and 5-1.",
    ),
    Level(
        "the-box",
        "There are 11 civil throws and 10 military ones.",
        "How many tiles are in the box?",
        tiles_in_the_box(),
        "The civil ones come twice.",
    ),
    Level(
        "pictures",
        "Many names are pictures. The Plum Flower is two blossoms of five petals, and the Bench stands on four legs.",
        "Tap the Bench.",
        Tap("5-5 4-4 2-2 3-1 4-2", facts.named("2-2")),
        "It has four pips in all, one at each corner.",
    ),
    Level(
        "long-threes",
        "One tile does not look like its dice. The Long Threes run down the tile and meet in the middle.",
        "Tap the Long Threes.",
        Tap("4-2 5-1 3-2 3-3 5-3", facts.named("3-3")),
        "Six pips, and none of them red.",
    ),
    Level(
        "heads-and-legs",
        "Tiger’s Head is 6-5. Red Head Ten, Long Leg Seven and Red Mallet Six tell you their totals.",
        "What is this tile called?",
        Call("6-5 6-4 6-1 5-1", "6-1"),
        "Count all its pips.",
    ),
)

_MILITARY = (
    Level(
        "by-total",
        "Military tiles are simple: the higher total wins, from the Nines down to the Three.",
        "Tap them from high to low.",
        Order("4-3 6-3 3-2 6-2"),
        "Add the two ends of each tile.",
    ),
    Level(
        "equals",
        "Military tiles have no twins, but most have an equal: another tile with the same total.",
        "Tap the equal of this Seven.",
        Tap("5-3 6-1 4-3 4-2", facts.equals("5-2"), given="5-2"),
        "It must total seven, and be military.",
    ),
    Level(
        "the-six",
        "The Six and the Three have no equal. Two civil tiles also have six pips, so look closely.",
        "Tap the military Six.",
        Tap("5-1 3-3 4-2 4-1", facts.named("4-2")),
        "One of its ends is a red 4.",
    ),
    Level(
        "equal-loses",
        "Equals look different, but neither beats the other.",
        "Tap every tile that beats this Eight.",
        Tap("5-3 5-4 5-2 6-3", facts.beats("6-2"), every=True, given="6-2"),
        "Only a Nine is higher.",
    ),
    Level(
        "suits-apart",
        "One suit never beats the other. Even the lowest military tile is safe from every civil tile.",
        "Tap the tile that beats the Three.",
        Tap("6-6 6-5 3-2 1-1", facts.beats("2-1"), given="2-1"),
        "Only one of these is military.",
    ),
    Level(
        "sort-the-suits",
        "Tell the suits apart first, and only then count. The doubles are civil, as are 3-1, 6-5, 6-4, 6-1 and 5-1. "
        "The rest are military.",
        "Tap every tile that beats the Six.",
        Tap("6-4 4-3 6-1 4-1 4-4 5-3", facts.beats("4-2"), every=True, given="4-2"),
        "Three of these are civil, so rule them out first.",
    ),
)

_CIVIL = (
    Level(
        "top-four",
        "The civil suit begins with the Big Four: Heaven (6-6), Earth (1-1), Man (4-4) and Harmony (3-1).",
        "Tap them from high to low.",
        Order("4-4 6-6 3-1 1-1"),
        "Heaven is half red, and Earth has two red pips.",
    ),
    Level(
        "not-pips",
        "Civil tiles rank by name. Counting their pips will fool you.",
        "Tap the tile that beats the Plum Flower.",
        Tap("6-5 1-1 6-4", facts.beats("5-5"), given="5-5"),
        "It is one of the Big Four.",
    ),
    Level(
        "four-elements",
        "Next come the Four Elements, which have no red: "
        "Plum Flower (5-5), Long Threes (3-3), Bench (2-2) and Tiger’s Head (6-5).",
        "Tap them from high to low.",
        Order("2-2 6-5 5-5 3-3"),
        "The doubles come first, going down. Then 6-5.",
    ),
    Level(
        "last-three",
        "Last come the Miscellaneous Three: Red Head Ten (6-4), Long Leg Seven (6-1) and Red Mallet Six (5-1).",
        "Tap them from high to low.",
        Order("6-1 5-1 6-4"),
        "Their names end in their totals: ten, seven, six.",
    ),
    Level(
        "the-joins",
        "A tile beats those after it in its own group, and every tile of a later group.",
        "Tap every tile that beats the Bench.",
        Tap("6-5 3-1 6-4 3-3 5-1", facts.beats("2-2"), every=True, given="2-2"),
        "The Bench is the third of the Four Elements.",
    ),
    Level(
        "twins-tie",
        "To beat a tile you must rank higher. Being equal is not enough.",
        "Tap every tile that beats Man.",
        Tap("4-4 5-5 1-1 3-1 6-6", facts.beats("4-4"), every=True, given="4-4"),
        "Man is third.",
    ),
    Level(
        "whole-suit",
        "Now the groups are shuffled together.",
        "Tap them from high to low.",
        Order("6-5 2-2 1-1 6-1 5-5 3-1"),
        "Find the Big Four first, then the Four Elements.",
    ),
)

STAGES = (
    Stage("tiles", "The tiles", "From 21 throws to 32 tiles", "6-6 6-6", _TILES, ("tile", "twin")),
    Stage(
        "military", "The military suit", "Six ranks, known by total", "6-3 5-3", _MILITARY, chart=("military single",)
    ),
    Stage("civil", "The civil suit", "Eleven ranks, known by name", "1-1 4-4", _CIVIL, chart=("civil single",)),
)
