import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import tiengow as tg
from tests.markup import words
from tests.tab import Tab
from tiengow.activities import Calculator
from tiengow.activities.play.calculator import score_sheet
from tiengow.activities.play.calculator.entry import Entry
from tiengow.messages import options
from tiengow.sharing import links

SAMPLE = Path(__file__).parents[1] / "samples" / "calculator-1.json"


def entered(stacks, winner, calculator=None):
    calculator = calculator or Calculator()
    for seat, count in enumerate(stacks):
        for _ in range(count):
            calculator.send("more", str(seat))
    return calculator.send("winner", str(winner))


def reopened(text, link=""):
    calculator = Calculator()
    calculator.store = {"calculator": text}
    calculator.link = link
    return calculator.send("start")


def rows(calculator):
    return [entry.points for entry in calculator.sheet.settled.values()]


def five_hands():
    calculator = Calculator()
    for winner in (1, 2, 3, 0, 1):
        entered([2, 2, 2, 2], winner, calculator).send("add")
    return calculator


def test_the_printed_example_is_itemised_before_it_is_added():
    calculator = entered([1, 4, 0, 3], 3)
    assert "3 (1 stack, 3 short of 4) × 2 (banker)" in calculator.html()
    assert calculator.sheet.totals == (0, 0, 0, 0)
    assert calculator.send("add").sheet.totals == (-6, 0, -5, 11)


def test_the_bank_passes_and_the_streak_grows():
    calculator = entered([1, 4, 0, 3], 3).send("add")
    assert "Hand 2: North banks (×2)" in calculator.html()
    entered([2, 2, 2, 2], 3, calculator).send("add")
    assert "Hand 3: North banks, 2 hands running (×3)" in calculator.html()
    entered([2, 2, 2, 2], 0, calculator).send("add")
    assert rows(calculator) == [(-6, 0, -5, 11), (-4, -4, -4, 12), (10, -2, -2, -6)]
    assert calculator.sheet.hand == Entry()


def test_undo_brings_the_hand_back_to_be_corrected():
    calculator = entered([1, 4, 0, 3], 3)
    assert calculator.send("undo").problem == "There is no hand to undo."
    hand = calculator.sheet.hand
    sheet = calculator.send("add").send("undo").sheet
    assert (sheet.shown, sheet.totals) == ((0, hand), (0, 0, 0, 0))
    calculator.send("winner", "1").send("add")
    assert rows(calculator) == [tg.settle([1, 4, 0, 3], 1, 0).totals]
    assert calculator.sheet.hand == Entry(banker=1)


def test_the_second_of_five_hands_is_corrected_and_the_rest_stay():
    calculator = five_hands()
    before = calculator.sheet
    calculator.send("open", "1").send("more", "0").send("fewer", "3").send("add")
    after = calculator.sheet
    assert after.entries == (before.entries[0], before.entries[1]._replace(stacks=(3, 2, 2, 1)), *before.entries[2:])
    assert rows(calculator)[1] == tg.settle([3, 2, 2, 1], 2, 1).totals
    assert after.totals == tuple(map(sum, zip(*rows(calculator), strict=True))) != before.totals
    assert "should now" not in calculator.html()


def test_a_correction_that_moves_the_bank_says_so_and_keeps_what_was_entered():
    calculator = five_hands()
    later = calculator.sheet.entries[2:]
    calculator.send("open", "1").send("winner", "0").send("add")
    told = "Hand 3 should now have been banked by East. It stays as you entered it, banked by West."
    assert told in words(calculator.html()) and told in calculator.effects.say
    assert calculator.sheet.entries[2:] == later
    assert "The hand before gives the bank to East." in reopened(calculator.store["calculator"]).html()
    calculator.send("open", "2").send("pass-bank").send("add")
    assert rows(calculator)[2] == tg.settle([2, 2, 2, 2], 3, 0).totals
    assert "gives the bank" not in calculator.html()


@pytest.mark.parametrize("undos", [1, 2])
def test_undo_keeps_the_hand_that_was_being_entered(undos):
    calculator = five_hands().send("rules", "hong-kong-full").send("bonus", "2 supreme")
    before = calculator.sheet
    for _ in range(undos):
        calculator.send("undo")
    assert reopened(calculator.store["calculator"]).send("add").sheet == before


