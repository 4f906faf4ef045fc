"""Answer a few questions about a table's rules, and get them as a link."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache

from tiengow.activities.kit import controls
from tiengow.activities.kit.stored import ActivityWithSave, Stored
from tiengow.core.errors import NotationError, TienGowError, one_of
from tiengow.core.language import N_, gettext, ngettext
from tiengow.core.options import TOPICS
from tiengow.core.rules import Rules, checked_rules
from tiengow.draw.markup import Html, el, join, with_unseen
from tiengow.figures import rulebook
from tiengow.messages import options
from tiengow.sharing import links
from tiengow.translations import editions

KEY = "house-rules"
"""Where the answers are kept. They are stored as a link, which carries its own version."""

_PAGES = {
    "table": (N_("Play by these rules"), "book/play.html"),
    "calculator": (N_("Score by these rules"), "book/calculator.html"),
}
_COPY = {
    "table": N_("Copy link* to the table*"),
    "calculator": N_("Copy link* to the calculator*"),
    "text": N_("Copy* these rules*"),
}


@lru_cache(maxsize=16)  # every hand on a tally has its rules as text, and all of them are read at each tap
def rules_from_text(text: str) -> Rules:
    """Read rules that are written as text, and refuse those of any game but Hong Kong's."""
    return options.hong_kong(Rules.from_text(text))


def linked_rules(link: str) -> Rules | None:
    """Return the rules in a house-rules link; None if it is some other link."""
    text = links.unpack("rules", link)
    return None if text is None else rules_from_text(text)


def link_to(page: str, rules: Rules) -> str:
    """Return the address of a page, with these rules."""
    return f"{page}#{_packed(rules)}"


def _packed(rules: Rules) -> str:
    """Return the fragment of a link that holds these rules."""
    return links.pack("rules", rules.to_text())


@lru_cache(maxsize=4)
def _saved_rules(link: str) -> Rules:
    """Read the rules that were saved as a link, or raise a NotationError."""
    with suppress(TienGowError):
        if rules := linked_rules(link):
            return rules
    raise NotationError(gettext("Your saved set of answers is damaged, or from a newer release of the book."))


