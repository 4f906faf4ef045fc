"""Readers see points, won and lost. Only the history chapters and the teacher's note on them say more."""

import re
from pathlib import Path

import pytest

from tests.classroom.printed import handouts

ROOT = Path(__file__).parents[2]
RESERVED = re.compile(
    r"\b(bet(s|ted|ting|tors?)?|wager(s|ed|ing|ers?)?|stak(e|es|ed|ing)|gambl\w+|mon(ey|eys|ies|etary)"
    r"|cash(es|ed|ing)?)\b",
    re.IGNORECASE,
)
NOTE = re.compile(r"^## A note on the game's history\n.*?(?=^## |\Z)", re.MULTILINE | re.DOTALL)
START = ROOT / "book" / "teaching" / "index.md"


def found(text):
    text = re.sub(r"[A-Za-z0-9+/]{200,}", "", text)  # a stored picture is not words
    return [text[max(word.start() - 30, 0) : word.end() + 30] for word in RESERVED.finditer(text.replace("\\n", "  "))]


def test_the_scan_knows_inflections_from_lookalikes():
    assert len(found("Bets, betting, wagered, stakes, staking, a gambler, gambling, money, cashed")) == 9
    assert found("better between mistakes, alphabet, cashew, harmony") == []


@pytest.mark.slow
def test_the_handouts_speak_of_points():
    assert found(handouts(versions=26)["all"]) == []


@pytest.mark.parametrize("folder", ["book", "notebooks", "tiengow", "docs", "README.md", "_config.yml", "_toc.yml"])
def test_so_does_everything_else_that_readers_see(folder):
    kinds = {".md", ".ipynb", ".bib", ".py", ".js", ".html", ".css", ".json", ".txt", ".yml"}
    slips = {}
    for path in [ROOT / folder, *(ROOT / folder).rglob("*")]:
        history = path.is_relative_to(ROOT / "notebooks" / "history")
        if path.is_file() and path.suffix in kinds and not history and ".ipynb_checkpoints" not in path.parts:
            text = path.read_text(encoding="utf-8")
            slips[path.relative_to(ROOT).as_posix()] = found(NOTE.sub("", text) if path == START else text)
    assert {name: words for name, words in slips.items() if words} == {}


def test_the_teachers_note_is_frank():
    assert "gambling" in NOTE.search(START.read_text(encoding="utf-8"))[0]
