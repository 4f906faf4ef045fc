"""Lesson 3: history, and how rules travel. The lesson's page cites a source for each statement."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations

from tiengow.classroom.handouts.sheets import Lesson, Worksheet, table, tiles
from tiengow.core.errors import IllegalMove
from tiengow.core.referee import combination
from tiengow.core.tiles import CIVIL, HEAVEN, MILITARY, NINES, SUPREME, Tiles
from tiengow.draw.markup import Content, Html, el

LeadAndReply = tuple[Tiles, ...]
"""A lead, and a reply."""

GAMES = {
    "hong-kong": (
        "Hong Kong",
        "today",
        "Two suits, ranked by name. One suit never beats the other. A led Supreme (4-2 with 2-1) cannot be beaten.",
        "Last trick",
    ),
    "pan-1610": (
        "Pan Zhiheng’s game",
        "China, about 1610",
        "As in Hong Kong, but the Heaven pair also beats the pair of Nines and the Supreme.",
        "Most stacks",
    ),
    "bone-tiles": (
        "Bone tiles",
        "north and central China",
        "One order for singles: all the civil tiles, then all the military. Pairs run Supreme, civil, military.",
        "Most stacks",
    ),
    "daaluu": (
        "Daaluu",
        "Mongolia",
        "No suits. More pips win, and equal pips do not. A pair must be two identical tiles.",
        "Most stacks",
    ),
}
"""Each game's row in the reference table: its name, its place and time, what beats what, and who wins."""
STATEMENTS = {
    "record": (
        "In about 1610 Pan Zhiheng wrote down rules for the game. They are the oldest that survive.",
        "In 1895 Stewart Culin printed the Cantonese names of the 21 dice throws, as used in his day.",
        "Zhou Mi, who died in 1298, listed dominoes among the goods that pedlars sold.",
        "A newspaper reported that a Hong Kong club for the game first met in December 2020.",
        "In 1895 a journal printed an article by W. H. Wilkinson on the Chinese origin of playing cards.",
        "Stewart Culin measured the Cantonese tiles of his day, and printed their size.",
    ),
    "legend": (
        "It was said, some 500 years afterwards, that dominoes were presented to an emperor in 1112.",
        "The story goes that the fours are red because an emperor once needed fours to win.",
        "A tale, told long after the tiles were made, says that their 227 pips stand for the stars.",
        "A dictionary written centuries later tells that an official proposed the 32 tiles in 1120.",
        "Tales say that one or another hero of ancient times invented dominoes.",
        "People say that the 24 pips of the Heaven pair were meant as the 24 parts of the solar year.",
    ),
    "reconstruction": (
        "We could not find how many tiles Pan Zhiheng dealt, so we deal eight, as Hong Kong does.",
        "We found no exact order for bone tiles, so we put the civil tiles above the military.",
        "An account from 1895 does not say what happens when two throws tie, so we follow later writers.",
        "We could not find how Daaluu is scored, so we count each player’s stacks.",
        "We do not know if Pan Zhiheng’s “Heavens” were pairs or single tiles. We take them to be pairs.",
        "We found no rule for a tie on stacks in bone tiles, so we give it to the latest trick.",
    ),
}
"""Edition 1 uses the first of each kind, so new ones go at the end."""
_NAMES = {"hong-kong": "the Hong Kong game", "pan-1610": "Pan’s game", "bone-tiles": "bone tiles", "daaluu": "Daaluu"}
_DISTINCTIONS = {
    "pan-1610": "Pan’s game does the Heaven pair beat the pair of Nines",
    "bone-tiles": "bone tiles does every civil single beat every military one",
    "daaluu": "Daaluu does the number of pips decide",
}
"""What sets each game apart from all those above it in the table."""
ON_THE_EXPERIMENT = (
    (
        "Your table’s rule travelled by word of mouth. How did it change, and why?",
        "Answers vary. Look for forgetting, mishearing, simplifying, or borrowing from another game.",
    ),
    (
        "Which part of your table’s rule survived its journey best? Why that part?",
        "Answers vary. Parts that are simple, surprising or often used tend to survive.",
    ),
    (
        "Think of the rule that reached your table. What was hardest to pass on, and why?",
        "Answers vary. Look for exceptions, numbers, or cases that never came up in play.",
    ),
    (
        "How could you have helped your table’s rule to arrive unchanged?",
        "Answers vary. Look for writing it down, showing an example, or having it repeated back.",
    ),
    (
        "Which rule in the class changed most on its journey? Suggest why.",
        "Answers vary. Look for length, exceptions, or a likeness to a rule that people already knew.",
    ),
    (
        "A historian finds only the last slip of your table’s rule. What might they get wrong?",
        "Answers vary. They might take what was added for the original, and never learn what was lost.",
    ),
)
ON_DIFFERENCES = (
    (
        "Two families play by different rules. Must one of them be wrong? Give a reason.",
        "No. Rules change as they are passed on; what matters is that a table agrees before play.",
    ),
    (
        "A friend says that the oldest rules we have must be the first rules. Do you agree? Give a reason.",
        "No. They are only the oldest that survive; people played before anyone wrote the rules down.",
    ),
    (
        "A story about the game gives an exact year. Does that make it true? Give a reason.",
        "No. It matters who tells it, and how long afterwards.",
    ),
    (
        "Is a reconstruction just made up? Give a reason.",
        "No. It must fit all the evidence, and say which parts are guesses.",
    ),
    (
        "Two far-apart places have almost the same game. Must their rules stay alike? Give a reason.",
        "No. Each place passes its rules on, and small changes add up.",
    ),
    (
        "A rule has been written down. Can it still change? Give a reason.",
        "Yes. Most people learn from other players, who forget, simplify and borrow.",
    ),
)
_TERMS = {
    "record": "is evidence that historians accept",
    "legend": "is a story with no such evidence",
    "reconstruction": "fills a gap with a reasoned guess",
}


