import doctest
import re
from pathlib import Path

import pytest

import tiengow as tg

ROOT = Path(__file__).parents[1]
DOCS = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "CHANGELOG.md"]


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


def test_the_example_activity_works():
    page = ROOT / "docs/activities.md"
    example = re.search("```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)[1]
    names = {}
    exec(example, names)
    assert len(example.splitlines()) <= 25
    assert "tg-right" in names["BeatThis"]().send("pick", "6-6").html()
    assert doctest.testfile(str(page), module_relative=False, globs=names, encoding="utf-8") == (0, 1)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_links_between_docs_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_the_files_that_docs_name_exist(page):
    pattern = r"`((?:tiengow|tests|benchmarks|tools)/[\w/.-]+\.(?:py|js|css|txt|json|po))`"
    named = re.findall(pattern, page.read_text(encoding="utf-8"))
    assert [path for path in named if not (ROOT / path).exists()] == []


def test_the_readme_lists_every_doc():
    readme = DOCS[0].read_text(encoding="utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []
