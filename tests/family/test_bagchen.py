"""Bagchen, rule by rule."""

from collections import Counter

import pytest

import tiengow as tg
from tests.family.tables import double_deal, order, reason, refusal, sweep

PASS = tg.Move("pass")
WEAK = "4-4 4-4 3-1 3-1 5-5 5-5 3-3 3-3 2-2 2-2 6-5 6-5 6-4 6-4 6-1 6-1"
NO_MOTHER_OR_SON = "6-6 1-1 1-1 3-1 5-5 5-5 3-3 3-3 2-2 2-2 6-5 6-5 6-4 6-4 6-1 6-1"


def ending(*hands, stacks, point="3-3", **more):
    return tg.Game(hands, rules="bagchen", stacks=stacks, throws=point, **more)


def dealt(*wanted, throws="3-3", **more):
    return tg.Game(double_deal([*wanted, "", "", "", ""][:4]), rules="bagchen", throws=throws, **more)


def passes(game, times=4):
    for _ in range(times):
        game.apply(PASS)
    return game


def with_passport(hand, point="3-3"):
    """A game in which a player with six stacks is to lead from this hand."""
    mine = tg.tiles(hand)
    rest = list(tg.SET) * 2
    for tile in mine:
        rest.remove(tile)
    others = [rest[seat::3][: len(mine)] for seat in range(3)]
    return ending(mine, *others, stacks=(6, 10 - len(mine), 0, 0), point=point)


def passport_leads(hand, point="3-3"):
    return {str(move).removeprefix("play ") for move in with_passport(hand, point).legal_moves()}


def test_four_players_share_a_double_set_and_play_clockwise():
    game = tg.Game.deal(1, "bagchen")
    assert [len(hand) for hand in game.hands] == [16] * 4
    assert sorted(tile for hand in game.hands for tile in hand) == sorted(tg.SET * 2)
    assert game.rules.variant_spec.clockwise
    with pytest.raises(tg.RulesError, match="for 4 players"):
        tg.Rules.named("bagchen", players=3)


def test_the_player_opposite_throws_everyone_is_asked_once_and_the_dealer_leads():
    game = passes(dealt(banker=2))
    assert [(play.seat, play.verb) for play in game.opening] == [(0, "throw")] + [(at, "pass") for at in (2, 3, 0, 1)]
    assert game.to_play == 2


def test_a_player_may_duck_and_the_last_trick_wins_with_no_early_death():
    game = ending("6-5 6-4", "6-6 1-1", "5-4 6-3", "4-1 3-2", stacks=(5, 0, 5, 4))
    sweep(game, "6-5")
    game.play("6-4"), game.play("1-1"), game.discard("5-4"), game.discard("3-2")
    assert (game.result.winner, game.result.stacks, game.result.next_banker) == (1, (6, 1, 5, 4), 1)


def test_the_two_suits():
    assert order("bagchen", "sky single") == "6-6 > 1-1 > 4-4 > 3-1 > 5-5 = 3-3 = 2-2 > 6-5 = 6-4 = 6-1 = 5-1"
    assert order("bagchen", "earth single") == "6-3 = 5-4 > 6-2 = 5-3 > 5-2 = 4-3 > 4-2 > 4-1 = 3-2 > 2-1"


@pytest.mark.parametrize(
    ("lead", "reply", "why"),
    [
        ("2-1", "6-6", "wrong-suit"),
        ("2-2", "5-5", "equal-rank"),
        ("5-1 5-1", "6-5 6-5", "equal-rank"),
        ("5-1 5-1 5-1", "3-1 3-1 3-1", "higher"),
        ("3-1 3-1 3-1", "5-1 5-1 5-1", "counting-pips"),
        ("1-1 1-1 1-1 1-1", "6-6 6-6 6-6 6-6", "higher"),
        ("6-5 6-5", "5-5 3-3", "not-a-set"),
        ("4-1 4-1", "5-2 4-3", "higher"),
        ("4-1 4-1 3-2", "6-3 5-4 5-4", "higher"),
        ("4-1 4-1 3-2 3-2", "6-2 6-2 5-3 5-3", "higher"),
        ("4-1 3-2", "4-2 4-2", "higher"),
        ("4-2 4-2", "5-2 5-2", "higher"),
        ("4-1 3-2", "6-3 6-2", "not-a-set"),
    ],
)
def test_sky_sets_are_identical_and_earth_sets_equal(lead, reply, why):
    assert reason("bagchen", lead, reply) == why


