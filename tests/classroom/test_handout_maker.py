"""Handouts made in the page."""

import html
from pathlib import Path

import pytest

from tests.classroom.printed import handouts
from tests.tab import Tab
from tiengow.activities import HandoutMaker
from tiengow.classroom.handouts import NAMES

SAMPLE = (Path(__file__).parents[1] / "samples" / "handouts-1.json").read_text(encoding="utf-8")


@pytest.mark.parametrize("edition", [1, 2])
def test_every_sheet_is_printed_and_saved_as_the_command_makes_it(edition):
    made = handouts("8b/9 春", 3, "letter", edition)
    fields = {"code": " 8B/9  春", "versions": "3", "paper": "letter"}
    for name in set(NAMES) - {"all"}:
        maker = HandoutMaker().send("link", name)
        assert maker.send("print", **fields, edition=str(edition)).effects.print == made[name]
        assert maker.send("save").effects.download in {
            (f"{name}{code}.html", made[name]) for code in ("", f"-8b-9-春-edition-{edition}")
        }
        assert ('class="tg-key"' in html.unescape(maker.html())) == name.endswith("key")


def test_a_bad_code_prints_nothing_and_says_why():
    maker = HandoutMaker().send("print", code="x" * 25)
    assert (maker.effects.print, maker.store) == ("", {})
    assert "1 to 24 characters" in maker.problem


def test_a_code_stays_text():
    assert "<i>" not in html.unescape(HandoutMaker().send("make", code="<i>x").html()).partition("<iframe")[2]


def test_the_choice_is_kept_and_the_projector_offers_its_code():
    store = Tab("HandoutMaker").send("lesson", "2", code="8B spring", versions="4", paper="letter", edition="1").store
    assert store == {"handouts": SAMPLE.strip()}
    assert "deal code “8b spring”, edition 1: 4 pages" in Tab("HandoutMaker", store).words
    projector = Tab("Projector", store).press("code", "8b spring")
    assert "Deal 8b spring" in projector.words
    assert "another deal code" not in projector.words


def test_looking_up_an_old_key_does_not_make_a_plans_sheets_old():
    maker = Tab("HandoutMaker").send("make", edition="1")
    assert "which the plans follow" in maker.words
    assert "edition 2: 2 pages" in maker.send("link", "lesson-2-worksheet").words
