import pytest

import tiengow as tg
from tests.core.scripts import HANDS, dealt_to, ending, run, unopposed


@pytest.mark.parametrize(
    ("stacks", "winner", "more", "totals"),
    [
        ([1, 4, 0, 3], 3, {}, (-6, 0, -5, 11)),
        ([1, 5, 0, 2], 3, {}, (-6, 1, -5, 10)),
        ([8, 0, 0, 0], 0, {"finish": "supreme"}, (240, -80, -80, -80)),
        ([3, 2, 2, 1], 0, {"finish": "supreme"}, (28, -8, -8, -12)),
        ([3, 2, 2, 1], 0, {"finish": "supreme", "rules": "bonus_on_last_trick=yes"}, (40, -12, -12, -16)),
        ([4, 2, 1, 1], 0, {"finish": "quadruple", "banker": 1}, (40, -16, -12, -12)),
        ([5, 1, 0, 2], 3, {"term": 2}, (1, -3, -5, 7)),
        ([2, 6, 0, 0], 0, {"term": 2}, (24, 6, -15, -15)),
        ([5, 2, 0, 1], 1, {"term": 2, "finish": "capture", "captured": 0}, (-28, 28, 0, 0)),
        ([5, 2, 0, 1], 1, {"finish": "capture", "captured": 0, "rules": "multiply_payouts=no"}, (-31, 31, 0, 0)),
        ([1, 2, 2, 3], 1, {"finish": "capture", "captured": 2}, (0, 36, -36, 0)),
        ([1, 2, 2, 3], 1, {"finish": "capture", "captured": 2, "rules": "capture_finish=1"}, (-6, 9, -2, -1)),
        ([0, 8, 0, 0], 1, {"slam": "small"}, (-20, 40, -10, -10)),
        ([0, 8, 0, 0], 1, {"term": 5, "finish": "low", "rules": "basic"}, (-10, 20, -5, -5)),
        ([0, 4, 4, 0], 1, {"rules": "empty_hand=4"}, (-8, 12, 0, -4)),
        ([4, 4, 0, 0], 1, {"bonuses": [(0, "supreme")]}, (12, 6, -9, -9)),
    ],
)
def test_printed_and_worked_examples(stacks, winner, more, totals):
    assert tg.settle(stacks, winner, **more).totals == totals


def test_every_payment_shows_its_working():
    result = tg.settle([1, 2, 0, 5], 1, term=2, finish="capture", captured=3, bonuses=[(3, "quadruple")])
    assert [(payment.kind, str(payment)) for payment in result.payments] == [
        ("bonus", "East pays North 12: 4 (quadruple bonus) × 3 (banker, 2 hands running)"),
        ("bonus", "South pays North 4: quadruple bonus"),
        ("bonus", "West pays North 4: quadruple bonus"),
        (
            "debt",
            "North pays South 36: 3 (East's debt: 1 stack, 3 short of 4) × 3 (banker, 2 hands running) × 4 (capture)",
        ),
        ("debt", "North pays South 20: 5 (West's debt: no stack) × 4 (capture)"),
        ("surplus", "South pays North 4: 1 (5 stacks, 1 over 4) × 4 (capture)"),
    ]
    assert [str(payment) for payment in tg.settle([4, 4, 0, 0], 0).payments] == [
        "West pays East 10: 5 (no stack) × 2 (banker)",
        "North pays East 10: 5 (no stack) × 2 (banker)",
    ]


@pytest.mark.parametrize(("term", "bankers"), [(1, 4), (2, 6), (3, 8), (4, 10)])
def test_the_supreme_bonus_grows_with_the_bankers_term(term, bankers):
    game = run(tg.Game(HANDS, term=term), "6-1", "-", "-", "3-3", "4-2 2-1", "-", "-", "-")
    assert [(each.payer, each.payee, each.points) for each in game.bonuses] == [(0, 3, bankers), (1, 3, 2), (2, 3, 2)]


