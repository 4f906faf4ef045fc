"""Counts as a class really writes them."""

import json
import re
from fractions import Fraction
from math import comb
from pathlib import Path
from random import Random

import pytest

import tiengow as tg
from tests.markup import words
from tests.tab import Tab
from tiengow.activities import ClassTally
from tiengow.activities.classroom.class_tally import SAVE
from tiengow.classroom.tally import usual_range

KEY = SAVE.key
SAMPLES = Path(__file__).parents[1] / "samples"


def total(tally):
    """The "N of M" on show; None if there is none."""
    found = re.search(r"(\d+ of \d+) throws were civil", tally.html())
    return found and found[1]


def pasted(text):
    return ClassTally().send("paste", text.replace(" / ", "\n"))


def typed(tally, *rows, first=0):
    columns = ("name", "civil", "military")
    fields = {f"{c}:{at}": text for at, row in enumerate(rows, first) for c, text in zip(columns, row, strict=False)}
    return tally.send("type", **fields)


def reopened(text):
    tally = ClassTally()
    tally.store[KEY] = text
    return tally.send("start")


def added(text):
    """The total after pasting, and pressing Add without a look."""
    return total(pasted(text).send("take"))


def at_once(text, each=20):
    return total(ClassTally(text.replace(" / ", "\n"), each))


@pytest.mark.parametrize(
    "line",
    [
        *("9,11", "9; 11", "Ada\t9\t11\t\t", "Pair 3: 9, 11", "Sam M, 9, 11", "C, 9, 11", "陳、李，９，１１"),
        *("Ada: 9 civil, 11 military", "11 Military 9 Civil", "C9 M11", "Ada, m11, c9", "Ada: 9 out of 20"),
        *("卌 IIII, 卌 卌 I", "Ada; ||||| ||||; ||||| ||||| |", "Bill: 正llll, 正正l", "Ada, 9.0, 11.0"),
        "Ada: " + "C M " * 9 + "M M",
        "c," * 9 + "m," * 11,
        "Ada: " + "6-6 " * 4 + "1-3, " * 5 + "4-5 " * 11,
    ],
)
def test_one_pair_in_each_form_of_line(line):
    assert at_once(line) == added(line) == "9 of 20"


@pytest.mark.parametrize("separator", [",", ";", "\t", "，", " | "])
@pytest.mark.parametrize(
    "text",
    [
        "Pair,Civil,Military / Ada,9,11 / Bo,7,13",
        "\ufeffYear 8 dice,12/03/2026\r / \r / PAIR,MILITARY,CIVIL,TOTAL\r / 1,11,9,20\r / ,,,\r / 2,13,7,20",
        "Civil and military throws /  / name,civil / Ada,9 / Bo,7",
        "Timestamp,Names,Civil,Percent,Military,Notes / 10:01,Ada,9,45,11,none / 10:02,Bo,7,35,13",
        "組別,武,文 / 甲,11,9 / 乙,13,7",
        "Military,Total / 11,20 / 13,20",
        "Pair,Civil,Military / ---,---,--- / I,9,11 / Sum,7,13",
    ],
)
def test_an_ordinary_table_takes_one_tap(text, separator):
    text = text.replace(",", separator)
    tally = pasted(text)
    assert total(tally) is None
    assert [pair.counts(20) for pair in tally.send("take").saved.pairs] == [(9, 11), (7, 13)]
    assert total(tally) == total(tally.send("take")) == at_once(text) == "16 of 40"


