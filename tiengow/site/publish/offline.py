"""One HTML file that works with no network: the main activities, the lessons, and the runtime that they need."""

import base64
import gzip
import json
import re
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader

from tiengow.core.language import N_, NP_
from tiengow.draw import styles
from tiengow.draw.markup import Html, el, join
from tiengow.site import scripts
from tiengow.site.publish import licences, offline_plans, reads, wording
from tiengow.site.publish.assets import BOOK_STYLES, Assets
from tiengow.site.publish.cache import digest
from tiengow.site.publish.directives import activity, drawing
from tiengow.site.publish.runtime import PARTS
from tiengow.translations.editions import ORIGINAL, Translation

TEMPLATES = Path(__file__).with_name("templates")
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
        Section("Calculator", "book/calculator.html", "Enter each hand, and it keeps the score.", ("Calculator",)),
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
        Section("Start here", "book/teaching/index.html"),
        Section("Lesson 1", "book/teaching/two-dice.html"),
        Section("Lesson 2", "book/teaching/the-tiles.html"),
        Section("Lesson 3", "book/teaching/how-rules-travel.html"),
        Section(
            "Handouts",
            "book/teaching/handouts.html",
            "Type a deal code, such as your class’s name, for fresh worksheets, exit tickets and keys.",
            ("HandoutMaker",),
        ),
        Section(
            "Projector",
            "book/teaching/projector.html",
            "Questions for a class, and the handout’s deal step by step.",
            ("Projector",),
        ),
        Section(
            "Class tally",
            "book/teaching/tally.html",
            "Type or paste each pair’s throws, and compare them with the exact odds.",
            ("ClassTally",),
        ),
        Section(
            "Seating", "book/teaching/the-tiles.html#seating", "Tables or pairs, for a class of any size.", ("Seating",)
        ),
    ],
}
_TRANSLATED_GROUPS = {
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
"""The tabs of a translated edition."""


def write(site: Path, assets: Assets, edition: Translation) -> None:
    """Write an edition's file, in the present language. The lesson plans are taken from the built `site`."""
    groups = GROUPS if edition is ORIGINAL else _TRANSLATED_GROUPS
    # `_toc.yml` may leave a plan out.
    held = [
        section for group in groups.values() for section in group if section.about or (site / section.page).exists()
    ]
    files = {role: assets.files[address] for role, address in assets.for_python(edition).items()}
    # Under file://, the only module worker that a browser will start is one made from a data: address.
    worker = "data:text/javascript;base64," + _base64(assets.files[assets.addresses["worker"]])
    sheets = [
        *styles.stylesheets(),
        TEMPLATES / "offline.css",
        BOOK_STYLES / "book-languages.css",
        BOOK_STYLES / "book-licences.css",
    ]
    html = render(
        "offline.html",
        icon=assets.inline_icon,
        style=Html(scripts.minified_css(sheets)),
        early_script=Html(assets.inline_scripts["early"]),
        script=Html(scripts.classic_script("offline")),
        runtime=json.dumps({"addresses": {"worker": worker}, "parts": list(PARTS), "release": digest(*files.values())}),
        groups=groups,
        licences=licences.notices(),
        sections={section: _contents(section, site, held) for section in held},
        files={name: _base64(gzip.compress(content, 6, mtime=0)) for name, content in files.items()},
        **wording.for_templates(),
    )
    (site / edition.folder / NAME).write_bytes(html.encode())


def render(template: str, **variables: object) -> str:
    """Fill in a template for a page that Sphinx does not write. Values are escaped and translated, as by `join`."""
    return Environment(loader=FileSystemLoader(TEMPLATES), finalize=join).get_template(template).render(variables)


def _contents(section: Section, site: Path, held: list[Section]) -> Html:
    """What a tab shows. `held` is all the file's tabs."""
    if section.about:
        shown = [drawing(name) if "." in name else activity(name) for name in section.contents]
        return Html(reads.marked(join(el("p", section.about), shown)))
    tab_ids = {tab.page: tab.id for tab in held}
    activity_tabs = {name: (tab.title, tab.id) for tab in held for name in tab.contents}
    return offline_plans.plan(site, section.page, tab_ids, activity_tabs)


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