def test_the_hand_being_entered_is_told_when_the_bank_moves_under_it():
    calculator = five_hands().send("more", "0").send("undo").send("winner", "2").send("add")
    assert (calculator.sheet.hand.banker, calculator.sheet.hand.stacks) == (1, (1, 0, 0, 0))
    assert "Hand 5 gives the bank to West" in words(calculator.html())


def test_a_removed_hand_can_be_put_back_and_a_correction_abandoned():
    calculator = five_hands()
    before = calculator.sheet
    points = rows(calculator)
    calculator.send("open", "1").send("remove").send("open", "4").send("remove")
    assert rows(calculator) == [points[0], points[2], points[3]]
    assert "Hand 4: East banks" in calculator.html()
    calculator = reopened(calculator.store["calculator"]).send("restore", "1").send("restore", "4")
    assert calculator.send("open", "0").send("more", "0").send("cancel").sheet == before


def test_the_history_shows_what_was_entered():
    told = words(reopened(SAMPLE.read_text(encoding="utf-8")).html())
    assert "Hand 1 Banker: Mei" in told and "★ North 4 stacks +13" in told
    assert (
        "West: Supreme bonus. This hand has rules of its own: Hong Kong." in told
        and "阿強’s lead was captured." in told
    )


def test_a_capture_a_slam_and_an_instant_win():
    capture = entered([5, 2, 0, 1], 1).send("term", "2").send("ending", "capture").send("captured", "0")
    assert capture.send("add").sheet.totals == (-28, 28, 0, 0)
    slam = entered([8, 0, 0, 0], 0).send("ending", "supreme").send("slam", "grand")
    assert slam.send("add").sheet.totals == (240, -80, -80, -80)
    shown = Calculator("hong-kong-full").send("ending", "one-red").send("winner", "1")
    assert "South wins at once by showing exactly one red pip." in shown.html()
    assert shown.send("add").sheet.totals == (-20, 40, -10, -10)


@pytest.mark.parametrize(
    ("stacks", "winner", "events", "reason"),
    [
        ([1, 1, 1, 2], 3, [], "3 stacks still to count"),
        ([4, 4, 1, 0], 0, [], "add up to 9"),
        ([4, 4, 0, 0], 2, [], "the winner is whoever took the last trick"),
        ([7, 1, 0, 0], 1, [], "early death"),
        ([3, 3, 2, 0], 0, [("ending", "quadruple")], "wins 4 by itself"),
        ([2, 3, 3, 0], 0, [("ending", "supreme")], "won the one before"),
        ([3, 3, 2, 0], 0, [("ending", "capture")], "whose lead was captured"),
        ([3, 3, 2, 0], 0, [("ending", "capture"), ("captured", "3")], "cannot have led"),
        ([3, 3, 2, 0], 0, [("bonus", "3 supreme")], "too few to have won"),
        ([2, 3, 3, 0], 0, [("bonus", "0 supreme")], "too few for the last trick"),
        ([3, 3, 2, 0], 0, [("bonus", "1 supreme"), ("ending", "low")], "only one 4-2 and one 2-1"),
        ([0, 8, 0, 0], 1, [], "a small slam or a grand one"),
        ([0, 8, 0, 0], 1, [("ending", "supreme"), ("slam", "small")], "is a grand slam"),
    ],
)
def test_an_impossible_hand_gets_its_reason_once_and_changes_nothing(stacks, winner, events, reason):
    calculator = entered(stacks, winner)
    for event in events:
        calculator.send(*event)
    before = dict(calculator.store)
    assert reason in calculator.send("add").problem
    assert words(calculator.html()).count(reason) == 1
    assert calculator.store == before


def test_every_played_hand_can_be_entered_and_scores_the_same():
    rng = Random(1)
    seen = Counter()
    for seed in range(400):
        rules = tg.Rules()
        for question in rng.sample(list(options.QUESTIONS.values()), 5):
            rules = question.with_answer(rules, rng.choice(question.answers(rules)))
        game = tg.Game.deal(seed, rules, term=rng.randint(1, 4))
        while not game.is_over:
            moves = game.legal_moves()
            game.apply(max(rng.choices(moves, k=4), key=lambda move: (move.verb == "play", len(move.tiles))))
        result = game.result
        entry = Entry(rules, game.banker, game.term, result.stacks, result.winner, slam=result.slam, claim=result.claim)
        if game.tricks:
            *before, last = game.tricks
            earned = [(trick.winner, game.ranking.bonus(trick.lead, trick.best, False)) for trick in before]
            finish = game.ranking.finish(last.lead, last.best) or game.ranking.bonus(last.lead, last.best, True)
            entry = entry._replace(finish=finish, captured=last.leader, bonuses=earned).as_scored
        assert entry.result().totals == result.totals, game.to_record()
        seen.update([result.finish, result.slam, "bonus" if entry.bonuses else None])
    assert {"low", "small", "grand", "bonus"} <= set(seen)


