"""Answer a few questions about a table's rules, and get them as a link."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache

from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.activities.kit.stored import Stored
from tiengow.core.errors import NotationError, TienGowError, one_of
from tiengow.core.language import N_, gettext, ngettext
from tiengow.core.rules import Rules, checked_rules
from tiengow.draw.markup import Html, el, join, with_unseen
from tiengow.figures import rulebook
from tiengow.messages import options
from tiengow.sharing import links
from tiengow.translations import editions

KEY = "house-rules"
"""Where the answers are kept. They are stored as a link, which carries its own version."""
_EARLIER = f"{KEY}/earlier"


_PAGES = {
    "table": (N_("Play by these rules"), "book/play.html"),
    "calculator": (N_("Score by these rules"), "book/calculator.html"),
}
_COPY = {
    "table": (N_("Copy link* to the table*"), N_("✓ Copied* to the table*")),
    "calculator": (N_("Copy link* to the calculator*"), N_("✓ Copied* to the calculator*")),
    "text": (N_("Copy* these rules*"), N_("✓ Copied* these rules*")),
}


def linked_rules(link: str) -> Rules | None:
    """The rules in a house-rules link; None if it is some other link."""
    text = links.unpack("rules", link)
    return None if text is None else options.hong_kong(Rules.from_text(text))


def link_to(page: str, rules: Rules) -> str:
    """The address of a page, with these rules."""
    return f"{page}#{links.pack('rules', rules.to_text())}"


@lru_cache(maxsize=4)
def _saved_rules(link: str) -> Rules:
    with suppress(TienGowError):
        if rules := linked_rules(link):
            return rules
    raise NotationError(gettext("Your saved set of answers is damaged, or from a newer release of the book."))


class HouseRules(Activity):
    """A picker for every Hong Kong option. `rules` is the text of the rule set to start from."""

    title = N_("House rules")

    def __init__(self, rules: str = "hong-kong") -> None:
        self._first = options.hong_kong(checked_rules(rules))
        self._opened = False
        self._copied = ""

    @property
    def rules(self) -> Rules:
        """The rules as they now stand. They live in the store, so a reload or a second tab finds them."""
        return self._stored().value or self._first

    def on_link(self, value: str) -> None:
        if linked := linked_rules(value):
            self._start_from(linked)
            self._opened = True

    def on_answer(self, value: str) -> None:
        """Answer one question: "must_beat 1"."""
        key, _, given = value.partition(" ")
        question = options.QUESTIONS[one_of("The question", key, options.QUESTIONS)]
        answers = {str(int(answer)): answer for answer in question.answers(self.rules)}
        self._keep(question.answered(self.rules, answers[one_of("The answer", given, answers)]))

    def on_named(self, value: str) -> None:
        """Start from a named set."""
        if value:
            self._start_from(Rules.named(one_of("The rule set", value, options.NAMED_SETS)))

    def on_open(self, value: str) -> None:
        """Open a pasted link, or rules written as text."""
        given = self.fields.get("link", value).strip()
        linked, plain = linked_rules(given), unicodedata.normalize("NFKC", given)
        if not linked and (re.search("[#/]", plain) or not re.search("[a-zA-Z]", plain)):
            raise NotationError(
                gettext("That is not a house-rules link. Paste the whole address: it has “#rules.” in it.")
            )
        self._start_from(linked or options.hong_kong(Rules.from_text(given)))
        self._opened, self.effects.focus = True, ".tg-house-result"

    def on_earlier(self, value: str) -> None:
        """Go back to the answers that a link or a named set displaced."""
        self._start_from(self._stored(_EARLIER).value or self.rules)

    def on_rescue(self, value: str) -> None:
        """Hand over saved answers that cannot be read, as a file."""
        self.effects.download = ("tien-gow-house-rules.txt", self._stored().unread or "")

    def on_copy(self, value: str) -> None:
        """Copy a link, or the rules' text where the book has no address."""
        self._copied = one_of("What to copy", value, _COPY)
        self.effects.copy = self.rules.to_text() if value == "text" else self._link(_PAGES[value][1])
        self.effects.say = gettext("Copied.")

    def render(self) -> Html:
        first, *folded = options.TOPICS
        questions = join(controls.prompt(gettext("How does your table play?")), self._questions(first))
        return join(
            self._stored().warning(),
            join(self._result(), questions) if self._opened else questions,
            el("div", map(self._fold, folded), self._other_start(), cls="tg-rule-folds", data_key="folds"),
            self.refusal(),
            None if self._opened else self._result(),
        )

    def _stored(self, key: str = KEY) -> Stored[Rules]:
        return Stored(self.store, key, _saved_rules)

    def _start_from(self, rules: Rules) -> None:
        _, changes = self.rules.nearest()
        if changes and rules != self.rules:
            self._stored(_EARLIER).save(links.pack("rules", self.rules.to_text()))
        self._keep(rules)

    def _keep(self, rules: Rules) -> None:
        self._copied = ""
        self._stored().save(links.pack("rules", rules.to_text()))
        self.effects.say = self._verdict()

    def _link(self, page: str) -> str:
        return link_to(self.site + page, self.rules)

    def _verdict(self) -> str:
        if count := len(options.changed(self.rules)):
            return ngettext("{count} change from the usual rules.", "{count} changes from the usual rules.", count)
        return gettext("These are the usual Hong Kong rules.")

    def _questions(self, topic: str) -> Html:
        lines = []
        for question in options.TOPICS[topic]:
            labels = {f"{question.key} {each:d}": question.label(each) for each in question.answers(self.rules)}
            chosen = f"{question.key} {question.answer(self.rules):d}"
            lines.append(
                el("li", el("span", question.words), controls.choice(question.words, "answer", labels, chosen))
            )
        return el("ul", lines, cls="tg-house-questions", data_key=topic)

    def _fold(self, topic: str) -> Html:
        count = len(set(options.changed(self.rules)) & set(options.TOPICS[topic]))
        summary = el("summary", topic, el("small", " ", gettext("{count} changed", count=count)) if count else None)
        return el("details", summary, self._questions(topic), data_key=topic)

    def _other_start(self) -> Html:
        name, changes = self.rules.nearest()
        sets = {"": gettext("Your own"), **options.NAMED_SETS} if changes else options.NAMED_SETS
        named = controls.select(gettext("Start from"), "named", sets, "" if changes else name, "named")
        box = controls.field(gettext("A link that you were sent"), "link", placeholder=gettext("Paste it here"))
        form = el("form", box, el("button", gettext("Open"), cls="tg-button"), cls="tg-fields", data_action="open")
        summary = el("summary", gettext("Start again, or open a link"))
        return el("details", summary, el("div", named, form, cls="tg-stack"), data_key="start")

    def _result(self) -> Html:
        if self.site:
            ways = [
                controls.buttons(
                    el(
                        "a",
                        words,
                        href=self._link(editions.local(address)),
                        cls="tg-button tg-primary" if at == 0 else "tg-button",
                    ),
                    self._copy(page),
                )
                for at, (page, (words, address)) in enumerate(_PAGES.items())
            ]
        else:
            ways = [controls.buttons(el("code", self.rules.to_text()), self._copy("text"))]
        changes = rulebook.differences(self.rules) if options.changed(self.rules) else None
        if self._stored(_EARLIER).value not in (None, self.rules):
            ways.append(
                el(
                    "button",
                    gettext("Back to my earlier answers"),
                    type="button",
                    cls="tg-quiet",
                    data_action="earlier",
                )
            )
        return el(
            "div", controls.prompt(self._verdict()), changes, ways, cls="tg-stack tg-house-result", data_key="result"
        )

    def _copy(self, what: str) -> Html:
        before, after = _COPY[what]
        return controls.button(with_unseen(after if self._copied == what else before), "copy", what)
