"""Lesson 3: history, and how rules travel. The lesson's page cites a source for each statement."""

from tiengow._classroom.contests import pick
from tiengow._classroom.handouts.sheets import Lesson, Worksheet, table, tiles
from tiengow._core.chance import shuffled
from tiengow._core.errors import IllegalMove
from tiengow._core.referee import combination
from tiengow._core.tiles import CIVIL, HEAVEN, MILITARY, NINES, SUPREME, Tiles
from tiengow.draw.markup import Content, Html, el, join

_GAMES = {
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
_STATEMENTS = {
    "record": (
        "In about 1610 Pan Zhiheng wrote down rules for the game. They are the oldest that survive.",
        "In 1895 Stewart Culin printed the Cantonese names of the 21 dice throws, as used in his day.",
        "Zhou Mi, who died in 1298, listed dominoes among the goods that pedlars sold.",
        "A newspaper reported that a Hong Kong club for the game first met in December 2020.",
    ),
    "legend": (
        "It was said, some 500 years afterwards, that dominoes were presented to an emperor in 1112.",
        "The story goes that the fours are red because an emperor once needed fours to win.",
        "A tale, told long after the tiles were made, says that their 227 pips stand for the stars.",
    ),
    "reconstruction": (
        "We could not find how many tiles Pan Zhiheng dealt, so we deal eight, as Hong Kong does.",
        "We found no exact order for bone tiles, so we put the civil tiles above the military.",
        "An account from 1895 does not say what happens when two throws tie, so we follow later writers.",
    ),
}
_TERMS = (
    ("record", "is evidence that historians accept"),
    ("legend", "is a story with no such evidence"),
    ("reconstruction", "fills a gap with a reasoned guess"),
)


def _reference() -> Html:
    rows = [[join(el("b", name), el("br"), where), beats, wins] for name, where, beats, wins in _GAMES.values()]
    return el(
        "div",
        table(("Game", "What beats what", "Who wins"), rows, "tg-prose"),
        el(
            "small", "Our sources give only part of the last three games. We have filled the gaps with reconstructions."
        ),
        cls="tg-reference",
    )


def _worksheet(sheet: Worksheet) -> list[Content]:
    rng = sheet.rng
    heavens = Tiles((HEAVEN, HEAVEN))
    contests = [_upset(sheet), _across_suits(sheet), (pick(rng, (NINES, SUPREME)), heavens), _upset(sheet)[::-1]]
    return [
        _compared(sheet, shuffled(rng, contests), list(_GAMES)),
        _sorted(sheet, [*_STATEMENTS, pick(rng, list(_STATEMENTS))]),
        join(
            "Name one thing that all four games share, and one that changed.",
            sheet.explain("For example: all use the same faces, and a higher play wins. The order of rank changed."),
        ),
        join(
            "Your table’s rule travelled by word of mouth. How did it change, and why?",
            sheet.explain(
                "Answers vary. Look for forgetting, mishearing, simplifying, or borrowing from another game."
            ),
        ),
    ]


def _ticket(sheet: Worksheet) -> list[Content]:
    contest = pick(sheet.rng, [_upset(sheet), _upset(sheet)[::-1], _across_suits(sheet)])
    return [
        _sorted(sheet, shuffled(sheet.rng, _STATEMENTS)[:2]),
        _compared(sheet, [contest], ["hong-kong", "daaluu"]),
        join(
            "Two families play by different rules. Must one of them be wrong? Give a reason.",
            sheet.explain("No. Rules change as they are passed on; what matters is that a table agrees before play."),
        ),
    ]


def _upset(sheet: Worksheet) -> tuple[Tiles, Tiles]:
    """A civil lead, and a reply that is higher but has fewer pips."""
    upsets = [(lead, reply) for lead in CIVIL for reply in CIVIL if reply.rank < lead.rank and reply.pips < lead.pips]
    lead, reply = pick(sheet.rng, upsets)
    return Tiles([lead]), Tiles([reply])


def _across_suits(sheet: Worksheet) -> tuple[Tiles, Tiles]:
    # Whether a lone Heaven beats a Nine in Pan's game is not known, so Heaven is left out.
    return Tiles([pick(sheet.rng, MILITARY)]), Tiles([pick(sheet.rng, CIVIL[1:])])


def _compared(sheet: Worksheet, contests: list[tuple[Tiles, Tiles]], games: list[str]) -> Html:
    rows = [
        [tiles(lead), tiles(reply), *(_beats(sheet, lead, reply, game) for game in games)] for lead, reply in contests
    ]
    headings = ("Lead", "Reply", *(_GAMES[game][0] for game in games))
    return join("Does the reply beat the lead? Write yes or no for each game.", table(headings, rows, "tg-even"))


def _beats(sheet: Worksheet, lead: Tiles, reply: Tiles, rules: str) -> Content:
    try:
        return sheet.key("yes" if combination(reply, rules).beats(combination(lead, rules)) else "no")
    except IllegalMove:
        return el("small", "cannot be led")


def _sorted(sheet: Worksheet, kinds: list[str]) -> Html:
    pools = {kind: shuffled(sheet.rng, statements) for kind, statements in _STATEMENTS.items()}
    lines = [
        el("p", el("span", pools[kind].pop()), sheet.blank(kind, "medium"), cls="tg-statement")
        for kind in shuffled(sheet.rng, kinds)
    ]
    terms = [join("A ", el("b", term), f" {meaning}. ") for term, meaning in _TERMS]
    return join(terms, "Which is each of these?", lines)


LESSON = Lesson(3, "How rules travel", _worksheet, _ticket, _reference)
