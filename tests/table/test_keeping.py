import json
import re
from pathlib import Path

import pytest

import tiengow as tg
from tests.table.sitter import SITE, Sitter
from tiengow.activities.play.table.match_store import MAX_PUT_ASIDE
from tiengow.sharing import links

SAMPLES = Path(__file__).parents[1] / "samples"
KEY = "table/play"


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def fragment(address):
    return address.strip().partition("#")[2]


def test_a_reload_after_any_play_resumes_there_and_the_bots_go_on():
    sitter = Sitter().choose("5-5").press("move", "play")
    for _ in range(3):
        again = Sitter(store=sitter.store)
        assert (again.html, again.effects.later) == (sitter.html, sitter.effects.later)
        sitter.press("step")


def test_looking_at_a_table_stores_nothing():
    assert Sitter().pick(0).press("menu").store == {}


def test_a_tap_on_the_still_view_does_not_choose_another_tile_in_a_saved_match():
    still = Sitter()
    resumed = Sitter(store=Sitter().choose("6-6").press("move", "play").wait().store)
    assert still.offers("pick", "0 6-6") and resumed.offers("pick") and not resumed.offers("pick", "0 6-6")


def test_each_table_has_a_save_of_its_own():
    store = {}
    tables = [{}, {"name": "play"}, {"rules": "starter"}, {"face": "red-civil"}, {"seed": 8}]
    for arguments in tables:
        sitter = Sitter(store=store, **arguments)
        assert not sitter.game.history
        sitter.play(turns=1)
    assert len(store) == len(tables)


def test_two_tabs_show_one_match_and_a_stale_choice_is_not_played():
    one = Sitter()
    other = Sitter(store=one.store).choose("6-6")
    played = one.play(turns=2).game.to_record()
    assert "Tap your tiles first" in other.send("move", "discard").words
    assert other.game.to_record() == played
    other.play(turns=1)
    assert one.send("").html == other.html


def test_the_stored_save_opens():
    sitter = Sitter(name="play", store={KEY: sample("table-save-1.json")})
    saved = sitter.table.saved
    assert (saved.bot, saved.look, saved.pace, saved.code) == ("counter", "paper", "quick", "8")
    assert len(saved.match.games) == 2 and "Hand 2" in sitter.words
    assert json.loads(saved.to_text()) == json.loads(sample("table-save-1.json"))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda text: text[:200], "damaged"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer release"),
        (lambda text: text.replace('"people": [0]', '"people": [9]'), "damaged"),
        (lambda text: text.replace('"counter"', "7"), "damaged"),
        (lambda text: text.replace('"counter"', '"oracle"'), "The bot must be"),
        (lambda text: text.replace("East play", "West play", 1), "Line "),
    ],
)
def test_a_save_that_cannot_be_read_is_reported_and_never_overwritten(change, reason):
    broken = change(sample("table-save-1.json"))
    sitter = Sitter(name="play", store={KEY: broken}, link=links.pack("rules", "starter"))
    assert "cannot be opened" in sitter.words and reason in sitter.words
    sitter.send("pick", 0).send("move", "play").send("step")  # taps made while the page was starting
    assert sitter.store == {KEY: broken}
    assert sitter.press("rescue", KEY).effects.download[1] == broken
    sitter.press("afresh").press("accept").press("menu")
    assert sitter.press("rescue", f"{KEY}/aside/1").effects.download[1] == broken


def test_house_rules_arrive_as_a_link_and_a_reload_does_not_deal_again():
    rules = tg.Rules(civil_supreme=True, empty_hand=6)
    link = links.pack("rules", rules.to_text())
    sitter = Sitter(link=link).play(turns=2)
    assert sitter.game.rules == rules
    assert Sitter(store=sitter.store, link=link).html == sitter.html
    assert 'value="empty_hand=6, civil_supreme=yes"' in sitter.press("menu").html


def test_a_link_never_destroys_a_match_in_progress():
    first = Sitter().play(turns=2)
    saved = dict(first.store)
    record = first.game.to_record()
    sitter = Sitter(store=first.store, link=links.pack("rules", "starter"))
    assert sitter.store == saved
    assert sitter.press("decline").game.to_record() == record
    assert sitter.send("start").press("accept").game.rules == tg.Rules.named("starter")
    assert sitter.press("menu").press("resume", 1).game.to_record() == record


def test_new_matches_put_the_last_few_aside():
    sitter = Sitter()
    for code in range(MAX_PUT_ASIDE + 2):
        sitter.deal(code=str(code)).play(turns=1)
    assert len(sitter.store) == 2 * MAX_PUT_ASIDE + 1  # each has a date beside it
    assert len(re.findall(r"Put aside \d{4}-\d\d-\d\d \d\d:\d\d\.", sitter.press("menu").words)) == MAX_PUT_ASIDE
    assert sitter.press("resume", MAX_PUT_ASIDE + 1).table.saved.code == str(MAX_PUT_ASIDE)
    assert len(sitter.store) == 2 * MAX_PUT_ASIDE + 1


