"""The handouts that are the same for every code: tiles, rule cards, and sheets for scores and tallies."""

from tiengow.classroom.deal import RULES
from tiengow.classroom.handouts.sheets import footer, page, table, table_row, titled
from tiengow.classroom.tally import CIVIL_CHANCE, THROWS_EACH, usual_range
from tiengow.core.language import gettext
from tiengow.core.scoring import PAR
from tiengow.core.seats import WINDS
from tiengow.core.settle import settle
from tiengow.core.tiles import CIVIL, MILITARY, SET, by_rank
from tiengow.draw import pieces
from tiengow.draw.markup import Content, Html, el
from tiengow.figures.card import loser_points, rule_card

_HANDS = 8
_PAIRS = 20
_LINE = el("span", cls="tg-blank tg-blank-medium")


def cut_out_tiles() -> Html:
    """Return a page with a whole set to cut out, about as large as real tiles."""
    cells = [
        el("li", pieces.tile(tile, "paper"), el("b", tile.name), el("span", f"{tile.suit} {tile.rank}")) for tile in SET
    ]
    about = "Print on card, and cut along the dashes. A ring is a red pip. Rank 1 is the highest."
    return page(titled("Tiles", about, el("ul", cells, cls="tg-cut-outs")))


def card(rules: str, note: Content = None) -> Html:
    """Return a page with the rule card for these rules."""
    return page(rule_card(rules, "paper"), note, footer(gettext("A ring is a red pip.")))


def score_sheet() -> Html:
    """Return a page on which one table scores its hands, with a worked example."""
    example = settle((1, PAR, 0, 3), winner=3, banker=0, rules=RULES)
    columns = el("tr", [el("th", words, scope="col") for words in ("Stacks", "Points") * len(WINDS)])
    top = el(
        "tr",
        [el("th", words, rowspan=2, scope="col") for words in ("Hand", "Banker", "Winner")],
        [el("th", wind, el("span", cls="tg-blank"), colspan=2, scope="colgroup") for wind in WINDS],
    )
    scores: list[Content] = []
    for stacks, total in zip(example.stacks, example.totals, strict=True):
        scores += [stacks, pieces.signed(total)]
    worked = table_row(["e.g.", "East", "North", *scores])
    empty = [table_row([hand, *[""] * 10]) for hand in range(1, _HANDS + 1)]
    totals = el("tr", el("th", "Total points", colspan=3, scope="row"), [el("td", colspan=2)] * len(WINDS))
    return page(
        titled(
            "Score sheet",
            ["Table ", _LINE],
            el("table", top, columns, worked, empty, totals, cls="tg-ruled tg-roomy tg-even"),
            el("h2", "After each hand"),
            el("p", "Whoever took the last trick is the winner. Each loser settles with the winner:"),
            loser_points(RULES),
            el(
                "p",
                f"Double any points to or from the banker, unless the banker lost with more than {PAR} stacks. "
                "Check each row: the stacks add up to 8, and the points to 0. The winner banks next.",
            ),
            el("h2", "The example"),
            [el("p", f"{payment}.") for payment in example.payments],
            el("p", f"South has exactly {PAR} stacks, so scores 0."),
            source="Starter rules",
        )
    )


def throw_ranks() -> Html:
    """Return a chart of both suits as dice, from high to low."""
    rows = []
    for suit in (CIVIL, MILITARY):
        rungs = [
            el("li", el("span", pieces.dice(first), [["=", pieces.dice(equal)] for equal in equals]), first.name)
            for first, *equals in by_rank(suit)
        ]
        rows.append([el("h2", f"{suit[0].suit.title()} throws, high to low"), el("ol", rungs, cls="tg-throws")])
    return el("div", rows, cls="tg-reference")


def tally_sheet() -> Html:
    """Return a page on which one pair records its throws."""
    half = THROWS_EACH // 2
    rows = [(number, "", "", number + half, "", "") for number in range(1, half + 1)]
    return page(
        titled(
            "Tally sheet",
            ["Names ", _LINE],
            throw_ranks(),
            el("p", f"Before you throw: how many of {THROWS_EACH} throws do you think will be civil? ", _LINE),
            el(
                "p",
                f"Throw two dice {THROWS_EACH} times. Write each throw, find it above (the order of the dice does not "
                "matter), and write C for civil or M for military. One throws and one writes: swap halfway.",
            ),
            table(("Throw", "Dice", "C or M") * 2, rows, "tg-roomy tg-even"),
            el("h2", "Give these to your teacher"),
            table(("Civil", "Military", "Total"), [["", "", THROWS_EACH]], "tg-roomy tg-even"),
            source="Lesson 1",
        )
    )


def class_results() -> Html:
    """Return a page that totals the class's throws, for a room with no projector."""
    rows = []
    for pairs in range(1, _PAIRS + 1):
        throws = pairs * THROWS_EACH
        low, high = usual_range(throws)
        rows.append((pairs, "", "", "", throws, round(CIVIL_CHANCE * throws), f"{low} to {high}"))
    headings = ("Pair", "Civil", "Military", "Civil so far", "Throws so far", "Expected civil", "Usual range")
    return page(
        titled(
            "Class results",
            "For the teacher, or the board",
            el(
                "p",
                f"Write in each pair’s counts from {THROWS_EACH} throws, and keep a running total of the civil ones.",
            ),
            table(headings, rows, "tg-even tg-lined"),
            el(
                "p",
                f"The exact chance of a civil throw is {CIVIL_CHANCE}. With fair dice, the running total is in its "
                "row’s usual range at least 19 times in 20. The range widens, but shrinks as a share of the throws.",
            ),
            source="Lesson 1",
        )
    )