@pytest.mark.parametrize(
    ("lead", "reply", "why"),
    [
        ("1-1 6-2", "6-6 5-4", "higher"),
        ("1-1 1-1 1-1 6-2", "6-6 6-6 6-6 5-4", "higher"),
        ("1-1 6-2 5-3 5-3", "6-6 6-3 6-3 5-4", "higher"),
        ("1-1 1-1 6-2", "6-6 6-3 5-4", "wrong-make-up"),
        ("1-1 6-2", "6-6 6-6", "wrong-kind"),
        ("1-1 6-2", "6-6 5-3", "not-a-set"),
        ("1-1 6-2", "4-4 5-2", "not-a-set"),
        ("1-1 6-2", "3-1 4-1", "not-a-set"),
    ],
)
def test_mixed_sets_are_chiefs_or_ministers_and_keep_their_make_up(lead, reply, why):
    assert reason("bagchen", lead, reply) == why


def test_a_mixed_set_may_be_of_any_number():
    ministers = "1-1 1-1 1-1 1-1 6-2 6-2 5-3 5-3"
    chiefs = "6-6 6-6 6-6 6-6 6-3 6-3 5-4 5-4"
    assert reason("bagchen", ministers, chiefs) == "higher"
    assert reason("bagchen", "1-1 1-1 1-1 6-2 5-3", "6-6 6-6 6-6 6-3 6-3") == "higher"
    assert reason("bagchen", "1-1 1-1 1-1 6-2 5-3", "6-6 6-6 6-3 6-3 5-4") == "wrong-make-up"
    game = ending(ministers, chiefs, "4-4 3-1 " * 4, "5-5 2-2 " * 4, stacks=(2, 2, 2, 2))
    game.play(ministers), game.play(chiefs), game.discard(game.hands[2]), game.discard(game.hands[3])
    assert game.result.stacks == (2, 10, 2, 2)


def test_only_bagchen_may_have_sets_of_more_than_four():
    assert max(len(lead.tiles) for lead in tg.leads("bagchen, largest_set=4")) == 4
    with pytest.raises(tg.RulesError, match="from 1 to 4"):
        tg.Rules(largest_set=5)


@pytest.mark.parametrize("alone", ["4-2 2-1", "4-3 4-2 4-1 2-1"])
def test_mother_and_son_and_the_full_horse_neither_beat_nor_are_beaten(alone):
    ranking = tg.Rules.named("bagchen").ranking()
    made = tg.combination(alone, "bagchen")
    assert not ranking.beaters(made, made)
    assert not any(made.tiles in ranking.beaters(lead, lead) for lead in tg.leads("bagchen"))


def test_horses():
    assert order("bagchen", "horse") == "4-3 4-2 > 4-1 2-1"
    assert reason("bagchen", "4-1 2-1", "4-3 4-2") == "higher"
    assert reason("bagchen", "4-1 4-1 2-1 2-1", "4-3 4-3 4-2 4-2") == "higher"
    assert reason("bagchen", "4-1 2-1", "5-2 4-2") == "not-a-set"
    assert reason("bagchen", "4-1 2-1", "6-3 5-4") == "wrong-kind"


