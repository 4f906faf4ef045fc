"""The one file that opens by double-click."""

import re
import shutil
from io import BytesIO
from itertools import chain, cycle

import pytest
from bs4 import BeautifulSoup
from PIL import Image
from playwright.sync_api import expect

from tests.markup import perceived
from tiengow.cli import main
from tiengow.site.publish import offline


def test_every_section_works_from_a_usb_stick(new_reader, site_folder, tmp_path):
    copy = tmp_path / "USB 天九" / offline.NAME
    copy.parent.mkdir()
    shutil.copy(site_folder / offline.NAME, copy)
    assert copy.stat().st_size <= 12_000_000

    reader = new_reader(copy.as_uri(), offline=True, viewport={"width": 1024, "height": 768})
    page = reader.open("")
    expect(page.locator(".tg-activity[data-state=live] button").first).to_be_in_viewport()
    # The book's own pages hold the same markup, and each of those is checked both ways.
    looks = cycle([(360, "dark"), (1024, "light")])
    for title, *_ in chain.from_iterable(offline.GROUPS.values()):
        page.get_by_role("navigation").get_by_role("button", name=title, exact=True).click()
        reader.wait_until_live()
        section = page.get_by_role("region", name=title, exact=True)
        expect(section.locator(".tg, article").first).to_be_visible()
        assert (title, reader.sideways_scroll()) == (title, 0)
        reader.dress(*next(looks))
        assert (title, reader.sideways_scroll(), reader.faults()) == (title, 0, [])
        for activity in section.locator(".tg-activity").all():
            before = activity.locator(".tg-view").inner_html()
            reader.click(activity.locator("button[data-action]:enabled:visible:not([aria-pressed=true])"))
            assert activity.locator(".tg-view").inner_html() != before, title
    assert reader.errors == reader.outside == []

    reader.dress(1024)
    page.get_by_role("navigation").get_by_role("button", name="Projector").click()
    before = reader.activity("Projector").inner_text()
    page.keyboard.press("Space")
    reader.settle()
    assert reader.activity("Projector").inner_text() != before
    expect(reader.activity("Projector").locator("[data-fullscreen]")).to_be_in_viewport()


@pytest.fixture
def teacher(new_reader, site_folder):
    reader = new_reader((site_folder / offline.NAME).as_uri(), offline=True, viewport={"width": 1024, "height": 768})
    yield reader
    assert reader.errors == reader.outside == []


def follow(teacher, name):
    """Follow a link in a plan. The plan is still on show, with nothing to wait for, just after the click."""
    link = teacher.page.get_by_role("link", name=name, exact=True)
    link.click()
    expect(link).to_be_hidden()
    teacher.wait_until_live()


def test_a_new_codes_sheet_and_key_are_the_commands(teacher, tmp_path):
    command = ["--code", "9C Summer", "--versions", "3", "--paper", "letter", "--out", str(tmp_path), "--no-pdf"]
    assert main(["handouts", *command]) == 0
    teacher.context.add_init_script("window.print = () => (top.printed = document.body.innerHTML)")
    page = teacher.open("#lesson-2")
    maker = teacher.activity("HandoutMaker")
    for link, name in (("worksheet", "lesson-2-worksheet"), ("key", "lesson-2-key")):
        expected = (tmp_path / f"{name}.html").read_text(encoding="utf-8")
        follow(teacher, link)
        if link == "worksheet":
            maker.get_by_label("Versions").select_option("3")
            maker.get_by_label("Paper").select_option("letter")
            maker.get_by_label("Deal code").fill("9c  SUMMER")  # and straight to Save, without Make
        with page.expect_download() as saved:
            maker.get_by_role("button", name="Save").click()
        assert saved.value.path().read_text(encoding="utf-8") == expected
        preview = maker.frame_locator("iframe")
        expect(preview.get_by_text("deal code 9c summer · version C · edition 2").first).to_be_attached()

        page.evaluate("window.printed = null")
        maker.get_by_role("button", name="Print").click()
        printed = page.wait_for_function("window.printed").json_value()
        assert perceived(printed) == perceived(expected.partition("<body>")[2])
        assert ("Teacher’s key" in printed) == (link == "key")
        page.go_back()

    follow(teacher, "The handout’s deal")
    teacher.click(page.get_by_role("button", name="Open 9c summer"))
    expect(page.locator(".tg-slide-heading")).to_contain_text("Deal 9c summer")


def test_the_master_is_in_the_file(teacher):
    teacher.open("").get_by_role("navigation").get_by_role("button", name="Replay").click()
    teacher.wait_until_live()
    teacher.click(".tg-turns button:nth-child(2)")
    expect(teacher.page.locator(".tg-values")).to_be_visible()


def test_every_link_stays_in_the_file_and_leads_somewhere(site_folder):
    file = BeautifulSoup((site_folder / offline.NAME).read_bytes(), "html.parser")
    links = {link["href"] for link in file.select("a[href]")}
    ids = [element["id"] for element in file.select("[id]")]
    assert len(ids) == len(set(ids))
    assert {link.partition("/")[0] for link in links} <= {f"#{each}" for each in ids}
    assert {"#handouts/lesson-3-key", "#projector/tricks", "#class-tally", "#seating", "#starter-card"} <= links
    assert "Chinese Games with Dice and Dominoes" in file.select_one("#lesson-3 .tg-sources").text


def test_a_card_prints_on_one_page(teacher):
    teacher.page.emulate_media(color_scheme="dark")
    for card in ("#rule-card", "#starter-card"):
        page = teacher.open(card, live=False)
        for paper in ("A4", "Letter"):
            pdf = page.pdf(format=paper, margin=dict.fromkeys(("top", "bottom"), "0.5in"))
            assert len(re.findall(rb"/Type /Page\b", pdf)) == 1, (card, paper)


def test_back_from_a_blanked_full_screen_finds_the_plan_alive(teacher):
    page = teacher.open("#lesson-2")
    follow(teacher, "Who takes the trick?")
    for key in "fb":
        page.keyboard.press(key)
    expect(page.locator(".tg-blanked")).to_be_visible()
    page.go_back()
    page.get_by_role("link", name="score sheet").click()
    expect(teacher.activity("HandoutMaker")).to_contain_text("Score sheet: 1 page")


def press_before_the_full_screen_arrives(teacher, script):
    """Ask for the projector's full screen, and run a script before the browser can answer."""
    teacher.open("#lesson-2")
    follow(teacher, "Who takes the trick?")
    teacher.activity("Projector").evaluate(f"""async root => {{
        const arrival = new Promise(done => document.addEventListener("fullscreenchange", done));
        root.querySelector("[data-fullscreen]").click();
        {script};
        await arrival;
    }}""")


def test_a_full_screen_that_arrives_after_its_section_has_gone_is_left(teacher):
    press_before_the_full_screen_arrives(teacher, """document.querySelector("[aria-controls=lesson-2]").click()""")
    teacher.page.get_by_role("link", name="score sheet").click()
    expect(teacher.activity("HandoutMaker")).to_contain_text("Score sheet: 1 page")


def test_a_full_screen_that_arrives_after_the_blank_does_not_uncover_the_slide(teacher):
    press_before_the_full_screen_arrives(teacher, """root.querySelector("[data-blank]").click()""")
    # What lies over a dialog is inert, so only a picture can tell which is on top.
    assert Image.open(BytesIO(teacher.page.screenshot())).convert("RGB").getpixel((500, 400)) == (0, 0, 0)
    teacher.page.keyboard.press("x")
    expect(teacher.page.locator(".tg-blanked")).to_have_count(0)
