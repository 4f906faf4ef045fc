"""A teacher's day: printing, projecting and tallying."""

import re

import pytest
from playwright.sync_api import expect

from tests.classroom.printed import handouts
from tiengow.classroom import deal
from tiengow.classroom.handouts import NAMES
from tiengow.classroom.homework import Assignment
from tiengow.cli import main
from tiengow.site.publish import offline

PAPER_POINTS = {"a4": (595, 842), "letter": (612, 792)}
PAGES = {"worksheet": 2, "ticket": 1, "key": 3, "all": 24}
SCREEN = {"width": 1024, "height": 768}


def measured(pdf: bytes) -> tuple[int, object]:
    width, height = map(float, re.search(rb"/MediaBox \[0 0 (\S+) (\S+)\]", pdf).groups())
    return len(re.findall(rb"/Type /Page\b", pdf)), pytest.approx((width, height), abs=2)


@pytest.mark.parametrize("paper", PAPER_POINTS)
def test_page_counts(new_reader, paper):
    page = new_reader("about:").page
    for name, html in handouts(paper=paper).items():
        page.set_content(html)
        expected = PAGES.get(name.rpartition("-")[2], 1), PAPER_POINTS[paper]
        assert expected == measured(page.pdf(prefer_css_page_size=True)), name


@pytest.mark.parametrize("code", [*map(str, range(4)), "w" * deal.MAX_CODE])
def test_no_version_outgrows_its_page(new_reader, code):
    page = new_reader("about:").page
    page.emulate_media(media="print")
    page.set_content(handouts(code, 5)["all"])
    overgrown = """pages => pages
        .filter(page => page.offsetHeight > 255 * 96 / 25.4 || page.scrollWidth > page.clientWidth + 1)
        .map(page => page.innerText.slice(0, 60))"""
    assert page.locator(".tg-page").evaluate_all(overgrown) == []


def test_the_command_prints_a_pdf(browser, tmp_path, monkeypatch):
    monkeypatch.setenv("TIENGOW_CHROMIUM", browser.browser_type.executable_path)
    assert main(["handouts", "--out", str(tmp_path / "8B 天九"), "--only", "lesson-2-key", "--paper", "letter"]) == 0
    assert measured((tmp_path / "8B 天九" / "lesson-2-key.pdf").read_bytes()) == (3, PAPER_POINTS["letter"])


def test_the_book_has_its_handouts(reader):
    page = reader.open("book/teaching/handouts.html")
    links = page.locator("article a[href*='/handouts/']").evaluate_all("links => links.map(link => link.href)")
    assert len(set(links)) == len(NAMES) + 3
    assert all(page.request.get(link).ok for link in links)


def test_a_released_address_still_has_the_sheets_that_were_printed_from_it(site_folder):
    for edition, folder in ((1, "handouts"), (2, "handouts/edition-2")):
        served = (site_folder / folder / "all.html").read_text(encoding="utf-8")
        printed = handouts(edition=edition)["all"]
        assert printed[printed.index("<section") : printed.index("</body>")] in served


def test_a_dark_plan_prints_dark_words_and_no_buttons(reader):
    page = reader.open("book/teaching/the-tiles.html", live=False)
    reader.dress(1280, "dark")
    ink = "getComputedStyle(document.querySelector('article p')).color"
    pale = page.evaluate(ink)
    page.evaluate(f"addEventListener('beforeprint', () => (window.ink = {ink}))")
    page.pdf()
    assert (page.evaluate("ink"), page.evaluate(ink)) == ("rgb(37, 33, 28)", pale)
    page.emulate_media(media="print")
    expect(page.locator("article :is(button, input, textarea):visible")).to_have_count(0)
    expect(page.locator(".tg-slide")).to_be_visible()


def press(reader, key, times=1):
    for _ in range(times):
        reader.page.keyboard.press(key)
        reader.settle()


