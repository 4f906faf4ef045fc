"""A teacher's choice of stages or a drill, as a link and a QR code."""

import json
import re

from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.activities.kit.stored import Stored, saved_json
from tiengow.classroom import homework
from tiengow.classroom.homework import Assignment
from tiengow.core.errors import NotationError
from tiengow.core.words import counted, listing
from tiengow.course.practice import drills
from tiengow.course.syllabus import SHORT_PATH, SIDE_PATHS, Path
from tiengow.draw.markup import Html, el, join
from tiengow.draw.qr import qr_code

KEY, VERSION = "set-homework", 2
_PATHS = (SHORT_PATH, *SIDE_PATHS)
_STAGES = [stage.id for path in _PATHS for stage in path.stages]
_LENGTHS = {length: length for length in ("5", "10", "15", "20")}
_THIS_COMPUTER = re.compile(r"https?://(localhost|127\.[\d.]+|\[::1\])[:/]")


class SetHomework(Activity):
    """Choose stages or a drill, and get the link that opens them in `Homework`."""

    title = "Set homework"

    def __init__(self) -> None:
        self._length, self._copied = "10", False

    def on_choose(self, value: str) -> None:
        """Take the title, the ticks and the drill as they stand."""
        kind, self._length = self.fields.get("drill", ""), self.fields.get("questions", self._length)
        parts = [stage for stage in _STAGES if self.fields.get(stage)]
        parts += [f"{kind}:{self._length}"] * bool(kind)
        title, self._copied = homework.tidied(self.fields.get("title", "")), False
        self._stored.save(json.dumps({"version": VERSION, "set": _checked(Assignment(title, tuple(parts)).text).text}))
        self.effects.say = self._summary()

    def on_copy(self, value: str) -> None:
        """Copy the link."""
        if not self._chosen.parts:
            raise NotationError(self._summary())
        self.effects.copy, self.effects.say, self._copied = self._link, "Copied.", True

    def render(self) -> Html:
        chosen = self._chosen
        kind, _, length = next(filter(homework.is_drill, chosen.parts), "").partition(":")
        title = {"maxlength": homework.MAX_WORDS, "placeholder": "8B, for Friday"}
        choices = el(
            "div",
            controls.field("Title, if you want one", "title", chosen.title, "choose", **title),
            el("div", [self._stages(path) for path in _PATHS], cls="tg-folds"),
            el(
                "div",
                controls.select("Drill", "drill", {"": "None", **drills.KINDS}, kind, "choose"),
                controls.select("Questions in it", "questions", _LENGTHS, length or self._length, "choose"),
                cls="tg-fields",
            ),
            cls="tg-stack tg-homework-choices",
        )
        return join(choices, self.refusal(), self._result() if chosen.parts else controls.note(self._summary()))

    @property
    def _stored(self) -> Stored[Assignment]:
        return Stored(self.store, KEY, _saved_choice)

    @property
    def _chosen(self) -> Assignment:
        return self._stored.value or Assignment("", ())

    @property
    def _link(self) -> str:
        return f"{self.site}{homework.PAGE}#{self._chosen.link}" if self.site else self._chosen.link

    def _summary(self) -> str:
        if not (stages := self._chosen.stages):
            return "Tick a stage or choose a drill, and the link appears here."
        questions = counted(sum(len(stage.levels) for stage in stages), "question")
        return f"{questions}: {listing((stage.title for stage in stages), 'and')}"

    def _stages(self, path: Path) -> Html:
        parts = self._chosen.parts
        ticks = [
            el(
                "label",
                el("input", type="checkbox", name=stage.id, checked=stage.id in parts, data_action="choose"),
                el("span", el("b", stage.title), " ", el("small", f"{stage.about} ({len(stage.levels)})")),
            )
            for stage in path.stages
        ]
        ticked = sum(stage.id in parts for stage in path.stages)
        summary = el("summary", path.title, " ", el("small", f"{ticked} ticked" if ticked else ""))
        inside = el("div", ticks, cls="tg-ticks")
        return el("details", summary, inside, cls="tg-side-path", open=path is SHORT_PATH, data_key=path.title)

    def _result(self) -> Html:
        copy = controls.button("Copy the link", "copy", primary=True)
        if self.site:
            picture = qr_code(self._link, "A QR code of the link")
            ways = controls.buttons(copy, controls.screen_buttons(blank=False), controls.link("Try it", self._link))
        else:
            picture, ways = el("p", "Students paste this into the book’s Homework page."), controls.buttons(copy)
        local = "This book is served on this computer alone, so the link will not open on anyone else’s."
        return el(
            "div",
            controls.prompt(self._chosen.title or "Homework"),
            el("p", self._summary(), cls="tg-aside"),
            picture,
            el("p", self._link, cls="tg-to-send"),
            ways,
            controls.note("Copied.", tone="right") if self._copied else None,
            controls.note(local, tone="warning") if _THIS_COMPUTER.match(self.site) else None,
            cls="tg-stack tg-homework-link",
        )


def _checked(text: str) -> Assignment:
    """Unlike a link, a choice that is being made may have no parts."""
    title, _, parts = text.partition("\n")
    return Assignment.from_text(text) if parts else Assignment(homework.tidied(title), ())


def _saved_choice(text: str) -> Assignment:
    with saved_json(text, "choice of homework", VERSION) as saved:
        return _checked(str(saved["set"]))
