"""Random edits, undos, reloads and links, checked against a plain record of what the reader entered."""

from itertools import cycle
from pathlib import Path
from random import Random

import pytest

import tiengow as tg
from tests.tab import Tab
from tiengow import activities, course
from tiengow._core import links
from tiengow._core.tiles import places
from tiengow.activities._play.table.match_store import KEPT, opened
from tiengow.course._practice.drills import KINDS

SAMPLES = Path(__file__).parent / "samples"
RULES = ["hong-kong", "basic", "hong-kong, empty_hand=4", "hong-kong-full"]
STACKS = [(2, 2, 2, 2), (3, 3, 2, 0), (0, 2, 4, 2), (4, 0, 2, 2)]


def come_back(rng, tab):
    """Reload, which must change nothing on the screen, or open a new tab."""
    if rng.random() < 0.5:
        return tab.reopen()
    before = tab.html
    assert tab.reload().html == before


def follow(rng, tab, link):
    rng.choice([tab.reload, tab.reopen, lambda link: tab.send("link", link)])(link)


def fill_in(rng, tab, hand):
    """Make the hand on show one that can be settled, in the record and on the screen."""
    stacks = rng.choice(STACKS)
    for seat, (old, new) in enumerate(zip(hand["stacks"], stacks, strict=True)):
        for _ in range(abs(new - old)):
            tab.press("more" if new > old else "fewer", str(seat))
    hand.update(stacks=stacks, winner=rng.choice([seat for seat in range(4) if stacks[seat]]))
    tab.press("winner", str(hand["winner"]))
    if hand["bonuses"]:
        tab.press("unbonus")
    others = [seat for seat in range(4) if stacks[seat] and seat != hand["winner"]]
    hand["bonuses"] = ((rng.choice(others), "supreme"),) if hand["rules"] != "basic" and rng.random() < 0.4 else ()
    for seat, bonus in hand["bonuses"]:
        tab.press("bonus", f"{seat} {bonus}")


def scored_afresh(hand):
    bonuses = () if hand["rules"] == "basic" else hand["bonuses"]
    rules = tg.Rules.from_text(hand["rules"])
    return tg.settle(hand["stacks"], hand["winner"], *hand["bank"], rules, bonuses=bonuses).totals


@pytest.mark.parametrize("seed", range(12))
def test_the_calculator_loses_nothing_and_its_totals_are_a_fresh_scoring(seed):
    rng, tab = Random(seed), Tab("Calculator")
    blank = {"stacks": (0, 0, 0, 0), "winner": None, "bonuses": (), "removed": False}
    hands, coming, at, draft = [], {**blank, "rules": RULES[0]}, None, None
    for step in rng.choices(["fill", "add", "open", "remove", "rules", "link", "back"], [4, 5, 2, 1, 1, 1, 3], k=60):
        shown, settled = draft or coming, [place for place, hand in enumerate(hands) if not hand["removed"]]
        untouched = coming == {**blank, "rules": hands[settled[-1]]["rules"]} if settled else False
        if step == "fill":
            fill_in(rng, tab, shown)
        elif step == "add" and draft:
            tab.press(ending := rng.choice(["add", "add", "cancel"]))
            hands[at], at, draft = draft if ending == "add" else hands[at], None, None
        elif step == "add" and coming["winner"] is not None:
            entry = tab.activity.sheet.hand
            tab.press("add")
            hands.append({**coming, "bank": (entry.banker, entry.term)})
            coming = {**blank, "rules": coming["rules"]}
        elif step == "open" and settled and not draft:
            at = rng.choice([settled[-1], rng.choice(settled)])
            tab.press("undo") if at == settled[-1] else tab.press("open", str(at))
            draft = dict(hands[at])
        elif step == "remove" and draft:
            tab.press("remove")
            hands[at]["removed"], at, draft = True, None, None
        elif step == "remove" and len(settled) < len(hands):
            tab.press("restore")
            next(hand for hand in hands if hand["removed"])["removed"] = False
        elif step == "rules":
            tab.send("rules", shown.update(rules=rng.choice(RULES)) or shown["rules"])
        elif step == "link":
            follow(rng, tab, links.pack("rules", coming.update(rules=rng.choice(RULES)) or coming["rules"]))
        elif step == "back":
            come_back(rng, tab)

        sheet = tab.activity.sheet
        if step in ("add", "remove") and (untouched or not settled) and coming["winner"] is None:
            coming["rules"] = sheet.hand.rules.to_text()  # a next hand with nothing entered follows the last one
        entries = [*sheet.entries, sheet.hand, sheet.shown[1]]
        for hand, entry in zip([*hands, coming, draft or coming], entries, strict=True):
            kept = {**entry._asdict(), "rules": entry.rules.to_text(), "bank": (entry.banker, entry.term)}
            assert hand.items() <= kept.items()
        points = [scored_afresh(hand) for place, hand in enumerate(hands) if not hand["removed"] and place != at]
        assert sheet.totals == tuple(map(sum, zip((0, 0, 0, 0), *points, strict=True)))
        assert not tab.activity.problem
    assert hands