def _reference(code: str) -> Html:
    rows = [([el("b", name), el("br"), where], *rules) for name, where, *rules in GAMES.values()]
    caveat = "Our sources give only part of the last three games. We have filled the gaps with reconstructions."
    games = table(("Game", "What beats what", "Who wins"), rows, "tg-prose")
    return el("div", games, el("small", caveat), cls="tg-reference")


def _worksheet(sheet: Worksheet) -> list[Content]:
    """Return the questions of a worksheet."""
    plays = worksheet_plays(sheet)
    kinds = [*STATEMENTS, *sheet.least_asked_picks("extra kind", list(STATEMENTS))]
    first, second = sheet.least_asked("games", lambda: sheet.pick(list(combinations(GAMES, 2))))
    return [
        comparison_table(sheet, sheet.shuffled(plays), GAMES),
        sort_statements(sheet, kinds, STATEMENTS),
        sheet.open_question(
            f"Compare {_NAMES[first]} with {_NAMES[second]}. Name one thing that they share, and one that differs.",
            f"For example: in both, a higher play wins the trick. Only in {_DISTINCTIONS[second]}.",
        ),
        _one_open_question(sheet, ON_THE_EXPERIMENT),
    ]


def _ticket(sheet: Worksheet) -> list[Content]:
    """Return the questions of an exit ticket."""

    def either_way() -> LeadAndReply:
        contest = sheet.pick((fewer_pips_win, across_suits))(sheet)
        return sheet.pick((contest, contest[::-1]))

    return [
        sort_statements(sheet, sheet.shuffled(STATEMENTS)[:2], STATEMENTS),
        comparison_table(sheet, [sheet.least_asked_one("ticket", either_way, tries=4)], ["hong-kong", "daaluu"]),
        _one_open_question(sheet, ON_DIFFERENCES),
    ]


def _one_open_question(sheet: Worksheet, questions: Sequence[tuple[str, str]]) -> Content:
    """Return the least asked of some questions, each of which comes with its model answer."""
    (chosen,) = sheet.least_asked_picks("open", questions)
    return sheet.open_question(*chosen)


def worksheet_plays(sheet: Worksheet) -> list[LeadAndReply]:
    """Return a worksheet's four leads and replies. In one, the Heaven pair wins in Pan's game alone."""
    return [
        fewer_pips_win(sheet),
        across_suits(sheet),
        (*sheet.least_asked_picks("heavens", (NINES, SUPREME)), Tiles((HEAVEN, HEAVEN))),
        fewer_pips_win(sheet)[::-1],
    ]


def fewer_pips_win(sheet: Worksheet) -> LeadAndReply:
    """Return a civil lead, and a reply that ranks higher but has fewer pips."""
    candidates = [
        (lead, reply) for lead in CIVIL for reply in CIVIL if reply.rank < lead.rank and reply.pips < lead.pips
    ]
    return tuple(Tiles([tile]) for tile in sheet.least_asked("contest", lambda: sheet.pick(candidates)))


def across_suits(sheet: Worksheet) -> LeadAndReply:
    """Return a military lead and a civil reply other than Heaven, whose power in Pan's game is not known."""
    return tuple(Tiles([tile]) for tile in sheet.least_asked_picks("contest", MILITARY, CIVIL[1:]))


def comparison_table(sheet: Worksheet, contests: list[LeadAndReply], games: Collection[str]) -> Content:
    """Return a question that asks whether each reply beats its lead in each of the games."""
    rows = [
        [tiles(lead), tiles(reply), *(_beats(sheet, lead, reply, game) for game in games)] for lead, reply in contests
    ]
    headings = ("Lead", "Reply", *(GAMES[game][0] for game in games))
    return ["Does the reply beat the lead? Write yes or no for each game.", table(headings, rows, "tg-even")]


def _beats(sheet: Worksheet, lead: Tiles, reply: Tiles, rules: str) -> Html:
    """Return the cell that says whether a reply beats a lead under these rules."""
    try:
        return sheet.answer("yes" if combination(reply, rules).beats(combination(lead, rules)) else "no")
    except IllegalMove:
        return el("small", "cannot be led")


def sort_statements(sheet: Worksheet, kinds: list[str], statements: Mapping[str, Sequence[str]]) -> Content:
    """Return a question that asks what kind each statement is. There is one for each item of `kinds`, shuffled."""

    def draw() -> list[tuple[str, str]]:
        pools = {kind: sheet.shuffled(pool) for kind, pool in statements.items()}
        return [(pools[kind].pop(), kind) for kind in sheet.shuffled(kinds)]

    lines = [
        el("p", el("span", words), sheet.blank(kind, "medium"), cls="tg-statement")
        for words, kind in sheet.least_asked("statement", draw, tries=200)
    ]
    terms = [["A ", el("b", term), f" {meaning}. "] for term, meaning in _TERMS.items()]
    return [terms, "Which is each of these?", lines]


LESSON = Lesson(3, "How rules travel", _worksheet, _ticket, _reference)
