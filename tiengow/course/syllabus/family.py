"""The related games: only what differs from Hong Kong play."""

from tiengow.course.tasks import facts
from tiengow.course.tasks.level import Level, Stage
from tiengow.course.tasks.playing import OneMove, sure, take
from tiengow.course.tasks.scene import Scene
from tiengow.course.tasks.sums import Score
from tiengow.course.tasks.tapping import Gather, Order, Tap, Winner

_FOLLOW = "Win the trick if you can. If not, discard."
_PAN = "pan-1610"
_BONE = "bone-tiles"
_BAGCHEN = "bagchen"
_DAALUU = "daaluu"
_KHOROL = "khorol"
_RED = "red-civil"

_PAN_LEVELS = (
    Level(
        "heavens-nines",
        "In Pan Zhiheng’s game, as we reconstruct it, two Heavens cross the suits to beat two Nines.",
        _FOLLOW,
        OneMove(Scene(("6-3 5-4 | - | - | ?",), "||| 6-6 6-6 1-1 1-1", rules=_PAN), take()),
        "In Hong Kong nothing beats the Nines. Here one pair does.",
    ),
    Level(
        "heavens-supreme",
        "Even a led Supreme is not safe from the Heavens.",
        "Who takes this trick?",
        Winner(Scene(("4-2 2-1 | 6-3 5-4 | 1-1 1-1 | 6-6 6-6",), rules=_PAN)),
        "Look for the Heaven pair.",
    ),
    Level(
        "no-further",
        "Our source names only those two victims, so we rule that the Heavens beat no other military pair.",
        "Who takes this trick?",
        Winner(Scene(("4-1 3-2 | 6-2 5-3 | 6-6 6-6 | 5-2 4-3",), rules=_PAN)),
        "The Nines were never played.",
    ),
    Level(
        "pairs-at-most",
        "There are no triples or quadruples, so even a whole family gives only pairs.",
        "Find every set in this hand.",
        Gather("1-1 1-1 6-5 6-2 5-3", every=True, rules=_PAN),
        "One civil pair, one military pair and two mixed pairs.",
    ),
    Level(
        "most-stacks",
        "We rule that each stack is a point. The hand goes to the player with most, whoever takes the last trick.",
        "This is the last trick. Who wins the hand?",
        Winner(Scene(("2-2 | 4-4 | 6-3 | 6-1",), stacks=(1, 1, 4, 1), rules=_PAN), hand=True),
        "Count the stacks.",
    ),
)

_BONE_LEVELS = (
    Level(
        "one-suit",
        "In bone tiles the singles form one suit. "
        "We rule that it runs through the civil tiles and then the military ones.",
        "Tap them from high to low.",
        Order("6-3 5-1 4-4 4-1", _BONE),
        "Even the lowest civil tile is above a Nine.",
    ),
    Level(
        "cross",
        "So a civil tile can take a military lead.",
        _FOLLOW,
        OneMove(Scene(("5-4 | - | - | ?",), "||| 6-1 6-3 6-2 2-1", rules=_BONE), take()),
        "You hold one civil tile.",
    ),
    Level(
        "one-order",
        "Pairs form one order too. We put the Supreme first, led or not, then the civil pairs, then the military.",
        "Who takes this trick?",
        Winner(Scene(("6-3 5-4 | 6-6 6-6 | 1-1 1-1 | 4-2 2-1",), rules=_BONE)),
        "Which pair comes first in that order?",
    ),
    Level(
        "no-mixed",
        "Our reconstruction has no mixed pairs, and the game has no triples or quadruples.",
        "Tap every set.",
        Tap("6-6 6-3 | 6-2 5-3 | 1-1 6-2 | 2-2 2-2", facts.makes(rules=_BONE), every=True),
        "A Heaven with a Nine is not a set here.",
    ),
    Level(
        "score",
        "There is no par and there are no debts: your score is your stacks.",
        "How many points does South win?",
        Score(Scene(("4-4 | - | - | -",), stacks=(1, 3, 2, 1), rules=_BONE), 1),
        "Losing the last trick costs nothing.",
    ),
)