def test_a_full_horse_is_not_a_point():
    game = ending("4-3 4-2 4-1 2-1", "6-6 " * 4, "1-1 " * 4, "4-4 " * 4, stacks=(3, 3, 3, 3))
    assert sweep(game, "4-3 4-2 4-1 2-1").result.totals == (9, -3, -3, -3)


@pytest.mark.parametrize(
    ("throw", "named"),
    [("5-5", "5-5"), ("6-1", "6-1"), ("4-3", "5-2 4-3"), ("6-2", "6-2 5-3"), ("4-2", "4-2 2-1"), ("2-1", "4-2 2-1")],
)
def test_the_dice_name_four_point_tiles(throw, named):
    ranking = dealt(throws=throw).ranking
    points = [tile for tile in ranking.full_set if ranking.find(tg.tiles([tile])).name == "point tile"]
    assert points == sorted(tg.tiles(named) * (4 // len(named.split())))


def test_a_point_tile_neither_beats_nor_is_beaten_nor_joins_a_set():
    assert reason("bagchen", "5-1", "6-6", point="6-6") == "point"
    assert reason("bagchen", "5-1", "6-6", point="5-1") == "point"
    assert reason("bagchen", "1-1 6-2", "6-6 5-4", point="6-3") == "not-a-set"
    assert reason("bagchen", "4-1 2-1", "4-3 4-2", point="5-2") == "not-a-set"


@pytest.mark.parametrize(
    ("lead", "point", "chips"),
    [
        ("3-3", "3-3", 1),
        ("3-3 3-3 3-3", "3-3", 3),
        ("5-2 4-3", "4-3", 2),
        ("4-2 2-1", "3-3", 1),
        ("4-2 2-1", "2-1", 3),
        ("4-2 4-2", "2-1", 2),
        ("4-2 4-2 2-1 2-1", "4-2", 6),
    ],
)
def test_leading_point_tiles_earns_chips_from_each_opponent_once_the_hand_ends(lead, point, chips):
    size = len(lead.split()) + 1
    others = [f"{tile} " * (size - 1) + "6-5" for tile in ("6-6", "1-1", "4-4")]
    game = sweep(
        ending(f"{lead} 5-1", *others, stacks=(4, 4, 4, 4 - size) if size < 5 else (2, 3, 3, 3), point=point), lead
    )
    assert not game.bonuses
    paid = [
        (each.payer, each.payee, each.points) for each in sweep(game, "5-1").result.payments if each.kind == "bonus"
    ]
    assert paid == [(seat, 0, chips) for seat in (1, 2, 3)]


def test_a_passport_holder_stops_paying_for_point_tiles_led_from_then_on():
    game = ending("3-3 3-3 6-5 5-1", "6-6 6-6 6-1 6-1", "6-4 " * 4, "2-2 " * 4, stacks=(1, 5, 6, 0))
    sweep(game, "3-3")
    game.play("6-5"), game.play("6-6"), game.discard("6-4"), game.discard("2-2")
    game.play("6-1 6-1"), game.discard("6-4 6-4"), game.play("2-2 2-2"), game.discard("3-3 5-1")
    assert game.stacks[1] == 6
    assert [each.payer for each in game.result.payments if each.kind == "bonus"] == [1, 3]


@pytest.mark.parametrize(
    ("hand", "point", "allowed"),
    [
        # With a chief, only the first group is open.
        ("6-6 6-5 6-4 4-1", "3-3", {"6-6"}),
        ("6-3 6-5 6-5 4-1 2-1 3-2", "3-3", {"6-3"}),
        ("6-3 1-1 6-2 2-2 2-2", "3-3", {"6-3", "1-1 6-2", "2-2 2-2"}),
        ("6-6 4-3 4-2 3-3", "3-3", {"6-6", "4-3 4-2", "3-3"}),
        # With none, the second is open too, whatever the first has.
        ("1-1 6-2 6-5 6-5", "3-3", {"1-1 6-2", "6-5 6-5"}),
        ("2-2 2-2 6-5 6-5", "3-3", {"2-2 2-2", "6-5 6-5"}),
        ("3-3 6-5 6-5 4-1 2-1 3-2", "3-3", {"3-3", "6-5 6-5", "4-1 2-1"}),
        ("6-6 6-5 6-5 4-1 2-1", "6-6", {"6-6", "6-5 6-5", "4-1 2-1"}),
        # An earth set needs a hand with no unbeatable tile, sky set or special set.
        ("6-5 6-4 4-1 3-2", "3-3", {"4-1 3-2"}),
        ("3-3 6-5 4-1 3-2", "3-3", {"3-3"}),
        ("6-5 6-5 4-1 3-2", "3-3", {"6-5 6-5"}),
        ("1-1 6-2 4-1 3-2", "3-3", {"1-1 6-2"}),
        ("4-2 2-1 5-2 5-2 6-5", "3-3", {"4-2 2-1"}),
        ("3-3 6-5 6-4 4-1", "3-3", {"3-3"}),
    ],
)
def test_what_a_passport_holder_may_lead(hand, point, allowed):
    assert passport_leads(hand, point) == allowed
    assert not with_passport(hand, point).open_hands


@pytest.mark.parametrize(("throw", "allowed"), [("6-1", {"6-5", "6-4"}), ("6-3", {"4-1"})])
def test_as_a_last_resort_the_hand_is_shown_and_the_dice_name_a_suit(throw, allowed):
    assert passport_leads("6-5 6-4 4-1", f"3-3 {throw}") == allowed
    game = with_passport("6-5 6-4 4-1", f"3-3 {throw}")
    assert game.view(2).open_hands == ((0, 0, tg.tiles("6-5 6-4 4-1"), tg.tile(throw)),)
    assert game.view(2).shown[0] == tg.tiles("6-5 6-4 4-1")
    with pytest.raises(tg.IllegalMove, match="tile, as the dice say"):
        game.play(next(iter({"6-5", "4-1"} - allowed)))


def test_a_last_resort_with_one_suit_is_shown_and_needs_no_throw():
    assert passport_leads("6-5 6-4 1-1") == {"6-5", "6-4", "1-1"}
    assert with_passport("6-5 6-4 1-1").open_hands == ((0, 0, tg.tiles("1-1 6-5 6-4"), None),)


def test_a_last_tile_is_led_with_no_showing():
    assert not with_passport("6-5").open_hands


def test_a_last_resorts_throw_is_recorded_and_an_undo_meets_it_again():
    game = sweep(with_passport("6-6 6-5 6-4 4-1"), "6-6")
    (laid,) = game.open_hands
    assert game.to_record().endswith(f"\n\nEast throw {laid.throw}\n")
    assert tg.Game.from_record(game.to_record()).legal_moves() == game.legal_moves()
    last = game.undo()
    assert not game.open_hands and not game.view(1).shown[0]
    assert game.after(last).open_hands == (laid,)


def test_the_sources_example_of_an_unbeatable_earth_set():
    hands = ["6-3 6-3 5-4 6-6 5-2 4-3 6-5", "4-4 3-1 " * 3 + "6-4", "5-5 2-2 " * 3 + "6-4", "6-1 5-1 " * 3 + "6-4"]
    game = ending(*hands, stacks=(6, 1, 1, 1), point="6-2")
    assert tg.Move("play", "5-2 4-3") in sweep(game, "6-3 6-3 5-4").legal_moves()
    hands[0] = hands[0].replace("5-4", "6-6")
    game = ending(*hands, stacks=(6, 1, 1, 1), point="6-2")
    assert refusal(sweep(game, "6-3 6-3"), "play", "5-2 4-3") == "passport"


def test_a_passport_holder_may_lead_the_one_thing_that_stands_before_a_jump():
    assert "6-5" in passport_leads("3-3 3-3 6-5")
    assert "4-1 3-2" in passport_leads("3-3 4-1 3-2")
    assert "6-5" in passport_leads("3-3 6-5 4-2 2-1")
    assert "6-5" not in passport_leads("3-3 6-5 4-2")


def test_unbeatable_is_judged_from_what_the_leader_has_seen():
    assert "1-1" in passport_leads("6-6 6-6 6-6 6-6 1-1 4-1")
    game = ending("1-1 4-1", "6-5 6-5", "6-4 6-4", "6-1 6-1", stacks=(6, 8, 0, 0))
    assert not any(tg.tile("6-6") in hand for hand in game.hands)
    assert game.view(0).threats(game.ranking.find(tg.tiles("1-1")))
    assert game.open_hands


def test_a_forbidden_lead_names_the_passport():
    game = ending("6-6 6-5 4-1", "1-1 " * 3, "4-4 " * 3, "5-5 " * 3, stacks=(6, 3, 2, 2))
    assert refusal(game, "play", "6-5") == refusal(game, "charity", "6-5") == "passport"


def test_losers_settle_against_six_with_no_banker_factor_or_empty_hand():
    game = ending("6-6", "1-1", "4-4", "5-5", stacks=(5, 2, 8, 0), term=3)
    result = sweep(game, "6-6").result
    assert result.totals == (result.stacks[0] + 2, -4, 2, -6)


def test_the_sources_jump_of_one_point():
    game = ending("6-6 4-2 2-1", "1-1 " * 3, "4-4 " * 3, "5-5 " * 3, stacks=(3, 4, 3, 3))
    assert sweep(game, "6-6", "4-2 2-1").result.totals[1] == -4


def test_the_sources_jump_of_three_points():
    game = ending("3-3 3-3 4-2 2-1", "1-1 " * 4, "4-4 " * 4, "5-5 " * 4, stacks=(3, 1, 4, 4))
    result = sweep(game, "3-3 3-3", "4-2 2-1").result
    assert result.totals[1] == -30
    assert result.payments[0].working == "5 (1 stack, 5 short of 6) × 6 (jump of 3 points)"


@pytest.mark.parametrize(
    ("leads", "point"), [(["3-3 " * 4, "4-2 2-1", "4-2 2-1"], "3-3"), (["4-2 4-2 2-1 2-1"], "2-1")]
)
def test_the_longest_jump_multiplies_by_twelve(leads, point):
    size = len(tg.tiles(" ".join(leads)))
    others = [
        (f"{one} " * 4 + f"{two} " * 4).split()[:size] for one, two in (("1-1", "6-5"), ("4-4", "6-4"), ("5-5", "6-1"))
    ]
    game = ending(" ".join(leads), *others, stacks=(11 - size, 5, 0, 0), point=point)
    assert sweep(game, *leads).result.totals[1] == -12


@pytest.mark.parametrize(
    ("leads", "factor", "earned"),
    [(["6-6", "3-3", "4-2 2-1"], 4, 0), (["6-6 6-6", "3-3 3-3"], 4, 0), (["3-3", "6-6", "4-2 2-1"], 2, 1)],
)
def test_a_jump_counts_the_closing_points_which_earn_no_chips(leads, factor, earned):
    game = ending(" ".join(leads), "1-1 " * 4, "4-4 " * 4, "5-5 " * 4, stacks=(1, 4, 7, 0))
    result = sweep(game, *leads).result
    assert result.finish == "jump"
    assert result.totals[1:] == (-2 * factor - earned, factor, -6 * factor - earned)


@pytest.mark.parametrize(("chips", "totals"), [(None, (150, -50, -50, -50)), ((10, 70, 5, 115), (190, -70, -5, -115))])
def test_a_big_slam_takes_every_chip(chips, totals):
    result = sweep(ending("6-6", "1-1", "4-4", "5-5", stacks=(15, 0, 0, 0), chips=chips), "6-6").result
    assert (result.ending, result.totals) == ("big slam", totals)


def test_a_match_starts_on_fifty_and_ends_when_someone_has_nothing():
    match = tg.Match(3, "bagchen")
    bot = tg.bots.named("greedy", seed=1)
    assert match.chips == (50,) * 4
    while not match.is_over:
        assert min(match.chips) > 0
        game = match.next_hand() if match.game.is_over else match.game
        while not game.is_over:
            game.apply(bot(game.view(game.to_play)))
    assert min(match.chips) <= 0 and sum(match.chips) == 200


def test_a_hand_with_no_chief_or_minister_may_demand_a_redeal():
    game = dealt(WEAK, throws="5-1")
    game.apply(tg.Move("redeal"))
    assert (game.result.ending, game.result.totals, game.result.next_banker) == ("redeal", (0,) * 4, 0)


@pytest.mark.parametrize("strong", ["6-6", "1-1", "6-3", "5-4", "6-2", "5-3"])
def test_any_chief_or_minister_forbids_a_redeal(strong):
    assert refusal(dealt(WEAK.replace("6-1", strong, 1), throws="5-1"), "redeal") == "opening"


@pytest.mark.parametrize(("point", "next_rank"), [("6-6", "4-4"), ("1-1", "4-4"), ("6-3", "4-3"), ("5-3", "5-2")])
def test_for_a_redeal_the_next_rank_stands_in_for_the_point(point, next_rank):
    assert tg.Move("redeal") in dealt(WEAK.replace("4-4", point), throws=point).legal_moves()
    assert tg.Move("redeal") not in dealt(WEAK.replace("4-4", next_rank), throws=point).legal_moves()


@pytest.mark.parametrize(("point", "shown"), [("3-3", "6-6 6-6 6-6 6-6"), ("6-6", "")])
def test_four_sky_chiefs_are_shown_unless_they_are_point_tiles(point, shown):
    assert passes(dealt("6-6 " * 4, throws=point)).view(2).shown[0] == tg.tiles(shown)


def seeking(throws):
    """East, with a lone mother, has sought a son. South has none; West and North have one each."""
    game = dealt("4-2 6-3 5-1 5-1 4-4", NO_MOTHER_OR_SON, "2-1 6-2", "2-1 4-2", throws=throws)
    game.apply(tg.Move("seek", "4-2"))
    return game


def test_any_holder_of_a_mother_or_son_may_seek_unless_they_are_point_tiles():
    assert {tg.Move("seek", "4-2"), tg.Move("seek", "2-1")} < set(dealt("4-2 2-1", "4-2 2-1").legal_moves())
    assert refusal(dealt("4-2", "4-2 2-1 2-1", throws="2-1"), "seek", "4-2") == "opening"
    assert refusal(dealt("2-1", "4-2 4-2 2-1"), "seek", "4-2") == "opening"


def test_holders_are_asked_in_playing_order_and_may_keep_quiet():
    game = seeking("3-3")
    assert refusal(game, "answer", "2-1") == "opening"
    assert tg.Move("answer", "2-1") in passes(game, 1).legal_moves()
    assert tg.Move("answer", "2-1") in passes(game, 1).legal_moves()
    assert passes(game, 1).hands == game.start.hands and not game.bonuses


def answered(throws):
    game = passes(seeking(throws), 1)
    game.apply(tg.Move("answer", "2-1"))
    return game


def test_the_higher_of_one_die_each_takes_the_pair_and_no_chip_is_paid():
    # The point; a tie; East 5 against West 2; then West names a point tile, a mother, a son, and a tile that is held.
    game = answered("5-1  4-4 4-4  5-5 2-2  5-1 4-2 2-1 6-3")
    assert game.view(1).swaps == ((2, 0, tg.tile("2-1")), (0, 2, tg.tile("6-3")))
    assert [len(hand) for hand in game.hands] == [16] * 4
    assert "East throw 4\nWest throw 4\nEast throw 5\nWest throw 2\nWest throw 5-1\n" in game.to_record()
    assert tg.Game.from_record(game.to_record()).hands == game.hands
    player = tg.bots.named("greedy", seed=0)
    while not game.is_over:
        game.apply(player(game.view(game.to_play)) if game.tricks or game.trick else game.legal_moves()[0])
    assert {payment.kind for payment in game.result.payments} <= {"bonus", "debt", "surplus"}


def test_the_seeker_may_lose_the_throw():
    assert answered("5-1  2-2 5-5  6-2").view(1).swaps == ((0, 2, tg.tile("4-2")), (2, 0, tg.tile("6-2")))


@pytest.mark.parametrize(
    ("held", "throws", "taken"),
    [("6-3", "5-4", "6-3"), ("6-3 5-4", "5-4", "5-4"), ("5-5", "2-2 5-5", "5-5")],
)
def test_an_equal_earth_tile_serves_only_if_the_very_one_is_lacking(held, throws, taken):
    east = ["4-2", *held.split(), *("6-6 1-1 4-4 3-1 " * 4).split()][:16]
    game = dealt(" ".join(east), "2-1", throws=f"5-1  5-5 2-2  {throws}")
    game.apply(tg.Move("seek", "4-2")), game.apply(tg.Move("answer", "2-1"))
    assert game.view(2).swaps[-1] == (0, 1, tg.tile(taken))


def test_one_die_is_fair():
    games = [tg.Game.deal(seed, "bagchen") for seed in range(400)]
    for game in games:
        while game.legal_moves()[0] == PASS:
            game.apply(game.legal_moves()[-1] if game.legal_moves()[-1].verb != "redeal" else PASS)
    dice = Counter(str(play.tiles) for game in games for play in game.opening if len(str(play.tiles)) == 1)
    assert sorted(dice) == list("123456") and max(dice.values()) < 1.3 * min(dice.values())


def test_a_redeal_is_judged_on_the_hand_as_dealt():
    game = dealt("4-2 6-6", WEAK.replace("6-1", "2-1", 1), "4-2 2-1", throws="5-1  5-5 2-2  6-6")
    game.apply(tg.Move("seek", "4-2")), game.apply(tg.Move("answer", "2-1"))
    assert tg.tile("6-6") in game.hands[1] and tg.Move("redeal") in game.legal_moves()


def charity(verb):
    game = ending("6-6 6-5", "3-3 2-1", "5-1 6-3", "1-1 4-1", stacks=(5, 3, 3, 3))
    game.apply(tg.Move(verb, "6-6"))
    return game


def test_a_charity_tile_is_hidden_and_any_tile_of_the_suit_named_beats_it():
    game = charity("charity-sky")
    assert not game.view(1).trick.plays[0].tiles
    assert refusal(game, "play", "2-1") == "wrong-suit"
    assert refusal(game, "play", "3-3") == "point"
    game.discard("2-1"), game.play("5-1"), game.play("1-1")
    assert game.tricks[0].winner == 3


def test_with_no_suit_named_any_tile_takes_charity_and_is_overtaken_only_as_usual():
    game = charity("charity")
    game.play("2-1"), game.play("6-3")
    assert refusal(game, "play", "1-1") == "wrong-suit"


def test_the_leader_keeps_charity_that_nobody_takes():
    game = charity("charity-earth")
    game.discard("2-1"), game.discard("6-3"), game.discard("4-1")
    assert game.stacks == (6, 3, 3, 3)


def test_a_lead_that_the_passport_forbids_is_told_why():
    game = tg.Game(["66 64", "61 61", "51 51", "65 65"], rules="bagchen", stacks=[6, 4, 2, 2], throws="5-5")
    with pytest.raises(tg.IllegalMove, match="has a passport, and from this hand must lead something unbeatable"):
        game.play("6-4")
