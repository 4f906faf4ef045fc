"""The strategy chapter's positions."""

import pytest

from tiengow.activities import YourMove
from tiengow.bots.dilemmas import DILEMMAS
from tiengow.plots import strategy


@pytest.mark.slow
@pytest.mark.parametrize("theme", DILEMMAS)
def test_a_choice_is_weighed_and_another_position_follows(theme):
    activity = YourMove(theme)
    first = activity.html()
    assert first.count('data-action="choose"') == 2
    assert activity.send("choose", "1").html().count("%</span>") == 2
    assert activity.send("choose", "0").problem
    assert activity.send("next").html() != first
    assert activity.send("choose", "2").problem


def test_the_two_answers_differ_unless_it_is_too_close_to_call():
    said = [sorted(YourMove("duck", seed).send("choose", choice).effects.say for choice in "01") for seed in range(8)]
    clear = [answers for answers in said if answers != ["Too close to call: either move will do."] * 2]
    assert clear
    assert all(wrong.startswith("The other move is better") and right.startswith("Yes") for wrong, right in clear)


@pytest.mark.slow
def test_the_smallest_run_draws_every_figure_and_agrees_with_the_chapter():
    few = strategy.measure(200)
    assert set(few) <= set(strategy.RESULTS)
    assert (
        abs(few["bank", "points", 1].mean - strategy.RESULTS["bank", "points", 1].mean) < few["bank", "points", 1].error
    )
    for figure in (strategy.ducking, strategy.suits, strategy.bank, strategy.low_finish):
        assert "<svg" in figure(few)._repr_html_()
