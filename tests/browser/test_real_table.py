from playwright.sync_api import expect


def test_a_hand_is_scored_on_a_phone_and_kept(reader):
    page = reader.open("book/calculator.html")
    reader.dress(360, "dark")
    page.get_by_text("Names, banker and rules").click()
    page.fill("[name=name3]", "<i>Mei</i>")
    reader.settle()
    for seat, stacks in enumerate([1, 4, 0, 3]):
        for _ in range(stacks):
            reader.click(f"[data-action=more][data-value='{seat}']")
    reader.click("[data-action=winner][data-value='0']")
    assert "early death" in page.inner_text(".tg-wrong")
    reader.click("[data-action=winner][data-value='3']")
    assert "East → <i>Mei</i>" in page.inner_text(".tg-settlement")
    assert (reader.faults(".tg-activity"), reader.sideways_scroll()) == ([], 0)

    reader.click("[data-action=add]")
    reader.reload()
    assert page.locator(".tg-calc-tally b").all_inner_texts() == ["−6", "0", "−5", "+11"]
    assert page.get_by_text("Hand 2: <i>Mei</i> banks").is_visible()
    reader.click("[data-action=undo]")
    assert page.locator(".tg-calc-tally b").all_inner_texts() == ["0"] * 4
    page.get_by_text("Earlier hands, or").click()
    assert (reader.faults(".tg-activity"), reader.sideways_scroll()) == ([], 0)


def test_house_rules_travel_to_the_calculator_and_back(reader):
    page = reader.open("notebooks/house-rules.html")
    reader.dress(360)
    reader.click("[data-value='civil_supreme 1']")
    reader.activity("HouseRules").get_by_text("Debts and bonuses").click()
    reader.click("[data-value='empty_hand 4']")
    assert reader.faults("[data-activity=HouseRules]") == []

    page.get_by_role("link", name="Score by these rules").click()
    page.wait_for_url("**/calculator.html#rules.*")
    reader.wait_until_live()
    page.locator("summary", has_text="House rules, 2 changes").click()
    page.get_by_role("link", name="Set house rules").click()
    page.wait_for_url("**/house-rules.html#rules.*")
    reader.wait_until_live()
    assert page.locator(".tg-house-result li b").all_inner_texts() == ["Yes", "4"]
    reader.click("[data-value='civil_supreme 0']")
    reader.reload()
    assert page.locator(".tg-house-result li b").all_inner_texts() == ["4"]


def enter_a_hand(reader, winner):
    for seat in "00112233":
        reader.page.click(f"[data-action=more][data-value='{seat}']")
    reader.click(f"[data-action=winner][data-value='{winner}']")
    reader.click("[data-action=add]")


def test_an_unsaved_correction_stops_another_in_every_tab_and_the_reader_sees_why(reader):
    page = reader.open("book/calculator.html")
    reader.dress(360)
    for winner in (1, 2, 3):
        enter_a_hand(reader, winner)
    totals = page.locator(".tg-calc-tally b").all_inner_texts()
    page.get_by_text("Earlier hands, or").click()
    reader.click("[data-action=open][data-value='0']")
    reader.click("[data-action=winner][data-value='2']")
    other = reader.context.new_page()
    other.goto(page.url)
    other.wait_for_selector("[data-state=live]")
    other.get_by_text("Earlier hands, or").click()
    for tab in (other, page):
        expect(tab.locator("[data-action=open][data-value='2']")).to_be_disabled()
        expect(tab.get_by_text("Hand 1 has changes that are not saved.")).to_be_visible()
    reader.click("[data-action=cancel]")
    expect(other.locator(".tg-calc-tally b")).to_have_text(totals)
    expect(other.locator("[data-action=open][data-value='2']")).to_be_enabled()


def test_names_are_whole_and_told_apart_on_a_phone(reader):
    page = reader.open("book/calculator.html")
    reader.dress(360)
    page.get_by_text("Names, banker and rules").click()
    page.get_by_text("Bonuses before").click()
    for seat, name in enumerate(["Grandma", "Grandpa", "Sam", "Samuel"]):
        page.locator(f"[name=name{seat}]").press_sequentially(name)
    buttons = page.locator(".tg-calc-adders").first.locator("button")
    expect(buttons).to_have_text(["Grandma", "Grandpa", "Sam", "Samuel"])
    enter_a_hand(reader, 0)
    page.get_by_text("Earlier hands, or").click()
    reader.click("[data-action=undo]")
    cut_short = """view => [...view.querySelectorAll("li, li *, button")]
        .filter(box => box.clientWidth > 1 && box.scrollWidth > box.clientWidth).map(box => box.outerHTML)"""
    for name in ("Great-grandmother", "W" * 40, "Sam"):
        page.fill("[name=name3]", name)
        reader.settle()
        assert (page.locator(".tg-view").evaluate(cut_short), reader.sideways_scroll()) == ([], 0)
    expect(buttons).to_have_text(["Grandma", "Grandpa", "Sam (West)", "Sam (North)"])


def test_the_count_goes_counter_clockwise_round_four_seats(reader):
    page = reader.open("notebooks/real-table.html")
    for width in (320, 1280):
        reader.dress(width)
        east, south, west, north = [seat.bounding_box() for seat in page.locator("[data-action=guess]").all()]
        assert west["y"] < north["y"] == south["y"] < east["y"]
        assert north["x"] < west["x"] == east["x"] < south["x"]
        assert reader.sideways_scroll() == 0


def test_on_a_phone_a_new_throw_brings_its_question_into_sight(reader):
    reader.dress(360)
    reader.open("notebooks/real-table.html")
    reader.click("[data-action=guess]")
    reader.page.set_viewport_size({"width": 360, "height": 900})  # so that the button needs no scrolling to
    reader.activity("Wall").evaluate("wall => wall.scrollIntoView({block: 'start', behavior: 'instant'})")
    reader.page.evaluate("scrollBy({top: 120, behavior: 'instant'})")
    reader.click("[data-action=throw]")
    reader.in_sight(reader.activity("Wall").locator(".tg-prompt"))