@pytest.mark.parametrize(
    "text",
    [
        "Ada 10:14 / 9 civil, 11 military / Bo 10:15 / 8 civil, 12 military",
        "Ada 12: 9 / Bo 13: 8 / Cy 11: 7",
        *("Cy millitary 12", "9, 8, 12", "Monday 5 / Ada 9 / Bo 8", "10:12 Ada: 9, 11", "Ada 10:14, 6"),
        *("9 civil / 11 military", "Military first: 11, 9", "Civil,9,11", "9 out of 30", "C M M C M", "25 out of 20"),
        "Pair,Ada,Bo / Civil,9,7 / Military,11,13",
        "Name,Red,Blue / A,11,9 / B,13,7",
        "Pair,Civil,Millitary / A,9,10",
        "Pair,Civil,Millitary / Ada 13,7",
        "Pair,Civil,Remarks / Ada,9, / Kai,0,absent",
        "Pair,Civil / A,9 / B,4 / C,5 / Total,18",
        "Ada, 9, 11 / total, 9, 11",
        "Civil,Frequency / 7,1 / 8,3",
        "Pair,Civil,,Pair,Civil / A,9,,B,7",
        "Pair,Civil,Military / A,9,11,,B,7,13",
        "Pair,Civil,Military / A,9,11 / B,7,13 / Total,16,24",
        "Pair,Civil,Military / A,9,11 / Pair,Military,Civil / B,13,7",
        "Pair,Civil,Military / A,9,11 / B,7",
        "Pair,Civil,Total / A,9,30",
        "Pair,Civil,Military,Total / A,9,11,21",
        "Pair,Civil,Military / A,9,11 / a,10,10",
        "Bo, 8, 12 / Pair,Civil,Military / A,9,11",
        'Pair,Civil,Military,Notes / A,9,11,"lost a die / B,7,13',
        "Ada, 9, 11 / |||| ||||",
        "Ada, 9, 11 / Bo, 0, 0",
    ],
)
def test_what_could_be_read_two_ways_gives_no_total(text):
    assert at_once(text) is added(text) is None
    assert "tg-warning" in pasted(text).html()


@pytest.mark.slow
def test_any_tally_with_noise_gives_the_true_total_or_none():
    """The noise is slips and stray lines. None is a sound row, which would be a pair like any other."""
    rng = Random(1)
    forms = ["{n}, {c}, {m}", "{n}: {m} military, {c} civil", "C{c} M{m}", "{c} out of {t}", "{c}\t{m}"]
    strays = [
        "Monday 5",
        "10:14",
        "Ada 10:14",
        "9, 8, 12, 7, 11",
        "thanks!",
        "Year 8",
        '"',
        "Cy millitary 12",
        "7",
        "Ada 12: 9",
    ]
    slips = [
        lambda line: f"{rng.randint(9, 12)}:{rng.randint(10, 59)} {line}",
        lambda line: f"[10:11, 12/3/2026] {line}",
        lambda line: line.replace("military", "millitary").replace("Military", "Millitary"),
        lambda line: re.sub("[,;\t]", " ", line, count=1),
        lambda line: re.sub("[,;\t]", "\n", line, count=1),
        lambda line: line.replace("1", "l", 1),
        lambda line: line + rng.choice(["?", ", 3", " or so", ",,", "  "]),
        lambda line: f"{line}\n{rng.choice(strays)}",
        lambda line: f"{rng.choice(strays)}\n\n{line}",
        str.upper,
    ]
    totalled = 0
    for _ in range(1500):
        each = rng.choice([20, 20, 36])
        civil = [rng.randint(2, each - 2) for _ in range(rng.randint(1, 6))]
        rows = [{"n": f"Team {'ABCDEF'[at]}", "c": c, "m": each - c, "t": each} for at, c in enumerate(civil)]
        if rng.random() < 0.5:
            lines = [rng.choice(forms).format(**row) for row in rows]
        else:
            columns = [*rng.choice(["ncm", "cm", "ncmt", "nct"])]
            rng.shuffle(columns)
            rows.insert(0, {"n": "Pair", "c": "Civil", "m": "Military", "t": "Total"})
            separator = rng.choice(",;\t")
            lines = [separator.join(str(row[column]) for column in columns) for row in rows]
        truth = f"{sum(civil)} of {each * len(civil)}"
        assert total(ClassTally("\n".join(lines), each)) == truth, lines
        for at in rng.sample(range(len(lines)), rng.randint(1, min(2, len(lines)))):
            lines[at] = rng.choice(slips)(lines[at])
        text = "\n".join(lines)
        found = total(ClassTally(text, each))
        assert found in (truth, None), text
        assert total(ClassTally(each=each).send("paste", text).send("take")) == found, text
        totalled += found == truth
    assert 200 < totalled < 1300


def test_a_table_may_be_typed_with_spaces():
    assert at_once("Our dice / Pair  Military Civil / Ada 11 9 / Bo  13  7") == "16 of 40"