def test_a_bonus_on_the_last_trick_is_added_by_itself():
    calculator = entered([4, 2, 2, 0], 0, Calculator("bonus_on_last_trick=yes, supreme_finish=1"))
    assert calculator.send("ending", "supreme").send("add").sheet.totals == (30, -8, -8, -14)


def test_a_link_changes_the_rules_without_rescoring_earlier_hands():
    first = entered([1, 4, 0, 3], 3).send("add")
    calculator = reopened(first.store["calculator"], links.pack("rules", "empty_hand=4"))
    entered([1, 4, 0, 3], 1, calculator).send("add")
    assert rows(calculator) == [(-6, 0, -5, 11), (-3, 9, -4, -2)]
    calculator.send("rules", "basic")
    assert reopened(calculator.store["calculator"]).sheet.hand.rules == tg.Rules.named("basic")
    assert "The link’s rules apply from hand 3" in calculator.send("link", calculator.link).html()
    assert calculator.sheet.hand.rules == tg.Rules(empty_hand=4)


SIX = links.pack("rules", "empty_hand=6")


def test_a_hand_that_is_removed_and_entered_again_keeps_the_links_rules():
    calculator = Calculator().send("link", SIX)
    for _ in range(2):
        entered([6, 2, 0, 0], 0, calculator).send("add")
        assert calculator.sheet.totals == (28, -4, -12, -12)
        calculator.send("undo").send("remove")


def test_removing_the_first_hand_under_new_rules_does_not_bring_back_the_old():
    calculator = five_hands().send("link", SIX)
    entered([2, 2, 2, 2], 0, calculator).send("add")
    for _ in range(6):
        assert calculator.send("undo").send("remove").sheet.rules == tg.Rules(empty_hand=6)
    assert calculator.send("restore", "0").sheet.hand == Entry(tg.Rules(empty_hand=6), banker=1)
    assert calculator.send("new", "yes").sheet.hand == Entry(tg.Rules(empty_hand=6))


def test_the_only_hand_leaves_its_own_bank_behind_when_it_is_removed():
    calculator = entered([2, 2, 2, 2], 1).send("add").send("undo").send("remove")
    entered([2, 2, 2, 2], 1, calculator.send("banker", "2").send("term", "3")).send("add")
    assert calculator.send("undo").send("remove").sheet.hand == Entry(banker=2, term=3)


def test_the_rules_of_the_last_hand_are_changed_alone_and_it_is_marked():
    calculator = five_hands()
    assert "Rules from hand 6 on" in calculator.html() and "of its own" not in calculator.html()
    shown = words(calculator.send("undo").send("rules", "basic").html())
    assert "Rules of hand 5 alone" in shown and "The hands to come keep theirs: Hong Kong." in shown
    sheet = calculator.send("add").sheet
    assert (sheet.entries[4].rules, sheet.rules) == (tg.Rules.named("basic"), tg.Rules())
    assert "1 by other rules" in calculator.html() and calculator.html().count("of its own") == 1


def changed_first_hand():
    return Tab("Calculator", five_hands().store).press("open", "0").press("winner", "2")


@pytest.mark.parametrize("event", [("open", "4"), ("open", "0"), ("add", "5"), ("cancel", "3"), ("remove", "3")])
def test_a_changed_correction_is_not_closed_by_a_tap_for_another_hand(event):
    tab = changed_first_hand()
    before = dict(tab.store)
    assert tab.send(*event).activity.problem and tab.store == before
    assert tab.press("cancel").activity.sheet == five_hands().sheet


