"""Edition 1's choice of questions, which has no mark. Its sheets are in print, so every draw here keeps its order."""

from tiengow.classroom import contests, deal
from tiengow.classroom.contests import pick
from tiengow.classroom.handouts import dice_lesson, history_lesson, tiles_lesson
from tiengow.classroom.handouts.dice_lesson import DOUBLES, EQUALS, MIXED
from tiengow.classroom.handouts.history_lesson import across_suits, compared, upset
from tiengow.classroom.handouts.kit import throw_ranks
from tiengow.classroom.handouts.sheets import Worksheet
from tiengow.core.chance import shuffled
from tiengow.core.seats import WINDS
from tiengow.core.settle import settle
from tiengow.core.tiles import CIVIL, FACES, MILITARY, by_rank
from tiengow.draw.markup import Content, Html, el, join

_STATEMENTS = {
    kind: history_lesson.STATEMENTS[kind][:count]
    for kind, count in (("record", 4), ("legend", 3), ("reconstruction", 3))
}


def _dice_worksheet(sheet: Worksheet) -> list[Content]:
    rng = sheet.rng
    grid = dice_lesson.grid(sheet, [[pick(rng, DOUBLES)], [pick(rng, MIXED)], pick(rng, EQUALS)])
    banker = pick(rng, contests.OPEN_THROWS)
    why = f"There are {len(CIVIL)} civil throws and only {len(MILITARY)} military ones. Why is civil less likely?"
    return [
        grid,
        join(why, sheet.explain(dice_lesson.WHY_CIVIL)),
        _expected(sheet),
        dice_lesson.which_wins(sheet, shuffled(rng, contests.THROW_POINTS)[:4]),
        dice_lesson.challenge(sheet, banker),
    ]


def _dice_ticket(sheet: Worksheet) -> list[Content]:
    rng = sheet.rng
    return [
        dice_lesson.likelier(sheet, pick(rng, DOUBLES), pick(rng, MIXED)),
        dice_lesson.named(sheet, pick(rng, by_rank(FACES)), "What is the chance of throwing "),
        _expected(sheet),
        join(dice_lesson.which_wins(sheet, shuffled(rng, dice_lesson.TICKET_POINTS)[:2]), throw_ranks()),
    ]


def _expected(sheet: Worksheet) -> Html:
    return dice_lesson.expected(sheet, pick(sheet.rng, dice_lesson.SUITS), pick(sheet.rng, range(2, 21)))


def _tiles_worksheet(sheet: Worksheet) -> list[Content]:
    game = deal.played_hand(sheet.code)
    return [
        tiles_lesson.who_takes(sheet),
        join(
            "These four hands are the deal ",
            el("b", sheet.code),
            f". Circle every pair that {WINDS[game.banker]} could lead.",
            sheet.why(f" {tiles_lesson.pairs_held(game, game.banker)}"),
            tiles_lesson.hands(game),
        ),
        join(
            "Each column is one trick of that deal. Start at its leader and read down; after North comes East. "
            "Everyone who could win did. Fill in the table, using the rule card.",
            tiles_lesson.played_out(sheet, game),
        ),
        join(
            "Who wins the hand? ",
            sheet.blank(WINDS[game.result.winner]),
            " Why?",
            sheet.explain(" ".join(["They took the last trick.", *tiles_lesson.how_it_ends(game)])),
        ),
    ]


def _tiles_ticket(sheet: Worksheet) -> list[Content]:
    stacks, winner, banker = tiles_lesson.ending(sheet)
    result = settle(stacks, winner, banker, rules=deal.RULES)
    return [
        tiles_lesson.who_takes(sheet),
        tiles_lesson.scoring(sheet, result, banker),
        tiles_lesson.next_banker(sheet, result),
    ]


def _history_worksheet(sheet: Worksheet) -> list[Content]:
    rng, (question, answer) = sheet.rng, history_lesson.ON_THE_EXPERIMENT[0]
    plays = [upset(sheet), across_suits(sheet), history_lesson.heavens(sheet), upset(sheet)[::-1]]
    return [
        compared(sheet, shuffled(rng, plays), list(history_lesson.GAMES)),
        _sorting(sheet, [*_STATEMENTS, pick(rng, list(_STATEMENTS))]),
        join(
            "Name one thing that all four games share, and one that changed.",
            sheet.explain("For example: all use the same faces, and a higher play wins. The order of rank changed."),
        ),
        join(question, sheet.explain(answer)),
    ]


def _history_ticket(sheet: Worksheet) -> list[Content]:
    question, answer = history_lesson.ON_DIFFERENCES[0]
    plays = pick(sheet.rng, [upset(sheet), upset(sheet)[::-1], across_suits(sheet)])
    return [
        _sorting(sheet, shuffled(sheet.rng, _STATEMENTS)[:2]),
        compared(sheet, [plays], ["hong-kong", "daaluu"]),
        join(question, sheet.explain(answer)),
    ]


def _sorting(sheet: Worksheet, kinds: list[str]) -> Html:
    return history_lesson.sorting(sheet, history_lesson.drawn_statements(sheet, kinds, _STATEMENTS))


LESSONS = (
    dice_lesson.LESSON._replace(worksheet=_dice_worksheet, ticket=_dice_ticket, edition=1),
    tiles_lesson.LESSON._replace(worksheet=_tiles_worksheet, ticket=_tiles_ticket, reference=lambda _: None, edition=1),
    history_lesson.LESSON._replace(worksheet=_history_worksheet, ticket=_history_ticket, edition=1),
)
