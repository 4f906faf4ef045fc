"""The book's host, driven through the probe."""

import lzma

import pytest
from playwright.sync_api import expect

from tests.browser.reader import Reader
from tests.project import Project
from tiengow.site.publish.serve import Server

pytestmark = pytest.mark.xdist_group("host")  # one build of the probes

PAGE = "book/probes.html"
PROBE = "```{activity} Probe\n```\n"
FILL = "for (let n = 2 ** 23; n >= 1; n /= 2) try { localStorage.setItem(n, 'x'.repeat(n)) } catch {}"


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("project"))
    project.write("book/probes.md", f"# Probes\n\n{PROBE}\n## More\n\n{PROBE}")
    project.write("book/plain.md", "# Plain\n\nNothing to do.")
    with Server(project.draft("book/probes.md", "book/plain.md"), prefix="/some/where/") as server:
        yield server.url


@pytest.fixture(scope="module")
def _opened(browser, site):
    reader = Reader(browser, site, permissions=["clipboard-read", "clipboard-write"])
    reader.open(PAGE)
    yield reader
    reader.close()


@pytest.fixture
def live(_opened):
    """One page for the tests that do it no harm, since starting Python is the slow part."""
    press(_opened, "clear")
    yield _opened
    assert _opened.errors == _opened.outside == []


def find(reader, selector):
    return reader.activity("Probe").locator(selector)


def press(reader, action):
    reader.click(find(reader, f"[data-action={action}]"))


def test_a_click_redraws_speaks_and_keeps_the_focus(live):
    press(live, "add")
    expect(find(live, ".count")).to_have_text("1")
    expect(find(live, "[aria-live=polite]")).to_have_text("1")
    expect(find(live, "[data-action=add]")).to_be_focused()
    expect(live.page.get_by_role("group", name="Probe")).to_have_count(2)


def test_the_other_activity_on_the_page_follows_the_store(live):
    press(live, "add")
    expect(live.page.locator(".count")).to_have_text(["1", "1"])


def test_typed_text_and_open_details_survive_a_redraw(live):
    find(live, "[name=note]").fill("mine")
    find(live, "summary").click()
    press(live, "add")
    expect(find(live, "[name=note]")).to_have_value("mine")
    expect(find(live, "details")).to_have_attribute("open", "")


def test_fast_typing_keeps_every_letter_and_the_caret(live):
    box = find(live, "[type=search]")
    box.press_sequentially("heavennine")
    for _ in "nine":
        box.press("ArrowLeft")
    live.page.keyboard.type(" and ")
    live.settle()
    expect(box).to_have_value("heaven and nine")
    expect(find(live, ".heard")).to_have_text("heaven and nine")
    assert box.evaluate("box => box.selectionStart") == len("heaven and ")
    press(live, "clear")
    expect(box).to_have_value("")


def test_an_input_method_is_heard_only_when_it_has_finished(live):
    find(live, "[type=search]").fill("x")
    keyboard = live.context.new_cdp_session(live.page)
    keyboard.send("Input.imeSetComposition", {"text": "tian", "selectionStart": 4, "selectionEnd": 4})
    live.settle()
    expect(find(live, ".heard")).to_have_text("x")
    keyboard.send("Input.insertText", {"text": "天"})
    expect(find(live, ".heard")).to_have_text("x天")


def test_a_form_sends_every_field_and_keeps_a_refused_answer(live):
    answer = find(live, "[name=answer]")
    find(live, "[name=note]").fill("note")
    answer.fill("wrong")
    answer.press("Enter")
    expect(find(live, ".tg-wrong")).to_have_text("Not that.")
    expect(answer).to_have_value("wrong")
    answer.fill("right")
    answer.press("Enter")
    expect(find(live, ".heard")).to_have_text("right/note/")
    expect(answer).to_have_value("")
    expect(answer).to_be_focused()


