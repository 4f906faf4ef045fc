"""The book as a browser saves it, for use with no signal."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import Host, wait_until_saved
from tests.browser.reader import PATIENCE_MS

pytestmark = pytest.mark.own_python

FRONT = "book/index.html"
SAVED = """async () => {
    const held = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return held.flat().map(({ url }) => url);
}"""


def test_after_one_visit_unvisited_pages_work_with_the_server_stopped(new_reader, site_folder):
    with Host(site_folder) as server:
        reader = new_reader(server.url, service_workers="allow")
        reader.context.add_init_script("navigator.storage.persist = () => (window.askedToPersist = true)")
        page = reader.open(FRONT)
        wait_until_saved(reader)
        assert page.evaluate("askedToPersist")
        assert page.evaluate("navigator.serviceWorker.ready.then(({scope}) => scope)") == server.url
        devtools = reader.context.new_cdp_session(page)
        faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
        assert json.loads(devtools.send("Page.getAppManifest")["data"])["start_url"] == FRONT
        assert reader.errors == reader.outside == []
        devtools.send("Network.clearBrowserCache")

    reader.follow("nav.bd-links a[href$='tally.html']")
    page.set_input_files("[type=file]", {"name": "a.csv", "mimeType": "text/csv", "buffer": "José,11,9".encode()})
    expect(page.locator(".tg-tally-preview table")).to_contain_text("José")
    reader.open("", live=False).wait_for_url(f"**/{FRONT}")
    reader.open("notebooks/scoring.html")
    expect(page.locator(".tg-activity").first).to_have_attribute("data-state", "live")
    wait_until_saved(reader)
    expect(reader.open("book/replay.html").locator(".tg-values")).to_be_visible()  # the master's weights are saved too
    expect(reader.open("search.html?q=banker").locator("#search-results li").first).to_be_visible()
    reader.open("notebooks/labs/tour.html").locator(".tg-run").first.click()
    expect(page.locator(".tg-cell-bar [role=status]").first).to_have_text("Done.")
    assert [error for error in reader.errors if "saved-book.json" not in error] == []
    expect(reader.open("book/mistyped.html").locator("body")).to_contain_text("has not been saved")


def test_under_save_data_nothing_is_saved_until_the_reader_asks(new_reader, site):
    reader = new_reader(site, service_workers="allow")
    reader.context.add_init_script("Object.defineProperty(navigator, 'connection', {value: {saveData: true}})")
    button = reader.open("book/rules.html").get_by_role("button", name="Save the book")
    expect(button).to_be_visible()
    assert reader.page.evaluate(SAVED) == [] and not [address for address in reader.asked if "/wasm-" in address]
    button.click()
    wait_until_saved(reader)


def test_safari_is_warned_about_its_week(reader):
    reader.context.add_init_script("Object.defineProperty(navigator, 'vendor', {value: 'Apple Computer, Inc.'})")
    expect(reader.open("book/rules.html").locator(".tg-saved")).to_contain_text("after a week")


@pytest.mark.build
@pytest.mark.xdist_group("releases")
def test_a_new_release_comes_whole_between_pages_and_keeps_progress(new_reader, releases, tmp_path):
    built = releases.new_site
    site = shutil.copytree(releases.old_site, tmp_path / "site")
    (old,) = site.glob("_runtime/tiengow-*")
    (new,) = built.glob("_runtime/tiengow-*")

    def update_until(done):
        page.evaluate("dispatchEvent(new Event('online'))")
        for _ in range(PATIENCE_MS // 200):
            if done():
                return
            page.wait_for_timeout(200)
        pytest.fail("The saved book did not change.")

    with Host(site) as server:
        reader = new_reader(server.url, service_workers="allow")
        page = reader.open(FRONT)
        reader.click("[data-action=add]")
        wait_until_saved(reader)

        shutil.rmtree(site)
        shutil.copytree(built, site, copy_function=shutil.copy, ignore=shutil.ignore_patterns("_runtime"))
        expect(reader.open(FRONT).locator(".tg-view")).to_contain_text("Full screen")  # half an upload
        shutil.copytree(built / "_runtime", site / "_runtime", copy_function=shutil.copy)
        release = json.loads((site / "saved-book.json").read_bytes())["release"]
        update_until(lambda: release in page.evaluate("async () => (await caches.match('../saved-book.json')).text()"))
        reader.click("[data-action=add]")  # the page in use goes on as it was
        expect(page.locator(".tg-view")).to_contain_text("Full screen")
        reader.follow("a.right-next")
        expect(page.locator(".tg-activity[data-state=live]")).to_contain_text("Whole screen")
        page.wait_for_timeout(3000)  # in which the new page looks for an update

        reader.context.set_offline(True)
        for package in (old, new):  # another tab may still want the old one
            assert page.evaluate("address => fetch(address).then(({ok}) => ok)", f"{server.url}_runtime/{package.name}")
        expect(reader.open(FRONT).locator(".tg-view")).to_contain_text("Whole screen")
        expect(page.locator(".count")).to_have_text("2")
        reader.context.set_offline(False)

        server.saves = False  # as `tiengow book` has it
        update_until(lambda: page.evaluate(SAVED) == [])
        page.wait_for_function("navigator.serviceWorker.getRegistration().then((found) => !found)")
