# ruff: noqa: E501 (a table of whole sentences)
from collections import Counter
from itertools import combinations, product

import pytest

import tiengow as tg
from tests.core.scripts import refusal
from tiengow.core.combinations import Ranking

# Each kind from high to low; "=" joins equals, and the Chinese name follows the colon.
LADDERS = {
    "civil pair": "66 66:天, 11 11:地, 44 44:人, 31 31:和, 55 55:梅花, 33 33:長三, 22 22:板凳, 56 56:虎頭, 46 46:紅頭十, "
    "16 16:高腳七, 15 15:銅錘六",
    "military pair": "45 36:九, 35 26:八, 34 25:七, 32 14:五",
    "mixed pair": "66 45=66 36:天九, 11 35=11 26:地八, 44 34=44 25:人七, 13 14=13 23:和五",
    "Supreme": "24 12:至尊",
    "civil triple": "66 66 45=66 66 36:三文天九, 11 11 35=11 11 26:三文地八, 44 44 34=44 44 25:三文人七, "
    "13 13 14=13 13 23:三文和五",
    "military triple": "66 45 36:三武天九, 11 35 26:三武地八, 44 34 25:三武人七, 13 14 23:三武和五",
    "quadruple": "66 66 45 36:四天九, 11 11 35 26:四地八, 44 44 34 25:四人七, 13 13 14 23:四和五",
    "civil single": "66:天, 11:地, 44:人, 31:和, 55:梅花, 33:長三, 22:板凳, 65:虎頭, 64:紅頭十, 61:高腳七, 51:銅錘六",
    "military single": "63=54:雜九, 62=53:雜八, 52=43:雜七, 42:大雞, 41=32:雜五, 21:三雞",
}
SETS = [
    (pips, kind, rank, rung.split(":")[1])
    for kind, ladder in LADDERS.items()
    for rank, rung in enumerate(ladder.split(", "), 1)
    for pips in rung.split(":")[0].split("=")
]
CIVIL_SUPREME = tg.Rules(civil_supreme=True)


def test_every_set_has_its_kind_rank_and_name():
    assert [(pips, (made := tg.combination(pips)).kind, made.rank, made.chinese) for pips, *_ in SETS] == SETS


def test_nothing_else_is_a_lead():
    accepted = set()
    for group in {group for size in range(1, 5) for group in combinations(tg.SET, size)}:
        try:
            accepted.add(tg.combination(group))
        except tg.IllegalMove as error:
            assert error.reason == "not-a-set"
    assert accepted == {tg.combination(pips) for pips, *_ in SETS} == set(tg.leads())
    assert len(accepted) == 61


def test_only_the_same_kind_and_a_higher_rank_wins():
    made = [(tg.combination(pips), kind, rank) for pips, kind, rank, _ in SETS]
    for (reply, kind, rank), (lead, led_kind, led_rank) in product(made, repeat=2):
        assert reply.beats(lead) == (kind == led_kind and rank < led_rank)


@pytest.mark.parametrize(
    ("reply", "lead", "reason", "text"),
    [
        ("11", "55", "higher", "Earth (1-1) outranks Plum Flower (5-5)."),
        ("21", "41", "lower", "Three (2-1) ranks below Five (4-1)."),
        ("22", "31", "lower", "Bench (2-2) ranks below Harmony (3-1)."),
        ("55", "11", "counting-pips", "Plum Flower (5-5) ranks below Earth (1-1). It has more pips, but here rank goes by name, not by pips."),
        ("66", "21", "wrong-suit", "Heaven (6-6) is civil and Three (2-1) is military. One suit never beats the other."),
        ("66 66", "62 53", "wrong-suit", "The Heaven pair is civil and the pair of Eights is military. One suit never beats the other."),
        ("63", "54", "equal-rank", "Nine (6-3) only equals Nine (5-4), and in a tie the earlier play stands."),
        ("44", "44", "equal-rank", "Man (4-4) only equals its twin, and in a tie the earlier play stands."),
        ("66 66", "11 62", "wrong-kind", "The Heaven pair is a civil pair, not a mixed pair, so it cannot beat the Earth Eight."),
        ("66 63", "62 53", "wrong-kind", "The Heaven Nine is a mixed pair, not a military pair, so it cannot beat the pair of Eights."),
        ("42 21", "51 51", "supreme-not-led", "The Supreme wins only when it is led. As a reply it beats nothing."),
        ("66 66", "42 21", "supreme-led", "The Supreme was led, and the Heaven pair cannot beat it."),
        ("66", "11 11", "wrong-count", "The lead was 2 tiles, so everyone gives 2, not 1."),
    ],
)  # fmt: skip
def test_each_mistake_has_its_own_reason(reply, lead, reason, text):
    verdict = tg.combination(reply).compare(tg.combination(lead))
    assert (verdict.beats, verdict.reason, str(verdict)) == (reason == "higher", reason, text)
    assert bool(verdict) is verdict.beats


