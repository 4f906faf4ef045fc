"""A notebook's output stands alone: with its style, without it, and as plain text. The browser tests check layout."""

import json
import re
from html import unescape

import pytest
from IPython.core.formatters import DisplayFormatter

import tiengow as tg
from tests.project import ROOT
from tiengow import draw
from tiengow.activities.kit import host
from tiengow.draw import output
from tiengow.site.publish.notebooks import for_the_book, notebooks_in

NOTEBOOKS = notebooks_in(ROOT / "notebooks")
BLOCKS = "p|li|div|td|th|tr|summary|caption|dt|dd|option|h[1-6]|figcaption"


def stored(text):
    shown = (each.get("data", {}) for cell in json.loads(text)["cells"] for each in cell.get("outputs", []))
    return [{kind: "".join(value) for kind, value in data.items()} for data in shown if "text/html" in data]


def untrusted(html):
    """The text that a sanitiser leaves."""
    html = re.sub('<style>.*?</style>|<span [^>]*hidden="hidden">.*?</small>', "", html)
    return " ".join(unescape(re.sub("<[^>]*>", "", re.sub(f"</?({BLOCKS})\\b[^>]*>", " ", html))).split())


def test_without_style_or_pictures_tiles_are_pips_and_words_stay_apart():
    assert untrusted(draw.ladder("civil single")._repr_html_()).startswith("1st [6-6] Heaven 2nd [1-1] Earth 3rd")
    assert "[5-4] face down South discards Nine (5-4) is" in untrusted(draw.verdicts("2-2", "5-4")._repr_html_())
    assert untrusted(draw.row(draw.dice("6-5"), draw.backs(2))._repr_html_()) == "[6-5] [ ] [ ]"
    assert untrusted(tg.plots.banker_edge()._repr_html_()).startswith("[The banker's average gain after each")


def test_plain_text_is_plain():
    table = draw.data_table(["Tile", "Name"], [[draw.tile("6-6"), draw.name(tg.tile("6-6").names)], ["<b>", 2]], "Top")
    assert DisplayFormatter().format(table)[0]["text/plain"] == "Top\nTile | Name\n[6-6] | Heaven\n<b> | 2"


@pytest.mark.parametrize("name", sorted(tg.activities._MODULES))
def test_the_book_gets_back_exactly_what_was_drawn(name):
    drawn = host.static_html(host.make(name))
    assert output.as_drawn(output.standing_in(drawn, "a1", drawn)) == drawn


def test_a_readers_text_is_not_taken_for_an_addition():
    drawn = draw.figure(caption='<metadata>a</metadata> hidden="hidden" <style>')
    assert output.as_drawn(drawn._repr_html_()) == f'<div class="tg">{drawn}</div>'


def test_an_output_carries_only_the_style_that_it_needs():
    style = draw.tiles("6-6")._repr_html_().partition("<style>")[2]
    assert ".tg-tile>svg" in style and "--tg-ink:" in style
    assert ".tg-felt" not in style and "--tg-jade" not in style
    assert len(style) < 1000


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_stored_outputs_stand_alone_and_the_book_does_without(path):
    text = path.read_text(encoding="utf-8")
    for data in stored(text):
        assert not re.match("['\"]?<(div|span|figure|details|ol|ul|p)\\b", data["text/plain"])
        if 'class="tg' in data["text/html"]:
            assert "<style>" in data["text/html"], f"run `tiengow execute {path.relative_to(ROOT)}`"
    in_book = [data["text/html"] for data in stored(for_the_book(text, lab=False))]
    assert [html for html in in_book if "data-tg-style" in html and 'data-state="still"' not in html] == []