_CARD_LEVELS = (
    Level(
        "colours",
        "No tiles? Use 32 playing cards. In this pack the red cards are civil and the black cards are military.",
        "Tap every civil card.",
        Tap("4-4 6-3 5-5 5-2 6-1", facts.of_suit("civil"), every=True, look=_RED),
        "Look for red. A heart and its diamond are twins, so we draw both signs on each.",
    ),
    Level(
        "order",
        "The usual order of cards, with the ace high, is the order of each suit. There are no names to learn.",
        "Tap them from high to low.",
        Order("3-1 6-6 6-5 1-1", look=_RED),
        "Ace, king, queen, and then the numbers.",
    ),
    Level(
        "colours-apart",
        "The rules have not changed: one colour never beats the other.",
        "Who takes this trick?",
        Winner(Scene(("4-1 | 6-6 | 5-2 | 4-3",)), look=_RED),
        "A black card was led, and a tie goes to the earlier play.",
    ),
    Level(
        "families",
        "A family is all four cards of one rank: the aces, kings, queens or tens.",
        "Choose a mixed pair.",
        Gather("6-6 1-1 5-5 6-2 5-2", ("mixed pair",), look=_RED),
        "One red card and one black card of the same rank.",
    ),
    Level(
        "other-pack",
        "Another pack turns the colours round: black is civil, and kings are high. "
        "Its Six and Three are the 10♦ and the 8♥.",
        "Choose the Supreme.",
        Gather("3-1 6-2 4-2 4-1 2-1", ("Supreme",), look="black-civil"),
        "Both cards are red.",
    ),
)

_BAGCHEN_LEVELS = (
    Level(
        "equal-ranks",
        "Bagchen calls the suits sky (civil) and earth (military). "
        "Three sky tiles, 5-5, 3-3 and 2-2, are “sisters” and rank equal.",
        "Who takes this trick?",
        Winner(Scene(("6-1 | 2-2 | 5-5 | 3-3",), rules=_BAGCHEN, throws="6-2")),
        "In a tie the earlier play stands.",
    ),
    Level(
        "horses",
        "Horses are new sets. The stallion, 4-3 with 4-2, beats the mare, 4-1 with 2-1.",
        _FOLLOW,
        OneMove(Scene(("4-1 2-1 | - | - | ?",), "||| 6-3 5-4 5-2 4-3 4-2", rules=_BAGCHEN, throws="5-5"), take()),
        "East led the mare, and only a horse beats a horse.",
    ),
    Level(
        "points",
        "At each deal, a throw of the dice names the point tiles. "
        "Like the Supreme, they win when led, and otherwise beat nothing.",
        "The dice named 6-6. Who takes this trick?",
        Winner(Scene(("3-1 | 6-6 | 4-4 | 5-5",), rules=_BAGCHEN, throws="6-6")),
        "In this hand 6-6 is a point tile, and it was not led.",
    ),
    Level(
        "passport",
        "Six stacks earn a passport, which limits your leads. "
        "A weak single is the last resort, for a hand with no set and nothing unbeatable.",
        "You have a passport. Make a lead that is allowed.",
        OneMove(Scene(hands="6-6 6-4 5-2 4-1 |||", stacks=(6, 2, 2, 2), rules=_BAGCHEN, throws="5-5"), sure()),
        "Which of your tiles can nothing beat?",
    ),
    Level(
        "jump",
        "Par is six, and there is no banker’s factor. "
        "Ending the hand with point tiles is a jump. It multiplies the debts by 2 for one point, 4 for two, and so on.",
        "The dice named 5-5, and only this last lead was a point. How many chips does South lose?",
        Score(Scene(("5-5 | - | - | -",), stacks=(5, 3, 4, 3), rules=_BAGCHEN, throws="5-5"), 1),
        "Count up to six. One point was led, so double it.",
    ),
)

