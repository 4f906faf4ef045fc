from playwright.sync_api import expect

from tiengow import course
from tiengow.course.practice import readiness
from tiengow.course.practice.drills import KINDS

SCHEMES = ("light", "dark")


def check(reader):
    for scheme in SCHEMES:
        reader.dress(360, scheme)
        assert (reader.faults(".tg-activity"), reader.sideways_scroll()) == ([], 0)


def solve(reader, level):
    for answer in level.task.solve():
        if answer.isdecimal():
            reader.page.fill("[name=number]", answer)
            reader.page.keyboard.press("Enter")
            reader.settle()
        else:
            reader.click(f"[data-action=answer][data-value='{answer}']")
    reader.page.keyboard.press("Enter")  # the focus has moved to Next
    reader.settle()


def test_a_stage_is_played_on_a_phone_and_found_after_a_reload(reader, tmp_path):
    page = reader.open("book/course.html")
    levels = course.levels("throws")
    reader.dress(360)
    reader.click("summary:has-text('The dice')")
    reader.click("[data-action=open][data-value=throws]")
    reader.click("[data-action=answer][data-value='3-1']")
    assert "Harmony, not Heaven" in page.inner_text(".tg-reason")
    check(reader)
    for level in levels:
        solve(reader, level)
    assert page.inner_text(".tg-complete .tg-prompt") == "Stage complete"
    check(reader)

    reader.reload()
    assert page.inner_text(".tg-complete .tg-prompt") == "Stage complete"
    page.go_back()
    expect(page.locator(".tg-banner")).to_be_visible()
    solved = page.locator(".tg-beads [data-done]")
    assert solved.count() == len(levels) and "Ranks" in page.inner_text(".tg-banner")

    with page.expect_download() as download:
        reader.click("[data-action=export]")
    download.value.save_as(tmp_path / "progress.json")
    reader.click("[data-action=reset]")
    check(reader)
    reader.click("[data-action=reset][data-value=yes]")
    assert solved.count() == 0
    page.set_input_files("[data-action=import]", tmp_path / "progress.json")
    expect(solved).to_have_count(len(levels))


def test_a_mistake_at_the_table_is_explained_in_sight_and_two_tabs_agree(reader):
    page = reader.open("book/course.html#singles")
    other = reader.context.new_page()
    other.goto(reader.site + "book/course.html")
    page.bring_to_front()
    reader.dress(360)
    reader.click("[data-action=select][data-value='0']")
    reader.click("[data-action=move][data-value=play]")
    expect(page.locator(".tg-note", has_text="One suit never beats the other")).to_be_in_viewport()
    check(reader)
    reader.click("[data-action=select][data-mark=hint]")
    reader.click("[data-action=move][data-value=play]")
    expect(other.locator(".tg-beads [data-done]")).to_have_count(1, timeout=60_000)


def test_a_reload_back_and_forward_keep_the_stage_and_the_level(reader):
    page = reader.open("book/course.html#singles")
    reader.click("[data-action=path]")
    reader.click("[data-action=open][data-value=pairs]")
    reader.click("[data-action=level][data-value='2']")
    level = page.locator(".tg-steps [aria-current]")
    page.locator("a.current[href='#']").click()
    reader.reload()
    expect(level).to_have_text("3")
    page.go_back()
    page.wait_for_url("**#pairs")
    page.go_back()
    expect(page.locator(".tg-banner")).to_be_visible()
    page.go_forward()
    expect(level).to_have_text("3")


def test_each_drill_is_accessible_and_a_miss_outlasts_a_reload(reader):
    page = reader.open("book/drills.html")
    for kind in reversed(KINDS):
        reader.click(f"[data-action=kind][data-value={kind}]")
        check(reader)
        reader.click("[data-action=reveal]")
        check(reader)
    page.locator("[data-setting=names][value=traditional]").dispatch_event("click")
    reader.settle()
    page.evaluate("sessionStorage.clear()")  # as on another day
    reader.reload()
    assert page.get_by_text("You missed this one before").is_visible()
    assert page.locator(".tg-level .tg-traditional").first.is_visible()


def test_the_readiness_check_outlasts_a_reload_and_sends_a_miss_to_its_level(reader):
    page = reader.open("book/course.html#readiness")
    page.set_viewport_size({"width": 360, "height": 640})
    for at in range(len(readiness.TOPICS)):
        if page.locator("[name=number]").count():
            page.fill("[name=number]", "999")
            page.keyboard.press("Enter")
            reader.settle()
        else:
            reader.click("[data-action=answer]")
        page.wait_for_timeout(600)  # for any smooth scroll
        reason = page.locator(".tg-reason > .tg-note").bounding_box()
        assert page.locator(".bd-header-article").bounding_box()["height"] <= reason["y"] <= 641 - reason["height"]
        if at == 8:
            check(reader)
            page.set_viewport_size({"width": 360, "height": 640})
            reader.reload()
        reader.click("[data-action=next]")
        if at == 4:
            page.evaluate("sessionStorage.clear()")  # as on another day
            reader.reload()
            expect(page.locator(".tg-meter")).to_have_text("6 of 14")
    expect(page.locator(".tg-complete")).to_contain_text("Not quite yet")
    check(reader)
    reader.click("[data-action=revise][data-value='banker/streak']")
    expect(page.locator(".tg-lesson")).to_contain_text("streak")


def test_a_long_settlement_does_not_push_its_verdict_out_of_sight(reader):
    page = reader.open("book/course.html#bonuses")
    page.set_viewport_size({"width": 360, "height": 400})
    reader.click("[data-action=level][data-value='6']")
    page.fill("[name=number]", course.levels("bonuses")[6].task.solve()[0])
    page.keyboard.press("Enter")
    reader.settle()
    page.wait_for_timeout(600)  # for any smooth scroll
    verdict = page.locator(".tg-reason > .tg-note").bounding_box()
    assert page.locator(".bd-header-article").bounding_box()["height"] <= verdict["y"] < 400 - verdict["height"] + 1


def test_a_level_opens_with_its_question_and_its_controls_on_one_phone_screen(reader):
    page = reader.open("book/course.html")
    page.set_viewport_size({"width": 360, "height": 640})
    reader.click("[data-action=open][data-value=short-scoring]")
    for part in (".tg-lesson", "[name=number]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_reset_begins_the_guided_hands_again(reader):
    page = reader.open("book/first-hand.html")
    reader.click("[data-action=begin]")
    page.wait_for_function("localStorage['tiengow/1/first-hand/1']")
    reader.open("book/course.html")
    reader.click("[data-action=reset]")
    reader.click("[data-action=reset][data-value=yes]")
    expect(page.locator(".tg-keeping")).to_contain_text("has been erased")
    reader.open("book/first-hand.html")
    expect(page.locator("[data-action=begin]")).to_be_visible()