def test_the_projector_by_keyboard_at_1024_by_768(reader):
    reader.page.set_viewport_size(SCREEN)
    page = reader.open("book/teaching/projector.html")
    projector = reader.activity("Projector")
    press(reader, "f")  # with no click first
    page.wait_for_function("document.querySelector('.tg-activity:is(:fullscreen, .tg-full)')")
    heading = projector.locator(".tg-slide-heading")
    expect(heading).to_contain_text("Which throw wins?")
    press(reader, "Space")
    expect(heading).to_contain_text("The reply wins")
    press(reader, "b")
    assert page.evaluate("document.elementFromPoint(1, 1).matches('.tg-blanked')")
    assert page.locator(".tg-blanked").bounding_box() == {"x": 0, "y": 0, **SCREEN}
    press(reader, "Space")  # lifts it, and does not go on
    expect(page.locator(".tg-blanked")).to_have_count(0)
    expect(heading).to_contain_text("The reply wins")
    for key, steps in (("1", 4), ("2", 16), ("3", 3 * len(deal.played_hand(deal.CODE).tricks) + 2)):
        for each in (key, "r", "r", *["ArrowRight"] * steps):
            press(reader, each)
            assert projector.evaluate("root => root.scrollHeight - root.clientHeight") <= 1, heading.inner_text()
    assert projector.locator(".tg-slide").evaluate("slide => parseFloat(getComputedStyle(slide).fontSize)") >= 24
    expect(heading).to_contain_text("East wins the hand")
    press(reader, "ArrowLeft", 2)
    expect(heading).to_contain_text("East takes 1 stack")

    projector.get_by_label("Deal code").fill("8B Spring")
    press(reader, "Enter")
    expect(heading).to_contain_text("Deal 8b spring")
    press(reader, "Space")
    expect(heading).to_contain_text("trick 1 of")


def test_typing_on_from_the_last_row_before_the_next_is_drawn_overwrites_no_count(reader):
    let_it_come = reader.hold_back_python()
    page = reader.open("book/teaching/tally.html", live=False)
    counts = reader.activity("ClassTally").and_(page.locator("[tabindex]")).locator("[data-column=civil]")
    counts.first.press("Shift+Enter")
    expect(counts.first).to_be_focused()
    counts.last.focus()
    rows = counts.count()
    page.keyboard.type("7\n12")
    let_it_come()
    expect(counts.nth(rows - 1)).to_have_value("7")
    expect(counts.nth(rows)).to_be_focused()


def test_the_tally_is_typed_by_keyboard_pasted_and_survives_a_reload(reader):
    page = reader.open("book/teaching/tally.html")
    tally = reader.activity("ClassTally")
    tally.get_by_label("Pair 1, civil").focus()
    page.keyboard.type("9\n" * 12 + "8")
    for key in ("Tab", "1", "2", "Enter"):
        page.keyboard.press(key)
    expect(tally.locator(".tg-prompt")).to_contain_text("116 of 260")
    reader.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate(
        "text => navigator.clipboard.writeText(text)", "Name\tMilitary\tCivil\nA\t11\t9\nB\tlots\t8\nC\t12\t8"
    )
    page.keyboard.press("Control+V")
    expect(tally.locator("[data-row=doubt]").last).to_contain_text("'lots' is not a whole number")
    expect(tally.locator(".tg-prompt")).to_contain_text("116 of 260")
    assert reader.faults(".tg-activity") == []
    reader.reload()
    reader.click(tally.get_by_label("Count B, lots, 8"))
    reader.click("[data-action=take]")
    reader.click(tally.get_by_role("button", name="Add to them"))
    expect(tally.locator(".tg-prompt")).to_have_text("133 of 300 throws were civil: 44.3%.")
    expect(tally.get_by_label("Pair 15, name")).to_have_value("C")
    reader.dress(360, "dark")
    assert (reader.sideways_scroll(), reader.faults(".tg-activity")) == (0, [])