@pytest.mark.parametrize("seed", range(6))
def test_the_table_loses_no_match_and_its_totals_are_a_fresh_scoring(seed):
    rng, tab, bot = Random(seed), Tab("Table"), tg.bots.named("random", seed=seed)
    aside, deal = [], links.pack("deal", tg.Game.deal(seed, names=["You", "", "", ""]).to_record())
    for step in rng.choices(["play", "undo", "deal", "resume", "link", "back"], [8, 2, 1, 1, 2, 3], k=45):
        table = tab.activity
        record, begun, moves = table.saved.match.to_record(), table.saved.begun, len(table.turns.game.history)
        if step == "play":
            for _ in range(rng.randint(1, 16)):
                turns = table.turns
                if turns.game.is_over or turns.waiting:
                    tab.send("next" if turns.game.is_over else "step")
                    continue
                move = bot(turns.view)
                for at in [*turns.chosen.places, *places(move.tiles, turns.view.hand)]:
                    tab.send("pick", at)
                tab.send("move", move.verb)
        elif step == "undo" and ("undo", "") in tab.offered():
            before = table.turns.game.history
            after = tab.press("undo").activity.turns.game.history
            assert after == before[: len(after)] and len(after) < moves
        elif step == "deal":
            tab.send("deal", code=str(rng.random()))
            aside += [record] * begun
        elif step == "resume" and aside:
            tab.send("menu").press("resume")
            assert tab.activity.saved.match.to_record() == aside.pop()
            aside += [record] * begun
        elif step == "link":
            follow(rng, tab, rng.choice([deal, links.pack("rules", rng.choice(RULES[:3]))]))
            if ("accept", "") in tab.offered():
                tab.press(rng.choice(["accept", "decline"]))
            if tab.activity.saved.match.to_record() != record:
                aside += [record] * begun
            assert "This link starts" not in tab.reload().words
        elif step == "back" and tab.store:
            come_back(rng, tab)
            assert tab.activity.saved.match.to_record() == record

        del aside[:-KEPT]
        match_store = [opened(text).match.to_record() for text in tab.activity._match_store.aside().values()]
        assert match_store == aside[::-1]
        match = tab.activity.saved.match
        points = [tg.Game.from_record(game.to_record()).result.totals for game in match.games if game.is_over]
        assert match.totals == tuple(map(sum, zip((0, 0, 0, 0), *points, strict=True)))


def tap_about(tab, taps):
    rng = Random(1)
    for _ in range(taps):
        if offered := [each for each in tab.offered() if each[0] != "hint"]:
            before = tab.send(*rng.choice(offered)).html
            assert tab.reload().html == before
    return tab


@pytest.mark.parametrize("name", sorted(activities._MODULES))
def test_a_reload_finds_every_activity_as_it_was(name):
    tap_about(Tab(name), 25)


def test_a_reload_finds_every_stage_and_drill_as_it_was():
    for stage in course.stages():
        tap_about(Tab("Stage", stage=stage.id), 3)
    for kind in KINDS:
        tap_about(Tab("Drill", kind=kind), 8)


@pytest.mark.parametrize(("rules", "bot"), list(zip(tg.Rules.names(), cycle(tg.bots.NAMES))))
def test_a_reload_finds_every_game_as_it_was(rules, bot):
    tab = Tab("Table").send("deal", rules=rules, bot=bot, people="1")
    for _ in range(3):
        turns = tab.activity.turns
        tab.send("step") if turns.waiting else tab.send("hint").send(
            *(("answer", 0) if turns.asking else ("move", turns.hint.move.verb))
        )
        before = tab.html
        assert tab.reload().html == before


