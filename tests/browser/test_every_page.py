"""What must hold on every page of the built book."""

import inspect
import re
import subprocess
import sys
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from sphinx_external_toc.parsing import parse_toc_yaml

import tiengow as tg
from tests.browser.reader import PATIENCE_MS
from tests.project import ROOT
from tiengow.site.publish import theme_styles
from tiengow.translations import editions

PAGES = [re.sub(r"\.(md|ipynb)$", "", name) for name in parse_toc_yaml(ROOT / "_toc.yml")]
PAGES += [edition.page(page) for edition in editions.TRANSLATIONS.values() for page in editions.PAGES]
LABS = [name for name in PAGES if name.startswith("notebooks/labs/")]
# The menus, header and footer are alike from page to page, so they are checked on one of each kind.
CHECKED_WHOLE = (PAGES[0], "notebooks/scoring", LABS[0], "book/api", PAGES[-1])
# One Python serves most pages, so this is where each activity is the first to be imported.
IMPORT_EACH_FIRST = """
import sys
from tiengow.activities import __all__ as names
for name in set(names) - {"Activity"}:
    for module in [module for module in sys.modules if module.startswith("tiengow")]:
        del sys.modules[module]
    import tiengow.site.worker.page, tiengow.activities
    getattr(tiengow.activities, name)
"""


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_live_fits_a_phone_and_is_accessible(reader, name):
    reader.dress(360)
    reader.open(f"{name}.html")
    assert reader.page.locator(".tg-activity:not([data-state=live], [data-state=still])").count() == 0
    assert [address for address in reader.asked if re.search("/chardet-|search.js|[.]woff|[.]ttf", address)] == []
    assert reader.sideways_scroll() == 0
    within = "html" if name in CHECKED_WHOLE else "article.bd-article"
    assert reader.faults(within) == []
    reader.dress(1280, "dark")
    assert reader.sideways_scroll() == 0
    assert reader.faults(within) == []
    if name in LABS:
        assert_the_lab_runs_to_its_last_cell(reader)


def assert_the_lab_runs_to_its_last_cell(reader):
    last = reader.page.locator(".tag_runnable:has(.tg-cell-bar)").last
    last.locator(".tg-cell-bar button").first.dispatch_event("click")  # an answer may be folded away
    reader.page.wait_for_function("!document.querySelector('.cell[data-busy]')", timeout=4 * PATIENCE_MS)
    assert last.locator(".tg-cell-error").all_text_contents() == []
    assert last.locator(".tg-cell-bar [role=status]").text_content() == "Done."


def test_any_activity_can_be_the_first_that_a_page_imports():
    subprocess.run([sys.executable, "-c", IMPORT_EACH_FIRST], cwd=ROOT, check=True)


def test_the_sites_address_leads_to_the_front_page_and_its_menu_opens_on_a_phone(reader):
    reader.dress(360)
    page = reader.open("#kept", live=False)
    page.wait_for_url(f"{reader.site}{PAGES[0]}.html#kept")
    page.locator(".primary-toggle:visible").click()
    page.locator("dialog[open] nav a").last.wait_for(state="attached")
    assert page.locator("dialog[open] nav a:visible").count() > 1


def test_every_link_within_the_site_leads_somewhere_and_no_chapter_shows_code_unasked(site_folder):
    broken = []
    for name in PAGES:
        path = site_folder / f"{name}.html"
        article = BeautifulSoup(path.read_bytes(), "html.parser").article
        assert name in LABS or not article.select(".cell_input:not(.tg-try:not([open]) *)"), name
        for link in article.select("[href], [src]"):
            address = urlsplit(link.get("href") or link.get("src") or "")
            if address.path and not address.scheme and not (path.parent / unquote(address.path)).exists():
                broken.append((name, address.path))
    assert broken == []


def test_no_page_has_a_class_whose_style_was_dropped(site_folder):
    text = "".join((site_folder / f"{name}.html").read_text(encoding="utf-8") for name in PAGES)
    classes = set(" ".join(re.findall('class="([^"]*)"', text)).split())
    assert [name for name in classes if theme_styles.UNUSED.match(f".{name}")] == []
    assert ".carousel-item{" not in (site_folder / "_static/styles/pydata-sphinx-theme.css").read_text(encoding="utf-8")


def test_nothing_floats_over_the_page_and_no_citation_starts_a_line(site_folder):
    html = (site_folder / "notebooks/history/culin.html").read_text(encoding="utf-8")
    assert "pst-back-to-top" not in html
    assert set(re.findall(r'(\s)<span class="bibtex-citation"', html)) == {"\u00a0"}


def test_the_api_reference_shows_every_public_name_in_its_own_words(site_folder):
    page = BeautifulSoup((site_folder / "book/api.html").read_bytes(), "html.parser").article
    modules = [getattr(tg, name) for name in ("bots", "course", "dice", "draw", "labs", "odds", "plots", "turning")]
    public = {f"{each.__name__}.{name}": getattr(each, name) for each in (tg, *modules) for name in each.__all__}
    shown = [name for name, thing in public.items() if inspect.isclass(thing) or inspect.isfunction(thing)]
    shown += [f"tiengow.activities.{name}" for name in tg.activities.__all__ if name != "Activity"]
    assert [name for name in shown if not page.find(id=name)] == []
    assert "Alias for field" not in page.text and not page.select(".field-list")
    assert "(record='', face='tiles')" in page.find(id="tiengow.activities.Replay").text


def test_the_header_is_easy_to_tap_and_its_drawer_and_search_box_keep_out_of_the_way(reader):
    reader.dress(360)
    page = reader.open("book/rules.html")
    for button in page.locator(".bd-header-article button:visible").all():
        assert min(button.bounding_box()["width"], button.bounding_box()["height"]) >= 44
    page.locator(".secondary-toggle").click()
    page.locator("dialog[open] a").first.click()
    assert page.locator("dialog[open]").count() == 0
    page.locator(".search-button__button:visible").click()
    icon, box = (page.locator(f"dialog[open] {part}").bounding_box() for part in (".fa-magnifying-glass", "input"))
    assert icon["x"] + icon["width"] <= box["x"]