class HouseRules(ActivityWithSave):
    """A picker for every Hong Kong option. `rules` is the text of the rule set to start from."""

    title = N_("House rules")
    rescue_file = "tien-gow-house-rules.txt"

    def __init__(self, rules: str = "hong-kong") -> None:
        self._initial_rules = options.hong_kong(checked_rules(rules))
        self._from_link = False

    @property
    def rules(self) -> Rules:
        """The rules as they now stand. They live in the store, so a reload or a second tab finds them."""
        return self._stored.value or self._initial_rules

    def on_link(self, value: str) -> None:
        """Take the rules in the page's own address, if it has any."""
        if linked := linked_rules(value):
            self._start_from(linked)
            self._from_link = True

    def on_answer(self, value: str) -> None:
        """Answer one question: "must_beat 1"."""
        key, _, given = value.partition(" ")
        question = options.QUESTIONS[one_of("The question", key, options.QUESTIONS)]
        answers = {str(int(answer)): answer for answer in question.answers(self.rules)}
        self._save(question.with_answer(self.rules, answers[one_of("The answer", given, answers)]))

    def on_named(self, value: str) -> None:
        """Start from a named set."""
        if value:
            self._start_from(Rules.named(one_of("The rule set", value, options.NAMED_SETS)))

    def on_open(self, value: str) -> None:
        """Open a pasted link, or rules written as text."""
        given = self.fields.get("link", value).strip()
        linked = linked_rules(given)
        plain = unicodedata.normalize("NFKC", given)
        if not linked and (re.search("[#/]", plain) or not re.search("[a-zA-Z]", plain)):
            raise NotationError(
                gettext("That is not a house-rules link. Paste the whole address: it has “#rules.” in it.")
            )
        self._start_from(linked or rules_from_text(given))
        self._from_link = True
        self.effects.focus = ".tg-house-result"

    def on_earlier(self, value: str) -> None:
        """Go back to the answers that a link or a named set displaced."""
        self._start_from(self._earlier.value or self.rules)

    def on_copy(self, value: str) -> None:
        """Copy a link, or the rules' text where the book has no address."""
        what = one_of("What to copy", value, _COPY)
        self.effects.copy = self.rules.to_text() if what == "text" else self._link(what)

    def render(self) -> Html:
        first, *folded = TOPICS
        questions = join(controls.prompt(gettext("How does your table play?")), self._questions(first))
        return join(
            self._stored.warning(),
            join(self._result(), questions) if self._from_link else questions,
            el("div", map(self._fold, folded), self._other_start(), cls="tg-rule-folds", data_key="folds"),
            self.refusal(),
            None if self._from_link else self._result(),
        )

    @property
    def _stored(self) -> Stored[Rules]:
        return Stored(self.store, KEY, _saved_rules)

    @property
    def _earlier(self) -> Stored[Rules]:
        """The answers that a link or a named set displaced."""
        return Stored(self.store, f"{KEY}/earlier", _saved_rules)

    def _start_from(self, rules: Rules) -> None:
        """Replace the rules, and keep the reader's own answers to go back to."""
        _, changes = self.rules.nearest()
        if changes and rules != self.rules:
            self._earlier.save(_packed(self.rules))
        self._save(rules)

    def _save(self, rules: Rules) -> None:
        """Store these rules, and announce how many changes they have."""
        self._stored.save(_packed(rules))
        self.effects.say = self._summary()

    def _summary(self) -> str:
        """Say how many of the answers are unusual."""
        if count := len(options.changed(self.rules)):
            return ngettext("{count} change from the usual rules.", "{count} changes from the usual rules.", count)
        return gettext("These are the usual Hong Kong rules.")

    def _questions(self, topic: str) -> Html:
        """Draw a topic's questions, each with a button for every answer."""
        rules = self.rules
        items = []
        for question in options.questions(topic):
            labels = {f"{question.key} {answer:d}": question.label(answer) for answer in question.answers(rules)}
            choice = controls.choice(question.words, "answer", labels, f"{question.key} {question.answer(rules):d}")
            items.append(el("li", el("span", question.words), choice))
        return el("ul", items, cls="tg-house-questions", data_key=topic)

    def _fold(self, topic: str) -> Html:
        """Draw a topic's questions, folded away under a count of its unusual answers."""
        changed = set(options.changed(self.rules)) & set(options.questions(topic))
        count = el("small", " ", gettext("{count} changed", count=len(changed))) if changed else None
        return controls.details([topic, count], self._questions(topic), data_key=topic)

    def _other_start(self) -> Html:
        """Draw the controls that start again from a named set or from a pasted link."""
        name, changes = self.rules.nearest()
        sets = {"": gettext("Your own"), **options.NAMED_SETS} if changes else options.NAMED_SETS
        named = controls.select(gettext("Start from"), "named", sets, "" if changes else name, "named")
        box = controls.field(gettext("A link that you were sent"), "link", placeholder=gettext("Paste it here"))
        form = controls.inline_form(box, gettext("Open"), "open")
        return controls.details(gettext("Start again, or open a link"), controls.stack(named, form), data_key="start")

    def _result(self) -> Html:
        """Draw what differs from the usual rules, and the ways to use them."""
        rules = self.rules
        if self.site:
            ways = [self._page_buttons("table", "tg-button tg-primary"), self._page_buttons("calculator", "tg-button")]
        else:
            ways = [controls.buttons(el("code", rules.to_text()), _copy_button("text"))]
        if self._earlier.value not in (None, rules):
            ways.append(controls.quiet(gettext("Back to my earlier answers"), "earlier"))
        changes = rulebook.differences(rules) if options.changed(rules) else None
        summary = controls.prompt(self._summary())
        return el("div", summary, changes, ways, cls="tg-stack tg-house-result", data_key="result")

    def _page_buttons(self, page: str, cls: str) -> Html:
        """Draw a link that opens a page with these rules, and a button that copies it."""
        link = el("a", _PAGES[page][0], href=self._link(page), cls=cls)
        return controls.buttons(link, _copy_button(page))

    def _link(self, page: str) -> str:
        """Return the address that opens a page with these rules, in the present language."""
        return link_to(self.site + editions.local(_PAGES[page][1]), self.rules)


def _copy_button(what: str) -> Html:
    return controls.button(with_unseen(_COPY[what]), "copy", what)
