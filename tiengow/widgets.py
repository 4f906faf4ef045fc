"""Activities as Jupyter widgets."""

from threading import RLock
from typing import Any, Self
from uuid import uuid4

import anywidget
import traitlets
from IPython.display import DisplayHandle, display

from tiengow import translations
from tiengow.activities.kit import host
from tiengow.activities.kit.base import Activity
from tiengow.core.errors import TienGowError, quote
from tiengow.core.game import Game
from tiengow.core.language import current_catalogue, current_language, translated, use_catalogue
from tiengow.draw import output, styles
from tiengow.labs import screen
from tiengow.site import scripts
from tiengow.translations.editions import TRANSLATIONS

__all__ = ["ActivityWidget", "show"]

_RESULTS = {"answers", "game"}


class ActivityWidget(anywidget.AnyWidget):
    """An activity in a notebook. It nests in boxes like any other widget, and keeps a store of its own.

    `answers` has a dict for every try, wrong ones included: its `question`, the `answer`, whether that was `right`,
    whether it `solved` the question, and the `reason` given. `game` is a copy of the hand on show, if there is one.
    `event` is the last thing done, and `problem` why it was refused. All can be observed.
    """

    html = traitlets.Unicode(help="The present view.")
    event = traitlets.Dict(help="The last event: its action, its value, and its number, counting from 1.")
    problem = traitlets.Unicode(help="Why the last event was refused; empty if it was not.")
    answers: traitlets.List[dict[str, Any]] = traitlets.List(
        help="A dict for each try, right or wrong: question, answer, right, solved, reason."
    )
    game = traitlets.Instance(Game, allow_none=True, help="A copy of the hand on show, in an activity that has one.")

    _esm = scripts.script("widget")
    _css = styles.stylesheet()  # each widget brings it, since a host may load no other model
    _title = traitlets.Unicode().tag(sync=True)
    _words = traitlets.Dict().tag(sync=True)
    _still = traitlets.Unicode().tag(sync=True)
    _reply = traitlets.Dict().tag(sync=True)
    _was_tapped = False

    def __init__(self, activity: Activity) -> None:
        html = activity.html()
        title = translated(activity.title or type(activity).__name__)
        super().__init__(html=html, _title=title, _reply={"html": html}, _still=uuid4().hex, game=_game_of(activity))
        self._catalogue = current_catalogue()
        if current_language() in TRANSLATIONS:
            self._words = {"language": current_language(), "words": translations.script_words(current_language())}
        self._displays: list[DisplayHandle] = []
        self.activity = activity
        self._first_view = html
        self._lock = RLock()  # JupyterLab delivers clicks on a thread of their own
        self._timer: tuple[str, int] | None = None
        self._rejoined = False
        self.on_msg(self._on_message)

    def __getattribute__(self, name: str) -> Any:
        value = super().__getattribute__(name)
        if name in _RESULTS:  # `labs` must know, since marking cannot repeat a tap
            screen.last_read = value
            if self._was_tapped:
                screen.taps_were_read = True
        return value

    def send(self, action: Any, value: Any = "", **fields: Any) -> Self:
        """Act as if a control had been used."""
        if not isinstance(action, str):  # ipywidgets' own use of this name: a custom message
            super().send(action, value or fields.get("buffers"))
            return self
        if not self.event and action != "start":
            self._apply({"action": "start"})
        self._apply({"action": action, "value": value, "fields": fields})
        return self

    def _on_message(self, _widget: object, event: host.Message, _buffers: object) -> None:
        if event["action"] == "start" and self.event:
            # A new view joins the activity as it stands. After a reload, the timer went with the old view.
            self._rejoined = True
            self._reply = {"html": self.html, "effects": {"later": self._timer}, "to": event["id"]}
            return
        try:
            self._apply(event, by_reader=True)
        except Exception as error:
            self._reply = {"error": f"{type(error).__name__}: {error}", "to": event["id"]}
            raise

    def _apply(self, event: host.Message, *, by_reader: bool = False) -> None:
        with self._lock, use_catalogue(self._catalogue):
            reply = host.respond(self.activity, event)
            if self._timer and self._timer[0] == event["action"]:
                self._timer = None
            self._timer = reply["effects"]["later"] or self._timer
            number = self.event.get("number", 0) + 1
            if by_reader and self._displays and reply["html"] != self.html:  # so that it is saved as it was left
                still = self._snapshot()
                for handle in self._displays:
                    handle.update(still, raw=True)
                if self._rejoined:
                    reply["still"] = still
            self._reply = {**reply, "to": event.get("id"), "number": number}
            self.html = reply["html"]
            self.problem = self.activity.problem
            if by_reader and event["action"] not in ("", "start"):
                self._was_tapped = True
                if not _RESULTS.isdisjoint(self._trait_notifiers):  # an observer is told unasked
                    screen.taps_were_read = True
            self.game = _game_of(self.activity)
            if event["action"]:
                earlier = super().__getattribute__("answers")
                self.answers = [*earlier, *(answer._asdict() for answer in self.activity._answers)]
            self.event = {"action": event["action"], "value": event.get("value", ""), "number": number}

    def __repr__(self) -> str:
        return f"show({self.activity!r})"

    def _snapshot(self) -> dict[str, str]:
        """Return the present view as a static output. The book shows it, nbval compares it, and a notebook keeps it."""
        with use_catalogue(self._catalogue):
            drawn = host.static_html(self.activity)
        still = output.standing_in(drawn, self._still, self._first_view)
        return {"text/html": still, "text/plain": output.plain(drawn)}

    def _ipython_display_(self) -> None:
        # Two outputs, since JupyterLab shows nothing else of one whose widget has died. A live view hides the first.
        self._displays.append(display(self._snapshot(), raw=True, display_id=True))
        data, metadata = super()._repr_mimebundle_() or ({}, {})
        display({**data, "text/plain": ""}, raw=True, metadata=metadata)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return {**data, "text/html": self._snapshot()["text/html"]}, metadata


def _game_of(activity: Activity) -> Game | None:
    game = activity._position()
    return game and game.copy()


def show(activity: Activity) -> ActivityWidget:
    """Make an activity live in a notebook: `show(WhoWins(["6-6", "1-1"]))`."""
    if not isinstance(activity, Activity):
        raise TienGowError(f"show() takes an activity, such as WhoWins(), not {quote(activity)}.")
    return ActivityWidget(activity)
