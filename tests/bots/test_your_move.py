"""The strategy chapter's positions."""

import pytest

from tiengow.activities import YourMove
from tiengow.bots.dilemmas import DILEMMAS


@pytest.mark.slow
@pytest.mark.parametrize("theme", DILEMMAS)
def test_a_choice_is_weighed_and_another_position_follows(theme):
    activity = YourMove(theme)
    first = activity.html()
    assert first.count('data-action="choose"') == 2
    assert activity.send("choose", "1").html().count("±") == 2
    assert activity.send("choose", "0").problem
    assert activity.send("next").html() != first
    assert activity.send("choose", "2").problem


def test_the_two_answers_to_a_clear_question_differ():
    said = sorted(YourMove("duck", 2).send("choose", choice).effects.say for choice in "01")
    assert said[0].startswith("The other move is better") and said[1].startswith("Yes")
