"""From the first throw to the dice game."""

from tiengow.core.tiles import CIVIL
from tiengow.course.tasks import facts
from tiengow.course.tasks.level import Level, Stage
from tiengow.course.tasks.sums import ways_to_throw
from tiengow.course.tasks.tapping import Round, Tap

_THROWS = (
    Level(
        "heaven",
        "Two dice make a throw, and every throw has a name. Two sixes are called Heaven.",
        "Tap Heaven.",
        Tap("5-4 6-6 3-1", facts.named("6-6"), look="dice"),
        "Look for six spots on each die.",
    ),
    Level(
        "red-pips",
        "The spots are called pips. On Chinese dice the 1 and the 4 are red. "
        "Two ones are Earth, and two fours are Man.",
        "Tap Man.",
        Tap("1-1 4-1 5-5 4-4", facts.named("4-4"), look="dice"),
        "Both dice are red, with four pips each.",
    ),
    Level(
        "either-way",
        "Two dice can land in 36 ways. It does not matter which die shows which number: the throw is the same.",
        "How many of the 36 ways give this throw?",
        ways_to_throw("6-5"),
        "The first die could be the 6. What else could it be?",
    ),
    Level(
        "doubles",
        "A double has the same number on both dice, so swapping them changes nothing. That makes doubles rarer.",
        "Tap every throw that can land in only one way.",
        Tap("2-1 3-3 6-4 5-5 4-3 2-2", facts.falls(1), every=True, look="dice"),
        "Look for two dice that match.",
    ),
    Level(
        "civil",
        "The 21 throws form two groups, called suits. "
        "The civil suit has all six doubles, and also 3-1, 6-5, 6-4, 6-1 and 5-1.",
        "Tap every civil throw.",
        Tap("2-2 6-2 6-5 3-1 3-2 5-4", facts.of_suit("civil"), every=True, look="dice"),
        "One is a double, and two are in the list.",
    ),
    Level(
        "military",
        "The other ten throws are the military suit. They take their names from their totals, and rank by them.",
        "Tap every Nine.",
        Tap("6-3 4-4 5-3 5-4 6-4 6-2", facts.named("6-3"), every=True, look="dice"),
        "Add the two dice.",
    ),
    Level(
        "look-alikes",
        "A total alone does not tell you the suit. Two of these make seven, and two make six.",
        "Tap every military throw.",
        Tap("6-1 4-3 4-2 5-1", facts.of_suit("military"), every=True, look="dice"),
        "6-1 and 5-1 are on the civil list.",
    ),
    Level(
        "civil-odds",
        "There are more civil throws than military ones, yet they come up less often. Here are all eleven.",
        "How many of the 36 ways are civil?",
        ways_to_throw(CIVIL),
        "Count one for each double, and two for each of the others.",
    ),
)

_DICE_GAME = (
    Level(
        "suit",
        "One player, the banker, throws first. "
        "The others try to beat that throw, and only throws of the same suit count.",
        "The banker threw two threes. Tap the reply that counts.",
        Tap("6-2 4-4 4-3", facts.of_suit("civil"), given="3-3", look="dice"),
        "The banker threw a double, and doubles are civil.",
    ),
    Level(
        "higher",
        "Throw higher than the banker, and you win a point. Throw lower, and you lose one.",
        "What happens?",
        Round("5-2", "6-2"),
        "Both are military. Compare the totals.",
    ),
    Level(
        "other-suit",
        "A throw of the other suit neither wins nor loses, however grand it is. You throw until the suit matches.",
        "What happens?",
        Round("4-1", "6-6"),
        "Is Heaven of the banker’s suit?",
    ),
    Level(
        "by-name",
        "Civil throws rank by name, not by pips. "
        "The top four are Heaven (6-6), Earth (1-1), Man (4-4) and Harmony (3-1).",
        "What happens?",
        Round("1-1", "6-5"),
        "Only Heaven is above Earth.",
    ),
    Level(
        "tie",
        "Two military throws with the same total are equal, and a tie costs nothing.",
        "What happens?",
        Round("5-3", "6-2"),
        "Add up each throw.",
    ),
    Level(
        "wins-at-once",
        "A banker who throws the top of either suit wins from everyone at once. "
        "Those throws give the game its name: Heaven and Nine.",
        "Tap every throw that wins at once for the banker.",
        Tap("1-1 5-4 6-5 6-6 6-2 6-3", facts.at_once(1), every=True, look="dice"),
        "There is more than one way to throw a Nine.",
    ),
    Level(
        "loses-at-once",
        "A banker who throws the bottom of either suit pays everyone at once. The lowest civil throw is 5-1.",
        "Tap every throw that loses at once for the banker.",
        Tap("1-1 2-1 6-1 3-1 5-1 3-2", facts.at_once(-1), every=True, look="dice"),
        "One is civil. The other is the military throw with the smallest total.",
    ),
)

STAGES = (
    Stage(
        "throws",
        "The throws",
        "Two dice, 21 throws, two suits",
        "6-6",
        _THROWS,
        ("pip", "suit", "rank", "civil", "military"),
        face="dice",
    ),
    Stage(
        "dice-game",
        "The dice game",
        "Beat the banker’s throw",
        "5-4",
        _DICE_GAME,
        ("banker",),
        ("civil single", "military single"),
        face="dice",
    ),
)