def test_a_triple_needs_the_same_make_up():
    verdict = tg.combination("11 11 62").compare(tg.combination("31 41 32"))
    assert verdict.reason == "wrong-make-up"
    assert (
        "civil triple cannot win: a triple needs the same make-up as the lead, one civil tile and two" in verdict.text
    )


@pytest.mark.parametrize(
    ("tiles", "reason", "words"),
    [
        ("", "wrong-count", "at least one tile"),
        ("66 66 66", "too-many-copies", "Heaven (6-6) appears 3 times, but the set has only 2."),
        ("63 63", "too-many-copies", "appears 2 times, but the set has only 1"),
        ("66 11", "not-a-set", "6-6 and 1-1 do not make a set. A civil pair is two identical tiles."),
        ("63 62", "not-a-set", "equal rank"),
        ("66 62", "not-a-set", "A mixed pair comes from one family"),
        ("66 66 62", "not-a-set", "A triple comes from one family"),
        ("66 66 11 11", "not-a-set", "A quadruple comes from one family"),
        ("66 66 63 54 11", "wrong-count", "That is 5 tiles, and a set has at most 4"),
    ],
)
def test_tiles_that_are_no_set(tiles, reason, words):
    found, text = refusal(tg.combination, tiles)
    assert found == reason and words in text


def test_starter_has_singles_and_pairs_only():
    assert Counter(len(lead.tiles) for lead in tg.leads("starter")) == {1: 21, 2: 24}
    assert "at most 2" in refusal(tg.combination, "66 66 63", "starter")[1]


def test_a_set_can_be_called_by_name():
    for name in ("Supreme", "至尊寶", "supreme treasure", "zi3 zyun1"):
        assert str(tg.combination(name)) == "4-2 2-1"
    assert tg.combination("Quadruple people seven") == tg.combination("四人七") == tg.combination("44 44 52 43")
    assert tg.combination("三武天九").name == "Triple military Heaven Nine"
    with pytest.raises(tg.NotationError, match="6-6 6-3 or 6-6 5-4"):
        tg.combination("天九")
    with pytest.raises(tg.NotationError, match=r"6-3 \(Nine\) or 5-4"):
        tg.combination("九")


def test_the_civil_supreme_falls_only_to_long_leg_sevens_and_stays_captured():
    trick, verdicts = tg.judge(["51 51", "66 66", "61 61", "11 11"], CIVIL_SUPREME)
    assert [verdict.reason for verdict in verdicts] == ["lead", "civil-supreme", "capture", "captured"]
    assert (trick.winner, trick.lead.name) == (2, "Civil Supreme")
    assert tg.judge(["51 51", "66 66", "61 61", "11 11"])[0].winner == 1
    assert tg.judge(["61 61", "51 51"], CIVIL_SUPREME)[1][1].reason == "supreme-not-led"
    assert tg.judge(["61 61", "55 55", "11 11"], CIVIL_SUPREME)[0].winner == 2


