"""The projector's slides, the handout's deal, and the seating plan."""

import re

import pytest

import tiengow as tg
from tests.tab import Tab
from tiengow.activities import Projector, Seating
from tiengow.classroom import contests, deal, seating


def steps(projector, action, times):
    return [projector.send(action).html() for _ in range(times)]


@pytest.mark.parametrize("show", ["throws", "tricks"])
def test_answers_are_not_in_the_page_until_revealed(show):
    projector = Projector(show)
    for _ in range(8):
        asked = projector.html()
        assert ">Reveal<" in asked
        assert not any(sign in asked for sign in ("★", "tg-best", "rank ", "outranks", "Face down", "beats"))
        projector.send("next")
        assert projector.effects.say.split(". ")[-1] in re.sub("<[^>]*>", "", projector.html())
        assert ">Next<" in projector.html()
        projector.send("next")


def test_the_deal_goes_forward_and_back_through_the_same_slides():
    projector = Projector().send("code", code=" Spring  8B ")
    game = deal.played_hand("spring 8b")
    length = 3 * len(game.tricks) + 2
    forward = [projector.html(), *steps(projector, "next", length)]
    assert len(set(forward)) == length + 1
    assert f"{game.names[game.result.winner]} wins the hand" in forward[-1]
    assert projector.send("next").html() == forward[-1]
    assert steps(projector, "back", length + 1) == [*forward[-2::-1], forward[0]]


def test_ranks_and_other_slides_keep_the_place():
    projector = Projector()
    here = steps(projector, "next", 3)[-1]
    assert "Red Mallet Six" in projector.send("ranks").html()
    assert projector.send("next").html() == here
    assert projector.send("show", "deal").send("next").send("show", "throws").html() == here
    assert projector.send("restart").html() == Projector().html()


@pytest.mark.parametrize("code", ["", "  ", "x" * 25, "a\x00"])
def test_a_bad_code_is_refused_and_changes_nothing(code):
    projector = Projector("deal").send("next")
    before = projector.html()
    assert "A deal code is" in projector.send("code", code=code).problem
    assert projector.send("next").send("back").html() == before


def test_a_code_deals_as_the_engine_does_and_nobody_ducks():
    for code in range(60):
        game = deal.played_hand(f"0{code}")
        assert game.start == tg.Game.deal(code, "starter").start
        for trick in game.tricks:
            verdicts = deal.reply_verdicts(game, trick)
            assert [verdict.beats for verdict in verdicts] == [play.face_up for play in trick.plays[1:]]
            assert trick is game.tricks[-1] or "early-death" not in (verdict.reason for verdict in verdicts)


def test_the_books_deal_shows_early_death_as_the_lesson_says():
    game = deal.played_hand(deal.CODE)
    assert "early-death" in (verdict.reason for verdict in deal.reply_verdicts(game, game.tricks[-1]))


def test_questions_show_their_point():
    outcomes = [contests.random_contest(deal.rng_for("x"), point).outcome for point in contests.THROW_POINTS]
    assert outcomes == ["wins", "loses", "again", "wins", "ties", "loses"]
    assert contests.count_replies(tg.tile("Man")) == (2, 16)
    assert contests.count_replies(tg.tile("6-2")) == (4, 20)


@pytest.mark.parametrize(("size", "reason"), contests.TRICK_POINTS)
def test_a_tricks_point_is_not_hidden_by_a_later_win(size, reason):
    for code in range(20):
        trick, verdicts = contests.random_trick(deal.rng_for(code), size, reason)
        assert reason in [verdict.reason for verdict in verdicts[trick.winner :]]


@pytest.mark.parametrize("size", range(1, 46))
def test_everyone_has_one_place(size):
    students = [str(at) for at in range(size)]
    for plan in (seating.tables(students), seating.tables(students, scorers=False), seating.pairs(students)):
        assert sorted(who for group in plan for place in group.values() for who in place) == sorted(students)
    tables = seating.tables(students)
    assert len(tables) == max(size // 4, 1)
    assert size < 4 or all(1 <= len(place) <= 2 for table in tables for place in table.values())


def test_the_seating_plan():
    plan = Seating()
    assert "30 students, 7 tables" in plan.html()
    assert plan.html().count("Keeps score") == 2
    assert "1 and 29" in plan.send("plan", "shared").html()
    assert "30 dice and 15 tally sheets" in plan.send("plan", "pairs").html()
    assert "&lt;b&gt;Bo</b>" in plan.send("seat", students="Ada\n\n<b>Bo\n").html()
    assert "2 students" in plan.send("shuffle").html()


def seated(tab):
    return re.findall("<b>(.*?)</b>", tab.html.replace("<b>open hand</b>", ""))


@pytest.mark.parametrize(
    "text", ["0", "-3", "401", "", "2.5", "28 kids", "28人", "陳大文 何欣", "Ada\n" * 401], ids=len
)
def test_what_is_neither_a_number_nor_a_list_seats_nobody(text):
    tab = Tab("Seating").send("seat", students=text)
    assert tab.activity.problem and seated(tab) == seated(tab.reopen()) == []


@pytest.mark.parametrize("register", ["陳\t大文\n李\t大文", "Sam\tA\r\nSam\tB\r\n", "1\tNames Lee\n2\tClass"])
def test_every_cell_of_a_name_is_kept(register):
    assert seated(Tab("Seating").send("seat", students=register)) == register.replace("\t", " ").splitlines()


def test_commas_are_asked_about():
    tab = Tab("Seating").send("seat", students="Ada, Bo\nCy, Di")
    assert seated(tab) == [] and "do the commas separate students?" in tab.words
    assert seated(tab.press("commas", "between").reopen()) == ["Ada", "Bo", "Cy", "Di"]
    assert seated(tab.press("commas", "within").reopen()) == ["Ada, Bo", "Cy, Di"]
    assert seated(tab.send("seat", students="Ed, Flo\nGus, Hal")) == []


def test_a_heading_is_seated_until_it_is_unticked():
    tab = Tab("Seating").send("seat", students="Name\nAda\nSam\nSam")
    assert seated(tab) == ["Name", "Ada", "Sam", "Sam"]
    assert seated(tab.send("use", 0).reopen()) == ["Ada", "Sam", "Sam"]
    assert seated(tab.send("use", 2)) == ["Ada", "Sam"]
    assert seated(tab.send("seat", students="Name\nBo\nAda\nSam\nSam")) == ["Bo", "Ada", "Sam"]
    assert seated(tab.send("use", 0))[-1] == "Name"


def test_a_shuffle_holds_when_someone_is_unticked():
    tab = Tab("Seating").send("plan", "pairs").send("shuffle", students="\n".join("ABCDEFGHI"))
    shuffled = list(tab.activity._students)
    assert tab.send("use", 1).activity._students == [name for name in shuffled if name != "B"] != sorted(shuffled)


@pytest.mark.parametrize("show", ["throws", "tricks", "deal"])
def test_no_line_of_a_slide_can_break_inside_a_tile(show):
    projector = Projector(show)
    for _ in range(24):
        loose = re.sub('<span class="tg-pips".*?</span>|<[^>]*>', " ", projector.send("next").html())
        assert not re.search(r"\b[1-6]-[1-6]\b", loose)


def test_a_plans_link_opens_its_slides():
    used = Projector("tricks").send("next").send("next").send("show", "deal")
    assert "Question 1</small>Who takes the trick?" in used.send("link", "tricks").html()
