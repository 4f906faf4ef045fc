"""Scoring, from a plain debt to a slam, and the rules that houses differ on."""

from tiengow.course.tasks import facts
from tiengow.course.tasks.ending import Ending
from tiengow.course.tasks.level import Level, Stage
from tiengow.course.tasks.playing import OneMove, take
from tiengow.course.tasks.scene import Scene
from tiengow.course.tasks.sums import Score
from tiengow.course.tasks.tapping import Tap, Winner

EAST, SOUTH, WEST, NORTH = range(4)
_CIVIL_SUPREME = "civil_supreme=yes"


def _ordinary_hand(stacks: tuple[int, ...], winner: int, term: int = 1, rules: str = "hong-kong") -> Scene:
    """A hand that ends with these stacks, on an ordinary single."""
    before = list(stacks)
    before[winner] -= 1
    last = " | ".join("4-4" if seat == winner else "-" for seat in range(len(stacks)))
    return Scene((last,), stacks=tuple(before), leader=winner, term=term, rules=rules)


_SCORING = (
    Level(
        "debt",
        "Four stacks is called par. Each loser owes the winner a debt: one point for each stack short of par.",
        "How many points does South lose?",
        Score(_ordinary_hand((2, 1, 2, 3), NORTH), SOUTH),
        "Count up from South’s stacks to four.",
    ),
    Level(
        "against-par",
        "The last trick decides who wins, not the stacks. A loser with more stacks than the winner may still owe.",
        "How many points does West lose?",
        Score(_ordinary_hand((1, 2, 3, 2), NORTH), WEST),
        "Compare West’s stacks with par, not with the winner’s.",
    ),
    Level(
        "empty-hand",
        "A loser with no stack at all owes five points instead of four.",
        "How many points does West lose?",
        Score(_ordinary_hand((3, 3, 0, 2), NORTH), WEST),
        "West has no stack.",
    ),
    Level(
        "par",
        "Reaching par is the next best thing to winning.",
        "How many points does South lose?",
        Score(_ordinary_hand((1, 4, 1, 2), NORTH), SOUTH),
        "How far short of four is South?",
    ),
    Level(
        "above-par",
        "A loser above par is paid by the winner: one point for each stack over four.",
        "How many points does South win?",
        Score(_ordinary_hand((0, 6, 0, 2), NORTH), SOUTH),
        "Count only the stacks above par.",
    ),
    Level(
        "winner",
        "The winner collects from each of the three others.",
        "How many points does North win?",
        Score(_ordinary_hand((4, 1, 0, 3), NORTH), NORTH),
        "Work out the three debts. One of them is nothing.",
    ),
)

_BANKER = (
    Level(
        "pays-double",
        "Everyone throws two dice, and the highest is the first banker. "
        "The banker, marked 莊, leads the first trick, and pays double what anyone else would owe.",
        "How many points does East lose?",
        Score(_ordinary_hand((1, 2, 2, 3), NORTH), EAST),
        "Find the debt, then double it.",
    ),
    Level(
        "collects-double",
        "When the banker wins the hand, every loser pays double.",
        "How many points does West lose?",
        Score(_ordinary_hand((4, 2, 0, 2), EAST), WEST),
        "West has no stack. Find that debt first.",
    ),
    Level(
        "only-the-banker",
        "When someone else wins, only the banker’s own payment is doubled.",
        "How many points does North win?",
        Score(_ordinary_hand((1, 2, 2, 3), NORTH), NORTH),
        "Three debts, of which one is doubled.",
    ),
    Level(
        "above-par",
        "There is one exception. A banker who loses with more than four stacks collects without the doubling.",
        "How many points does East win?",
        Score(_ordinary_hand((5, 1, 2, 0), WEST), EAST),
        "Count the stacks above par, and stop there.",
    ),
    Level(
        "next-banker",
        "The winner of a hand is the banker for the next.",
        "This is the last trick. Who is the next banker?",
        Winner(Scene(("5-2 | 6-3 | 6-2 | 6-6",), stacks=(4, 0, 2, 1)), hand=True),
        "Remember early death.",
    ),
    Level(
        "streak",
        "The winner of a hand is the next banker, so a banker can have a streak. "
        "Then the factor grows: ×2 in the first hand as banker, ×3 in the second, and so on.",
        "How many points does South lose?",
        Score(_ordinary_hand((2, 1, 2, 3), EAST, term=2), SOUTH),
        "Two hands running means that this is East’s second.",
    ),
    Level(
        "streak-ends",
        "The factor cuts both ways: the hand that ends a long streak costs the banker dearly.",
        "How many points does North win?",
        Score(_ordinary_hand((1, 5, 0, 2), NORTH, term=3), NORTH),
        "Collect from East and West, then pay South, who is above par.",
    ),
)