def test_the_highest_quadruple_collects():
    game = run(tg.Game(HANDS, banker=2), "4-4 4-4 5-2 4-3", "-", "-", "1-1 1-1 6-2 5-3")
    assert [(each.payer, each.payee, each.points) for each in game.bonuses] == [(0, 1, 4), (2, 1, 8), (3, 1, 4)]
    quiet = tg.Game(HANDS, rules=tg.Rules(quad_bonus=0))
    assert unopposed(quiet, "6-6 6-6 6-3 5-4").bonuses == ()


def test_the_captor_of_the_civil_supreme_collects_its_bonus():
    hands = "5-1 5-1 2-2/6-1 6-1 3-3/6-6 6-6 4-1/4-4 6-5 6-4"
    moves = ("5-1 5-1", "6-1 6-1", "-", "-")
    game = run(ending(hands, [5, 0, 0, 0], civil_supreme=True), *moves)
    assert [(each.payee, each.points) for each in game.bonuses] == [(1, 4), (1, 2), (1, 2)]
    assert run(ending(hands, [5, 0, 0, 0]), *moves).bonuses == ()


LOW = "2-1/4-2/6-3/3-3"
MALLET = "5-1/6-1/6-6/3-3"
PAIRS = "5-1 5-1/6-1 6-1/6-6 6-6/4-2 2-1"
CIVIL = {"civil_supreme": True}


@pytest.mark.parametrize(
    ("hands", "moves", "options", "finish", "totals"),
    [
        (LOW, "2-1,-,-,-", {}, "low", (16, -4, -4, -8)),
        (LOW, "2-1,4-2,-,-", {}, "capture", (-36, 36, 0, 0)),
        (LOW, "2-1,4-2,6-3,-", {}, None, (-3, -2, 9, -4)),
        (LOW, "2-1,-,-,-", {"low_finish": 1}, None, (8, -2, -2, -4)),
        (LOW, "2-1,4-2,-,-", {"capture_finish": 2}, "capture", (-18, 18, 0, 0)),
        (MALLET, "5-1,-,-,-", {}, None, (8, -2, -2, -4)),
        (MALLET, "5-1,-,-,-", CIVIL, "low", (16, -4, -4, -8)),
        (MALLET, "5-1,6-1,-,-", CIVIL, "capture", (-36, 36, 0, 0)),
        (MALLET, "5-1,6-1,6-6,-", CIVIL, None, (-3, -2, 9, -4)),
    ],
)
def test_finishing_with_a_single(hands, moves, options, finish, totals):
    result = run(ending(hands, [1, 2, 2, 2], banker=3, **options), *moves.split(",")).result
    assert (result.finish, result.totals, result.next_banker) == (finish, totals, result.winner)


@pytest.mark.parametrize(
    ("leader", "moves", "options", "finish", "totals"),
    [
        (3, "4-2 2-1,-,-,-", {}, "supreme", (-8, -6, -6, 20)),
        (3, "4-2 2-1,-,-,-", {"bonus_on_last_trick": True}, "supreme", (-12, -8, -8, 28)),
        (0, "5-1 5-1,-,-,-", {}, None, (16, -6, -6, -4)),
        (0, "5-1 5-1,-,-,-", CIVIL, "supreme", (32, -12, -12, -8)),
        (0, "5-1 5-1,6-1 6-1,-,-", CIVIL, "capture", (-36, 36, 0, 0)),
        (0, "5-1 5-1,6-1 6-1,-,-", {**CIVIL, "bonus_on_last_trick": True}, "capture", (-36, 36, 0, 0)),
        (0, "5-1 5-1,6-1 6-1,-,-", {**CIVIL, "last_pair_capture": False}, None, (-4, 9, -3, -2)),
    ],
)
def test_finishing_with_a_pair(leader, moves, options, finish, totals):
    result = run(ending(PAIRS, [2, 1, 1, 2], leader, **options), *moves.split(",")).result
    assert (result.finish, result.totals) == (finish, totals)


