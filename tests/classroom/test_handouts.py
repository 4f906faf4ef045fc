"""The handouts' content, the rule card and the command. Their printed pages are tested in a browser."""

import re
from collections import Counter
from html import unescape
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

import tiengow as tg
from tests.classroom.printed import handouts
from tiengow.classroom import deal
from tiengow.classroom.handouts import KIT, NAMES, PrintRun, document
from tiengow.cli import main
from tiengow.figures.card import loser_points, rule_card
from tiengow.site.publish import pdf

ROOT = Path(__file__).parents[2]
SHEETS = handouts()
KEYS = [name for name in NAMES if name.endswith("key")]


def body(html):
    return html.partition("<body>")[2]


def pictures(html):
    return [label.replace(" and ", "-").split()[-1] for label in re.findall(r'role="img" aria-label="([^"]+)"', html)]


def answers(html):
    return [unescape(answer) for answer in re.findall(r'<b class="tg-key">([^<]*)</b>', html)]


def summary(code, edition):
    """What a class would notice changing: the deal, and each key's pictures and answers. Wording may improve."""
    made = handouts(code, edition=edition)
    lines = [" / ".join(str(play.tiles) for play in trick.plays) for trick in deal.played_hand(code).tricks]
    for name in KEYS:
        lines += [name, " ".join(pictures(made[name])), "; ".join(answers(made[name]))]
    return "\n".join(lines) + "\n"


def labels(element):
    return [picture["aria-label"] for picture in element.select("[role=img]")]


def questions(html):
    """Each sheet's questions, as a student reads them: the words and the pictures."""
    sheets = BeautifulSoup(html, "html.parser").select("ol.tg-questions")
    return [[(each.text, *labels(each)) for each in sheet.find_all("li", recursive=False)] for sheet in sheets]


@pytest.mark.parametrize(("code", "edition", "sample"), [("tea", 1, "tea"), ("7", 1, "7"), ("tea", 2, "edition-2-tea")])
def test_the_same_code_gives_the_same_sheets_next_term(code, edition, sample):
    assert summary(code, edition) == (ROOT / "tests/samples" / f"handouts-{sample}.txt").read_text(encoding="utf-8")


def test_only_the_new_questions_have_an_edition_mark():
    assert "edition" not in body(handouts(edition=1)["all"])
    assert re.findall("version [AB]( · edition 2)?<", SHEETS["all"]) == [" · edition 2"] * 24


@pytest.mark.slow
@pytest.mark.parametrize("lesson", [1, 2, 3])
@pytest.mark.parametrize(("code", "versions"), [("tea", 26), ("8b spring", 6), ("7", 6)])
def test_no_question_is_on_two_sheets(lesson, code, versions):
    made = [
        questions(document(f"lesson-{lesson}-{part}", PrintRun(code, versions))) for part in ("worksheet", "ticket")
    ]
    asked = Counter(question for sheets in made for sheet in sheets for question in sheet)
    assert len(made[0]) == len(made[1]) == versions
    repeated = [question for question, times in asked.items() if times > 1]
    # Lesson 3's three open questions have six forms each.
    assert len(repeated) == (3 * 6 if lesson == 3 and versions > 6 else 0)
    assert all(len(question) == 1 and "reconstruction fills" not in question[0] for question in repeated)


@pytest.mark.slow
@pytest.mark.parametrize("code", ["tea", *map(str, range(12))])
def test_a_ticket_repeats_no_part_of_its_worksheet(code):
    def parts(lesson, part, within, selector):
        soup = BeautifulSoup(document(f"lesson-{lesson}-{part}", PrintRun(code, 4)), "html.parser")
        found = [sheet.select(selector) for sheet in soup.select(within)]
        return [{(each.text, *labels(each)) for each in sheet} for sheet in found]

    for lesson, selector in ((1, ".tg-row"), (2, ".tg-row"), (3, ".tg-statement")):
        sheets = parts(lesson, "worksheet", ".tg-page", selector)
        tickets = parts(lesson, "ticket", ".tg-half", selector)
        assert all(sheet and ticket and sheet.isdisjoint(ticket) for sheet, ticket in zip(sheets, tickets, strict=True))
        assert (sheets[0] | tickets[0]).isdisjoint(sheets[1] | tickets[1])


@pytest.mark.parametrize("code", ["tea", "7", "8b"])
def test_neighbours_cannot_copy_the_named_chances_on_worksheet_1(code):
    keys = re.findall("<section.*?</section>", document("lesson-1-key", PrintRun(code, 6)))[:6]
    assert len({tuple(answers(key)[38:41]) for key in keys}) == 6


def test_codes_and_versions():
    assert handouts(" TEA ") == SHEETS
    other = handouts("coffee")
    more = handouts(versions=3)
    for name in KEYS:
        assert answers(other[name]) != answers(SHEETS[name])
        worksheet = name.replace("key", "worksheet")
        pages = re.findall("<section.*?</section>", more[worksheet])
        assert len({tuple(pictures(page)) for page in pages}) == 3
        assert "".join(pages[:2]) in SHEETS[worksheet]


def test_the_cut_outs_are_the_set():
    assert Counter(pictures(SHEETS["tiles"])) == Counter(map(str, tg.SET))


def test_only_keys_have_answers():
    assert [name for name, html in SHEETS.items() if "tg-key" in body(html)] == [*KEYS, "all"]
    for name in KEYS:
        worksheets = pictures(SHEETS[name.replace("key", "worksheet")])
        assert pictures(SHEETS[name])[: len(worksheets)] == worksheets


