"""An activity with one of every control and effect, for testing the hosts."""

from tiengow.activities.kit.base import Activity
from tiengow.core.errors import TienGowError
from tiengow.draw.markup import Html, el, join


def button(action: str, **attributes: object) -> Html:
    return el("button", action, cls="tg-button", data_action=action, **attributes)


class Probe(Activity):
    title = "Probe"

    def __init__(self, key: str = "count") -> None:
        self.key = key
        self.text = ""
        self.heard = ""
        self.step = 0
        self.ticks = 0

    def render(self) -> Html:
        count = int(self.store.get(self.key, 0))
        return join(
            count % 2 == 1 and el("div", "An odd count puts this first."),
            el("div", el("label", "Note", el("input", name="note"))),
            el("div", button("first") if self.step == 0 else button("second", data_primary=True)),
            el("p", count, cls="count"),
            el("p", self.heard, cls="heard"),
            el("p", self.ticks, cls="ticks"),
            el("p", self.store.get("setting/names"), cls="names"),
            button("add", data_keys="ArrowRight Space"),
            [button(action) for action in ("clear", "refuse", "crash", "spin", "tick", "save", "copy", "point")],
            button("simplify"),
            button("move"),
            el("button", "Full screen", data_fullscreen=True),
            el("label", "Search", el("input", type="search", data_action="type", value=self.text)),
            el("label", "Tick", el("input", type="checkbox", name="tick", data_action="hear")),
            el("label", "Pick", el("select", el("option", "a"), el("option", "b"), data_action="hear")),
            el("label", "File", el("input", type="file", data_action="hear")),
            el("form", el("label", "Answer", el("input", name="answer")), data_action="answer"),
            el("details", el("summary", "More"), count),
        )

    @property
    def _is_being_prepared(self) -> bool:
        """The build tries every button."""
        return ".invalid" in self.site

    def on_link(self, value: str) -> None:
        self.heard += value

    def on_move(self, value: str) -> None:
        self.store["old"] = "0" * 5000
        self.store[self.key] = "0"

    def on_add(self, value: str) -> None:
        self.store[self.key] = self.effects.say = str(int(self.store.get(self.key, 0)) + 1)

    def on_first(self, value: str) -> None:
        self.step = 1

    def on_second(self, value: str) -> None:
        self.heard = "second"

    def on_type(self, value: str) -> None:
        sum(range(300_000))  # slower than a typist
        self.text = self.heard = value

    def on_clear(self, value: str) -> None:
        self.text = ""
        self.store.pop(self.key, None)

    def on_hear(self, value: str) -> None:
        self.heard = value

    def on_answer(self, value: str) -> None:
        if self.fields["answer"] == "wrong":
            raise TienGowError("Not that.")
        if self.fields["answer"] == "graphlib":
            __import__("graphlib")  # which nothing in the package imports
        self.heard = f"{self.fields['answer']}/{self.fields['note']}/{self.fields['tick']}"

    def on_refuse(self, value: str) -> None:
        raise TienGowError("Not <b>that</b>.")

    def on_crash(self, value: str) -> None:
        if not self._is_being_prepared:
            raise ZeroDivisionError("on purpose")

    def on_spin(self, value: str) -> None:
        while not self._is_being_prepared:
            pass

    def on_tick(self, value: str) -> None:
        self.ticks += 1
        if self.ticks < 3:
            self.effects.later = ("tick", 20)

    def on_save(self, value: str) -> None:
        self.effects.download = ("hand.txt", "天九")

    def on_copy(self, value: str) -> None:
        self.effects.copy = self.site

    def on_point(self, value: str) -> None:
        self.effects.focus = ".count"

    def on_simplify(self, value: str) -> None:
        self.store["setting/names"] = "simplified"
