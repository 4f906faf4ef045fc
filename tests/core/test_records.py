from pathlib import Path

import pytest

import tiengow as tg
from tests.core.scripts import HANDS, refusal, run, unopposed
from tiengow.draw.text import transcript
from tiengow.sharing import links

SAMPLES = Path(__file__).parents[1] / "samples"
GAME = run(tg.Game(HANDS, term=2, rules=tg.Rules(civil_supreme=True)), "6-3", "x 5-3", "-", "-", "5-4")
RECORD = GAME.to_record()


@pytest.mark.parametrize("name", tg.Rules.names())
def test_the_stored_playthrough_of_each_rule_set(name):
    """A stored record, followed by its replay as comments: both must come out the same again."""
    stored = (SAMPLES / "playthroughs" / f"{name}.txt").read_text(encoding="utf-8")
    game = tg.Game.from_record(stored)
    comments = "".join(f"# {line}".strip() + "\n" for line in transcript(game).splitlines())
    assert game.is_over and game.rules == tg.Rules.named(name)
    assert f"{game.to_record()}\n{comments}" == stored


def test_the_stored_match_and_link_open():
    match = tg.Match.from_record((SAMPLES / "match-1.txt").read_text(encoding="utf-8"))
    assert (len(match.games), match.totals) == (2, (-12, -8, 6, 14))
    assert str(match.next_hand().hands[0]) == "1-1 4-4 3-1 3-1 6-4 6-1 5-4 3-2"
    assert (
        links.unpack("rules", "rules.1.eNrLyM9L180GEjoKyZllmTnxxaUFRam5qbaVqcUAmgUK2g")
        == "hong-kong, civil_supreme=yes"
    )


def test_a_record_written_by_a_person():
    written = """\ufeff# Last Sunday\r
        tien gow record 1\r
        Rules: Civil_Supreme = Yes\r
        Term： ２\r
        E: 天 天 6:3 4:5 梅花 梅花 長三 高腳七\r
        south: Earth, Earth, 62, 53, Bench x2, Axe, Long Leg Seven\r
        Seat 2: 4-4 4-4 5-2 4-3 6-4 6-4 5-1 5-1\r
        3: [1-3] [1-3] [1-4] [2-3] [2-4] [1-2] [3-3] [5-6]\r
        East leads 3-6   # a Nine\r
        South: discards 5-3\r
        2 discard 4-3\r
        N discards Three\r
        EAST PLAYS 5-4"""
    assert tg.Game.from_record(written) == GAME


def test_equal_tiles_are_kept_apart():
    assert "East play 6-3" in RECORD and "East play 5-4" in RECORD


def test_names_come_back_as_they_were():
    names = ("<b>Ann</b> #1", "阿 明: ２", "East", "=1+1")
    assert tg.Game.from_record(tg.Game(HANDS, names=names).to_record()).names == names


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "first line should be"),
        (b"bytes", "is text"),
        (RECORD.replace("record 1", "record 3"), "newer release"),
        (RECORD.replace("record 1", "match 1"), r"Match\.from_record"),
        (RECORD + "#" * 20_000, "at most 20,000"),
        (RECORD.removesuffix("East play 5-4\n"), "cut short: it should have 5 moves and has 4"),
        (RECORD.replace("North: ", "# "), "no hand for North"),
        (RECORD.replace("North: ", "West: "), "Line 10: This hand is given twice"),
        (RECORD.replace("term", "trem"), "Line 4: .*Did you mean 'term'"),
        (RECORD.replace("term: 2", "term: two"), "Line 4: 'term' takes one whole number"),
        (RECORD.replace("civil_supreme", "civil_supream"), "Line 2: .*Did you mean 'civil_supreme'"),
        (RECORD.replace("South discard 5-3", "South play 5-3"), "Line 13: Eight .* ranks below Nine"),
        (RECORD.replace("South discard", "West discard"), "Line 13: It is the turn of South"),
        (RECORD.replace("South discard", "Ann discard"), "Line 13: 'ann' is not a seat"),
        (RECORD + "East throw 6-6", "Line 18: East has no such throw"),
        (RECORD + "???", "Line 18: .*is not a setting, a hand or a move"),
    ],
)
def test_a_bad_record_names_the_line_and_the_cause(text, words):
    with pytest.raises(tg.NotationError, match=words):
        tg.Game.from_record(text)


def test_the_winner_banks_and_the_streak_grows():
    sweep = ("6-6 6-6 6-3 5-4", "5-5 5-5", "3-3", "6-1")
    match = tg.Match(seed=1, hands=HANDS)
    assert refusal(match.next_hand)[0] == "not-over"
    unopposed(match.game, *sweep)
    unopposed(match.next_hand(HANDS), *sweep)
    assert [game.term for game in match.games] == [1, 2]
    assert match.totals == (84 + 126, -70, -70, -70)
    run(match.next_hand(HANDS), "6-6 6-6 6-3 5-4", "x 6-2 5-3 6-5 6-1", "-", "-", "5-5 5-5", "1-1 1-1", "-", "-")
    unopposed(match.game, "2-2 2-2")
    assert (match.game.term, match.next_hand().banker, match.game.term) == (3, 1, 1)
    assert tg.Match.from_record(match.to_record()).games == match.games
    match.undo()
    assert len(match.games) == 3 and match.game.is_over
    match.undo()
    assert not match.game.is_over


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda text: text[: text.rindex("Tien Gow record")], "should have 2 hands and has 1"),
        (lambda text: text[::-1].replace("term: "[::-1], "term: 9"[::-1], 1)[::-1], "Hand 2: It does not follow"),
        (lambda text: text.replace("seed", "sead"), "Line 2"),
        (lambda text: text.replace("match 1", "match 7"), "newer release"),
    ],
)
def test_a_bad_match_names_the_cause(change, words):
    with pytest.raises(tg.NotationError, match=words):
        tg.Match.from_record(change((SAMPLES / "match-1.txt").read_text(encoding="utf-8")))


def test_links_survive_mail_and_name_their_damage():
    link = links.pack("hand", RECORD)
    assert links.unpack("hand", f"<https://example.org/play.html#{link[:40]}\n {link[40:]}>.") == RECORD
    assert links.unpack("rules", link) is links.unpack("hand", "summary") is None
    for bad, words in {link[:-6]: "cut short", link.replace(".1.", ".2."): "newer", link * 99: "16,000"}.items():
        with pytest.raises(tg.NotationError, match=words):
            links.unpack("hand", bad)
