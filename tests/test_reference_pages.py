"""The reference pages agree with the engine and with the chapters that point to them."""

import json
import re
from pathlib import Path

import pytest

import tiengow as tg
from tests.markup import words
from tiengow import figures
from tiengow.draw import charts
from tiengow.figures import rule_card, rulebook
from tiengow.figures.history.sources import SOURCES
from tiengow.messages import options

ROOT = Path(__file__).parents[1]


def prose(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    if page.endswith(".md"):
        return text
    return "\n".join("".join(cell["source"]) for cell in json.loads(text)["cells"] if cell["cell_type"] == "markdown")


def test_the_bibliography_holds_exactly_what_is_cited():
    pages = re.findall(r"(?:root|file): (\S+)", (ROOT / "_toc.yml").read_text(encoding="utf-8"))
    book = " ".join(prose(page + (".md" if page.startswith("book/") else ".ipynb")) for page in pages)
    cited = {key for keys in re.findall(r"{cite:p}`([^`]+)`", book) for key in keys.split(",")}
    assert cited | set(SOURCES) == set(
        re.findall(r"@misc{([^,]+),", (ROOT / "book/references.bib").read_text(encoding="utf-8"))
    )


@pytest.mark.parametrize("rules", [*figures.games()[1:], tg.Rules.named("khorol")], ids=lambda rules: rules.variant)
def test_each_related_game_has_its_rulings_and_a_reconstruction_is_called_one(rules):
    heading = rules.variant_spec.title.replace("'", "’") + ": a reconstruction" * rules.variant_spec.reconstruction
    assert f"### {heading}\n" in prose("book/rulings.md")


def test_an_activity_links_to_the_bibliography_s_address_for_each_source():
    bibliography = (ROOT / "book/references.bib").read_text(encoding="utf-8")
    addresses = dict(re.findall(r"@misc\{([\w-]+),[^@]*?url = \{(.*?)\}", bibliography))
    assert {key: address for key, (_, address) in SOURCES.items()} == {key: addresses[key] for key in SOURCES}


def test_a_place_in_a_chart_cannot_be_taken_for_a_count_of_pips():
    for chart in (charts.ladder("military single"), rule_card()):
        assert re.search(r"3rd = (雜七 )?Seven", words(chart))


@pytest.mark.parametrize("rules", ["hong-kong", "banker_opening_limit=no"])
def test_the_card_says_which_slams_are_grand_under_its_own_rules(rules):
    card = words(rule_card(rules))
    assert options.grand_slam(tg.Rules.from_text(rules)) in card
    assert ("single Heaven" in card) == (rules == "hong-kong")


@pytest.mark.parametrize("page", ["book/rules.md", "tiengow/translations/zh_Hant.po"])
def test_the_rules_page_has_the_engines_sums_for_a_captured_banker(page):
    result = tg.settle([5, 1, 2, 0], winner=2, finish="capture", captured=0)
    one_stack, no_stack = [payment for payment in result.payments if payment.payer == 0]
    (surplus,) = [payment for payment in result.payments if payment.payee == 0]
    (capture,) = surplus.factors
    debts = f"({one_stack.base} + {no_stack.base}) × {capture.times} = {one_stack.points + no_stack.points}"
    collected = f"{surplus.base} × {capture.times} = {surplus.points}"
    example = f"{re.escape(debts)}.*{collected}.* {-result.totals[0]}\\b"
    found = re.findall(example, (ROOT / page).read_text(encoding="utf-8"))
    assert len(found) == (1 if page.endswith(".md") else 2)  # the catalogue has the English and the Chinese


def test_the_rules_page_offers_every_option_and_each_other_named_set():
    folds = words(rulebook.house_rules())
    assert all(question.option in folds for question in options.QUESTIONS.values())
    assert all(f" {name} " in folds for name in ("hong-kong-full", "basic", "starter"))