def test_a_forms_export_waits_for_the_teachers_columns():
    text = "Timestamp,Total points,Pair,Pair [Score],How many civil?,How many military? / 1/2/26,0,A,-- / 0,9,11"
    tally = ClassTally().send("paste", text.replace(" / 1", "\n1"))
    assert tally.saved.paste.roles == ["", "", "name", "", "", ""] and "Which column is Civil?" in tally.html()
    tally.send("column", **{"column-4": "civil"}).send("take")
    assert (tally.saved.pairs[0].name, total(tally)) == ("A", "9 of 20")


def test_a_marked_row_is_unticked_mended_or_counted_anyway():
    text = "Pair,Civil,Military / A,9,11 / B,7,12 / C,lots,8"
    assert total(pasted(text).send("leave-out").send("take")) == "9 of 20"
    assert total(pasted(text).send("accept", "1").send("accept", "2").send("take")) is None
    assert total(pasted(text).send("accept", "1").send("use", "2").send("take")) == "16 of 39"
    mended = text.replace(" / ", "\n").replace("lots", "12").replace("7,", "8,")
    assert total(pasted(text).send("count", counts=mended).send("take")) == "29 of 60"
    assert total(pasted("Ada, 14, 16").send("type", each="30").send("take")) == "14 of 30"


def test_ticking_a_marked_row_again_does_not_accept_it():
    tally = pasted("Pair,Civil,Military / A,9,11 / B,7,13 / Total,16,24").send("use", "2").send("use", "2")
    assert total(tally.send("take")) is None
    assert total(tally.send("use", "2").send("take")) == "16 of 40"


def test_add_does_not_pass_over_an_edit_of_the_text():
    tally = pasted("A, 9, 11").send("take", counts="A, 10, 10")
    assert total(tally) is None and "read again" in tally.problem
    assert total(tally.send("take", counts="A, 10, 10")) == "10 of 20"


def test_a_choice_of_one_column_changes_places_with_another():
    tally = pasted("Pair,Civil,Military / Ada,11,9").send("column", **{"column-1": "military"})
    assert (tally.saved.paste.roles, total(tally.send("take"))) == (("name", "military", "civil"), "9 of 20")


@pytest.mark.parametrize(("answer", "right"), [("replace", "27 of 60"), ("add", "51 of 120")])
def test_a_second_paste_asks_whether_to_replace_or_add(answer, right):
    tally = pasted("9, 11 / 8, 12 / 7, 13").send("take").send("paste", "9, 11\n8, 12\n10, 10").send("take")
    assert total(tally) == "24 of 60" and "Replace or add?" in tally.html()
    assert "Replace or add?" not in tally.send("cancel").html()
    assert total(tally.send("take", answer)) == total(tally.send("take", answer)) == right


def test_undo_after_replacing_asks_too_and_loses_neither():
    tally = ClassTally("Ada, 9, 11").send("paste", "Bo, 7, 13").send("take", "replace").send("undo")
    assert total(tally) == "7 of 20" and "Replace or add?" in tally.html()
    assert total(tally.send("undo", "replace")) == "9 of 20"
    assert total(tally.send("undo", "add")) == "16 of 40"


def test_a_paste_takes_the_place_of_one_on_show_which_undo_brings_back():
    tally = pasted("Ada, 9, 11").send("file", b"Name,Military,Civil\nBo,13,7").send("take")
    assert total(tally) == "7 of 20"
    assert total(tally.send("undo").send("take", "add")) == "16 of 40"


@pytest.mark.parametrize("text", ["1 " * 30_000, "9 11\n" * 501, "|" * 2_001, "9," * 101], ids=len)
def test_limits(text):
    with pytest.raises(tg.NotationError, match="limit"):
        ClassTally(text)
    assert "limit" in pasted(text).problem


@pytest.mark.parametrize("throws", [1, 20, 300])
def test_the_usual_range_is_the_narrowest_with_tails_of_one_in_forty(throws):
    exact = [Fraction(comb(throws, k) * 4**k * 5 ** (throws - k), 9**throws) for k in range(throws + 1)]
    low, high = usual_range(throws)
    assert sum(exact[:low]) <= Fraction(1, 40) < sum(exact[: low + 1])
    assert sum(exact[high + 1 :]) <= Fraction(1, 40) < sum(exact[high:])