def test_compare_can_be_told_the_lead():
    earths, captors, lead = (tg.combination(pips, CIVIL_SUPREME) for pips in ("11 11", "61 61", "51 51"))
    assert earths.beats(captors) and not earths.compare(captors, lead)


def test_rules_that_disagree_are_not_mixed_silently():
    with pytest.raises(tg.RulesError, match="same rules"):
        tg.combination("55 55").beats(tg.combination("51 51", CIVIL_SUPREME))
    with pytest.raises(TypeError, match=r"combination\(\)"):
        tg.combination("55").beats("51")


def test_judge_checks_the_trick():
    assert tg.judge(["66"])[1][0].text == "Heaven (6-6) leads, and nothing can beat it."
    reason, text = refusal(tg.combination, "66 11")
    assert tg.judge(["22 22", "66 11"])[1][1] == (False, reason, text)
    with pytest.raises(tg.NotationError, match="Give the plays as a list"):
        tg.judge("66 11")
    assert refusal(tg.judge, ["66", "66", "66"])[0] == "too-many-copies"
    assert refusal(tg.judge, ["66", "11", "44", "31", "55"])[0] == refusal(tg.judge, [])[0] == "wrong-count"


def test_a_combination_pastes_back_in():
    for made in (tg.combination("66 54"), tg.combination("51 51", CIVIL_SUPREME)):
        assert eval(repr(made), vars(tg)) == made
    assert repr(tg.combination("54 66")) == "combination('6-6 5-4')"


@pytest.mark.parametrize(
    ("lead", "rules", "text"),
    [
        ("62", None, "Eight (6-2) leads, so only a higher military single can win."),
        ("42 21", None, "The Supreme leads, and nothing can beat it."),
        ("42 21", "pan-1610", "The Supreme leads."),
        ("41 32", "pan-1610", "The pair of Fives leads."),
        ("51 51", CIVIL_SUPREME, "The Civil Supreme leads."),
    ],
)
def test_the_verdict_on_a_lead_says_what_can_beat_it(lead, rules, text):
    trick, verdicts = tg.judge([lead], rules)
    assert verdicts == [(True, "lead", text)]
    assert (trick.plays, trick.winner) == ((tg.Play(0, "play", tg.tiles(lead)),), 0)


def test_the_civil_supreme_is_explained_and_renames_only_its_own_pair():
    plays = [["51 51", "66 66"], ["51 51", "61 61"], ["51 51", "61 61", "11 11"], ["61 61", "51 51"]]
    assert [tg.judge(each, CIVIL_SUPREME)[1][-1].text for each in plays] == [
        "Only the Long Leg Seven pair (6-1) beats a led Civil Supreme.",
        "The Long Leg Seven pair captures the Civil Supreme.",
        "The Civil Supreme has been captured, and nothing overtakes a capture.",
        "The Civil Supreme has its power only when it is led. As a reply it beats nothing.",
    ]
    assert [each.tiles for each in tg.leads(CIVIL_SUPREME)] == [each.tiles for each in tg.leads()]
    assert tg.combination(tg.combination("51 51"), CIVIL_SUPREME).name == "Civil Supreme"


def test_a_combination_draws_itself_with_its_name():
    assert 'aria-label="Earth Eight: Earth 1-1 and Eight 6-2"' in tg.combination("11 62")._repr_svg_()


def test_a_ranking_with_no_advice_of_its_own_lists_its_kinds():
    advice = Ranking.advice(tg.Rules.named("bagchen").ranking(), tg.tiles("66 11"))
    assert advice.startswith("2 tiles must make a sky pair, an earth pair, ") and "single" not in advice


def test_the_leads_in_a_hand():
    assert [each.name for each in tg.leads(hand="Heaven, 5-4")] == ["Heaven", "Nine", "Heaven Nine"]
    assert tg.leads("bone-tiles", hand="") == []
    with pytest.raises(tg.NotationError, match="appears 3 times"):
        tg.leads(hand="66 66 66")
