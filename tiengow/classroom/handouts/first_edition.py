"""Edition 1's choice of questions, which has no mark. Its sheets are in print, so every draw here keeps its order."""

from tiengow.classroom import contests, deal
from tiengow.classroom.handouts import dice_lesson, history_lesson, tiles_lesson
from tiengow.classroom.handouts.dice_lesson import DOUBLES, EQUALS, MIXED
from tiengow.classroom.handouts.history_lesson import across_suits, comparison_table, fewer_pips_win, sort_statements
from tiengow.classroom.handouts.sheets import Worksheet
from tiengow.core.seats import WINDS
from tiengow.core.tiles import CIVIL, FACES, MILITARY, by_rank
from tiengow.draw.markup import Content, el

_STATEMENTS = {
    kind: history_lesson.STATEMENTS[kind][:count]
    for kind, count in (("record", 4), ("legend", 3), ("reconstruction", 3))
}


def _dice_worksheet(sheet: Worksheet) -> list[Content]:
    grid = dice_lesson.grid(sheet, [[sheet.pick(DOUBLES)], [sheet.pick(MIXED)], sheet.pick(EQUALS)])
    banker = sheet.pick(contests.OPEN_THROWS)
    why = f"There are {len(CIVIL)} civil throws and only {len(MILITARY)} military ones. Why is civil less likely?"
    return [
        grid,
        sheet.open_question(why, dice_lesson.WHY_CIVIL),
        dice_lesson.expected_count(sheet, largest=20),
        dice_lesson.which_wins(sheet, contests.THROW_POINTS, 4),
        dice_lesson.challenge(sheet, banker),
    ]


def _dice_ticket(sheet: Worksheet) -> list[Content]:
    return [
        dice_lesson.which_is_likelier(sheet, sheet.pick(DOUBLES), sheet.pick(MIXED)),
        dice_lesson.chance_by_name(sheet, sheet.pick(by_rank(FACES)), "What is the chance of throwing {}?"),
        dice_lesson.expected_count(sheet, largest=20),
        dice_lesson.ticket_contests(sheet),
    ]


def _tiles_worksheet(sheet: Worksheet) -> list[Content]:
    game = deal.played_hand(sheet.code)
    return [
        tiles_lesson.who_takes(sheet),
        [
            "These four hands are the deal ",
            el("b", sheet.code),
            f". Circle every pair that {WINDS[game.banker]} could lead.",
            sheet.reason(f" {tiles_lesson.pairs_answer(game, game.banker)}"),
            tiles_lesson.dealt_hands(game),
        ],
        [
            "Each column is one trick of that deal. Start at its leader and read down; after North comes East. "
            "Everyone who could win did. Fill in the table, using the rule card.",
            tiles_lesson.tricks_table(sheet, game),
        ],
        sheet.open_question(
            ["Who wins the hand? ", sheet.blank(WINDS[game.result.winner]), " Why?"],
            f"They took the last trick. {tiles_lesson.how_it_ends(game)}",
        ),
    ]


def _tiles_ticket(sheet: Worksheet) -> list[Content]:
    scoring, next_banker = tiles_lesson.score_a_hand(sheet)
    return [tiles_lesson.who_takes(sheet), scoring, next_banker]


def _history_worksheet(sheet: Worksheet) -> list[Content]:
    plays = history_lesson.worksheet_plays(sheet)
    return [
        comparison_table(sheet, sheet.shuffled(plays), history_lesson.GAMES),
        sort_statements(sheet, [*_STATEMENTS, sheet.pick(list(_STATEMENTS))], _STATEMENTS),
        sheet.open_question(
            "Name one thing that all four games share, and one that changed.",
            "For example: all use the same faces, and a higher play wins. The order of rank changed.",
        ),
        sheet.open_question(*history_lesson.ON_THE_EXPERIMENT[0]),
    ]


def _history_ticket(sheet: Worksheet) -> list[Content]:
    plays = sheet.pick([fewer_pips_win(sheet), fewer_pips_win(sheet)[::-1], across_suits(sheet)])
    return [
        sort_statements(sheet, sheet.shuffled(_STATEMENTS)[:2], _STATEMENTS),
        comparison_table(sheet, [plays], ["hong-kong", "daaluu"]),
        sheet.open_question(*history_lesson.ON_DIFFERENCES[0]),
    ]


LESSONS = (
    dice_lesson.LESSON._replace(worksheet=_dice_worksheet, ticket=_dice_ticket, edition=1),
    tiles_lesson.LESSON._replace(worksheet=_tiles_worksheet, ticket=_tiles_ticket, reference=lambda _: None, edition=1),
    history_lesson.LESSON._replace(worksheet=_history_worksheet, ticket=_history_ticket, edition=1),
)
