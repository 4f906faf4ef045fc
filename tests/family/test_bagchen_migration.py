"""Bagchen as release 1.0.0 wrote it, before its rules were corrected."""

import json
import re
from pathlib import Path

import pytest

import tiengow as tg
from tests.markup import words
from tests.table.sitter import Sitter
from tiengow.activities import Replay
from tiengow.core.words import signed
from tiengow.draw.text import transcript
from tiengow.sharing import links

SAMPLES = Path(__file__).parents[1] / "samples"
MATCHES = json.loads((SAMPLES / "bagchen-matches-1.json").read_text(encoding="utf-8"))
UNFINISHED, WITH_A_JUMP, BIG_SLAM, WITH_A_REDEAL = MATCHES
RECORD = (SAMPLES / "bagchen-record-1.txt").read_text(encoding="utf-8")


def moves_and_throws(text):
    return re.findall(r"(?m)^(?:East|South|West|North) [a-z].*|^chips:.*", text)


@pytest.mark.parametrize("sample", MATCHES)
def test_every_move_throw_and_chip_stands_and_saves_again_as_version_2(sample):
    match = tg.Match.from_record(sample["match"])
    saved = match.to_record()
    assert moves_and_throws(saved) == moves_and_throws(sample["match"])
    assert [list(game.stacks) for game in match.games] == sample["stacks"]
    assert list(map(str, match.game.hands)) == sample["left"]
    assert saved.count("Tien Gow record 2") == len(match.games)
    assert tg.Match.from_record(saved).to_record() == saved


@pytest.mark.parametrize("sample", MATCHES)
def test_a_hand_is_said_to_have_changed_just_when_it_has(sample):
    match = tg.Match.from_record(tg.Match.from_record(sample["match"]).to_record())
    for game, before in zip(match.games, sample["scored"], strict=True):
        if game.is_over and list(game.result.totals) == before:
            assert not game.correction()
        elif game.is_over:
            scores = ", ".join(f"{name} {signed(points)}" for name, points in zip(game.names, before, strict=True))
            assert scores in game.correction()


def test_the_reason_for_a_change_is_given():
    assert "A jump now counts points" in tg.Match.from_record(WITH_A_JUMP["match"]).games[0].correction()
    assert "no longer costs a chip" in tg.Match.from_record(UNFINISHED["match"]).game.correction()
    game = tg.Game.from_record(RECORD)
    assert game.result.totals == (3, 2, -5, 0)
    assert "East +4, South +1, West −5, North 0" in game.correction()
    for shown in (transcript(game), game._repr_html_(), Replay(RECORD).html()):
        assert "no longer costs a chip" in words(shown)


def test_an_old_last_resort_has_no_throw_until_it_is_taken_back():
    games = [game for sample in MATCHES for game in tg.Match.from_record(sample["match"]).games if game.is_over]
    assert not any(game.open_hands for game in games)
    found = 0
    for game in games:
        while game.tricks:
            game.undo()
            assert tg.Game.from_record(game.to_record()).view(0) == game.view(0)
            found += len(game.open_hands)
    assert found


def test_an_old_hand_is_played_on_by_the_corrected_rules():
    game = tg.Game.from_record(RECORD)
    while game.history:
        game.undo()
    game.apply(tg.Move("seek", "4-2")), game.apply(tg.Move("answer", "2-1"))
    assert re.search(r"answer 2-1\nEast throw \d\nSouth throw \d\n", game.to_record())
    assert not game.correction()


def test_the_coach_and_the_sampler_follow_an_old_hand():
    game = tg.Match.from_record(WITH_A_REDEAL["match"]).games[0]
    for old in (game, tg.Game.from_record(RECORD)):
        for moves in range(0, len(old.history), 9):
            view = old.copy(moves).view(moves % 4)
            assert tg.bots.sample(view, 0).view(view.seat) == view
    assert all(mistake.cost > 0 for mistake in tg.bots.review(game, 0, samples=1))


def test_a_saved_table_opens_says_what_changed_and_plays_on():
    saved = (SAMPLES / "bagchen-table-save-1.json").read_text(encoding="utf-8")
    sitter = Sitter("bagchen", store={"table/bagchen/tiles/": saved})
    assert "Hand 3: This hand began before we corrected our rules." in sitter.words
    sitter.play("steady").press("settle")
    assert "The chips that later hands began with stay as they were." in sitter.words
    again = Sitter("bagchen", store=sitter.press("next").store)
    assert len(again.table.saved.match.games) == 4 and "What changed" in again.words


def test_an_old_deal_link_keeps_its_throw():
    deal = RECORD.partition("East seek")[0].replace("moves: 71", "moves: 0")
    sitter = Sitter(link=links.pack("deal", deal))
    assert sitter.game.point == tg.tile("6-5") and "corrected" not in sitter.words


def test_other_games_keep_version_1_and_cannot_claim_migrated_moves():
    record = tg.Game.deal(1).to_record()
    assert record.startswith("Tien Gow record 1\n")
    with pytest.raises(tg.NotationError, match="migrated has no meaning"):
        tg.Game.from_record(record.replace("moves:", "migrated: 3\nmoves:"))
