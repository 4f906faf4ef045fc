"""One HTML file that works with no network: the main activities, the lessons, and the runtime that they need."""

import base64
import gzip
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from tiengow.activities.kit import host
from tiengow.core.language import ENGLISH, N_, NP_, current_language, gettext
from tiengow.draw import styles
from tiengow.draw.markup import Html, el, join
from tiengow.site import scripts
from tiengow.site.publish import offline_plans, reads, wording
from tiengow.site.publish.assets import BOOK_STYLES
from tiengow.site.publish.cache import digest
from tiengow.site.publish.directives import drawing
from tiengow.translations import language
from tiengow.translations.editions import Translation

NAME = "tiengow-offline.html"


class Section(NamedTuple):
    """One tab, which stands for a `page` of the book."""

    title: str
    page: str
    about: str = ""
    """Empty for a section that holds the page's own text."""
    contents: tuple[str, ...] = ()
    """Activities by class, and drawings by their function's full name."""

    @property
    def id(self) -> str:
        return re.sub(r"\W+", "-", self.title.lower()).strip("-")


_FOR_PAPER = "Handouts has one for photocopying."
_TEACH = "book/teaching/"
GROUPS = {
    "Play": [
        Section(
            "Dice",
            "notebooks/dice-game.html",
            "Throw Heaven and Nine, see the 21 throws, and count the banker’s edge.",
            ("DiceTable", "ThrowGrid", "BankersEdge"),
        ),
        Section("Who wins?", "notebooks/who-wins.html", "Pick any lead and any replies, and see why.", ("WhoWins",)),
        Section("First hand", "book/first-hand.html", "Play and score a hand, with a guide.", ("FirstHand",)),
        Section("Course", "book/course.html", "One evening’s levels, and side paths for later.", ("Course",)),
        Section("Drills", "book/drills.html", "Endless practice. What you miss comes back.", ("Drill",)),
        Section("Play", "book/play.html", "A match against bots, or with friends round one screen.", ("Table",)),
        Section("Replay", "book/replay.html", "Open a saved hand or a deal code, and step through it.", ("Replay",)),
        Section(
            "Rule card", "book/card.html", f"Hong Kong rules on one page. {_FOR_PAPER}", ("tiengow.figures.rule_card",)
        ),
        Section(
            "Starter card",
            "book/card.html#starter-rules",
            f"Singles and pairs only, as in the lessons. {_FOR_PAPER}",
            ("tiengow.figures.starter_card",),
        ),
    ],
    "Teach": [
        Section("Start here", f"{_TEACH}index.html"),
        Section("Lesson 1", f"{_TEACH}two-dice.html"),
        Section("Lesson 2", f"{_TEACH}the-tiles.html"),
        Section("Lesson 3", f"{_TEACH}how-rules-travel.html"),
        Section(
            "Handouts",
            f"{_TEACH}handouts.html",
            "Type a deal code, such as your class’s name, for fresh worksheets, exit tickets and keys.",
            ("HandoutMaker",),
        ),
        Section(
            "Projector",
            f"{_TEACH}projector.html",
            "Questions for a class, and the handout’s deal step by step.",
            ("Projector",),
        ),
        Section(
            "Class tally",
            f"{_TEACH}tally.html",
            "Type or paste each pair’s throws, and compare them with the exact odds.",
            ("ClassTally",),
        ),
        Section(
            "Seating", f"{_TEACH}the-tiles.html#seating", "Tables or pairs, for a class of any size.", ("Seating",)
        ),
    ],
}
SECTIONS = [section for group in GROUPS.values() for section in group]
_AT_THE_TABLE = {
    NP_("a tab", "Play"): [
        Section(N_("Your first hand"), "", N_("Play and score a hand, with a guide."), ("FirstHand",)),
        Section(NP_("a tab", "Play"), "", N_("A match against bots, or with friends round one screen."), ("Table",)),
        Section(N_("Replay"), "", N_("Open a saved hand or a deal code, and step through it."), ("Replay",)),
    ],
    N_("Real tiles"): [
        Section(N_("Score calculator"), "", N_("Enter each hand, and it keeps the score."), ("Calculator",)),
        Section(N_("Rule card"), "", N_("Hong Kong rules on one page."), ("tiengow.figures.rule_card",)),
        Section(N_("Starter rules"), "", N_("Singles and pairs only."), ("tiengow.figures.starter_card",)),
    ],
}
"""An edition's tabs."""

