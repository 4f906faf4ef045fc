"""Counts as a class really writes them."""

from fractions import Fraction
from math import comb
from pathlib import Path
from random import Random

import pytest

import tiengow as tg
from tiengow.activities import ClassTally
from tiengow.activities.class_tally import KEY
from tiengow.course.classroom.tally import read_tally, usual_range


def counts(text, **options):
    return [(row.civil, row.military) for row in read_tally(text, **options).rows]


def remarks(text):
    return [(remark.line, remark.kind) for remark in read_tally(text).remarks]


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
        "Ada nine eleven",
        "陳，９，１１",
        "文9 武11",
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
    assert (counts(line), remarks(line)) == ([(9, 11)], [])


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
    assert counts(text) == [(9, 11), (7, 13)]
    assert {kind for _, kind in remarks(text)} <= {"aside"}


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Cy", "no counts"),
        ("Cy, 9", "one count"),
        ("Cy, , 9", "one count"),
        ("Cy, 1O, 10", "one count"),
        ("Cy, #DIV/0!, 11", "one count"),
        ("Cy, 9?, 11", "'?'"),
        ("Cy, 9 or 10, 11", "'or'"),
        ("Cy, -9, 11", "'-9' is not a whole number"),
        ("Cy, 9.5, 11", "'9.5' is not a whole number"),
        ("Cy, 9, 10, 20", "make 19, not 20"),
        ("Cy, 25/20", "more than"),
        ("Cy 9 11 8 12", "too many numbers"),
        ("Cy 6-6 5-4 3-1 7-1", "'7-1' is not a throw"),
        ("Cy, 9, 1000000", "over the limit"),
    ],
)
def test_an_unreadable_row_is_named_and_the_rest_are_counted(line, why):
    tally = read_tally(f"Ada, 9, 11\n\n{line}\nBo, 7, 13")
    [remark] = tally.remarks
    assert (tally.civil, tally.total, remark.line, remark.text, remark.kind) == (16, 40, 3, line, "unread")
    assert why in remark.why


@pytest.mark.parametrize("layout", ["{}, 9, 11", "{}\t9\t11", "{} 9 11"])
def test_pairs_named_by_letter_are_not_suits_or_tally_marks(layout):
    letters = "ABCDEFGHIJKLMNO"
    tally = read_tally("\n".join(map(layout.format, letters)))
    assert ([row[1:4] for row in tally.rows], tally.remarks) == ([(letter, 9, 11) for letter in letters], [])


def test_doubts_are_raised():
    assert remarks("Ada, 9, 11\nBo, 7, 12\nAda, 9, 11\nTotal, 20, 20") == [(2, "check"), (3, "check"), (4, "check")]
    assert remarks("9 11\n7 13\n8 12\n24 36") == [(4, "aside")]


def test_counts_of_each_throw_are_sorted_into_suits():
    assert counts("6-6: 3\n4-5, 8") == [(3, 0), (0, 8)]


def test_no_line_is_ever_dropped():
    rng, words = Random(1), ["Ada", "9", "11", "20", "total", "||", "c", "m", "6-6", "/", "x", "卌", "-", "%", "1"]
    for _ in range(500):
        lines = [rng.choice(", \t;").join(rng.choices(words, k=rng.randint(1, 5))) + " 7" for _ in range(4)]
        tally = read_tally("\n".join(f"Z {line}" for line in lines))
        assert {entry.line for entry in tally.rows + tally.remarks} == {1, 2, 3, 4}, lines


@pytest.mark.parametrize("text", ["1 " * 30_000, "9 11\n" * 501, "|" * 2_001, "60000 0\n0 60000"], ids=len)
def test_limits(text):
    with pytest.raises(tg.NotationError, match="limit"):
        read_tally(text)


@pytest.mark.parametrize("throws", [1, 20, 300])
def test_the_usual_range_is_the_narrowest_with_tails_of_one_in_forty(throws):
    exact = [Fraction(comb(throws, k) * 4**k * 5 ** (throws - k), 9**throws) for k in range(throws + 1)]
    low, high = usual_range(throws)
    assert sum(exact[:low]) <= Fraction(1, 40) < sum(exact[: low + 1])
    assert sum(exact[high + 1 :]) <= Fraction(1, 40) < sum(exact[high:])


def test_fifteen_pairs_against_the_odds():
    text = "\n".join(f"Pair {pair}, 9, 11" for pair in range(1, 16))
    html = ClassTally().send("count", counts=text + "\n<i>Cy").html()
    assert "135 of 300 throws were civil: 45.0%" in html
    assert "4/9, or 44.4%: about 133 of 300" in html
    assert (html.count('class="tg-cell'), html.count("tg-civil")) == (36, 16)
    assert "Line 16, '&lt;i&gt;Cy', is not counted yet" in html
    assert "<i>Cy" not in html


def test_nothing_typed_is_lost():
    tally = ClassTally().send("count", counts="Ada, 9, 11")
    assert "Clear the box first" in tally.send("simulate", counts="Ada, 9, 11").problem
    assert "Throws for each pair" in tally.send("count", counts="Bo, 1, 1", each="lots").problem
    assert "9 of 20" not in tally.send("clear", counts="Ada, 9, 11").html()
    assert "9 of 20" in tally.send("clear", counts="").html()
    assert "16 of 40" in tally.send("file", "Name,Civil,Military\nBo,7,13", counts="Ada, 9, 11").html()
    assert "of 300 throws" in ClassTally().send("simulate").html()


def test_a_saved_tally_opens_and_a_newer_or_broken_one_does_no_harm():
    saved = (Path(__file__).parents[1] / "samples" / "class-tally-1.json").read_text(encoding="utf-8")
    tally = ClassTally()
    for stored in ("{", "[]", '{"version": "x"}', saved.replace('"version": 1', '"version": 2')):
        tally.store[KEY] = stored
        assert "were civil" not in tally.send("start").html()
    assert "newer release" in tally.problem
    tally.store[KEY] = saved
    assert "16 of 40" in tally.send("start").html()


def test_a_row_of_unusual_spaces_is_blank():
    assert len(read_tally("Ada, 9, 11\n\x1f \u1680\nBo, 8, 12").rows) == 2


def test_the_pages_examples_are_read_as_it_says():
    page = (Path(__file__).parents[2] / "book" / "teaching" / "tally.md").read_text(encoding="utf-8")
    examples = page.partition("```text\n")[2].partition("```")[0]
    assert [counts(line) for line in examples.splitlines()] == [[(9, 11)]] * 5
