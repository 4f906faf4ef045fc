"""A page turn keeps Python, and is otherwise as a full load."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_table import PHONE

AS_SHOWN = """() => ({
    title: document.title,
    address: location.href,
    links: [...document.querySelectorAll("a[href]:not(#tg-unstarted a), [rel=next], [rel=prev], [rel=icon]")]
        .map((a) => a.href).sort(),
    here: document.querySelector("nav.bd-links a.current").textContent,
    words: document.querySelector("main").innerText,
    shown: [".secondary-toggle", "#pst-secondary-sidebar"].map((part) => document.querySelector(part).offsetWidth),
})"""


def menu(reader, name):
    return reader.page.locator(f"nav.bd-links a:is([href='{name}.html'], [href$='/{name}.html'])")


@pytest.mark.own_python
def test_turned_pages_are_as_loaded_ones_and_share_one_python(reader, new_reader, site):
    page = reader.open("book/index.html")
    loader = new_reader(site)
    (worker,) = page.workers
    for name in ("singles", "pan", "rules", "calculator"):
        reader.follow(menu(reader, name))
        reader.wait_until_live()
        assert page.evaluate(AS_SHOWN) == loader.open(page.url.removeprefix(site)).evaluate(AS_SHOWN)
        assert page.evaluate("[scrollY, document.activeElement.tagName]") == [0, "BODY"]
        expect(page.locator("body > [aria-live]")).to_have_text(page.title())
    page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_have_text("Skip to main content")
    assert page.workers == [worker]


def test_back_finds_the_place_in_the_page_and_in_its_activity_even_after_a_reload(reader):
    page = reader.open("book/course.html")
    reader.click("[data-action=continue]")
    stage = page.url
    reader.follow(menu(reader, "rules"))
    page.evaluate("scrollTo({top: 1500, behavior: 'instant'})")
    page.wait_for_timeout(100)
    reader.follow(menu(reader, "card"))
    for reloaded in (False, True):
        if reloaded:
            page.evaluate("history.go(3)")
            page.wait_for_url("**/card.html")
            reader.reload()
        page.go_back()
        page.wait_for_function("scrollY === 1500 && /rules/i.test(document.title)")
        page.go_back()
        expect(page.locator(".tg-activity[data-state=live] .tg-level")).to_be_visible()
        assert page.url == stage
        page.go_back()
        expect(page.locator(".tg-banner")).to_be_visible()


def test_a_link_lands_on_its_anchor_or_is_acted_on(reader):
    page = reader.open("notebooks/history/culin.html")
    reader.follow("article a[href*='bibliography.html#']")
    expect(page.locator(":target")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("article a[href*='bibliography.html#']").first).to_be_in_viewport()
    page.locator("article h1").evaluate("h1 => h1.innerHTML = '<a href=../../book/course.html#pairs>Pairs</a>'")
    reader.follow("article h1 a")
    expect(page.locator(".tg-stage-heading")).to_contain_text("Pairs")


def test_on_a_phone_the_menu_closes_and_the_contents_and_theme_follow(new_reader, site):
    reader = new_reader(site, **PHONE)
    page = reader.open("book/first-hand.html", live=False)
    expect(page.locator(".secondary-toggle")).to_be_hidden()
    page.locator(".theme-switch-button").click()
    page.locator(".primary-toggle").click()
    reader.follow(menu(reader, "rules"))
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.locator(".secondary-toggle").click()
    page.locator("dialog[open] a").nth(2).click()
    expect(page.locator(":target")).to_be_in_viewport()
    expect(page.locator("#pst-page-toc-nav a.active")).to_have_attribute(
        "href", re.compile(re.escape(page.url.split("#")[1]))
    )
    assert reader.errors == []


def test_a_page_works_until_the_next_has_come_and_two_taps_are_one_step(reader):
    page = reader.open("book/index.html")
    held = []
    reader.context.route("**/course.html", lambda route: held.append(route))
    steps = page.evaluate("history.length")
    menu(reader, "course").dblclick()
    before = page.inner_text(".tg-view")
    reader.click(".tg-activity button[data-action]")
    assert page.inner_text(".tg-view") != before and page.url.endswith("index.html")
    held[0].continue_()
    page.wait_for_url("**/course.html")
    assert (len(held), page.evaluate("history.length")) == (1, steps + 1)


@pytest.mark.own_python
def test_a_lab_has_a_python_of_its_own_and_a_page_kept_for_back_has_none(reader):
    page = reader.open("book/first-hand.html")
    reader.click("[data-action=begin]")
    with page.workers[0].expect_event("close"):
        page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', {persisted: true}))")
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    reader.wait_until_live()
    expect(page.locator("[data-action=move]").first).to_be_visible()
    with page.expect_event("load"):
        menu(reader, "labs/tour").click()
    with page.expect_event("load"):
        menu(reader, "rules").click()


def test_with_no_signal_a_page_that_is_not_saved_leaves_the_reader_where_they_are(new_reader, site):
    reader = new_reader(site)
    page = reader.open("book/rules.html")
    reader.context.set_offline(True)
    menu(reader, "glossary").click()
    expect(page.get_by_role("alert")).to_contain_text("glossary.html did not come")
    assert page.url.endswith("rules.html")


def test_a_page_kept_for_back_has_its_menu_shut_and_takes_the_latest_theme(new_reader, site):
    page = new_reader(site, **PHONE).open("book/rules.html")
    page.locator(".primary-toggle").click()
    page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', {persisted: true})); localStorage.mode = 'dark'")
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
