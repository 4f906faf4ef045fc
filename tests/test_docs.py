import doctest
import re
from pathlib import Path

import pytest

import tiengow as tg

ROOT = Path(__file__).parents[1]
DOCS = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_readme_and_the_package_examples_run():
    results = [
        doctest.testfile(str(DOCS[0]), module_relative=False, encoding="utf-8"),
        *map(doctest.testmod, (tg, tg.bots)),
    ]
    assert all(result.attempted and not result.failed for result in results)


def test_the_documented_record_opens():
    record = re.search("```text\n(.*?)```", (ROOT / "docs/formats.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    game = tg.Game.from_record(record)
    assert (game.names[0], game.trick.best.name, game.to_play) == ("Ann", "Earth", 3)


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_links_between_docs_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_api_reference_names_everything_public():
    reference = (ROOT / "book/api.md").read_text(encoding="utf-8")
    assert [name for name in tg.__all__ if not re.search(rf"(:: |``){name}\b", reference)] == []