_TEMPLATES = Path(__file__).with_name("templates")
_EDITIONS_STYLE = BOOK_STYLES / "book-languages.css"
_FOOTER = N_("This file needs no network. You may copy it freely: words and pictures are CC BY 4.0, and code is MIT.")


def page(files: Mapping[str, bytes], site: Path, edition: Translation | None = None) -> str:
    """The whole file. `files` are Pyodide's, with `tiengow.zip`, `chardet.zip`, `library.zip` and any `words.zip`.

    The lesson plans are taken from the pages of the built `site`.
    """
    with language(edition.tag if edition else ENGLISH):
        return _page(files, site, edition)


def _page(files: Mapping[str, bytes], site: Path, edition: Translation | None) -> str:
    groups = _AT_THE_TABLE if edition else GROUPS
    # Under file://, the only module worker that a browser will start is one made from a data: address.
    worker = _data("text/javascript", scripts.minified_script("worker").encode())
    runtime = {"addresses": {"worker": worker}, "release": digest(*files.values())}
    head = [
        el("meta", charset="utf-8"),
        el("meta", name="viewport", content="width=device-width, initial-scale=1"),
        el("title", gettext("Tien Gow, offline")),
        el("link", rel="icon", href=_data("image/svg+xml", (scripts.FOLDER / "icon.svg").read_bytes())),
        el("style", Html(styles.stylesheet()), _template("offline.css"), Html(_EDITIONS_STYLE.read_text("utf-8"))),
        wording.for_scripts(edition) if edition else None,
        el("script", Html(scripts.classic_script("early"))),
        el("script", Html(scripts.classic_script("offline")), data_runtime=json.dumps(runtime)),
    ]
    # `_toc.yml` may leave a plan out.
    held = [each for group in groups.values() for each in group if each.about or (site / each.page).exists()]
    choices = {group: [_tab(each, held[0]) for each in members if each in held] for group, members in groups.items()}
    tabs = [
        el("div", el("span", group, cls="tg-label"), el("div", buttons, cls="tg-choice"))
        for group, buttons in choices.items()
    ]
    sections = [
        el("section", _contents(each, site, held), id=each.id, aria_label=each.title, hidden=each is not held[0])
        for each in held
    ]
    name = gettext("Tien Gow 天九") if edition else join("Tien Gow ", el("span", "天九", lang="zh-Hant"))
    body = [
        el("header", el("h1", name), Html(wording.for_the_theme(_template("tg-names.html")))),
        el("nav", tabs, cls="tg", aria_label=gettext("Sections")),
        el("main", sections),
        el("footer", _FOOTER, wording.unchecked() if edition else None),
        *(el("script", _packed(content), type="text/plain", data_file=name) for name, content in files.items()),
    ]
    return "<!DOCTYPE html>" + el("html", el("head", head), el("body", body), lang=current_language())


def _tab(section: Section, first: Section) -> Html:
    return el("button", section.title, type="button", aria_controls=section.id, aria_pressed=section is first)


def _contents(section: Section, site: Path, held: list[Section]) -> Html:
    if section.about:
        shown = [drawing(name) if "." in name else host.static_html(host.make(name)) for name in section.contents]
        return Html(reads.marked(join(el("p", section.about), shown)))
    tabs = {each.page: each.id for each in held}
    holders = {name: (each.title, each.id) for each in held for name in each.contents}
    return offline_plans.plan(site, section.page, tabs, holders)


def _template(name: str) -> Html:
    return Html((_TEMPLATES / name).read_text(encoding="utf-8"))


def _data(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _packed(content: bytes) -> Html:
    return Html(base64.b64encode(gzip.compress(content, 6, mtime=0)).decode())
