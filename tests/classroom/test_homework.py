"""Homework, from the teacher's link to the class's results."""

import csv
import html
import io
import json
import re
import textwrap
import time
import unicodedata
from itertools import count, permutations
from pathlib import Path
from urllib.parse import quote

import pytest

from tests.tab import SITE, Tab
from tiengow.activities import Homework, HomeworkResults, SetHomework
from tiengow.classroom import homework
from tiengow.classroom.homework import Assignment, Mark, Work, read_messages
from tiengow.core.errors import NotationError
from tiengow.course.practice import drills
from tiengow.course.syllabus import SHORT_PATH, SIDE_PATHS
from tiengow.sharing import links
from tiengow.site.publish.replies import _Preparer

SAMPLES = Path(__file__).parents[1] / "samples"
SET = Assignment("8B, for Friday", ("short-slams", "wins:5"))


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def work(name, tag="00aa", signs=("00", "00000"), assignment=SET, worked_at=0):
    return Work(assignment, name, tag, signs, worked_at)


def old_code(name, tag, signs):
    """A text of version 1, which has no time."""
    return links.pack("done", f"{SET.text}\n{name}\n{tag} {signs}")


def pasted(*texts):
    teacher = Tab("HomeworkResults")
    for text in texts:
        teacher.send("paste", text)
    return teacher


def saved_csv(teacher):
    return teacher.activity.send("csv").effects.download[1].encode()


def scores(teacher):
    return [(row[0], row[2]) for row in rows(teacher.activity)]


@pytest.fixture
def ticking_clock(monkeypatch):
    monkeypatch.setattr(time, "time_ns", count(1_800_000_000 * 10**9, 10**9).__next__)


def solve(tab):
    while not (attempt := tab.activity._attempt).over:
        tab.send("answer", attempt.task.solve(attempt.done)[0])
    return tab.press("next")


def slip(tab):
    task = tab.activity._attempt.task
    wrong = next((each for each in task.answers() if not task.judge(each).right), "999")
    return tab.send("answer", wrong)


def finish(tab):
    while ("open", (part := tab.activity._upcoming()) and part.id) in tab.offered():
        tab.press("open", part.id)
        while not tab.activity._ended:
            solve(tab)
    return tab.press("parts")


def sent(tab):
    return tab.activity.send("copy").effects.copy


def rows(results):
    text = results.send("csv").effects.download[1]
    assert text.startswith("\ufeff")
    return [row[:-1] for row in csv.reader(io.StringIO(text[1:]))][1:]


def test_from_the_teachers_ticks_to_the_markbook():
    teacher = Tab("SetHomework")
    teacher.send("choose", title=" 8B,  for Friday ", drill="wins", questions="5", **{"short-slams": "on"}).reopen()
    link = teacher.activity.send("copy").effects.copy
    assert link == f"{SITE}book/homework.html#{SET.link}"

    student = Tab("Homework", link=link.partition("#")[2])
    assert student.address == SET.link
    solve(student.press("open", "wins:5"))
    slip(student).reopen(SET.link).press("open", "wins:5")  # leaving does not wipe the slip
    finish(solve(student).press("parts"))
    assert "Type your name first" in student.press("copy").words
    text = sent(student.send("name", " Ada  Lo"))
    assert text.startswith("Tien Gow homework done by Ada Lo: 7 of 7, with 6 right first time.\n")
    assert len(text) < 200
    assert sum(key.startswith("level/") for key in student.store) == 2  # the stage counts in the course

    results = HomeworkResults().send("paste", texts=text)
    assert rows(results) == [["Ada Lo", "8B, for Friday", "7", "7", "6", "", "0", "0", "0", "1", "0", "0", "0"]]
    assert "1 of 1 slipped: </b>“Which wins?” drill, question 2" in results.html()


@pytest.mark.parametrize("kind", drills.KINDS)
def test_every_drill_can_be_finished_and_points_at_no_answer(kind):
    assignment = Assignment("", (f"{kind}:20",))
    student = Tab("Homework", link=assignment.link).press("open").reload()
    assert 'data-mark="hint"' not in student.html
    assert "20 of 20, with 20 right" in sent(finish(student.press("parts")).send("name", "Bo"))