_BONUSES = (
    Level(
        "supreme",
        "Leading the Supreme before the last trick earns a bonus: "
        "2 points from each other player, at once, whoever wins the hand.",
        "How many points does West lose in all?",
        Score(Scene(("- | 4-2 2-1 | - | -", "- | 6-4 | - | 4-4"), stacks=(2, 1, 0, 2), leader=SOUTH), WEST),
        "West pays South the bonus, and North the debt.",
    ),
    Level(
        "quadruple",
        "Winning a quadruple trick before the last earns a bonus of 4 from each. "
        "The banker’s factor applies to bonuses too.",
        "How many points does East lose in all?",
        Score(Scene(("- | 4-4 4-4 5-2 4-3 | - | -", "- | 6-6 | - | -"), stacks=(2, 1, 0, 0), leader=SOUTH), EAST),
        "Add the bonus and the debt, and double both.",
    ),
    Level(
        "supreme-finish",
        "To finish is to win the last trick. Finishing with the Supreme is special: "
        "it earns no bonus, but doubles every payment for stacks, above par or below.",
        "Win with a Supreme finish.",
        Ending(
            Scene(hands="6-6 4-2 2-1 | 4-4 5-2 4-1 | 1-1 6-2 6-4 | 5-5 6-5 3-2", stacks=(2, 1, 1, 1)), finish="supreme"
        ),
        "Keep the lead, and keep the Supreme for last.",
    ),
    Level(
        "quadruple-finish",
        "Finishing with a quadruple is special too, and multiplies by 4.",
        "How many points does West lose?",
        Score(Scene(("- | 1-1 1-1 6-2 5-3 | - | -",), stacks=(2, 1, 1, 0), leader=SOUTH), WEST),
        "There is no bonus on the last trick: just multiply the debt.",
    ),
    Level(
        "low-finish",
        "Leading the lowly Three to the last trick, and winning, is a low finish. It multiplies by 2.",
        "Win with a low finish.",
        Ending(Scene(hands="6-3 2-1 | 4-4 5-2 | 5-5 6-4 | 3-3 6-5", stacks=(2, 2, 1, 1)), finish="low"),
        "South must give a tile to your first lead, and will give the weaker one.",
    ),
    Level(
        "capture",
        "If the Six wins the last trick over a led Three, that is a capture. It multiplies by 4.",
        "Win with a capture.",
        Ending(Scene(("6-6 | 6-1 | 6-4 | ?",), "2-1 | 5-5 | 3-3 | 6-3 4-2", (2, 1, 1, 2)), finish="capture"),
        "East’s last tile is the Three. Keep the tile that captures it.",
    ),
    Level(
        "captured-pays",
        "The captured player pays the debts of all three losers. The banker’s debt still counts double. "
        "A loser above par still collects from the winner, and the capture multiplies that by 4 too. "
        "So a captured banker with five stacks collects 1 × 4 = 4, with no doubling.",
        "How many points does South lose?",
        Score(Scene(("- | 2-1 | - | 4-2",), stacks=(2, 3, 1, 1), leader=SOUTH), SOUTH),
        "Add the three debts, doubling East’s. Then multiply by 4.",
    ),
)

_SLAMS = (
    Level(
        "small",
        "Taking all eight stacks is a slam. "
        "If it ends on a single that an unseen tile (one that the winner never saw) outranks, "
        "it is a small slam, and doubles the debts.",
        "How many points does West lose?",
        Score(Scene(("- | 5-5 | - | -",), stacks=(0, 7, 0, 0), leader=SOUTH), WEST),
        "No stack costs 5 points. Then double it.",
    ),
    Level(
        "grand",
        "A slam that ends on a set, or on a single that nothing unseen outranks, is a grand slam. "
        "It multiplies the debts by 4, on top of any other factor. Bonuses are not debts.",
        "How many points does North lose?",
        Score(Scene(("- | 3-3 3-3 | - | -",), stacks=(0, 6, 0, 0), leader=SOUTH), NORTH),
        "The last trick was a pair.",
    ),
    Level(
        "sure-single",
        "So end on a sure winner. A slam is also grand if it ends on the lowest tile of a suit.",
        "Make a grand slam.",
        Ending(Scene(hands="6-6 6-2 | 5-5 5-2 | 3-3 4-1 | 6-5 3-2", stacks=(6, 0, 0, 0)), slam="grand"),
        "Both tiles will win. Which could no unseen tile beat?",
    ),
    Level(
        "every-trick",
        "To make a slam you cannot give up a single trick, so weak tiles must hide inside sets.",
        "Make a grand slam.",
        Ending(
            Scene(hands="6-6 3-1 4-1 3-2 | 1-1 5-5 6-2 6-1 | 4-4 3-3 6-4 5-2 | 6-5 6-4 6-3 5-1", stacks=(4, 0, 0, 0)),
            slam="grand",
        ),
        "Harmony and the Fives belong together.",
    ),
    Level(
        "bankers-limit",
        "A banker whose first lead is a single Heaven, a single Nine or the Supreme can make only a small slam.",
        "How many points does South lose?",
        Score(
            Scene(("6-6 | - | - | -", "1-1 1-1 6-2 | - | - | -", "4-4 4-4 | - | - | -", "6-3 5-4 | - | - | -")), SOUTH
        ),
        "Start from no stack. Multiply for the banker, then for a small slam.",
    ),
    Level(
        "all-together",
        "The banker, a special finish and a slam all multiply together.",
        "How many points does North lose?",
        Score(Scene(("4-2 2-1 | - | - | -",), stacks=(6, 0, 0, 0)), NORTH),
        "Start from no stack. Multiply for the banker, the Supreme finish and a grand slam.",
    ),
)