def test_the_key_scores_the_deal_as_the_engine_does():
    game = deal.played_hand(deal.CODE)
    scores = [int(answer.replace("−", "-")) for answer in answers(handouts(edition=1)["lesson-2-key"])[3:11]]
    assert (tuple(scores[::2]), tuple(scores[1::2])) == (game.stacks, game.result.totals)


def test_worksheet_2_shows_the_projectors_deal_and_its_key_says_what_beats_a_lead():
    dealt = deal.played_hand(deal.CODE).start.hands
    for page in re.findall("<section.*?</section>", document("lesson-2-key", PrintRun(versions=8)))[:8]:
        assert pictures(page)[:32] == [str(tile) for hand in dealt for tile in hand]
        led, wind = re.search(r"If someone leads <.*?>(\S+)</span>, which of (\w+)’s", page).groups()
        hand = dealt[("East", "South", "West", "North").index(wind)]
        beaters = {str(tile) for tile in hand if tg.combination(tile).beats(tg.combination(led))}
        assert set(answers(page)[3].split(", ")) == beaters
        assert "There is none" not in page


def test_a_handout_needs_nothing_else():
    assert not re.search(r"<script|src=|url\((?!\"data:)|@import|href=\"(?!data:)", SHEETS["all"])


def test_the_teaching_pages_link_to_every_handout_and_no_other():
    pages = [*(ROOT / "book" / "teaching").glob("*.md"), ROOT / "book" / "card.md"]
    text = "".join(page.read_text(encoding="utf-8") for page in pages)
    newest = {name if name in KIT else f"edition-2/{name}" for name in NAMES}
    assert set(re.findall(r'\.\./handouts/([\w/-]+)\.html"', text)) == {*newest, *KEYS, "rule-card-pagat"}


@pytest.mark.parametrize("lesson", ["two-dice", "the-tiles", "how-rules-travel"])
def test_a_lesson_is_whole_and_takes_fifty_minutes(lesson):
    text = (ROOT / "book" / "teaching" / f"{lesson}.md").read_text(encoding="utf-8")
    parts = {"Goals", "Materials", "Timings", "Misconceptions", "Seating", "Extension", "Exit ticket"}
    assert parts <= set(re.findall("^## (.*)", text, re.MULTILINE))
    starts, ends = zip(*re.findall(r"^\| (\d+)–(\d+) \|", text, re.MULTILINE), strict=True)
    assert (*starts, "50") == ("0", *ends)


@pytest.mark.parametrize(("rules", "empty"), [("starter", "−5"), ("hong-kong", "−5"), ("empty_hand=4", "−4")])
def test_the_cards_points_have_no_multiplier_in_them(rules, empty):
    assert re.findall("<b>(.*?)</b>", loser_points(rules)) == [empty, "−3", "−2", "−1", "0", "+1", "+2"]


def test_the_card_follows_the_rules():
    starter, usual, full = map(rule_card, ("starter", "hong-kong", "hong-kong-full"))
    assert set(pictures(starter)) == set(map(str, tg.FACES))
    for words in ("Civil triple", "Quadruple", "Bonus:", "Finish:", "Capture:", "Slam:", "in a row"):
        assert (words in starter, words in usual) == (False, True)
    for words in ("wins at once", "6-1 pair captures"):
        assert (words in usual, words in full) == (False, True)
    assert "a quadruple ×2" in rule_card("quad_finish=2")
    assert "If you can win, you must" in rule_card("must_beat=yes")
    with pytest.raises(tg.RulesError, match="Hong Kong"):
        rule_card("bagchen")


def test_the_command_never_overwrites_silently(tmp_path, capsys):
    command = ["handouts", "--out", str(tmp_path), "--no-pdf", "--paper", "Letter"]
    (tmp_path / "tiles.pdf").write_bytes(b"mine")
    assert main(command) == 1
    assert "tiles.pdf" in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"mine"]
    assert main([*command, "--overwrite", "--seed", "7", "--versions", "3"]) == 0
    made = {path.stem: path.read_text(encoding="utf-8") for path in tmp_path.iterdir()}
    assert made == handouts("7", 3, "letter")
    assert "add --edition 1" in capsys.readouterr().out
    assert main([*command, "--overwrite", "--edition", "1"]) == 0
    assert (tmp_path / "all.html").read_text(encoding="utf-8") == handouts(paper="letter", edition=1)["all"]


@pytest.mark.parametrize(
    ("options", "why"),
    [
        (["--versions", "0"], "from 1 to 26"),
        (["--code", ""], "A deal code"),
        (["--edition", "3"], "from 1 to 2"),
        (["--only", "tile"], "Did you mean"),
    ],
)
def test_the_command_names_a_mistake(tmp_path, capsys, options, why):
    assert main(["handouts", "--out", str(tmp_path / "new"), *options]) == 1
    assert why in capsys.readouterr().err
    assert not (tmp_path / "new").exists()


def test_without_chromium_there_is_still_html(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(pdf, "find_chromium", lambda: None)
    assert main(["handouts", "--out", str(tmp_path), "--only", "tiles"]) == 0
    assert "no Chromium was found" in capsys.readouterr().out
    assert [path.name for path in tmp_path.iterdir()] == ["tiles.html"]