def test_playing_again_changes_no_mark(ticking_clock):
    student = solve(slip(Tab("Homework", link=SET.link).send("name", "Ada").press("open", "wins:5")))
    before = sent(student)
    assert sent(solve(student.press("level", "0"))) == before


def test_two_students_share_a_device():
    device = finish(Tab("Homework", link=SET.link).send("name", "Ada"))
    ada = sent(device)
    assert "0 of 7 done" in device.press("turn", "").words
    solve(device.send("name", "Bo").press("open"))
    assert "done by Bo: 1 of 7" in sent(device)
    assert sent(device.reopen(SET.link).press("turn", read_messages(ada)[0][0].button_value)) == ada
    assert "8B, for Friday: 7 of 7 done" in device.reopen().words.replace(" :", ":")


@pytest.mark.parametrize(
    ("link", "why"),
    [
        (SET.link[:-6], "damaged or cut short"),
        (SET.link.replace(".1.", ".3."), "newer release"),
        (links.pack("homework", "\nwins:21"), "1 to 20 questions, not '21'"),
        (links.pack("homework", "\nflying:5"), "this book lacks"),
        (links.pack("homework", "\nflying"), "this book lacks"),
        (links.pack("homework", "title\n"), "damaged"),
        (links.pack("rules", "starter"), "not a homework link"),
    ],
)
def test_a_bad_link_is_refused_with_its_cause(link, why):
    assert why in Homework().send("link", link).problem


CLASS = [work("Ada", "0001"), work("陳志文", "0002", ("01", "20a")), work("José O’Neil: 8B", "0003", ("0", "1"))]


@pytest.mark.parametrize(
    "mangle",
    [
        lambda text: f"Dear Miss,\n\n{text}\n\nSent from my phone",
        lambda text: f"[29/12/2026, 18:02:11] Mum: \u200e{text} 😊",
        lambda text: f"“{text}”",
        lambda text: f"```\n{text}\n```",
        lambda text: text.replace("\n", " "),
        lambda text: text.replace("\n", "\r\n").replace(" ", "\u00a0"),
        lambda text: textwrap.indent(textwrap.fill(text, 24), "> > "),
        lambda text: text.replace("_", "\\_"),
        lambda text: text.partition("\n")[2],
        lambda text: quote(text.partition("\n")[2]),
        lambda text: f'2026/12/29 6:02 PM,pupil@school.example,"{text}"',
        lambda text: f"{text}\n> Tien Gow homework for Friday: {SITE}book/homework.html#{SET.link}",
        lambda text: text.replace(" 7 of 7", " 9 of 7").replace("by Ada", "by Bo"),
    ],
)
def test_texts_are_found_however_they_were_sent(mangle):
    assert read_messages("\n".join(mangle(each.message) for each in CLASS)) == (CLASS, [])


def test_a_bad_text_is_named_and_the_rest_are_read():
    ada, chan, jose = (each.message for each in CLASS)
    newer = ada.replace("Ada", "Di").replace("done.2", "done.3")
    line_alone = "Tien Gow homework done by Ed: 7 of 7"
    works, faults = read_messages(f"{ada[:-7]}\n{chan}\n{newer}\n{line_alone}\n{jose}")
    assert works == CLASS[1:]
    assert [re.search("“(.*)”.*(cut short|newer)", fault).groups() for fault in faults] == [
        ("Ada", "cut short"),
        ("Di", "newer"),
        ("Ed", "cut short"),
    ]


@pytest.mark.parametrize(
    "inside", ["", "\npairs\nAda\n0001 0 0", "\npairs\nAda\n0001 00000000", "\npairs\nAda\n0001 z"]
)
def test_a_code_that_does_not_fit_is_refused(inside):
    works, faults = read_messages(links.pack("done", inside))
    assert (works, len(faults)) == ([], 1)


@pytest.mark.parametrize(
    ("pasted", "why"),
    [("hello", "no homework there"), (SET.link, "link that sets"), ("x" * 500_001, "limit is 500,000")],
)
def test_the_wrong_thing_is_refused(pasted, why):
    results = HomeworkResults().send("paste", texts=pasted)
    assert why in results.problem
    assert results.store == {}