def test_a_changed_correction_is_named_when_it_is_in_the_way_and_outlasts_all_else():
    tab = Tab("Calculator", five_hands().send("open", "1").send("remove").store).press("undo").press("winner", "2")
    opened = tab.activity.sheet.opened
    told = "Hand 4 has changes that are not saved."
    assert f"{told} Save them or cancel them before" in tab.words and "open" not in dict(tab.offered())
    assert told in tab.send("undo").activity.problem
    assert f"{told} Clear every hand" in tab.press("new").words
    sheet = tab.press("new", "no").press("restore").send("link", SIX).reload().reopen().activity.sheet
    assert (sheet.opened, sheet.entries, sheet.rules) == (opened, five_hands().sheet.entries, tg.Rules(empty_hand=6))
    assert tab.press("add").activity.sheet.hand == Entry(tg.Rules(empty_hand=6), banker=2)


def test_a_correction_that_is_changed_back_just_closes():
    sheet = changed_first_hand().press("winner", "1").press("open", "4").activity.sheet
    assert (sheet.shown[0], sheet.entries) == (4, five_hands().sheet.entries)


def test_word_of_a_link_goes_when_another_tab_changes_the_rules():
    tab = Tab("Calculator", link=SIX)
    assert "rules apply" in tab.press("more").words
    Tab("Calculator", tab.store).send("rules", "basic")
    assert "rules apply" not in tab.send("").words


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (["Sam", "Mei", "Sam", ""], ["Sam (East)", "Mei", "Sam (West)", "North"]),
        (["Sam", "Mei", "Samuel", ""], ["Sam", "Mei", "Samuel", "North"]),
        (
            ["Sam", " sam\xa0", "Ｓａｍ", "S\u200bam"],
            ["Sam (East)", "sam (South)", "Ｓａｍ (West)", "S\u200bam (North)"],
        ),
        (["Zo\xeb", "Zoe\u0308", "", ""], ["Zo\xeb (East)", "Zoe\u0308 (South)", "West", "North"]),
        (["South", "", "", ""], ["South (East)", "South", "West", "North"]),
        (["Al", "Al", "Al (East)", ""], ["Al (East) (East)", "Al (South)", "Al (East) (West)", "North"]),
        (["m" * 40, "m" * 40, "", ""], ["m" * 33 + " (East)", "m" * 32 + " (South)", "West", "North"]),
    ],
)
def test_names_that_read_alike_gain_their_seats_and_stay_as_typed(typed, shown):
    stored = {**json.loads(SAMPLE.read_text(encoding="utf-8")), "names": typed}
    calculator = reopened(json.dumps(stored)).send("undo").send("add")
    assert (calculator.problem, list(calculator.sheet.names)) == ("", shown)
    assert json.loads(calculator.store["calculator"])["names"] == typed


def test_a_link_for_another_game_is_refused_at_the_top():
    html = reopened(SAMPLE.read_text(encoding="utf-8"), links.pack("rules", "bagchen")).html()
    assert html.index("for Hong Kong play") < html.index("The tally")


def test_a_change_of_rules_scores_without_what_they_do_not_have_and_keeps_it():
    calculator = entered([4, 2, 2, 0], 0).send("ending", "quadruple").send("bonus", "1 supreme")
    before = calculator.sheet
    calculator = reopened(calculator.send("rules", "basic").store["calculator"])
    assert "not paid under these rules" in calculator.html()
    assert calculator.sheet.hand.points == tg.settle([4, 2, 2, 0], 0, 0, rules=tg.Rules.named("basic")).totals
    assert calculator.send("rules", "hong-kong").sheet == before


def test_names_stay_text():
    calculator = entered([2, 2, 2, 2], 0).send("name", name0="<b>阿媽</b>").send("add")
    assert "&lt;b&gt;阿媽" in calculator.html()
    assert "<b>阿媽" not in calculator.html()


def test_a_new_game_asks_first_and_keeps_the_names():
    calculator = entered([2, 2, 2, 2], 1).send("name", name0="Mei").send("add")
    assert calculator.send("new").send("new", "no").sheet.settled
    sheet = calculator.send("new").send("new", "yes").sheet
    assert (sheet.entries, sheet.names[0]) == ((), "Mei")


def test_the_stored_sample_opens():
    calculator = reopened(SAMPLE.read_text(encoding="utf-8"))
    sheet = calculator.sheet
    assert sheet.names == ("Mei", "阿強", "West", "North")
    assert rows(calculator) == [(-14, -7, 8, 13), (0, -40, 40, 0)]
    assert (sheet.hand.banker, sheet.hand.stacks, sheet.hand.rules.civil_supreme) == (2, (1, 0, 0, 0), True)


