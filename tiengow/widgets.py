"""Activities as Jupyter widgets."""

from threading import RLock
from typing import Any, Self

import anywidget
import traitlets

from tiengow import _web
from tiengow._core.errors import TienGowError, quote
from tiengow.activities._kit import host
from tiengow.activities._kit.base import Activity

__all__ = ["ActivityWidget", "show"]


class ActivityWidget(anywidget.AnyWidget):
    """An activity in a notebook. It nests in boxes like any other widget, and keeps a store of its own."""

    html = traitlets.Unicode(help="The present view.")
    event = traitlets.Dict(help="The last event: its action, its value, and its number, counting from 1.")
    problem = traitlets.Unicode(help="Why the last event was refused; empty if it was not.")

    _esm = _web.script("widget")
    _title = traitlets.Unicode().tag(sync=True)
    _reply = traitlets.Dict().tag(sync=True)

    def __init__(self, activity: Activity) -> None:
        html = activity.html()
        super().__init__(html=html, _title=activity.title or type(activity).__name__, _reply={"html": html})
        self.activity = activity
        self._lock = RLock()  # JupyterLab delivers clicks on a thread of their own
        self._timer: tuple[str, int] | None = None
        self.on_msg(self._on_message)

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
            self._reply = {"html": self.html, "effects": {"later": self._timer}, "to": event["id"]}
            return
        try:
            self._apply(event)
        except Exception as error:
            self._reply = {"error": f"{type(error).__name__}: {error}", "to": event["id"]}
            raise

    def _apply(self, event: host.Message) -> None:
        with self._lock:
            reply = host.respond(self.activity, event)
            if self._timer and self._timer[0] == event["action"]:
                self._timer = None
            self._timer = reply["effects"]["later"] or self._timer
            number = self.event.get("number", 0) + 1
            self._reply = {**reply, "to": event.get("id"), "number": number}
            self.html, self.problem = reply["html"], self.activity.problem
            self.event = {"action": event["action"], "value": event.get("value", ""), "number": number}

    def __repr__(self) -> str:
        return f"show({self.activity!r})"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle:  # the book shows this snapshot, and nbval compares it
            bundle[0]["text/html"] = str(host.still(self.activity))
        return bundle


def show(activity: Activity) -> ActivityWidget:
    """Make an activity live in a notebook: `show(WhoWins(["6-6", "1-1"]))`."""
    if not isinstance(activity, Activity):
        raise TienGowError(f"show() takes an activity, such as WhoWins(), not {quote(activity)}.")
    return ActivityWidget(activity)


class _Stylesheet(anywidget.AnyWidget):
    """Never displayed. The front end loads a widget's CSS as soon as it exists, so no output need carry it."""

    _esm = "export default {};"
    _css = _web.stylesheet()


_stylesheet = _Stylesheet()