def test_python_has_the_last_word_on_a_choice(live):
    find(live, "select").select_option("b")
    expect(find(live, ".heard")).to_have_text("b")
    expect(find(live, "select")).to_have_value("a")
    find(live, "[name=tick]").click()
    expect(find(live, ".heard")).to_have_text("on")
    expect(find(live, "[name=tick]")).not_to_be_checked()


def test_a_double_click_does_not_land_on_the_replacement(live):
    find(live, "[data-action=first]").hover()
    mouse = live.page.mouse
    # However slow the machine, the second click follows the first at once.
    live.page.evaluate("Object.defineProperty(MouseEvent.prototype, 'timeStamp', {value: 0, configurable: true})")
    for count in (1, 2):
        mouse.down(click_count=count)
        mouse.up(click_count=count)
        live.settle()
    live.page.evaluate("delete MouseEvent.prototype.timeStamp")
    expect(find(live, ".heard")).not_to_have_text("second")
    expect(find(live, "[data-primary]")).to_be_focused()
    press(live, "second")
    expect(find(live, ".heard")).to_have_text("second")


def test_shortcuts_work_in_the_activity_but_not_in_a_text_box(live):
    find(live, ".count").click()
    live.page.keyboard.press("ArrowRight")
    expect(find(live, ".count")).to_have_text("1")
    find(live, "[name=note]").press("ArrowRight")
    live.settle()
    expect(find(live, ".count")).to_have_text("1")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "big5"])
def test_a_file_arrives_as_text(live, encoding):
    choose(live, f"陳志文 {encoding}".encode(encoding))
    expect(find(live, ".heard")).to_have_text(f"陳志文 {encoding}")