def test_a_damaged_snapshot_begins_again_from_the_store():
    tab = Tab("Calculator").press("more")
    tab.snapshot = tab.snapshot[:40]
    assert tab.reload().activity.sheet.hand.stacks == (1, 0, 0, 0)


def test_the_course_has_an_address_and_back_and_forward_keep_the_level():
    tab = Tab("Course", link="singles").press("level", "2").press("select")
    level = tab.html
    assert (tab.address, tab.send("link", "").address) == ("singles", "")
    assert tab.send("link", "singles").html == level


@pytest.mark.parametrize(("name", "link"), [("Drill", "score"), ("Puzzles", course.puzzles()[40].id)])
def test_a_link_is_followed_whether_or_not_the_activity_was_open(name, link):
    assert Tab(name).html != Tab(name, link=link).html
    if name == "Puzzles":
        assert Tab(name).send("link", link).html == Tab(name, link=link).html
    else:
        assert Tab(name).reload(link).activity._deck.kind == link


def test_a_file_that_is_not_text_gets_one_message():
    shown = activities.Course().send("import", (SAMPLES / "progress-1.json").read_bytes())
    assert "Added" in shown.html()
    for content in (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"x" * 4_000_001):
        html = shown.send("import", content).html()
        assert "not a progress file" in html and "Added" not in html


def test_the_class_list_and_the_projectors_code_are_kept():
    seating = Tab("Seating").send("type", "Ada\nBo\n陳志文")
    assert "3 students" in seating.reopen().words
    for version, size in ((1, "3 students"), (2, "2 students")):
        stored = (SAMPLES / f"seating-{version}.json").read_text(encoding="utf-8")
        assert size in Tab("Seating", {"seating": stored}).words
    assert "Di" in seating.send("shuffle", students="Cy\nDi").words
    saved = {"projector/tea": (SAMPLES / "projector-1.json").read_text(encoding="utf-8")}
    assert (
        Tab("Projector", saved).html
        == Tab("Projector").send("code", code="lotus").reopen().html
        != Tab("Projector").html
    )


@pytest.mark.parametrize(
    ("name", "key", "event"),
    [
        ("Seating", "seating", ("type", "Ada")),
        ("Projector", "projector/tea", ("code", "lotus")),
        ("HouseRules", "house-rules", ("answer", "must_beat 1")),
        ("ClassTally", "class-tally", ("simulate",)),
    ],
)
def test_what_a_newer_release_saved_is_never_overwritten(name, key, event):
    newer = "rules.2.eJwL" if name == "HouseRules" else '{"version": 99}'
    tab = Tab(name, {key: newer}).send(*event)
    assert tab.store[key] == newer and len(tab.store) == 2


def test_a_save_that_cannot_be_read_is_never_crowded_off_the_shelf():
    tab = Tab("Table", {"table/play": '{"version": 99}'}, name="play").press("afresh")
    for code in range(KEPT + 2):
        tab.send("deal", code=str(code)).press("pick").send("move", "play")
    assert tab.store["table/play/aside/1"] == '{"version": 99}'
    assert "the oldest there will go" in tab.press("menu").words


def test_no_repeated_tap_or_key_opens_the_next_players_tiles():
    tab = Tab("Table").send("deal", people="2").press("show").press("pick").press("move")
    racked, _, moves = tab.html.partition('class="tg-moves"')
    assert 'data-action="show"' in racked and 'data-action="show"' not in moves
    assert "data-primary" not in tab.html and 'data-keys="n"' not in tab.html


def test_the_menu_keeps_what_was_typed_and_takes_rules_as_people_write_them():
    tab = Tab("Table").press("menu").send("back", code="lotus", record="half a record").press("menu")
    assert 'value="lotus"' in tab.html and "half a record" in tab.html
    for changes in ("must beat", "see " + links.pack("rules", "hong-kong, must_beat=yes")):
        assert Tab("Table").send("deal", changes=changes).activity.turns.game.rules == tg.Rules(must_beat=True)