def test_students_with_one_tag_on_one_device_each_get_their_own_work_back():
    works = [f"{SET.text}\n{name}\n00aa {signs} ." for name, signs in (("Ada", "0"), ("Bo", "1"), ("Cy", "00"))]
    store = {"homework/8B, for Friday/short-slams wins:5": json.dumps({"version": 1, "works": works})}
    device = Tab("Homework", store, SET.link)
    for name, done in (("Cy", 2), ("Bo", 1), ("Ada", 1)):
        assert f"done by {name}: {done} of 7" in sent(device.press("turn", f"00aa {name}"))


def test_the_furthest_text_of_one_go_counts_in_any_order():
    first = old_code("Ada", "00aa", "0 a")
    second = work("Ada", signs=("00", "b"), worked_at=9).message
    third = work("ADA", signs=("00", "20000"), worked_at=5).message  # the clock was put back
    for order in permutations([first, second, third]):
        assert [row[2:6] for row in rows(pasted(*order).activity)] == [["7", "7", "6", ""]]


def test_a_second_go_counts_once_even_if_it_got_less_far(ticking_clock):
    first = sent(finish(solve(slip(Tab("Homework", link=SET.link).send("name", "Ada").press("open"))).press("parts")))
    second = sent(solve(Tab("Homework", link=SET.link).send("name", "ada").press("open")))
    for order in ([first, second], [second, first], [second + first], [first, second, first]):
        teacher = pasted(*order).reopen()
        assert "1 handed in, and 0 finished" in teacher.words
        assert "earlier go, not counted" in teacher.words
        assert "Nobody slipped" in teacher.words
        (row,) = rows(teacher.activity)
        assert row[:6] == ["ada", SET.title, "1", "7", "1", "Earlier go: 7 of 7, with 6 right first time."]


def test_old_goes_count_in_the_order_in_which_they_first_arrived():
    first = old_code("Ada", "ffff", "00 00000")
    second = old_code("Ada", "0001", "0 .")
    teacher = pasted(first, second, first, second + first)
    assert scores(teacher) == scores(pasted(saved_csv(teacher))) == [("Ada", "1")]
    assert scores(teacher.press("remove", "ffff Ada").reopen().press("restore", "ffff Ada")) == [("Ada", "1")]
    assert scores(teacher.press("remove", "0001 Ada")) == [("Ada", "7")]
    timed = work("Ada", signs=("00", "0"), worked_at=5).message
    assert scores(pasted(timed, first)) == scores(pasted(first, timed)) == [("Ada", "3")]


@pytest.mark.parametrize("times", [(0, 0), (5, 9)])
def test_a_different_student_of_one_name_goes_on_counting_until_that_is_taken_back(times):
    chat = work("Ada", "0002", worked_at=times[0]).message + work("Ada", "0001", ("0", "."), worked_at=times[1]).message
    teacher = pasted(chat).press("namesake", "0002 Ada").reopen().send("paste", chat)
    assert "2 with nothing new" in teacher.words
    file = saved_csv(teacher)
    for each in (teacher, pasted(file), pasted(file, chat), pasted(chat, file)):
        assert "2 handed in" in each.words
        assert scores(each) == [("Ada", "7"), ("Ada", "1")]
        assert scores(each.press("same-student")) == [("Ada", "1")]


def test_a_tag_that_is_shared_neither_merges_nor_accuses():
    teacher = pasted(" ".join(old_code(f"Student {number}", "00aa", "00 00000") for number in range(200)))
    assert "200 handed in" in teacher.words
    assert {row[5] for row in rows(teacher.activity)} == {""}
    assert "199 handed in" in teacher.press("remove", "00aa Student 7").words


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("José", "JOSE\u0301"),
        ("Strauß", "STRAUSS"),
        ("Ａｄａ", "ada"),
        ("Bo ❤\ufe0f", "Bo ❤"),
        ("한", "\u1112\u1161\u11ab"),
    ],
)
def test_one_name_may_be_written_in_two_ways(one, other):
    assert scores(pasted(work(one, "0001").message, work(other, "0002").message)) == [(other, "7")]


def test_prepared_replies_do_not_depend_on_the_clock(ticking_clock):
    recipe = json.dumps(["Homework", [Assignment("", ("wins:1",)).link], {}])
    assert _Preparer(recipe).run() == _Preparer(recipe).run() != b""


