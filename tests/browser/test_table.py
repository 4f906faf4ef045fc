"""The table and the replay, used as a reader would."""

import json
from itertools import combinations, count
from math import ceil

import pytest
from playwright.sync_api import expect

import tiengow as tg
from tests.browser.history import skip_to_content
from tiengow.sharing import links

PLAY = "book/play.html"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
MY_TURN = "[data-action=move], [data-action=answer], [data-action=settle]"
PARTS = ".tg-cloth, .tg-talk, .tg-rack, .tg-board > .tg-moves"
DOUBLE_TAP_MS = 320
BLUNDER = """Tien Gow record 1
name East: You
stacks: 0 2 2 2
leader: North
East: 6-6 6-6
South: 6-5 6-4
West: 6-1 5-1
North: 3-3 2-2
North play 2-2
East discard 6-6
South discard 6-4
West discard 5-1
North play 3-3
East discard 6-6
South discard 6-5
West discard 6-1
"""


@pytest.fixture
def phone(new_reader, site):
    reader = new_reader(site, **PHONE)
    yield reader
    assert reader.errors == []


def saved_game(reader):
    text = reader.page.evaluate("tiengowStore.read()['table/play']")
    return tg.Match.from_record(json.loads(text)["match"]).game


def my_turn(reader):
    reader.page.wait_for_selector(MY_TURN)
    reader.settle()


def set_up(reader, **choices):
    reader.click("[data-action=menu]")
    for name, value in choices.items():
        reader.page.select_option(f"[name={name}]", value)
        reader.settle()
    reader.page.fill("[name=code]", "8")
    reader.click("text=Deal a new match")


def places(game, move):
    hand = list(game.hands[game.to_play])
    for tile in move.tiles:
        yield (at := hand.index(tile))
        hand[at] = None


def play_out(reader, pick, put_down, each_turn=lambda: None):
    """Play the reader's seat as the greedy bot would, from the saved match."""
    bot = tg.bots.named("greedy", seed=1)
    while my_turn(reader) or not (game := saved_game(reader)).is_over:
        each_turn()
        move = bot(game.view(game.to_play))
        if not reader.page.locator(".tg-pick[aria-pressed=true]").count():
            for at in places(game, move):
                pick(at)
        put_down(move.verb)
        reader.settle()
    return game


def paste(reader, record):
    reader.click("[data-action=menu]")
    reader.click("text=Open a record")
    reader.page.fill("[name=record]", record)
    reader.click("form[data-action=open] button")


def boxes(page, selector):
    return page.locator(selector).evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")


def test_a_hand_is_played_by_touch_on_one_phone_screen_that_stays_still(phone):
    page = phone.open(PLAY)
    set_up(phone, pace="quick")
    page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
    first = boxes(page, PARTS)
    assert first[-1]["bottom"] <= 640

    def tap(selector):
        page.wait_for_timeout(DOUBLE_TAP_MS)
        page.locator(selector).tap()
        phone.settle()

    def check():
        assert boxes(page, PARTS) == first
        assert all(min(box["width"], box["height"]) >= 44 for box in boxes(page, ".tg-board button:visible"))

    game = play_out(
        phone,
        lambda at: tap(f"[data-action=pick][data-value^='{at} ']"),
        lambda verb: tap(f"[data-value={verb}]"),
        check,
    )
    check()
    tap("[data-action=settle]")
    expect(page.locator(".tg-payments > li")).to_have_count(len(game.result.payments))
    assert phone.sideways_scroll() == 0
    tap("[data-action=next]")
    expect(page.locator(".tg-corner")).to_have_text("Hand 2")


def test_the_menu_opens_in_sight_from_the_foot_of_the_score(phone):
    page = phone.open(PLAY)
    paste(phone, BLUNDER)
    for action in ("settle", "menu"):
        page.wait_for_timeout(DOUBLE_TAP_MS)
        page.locator(f"[data-action={action}]").evaluate(
            "b => b.scrollIntoView({block: 'center', behavior: 'instant'})"
        )
        phone.click(f"[data-action={action}]")
    page.wait_for_function("document.querySelector('[data-action=back]').getBoundingClientRect().top > 48")
    expect(page.locator("[data-action=back]")).to_be_in_viewport(ratio=1)


