"""From the front page to a scored hand, by touch and by keyboard."""

from playwright.sync_api import expect

from tests.browser.first_hand import ANSWERS, MOVES
from tests.browser.history import tab_to_and_press
from tests.browser.test_table import DOUBLE_TAP_MS, PHONE, boxes


def test_by_touch_on_one_phone_screen_with_a_wrong_turn_and_a_reload(new_reader, site):
    reader = new_reader(site, reduced_motion="no-preference", **PHONE)
    taps = []

    def tap(selector):
        target = page.locator(selector).first
        expect(target).to_be_in_viewport(ratio=0.95)
        page.wait_for_timeout(DOUBLE_TAP_MS)
        target.tap()
        taps.append(selector)
        reader.settle()

    def accessible():
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            page.wait_for_function(f"document.documentElement.dataset.theme === '{scheme}'")
            page.evaluate("document.getAnimations().forEach(each => each.finish())")
            assert (reader.faults(".tg-activity"), reader.sideways_scroll()) == ([], 0)

    page = reader.open("book/index.html", live=False)
    expect(page.locator("article .tg-primary")).to_have_text(["Play your first hand"])
    page.locator(".tg-start").tap()
    page.wait_for_url("**/first-hand.html")
    reader.wait_until_live()
    tap("[data-action=begin]")
    for turn, move in enumerate(MOVES):
        page.wait_for_selector("[data-action=move]")
        if turn == 2:
            accessible()
            assert min(box["width"] for box in boxes(page, ".tg-spot svg")) >= 36
            tap("[data-action=pick]")
            tap("[data-value=discard]")
            reader.reload()
            expect(page.locator(".tg-guide")).to_contain_text("would have beaten Plum Flower")
            tap("[data-action=rejoin]")
        while page.locator(marked := "[data-mark=hint][aria-pressed=false]").count():
            tap(marked)
        tap(f"[data-value={move.verb}][data-primary]")
    accessible()
    tap("[data-action=settle]")
    for answer in ANSWERS:
        tap(f"[data-action=pay][data-value='{answer}']")
        if answer is ANSWERS[0]:
            accessible()
        tap("[data-action=paid]")
    expect(page.locator(".tg-scored")).to_contain_text("+8")
    accessible()
    assert len(taps) <= 40

    page = reader.open("book/index.html", live=False)
    expect(page.locator(".tg-start")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Continue").tap()
    page.wait_for_url("**/first-hand.html")
    assert reader.errors == reader.outside == []


def test_by_keyboard_alone_and_spoken(reader):
    page = reader.open("book/first-hand.html")

    def use(selector):
        tab_to_and_press(page.locator(selector).first)
        reader.settle()

    use("[data-action=begin]")
    for move in MOVES:
        while not page.locator("[data-action=move]").count():
            page.keyboard.press("n")  # hurries a bot
            reader.settle()
        expect(page.locator(".tg-voice")).to_contain_text(page.inner_text(".tg-guide"))
        while page.locator("[data-mark=hint][aria-pressed=false]").count():
            use("[data-action=pick][data-mark=hint][aria-pressed=false]")
        use(f"[data-action=move][data-value={move.verb}]")
    use("[data-action=settle]")
    for answer in ANSWERS:
        use(f"[data-action=pay][data-value='{answer}']")
        expect(page.locator("[data-action=paid]")).to_be_focused()
        use("[data-action=paid]")
    use("[data-action=next]")
    expect(page.locator(".tg-voice")).to_contain_text("Supreme")


def test_progress_from_before_there_was_a_first_hand_is_continued_in_the_course(reader):
    reader.context.add_init_script("localStorage.setItem('tiengow/1/level/throws/heaven', '3')")
    reader.open("book/index.html", live=False).get_by_role("link", name="Continue").click()
    reader.page.wait_for_url("**/book/course.html")
    reader.wait_until_live()
