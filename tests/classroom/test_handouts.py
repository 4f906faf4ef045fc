"""The handouts' content, the rule card and the command. Their printed pages are tested in a browser."""

import re
from collections import Counter
from html import unescape
from pathlib import Path

import pytest

import tiengow as tg
from tiengow._classroom import deal
from tiengow._classroom.handouts import NAMES, handouts
from tiengow._publish import pdf
from tiengow.cli import main
from tiengow.figures._card import loser_points, rule_card

ROOT = Path(__file__).parents[2]
SHEETS = handouts()
KEYS = [name for name in NAMES if name.endswith("key")]


def body(html):
    return html.partition("<body>")[2]


def pictures(html):
    return [label.replace(" and ", "-").split()[-1] for label in re.findall(r'role="img" aria-label="([^"]+)"', html)]


def answers(html):
    return [unescape(answer) for answer in re.findall(r'<b class="tg-key">([^<]*)</b>', html)]


def summary(code):
    """What a class would notice changing: the deal, and each key's pictures and answers. Wording may improve."""
    made = handouts(code)
    lines = [" / ".join(str(play.tiles) for play in trick.plays) for trick in deal.played_hand(code).tricks]
    for name in KEYS:
        lines += [name, " ".join(pictures(made[name])), "; ".join(answers(made[name]))]
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("code", ["tea", "7"])
def test_the_same_code_gives_the_same_sheets_next_term(code):
    assert summary(code) == (ROOT / "tests" / "samples" / f"handouts-{code}.txt").read_text(encoding="utf-8")


def test_codes_and_versions():
    assert handouts(" TEA ") == SHEETS
    other, more = handouts("coffee"), handouts(versions=3)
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
    scores = [int(answer.replace("−", "-")) for answer in answers(SHEETS["lesson-2-key"])[3:11]]
    assert (tuple(scores[::2]), tuple(scores[1::2])) == (game.stacks, game.result.totals)


def test_a_handout_needs_nothing_else():
    assert not re.search(r"<script|src=|url\((?!\"data:)|@import|href=\"(?!data:)", SHEETS["all"])


def test_the_teaching_pages_link_to_every_handout_and_no_other():
    pages = [*(ROOT / "book" / "teaching").glob("*.md"), ROOT / "book" / "card.md"]
    text = "".join(page.read_text(encoding="utf-8") for page in pages)
    assert set(re.findall(r'\.\./handouts/([\w-]+)\.html"', text)) == set(NAMES)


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


@pytest.mark.parametrize(
    ("options", "why"),
    [(["--versions", "0"], "from 1 to 26"), (["--code", ""], "A deal code"), (["--only", "tile"], "Did you mean")],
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