def test_a_long_name_for_the_far_seat_leaves_the_aim_clear(reader):
    page = reader.open(PLAY)
    paste(reader, BLUNDER.replace("stacks:", "name West: Wilhelmina Wong Wai Man\nstacks:"))
    for width in (320, 360, 480, 600, 1280):
        reader.dress(width)
        (aim,) = boxes(page, ".tg-aim")
        (far,) = boxes(page, ".tg-far > .tg-player")
        assert aim["right"] <= far["left"], width


@pytest.mark.parametrize(
    "choices",
    [
        {"rules": "bagchen"},
        {"rules": "khorol"},
        {"rules": "daaluu", "face": "black-civil"},
        {"rules": "pan-1610", "players": "3"},
    ],
)
def test_the_other_games_fit_a_phone(phone, choices):
    page = phone.open(PLAY)
    set_up(phone, **choices)
    page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
    assert boxes(page, ".tg-board")[0]["bottom"] <= 640 and phone.sideways_scroll() == 0
    tiles = boxes(page, ".tg-pick")
    (rack,) = boxes(page, ".tg-rack")
    assert len(tiles) == saved_game(phone).rules.variant_spec.hand_size
    assert all(box["width"] >= 44 and box["right"] <= 360 and box["bottom"] <= rack["bottom"] + 1 for box in tiles)
    (menu,) = boxes(page, "[data-action=menu]")
    assert all(box["right"] <= menu["left"] or box["top"] >= menu["bottom"] for box in boxes(page, ".tg-plate"))


# What may not overlap anything else on the board.
APART = (
    ".tg-aim, .tg-portrait, .tg-board .tg-plate, .tg-in-hand, .tg-board .tg-stacks, .tg-spot .tg-tiles, .tg-pick, "
    ".tg-board .tg-moves > button"
)
SCREENS = {(320, 568): 25, (360, 640): 36, (412, 915): 50, (640, 360): 36, (844, 390): 40, (1280, 900): 50}
"""Each with the least width of a played single."""


def overlaps(all_boxes, slack=3):
    def across(one, other, low, high):
        return min(one[high], other[high]) - max(one[low], other[low]) > slack

    return [
        (a, b) for a, b in combinations(all_boxes, 2) if across(a, b, "left", "right") and across(a, b, "top", "bottom")
    ]


def in_mid_hand(rules, size):
    """A record in which the reader is last to play to a trick of this size, with some stacks won."""
    for seed in count():
        players = tg.Rules.from_text(rules).players
        bot = tg.bots.named("greedy", seed=1)
        game = tg.Game.deal(seed, rules, names=["You", *[""] * (players - 1)])
        while not game.is_over:
            if game.to_play == 0 and game.trick and (game.trick.size, len(game.trick.plays)) == (size, players - 1):
                return game.to_record()
            game.apply(bot(game.view(game.to_play)))


def test_every_game_fits_every_screen_with_nothing_in_the_way(reader):
    page = reader.open(PLAY)
    games = [
        ("hong-kong", 1),
        ("hong-kong", 3),
        ("bagchen", 1),
        ("daaluu", 4),
        ("khorol", 2),
        ("bone-tiles", 2),
        ("pan-1610, players=2", 1),
    ]
    for rules, size in games:
        paste(reader, in_mid_hand(rules, size))
        for (width, height), least in SCREENS.items():
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("scrollTo({top: 0, behavior: 'instant'}); document.getAnimations().forEach(a => a.finish())")
            where = (rules, size, width)
            (board,) = boxes(page, ".tg-board")
            assert board["bottom"] <= height + 1 and reader.sideways_scroll() == 0, where
            assert overlaps(boxes(page, APART)) == [], where
            assert size > 1 or boxes(page, ".tg-spot svg")[0]["width"] >= least, where
            rows = {box["top"] for box in boxes(page, ".tg-pick")}
            assert len(rows) <= ceil(tg.Rules.from_text(rules).variant_spec.hand_size / 8), where


def test_three_characters_of_a_name_show_beside_a_score_on_the_narrowest_phone(reader):
    match = tg.Match(8, names=["陳志文", "李文傑", "王小明", "黃美玲"])
    while not match.game.is_over:
        match.game.apply(match.game.legal_moves()[0])
    match.next_hand()
    page = reader.open(PLAY)
    paste(reader, match.to_record())
    page.set_viewport_size({"width": 320, "height": 568})
    cut = page.locator(".tg-plate > b").evaluate_all("all => all.map(b => b.scrollWidth > b.clientWidth)")
    assert cut == [False] * 4


