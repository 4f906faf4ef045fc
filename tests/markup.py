"""Reading HTML in tests."""

import re
from html import unescape
from html.parser import HTMLParser

_TOLD = {
    "alt",
    "checked",
    "disabled",
    "hidden",
    "href",
    "open",
    "placeholder",
    "readonly",
    "selected",
    "title",
    "value",
}
# The stylesheets show these as text: a rank's badge, a name in characters, a tick or a cross.
_SHOWN_BY_CSS = {"data-rank", "data-hant", "data-hans", "data-mark"}
# These hold ids, or mark a decoration.
_ARIA_PLUMBING = {"aria-controls", "aria-describedby", "aria-hidden", "aria-labelledby", "aria-owns"}
_UNSEEN = {"metadata", "script", "style"}
_TOKEN = re.compile(r"[−+-]?\d+(?:[.,:/-]\d+)*|\w+|\S")


def words(html):
    """What a view says, without its markup."""
    inline = re.sub(r'<span class="tg-pips"[^>]*>([^<]*)</span>', r"\1", html)
    return " ".join(unescape(re.sub("<[^>]*>", " ", inline)).split())


def perceived(markup):
    """What HTML or SVG shows or tells a reader: its text, labels and states, in order, a label or sentence a line."""
    parser = _Perceiver()
    parser.feed(markup)
    parser.close()
    return "".join(parser.said)


class _Perceiver(HTMLParser):
    def __init__(self):
        super().__init__()
        self.said = []
        self.unseen = None

    def handle_starttag(self, tag, attributes):
        if tag in _UNSEEN:
            self.unseen = tag
        for name, value in sorted(attributes, key=lambda pair: pair[0]):
            is_aria = name.startswith("aria-") and name not in _ARIA_PLUMBING
            is_shape_reference = (tag, name) == ("use", "href")
            if (is_aria or name in _TOLD or name in _SHOWN_BY_CSS) and not (self.unseen or is_shape_reference):
                self.said.append(f"[{name}={' '.join((value or '').split())}]\n")

    def handle_endtag(self, tag):
        if tag == self.unseen:
            self.unseen = None

    def handle_data(self, data):
        if not self.unseen:
            # Token by token, so that a wrapper round a word does not part it from its comma.
            self.said += [token + ("\n" if token in ".?!" else " ") for token in _TOKEN.findall(data)]