def records_aside(sitter):
    return [json.loads(text)["match"] for text in sitter.table._match_store.saves_put_aside().values()]


def test_nothing_that_is_only_looked_at_takes_a_place_or_pushes_a_match_out():
    sitter = Sitter()
    own = []
    for code in range(MAX_PUT_ASIDE + 1):
        own.insert(0, sitter.deal(code=str(code)).play(turns=2).table.saved.match.to_record())
    for code in range(MAX_PUT_ASIDE + 1):
        other = Sitter().deal(code=f"other {code}")
        sitter.open(other.play(turns=2).game).wait().press("undo")
        sitter = Sitter(store=sitter.store).send("pace", "quick")  # a new tab knows no less
        sitter.open(other.play().game).send("next").wait()
        sitter.send("link", links.pack("hand", other.game.to_record())).send("accept")
        sitter.send("link", links.pack("deal", other.game.copy(0).to_record())).send("accept").wait()
        assert "put aside, not lost" not in sitter.press("menu").words
        sitter.send("deal", code="untouched").wait()
        assert records_aside(sitter) == own
    assert sitter.press("menu").press("resume", 1).table.saved.match.to_record() == own.pop()
    assert records_aside(sitter) == own


def test_a_record_is_kept_once_it_has_been_played_in_even_from_an_earlier_move():
    sitter = Sitter().open(Sitter().play(turns=2).game).press("undo")
    was = Sitter().play(turns=2).game.history[len(sitter.game.history)].move
    sitter.make(next(move for move in sitter.game.legal_moves() if move != was))
    record = sitter.table.saved.match.to_record()
    assert records_aside(sitter.deal(code="1")) == [record]


def test_a_match_put_aside_with_no_date_still_resumes_and_names_its_players():
    sitter = Sitter().deal(people="2", code="8", **{"name-0": "陳志文", "name-1": "Bo"}).play(turns=1).deal(code="9")
    del sitter.store[next(key for key in sitter.store if key.endswith("/date"))]
    assert "Played by 陳志文 and Bo." in sitter.press("menu").words and "Put aside" not in sitter.words
    assert sitter.press("resume", 1).table.saved.code == "8"


@pytest.mark.parametrize(("link", "said"), [("deal.1.eJwL", "damaged"), ("deal.2.eJwL", "newer"), ("the-menu", "")])
def test_a_link_that_holds_no_match_leaves_the_table_alone(link, said):
    first = Sitter().play(turns=1)
    sitter = Sitter(store=first.store, link=link)
    assert sitter.game == first.game and said in sitter.words and bool(sitter.table.problem) == bool(said)


@pytest.mark.parametrize("rules", ["hong-kong", "bagchen", "pan-1610, players=3"])
def test_a_shared_deal_seats_a_friend_at_the_same_tiles(rules):
    sitter = Sitter(rules, seed=7).play().press("settle").press("next").play(turns=1)
    effects = sitter.press("menu").press("share", "deal").effects
    address = effects.copy
    assert address.startswith(f"{SITE}book/play.html#deal.1.")
    assert "Link copied" in effects.say and "copied" not in sitter.words  # only the page knows whether it was
    friend = Sitter(link=fragment(address))
    assert friend.game.start._replace(throws=()) == sitter.game.start._replace(throws=())
    assert (friend.game.point, friend.game.tricks) == (sitter.game.point, ())
    assert friend.table.saved.people == sitter.table.saved.people


def test_the_stored_deal_link_opens():
    game = Sitter(link=fragment(sample("deal-link-1.txt"))).game
    assert game.hands == tg.Game.deal(8).hands and game.names[0] == "You"


@pytest.mark.parametrize("kind", ["hand", "match"])
def test_a_record_is_saved_and_opened_from_a_file_or_pasted(kind):
    sitter = Sitter().play().press("settle").press("next").play(turns=2)
    name, text = sitter.press("menu").press("save", kind).effects.download
    assert name == f"tien-gow-{kind}.txt"
    for other in (Sitter().send("open", text), Sitter().send("open", record="\ufeff" + text.replace("\n", "\r\n"))):
        assert other.game == sitter.game
        assert len(other.table.saved.match.games) == (2 if kind == "match" else 1)
        assert other.play().press("settle").press("next").game.hands[0]


def test_a_bad_record_names_its_line_and_changes_nothing():
    sitter = Sitter().play(turns=1)
    saved = dict(sitter.store)
    record = sitter.game.copy(0).to_record()
    sitter.press("menu").send("open", record=record + "West play 6-6\n")
    assert f"Line {len(record.splitlines()) + 1}:" in sitter.words and sitter.store == saved
    assert "nothing to open" in sitter.send("open", record=" ").words
