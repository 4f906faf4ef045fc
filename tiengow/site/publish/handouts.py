"""The ready-made sheets that the book's pages link to. An address keeps its questions, so a bookmarked key fits."""

from collections.abc import Callable
from pathlib import Path

from tiengow.classroom.handouts import EDITION, EDITIONS, KIT, NAMES, PrintRun, document, kit, printable
from tiengow.classroom.handouts.sheets import footer, page
from tiengow.core.language import ENGLISH, current_language, gettext
from tiengow.core.rules import Rules
from tiengow.draw.markup import Html, el, join
from tiengow.figures import card
from tiengow.site.publish.files import write_whole
from tiengow.site.publish.wording import translator_note
from tiengow.translations import language

FOLDER = "handouts/"


def write_class_sheets(site: Path) -> None:
    """Write the kit, which has one edition, and every edition of the other handouts."""
    for name in NAMES:
        for edition in [1] if name in KIT else EDITIONS:
            html = document(name, PrintRun(edition=edition), more=name not in KIT and _other_edition(name, edition))
            write_whole(site / FOLDER / _address(name, edition), html.encode())
    _write_card(site, "pagat", kit.card("pagat"))  # no lesson uses it, so it is not in the kit


def write_rule_cards(folder: Path) -> None:
    """Write the rule cards in the present language, and one with English beside it, under a translation's folder."""
    note = translator_note(on_paper=True)
    cards = {name: kit.card(name, note) for name in ("hong-kong", "starter", "pagat")}
    cards["two-languages"] = _two_language_card(note)
    for name, pages in cards.items():
        _write_card(folder, name, pages)


def _write_card(folder: Path, name: str, pages: Html) -> None:
    advice = gettext("To print, choose Print in your browser’s menu. Keep the scale at 100%.")
    html = printable(gettext("Rule card"), pages, [advice], on_a_phone=True, lang=current_language())
    write_whole(folder / FOLDER / f"rule-card-{name}.html", html.encode())


def _address(name: str, edition: int) -> str:
    return f"{name}.html" if edition == 1 else f"edition-{edition}/{name}.html"


def _other_edition(name: str, edition: int) -> Html:
    """A sentence that leads from the first edition of a handout to the newest, or from any other to the first."""
    if edition == 1:
        newest = el("a", f"edition {EDITION}", href=_address(name, EDITION))
        return join("This is edition 1, kept for sheets that are already printed. For a new class, use ", newest, ".")
    first = el("a", "edition 1", href=f"../{name}.html")
    return join("If your printed sheets have no edition at the foot, they go with ", first, ".")


def _two_language_card(note: Html) -> Html:
    """The two sides of one sheet: the tiles under both names, and the rules in two columns."""
    rules = Rules()

    def in_both(make_words: Callable[[], str]) -> Html:
        with language(ENGLISH):
            english = el("span", make_words(), lang=ENGLISH)
        return join(make_words(), " ", english)

    with language(ENGLISH):
        english = {heading: card.part(heading, lines) for heading, lines in card.in_words(rules).items()}
        english_title = el("div", card.title(rules), lang=ENGLISH)
        table_words = el("div", card.table_words(rules), lang=ENGLISH)
    rows = [
        el("div", card.part(heading, lines), el("div", english[heading], lang=ENGLISH), cls="tg-card-beside")
        for heading, lines in card.in_words(rules).items()
    ]
    title = el("div", card.title(rules), english_title)
    front = card.card(title, card.in_pictures(rules, "paper", in_both), table_words)
    return el(
        "div",
        page(front, note, footer(in_both(lambda: gettext("A ring is a red pip.")))),
        page(card.card(rows), footer()),
        cls="tg-two-languages",
    )
