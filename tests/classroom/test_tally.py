"""Counts as a class really writes them."""

import re
from fractions import Fraction
from math import comb
from pathlib import Path
from random import Random

import pytest

import tiengow as tg
from tests.markup import words
from tests.tab import Tab
from tiengow._classroom.tally import usual_range
from tiengow.activities import ClassTally
from tiengow.activities._classroom.class_tally import KEY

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


@pytest.mark.parametrize(
    "line",
    [
        "9,11",
        "9 11",
        "9-11",
        "9 - 11",
        "9;11;20",
        "3, 9, 11",
        "3. 9 11",
        "Ada\t9\t11\t\t",
        "Ada 2\t9\t11",
        '"Ada, Bo","9","11"',
        "Pair 3: 9, 11",
        "Pair 3 9 11",
        "Table 12 - 9 and 11",
        "Sam M, 9, 11",
        "Sam C 9 11",
        "Li Li 9 11",
        "Ada I 9 11",
        "Ada | 9 | 11",
        "9, 11, Ada",
        "Ada: 9 civil, 11 military",
        "Ada: 11 military and 9 civil",
        "Ada military: 11 civil: 9",
        "C9 M11",
        "m=11, c=9",
        "11m 9c",
        "9 civil",
        "9/20",
        "Ada 9 out of 20",
        "11 of 20 military",
        "Ada, 9, 11, 45%",
        "Ada 9.0 11.0",
        "Ada,9E+00,1.1E+01",
        "Ada nine eleven",
        "陳，９，１１",
        "文9 武11",
        "陳、9、11",
        "Ada, " + "、".join("C" * 9 + "M" * 11),
        "第1組：文9次，武11次",
        "Ada: civil 9 times, military 11 times",
        "卌 IIII, 卌 卌 I",
        "Ada; ||||| ||||; ||||| ||||| |",
        "Ada, ||||/ ||||, 11",
        "Bill: 正llll, 正正l",
        "Ada: CMCMCMCMCM CMCMCMCMMM",
        "Ada c,m,c,m,c,m,c,m,c,m,c,m,c,m,c,m,c,m,m,m",
        "Ada: " + "6-6 " * 4 + "1-3, " * 5 + "4-5 " * 11,
    ],
)
def test_one_pair_however_it_is_written(line):
    assert total(ClassTally(counts=line)) == "9 of 20"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffYear 8 dice, 12/03/2026\r\n\r\nPair;Military;Civil;Total\r\n1;11;9;20\r\n;;;\r\n"
        "2;13;7;20\r\nTotal;24;16;40",
        "Civil and military throws\nAda 9 11\nBo 7 13\nAverage 8 12",
        "Dice results, room 4\n1 9 11\n2 7 13",
        "Name\tCivil throws\t% civil\tNotes\nAda\t9\t45%\t\nBo\t7\t35%\tlost 1 die",
        "Name, Military, Civil\nAda 11 9\nBo, 13, 7",
        "Name Military Civil\nAda Lee 11 9\nBo 13 7",
        "| Pair | C | M |\n|---|---|---|\n| Ada | 9 | 11 |\n| Bo | 7 | 13 |",
        "Pair,Ada,Bo,Total\nCivil,9,7,16\nMilitary,11,13,24",
        "Military 11 13\nCivil 9 7",
        'Names,Civil,Military\n"Ada\nBo",9,11\nCy,7,13',
        "sep=;\nAda;9;11\nBo;7;13",
        "Ada 9\nBo 7",
        "1, 9\n2, 7",
        "Total, 16, 24\nAda, 9, 11\nBo, 7, 13",
    ],
)
def test_a_table_however_it_is_laid_out(text):
    assert [pair.counts(20) for pair in ClassTally(text).send("take").saved.pairs] == [(9, 11), (7, 13)]
    assert total(ClassTally(text)) == "16 of 40"


