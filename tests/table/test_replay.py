import re
from pathlib import Path

import pytest

import tiengow as tg
from tests.markup import words
from tests.table.sitter import Sitter
from tiengow.activities import Replay
from tiengow.core.referee import EARLY_DEATH
from tiengow.draw.text import ending

SAMPLES = Path(__file__).parents[1] / "samples"
RECORD = """Tien Gow record 1
stacks: 2 0 2 2
leader: East
name West: <i>Mei</i>
East: 1-1 2-1
South: 5-5 4-2
West: 6-6 6-5
North: 6-6 6-3
East play 1-1
South discard 5-5
West discard 6-6
North play 6-6
North play 6-3
East discard 2-1
South discard 4-2
West discard 6-5
"""


def linked(address):
    replay = Replay()
    replay.link = address.strip().partition("#")[2]
    return replay.send("start")


@pytest.mark.parametrize("rules", tg.Rules.names())
def test_every_rule_sets_playthrough_is_stepped_to_its_end_and_back(rules):
    text = (SAMPLES / "playthroughs" / f"{rules}.txt").read_text(encoding="utf-8")
    game = tg.Game.from_record(text)
    replay = Replay(text)
    first = replay.html()
    for play in game.history:
        assert replay.send("next").effects.say.startswith(game.names[play.seat])
    assert ending(game.result, game.names) in replay.effects.say
    assert all(payment.reason in words(replay.html()) for payment in game.result.payments)
    assert replay.html() == replay.send("next").html()
    for _ in game.history:
        replay.send("back")
    assert first == replay.html() == replay.send("back").html()


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (1, "Only a higher civil single can beat it."),
        (2, "Holds nothing that beats Earth (1-1)."),
        (3, "A duck. Heaven (6-6) would have beaten Earth (1-1)."),
        (4, "Heaven (6-6) outranks Earth (1-1). North takes 1 stack."),
        (5, "Nothing can beat it."),
        (7, EARLY_DEATH),
    ],
)
def test_each_move_comes_with_its_reason(moves, reason):
    replay = Replay(RECORD).send("go", str(moves))
    assert reason in replay.effects.say and reason in words(replay.html())


def test_one_seats_view_holds_nothing_that_it_could_not_see():
    replay = Replay().send("open", RECORD).send("seat", "0").send("go", "3")
    assert set(re.findall(r"\b[1-6]-[1-6]\b", replay.html() + replay.effects.say)) == {"1-1", "2-1"}
    assert "Plum Flower 5-5" in replay.send("seat", "all").html()


def test_markup_in_a_name_stays_text():
    html = Replay(RECORD).send("go", "8").html()
    assert "<i>Mei" not in html and "<i>Mei</i>" in words(html)


def test_a_hand_shared_at_the_table_opens_in_the_replay():
    sitter = Sitter().play().press("settle")
    address = sitter.press("share", "hand").effects.copy
    assert f'href="{address}"' in sitter.html
    for replay in (linked(address), Replay().send("open", record=address)):
        assert replay.send("save").effects.download[1] == sitter.game.to_record()


def test_the_stored_hand_link_opens():
    replay = linked((SAMPLES / "hand-link-1.txt").read_text(encoding="utf-8"))
    game = tg.Game.from_record(replay.send("save").effects.download[1])
    assert game.is_over and game.start.hands == tg.Game.deal(8).hands


def test_a_chapters_replay_keeps_its_own_hand():
    replay = Replay(RECORD)
    first = replay.html()
    replay.link = (SAMPLES / "hand-link-1.txt").read_text(encoding="utf-8")
    assert replay.send("start").html() == first and "Open another hand" not in first


def test_a_match_opens_hand_by_hand():
    text = (SAMPLES / "match-1.txt").read_text(encoding="utf-8")
    replay = Replay().send("open", text).send("hand", "1")
    assert replay.send("save").effects.download[1] == tg.Match.from_record(text).games[1].to_record()


def test_a_deal_code_is_played_out():
    record = Replay().send("code", code="Lantern").send("save").effects.download[1]
    assert tg.Game.from_record(record).start.hands == tg.Game.deal("lantern").hands


def test_what_cannot_be_opened_is_explained_and_the_hand_stays():
    replay = Replay().send("next")
    assert "Line 10:" in words(replay.send("open", RECORD.replace("South discard 5-5", "South play 5-5")).html())
    assert "Move 1 of" in words(replay.html())
    assert "damaged" in words(linked("#hand.1.eJwL").html())


def test_an_unfinished_record_says_where_it_stops():
    replay = Replay(RECORD.removesuffix("West discard 6-5\n")).send("go", "7")
    assert "The record stops here." in replay.effects.say


def test_a_discard_is_not_blamed_for_making_no_set():
    game = tg.Game(["6-6 6-6", "6-5 4-3", "1-1 1-1", "4-4 4-4"], stacks=[6, 0, 0, 0])
    game.play("6-6 6-6")
    game.discard("6-5 4-3")
    said = Replay(game.to_record()).send("go", "2").effects.say
    assert "Holds nothing that beats the Heaven pair." in said and "set" not in said
