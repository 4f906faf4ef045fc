"""The book behind hosts that rewrite addresses and pages, refuse requests, or set a policy."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import HTML, PREFIX, Host, adding_a_line, dropping_html, wait_until_saved
from tests.project import ROOT

pytestmark = pytest.mark.own_python

FRONT = "book/index.html"
NOT_FOUND = "There is no page at this address."
(POLICY,) = re.findall(r"(?m)^default-src .*", (ROOT / "docs/hosting.md").read_text(encoding="utf-8"))


@pytest.mark.parametrize("after", ["", "/"], ids=["bare", "slash"])
def test_where_html_is_dropped_the_saved_book_has_every_address_and_both_languages(new_reader, site_folder, after):
    with Host(site_folder, dropping_html(site_folder, after)) as host:
        reader = new_reader(host.url, service_workers="allow")
        page = reader.open("book/first-hand.html")
        reader.click("[data-action=begin]")
        reader.click("[data-action=move]")
        reader.open(FRONT)
        wait_until_saved(reader)
        reader.reload()
        reader.context.new_cdp_session(page).send("Network.clearBrowserCache")
    reader.reload()
    reader.follow(page.get_by_role("link", name="Continue"))
    assert page.url.endswith("book/first-hand.html")
    page.locator(".tg-switch > a").click()
    expect(page.locator("html:lang(zh) .tg-activity")).to_have_attribute("data-state", "live")
    for address, heading in [("zh-hant", "天九"), ("book/charts", "Ranks and sets"), ("book/teaching/", "Teach with")]:
        expect(reader.open(address).locator("article h1")).to_contain_text(heading)
        expect(page.locator(".tg-saved")).to_have_attribute("data-saved", "ready")


def test_work_that_was_stored_with_no_html_in_its_address_opens(reader):
    page = reader.open("book/rules.html")
    stored = {
        f"tiengow/cells-2/{PREFIX}notebooks/labs/tour\n4adb06da": "mine = 2",
        f"tiengow/cells-2/reset\n{PREFIX}notebooks/labs/tour\n4adb06da": "mine = 1",
        "tiengow/visit-1/page": "book/drills",
        "tiengow/1/run/wins": "3",
    }
    page.evaluate("items => Object.assign(localStorage, items)", stored)
    cell = reader.open("notebooks/labs/tour.html", live=False).locator(".tag_id-4adb06da")
    expect(cell.locator("textarea")).to_have_value("mine = 2")
    cell.get_by_role("button", name="Earlier code").click()
    expect(cell.locator("textarea")).to_have_value("mine = 1")
    expect(reader.open(FRONT, live=False).locator(".tg-start")).to_have_attribute("href", "../book/drills.html")


def test_added_lines_and_unneeded_files_do_not_spoil_the_save_and_no_other_answer_hides_it(new_reader, site_folder):
    changed = adding_a_line(site_folder)

    def answer(name):
        return (404, {}, b"") if name.endswith((".webmanifest", ".png", "genindex.html")) else changed(name)

    with Host(site_folder, answer) as host:
        reader = new_reader(host.url, service_workers="allow")
        page = reader.open("book/rules.html")
        wait_until_saved(reader)
        visitor = page.evaluate("visitor")
        page.reload()
        assert page.evaluate("visitor") > visitor  # the host's own page, while it has one
        for refusal in [
            (429, HTML, b"<h1>Slow down</h1>"),
            (429, {"Content-Type": "application/json"}, b'{"error": "Slow down"}'),
            (200, {"Content-Type": "application/json"}, b"{}"),
            (403, HTML, b"<h1>No</h1>"),
            (200, HTML, b"<h1>Log in to the wifi</h1>"),
            (200, HTML, (site_folder / "index.html").read_bytes()),
            (200, HTML, (site_folder / "book/card.html").read_bytes()),
            (302, {"Location": "/login"}, b""),
        ]:
            host.answer = lambda name, refusal=refusal: refusal
            with page.expect_response("**/saved-book.json"):  # no answer to this may erase the saved book
                page.reload()
            expect(page.locator("article h1")).to_contain_text("The rules on one page")
        expect(reader.open("book/play.html").locator(".tg-felt")).to_be_visible()
        expect(reader.open("search.html?q=par").locator("#search-results li").first).to_contain_text("Four stacks")


@pytest.mark.parametrize("spoilt", ["book/card.html", "zh-hant/search.json"])
def test_a_file_of_another_release_is_not_saved_and_the_footer_names_it(new_reader, site_folder, spoilt):
    other = re.sub(rb"(tiengow-page:[^\"]*:)\w", rb"\1z", (site_folder / spoilt).read_bytes()) + b"\n"
    with Host(site_folder, lambda name: (200, HTML, other) if name == spoilt else None) as host:
        reader = new_reader(host.url, service_workers="allow")
        footer = reader.open("book/rules.html").locator(".tg-saved")
        expect(footer).to_have_attribute("data-saved", "failed")
        expect(footer).to_contain_text(spoilt.rpartition("/")[2])
        host.answer = lambda name: None
        footer.get_by_role("button", name="Save the book").click()
        wait_until_saved(reader)


def test_a_busy_host_is_quoted_and_python_comes_when_it_recovers(new_reader, site_folder):
    with Host(
        site_folder, lambda name: (429, HTML, b"<h1>Slow down</h1>") if re.search("stdlib|glossary", name) else None
    ) as host:
        reader = new_reader(host.url)
        page = reader.open(FRONT, live=False)
        expect(page.locator(".tg-status")).to_contain_text(re.compile(r"answered stdlib-\w+\.bin with status 429\."))
        expect(page.locator(".tg-status").get_by_role("link", name="Open the offline file")).to_be_visible()
        expect(page.locator(".tg-status button")).to_have_text("Try again")  # a reload might lose the page too
        page.locator("nav.bd-links a[href='glossary.html']").click()
        expect(page.get_by_role("alert")).to_contain_text("answered glossary.html with status 429.")
        host.answer = lambda name: None
        expect(reader.activity("Taster")).to_have_attribute("data-state", "live")
        reader.follow(page.get_by_role("alert").get_by_role("link"))
        assert page.url.endswith("glossary.html")


@pytest.mark.parametrize("fallback", [(404, "404.html"), (200, "index.html")])
def test_an_unknown_address_says_so_and_leads_to_the_book(new_reader, site_folder, fallback):
    status, file = fallback

    def answer(name):
        return None if (site_folder / name).is_file() else (status, HTML, (site_folder / file).read_bytes())

    with Host(site_folder, answer) as host:
        reader = new_reader(host.url)
        for address in ("book/mistyped.html", "a/b/", "book/book/index.html", "book/rules.html/more"):
            page = reader.open(address, live=False)
            expect(page.get_by_role("heading", name=NOT_FOUND)).to_be_visible()
            assert page.url == host.url + address
            expect(page.get_by_role("link", name="Open the book")).to_have_attribute("href", host.url + FRONT)
        assert reader.faults() == []
        for address, found in [
            ("", FRONT),
            ("book/rules#scoring", "book/rules.html#scoring"),
            ("zh-hant", "zh-hant/index.html"),
        ]:
            page.goto(host.url + address, wait_until="commit")
            page.wait_for_url(host.url + found)


def test_the_documented_policy_is_enough(new_reader, site_folder):
    with Host(site_folder, headers={"Content-Security-Policy": POLICY}) as host:
        reader = new_reader(host.url, service_workers="allow")
        page = reader.open("book/replay.html", live=False)  # Playwright's own waiting needs eval
        expect(page.locator("[data-state=live] .tg-values")).to_be_visible()
        wait_until_saved(reader)
        reader.open("notebooks/labs/tour.html", live=False).locator(".tg-run").first.click()
        expect(page.locator(".tg-cell-bar [role=status]").first).to_have_text("Done.")
        expect(reader.open("search.html?q=6-4", live=False).locator("#search-results li").first).to_be_visible()
        host.more_headers = {"Content-Security-Policy": POLICY.replace("-src 'self'", "-src 'self' data:")}
        expect(reader.open("tiengow-offline.html", live=False).locator("[data-state=live]").first).to_be_visible()
    assert reader.errors == []


@pytest.mark.parametrize(
    ("policy", "words"),
    [
        ("default-src 'self'", "JavaScript has not run"),
        (POLICY.replace(" 'wasm-unsafe-eval'", ""), "Content Security policy"),
        (f"{POLICY}; worker-src 'none'", r"worker-\w+\.js came as text/javascript"),
        ("sandbox allow-scripts", "SecurityError"),
    ],
    ids=["inline", "wasm", "worker", "no origin"],
)
def test_a_stricter_policy_is_met_with_what_was_seen_and_the_offline_file(new_reader, site_folder, policy, words):
    with Host(site_folder, headers={"Content-Security-Policy": policy}) as host:
        page = new_reader(host.url).open(FRONT, live=False)
        told = page.locator(".tg-status:not(:empty), #tg-unstarted:visible")
        expect(told).to_contain_text(re.compile(words, re.IGNORECASE))
        expect(told.get_by_role("link", name="Open the offline file")).to_be_visible()
        page.locator("nav.bd-links a[href='rules.html']").click()
        page.wait_for_url("**/rules.html")


@pytest.mark.parametrize(("headers", "file"), [({}, "worker"), ({"X-Content-Type-Options": "nosniff"}, "book")])
def test_a_script_with_the_wrong_type_is_named_with_that_type(new_reader, site_folder, headers, file):
    def answer(name):
        return (
            (200, {"Content-Type": "text/plain"}, (site_folder / name).read_bytes()) if name.endswith(".js") else None
        )

    with Host(site_folder, answer, headers) as host:
        told = new_reader(host.url).open(FRONT, live=False).locator(".tg-status:not(:empty), #tg-unstarted:visible")
        expect(told).to_contain_text(re.compile(rf"{file}-\w+\.js came as text/plain"))
        expect(told.get_by_role("link", name="Download it")).to_be_visible()


def test_a_wrong_type_is_not_saved_with_the_book(new_reader, site_folder):
    def answer(name):
        is_script = name.startswith("_runtime/") and name.endswith(".js")
        return (200, {"Content-Type": "text/plain"}, (site_folder / name).read_bytes()) if is_script else None

    with Host(site_folder, answer) as host:
        reader = new_reader(host.url, service_workers="allow")
        reader.open("book/rules.html")
        wait_until_saved(reader)
    expect(reader.open(FRONT).locator(".tg-activity")).to_have_attribute("data-state", "live")