def test_the_stored_sample_with_an_open_hand_and_a_removed_one_opens():
    sheet = reopened(SAMPLE.with_name("calculator-2.json").read_text(encoding="utf-8")).sheet
    assert (list(sheet.settled), sheet.shown[0], sheet.shown[1].stacks) == ([1, 2], 1, (2, 2, 2, 1))
    assert sheet.totals == tg.settle([2, 2, 2, 2], 0, 2).totals


def test_a_newer_tally_is_refused_and_kept():
    text = json.dumps({"version": score_sheet.VERSION + 1})
    calculator = reopened(text).send("more", "0")
    assert "newer release" in calculator.html()
    assert calculator.store == {"calculator": text}
    assert calculator.send("rescue", "calculator").effects.download[1] == text
    entered([1, 4, 0, 3], 3, calculator.send("new", "yes")).send("add")
    assert (calculator.sheet.totals, calculator.store["calculator"]) == ((-6, 0, -5, 11), text)


@pytest.mark.parametrize("sample", ["calculator-1.json", "calculator-2.json"])
def test_a_damaged_tally_never_breaks_the_page(sample):
    good = json.loads(SAMPLE.with_name(sample).read_text(encoding="utf-8"))
    junk = [None, -1, 99, 1.5, True, "x", [], [[]], {}, [[None, "supreme"]], [[0, []]]]
    texts = ["", "[]", "[" * 10**5, json.dumps(good)[:-9], *(json.dumps({**good, k: v}) for k in good for v in junk)]
    for at, hand in enumerate(good["hands"]):
        for key in hand:
            texts += [json.dumps({**good, "hands": [*good["hands"][:at], {**hand, key: v}, hand]}) for v in junk]
            texts += [json.dumps({**good, "hands": [{**hand, key: value}]}) for value in junk]
    for text in texts:
        html = reopened(text).send("add").html()
        assert "The saved tally" in html or 'data-action="add"' in html
    assert "damaged" in reopened("[]").html()
    assert reopened("[]").send("new", "yes").sheet.totals == (0, 0, 0, 0)


def test_a_player_called_you_is_spoken_to_in_every_sentence():
    calculator = Calculator().send("name", name0="You")
    for seat in "00011123":
        calculator.send("more", seat)
    calculator.send("winner", "1").send("ending", "capture").send("captured", "0")
    assert "Hand 1: you bank (×2)" in words(calculator.html())
    assert "Your lead was captured." in words(calculator.send("add").html())
    impossible = [
        ([0, 8, 0, 0], 0, {}),
        ([1, 7, 0, 0], 1, {"bonuses": [(0, "quadruple")]}),
        ([2, 6, 0, 0], 0, {"bonuses": [(0, "supreme")]}),
        ([0, 8, 0, 0], 1, {"finish": "capture", "captured": 0}),
    ]
    for stacks, winner, more in impossible:
        with pytest.raises(tg.RulesError, match="^You have"):
            tg.settle(stacks, winner, names=["You", "", "", ""], **more)
    paid = tg.settle([1, 2, 5, 0], 2, finish="capture", captured=1, names=["You", "", "", ""]).payments[0]
    assert paid.reason.startswith("your debt")
    assert paid._replace(payer=0).describe(("You", "B", "C", "D")).startswith("You pay C")


def test_under_pagat_s_rules_a_slam_needs_no_choice_and_a_capture_is_offered_with_no_factor():
    calculator = Calculator().send("link", links.pack("rules", "pagat"))
    assert "Which slam" not in entered([0, 8, 0, 0], 1, calculator).html()
    entered([1, 3, 0, 4], 3, calculator.send("add")).send("ending", "capture").send("captured", "1")
    assert ">Capture 擒<" in calculator.html()
    assert rows(calculator.send("add")) == [(-20, 40, -10, -10), (0, -10, 0, 10)]


def test_a_grand_slam_that_is_rescored_under_pagat_s_rules_and_back_is_grand_again():
    calculator = entered([0, 8, 0, 0], 1).send("slam", "grand").send("add")
    assert rows(calculator.send("open", "0").send("rules", "pagat").send("add")) == [(-20, 40, -10, -10)]
    assert "Grand slam" not in calculator.html()
    assert rows(calculator.send("open", "0").send("rules", "hong-kong").send("add")) == [(-40, 80, -20, -20)]
