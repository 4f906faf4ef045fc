"""Random edits, undos, reloads and links, checked against a plain record of what the reader entered."""

from itertools import cycle
from pathlib import Path
from random import Random

import pytest

import tiengow as tg
from tests.tab import Tab
from tiengow import activities, course
from tiengow.activities.play.table.match_store import MAX_PUT_ASIDE, preview
from tiengow.core.tiles import places
from tiengow.course.practice.drills import KINDS
from tiengow.sharing import links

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


BLANK = {"stacks": (0, 0, 0, 0), "winner": None, "bonuses": (), "removed": False}


class PaperSheet:
    """What the calculator should hold. It learns only from the reader's taps, and never from the calculator."""

    def __init__(self):
        self.rules = RULES[0]
        self.hands = []
        self.coming = {**BLANK, "bank": (0, 1)}
        self.at = self.draft = None

    def settled(self):
        return [place for place, hand in enumerate(self.hands) if not hand["removed"]]

    def unsaved(self):
        return self.draft is not None and self.draft != self.hands[self.at]

    def blank_hand(self, changed):
        if not self.settled():
            return {**BLANK, "bank": changed["bank"]}
        last = self.hands[self.settled()[-1]]
        banker, term = last["bank"]
        return {**BLANK, "bank": (last["winner"], term + 1 if last["winner"] == banker else 1)}

    def add(self):
        self.hands.append({**self.coming, "rules": self.rules})
        self.coming = self.blank_hand(None)

    def replace(self, place, hand):
        untouched = self.coming == self.blank_hand(hand)
        self.hands[place] = hand
        if untouched:
            self.coming = self.blank_hand(hand)

    def check(self, sheet):
        coming = {**self.coming, "rules": self.rules}
        entries = [*sheet.entries, sheet.hand, sheet.shown[1]]
        for hand, entry in zip([*self.hands, coming, self.draft or coming], entries, strict=True):
            kept = {**entry._asdict(), "rules": entry.rules.to_text(), "bank": (entry.banker, entry.term)}
            assert hand.items() <= kept.items()
        points = [scored_afresh(self.hands[place]) for place in self.settled() if place != self.at]
        assert sheet.totals == tuple(map(sum, zip((0, 0, 0, 0), *points, strict=True)))


def fill_in(rng, tab, hand, rules):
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
    hand["bonuses"] = ((rng.choice(others), "supreme"),) if rules != "basic" and rng.random() < 0.4 else ()
    for seat, bonus in hand["bonuses"]:
        tab.press("bonus", f"{seat} {bonus}")


def scored_afresh(hand):
    bonuses = () if hand["rules"] == "basic" else hand["bonuses"]
    rules = tg.Rules.from_text(hand["rules"])
    return tg.settle(hand["stacks"], hand["winner"], *hand["bank"], rules, bonuses=bonuses).totals


def take_step(step, rng, tab, paper):
    """Do one thing, on the screen and on paper. Returns whether the calculator should have refused it."""
    shown = paper.draft or paper.coming
    rules = rng.choice(RULES)
    removed = [place for place, hand in enumerate(paper.hands) if hand["removed"]]
    others = [place for place in paper.settled() if place != paper.at]
    if step == "fill":
        fill_in(rng, tab, shown, shown.get("rules", paper.rules))
    elif step == "bank":
        shown["bank"] = rng.randrange(4), rng.randint(1, 3)
        tab.send("banker", shown["bank"][0]).send("term", shown["bank"][1])
    elif step == "close" and paper.draft:
        tab.press(ending := rng.choice(["add", "cancel", "remove"]))
        old = paper.hands[paper.at]
        paper.replace(paper.at, {"add": paper.draft, "cancel": old, "remove": {**old, "removed": True}}[ending])
        paper.at = paper.draft = None
    elif step == "add" and not paper.draft:
        if shown["winner"] is None:
            fill_in(rng, tab, shown, paper.rules)
        tab.press("add")
        paper.add()
    elif step == "open" and others:
        place = rng.choice([others[-1], rng.choice(others)])
        if paper.unsaved():
            assert "open" not in dict(tab.offered())
            tab.send("open", place)  # from a tab that has not been redrawn yet
            return True
        tab.press("undo") if place == others[-1] and not paper.draft else tab.press("open", str(place))
        paper.at = place
        paper.draft = dict(paper.hands[place])
    elif step == "restore" and removed:
        place = rng.choice(removed)
        tab.press("restore", str(place))
        paper.replace(place, {**paper.hands[place], "removed": False})
    elif step == "rules" and paper.draft:
        tab.send("rules", rules)
        paper.draft["rules"] = rules
    elif step == "rules":
        tab.send("rules", rules)
        paper.rules = rules
    elif step == "link":
        follow(rng, tab, links.pack("rules", rules))
        paper.rules = rules
    elif step == "new" and paper.hands:
        if ("new", "") in tab.offered():
            tab.press("new", "")
        assert ("not saved" in tab.words) == paper.unsaved()
        tab.press("new", answer := rng.choice(["yes", "no"]))
        if answer == "yes":
            vars(paper).update(vars(PaperSheet()), rules=paper.rules)
    elif step == "back":
        come_back(rng, tab)
    return False


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_the_calculator_loses_nothing_and_its_totals_are_a_fresh_scoring(seed):
    rng = Random(seed)
    store = {}
    paper = PaperSheet()
    tabs = [Tab("Calculator", store), Tab("Calculator", store)]
    steps = {
        "fill": 2,
        "bank": 1,
        "add": 4,
        "open": 5,
        "close": 5,
        "restore": 1,
        "rules": 3,
        "link": 2,
        "new": 0.5,
        "back": 1,
    }
    for step in rng.choices(list(steps), list(steps.values()), k=70):
        tab = rng.choice(tabs)
        tab.activity.problem = ""
        tab.send("")  # the host redraws a tab when another changes the store
        refused = take_step(step, rng, tab, paper)
        assert bool(tab.activity.problem) == refused
        paper.check(tab.activity.sheet)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_the_table_loses_no_match_and_its_totals_are_a_fresh_scoring(seed):
    rng = Random(seed)
    tab = Tab("Table")
    bot = tg.bots.named("random", seed=seed)
    aside = []
    deal = links.pack("deal", tg.Game.deal(seed, names=["You", "", "", ""]).to_record())
    for step in rng.choices(["play", "undo", "deal", "resume", "link", "back"], [8, 2, 1, 1, 2, 3], k=45):
        table = tab.activity
        record = table.saved.match.to_record()
        begun = table._match_store.is_played
        moves = len(table.turns.game.history)
        if step == "play":
            for _ in range(rng.randint(1, 16)):
                turns = table.turns
                if turns.game.is_over or turns.is_bots_turn:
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

        if tab.activity._match_store.is_played:
            del aside[:-MAX_PUT_ASIDE]
        match_store = [preview(text).match.to_record() for text in tab.activity._match_store.saves_put_aside().values()]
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


@pytest.mark.slow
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
        tab.send("step") if turns.is_bots_turn else tab.send("hint").send(
            *(("answer", 0) if turns.is_opening_choice else ("move", turns.hint.move.verb))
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
    for code in range(MAX_PUT_ASIDE + 2):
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