def test_a_quadruple_finish_goes_to_the_higher_quadruple():
    hands = "/".join(hand[:15] for hand in HANDS)
    result = run(ending(hands, [0, 0, 4, 0], 2), "4-4 4-4 5-2 4-3", "-", "-", "1-1 1-1 6-2 5-3").result
    assert (result.finish, result.totals) == ("quadruple", (-40, 60, 0, -20))


STRONG = "6-6 6-6 1-1 4-4 6-3 5-1 4-2 2-1"


@pytest.mark.parametrize(
    ("leads", "options", "slam"),
    [
        ("1-1,4-4,6-3,5-1,4-2,2-1,6-6 6-6", {}, "grand"),
        ("1-1,4-4,6-3,5-1,4-2,2-1,6-6,6-6", {}, "grand"),
        ("4-4,6-3,5-1,4-2,2-1,6-6 6-6,1-1", {}, "grand"),
        ("4-4,6-3,5-1,4-2,2-1,6-6 6-6,1-1", {"eight_singles": ["lowest"]}, "small"),
        ("1-1,6-3,5-1,4-2,2-1,6-6 6-6,4-4", {}, "small"),
        ("1-1,6-3,4-4,4-2,2-1,6-6 6-6,5-1", {}, "grand"),
        ("1-1,6-3,4-4,4-2,2-1,6-6 6-6,5-1", {"eight_singles": ["unbeatable"]}, "small"),
        ("6-6,1-1,4-4,6-3,5-1,6-6,4-2 2-1", {}, "small"),
        ("6-3,1-1,4-4,5-1,4-2,2-1,6-6 6-6", {}, "small"),
        ("4-2 2-1,6-3,1-1,4-4,5-1,6-6 6-6", {}, "small"),
        ("6-6 6-3,1-1,4-4,5-1,6-6,4-2 2-1", {}, "grand"),
        ("6-3,1-1,4-4,5-1,4-2,2-1,6-6 6-6", {"banker_opening_limit": False}, "grand"),
        ("6-3,1-1,4-4,5-1,4-2,2-1,6-6 6-6", {"slams": False}, None),
    ],
)
def test_which_slam(leads, options, slam):
    assert unopposed(dealt_to(0, STRONG, **options), *leads.split(",")).result.slam == slam


def test_the_banker_sweeps_and_finishes_with_the_supreme():
    result = unopposed(dealt_to(0, STRONG), "6-6 6-6", "1-1", "4-4", "6-3", "5-1", "4-2 2-1").result
    assert result.totals == (240, -80, -80, -80)


@pytest.mark.parametrize(
    ("hand", "claim", "each"),
    [
        ("6-1 5-5 5-5 3-3 2-2 6-5 6-3 6-2", "one-red", 10),
        ("6-3 5-4 6-2 5-3 5-2 4-3 4-2 6-6", "seven-military", 10),
        ("5-5 5-5 3-3 2-2 6-5 6-3 6-2 3-2", "no-red", 20),
        ("6-3 5-4 6-2 5-3 5-2 4-3 4-2 2-1", "eight-military", 20),
        ("6-6 6-6 6-4 6-4 6-3 5-4 4-1 3-2", "four-pairs", 20),
    ],
)
def test_instant_wins(hand, claim, each):
    game = dealt_to(2, hand, banker=2, instant_wins=tg.Rules.named("hong-kong-full").instant_wins)
    result = game.result
    assert (result.claim, result.ending, result.stacks, result.next_banker) == (claim, "instant win", (0, 0, 8, 0), 2)
    assert result.totals == (-2 * each, -2 * each, 6 * each, -2 * each)
    assert result.slam == {10: "small", 20: "grand"}[each]
    assert game.view(0).shown[2] == game.hands[2]
    assert not dealt_to(2, hand).is_over