NUMBERED = list(enumerate([9, 8, 10, 7, 9, 8, 9, 12, 11, 7, 9, 8, 7, 6, 9], 1))


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("Pair,Civil,Military / 陳志文,9,11 / 李文傑,8,12 / 王小明,7,13", "24 of 60"),
        ("陳志文 9 / 阿武 8 / 王小明7", "24 of 60"),
        ("組別,武子次數,文子次數 / 甲,11,9", "9 of 20"),
        ("Sam M 9 / Jo 8 / Al 7", "24 of 60"),
        ("Tom and Sam M, 9 civil", "9 of 20"),
        ("Pair,Civil / A,9 / B,8 / C,7 / D,10", "34 of 80"),
        ("Pair  Military throws  Civil throws / Ada  11  9", "9 of 20"),
        ("Pair Military throws Civil throws / Ada 11 9", "9 of 20"),
        ("Military Civil / Ada 11 9", "9 of 20"),
        ("Pair,Millitary,Civill / Ada,11,9", "9 of 20"),
        *((" / ".join(f"{pair}{gap}{civil}" for pair, civil in NUMBERED), "129 of 300") for gap in ",\t "),
        ("Bo, 8 / Cy, 7 / Pair,Military,Civil / Di,11,9", "24 of 60"),
        ("Throws per pair,20 / Room,12 / Pair,Civil / Di,9", "9 of 20"),
        ("Pair,Civil /20,Military /20 / A,9,11 / B,7,13", "16 of 40"),
        ("Pair,Civil (out of 30) / A,9 / B,7", "16 of 60"),
        ("Pair,Civil / A,9/20 / B,7/20", "16 of 40"),
        ("Pair,Civil guess,Civil,Military / A,10,9,11 / B,12,7,13", "16 of 40"),
        ("Pair,Civil,Military,Civil so far,Throws so far,Expected civil / 1,9,11,9,20,9 / 2,7,13,16,40,18", "16 of 40"),
        ("Timestamp,Names,How many of your 20 throws were civil? / 1/2/26 10:00,A,9 / 1/2/26 10:01,B,7", "16 of 40"),
        ("12/03/2026 10:11,A,9,11 / 12/03/2026 10:12,B,7,13", "16 of 40"),
        ("Pair,Civil,Military / A,9,11 / B,, / Pair,Civil,Military / C,7,13 / ,16,24", "16 of 40"),
        ("Pair,Civil,Military / Per,9,11 / Sum Yee,7,13", "16 of 40"),
        ("[10:11, 12/3/2026] Ada: 9, 11 / [10:12, 12/3/2026] Cy: 12, 8", "21 of 40"),
        ("12/03/2026, 10:11 - Ada & Bo: 9 / 12/03/2026, 10:11 - Cy: 12", "21 of 40"),
        ("Pair,Civil / e.g.,9 / A,9 / B,7 / Highest,9 / Range,2 / Number of pairs,2 / 最少,7 / 組數,2", "16 of 40"),
        ("Civil throws / Ada\t9 / Cy\t12", "21 of 40"),
        ("4B,陳大文,9 / 4B,李小明,7", "16 of 40"),
        ("Throw,Count / 6-6,3 / 4-5,8", "3 of 11"),
        (
            "1/2/2026, 10:11 - Ada: 9 civil 11 military / 1/2/2026, 10:13 - +852 5550 0123: 7 civil 13 military",
            "16 of 40",
        ),
        ("[10:13, 1/2/2026] \u202a+44 7700 900123\u202c: 9 / [10:14, 1/2/2026] +1 (202) 555-0123: 7", "16 of 40"),
        *((f"組別,姓名,文,武 / 1,陳大文{comma}李小明,9,11 / 2,王{comma}張,7,13", "16 of 40") for comma in "、，"),
        ("姓名，文，武 / 陳大文、李小明，9，11 / 王、張，7，13", "16 of 40"),
        ("[10:11，12/3/2026] Ada: 9 / 12/03/2026， 10:11 - Cy: 7", "16 of 40"),
        ("組別,學號,文,備註 / 1,12、13,9, / 2,14、15,7,", "16 of 40"),
        ("姓名,文,武 / 陳，9,11 / 王,7，13", "16 of 40"),
        ("第1組 文9次 武11次 / 第2組 文7次 武13次", "16 of 40"),
        ("組別,文,武 / 甲,9次,11次 / 乙,7 times,13 times", "16 of 40"),
        ("Pair,Civil,Military / A,9,11 / B,absent, / C,-,- / D,缺席,缺席 / E,7,13", "16 of 40"),
        ("Timestamp,Names,How many civil throws did you get out of 20? / 1/2/26 10:00,A,9", "9 of 20"),
    ],
)
def test_an_ordinary_table_needs_no_correction(text, right):
    tally = pasted(text)
    assert total(tally) == total(tally.send("take")) == right