_DAALUU_LEVELS = (
    Level(
        "pips",
        "Daaluu has no suits, and here at last you do count pips: more pips rank higher.",
        "Tap them from high to low.",
        Order("1-1 6-5 5-4 4-4", _DAALUU),
        "Earth, with its two pips, is now the lowest tile of all.",
    ),
    Level(
        "equal-pips",
        "Tiles with the same number of pips are equal, so the earlier one stands.",
        "Who takes this trick?",
        Winner(Scene(("4-3 | 6-4 | 5-5 | 1-1",), rules=_DAALUU)),
        "Two tiles have ten pips. Which came first?",
    ),
    Level(
        "identical",
        "There are 64 tiles, and a set must be identical tiles. Equal pips are not enough.",
        "Tap every set.",
        Tap("6-3 5-4 | 5-2 5-2 | 6-6 6-3 | 3-3 3-3 3-3", facts.makes(rules=_DAALUU), every=True),
        "The tiles must look exactly alike.",
    ),
    Level(
        "must-beat",
        "There is no ducking: a player who can beat must.",
        "Make a move that Daaluu allows.",
        OneMove(Scene(("5-4 | 4-1 | 3-2 | ?",), "||| 6-6 1-1 4-4 2-1", rules=_DAALUU), take()),
        "Does any of your tiles have more than nine pips?",
    ),
    Level(
        "score",
        "A hand has sixteen stacks, and the player with most wins. We rule that you score your stacks, less four.",
        "How many points does South win?",
        Score(Scene(("4-4 | - | - | -",), stacks=(2, 7, 3, 3), rules=_DAALUU), 1),
        "Par is four.",
    ),
)

_KHOROL_LEVELS = (
    Level(
        "order",
        "Khorol’s tiles have pictures, and there is one suit. We print each tile’s place on it: 1st is the highest.",
        "Tap them from high to low.",
        Order("Tiger Khorol Pig Rat", _KHOROL),
        "Size does not count: the Rat is 6th, and the Tiger 8th.",
    ),
    Level(
        "twins",
        "Everyone gives one tile, and the highest takes the trick. Of two that are equal, the earlier stands.",
        "Who takes this trick?",
        Winner(Scene(("Horse | Ox | Ox | Dragon",), rules=_KHOROL)),
        "Which Ox came first?",
    ),
    Level(
        "identical",
        "You may lead two, three or four tiles together, if they are identical.",
        "Tap every set.",
        Tap("Rat Ox | Goat Goat | Dog Dog Pig | Khas Khas Khas", facts.makes(rules=_KHOROL), every=True),
        "The pictures must all be the same.",
    ),
    Level(
        "beat-a-pair",
        "Only a higher pair beats a pair. Two high tiles that differ beat nothing.",
        _FOLLOW,
        OneMove(Scene(("Snake Snake | - | - | ?",), "||| Khorol Norov Tiger Tiger Goat Goat", rules=_KHOROL), take()),
        "Which of your pairs ranks above the Snakes?",
    ),
    Level(
        "most-stacks",
        "A trick wins one stack for each tile led. The most stacks win the hand, whoever takes the last trick.",
        "This is the last trick. Who wins the hand?",
        Winner(Scene(("Rabbit | Monkey | Sengi | Dog",), stacks=(3, 6, 3, 2), rules=_KHOROL), hand=True),
        "Count each player’s stacks.",
    ),
)

STAGES = (
    Stage("pan-1610", "Pan Zhiheng’s game", "Heavens that cross the suits", "6-6 6-6", _PAN_LEVELS, rules=_PAN),
    Stage(
        "bone-tiles", "Bone tiles", "One suit for every tile", "5-1 6-3", _BONE_LEVELS, chart=("single",), rules=_BONE
    ),
    Stage(
        "cards",
        "With playing cards",
        "The same game, another face",
        "6-6 6-3",
        _CARD_LEVELS,
        chart=("civil single", "military single"),
        face=_RED,
    ),
    Stage(
        "bagchen",
        "Bagchen",
        "Tibet: horses and passports",
        "4-3 4-2",
        _BAGCHEN_LEVELS,
        ("passport", "jump", "horse"),
        ("sky single", "earth single"),
        _BAGCHEN,
    ),
    Stage("daaluu", "Daaluu", "Mongolia: more pips win", "6-5 5-5", _DAALUU_LEVELS, rules=_DAALUU),
    Stage("khorol", "Khorol", "Mongolia: pictures for pips", "Khorol Rat", _KHOROL_LEVELS, (), ("single",), _KHOROL),
)
