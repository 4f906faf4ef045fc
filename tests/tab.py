"""A browser tab, as far as Python can tell: it keeps the store and the snapshot, as the page's host does."""

import html
import json
import re
from itertools import count

from tests.markup import words
from tiengow.site.worker.page import Page

SITE = "https://example.org/"


class Tab:
    def __init__(self, name, /, store=None, link=None, **arguments):
        self.store = {} if store is None else store
        self._recipe = json.dumps([name, [], arguments])
        self._entropy = count(1)
        self.reopen(link)

    @property
    def words(self):
        return words(self.html)

    @property
    def activity(self):
        return self._page._activities[0]

    def reopen(self, link=None):
        """As in a new tab, which has only the store."""
        self.snapshot = None
        return self.reload(link)

    def reload(self, link=None):
        self._page = Page()
        return self._ask(action="start", recipe=self._recipe, snapshot=self.snapshot, link=link)

    def send(self, action, value="", **fields):
        return self._ask(action=action, value=str(value), fields=fields)

    def offered(self):
        """The action and value of each button that can be pressed."""
        tags = (tag for tag in re.findall("<button[^>]*data-action[^>]*>", self.html) if " disabled" not in tag)
        found = (dict(re.findall('data-(action|value)="([^"]*)"', tag)) for tag in tags)
        return [(each["action"], html.unescape(each.get("value", ""))) for each in found]

    def press(self, action, value=None):
        wanted = [each for each in self.offered() if each[0] == action and value in (None, each[1])]
        assert wanted, f"no {action} {value} in: {self.words}"
        return self.send(*wanted[0])

    def _ask(self, **event):
        event |= {"slot": 0, "store": self.store, "site": SITE, "entropy": next(self._entropy)}
        reply = json.loads(self._page.handle(json.dumps(event)))
        for key, text in reply["changes"].items():
            self.store.pop(key) if text is None else self.store.update({key: text})
        self.html = reply["html"]
        self.snapshot = reply["snapshot"]
        self.address = reply["address"]
        return self
