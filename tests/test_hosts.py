"""The Python half of both hosts."""

import html
import json
import re
from unittest.mock import ANY

import ipywidgets
import pytest

from tests.browser.probe import Probe
from tiengow import TienGowError, activities
from tiengow.activities.kit import host
from tiengow.draw.markup import el
from tiengow.draw.output import as_drawn
from tiengow.site.worker.cells import Session
from tiengow.site.worker.page import Page, hold
from tiengow.widgets import show


@pytest.mark.parametrize("name", sorted(activities._MODULES))
def test_every_listed_name_is_a_titled_activity(name):
    kind = getattr(activities, name)
    assert issubclass(kind, activities.Activity)
    assert kind.__name__ == name
    assert kind.title


def test_a_page_makes_only_listed_activities():
    with pytest.raises(TienGowError, match="Did you mean 'WhoWins'"):
        Page().handle(json.dumps({"slot": 0, "recipe": '["WhoWin", [], {}]', "action": "start"}))
    assert "data-recipe" not in host.static_html(Probe())


def test_a_page_makes_the_activity_that_the_notebook_showed():
    activity = activities.WhoWins(plays=["5-4"])
    reply = json.loads(Page().handle(json.dumps({"slot": 0, "recipe": host.constructor_json(activity)})))
    assert reply["html"] == activity.html() != activities.WhoWins().html()


def test_only_changed_keys_are_saved():
    store = {"count": "4", "other": "x"}
    assert host.respond(Probe(), {"action": "add", "store": store})["changes"] == {"count": "5"}
    assert host.respond(Probe(), {"action": "clear", "store": store})["changes"] == {"count": None}


def test_a_redraw_does_not_repeat_effects():
    probe = Probe().send("tick")
    assert host.respond(probe, {"action": "", "store": {}})["effects"]["later"] is None


def test_widgets_nest_are_observable_and_share_nothing():
    first = show(Probe())
    second = show(Probe())
    seen = []
    assert ipywidgets.VBox([first, second]).children == (first, second)
    first.observe(lambda change: seen.append(change.new["action"]), "event")
    first.send("add").send("add").send("answer", answer="wrong")
    assert seen == ["start", "add", "add", "answer"]
    assert (first.activity.store, second.activity.store) == ({"count": "2"}, {})
    assert first.problem == "Not that."
    assert first.html == first.activity.html() != second.html


def test_a_widget_has_a_steady_repr_and_a_snapshot():
    bundle, _ = show(Probe(key="k"))._repr_mimebundle_()
    assert bundle["text/plain"] == "show(Probe(key='k'))"
    assert as_drawn(bundle["text/html"]) == host.static_html(Probe(key="k"))


def test_a_cell_in_the_page_can_show_what_no_recipe_could_make():
    root = hold(activities.Table(bots=lambda view: 1 / 0))
    recipe = html.unescape(re.search('data-recipe="([^"]*)"', root)[1])
    page = Page()
    page.handle(json.dumps({"slot": 0, "recipe": recipe, "action": "start"}))
    for action, value in (("pick", "0"), ("move", "play"), ("step", "")):
        reply = json.loads(page.handle(json.dumps({"slot": 0, "action": action, "value": value})))
    assert "lambda 1 raised ZeroDivisionError" in reply["html"]
    assert reply["changes"] == {}


def test_show_refuses_a_class():
    with pytest.raises(TienGowError, match="takes an activity"):
        show(Probe)


def run_cell(code):
    outputs = []
    reply = Session().handle(json.dumps({"code": code, "number": 1}), lambda text: outputs.append(json.loads(text)))
    return outputs, json.loads(reply).get("error")


@pytest.mark.parametrize(
    ("code", "outputs"),
    [
        ("", []),
        ("1 + 1;", []),
        ("print('a', end=''); '<b>'", [{"text": "a"}, {"text": "'<b>'\n"}]),
        ("import tiengow as tg; tg.Game", [{"text": "<class 'tiengow.core.game.Game'>\n"}]),
        ("from tiengow.draw.markup import el; display(el('b'))", [{"html": el("b")._repr_html_(), "mimeBundle": ANY}]),
    ],
)
def test_a_cell_shows_what_a_notebook_would(code, outputs):
    assert run_cell(code) == (outputs, None)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def f():\n    return 1 / 0\nf()", "division by zero\n  cell 1, line 3: f()\n  cell 1, line 2: return 1 / 0"),
        ("if True\n    pass", "expected ':'"),
        ("raise SystemExit", "SystemExit"),
        ("input()", "Put the value in the code"),
        ("def f(): f()\nf()", "RecursionError"),
    ],
)
def test_a_cells_error_is_short_and_points_at_the_readers_line(code, words):
    _, error = run_cell(code)
    assert words in error
    assert len(error.splitlines()) <= 8
