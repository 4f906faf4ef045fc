"""Something to do in each activity of the history chapters: its chapter, the controls to use, and what then shows."""

from playwright.sync_api import expect

TRIALS = {
    "CulinsBowl": ("culin", ["next"] * 4 + ["rule tie=banker"], "Exactly 173/1440"),
    "DiceToTiles": ("dice-to-tiles", ["piece 6-3", "rest", "step join", "piece 1-1"], "now the tile Earth"),
    "Likenesses": ("lore", ["tile 5-5", "mode match", "tile 3-3", "tile 2-2"], "1 of 8 matched"),
    "PipLore": ("lore", ["count Heaven", "count Earth"], "the four directions"),
    "Timeline": ("timeline", ["kind disputed", "summary"], "a later forgery"),
    "ThenAndNow": ("timeline", ["seat 0", "era pan-1610", "seat 2"], "West takes it"),
    "FamilyMap": ("timeline", ["place Tibet"], "Tibet: Bagchen"),
}


def try_out(activity, name, use):
    """`use(control)` taps it, or works it from the keyboard."""
    _, steps, words = TRIALS[name]
    for action, _, value in (step.partition(" ") for step in steps):
        selector = f'[data-action="{action}"]' + f'[data-value="{value}"]' * bool(value) + ":enabled"
        use(activity.locator("summary" if action == "summary" else selector).first)
        expect(activity).not_to_have_attribute("data-busy", "")
    expect(activity.locator(".tg-view").get_by_text(words)).to_be_visible()


def tap(control):
    """Too quick a tap on the same spot would be the second half of a double tap."""
    control.page.wait_for_timeout(400)
    control.tap()


def skip_to_content(page):
    """Take the link that a keyboard meets first, which saves tabbing through the menu."""
    page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_have_text("Skip to main content")
    page.keyboard.press("Enter")


def tab_to_and_press(control):
    """Reach a control with the Tab key alone, from wherever the last step left the keyboard."""
    where = """control => control === document.activeElement ? "Enter"
        : control.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING
        ? "Shift+Tab" : "Tab" """
    element = control.element_handle()
    for _ in range(200):
        key = element.evaluate(where)
        control.page.keyboard.press(key)
        if key == "Enter":
            return
    raise AssertionError(f"Tab never reaches {control}")