@pytest.mark.parametrize(
    ("content", "reason"),
    [(b"x" * 4_000_001, "too big"), (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not plain text")],
    ids=["big", "binary"],
)
def test_a_bad_file_is_refused_with_the_reason(live, content, reason):
    choose(live, content)
    expect(find(live, ".tg-wrong")).to_contain_text(reason)


def choose(reader, content):
    find(reader, "[type=file]").set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": content})


def test_effects(live, site):
    press(live, "tick")
    expect(find(live, ".ticks")).to_have_text("3")
    with live.page.expect_download() as download:
        press(live, "save")
    assert download.value.suggested_filename == "hand.txt"
    assert download.value.path().read_text(encoding="utf-8") == "天九"
    press(live, "copy")
    assert live.page.evaluate("navigator.clipboard.readText()") == site
    press(live, "point")
    expect(find(live, ".count")).to_be_focused()
    press(live, "refuse")
    expect(find(live, ".tg-wrong")).to_have_text("Not <b>that</b>.")


def test_full_screen(live):
    for expected in (1, 0):
        find(live, "[data-fullscreen]").click()
        expect(live.page.locator(".tg-activity:is(:fullscreen, .tg-full)")).to_have_count(expected)


def test_a_link_is_acted_on_once_each_time_that_it_is_followed(reader):
    page, heard = reader.open(f"{PAGE}#<i>天 九"), find(reader, ".heard")
    expect(heard).to_have_text("<i>天 九")
    page.get_by_role("link", name="More", exact=True).first.click()
    page.go_back()
    reader.reload()
    expect(heard).to_have_text("<i>天 九")
    for times in (1, 2):
        reader.open(f"{PAGE}#+")
        expect(heard).to_have_text("<i>天 九" + "+" * times)


def test_a_link_outlasts_a_reload_and_a_contents_link_while_python_loads(reader):
    let_it_come = reader.hold_back_python()
    page = reader.open(f"{PAGE}#once", live=False)
    page.reload()
    page.get_by_role("link", name="More", exact=True).first.click()
    let_it_come()
    page.go_back()
    page.wait_for_url(f"**/{PAGE}")
    expect(find(reader, ".heard")).to_have_text("once")


def test_a_reload_or_back_shows_the_place_and_the_typing_before_python_is_up(reader):
    page = reader.open(PAGE)
    press(reader, "first")
    find(reader, "[name=answer]").fill("half")
    page.evaluate("addEventListener('toggle', () => (window.toggled = true), true)")  # it lags behind the click
    find(reader, "summary").click()
    page.wait_for_function("window.toggled")
    reader.open("book/plain.html")
    reader.context.route("**/wasm-*.bin", lambda route: None)
    page.go_back()
    expect(find(reader, "[data-action=second]")).to_be_visible()
    reader.context.unroute_all()
    reader.reload()
    expect(find(reader, "[name=answer]")).to_have_value("half")
    expect(find(reader, "details")).to_have_attribute("open", "")
    press(reader, "second")
    expect(page.locator(".heard")).to_have_text(["second", ""])


def test_several_keys_are_written_whole_or_not_at_all(reader):
    page = reader.open(PAGE)
    stored = "[localStorage['tiengow/1/count'], localStorage['tiengow/1/old']?.length]"
    press(reader, "add")
    page.evaluate(FILL)
    for action in ("move", "add", "add"):
        press(reader, action)
        assert page.evaluate(stored) == ["1", None]
        expect(find(reader, ".tg-status")).to_contain_text("not saving")
    page.evaluate("localStorage.removeItem(2 ** 22)")
    press(reader, "add")
    assert page.evaluate(stored) == ["3", 5000]


@pytest.mark.own_python
def test_a_file_can_be_chosen_again_if_its_reader_did_not_load(new_reader, site):
    reader = new_reader(site)
    reader.open(PAGE)
    reader.context.route("**/chardet-*.bin", lambda route: route.fulfill(status=503))
    choose(reader, b"Heaven")
    expect(find(reader, ".tg-status")).to_contain_text("with status 503")
    reader.context.unroute_all()
    choose(reader, b"Heaven")
    expect(find(reader, ".heard")).to_have_text("Heaven")


@pytest.mark.own_python
def test_the_names_setting_is_shared_with_python_and_kept_across_pages(reader):
    page = reader.open(PAGE)
    page.locator(".tg-names summary").click()
    page.get_by_label("Traditional").check()
    page.get_by_label("Show ranks").check()
    expect(find(reader, ".names")).to_have_text("traditional")
    page.keyboard.press("Escape")
    press(reader, "simplify")
    expect(page.locator("html")).to_have_attribute("data-tg-names", "simplified")
    reader.open("book/plain.html")
    expect(page.locator("html")).to_have_attribute("data-tg-badges", "on")
    expect(page.get_by_label("Simplified")).to_be_checked()
    assert page.workers == []


@pytest.mark.own_python
def test_two_tabs_add_to_each_others_progress_and_it_survives_a_reload(reader):
    reader.open(PAGE)
    other = reader.context.new_page()
    other.goto(reader.site + PAGE)
    press(reader, "add")
    expect(other.locator(".count").first).to_have_text("1")
    other.locator("[data-action=add]").first.click()
    expect(find(reader, ".count")).to_have_text("2")
    other.close()
    reader.reload()
    expect(find(reader, ".count")).to_have_text("2")
    assert len(reader.page.workers) == 1


@pytest.mark.parametrize(
    "sabotage",
    [
        "Object.defineProperty(window, 'localStorage', {configurable: true, get() { throw new Error('blocked') }})",
        FILL,
    ],
    ids=["blocked", "full"],
)
def test_without_storage_the_page_works_and_says_so(reader, sabotage):
    reader.context.add_init_script(f"if (location.protocol === 'http:') {{ {sabotage} }}")
    reader.open(PAGE)
    press(reader, "add")
    press(reader, "add")
    expect(find(reader, ".count")).to_have_text("2")
    expect(find(reader, ".tg-status")).to_contain_text("not saving")


def test_a_corrupt_setting_is_ignored(reader):
    reader.open("book/plain.html").evaluate("localStorage.setItem('tiengow/1/setting/names', '{]')")
    reader.reload()
    expect(reader.page.locator("html")).to_have_attribute("data-tg-names", "english")


def test_clicks_that_only_python_can_answer_show_that_they_were_heard_and_wait_their_turn(reader):
    let_it_come = reader.hold_back_python()
    page = reader.open(PAGE, live=False)
    second = page.locator(".tg-activity").last  # only a page's first has prepared replies
    for action in ("add", "first", "first", "add"):
        second.locator(f"[data-action={action}]").click()
    expect(second.locator("[data-heard]")).to_have_text(["first", "add"])
    expect(page.locator(".tg-loading:visible")).to_contain_text("Got 4 taps. Loading")
    expect(second).to_have_attribute("data-state", "starting")
    let_it_come()
    expect(page.locator(".count")).to_have_text(["2", "2"])
    expect(page.locator(".heard")).to_have_text(["", ""])
    expect(page.locator("[data-heard], .tg-loading:visible")).to_have_count(0)


@pytest.mark.own_python
def test_a_module_that_was_left_out_is_fetched_when_an_activity_wants_it(new_reader, site):
    reader = new_reader(site)
    reader.open(PAGE)
    assert not [address for address in reader.asked if "/chardet-" in address]
    choose(reader, "José".encode("utf-16"))
    expect(find(reader, ".heard")).to_have_text("José")
    assert not [address for address in reader.asked if "/library-" in address]
    find(reader, "[name=answer]").fill("graphlib")
    find(reader, "[name=answer]").press("Enter")
    expect(find(reader, ".heard")).to_have_text("graphlib//")


@pytest.mark.own_python
def test_a_missing_or_damaged_file_keeps_the_view_and_a_retry_mends_it(new_reader, site):
    reader = new_reader(site)
    faults = [
        ("**/worker-*.js", {"status": 404}),
        ("**/pyodide-*.js", {"status": 404}),
        ("**/wasm-*.bin", {"status": 404}),
        ("**/wasm-*.bin", {"body": lzma.compress(b"\0asm\1\0")}),
        ("**/wasm-*.bin", {"body": lzma.compress(b"\0asm" * 1000)[:-30]}),
        ("**/stdlib-*.bin", {"status": 503}),
        ("**/stdlib-*.bin", {"body": b"PK"}),
        ("**/tiengow-*.bin", {"body": b"PK"}),
    ]
    for pattern, answer in faults:
        reader.context.unroute_all()
        reader.context.route(pattern, lambda route, _, answer=answer: route.fulfill(**answer))
        reader.open(PAGE, live=False)
        expect(reader.activity("Probe"), f"{pattern} {answer}").to_have_attribute("data-state", "failed")
        expect(find(reader, ".tg-status")).to_contain_text("could not be loaded")
        expect(find(reader, ".count")).to_be_visible()
    reader.context.unroute_all()
    find(reader, ".tg-retry").click()
    reader.wait_until_live()
    press(reader, "add")
    expect(find(reader, ".count")).to_have_text("1")


@pytest.mark.own_python
def test_a_worker_that_dies_or_hangs_loses_nothing_saved(new_reader, site):
    reader = new_reader(site)
    page = reader.open(PAGE)
    press(reader, "add")
    page.workers[0].evaluate("setTimeout(() => { throw new Error('dead') })")
    expect(reader.activity("Probe")).to_have_attribute("data-state", "failed")
    expect(find(reader, ".tg-status")).to_contain_text("has stopped")
    find(reader, ".tg-retry").click()
    reader.wait_until_live()

    find(reader, "[data-action=spin]").click()
    expect(find(reader, ".tg-status")).to_contain_text("long time")
    find(reader, ".tg-retry").click()
    reader.wait_until_live()

    press(reader, "crash")
    expect(find(reader, ".tg-status")).to_contain_text("went wrong")
    press(reader, "add")
    expect(find(reader, ".count")).to_have_text("2")