@pytest.mark.parametrize(
    ("hand", "claim"),
    [("6-4 5-5 5-5 3-3 2-2 6-5 6-3 6-2", "one-red"), ("6-6 6-6 6-4 6-4 6-3 5-4 4-2 2-1", "four-pairs")],
)
def test_a_red_half_is_not_one_pip_and_the_supreme_is_not_a_pair(hand, claim):
    assert not dealt_to(0, hand, instant_wins=[claim]).is_over


def test_the_first_claim_from_the_banker_wins():
    hands = ["66 66 11 11 44 44 31 31", "55 55 33 33 22 22 65 65", "64 61 51 63 62 52 41 42", "64 61 51 54 53 43 32 21"]
    rules = tg.Rules(instant_wins=["four-pairs"])
    assert [tg.Game(hands, banker, rules=rules).result.winner for banker in range(4)] == [0, 1, 0, 0]


@pytest.mark.parametrize(
    ("stacks", "more", "words"),
    [
        ([2, 2, 2, 1], {}, "add up to 7"),
        ([0, 4, 4, 0], {}, "whoever took the last trick"),
        ([1, 3, 4, 0], {}, "at least 2"),
        ([3, 3, 2, 0], {"finish": "quadruple"}, "wins 4 by itself"),
        ([3, 3, 2, 0], {"finish": "capture"}, "needs both"),
        ([3, 3, 2, 0], {"finish": "capture", "captured": 0}, "cannot be the player"),
        ([3, 3, 2, 0], {"finish": "capture", "captured": 3}, "North has no stack"),
        ([3, 3, 2, 0], {"finish": "supreem"}, "Did you mean 'supreme'"),
        ([3, 3, 2, 0], {"bonuses": [(1, "quadruple")]}, "too few"),
        ([3, 3, 2, 0], {"bonuses": [(1, "supreme"), (2, "supreme")]}, "only one 4-2 and one 2-1"),
        ([2, 2, 2, 2], {"finish": "supreme"}, "won the one before"),
        ([2, 2, 2, 2], {"bonuses": [(0, "supreme")]}, "too few for the last trick"),
        ([8, 0, 0, 0], {"banker": 1, "finish": "quadruple", "slam": "small"}, "is a grand slam"),
        ([3, 3, 2, 0], {"bonuses": [1]}, "a seat and a name"),
        ([3, 3, 2, 0], {"rules": "daaluu"}, "Hong Kong scoring"),
    ],
)
def test_an_impossible_hand_is_refused(stacks, more, words):
    with pytest.raises(tg.RulesError, match=words):
        tg.settle(stacks, 0, **more)


def test_a_slam_that_ends_on_a_weak_pair_is_grand():
    game = dealt_to(0, "6-6 6-6 1-1 4-4 6-3 2-1 2-2 2-2")
    assert unopposed(game, "1-1", "4-4", "6-3", "2-1", "6-6 6-6", "2-2 2-2").result.slam == "grand"


def test_the_opening_limit_binds_only_a_banker_who_opened_the_hand():
    game = run(dealt_to(1, STRONG), "1-1", "6-6", "-", "-")
    assert unopposed(game, "1-1", "4-4", "6-3", "5-1", "6-6", "4-2 2-1").result.slam == "grand"
    late = ending("6-6 6-6/1-1 1-1/4-4 4-4/3-1 3-1", [6, 0, 0, 0], instant_wins=["four-pairs"])
    assert unopposed(late, "6-6", "6-6").result.slam == "grand"


def test_a_captured_player_pays_debts_under_the_players_names():
    game = tg.Game(LOW.split("/"), stacks=[1, 2, 2, 2], names=["Ann", "Bo", "Cy", "Di"])
    assert run(game, "2-1", "4-2", "-", "-").result.payments[-1].reason.startswith("Di's debt")
