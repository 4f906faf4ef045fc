"""Questions for a whole class: large, driven by the keyboard, with each answer hidden until it is revealed."""

from tiengow.activities.classroom import slides
from tiengow.activities.classroom.handout_maker import SAVE as PRINT_RUN_SAVE
from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.activities.kit.save_format import SaveFormat
from tiengow.classroom import deal
from tiengow.core.errors import one_of
from tiengow.draw.markup import Html, el

_SHOWS = {"throws": "Which throw wins?", "tricks": "Who takes the trick?", "deal": "The handout’s deal"}
_KEYS = "Keys: → next · ← back · 1, 2, 3 tabs · Home restart · R ranks · B blank · F full screen"


class Projector(Activity):
    """Slides for a whole class. `show` is "throws", "tricks" or "deal"; `code` is the handouts' deal code."""

    title = "Projector"
    _ranks_shown: bool

    def __init__(self, show: str = "throws", code: str = deal.CODE) -> None:
        self._switch_to(show)
        self._load(code)
        self._save_format = SaveFormat(f"projector/{self._code}", "deal code", 1, _code_from_json)
        """Where a code that is opened in place of the page's own is stored."""

    def on_start(self, value: str) -> None:
        if code := self._save_format.load(self.store).value:
            self._load(code)

    def on_link(self, value: str) -> None:
        if value in _SHOWS:
            self._switch_to(value)
            self._steps[value] = 0  # a plan's link is for a new class

    def on_show(self, value: str) -> None:
        """Change to another set of slides. Each keeps its place."""
        self._switch_to(value)
        self._announce()

    def on_next(self, value: str) -> None:
        """Reveal the answer, or go on."""
        self._move(1)

    def on_back(self, value: str) -> None:
        """Go back one step."""
        self._move(-1)

    def on_restart(self, value: str) -> None:
        """Go to the first slide."""
        self._move(-self._steps[self._deck])

    def on_ranks(self, value: str) -> None:
        """Show the rank chart in place of the slide, or put it away."""
        self._ranks_shown = not self._ranks_shown
        self._announce()

    def on_code(self, value: str) -> None:
        """Open the deal of another handout."""
        self._load(value or self.fields.get("code", ""))
        self._save_format.save(self.store, code=self._code)
        self.on_show("deal")

    def render(self) -> Html:
        slide = self._slide()
        step = self._steps[self._deck]
        tabs = [
            el(
                "button",
                words,
                type="button",
                data_action="show",
                data_value=show,
                data_keys=shortcut,
                aria_pressed=show == self._deck,
            )
            for shortcut, (show, words) in enumerate(_SHOWS.items(), 1)
        ]
        box = controls.field("Deal code", "code", self._code, maxlength=deal.MAX_CODE)
        return el(
            "div",
            el("div", tabs, cls="tg-choice", role="group", aria_label="Slides"),
            el(
                "div",
                el("p", el("small", slide.label), slide.heading, cls="tg-slide-heading"),
                el("div", slide.picture, cls="tg-slide-picture"),
                cls="tg-slide tg-no-badges",
            ),
            self.refusal(),
            controls.buttons(
                controls.button("Back", "back", data_keys="ArrowLeft PageUp", disabled=not step),
                controls.button(
                    slide.next_label,
                    "next",
                    primary=True,
                    data_keys="ArrowRight PageDown Space",
                    disabled=slide.is_last,
                ),
                controls.button("Restart", "restart", data_keys="Home", disabled=not step),
                controls.button("Ranks", "ranks", data_keys="r", aria_pressed=self._ranks_shown),
                controls.screen_buttons(),
                el("form", box, controls.submit("Open"), data_action="code"),
            ),
            self._offer_other_code(),
            controls.aside(_KEYS),
            cls="tg-projector",
        )

    def _offer_other_code(self) -> Html | None:
        """Return a button that opens the code of the latest handouts, if that is not the code on show."""
        print_run = PRINT_RUN_SAVE.load(self.store).value
        if not print_run or print_run.code == self._code:
            return None
        button = controls.quiet(f"Open {print_run.code}", "code", print_run.code)
        return el("p", "Your latest handouts have another deal code.", button, cls="tg-aside tg-other-code")

    def _load(self, code: str) -> None:
        """Take up a deal code, with every set of slides at its start."""
        self._code = deal.checked_code(code)
        self._steps = dict.fromkeys(_SHOWS, 0)

    def _switch_to(self, show: str) -> None:
        self._deck = one_of("show", show, _SHOWS)
        self._ranks_shown = False

    def _move(self, steps: int) -> None:
        """Go forward or back, unless the rank chart is on show: that is put away instead."""
        if not self._ranks_shown and not (steps > 0 and self._slide().is_last):
            self._steps[self._deck] = max(self._steps[self._deck] + steps, 0)
        self.on_show(self._deck)

    def _announce(self) -> None:
        """Read out the slide on show, and put the keyboard on the button that leads on."""
        slide = self._slide()
        self.effects.say = f"{slide.heading} {slide.spoken}"
        self.effects.focus = "[data-primary]:enabled"  # so that Space goes on, whatever was clicked

    def _slide(self) -> slides.Slide:
        """Return the slide on show. A question takes two steps: it is asked, and then revealed."""
        if self._ranks_shown:
            return slides.rank_chart(as_dice=self._deck == "throws")
        step = self._steps[self._deck]
        if self._deck == "deal":
            return slides.dealt_hand(self._code, step)
        question = slides.throws_question if self._deck == "throws" else slides.trick_question
        return question(self._code, step // 2, revealed=step % 2 == 1)


def _code_from_json(fields: dict[str, str]) -> str:
    return deal.checked_code(fields["code"])