@pytest.mark.parametrize(
    "name", ["Class average", "Avg", "平均", "Total:", "總數", "全班", "全班合計", "Mean per pair"]
)
@pytest.mark.parametrize("headings", ["", "Pair,Civil,Military / "])
def test_a_summary_is_left_out(headings, name):
    tally = pasted(f"{headings}A,9,11 / B,7,13 / {name},8,12")
    assert total(tally) == "16 of 40" and "Left out: a total" in tally.html()


@pytest.mark.parametrize(
    "line",
    [
        *("Cy, 9", "Cy, , 9", "Cy, 1O, 10", "Cy, #DIV/0!, 11", "Cy, 9?, 11", "Cy, 9 or 10, 11", "Cy, -9, 11"),
        *("Cy, 9.5, 11", "Cy, 9, 10, 20", "Cy, 25/20", "Cy 9 11 8 12", "Cy 6-6 5-4 3-1 7-1", "Cy, 9, 1000000"),
        *("Cy, 9, 111", "Ada, 9, 11", "Sum, 9, 11", "Total Eclipse, 9, 11"),
        *("e.g. Tom, 10, 10", "例：陳, 10, 10", "Ms Wong (example), 10, 10", "Ada (correction), 10, 10"),
        *("Sorry Ada should be 10 civil, 10 military", "Cy, -, 11"),
    ],
)
def test_a_row_in_doubt_is_asked_about_before_there_is_a_total(line):
    tally = pasted(f"Ada, 9, 11 /  / {line} / Bo, 7, 13")
    assert total(tally) is None
    assert total(tally.send("use", "1")) == "16 of 40"


@pytest.mark.parametrize(
    "text",
    [
        "Name,Red,Blue / A,11,9 / B,13,7",
        "Name Red Blue / A 11 9 / B 13 7",
        "Military and civil throws / A 11 9 / B 13 7",
        "Pair,Civil,Civil / A,11,9 / B,13,7",
    ],
)
def test_columns_in_doubt_are_chosen_once_for_the_whole_table(text):
    tally = pasted(text)
    assert total(tally) is None and "Which column is which?" in tally.html()
    assert total(tally.send("column", **{"column-1": "military", "column-2": "civil"})) == "16 of 40"


@pytest.mark.parametrize("second", ["Pair,Military,Civil / B,13,7", "Pair;Military;Civil / B;13;7"])
def test_two_tables_in_one_paste_are_asked_about(second):
    assert total(pasted(f"Pair,Civil,Military / A,9,11 / C,9,11 / {second}")) is None


@pytest.mark.parametrize(
    "text",
    [
        "Pair 1 / Civil: 9 / Military: 11 / Pair 2 / Civil: 12 / Military: 8",
        "Pair,Civil,Remarks / Ada,9, / Kai,0,absent",
        "Pair,Civil / A,9 / B,7 / Max,9 / Min,7",
        "Pair,Civil / A,9 / B,7 / Mean,8 / Spread,2",
        "Ada 9/11 / Cy 8/12",
        "Civil,Frequency / 7,1 / 8,3 / 9,4 / 10,2",
        "Civil,Number of pairs / 7,1 / 8,3 / 9,4 / 10,2",
        "Pair,Name,Civil,Military / 1,Ada,9,11 / 1,Bo,9,11",
        "Each pair threw 30 times / Pair,Civil / A,14",
        "第一組：文9，武11 / 第三組：文七，武十三",
        "Ada 9 11 / Cy 1O 1O",
        "Ms Wong: send your results by 3 / Cy: 12",
    ],
)
def test_what_could_be_read_two_ways_has_no_total_yet(text):
    assert total(pasted(text)) is None


@pytest.mark.parametrize("others", ["Ada: 9 civil", "Ada 9", "9", "9 11", "Pair,Civil / Ada,9", "Ada, 4B, 9, 11"])
@pytest.mark.parametrize("line", ["Cy 7 or 8 civil", "2 of us: 7 civil 13 military", "Cy got 7 I think"])
def test_a_line_that_cannot_be_read_is_never_passed_over(others, line):
    assert total(pasted(f"{others} / {line}")) is None


def test_tables_side_by_side_are_asked_for_one_at_a_time():
    tally = pasted("Pair,Civil,,Pair,Civil / A,9,,B,7")
    assert total(tally) is None and "one at a time" in tally.html()


