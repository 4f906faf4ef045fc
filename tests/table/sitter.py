"""A player who uses the table as a browser would: only through the buttons that it shows."""

import re

import tiengow as tg
from tests.markup import words
from tiengow.activities import Table
from tiengow.activities.kit import host
from tiengow.core.tiles import places

SITE = "https://example.org/"


class Sitter:
    """One tab. Give two the same `store` to make them tabs of one browser."""

    def __init__(self, *args, store=None, link="", kind=Table, **kwargs):
        self.table = kind(*args, **kwargs)
        self.link = link
        self.store = {} if store is None else store
        self.send("start")

    @property
    def game(self):
        return self.table.turns.game

    @property
    def words(self):
        return words(self.html)

    def send(self, action, value="", **fields):
        event = {"action": action, "value": str(value), "fields": fields, "entropy": 12345}
        reply = host.respond(self.table, {**event, "store": self.store, "link": self.link, "site": SITE})
        for key, text in reply["changes"].items():
            self.store.pop(key) if text is None else self.store.update({key: text})
        self.html = reply["html"]
        self.effects = self.table.effects
        return self

    def offers(self, action, value=None):
        wanted = f'data-action="{action}"' + ("" if value is None else f' data-value="{value}"')
        return any(wanted in tag and " disabled" not in tag for tag in re.findall("<button[^>]*>", self.html))

    def press(self, action, value=None):
        assert self.offers(action, value), f"no {action} {value} in: {self.words}"
        return self.send(action, "" if value is None else value)

    def pick(self, at):
        return self.press("pick", f"{at} {self.table.turns.view.hand[at]}")

    def choose(self, tiles):
        turns = self.table.turns
        for at in [*turns.chosen.places, *places(tg.tiles(tiles), turns.view.hand)]:
            self.pick(at)
        return self

    def make(self, move):
        if self.offers("answer"):
            self.press("answer", self.game.legal_moves().index(move))
        else:
            self.choose(move.tiles)
            if move.verb not in ("play", "discard"):
                self.press("more-leads")
            self.press("move", move.verb)
        assert not self.table.problem
        return self

    def wait(self):
        """Let the bots play, by the timers that the table asks for."""
        while self.effects.later:
            self.send(self.effects.later[0])
        return self

    def play(self, bot="random", turns=200):
        player = tg.bots.named(bot, seed=1)
        for _ in range(turns):
            if self.wait().game.is_over:
                break
            if self.offers("show"):
                self.press("show")
            self.make(player(self.game.view(self.game.to_play)))
        return self.wait()

    def deal(self, **fields):
        return self.press("menu").send("deal", **fields)

    def open(self, game):
        return self.send("open", game.to_record())
