import pytest

import tiengow as tg
from tests.markup import words
from tiengow import figures
from tiengow.course import story
from tiengow.figures import rulebook


def test_the_story_is_the_one_that_the_chapters_tell():
    game = story()
    assert game.start == tg.Game.deal(6255, banker=0).start
    assert [(trick.lead.kind, trick.winner) for trick in game.tricks] == [
        ("military single", 2),
        ("military single", 2),
        ("Supreme", 2),
        ("civil triple", 3),
        ("civil single", 3),
    ]
    assert game.result.totals == (-14, -7, 8, 13)


def test_a_scene_tells_a_duck_from_early_death():
    first, last = (words(figures.scene(story(), number)) for number in (1, 5))
    assert "A duck. Nine (5-4) would have beaten Five (4-1)." in first
    assert "Stacks: East 0, South 0, West 1, North 0." in first
    assert last.count("Early death") == 1
    assert "A duck" not in last


def test_a_trick_that_was_not_played_is_refused():
    with pytest.raises(tg.RulesError, match="from 1 to 5"):
        figures.scene(story(), 6)


def test_the_table_of_debts_is_the_printed_one():
    assert "".join(f"<td>{points}</td>" for points in ("−5", "−3", "−2", "−1", "0", "+1", "+2")) in rulebook.debts()