def test_fifteen_pairs_against_the_odds():
    html = typed(ClassTally(), *[("", "9")] * 14, ("<i>Cy", "", "11")).html()
    assert "135 of 300 throws were civil: 45.0%" in html
    assert "4/9, or 44.4%: about 133 of 300" in html
    assert (html.count('class="tg-cell'), html.count("tg-civil")) == (36, 16)
    assert "&lt;i&gt;Cy" in html and "<i>Cy" not in html
    assert "<i>Cy" not in pasted("<i>Cy,<i>Cy / <i>Cy,9").html()


def test_the_grid_is_kept_as_typed_and_a_fault_holds_back_the_total():
    tally = reopened(typed(ClassTally(), ("Ada", "9"), ("Bo",), ("", "1O", "")).store[KEY])
    assert total(tally) is None and "Pair 3: '1O' is not a whole number" in words(tally.html())
    assert total(typed(tally, ("", "１０", "9"), first=-1)) == "19 of 39"
    assert "That is 19 throws, not 20. It is counted." in tally.html()
    assert total(tally.send("type", each="lots")) is None and "Throws for each pair: 'lots'" in words(tally.html())
    assert total(tally.send("type", each="30")) == "19 of 49"


def test_what_is_typed_while_the_page_loads_goes_after_the_saved_rows():
    saved = typed(ClassTally(), ("Ada", "9")).store[KEY]
    assert total(typed(reopened(saved), ("Bo", "7"))) == "16 of 40"


def test_no_single_tap_destroys_a_tally():
    tab = Tab("ClassTally").send("type", **{"civil:0": "9"})
    assert "Clear the tally first" in tab.send("simulate").words
    assert "9 of 20" not in tab.press("clear").words
    tab.reopen().send("type", **{"civil:0": "7"}).press("undo").press("undo", "add")
    assert "16 of 40" in tab.words
    tab.send("paste", "Bo, 8, 12").press("discard").reopen()
    assert "24 of 60" in tab.press("undo").press("take").press("take", "add").words
    assert total(ClassTally().send("simulate")).endswith("of 300")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("José", "cp1252"), ("陳志文", "cp950"), ("陈志文", "gbk"), ("黃嘉欣 and 林", "utf-8"), ("Zoë 陳", "utf-16")],
)
def test_a_file_is_read_as_excel_saves_it(name, encoding):
    tally = ClassTally().send("file", f"Pair,Civil,Military\r\n{name},9,11\r\n".encode(encoding)).send("take")
    assert tally.saved.pairs[0][:3] == (name, "9", "11")


def test_a_workbook_is_refused_with_the_cure():
    assert "save it as CSV" in ClassTally().send("file", b"PK\3\4\x14\0\6\0[Content_Types].xml").problem


@pytest.mark.parametrize(("version", "right"), [(1, "16 of 40"), (2, "17 of 43")])
def test_a_saved_tally_opens(version, right):
    tally = reopened((SAMPLES / f"class-tally-{version}.json").read_text(encoding="utf-8"))
    assert total(tally.send("take", "add")) == right
    assert "陳 and Li" in tally.html()


@pytest.mark.parametrize("text", ["[10:11, 12/3/2026] Ada: nine\nBo 7", "Pair,Ada\nCivil,9", "9," * 200])
@pytest.mark.parametrize("version", [1, 2])
def test_a_saved_text_that_is_no_longer_read_opens_whole_for_editing(text, version):
    stored = {"version": version, "each": "20", "counts": text}
    tally = reopened(
        json.dumps(stored | {"columns": ["name", "civil", ""], "ticks": [[7, False]]} if version > 1 else stored)
    )
    assert total(tally) is None and f"\n{text}</textarea>" in tally.html()
    assert total(tally.send("count", counts="Ada, 9, 11").send("take")) == "9 of 20"


@pytest.mark.parametrize("stored", ["{", "[]", '{"version": "x"}', '{"version": 3, "counts": "Ada, 9, 11"}'])
def test_a_newer_or_broken_tally_is_kept_aside(stored):
    tally = reopened(stored)
    assert total(tally) is None and ("newer release" if "3" in stored else "damaged") in tally.html()
    assert total(tally.send("simulate")).endswith("of 300")
    assert tally.send("clear").send("rescue", KEY).effects.download[1] == tally.store[KEY] == stored


def test_the_pages_examples_are_read_as_it_says():
    page = (Path(__file__).parents[2] / "book" / "teaching" / "tally.md").read_text(encoding="utf-8")
    assert at_once(page.partition("```text\n")[2].partition("```")[0]) == "45 of 100"