def test_the_offline_file_runs_the_lesson(new_reader, site_folder):
    reader = new_reader((site_folder / offline.NAME).as_uri(), offline=True, viewport=SCREEN)
    page = reader.open("")

    def section(title):
        page.get_by_role("navigation").get_by_role("button", name=title, exact=True).click()
        reader.wait_until_live()
        return page.get_by_role("region", name=title, exact=True)

    projector = section("Projector")
    projector.get_by_label("Deal code").fill(deal.CODE)
    press(reader, "Enter")
    press(reader, "ArrowRight", 3)
    expect(projector.locator(".tg-slide-heading")).to_contain_text("North takes 2 stacks")
    tally = section("Class tally")
    reader.click(tally.get_by_role("button", name="Simulate a class"))
    expect(tally.locator(".tg-prompt")).to_contain_text("of 300 throws")
    assert "4/9" not in tally.inner_text()  # the worksheet is about to ask for it
    expect(tally.locator(".tg-grid")).to_be_hidden()
    tally.get_by_role("button", name="Blank").dblclick()
    expect(page.locator(".tg-blanked")).to_be_visible()
    page.mouse.click(9, 9)
    tally.get_by_text("Compare with the exact odds").click()
    assert "4/9" in tally.inner_text()
    expect(tally.locator(".tg-grid")).to_be_visible()
    reader.reload()
    reader.click(tally.get_by_role("button", name="Clear"))
    file = {"name": "class.csv", "mimeType": "text/csv", "buffer": "Pair,Civil\r\nJosé,9".encode("cp1252")}
    tally.locator("[type=file]").set_input_files(file)
    reader.click(tally.get_by_role("button", name="Add 1 row"))
    expect(tally.locator(".tg-tally-bars")).to_contain_text("José")
    expect(section("Starter card")).to_contain_text("In a tie the earlier play stands")
    assert reader.errors == reader.outside == []


def test_homework_goes_out_by_link_and_comes_back_by_text(reader, new_reader, site):
    page = reader.open("book/teaching/homework.html")
    page.get_by_label("Title").fill("8B")
    page.get_by_label("Drill").select_option("wins")
    page.get_by_label("Questions").select_option("5")
    reader.settle()
    link = page.locator(".tg-to-send").inner_text()
    page.set_viewport_size(SCREEN)
    page.get_by_role("button", name="Full screen").click()
    expect(page.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    page.wait_for_function("document.querySelector('.tg-qr').clientWidth > 480")
    page.get_by_role("button", name="Full screen").click()

    student = new_reader(
        site, viewport={"width": 360, "height": 740}, permissions=["clipboard-read", "clipboard-write"]
    )
    phone = student.open(link.removeprefix(site))
    phone.get_by_label("Your name").fill("=Ada")
    student.click(phone.get_by_role("button", name="Start"))
    for at, level in enumerate(Assignment.from_link(link).stages[0].levels):
        (right,) = level.task.solve()
        if at == 2:
            student.click(f'[data-action=answer]:not([data-value="{right}"])')
            student.reload()
        student.click(f'[data-action=answer][data-value="{right}"]')
        student.click("[data-action=next]")
    student.click(phone.get_by_role("button", name="Hand it in"))
    student.click(phone.get_by_role("button", name="Copy"))
    assert (student.sideways_scroll(), student.faults(), student.errors) == (0, [], [])

    page.get_by_label("Paste the class").fill("Here it is, sir: " + phone.evaluate("navigator.clipboard.readText()"))
    page.get_by_role("button", name="Read them").dblclick()
    reader.settle()
    expect(reader.activity("HomeworkResults")).to_contain_text("Read 1 text: 1 new")
    reader.reload()
    expect(page.locator(".tg-missed summary")).to_contain_text(["question 3"])
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save as CSV").click()
    assert saved.value.path().read_bytes().splitlines()[1].startswith(b"'=Ada,8B,5,5,4,,0,0,1,0,0,done.2.")
    reader.dress(360, "dark")
    assert (reader.sideways_scroll(), reader.faults()) == (0, [])


def test_an_early_tap_never_prints_by_choices_that_were_not_in_sight(reader):
    saved = '{"version": 1, "code": "old", "versions": 4, "paper": "letter", "edition": 1}'
    reader.context.add_init_script(f"localStorage['tiengow/1/handouts'] ??= '{saved}'; window.print = () => {{}}")
    let_it_come = reader.hold_back_python()
    page = reader.open("book/teaching/handouts.html", live=False)
    expect(page.get_by_role("button", name="Print:")).to_have_count(0)
    let_it_come()
    page.get_by_text("Your choices from last time").wait_for()
    page.get_by_label("Deal code").fill("9c")
    reader.click(page.get_by_role("button", name="Print:"))
    assert "deal code 9c · version D<" in page.locator("body > iframe").get_attribute("srcdoc")
