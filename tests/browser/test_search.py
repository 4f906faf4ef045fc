"""Searching the book."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.browser.learners_queries import CHINESE, ENGLISH
from tests.browser.reader import Reader
from tiengow import FACES


@pytest.fixture(scope="module")
def search(browser, site):
    reader = Reader(browser, site)

    def results(query, edition=""):
        page = reader.page
        if not page.url.startswith(f"{site}{edition}search.html"):
            reader.open(f"{edition}search.html")
        page.locator("article [name=q]").fill(query)
        page.keyboard.press("Enter")
        expect(page.locator("#search-results > p")).to_contain_text(re.compile(f"[“「]{re.escape(query.strip())}[”」]"))
        return page.locator("#search-results li").evaluate_all(
            "all => all.map(li => [li.firstChild.href, li.innerText])"
        )

    yield results
    assert reader.errors == reader.outside == []
    reader.close()


def test_nine_in_ten_of_the_learners_queries_are_answered_by_the_first_two_results(search):
    missed = [
        query
        for edition, queries in [("", ENGLISH), ("zh-hant/", CHINESE)]
        for query, answer in queries.items()
        if not any(re.search(answer, address) for address, _ in search(query, edition)[:2])
    ]
    assert len(ENGLISH | CHINESE) == 30
    assert len(missed) <= 3, missed


def test_every_tile_is_first_by_its_pips_and_has_its_name_beside_them(search):
    for tile in FACES:
        (_, text), *_ = search(f"{tile.low} {tile.high}")
        assert text.startswith(f"{tile.name} {tile}"), text


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("what is a stack", "glossary.html#stack"),
        ("What does par mean?", "glossary.html#par"),
        ("ducking", "glossary.html#duck"),
        ("can I pass", "questions.html#can-i-pass"),
        ("pass", "questions.html#can-i-pass"),
        ("passp", "bagchen.html#the-passport"),
        ("what beats heaven", "questions.html#what-beats-heaven"),
        ("who deals", "questions.html#who-deals-and-who-goes-first"),
        ("3 players", "questions.html#can-two-or-three-players-play"),
        ("Bagchen scoring", "bagchen.html#scoring"),
        ("rules", "book/rules.html"),
        ("rule card", "book/card.html"),
        ("tien gow", "book/index.html"),
        ("can’t follow suit", "rules.html#following"),
        ("double 6", "#tile-6-6"),
        ("Tiger’s head", "#tile-6-5"),
        ("tiger", "#tile-6-5"),
        ("fu2 tau2", "#tile-6-5"),
        ("红九", "#tile-5-4"),
        ("天牌", "#tile-6-6"),
        ("six four", "#tile-6-4"),
        ("monkey", "#khorol-monkey"),
    ],
)
def test_the_answer_comes_first(search, query, first):
    assert search(query)[0][0].endswith(first)


@pytest.mark.parametrize("query", ["scoring", "lead a pair", "dice"])
def test_the_main_game_comes_before_the_family(search, query):
    is_family = ["/family/" in address for address, _ in search(query)[:10]]
    assert is_family == sorted(is_family)


@pytest.mark.parametrize(
    ("words", "spellings"),
    [
        ("長三", ["長三", "长三"]),
        ("棟", ["棟", "栋"]),
        ("墊牌", ["墊牌", "垫牌"]),
        ("賀尊", ["賀尊", "贺尊"]),
        ("至尊寶", ["至尊寶", "至尊宝"]),
        ("Gee Joon", ["Gee Joon", "gee joon"]),
        ("6-5", ["6-5", "5-6", " 6–5 ", "６－５", "6:5", "65", "6 5"]),
        ("zyun1", ["zi3 zyun1", "zi zyun", "zizyun"]),
        ("zhìzūn", ["zhìzūn", "zhizun", "zhi zun", "ZHI4 ZUN1"]),
    ],
)
def test_a_name_is_found_in_either_script_and_by_its_reading_or_pips(search, words, spellings):
    for spelling in spellings:
        found = search(spelling)
        assert any(words in text for _, text in found), (spelling, found)
        assert "api.html" not in found[0][0]


@pytest.mark.parametrize("word", ["banker", "tie", "How do I score?"])
def test_chapters_come_before_the_api(search, word):
    is_api = ["api.html" in address for address, _ in search(word)]
    assert not any(is_api[:5]) and is_api == sorted(is_api)


def test_a_word_is_found_whatever_its_ending(search):
    assert search("how to score")[0][0].endswith("notebooks/scoring.html")
    assert "rulings.html" not in search("rules")[0][0]


def test_the_api_is_searched_too_and_what_is_typed_stays_text(search):
    assert any(address.endswith("api.html#tiengow.Match") for address, _ in search("tiengow.Match"))
    assert search("<qqq zzz=yyy>") == []


@pytest.mark.own_python
def test_a_result_lands_on_its_section_and_python_stays_up(reader):
    page = reader.open("book/index.html")
    (worker,) = page.workers
    page.locator(".search-button__button:visible").first.click()
    page.keyboard.type("early death\n")
    first = page.locator("#search-results a[href*='#']").first
    expect(first).to_be_visible()
    for width, scheme in ((360, "dark"), (1280, "light")):
        reader.dress(width, scheme)
        assert (reader.faults(), reader.sideways_scroll()) == ([], 0)
    reader.follow(first)
    expect(page.locator(":target")).to_be_in_viewport()
    page.go_back()
    expect(first).to_be_visible()
    assert page.workers == [worker]


def test_a_query_that_is_too_long_is_refused(reader):
    expect(reader.open(f"search.html?q={quote('天' * 201)}").locator("#search-results")).to_contain_text("200")