def test_the_most_missed_come_first_and_count_only_those_who_tried():
    results = HomeworkResults().send("paste", "".join(each.message for each in CLASS))
    assert re.findall(r"(\d) of (\d) slipped: </b>(.*?)\.", results.html()) == [
        ("2", "3", "“Which wins?” drill, question 1"),
        ("1", "2", "Slams, question 2"),
        ("1", "2", "“Which wins?” drill, question 3"),
    ]


def test_homeworks_are_kept_apart_and_removing_can_be_undone():
    other = work("Cy", assignment=SET._replace(title="9A"))
    teacher = Tab("HomeworkResults").send("paste", CLASS[0].message + CLASS[1].message + other.message)
    assert [row[0] for row in rows(teacher.activity)] == ["Cy"]
    teacher.send("show", SET.link).press("remove", "0001 Ada").send("paste", CLASS[0].message)
    assert "You removed 1 of them" in teacher.words
    teacher.press("remove", "").reopen().send("show", SET.link).press("restore", "")
    assert [row[0] for row in rows(teacher.activity)] == ["Ada", "陳志文"]
    teacher.press("remove", "").press("erase")
    assert json.loads(teacher.store["homework-results"]) == {
        "version": 2,
        "goes": [{"text": other.text, "removed": False}],
    }


@pytest.mark.parametrize(
    "name", ["=1+1", "+44", "-2", "@me", "007", "6-6", "May 5", "8E3", "3 pm", "TRUE", "<b>x</b>", "＝A1"]
)
def test_a_name_stays_text(name):
    results = HomeworkResults().send("paste", work(name, assignment=SET._replace(title=name)).message)
    assert rows(results)[0][:2] == [f"'{name}"] * 2
    assert f"<bdi>{html.escape(name)}</bdi>" in results.html()
    assert "<b>x" not in results.html() + SetHomework().send("choose", title=name, pairs="on").html()


def test_names_are_tidied_and_limited():
    assert homework.tidied("\u202e Ada\n\tLo\x00\ud83d") == "Ada Lo"
    assert "Type your name" in Homework(SET.link).send("name", "\u200d").send("copy").problem
    assert "“Ada”".encode() in HomeworkResults().send("paste", "Tien Gow homework done by Ada\ud83d: 1").html().encode()
    with pytest.raises(NotationError, match="at most 60"):
        homework.tidied("x" * 61)


def test_whatever_an_earlier_release_took_on_any_python_is_kept():
    """It took printable characters, and any that is unassigned here may be printable in a later Python."""
    signs = (sign for sign in map(chr, range(0x110000)) if sign.isprintable() or unicodedata.category(sign) == "Cn")
    every = "".join(signs).strip()
    names = [every[at : at + homework.MAX_WORDS] for at in range(0, len(every), homework.MAX_WORDS)]
    assert [name for name in names if homework.tidied(name) != name] == []


@pytest.mark.parametrize(
    "name",
    ["Ada \U0001fa77", "\ue000志文", "\U00031350文", "👩\u200d🏫 Lo", "علی\u200cرضا", "葛\U000e0100", "Jose\u0301"],
)
def test_a_name_or_a_title_is_kept_whole(name):
    link = Tab("SetHomework").send("choose", title=name, pairs="on").reopen().activity.send("copy").effects.copy
    student = solve(Tab("Homework", link=link).send("name", name).press("open")).reopen(link)
    teacher = pasted(sent(student).encode()).reopen()
    assert f"<bdi>{name}</bdi>" in teacher.html
    assert rows(pasted(saved_csv(teacher)).activity)[0][:2] == [name, name]
    assert scores(pasted(old_code(name, "00aa", "0 ."))) == [(name, "1")]


def test_a_link_to_this_computer_alone_is_said_to_be_so():
    for site, warned in (("http://127.0.0.1:8000/", True), ("http://192.168.1.4:8000/", False)):
        setter = SetHomework()
        setter.site = site
        assert ("this computer alone" in setter.send("choose", pairs="on").html()) == warned


