"""An edition's rule cards to print: in its language alone, and with English beside it."""

from collections.abc import Callable
from pathlib import Path

from tiengow.classroom.handouts import kit, printable
from tiengow.classroom.handouts.sheets import footer, page
from tiengow.core.language import ENGLISH, gettext
from tiengow.core.rules import Rules
from tiengow.draw.markup import Html, el, join
from tiengow.figures import card
from tiengow.site.publish import handouts, wording
from tiengow.site.publish.files import write_whole
from tiengow.translations import language
from tiengow.translations.editions import Translation


def write(site: Path, edition: Translation) -> None:
    """Write them under the edition's own `handouts/`."""
    with language(edition.tag):
        cards = {name: kit.card(name, wording.unchecked(on_paper=True)) for name in ("hong-kong", "starter")} | {
            "two-languages": _with_english(edition)
        }
        for name, pages in cards.items():
            notes = [gettext("To print, choose Print in your browser’s menu. Keep the scale at 100%.")]
            html = printable(gettext("Rule card"), pages, notes, on_a_phone=True, lang=edition.tag)
            write_whole(site / edition.folder / handouts.FOLDER / f"rule-card-{name}.html", html.encode())


def _with_english(edition: Translation) -> Html:
    """The two sides of one sheet: the tiles under both names, and the rules in two columns."""
    rules = Rules()

    def both(make: Callable[[], str]) -> Html:
        with language(ENGLISH):
            english = el("span", make(), lang=ENGLISH)
        return join(make(), " ", english)

    with language(ENGLISH):
        english = {heading: card.part(heading, lines) for heading, lines in card.in_words(rules).items()}
        title, words = (el("div", each, lang=ENGLISH) for each in (card.title(rules), card.table_words(rules)))
    rows = [
        el("div", card.part(heading, lines), el("div", english[heading], lang=ENGLISH), cls="tg-card-beside")
        for heading, lines in card.in_words(rules).items()
    ]
    front = card.card(el("div", card.title(rules), title), card.in_pictures(rules, "paper", both), words)
    return el(
        "div",
        page(front, wording.unchecked(on_paper=True), footer(both(lambda: gettext("A ring is a red pip.")))),
        page(card.card(rows), footer()),
        cls="tg-two-languages",
    )