_HOUSE_RULES = (
    Level(
        "civil-supreme",
        "Tables differ, so ask before you play. "
        "At some, two Red Mallet Sixes are a second Supreme when led: the Civil Supreme.",
        "With the Civil Supreme, who takes this trick?",
        Winner(Scene(("5-1 5-1 | 6-6 6-6 | 4-4 4-4 | 4-2 2-1",), rules=_CIVIL_SUPREME)),
        "Like the Supreme, it cannot be beaten in the usual way.",
    ),
    Level(
        "captor",
        "The Civil Supreme has one enemy: the Long Leg Seven pair captures it.",
        "Win the trick.",
        OneMove(Scene(("5-1 5-1 | - | - | ?",), "||| 1-1 1-1 6-1 6-1 5-2", rules=_CIVIL_SUPREME), take()),
        "Your lower pair is the one.",
    ),
    Level(
        "capture-stands",
        "Once the Civil Supreme is captured, nothing can overtake the capture.",
        "Who takes this trick?",
        Winner(Scene(("5-1 5-1 | 6-1 6-1 | 6-6 6-6 | 5-5 5-5",), rules=_CIVIL_SUPREME)),
        "Who captured it?",
    ),
    Level(
        "must-beat",
        "A table may forbid ducking: if you can beat the best play, you must.",
        "Make a move that this table allows.",
        OneMove(Scene(("6-4 | 5-2 | 4-1 | ?",), "||| 6-6 6-1 6-2 3-2", rules="must_beat=yes"), take()),
        "You would like to keep Heaven, but may you?",
    ),
    Level(
        "no-early-death",
        "Some tables play without early death.",
        "At such a table, who wins the hand?",
        Winner(Scene(("4-3 | 6-2 | 5-4 | 1-1",), stacks=(3, 2, 0, 2), rules="early_death=no"), hand=True),
        "West has no stack. Does that matter here?",
    ),
    Level(
        "no-streak",
        "Some tables have no streak: the banker’s factor is always 2.",
        "At such a table, how many points does East lose?",
        Score(_ordinary_hand((1, 2, 2, 3), NORTH, 3, "banker_streak=no"), EAST),
        "Ignore how long East has been the banker.",
    ),
    Level(
        "instant-win",
        "Some tables let a rare hand win without any play. One such instant win is a hand with exactly one red pip.",
        "Tap the hand that wins at once.",
        Tap(
            "5-5 3-3 2-2 6-5 6-4 6-3 6-2 3-2 | 5-5 3-3 2-2 6-5 6-1 5-3 5-2 3-2 | 1-1 5-5 3-3 2-2 6-5 6-3 5-3 5-2",
            facts.wins_at_once("one-red"),
        ),
        "Count red pips, not red tiles.",
    ),
)

STAGES = (
    Stage("scoring", "Scoring", "Settle up against par", "4-4", _SCORING, ("par", "debt")),
    Stage("banker", "The banker", "Double, and more on a streak", "6-6 1-1", _BANKER, ("streak", "factor")),
    Stage("bonuses", "Bonuses and finishes", "Win in style", "2-1 4-2", _BONUSES, ("bonus", "finish", "capture")),
    Stage("slams", "Slams", "Take all eight stacks", "6-6 6-3 5-4", _SLAMS, ("slam",)),
    Stage(
        "house-rules",
        "House rules",
        "What to ask at a new table",
        "5-1 5-1",
        _HOUSE_RULES,
        ("Civil Supreme", "instant win"),
    ),
)