def test_version_1_of_each_format_opens():
    assert Assignment.from_link(sample("homework-link-1.txt")) == SET
    (ada,), _ = read_messages(sample("homework-text-1.txt"))
    assert (ada.name, ada.marks[0], ada.marks[1][:3]) == (
        "Ada 陳",
        [Mark(0, True), Mark(1, True)],
        [Mark(2, True), Mark(1, False), Mark()],
    )
    store = json.loads(sample("homework-store-1.json"))
    assert SET.link in Tab("SetHomework", store).words
    assert sent(Tab("Homework", store, SET.link)).partition("\n")[0] in sample("homework-text-1.txt")
    assert [row[:5] for row in rows(Tab("HomeworkResults", store).activity)] == [
        ["Ada 陳", "8B, for Friday", "3", "7", "1"]
    ]


def test_version_1_results_with_one_name_in_two_forms_keep_it_counted():
    removed, counted = (f"{SET.text}\n{name}\n00aa 0 ." for name in ("Jose\u0301", "José"))
    store = {"homework-results": json.dumps({"version": 1, "counted": [counted], "removed": [removed]})}
    assert "1 handed in" in Tab("HomeworkResults", store).words


def test_version_2_of_each_format_opens():
    title = "8B 👩\u200d🏫"
    name = "\ue000志文 \U0001fa77"
    assignment = Assignment.from_link(sample("homework-link-2.txt"))
    assert assignment == SET._replace(title=title)
    assert read_messages(sample("homework-text-2.txt")) == (
        [Work(assignment, name, "1234abcd", ("01", "2a..."), 1_798_761_600_000)],
        [],
    )
    store = json.loads(sample("homework-store-2.json"))
    assert title in Tab("SetHomework", store).words
    assert f"done by {name}: 3 of 7" in sent(Tab("Homework", store, assignment.link))
    teacher = Tab("HomeworkResults", store)
    assert scores(teacher) == [(name, "7"), (name, "3")]
    assert "Removed (1)" in teacher.words


def questions():
    """A line for each part that can be set: a stage's levels in order, or a drill's answers."""
    parts = [stage.id for path in (SHORT_PATH, *SIDE_PATHS) for stage in path.stages]
    lines = [" ".join([stage.id, *(level.id for level in stage.levels)]) for stage in Assignment("", parts).stages]
    for stage in Assignment("8B", [f"{kind}:5" for kind in drills.KINDS]).stages:
        lines.append(f"{stage.id} {[level.task.solve() for level in stage.levels]}")
    return lines


def test_a_mark_goes_on_meaning_the_same_question():
    """Marks go by place, so a stage may gain levels only at its end."""
    now = questions()
    assert [
        old for old in sample("homework-questions-1.txt").splitlines() if not any(n.startswith(old) for n in now)
    ] == []


def test_the_csv_opens_again_and_marks_no_ordinary_words():
    results = HomeworkResults().send("paste", "".join(each.message for each in CLASS))
    saved = results.send("csv").effects.download[1]
    assert "'" not in saved
    assert HomeworkResults().send("paste", saved.encode()).send("csv").effects.download[1] == saved


def test_no_stage_points_at_its_answer_and_the_teacher_is_given_each_one():
    for stage in (stage for path in (SHORT_PATH, *SIDE_PATHS) for stage in path.stages):
        assignment = Assignment("", (stage.id,))
        assert 'data-mark="hint"' not in Homework(assignment.link).send("open", stage.id).html()
        for signs in ("11111", "000001111"):
            slipped = work("Ada", signs=(signs[: len(stage.levels)],), assignment=assignment)
            shown = HomeworkResults().send("paste", slipped.code).html()
            assert shown.count("Answer: ") == slipped.signs[0].count("1")


def test_listing_500_stored_drills_makes_no_question(monkeypatch):
    works = [Work.begun(Assignment(f"Week {week}", ("score:20",)), week)._replace(name="Ada") for week in range(500)]
    student = Homework()
    teacher = HomeworkResults()
    student.store = {f"homework/{each.tag}": json.dumps({"version": 2, "works": [each.text]}) for each in works}
    teacher.send("paste", "\n".join(each.message for each in works)).html()
    monkeypatch.setattr("tiengow.course.practice.drills.question", None)
    assert student.html().count("0 of 20 done") == 500 and teacher.html().count("drill (20)") >= 500
