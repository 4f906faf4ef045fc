"""Outputs with no stylesheet to lean on, and a widget in a host that loads nothing else."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.layout import boxes, differences
from tests.project import ROOT
from tiengow import activities
from tiengow.activities.kit import host
from tiengow.draw import output, styles
from tiengow.site.publish.notebooks import notebooks_in
from tiengow.widgets import show


def drawings():
    for path in notebooks_in(ROOT / "notebooks"):
        for cell in json.loads(path.read_bytes())["cells"]:
            stored = ("".join(each.get("data", {}).get("text/html", "")) for each in cell.get("outputs", []))
            yield from (output.as_drawn(html) for html in stored if "data-tg-style" in html)
    yield from (host.static_html(host.make(name)) for name in activities._MODULES)


@pytest.mark.parametrize(("width", "theme"), [(1280, "light"), (400, "dark")])
def test_every_drawing_looks_alone_as_it_does_under_the_whole_stylesheet(browser, width, theme):
    page = browser.new_page(viewport={"width": width, "height": 900}, reduced_motion="reduce")
    every = list(dict.fromkeys(drawings()))
    top = f'<!DOCTYPE html><html data-theme="{theme}">'
    assert len(every) > 200
    for drawn in (every[at : at + 20] for at in range(0, len(every), 20)):  # together, since none may disturb another
        page.set_content(f"{top}<style>{styles.stylesheet()}</style>" + "".join(f"<div>{each}</div>" for each in drawn))
        wanted = boxes(page, "body > div > .tg")
        page.set_content(top + "".join(map(output.with_styles, drawn)))
        assert differences(boxes(page, "body > div > .tg"), wanted) == []
    page.close()


def test_a_widget_is_styled_by_its_own_model_alone(browser):
    """As under Colab's manager. This host is a stand-in, with no kernel."""
    page = browser.new_page()
    state = show(activities.Table()).get_state()
    page.set_content("<!DOCTYPE html><main></main>")
    page.add_style_tag(content=state["_css"])
    page.evaluate(
        """async (state) => {
          const { default: widget } = await import(`data:text/javascript,${encodeURIComponent(state._esm)}`);
          const model = { get: (name) => state[name], on() {}, send() {} };
          widget.render({ model, el: document.querySelector("main") });
        }""",
        state,
    )
    expect(page.locator(".tg-felt")).to_have_css("display", "grid")
    assert len({each.bounding_box()["y"] for each in page.locator(".tg-hand .tg-pick").all()}) == 1
    page.close()
