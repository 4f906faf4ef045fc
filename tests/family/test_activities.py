"""The activities and charts of the history and family pages."""

import re

import pytest

from tiengow import figures, turning
from tiengow.activities import HistoryQuiz, SameTrick, Turning
from tiengow.activities.learn.quiz_topics import TOPICS


def outcomes(activity):
    return re.findall(r"<b>([^<]*)</b></summary>", activity.html())


@pytest.mark.parametrize("topic", TOPICS)
def test_each_question_has_one_answer_and_every_choice_its_own_reply(topic):
    quiz = HistoryQuiz(topic)
    first = HistoryQuiz(topic).html()
    for question in TOPICS[topic]():
        right = question.answers().index(question.right)
        assert len(set(question.reasons.values())) == len(question.reasons)
        assert "tg-note tg-wrong" in quiz.send("choose", str(right - 1 if right else 1)).html()
        assert quiz.send("next").problem
        assert "tg-note tg-right" in quiz.send("choose", str(right)).html()
        assert not quiz.send("next").problem
    assert quiz.html() == first


def test_turning_shows_the_engine_s_verdict_and_result():
    game = turning.Game(3)
    activity = Turning(3)
    assert game.turn(5).text in activity.send("turn", "5").effects.say
    game.turn(5), activity.send("turn", "5")
    assert "empty" in activity.send("turn", "5").problem
    gain = game.play_out()[0]
    assert f"{'You win' if gain > 0 else 'Your friend wins'} {abs(gain)} points" in activity.send("rest").html()
    assert "Your friend leads" in activity.send("again").html()


def test_the_same_trick_has_different_winners():
    activity = SameTrick()
    assert outcomes(activity) == [f"{seat} wins" for seat in ("South", "South", "North", "South", "North")]
    assert outcomes(activity.send("trick", "Pairs")) == [
        "East wins",
        "West wins",
        "North wins",
        "East wins",
        "Not allowed",
    ]


def test_a_changed_tile_is_judged_again_and_only_a_double_set_has_a_third_heaven():
    activity = SameTrick()
    assert activity.send("pick", "6-6").problem
    for place in "123":
        activity.send("change", place).send("pick", "6-6")
    assert outcomes(activity) == ["Not allowed"] * 3 + ["East wins", "South wins"]
    assert "the set has only 2" in activity.html()


def test_the_comparison_is_read_from_the_rule_sets():
    text = re.sub("(<[^>]+>)+", "|", figures.comparison())
    assert "|Hong Kong Tien Gow|4|61|No|Yes|" in text
    assert "|Daaluu*|4|64|16|Left|" in text


def test_the_pack_chart_lists_the_cards_to_take():
    assert "Spades</th><td>A K Q J 10 9<" in figures.pack_chart("red-civil")
    assert "Hearts</th><td>K Q J 9 8<" in figures.pack_chart("black-civil")
