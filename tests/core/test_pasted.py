"""Records and links, among whatever they were pasted with."""

import base64
import textwrap
import zlib
from pathlib import Path
from random import Random
from urllib.parse import quote

import pytest

import tiengow as tg
from tests.core.scripts import HANDS, run
from tiengow.activities.play.table import records
from tiengow.sharing import links

SAMPLES = Path(__file__).parents[1] / "samples"
RULES = tg.Rules(civil_supreme=True, empty_hand=10, banker_streak=False, instant_wins=["seven-military", "no-red"])
GAME = run(tg.Game(HANDS, rules=RULES, names=["Ann", "阿明", "", ""]), "6-3", "x 5-3", "-", "-", "5-4")
RECORD = GAME.to_record()
UNCOUNTED = RECORD.replace("moves: 5\n", "")
MATCH = (SAMPLES / "match-1.txt").read_text(encoding="utf-8")
LINK = records.hand_link("https://example.org/", GAME)
SIGNATURE = (
    "Best wishes,\nPing\nWest Island School\nTeam: Blue\nE: ping@example.org\nTel: 2345-6789\n1 North Point Road"
)


def quoted(text, mark="> "):
    return "".join(mark + line for line in text.splitlines(keepends=True))


def wrapped(text, width=72):
    return "\n".join(textwrap.fill(line, width) for line in text.splitlines())


PASTES = {
    "greeting": lambda text: f"Hi all,\n\nHere is our Tien Gow record:\n{text}",
    "subject": lambda text: f"Subject: {text.splitlines()[0]}\nDate: Sunday\n\n{text}",
    "sender": lambda text: f"[10:32] Ann: {text}",
    "title": lambda text: "**" + text.replace("\n", "** (Sunday)\n", 1),
    "marks": lambda text: "\ufeff" + quoted(text.replace("\n", "\u200f\r\n"), "\u200e"),
    "old line ends": lambda text: text.replace("\n", "\r"),
    "signature": lambda text: f"{text}\n-- \n{SIGNATURE}",
    "remarks": lambda text: (
        f"{text}Sent from my iPhone\nWhy did East play 5-4?\nLet's play\nWe play at 10:32\n謝謝！🙂"
    ),
    "fence": lambda text: f"Look:\n```text\n{text}```\nThanks",
    "tight fence": lambda text: f"```{text.strip()}```",
    "quotes": lambda text: f"「{text.strip()}」🙂",
    "brackets": lambda text: f"({text.strip()})",
    "quoted": lambda text: f"On Sunday, Ann wrote:\n{quoted(text, '> > ')}\nWell played",
    "twice": lambda text: f"{text}\nAnn wrote:\n{quoted(text)}",
    "wrapped": lambda text: quoted(wrapped(text)),
    "narrow": lambda text: wrapped(text, 36),
    "folded": lambda text: "\n".join(f"{line[:72]}\n{line[72:]}".strip() for line in text.splitlines()),
    "comments": lambda text: text.replace("\n", "  # noted\n"),
    "long comments": lambda text: wrapped(text.replace("\n", f"  # {'it is noted, ' * 9}\n")),
}


@pytest.mark.parametrize("paste", PASTES)
def test_a_record_is_found_in_what_was_pasted(paste):
    daaluu = tg.Game.deal(1, "daaluu")
    for game in (GAME, daaluu):
        assert tg.Game.from_record(PASTES[paste](game.to_record())) == game
    assert records.read(PASTES[paste](UNCOUNTED)).game == GAME
    assert records.read(PASTES[paste](MATCH)).to_record() == MATCH


@pytest.mark.parametrize(
    "line",
    [
        *("Suoth discard 1-1", "South discrad 1-1", "South discard 1-7", "South discard Eath", "South 1-1"),
        *("South Earth", "Bo discards Earth", "Southdiscard 1-1", "6. South discard 1-1", "South puts down 1-1"),
        *("South disc", "Sou", "1-1", "南 墊 1-1", "trem: 2", "term: two", "nmae West: Cy", "rulez: basic"),
    ],
)
def test_a_mistyped_line_is_never_taken_for_a_signature(line):
    for record in (RECORD, UNCOUNTED):
        for text in (record + line, f"{record}\n{line}\n\n{SIGNATURE}", f"{record}# {'long ' * 14}\n{line}"):
            with pytest.raises(tg.NotationError, match=r"^Line \d"):
                tg.Game.from_record(text)


def test_text_among_the_moves_is_refused():
    with pytest.raises(tg.NotationError, match="'Thanks' is not a setting, a hand or a move"):
        tg.Game.from_record(RECORD.replace("South discard", "Thanks\nSouth discard"))


@pytest.mark.parametrize("text", [RECORD, MATCH], ids=["record", "match"])
def test_lines_that_were_run_together_are_refused_with_their_line(text):
    reflowed = "\n\n".join(textwrap.fill(part, 72) for part in text.split("\n\n"))
    for flattened in (reflowed, " ".join(text.split())):
        with pytest.raises(tg.NotationError, match="Line 2 is several lines run together"):
            records.read(f"Hi,\n{flattened}")


