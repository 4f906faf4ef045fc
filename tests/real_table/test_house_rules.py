import re
from pathlib import Path

import pytest

import tiengow as tg
from tiengow.activities import HouseRules
from tiengow.core.rules import OPTIONS
from tiengow.messages import options
from tiengow.sharing import links

SAMPLE = Path(__file__).parents[1] / "samples" / "house-rules-link-1.txt"


def picker(link="", store=None):
    made = HouseRules()
    made.site = "https://example.org/tg/"
    made.link = link
    made.store = store or {}
    return made.send("start")


def test_there_is_a_question_for_every_hong_kong_option():
    asked = {question.option for question in options.QUESTIONS.values()}
    heeded = {name for name, option in OPTIONS.items() if option.game in (None, "hong-kong")}
    assert asked == heeded - {"variant", "players"}


@pytest.mark.parametrize("question", options.QUESTIONS.values(), ids=options.QUESTIONS)
def test_every_answer_travels_by_link(question):
    for answer in question.answers(tg.Rules()):
        made = picker().send("answer", f"{question.key} {answer:d}")
        assert question.answer(made.rules) == answer
        assert picker(made.send("copy", "table").effects.copy).rules == made.rules


def test_the_links_lead_to_the_table_and_the_calculator():
    made = picker().send("answer", "must_beat 1")
    fragment = links.pack("rules", "hong-kong, must_beat=yes")
    expected = [f"https://example.org/tg/book/{page}.html#{fragment}" for page in ("play", "calculator")]
    assert re.findall('href="([^"]+)"', made.html()) == expected
    assert made.send("copy", "calculator").effects.copy == expected[1]


def test_the_stored_link_says_first_what_differs():
    made = picker().send("open", link=SAMPLE.read_text(encoding="utf-8"))
    assert made.rules == tg.Rules(civil_supreme=True, empty_hand=7, instant_wins=("no-red",))
    result, _, questions = made.html().partition("How does your table play?")
    assert "3 changes from the usual rules." in result
    assert "<b>7</b><small>Usually: 5</small>" in result
    assert 'data-value="empty_hand 7" aria-pressed="true"' in questions


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "not a house-rules link"),
        ("https://example.org/book/play.html", "not a house-rules link"),
        (links.pack("rules", "basic")[:-4], "cut short"),
        ("rules.2.abc", "newer release"),
        (links.pack("rules", "daaluu"), "for Hong Kong play"),
        ("must_bet=yes", "Did you mean 'must_beat'?"),
    ],
)
def test_a_bad_link_gets_its_reason_and_the_answers_stay(typed, reason):
    made = picker().send("named", "basic").send("open", link=typed)
    assert reason in made.problem
    assert made.rules == tg.Rules.named("basic")


def test_answers_are_kept_and_a_link_comes_first():
    store = picker().send("answer", "early_death 0").store
    assert picker(store=store).rules == tg.Rules(early_death=False)
    assert picker(links.pack("rules", "starter"), store).rules == tg.Rules.named("starter")
    assert "kept aside" in picker(store={"house-rules": "rules.1.x"}).html()


@pytest.mark.parametrize("event", [("link", links.pack("rules", "starter")), ("named", "basic")])
def test_answers_that_a_link_or_a_named_set_displaced_can_be_had_back(event):
    made = picker(store=picker().send("answer", "early_death 0").send(*event).store)
    assert made.rules != tg.Rules(early_death=False) and "Back to my earlier answers" in made.html()
    assert made.send("earlier").rules == tg.Rules(early_death=False)


def test_a_notebook_copies_the_text():
    assert HouseRules().send("answer", "slams 0").send("copy", "text").effects.copy == "hong-kong, slams=no"