@pytest.mark.parametrize(("motion", "flights"), [("no-preference", [1, 4]), ("reduce", [0, 0])])
def test_tiles_travel_to_the_trick_and_on_to_the_stack_unless_motion_is_reduced(new_reader, site, motion, flights):
    reader = new_reader(site, reduced_motion=motion)
    page = reader.open(PLAY)
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.flown = [];
        Element.prototype.animate = function (...all) { flown.push(this.className); return animate.apply(this, all) };
    }""")
    reader.click("[data-action=pick]")
    reader.click("[data-action=move]")
    led = len(page.evaluate("flown"))
    my_turn(reader)
    reader.click("[data-action=pick]")
    assert [led, page.evaluate("flown").count("tg-leaving")] == flights
    expect(page.locator(".tg-leaving")).to_have_count(0)


def test_a_name_is_heard_only_where_the_device_has_its_own_cantonese_voice(reader):
    reader.context.add_init_script("""
        window.voices = [{lang: "zh-HK", localService: false}, {lang: "zh-TW", localService: true}];
        window.heard = [];
        speechSynthesis.getVoices = () => voices;
        speechSynthesis.speak = ({text, voice}) => heard.push([text, voice.lang]);
        window.SpeechSynthesisUtterance = function (text) { this.text = text };
    """)
    page = reader.open(PLAY)
    reader.click("[data-action=pick]")
    expect(page.locator(".tg-hear")).to_be_hidden()
    page.evaluate("voices.push({lang: 'yue-HK', localService: true})")
    page.evaluate("speechSynthesis.dispatchEvent(new Event('voiceschanged'))")
    page.get_by_label("Hear Heaven in Cantonese").click()
    assert page.evaluate("heard") == [["天", "yue-HK"]]


def test_sixteen_tiles_fit_the_replay_on_a_phone(phone):
    page = phone.open("book/replay.html#" + links.pack("hand", tg.Game.deal(8, "bagchen").to_record()))
    (felt,) = boxes(page, ".tg-replay > .tg-felt")
    tiles = boxes(page, ".tg-holds .tg-tile")
    assert len(tiles) == 64 and all(box["right"] <= felt["right"] for box in tiles)


def test_a_hand_is_played_by_keyboard_alone_and_spoken(reader):
    page = reader.open(PLAY)

    def press(key):
        page.keyboard.press(key)
        reader.settle()

    def reach(selector):
        for _ in range(200):
            if page.evaluate("s => document.activeElement.matches(s)", selector):
                return
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reached {selector}")

    skip_to_content(page)
    reach("[data-action=menu]")
    press("Enter")
    reach("[name=pace]")
    press("ArrowDown")
    press("Shift+Tab")
    press("Enter")
    reach("[data-action=pick]")
    press("Space")
    reach("[data-action=move]")
    press("Enter")
    my_turn(reader)
    expect(page.locator(".tg-voice")).to_contain_text("You take 1 stack. Your lead")
    expect(page.locator("[data-action=pick]").first).to_be_focused()
    game = play_out(reader, lambda at: press(str(at + 1)), lambda verb: press(verb[0]))
    press("n")
    expect(page.locator(".tg-settlement")).to_be_visible()
    expect(page.locator(".tg-voice")).to_contain_text(f"You {tg.draw.pieces.signed(game.result.totals[0])}")


@pytest.mark.own_python
def test_a_reload_a_dead_worker_and_a_second_tab_lose_nothing(reader):
    page = reader.open(PLAY)
    set_up(reader, pace="tap")
    reader.click("[data-action=pick]")
    reader.click("[data-action=move]")
    reader.click("[data-action=step]")
    board = page.locator(".tg-board")
    before = board.aria_snapshot()

    reader.reload()
    assert board.aria_snapshot() == before

    page.workers[0].evaluate("setTimeout(() => { throw new Error('dead') })")
    expect(page.locator(".tg-status")).to_contain_text("has stopped")
    reader.errors.clear()
    page.locator(".tg-retry").click()
    reader.wait_until_live()
    assert board.aria_snapshot() == before

    other = reader.context.new_page()
    other.goto(page.url)
    other.wait_for_selector(".tg-activity[data-state=live]")
    other.locator("[data-action=step]").click()
    expect(page.locator(".tg-said")).to_contain_text("Kit")
    reader.click("[data-action=step]")
    expect(other.locator(".tg-said")).to_contain_text("Lok")
    assert len(saved_game(reader).history) == 4


def test_a_shared_hand_opens_in_the_replay_and_steps_by_keyboard(new_reader, site, tmp_path):
    reader = new_reader(site, permissions=["clipboard-read", "clipboard-write"])
    page = reader.open(PLAY)
    paste(reader, BLUNDER)
    game = tg.Game.from_record(BLUNDER)
    reader.click("[data-action=settle]")
    reader.click("[data-action=share]")
    link = page.evaluate("navigator.clipboard.readText()")
    with page.expect_download() as download:
        reader.click("[data-action=save]")
    download.value.save_as(record := tmp_path / "hand.txt")
    assert tg.Game.from_record(record.read_text(encoding="utf-8")) == game

    page = reader.open(link.removeprefix(site))
    story = page.locator(".tg-story")
    meter = page.locator(".tg-meter")
    reader.click("[data-action=next]")
    expect(story).to_contain_text("Lok leads")
    for key, moves in (("ArrowRight", 2), ("End", len(game.history)), ("ArrowLeft", len(game.history) - 1)):
        page.keyboard.press(key)
        expect(meter).to_have_text(f"Move {moves} of {len(game.history)}")

    reader.click("text=Open another hand")
    record.write_text(game.copy(3).to_record(), encoding="utf-16")
    page.set_input_files("[type=file]", record)
    expect(meter).to_have_text("Move 0 of 3")
    assert reader.errors == []


def test_later_views_pass_axe_in_light_and_dark(reader):
    page = reader.open(PLAY)

    def check():
        page.locator(".tg-activity details").evaluate_all("all => all.forEach(each => each.open = true)")
        for scheme in ("light", "dark"):
            reader.dress(360, scheme)
            assert reader.faults(".tg-activity") == [] and reader.sideways_scroll() == 0

    reader.click("[data-action=hint]")
    reader.click("[data-action=worth]")
    check()
    reader.click("[data-action=ranks]")
    check()
    reader.click("[data-action=ranks]")
    paste(reader, BLUNDER)
    check()
    reader.click("[data-action=settle]")
    check()
    replay = page.get_attribute("a.tg-button", "href")
    reader.click("[data-action=review]")
    page.wait_for_selector("[data-action=retry]")
    check()
    reader.click("[data-action=retry]")
    expect(page.locator(".tg-warning")).to_contain_text("early death")
    check()
    reader.click("[data-action=leave]")
    reader.click("[data-action=settle]")
    set_up(reader, rules="bagchen", people="2")
    reader.click("[data-action=show]")
    check()
    reader.click("[data-action=menu]")
    check()
    reader.open(replay.removeprefix(reader.site))
    reader.click("[data-key=last]")
    check()


def test_a_hint_leaves_the_readers_name_in_sight(phone):
    page = phone.open(PLAY)
    set_up(phone, pace="quick")
    while my_turn(phone) or not saved_game(phone).is_over:
        phone.click("[data-action=hint]")
        (plate,) = boxes(page, ".tg-near .tg-plate")
        (hint,) = boxes(page, ".tg-advice")
        assert plate["bottom"] <= hint["top"], page.inner_text(".tg-advice")
        page.wait_for_timeout(DOUBLE_TAP_MS)
        phone.click(".tg-moves [data-primary]")


def test_a_reason_names_its_tiles_in_the_chosen_script(reader):
    page = reader.open("book/replay.html")
    reader.click("text=Open another hand")
    page.fill("[name=record]", BLUNDER)
    reader.click("form[data-action=open] button")
    reader.click("[data-action=next]")
    added = "each => getComputedStyle(each, '::before').content"
    page.locator(".tg-names summary").click()
    for script, characters in (("Traditional", "板凳"), ("English", "none")):
        page.get_by_label(script).check()
        assert characters in page.locator(".tg-story .tg-pips").first.evaluate(added)