def test_a_match_without_its_heading_does_not_open_as_a_hand():
    with pytest.raises(tg.NotationError, match="first line should be"):
        records.read(MATCH.replace("Gow match", "Gow macth"))


def test_a_record_cut_anywhere_is_refused_with_or_without_a_signature():
    for text, step in ((RECORD, 1), (MATCH, 37)):
        for end in range(0, len(text.strip()), step):
            for after in ("", f"\n\n{SIGNATURE}"):
                with pytest.raises(tg.NotationError):
                    records.read(text[:end] + after)


def test_two_different_records_or_links_are_refused():
    other = tg.Game.deal(2)
    link = records.hand_link("", other)
    deal = records.deal_link("", other, 0)
    pairs = [(RECORD, other.to_record()), (RECORD, MATCH), (MATCH, tg.Match(3).to_record())]
    for pair in [*pairs, (LINK, link), (LINK, deal), (RECORD, link), (link, RECORD)]:
        with pytest.raises(tg.NotationError, match="more than one"):
            records.read("\nand\n".join(pair))
    with pytest.raises(tg.NotationError, match="more than one"):
        records.read(f"{MATCH}\nand\n{RECORD}")
    assert records.read(f"{LINK}\n{RECORD}\n# before: {link}").game == GAME


def test_a_comment_is_told_from_a_name():
    def name(record, typed):
        return tg.Game.from_record(record.replace("East: Ann", f"East: {typed}")).names[0]

    assert name(RECORD, "Ann  # the banker") == name(UNCOUNTED, "Ann # the banker") == "Ann"
    assert name(RECORD, "Ann # 1") == "Ann # 1" and name(UNCOUNTED, "Ann #1\t# the banker") == "Ann #1"
    assert "seed: 5\n" in tg.Match.from_record(MATCH.replace("622901694889", "5 # lucky")).to_record()


def test_any_name_comes_back():
    rng = Random(1)
    scraps = [*"#＃ >`”.:\t\u200b\u200d\u200e\ufeff🙂", "Ann", " # ", "Tien Gow record 1", " rules:", "#hand.1.eN"]
    for _ in range(200):
        game = tg.Game(HANDS, names=["".join(rng.choices(scraps, k=4))[:40] for _ in range(4)])
        assert records.read(game.to_record()).game.names == game.names


@pytest.mark.parametrize(
    "around",
    [
        *("“{}”", "「{}」", "（{}）", "*{}*", "_{}_", "`{}`", "<{}>", "{}，好", "{}…", "{}🙂", "\u200e{}\u200e"),
        *("Hand #3: {} have a look #fun", "{}?utm_source=x", "{}&fbclid=y", "[our hand]({})", "[{0}]({0})"),
    ],
)
def test_a_link_is_found_in_what_was_pasted(around):
    assert links.unpack("hand", around.format(LINK)) == RECORD
    assert records.read(around.format(LINK.partition("#")[2])).game == GAME
    for damaged in (LINK[:-1], LINK[:-30], LINK[:90] + LINK[90:].swapcase()):
        with pytest.raises(tg.NotationError, match="damaged or cut short"):
            links.unpack("hand", around.format(damaged))


def test_a_link_is_found_after_it_was_escaped_wrapped_or_shortened():
    for text in (
        f"https://example.com/?u={quote(quote(LINK, safe=''), safe='')}&h=1",
        LINK.replace("_", "\\_").replace("-", "%2D"),
        quoted(wrapped(f"See {LINK} and tell me", 41)),
        f"[{LINK[:70]}…]({LINK})",
    ):
        assert links.unpack("hand", text) == RECORD


@pytest.mark.parametrize("text", ["", "rules", "rules.html#scoring", "page.html#rules. Thanks", "the rules. 1. Deal"])
def test_other_text_is_no_link(text):
    assert links.unpack("rules", text) is None


def test_a_link_opens_though_a_chat_app_has_dropped_the_marks_at_its_end():
    packed = {text: links.pack("hand", text) for text in (f"{RECORD}# {'ab' * (n % 9)}{n * n}" for n in range(1500))}
    ending_in_marks = {text: link for text, link in packed.items() if link[-1] in "-_"}
    assert {link[-1] for link in ending_in_marks.values()} == {"-", "_"}
    for text, link in ending_in_marks.items():
        assert links.unpack("hand", f"https://example.org/#{link.rstrip('-_')}") == text


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (RECORD + "Thanks!\n" * 501, "At most 500 lines"),
        (f"{LINK} {'and so on ' * 1600}", "may have 16,000"),
        ("hand.1." + base64.urlsafe_b64encode(zlib.compress(b"x" * 100_001)).decode(), "at most 100,000 bytes"),
    ],
    ids=["lines", "characters", "bytes"],
)
def test_a_refusal_names_its_limit(text, limit):
    with pytest.raises(tg.NotationError, match=limit):
        records.read(text)