def test_a_chinese_comma_stays_in_a_name():
    assert pasted("陳大文、李小明\t9\t11").send("take").saved.pairs[0].name == "陳大文、李小明"


def test_a_question_is_settled_by_answering_it():
    assert total(pasted("Each pair threw 30 times / Pair,Civil / A,14").send("type", each="30")) == "14 of 30"
    assert total(pasted("Ada 9/11 / Cy 8/12").send("take")) == "17 of 40"


def test_one_column_is_pasted_down_the_grid_but_never_over_it():
    tally = typed(ClassTally(), ("", "9"), ("", "7"))
    tally.send("paste", "10\r\n12\r\n", into="military:0").send("paste", "Ada\nBo", into="name:0")
    assert [pair[:3] for pair in tally.saved.pairs] == [("Ada", "9", "10"), ("Bo", "7", "12")]
    assert "would paste over" in tally.send("paste", "1\n2", into="civil:1", **{"civil:1": "7"}).problem


def test_a_later_clearing_does_not_displace_an_earlier_one():
    tally = typed(ClassTally(), ("Ada", "9")).send("clear").send("paste", "Bo, 7").send("discard")
    assert total(tally.send("undo").send("undo")) == "16 of 40"


def test_a_choice_of_one_column_changes_places_with_another():
    tally = pasted("Ada,11,9 / Bo,13,7").send("column", **{"column-1": "military"})
    assert (tally.saved.columns.roles, total(tally)) == (("name", "military", "civil"), "16 of 40")


@pytest.mark.parametrize("layout", ["{}, 9, 11", "{}\t9\t11", "{} 9 11", "{} 9"])
def test_pairs_named_by_letter_are_not_suits_or_tally_marks(layout):
    tally = pasted("\n".join(map(layout.format, "ABCDEFGHIJKLMNO"))).send("take")
    assert ("".join(pair.name for pair in tally.saved.pairs), total(tally)) == ("ABCDEFGHIJKLMNO", "135 of 300")


def test_every_row_is_counted_asked_about_or_shown_as_left_out():
    rng, parts = Random(1), ["Ada", "9", "11", "20", "total", "||", "c", "m", "6-6", "/", "x", "卌", "-", "%", "1"]
    for _ in range(300):
        lines = [rng.choice(", \t;").join(rng.choices(parts, k=rng.randint(1, 5))) + " 7" for _ in range(4)]
        tally = pasted("\n".join(f"Z {line}" for line in lines).replace(" / ", "/"))
        readings = tally.saved.readings
        assert len(readings) + bool(tally.saved.sheet.headings) == 4, lines
        assert all(reading.counts or reading.why or not tally.saved.columns.sure for reading in readings), lines


@pytest.mark.parametrize("text", ["1 " * 30_000, "9 11\n" * 501, "|" * 2_001], ids=len)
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
    tab.reopen().send("type", **{"civil:0": "7"}).press("undo")
    assert "16 of 40" in tab.words
    assert "24 of 60" in tab.send("paste", "Bo, 8").press("discard").reopen().press("undo").words
    assert total(ClassTally().send("simulate")).endswith("of 300")


def test_a_second_table_is_added_to_the_first_but_not_to_itself():
    tally = ClassTally("Ada, 9, 11").send("file", b"Name,Military,Civil\nBo,13,7")
    assert total(tally) == total(tally.send("paste", "Name,Military,Civil\nBo,13,7")) == "16 of 40"
    assert total(tally.send("paste", "Bo, 7")) is None
    assert "Finish with the table" in tally.send("paste", "Cy, 1").problem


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
    assert total(tally) == total(tally.send("take")) == right
    assert "陳 and Li" in tally.html()


@pytest.mark.parametrize("stored", ["{", "[]", '{"version": "x"}', '{"version": 3, "counts": "Ada, 9, 11"}'])
def test_a_newer_or_broken_tally_is_kept_aside(stored):
    tally = reopened(stored)
    assert total(tally) is None and ("newer release" if "3" in stored else "damaged") in tally.html()
    assert total(tally.send("simulate")).endswith("of 300")
    assert tally.send("clear").send("rescue").effects.download[1] == tally.store[KEY] == stored


def test_the_pages_examples_are_read_as_it_says():
    page = (Path(__file__).parents[2] / "book" / "teaching" / "tally.md").read_text(encoding="utf-8")
    assert total(pasted(page.partition("```text\n")[2].partition("```")[0])) == "45 of 100"
