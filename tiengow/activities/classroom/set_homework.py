"""A teacher's choice of stages or a drill, as a link and a QR code."""

import re

from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.activities.kit.save_format import SaveFormat
from tiengow.classroom import homework
from tiengow.classroom.homework import Assignment
from tiengow.core.errors import NotationError
from tiengow.core.words import counted, listing
from tiengow.course.practice import drills
from tiengow.course.syllabus import SHORT_PATH, SIDE_PATHS, Path
from tiengow.draw.markup import Html, el, join
from tiengow.draw.qr import qr_code

SAVE = SaveFormat("set-homework", "choice of homework", 2, lambda fields: Assignment.from_draft(str(fields["set"])))
_PATHS = (SHORT_PATH, *SIDE_PATHS)
_LENGTHS = {length: length for length in ("5", "10", "15", "20")}
_THIS_COMPUTER = re.compile(r"https?://(localhost|127\.[\d.]+|\[::1\])[:/]")


class SetHomework(Activity):
    """Choose stages or a drill, and get the link that opens them in `Homework`."""

    title = "Set homework"

    def __init__(self) -> None:
        self._drill_length = "10"

    def on_choose(self, value: str) -> None:
        """Read the title, the ticked stages and the drill from the form, and store them."""
        self._drill_length = self.fields.get("questions", self._drill_length)
        parts = [stage.id for path in _PATHS for stage in path.stages if self.fields.get(stage.id)]
        if drill := self.fields.get("drill"):
            parts.append(f"{drill}:{self._drill_length}")
        text = Assignment(homework.tidied(self.fields.get("title", "")), tuple(parts)).text
        SAVE.save(self.store, set=Assignment.from_draft(text).text)
        self.effects.say = self._summary()

    def on_copy(self, value: str) -> None:
        """Copy the link."""
        if not self._chosen.parts:
            raise NotationError(self._summary())
        self.effects.copy = self._link

    def render(self) -> Html:
        chosen = self._chosen
        kind, _, length = next(filter(homework.is_drill, chosen.parts), "").partition(":")
        label = "Title, if you want one"
        choices = el(
            "div",
            controls.field(
                label, "title", chosen.title, "choose", maxlength=homework.MAX_WORDS, placeholder="8B, for Friday"
            ),
            el("div", [_stage_ticks(path, chosen.parts) for path in _PATHS], cls="tg-folds"),
            el(
                "div",
                controls.select("Drill", "drill", {"": "None", **drills.KINDS}, kind, "choose"),
                controls.select("Questions in it", "questions", _LENGTHS, length or self._drill_length, "choose"),
                cls="tg-fields",
            ),
            cls="tg-stack tg-homework-choices",
        )
        return join(choices, self.refusal(), self._link_view() if chosen.parts else controls.note(self._summary()))

    @property
    def _chosen(self) -> Assignment:
        return SAVE.load(self.store).value or Assignment("", ())

    @property
    def _link(self) -> str:
        return f"{self.site}{homework.PAGE}#{self._chosen.link}" if self.site else self._chosen.link

    def _summary(self) -> str:
        """Return a line on how many questions are set, and in which parts."""
        outlines = self._chosen.outlines
        if not outlines:
            return "Tick a stage or choose a drill, and the link appears here."
        questions = counted(sum(part.questions for part in outlines), "question")
        return f"{questions}: {listing((part.title for part in outlines), 'and')}"

    def _link_view(self) -> Html:
        """Return the link, and the ways to hand it out."""
        copy = controls.button("Copy the link", "copy", primary=True)
        if self.site:
            picture = qr_code(self._link, "A QR code of the link")
            ways = controls.buttons(copy, controls.screen_buttons(blank=False), controls.link("Try it", self._link))
        else:
            picture = el("p", "Students paste this into the book’s Homework page.")
            ways = controls.buttons(copy)
        local_only = "This book is served on this computer alone, so the link will not open on anyone else’s."
        return el(
            "div",
            controls.prompt(self._chosen.title or "Homework"),
            controls.aside(self._summary()),
            picture,
            el("p", self._link, cls="tg-to-send"),
            ways,
            controls.note(local_only, tone="warning") if _THIS_COMPUTER.match(self.site) else None,
            cls="tg-stack tg-homework-link",
        )


def _stage_ticks(path: Path, chosen: tuple[str, ...]) -> Html:
    """Return a path's stages, folded away, with the chosen ones ticked."""
    ticks = [
        el(
            "label",
            el("input", type="checkbox", name=stage.id, checked=stage.id in chosen, data_action="choose"),
            el("span", el("b", stage.title), " ", el("small", f"{stage.about} ({len(stage.levels)})")),
        )
        for stage in path.stages
    ]
    ticked = sum(stage.id in chosen for stage in path.stages)
    summary = [path.title, " ", el("small", f"{ticked} ticked" if ticked else "")]
    inside = el("div", ticks, cls="tg-ticks")
    return controls.details(summary, inside, cls="tg-side-path", open=path is SHORT_PATH, data_key=path.title)
