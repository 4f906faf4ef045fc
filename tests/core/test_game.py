import pytest

import tiengow as tg
from tests.core.scripts import HANDS, ending, refusal, run, unopposed


def test_a_trick_of_pairs_is_two_stacks_and_its_winner_leads():
    game = run(tg.Game(HANDS, banker=1), "2-2 2-2", "x 6-4 5-1", "3-1 3-1", "x 3-3 6-1")
    assert (game.stacks, game.to_play, game.trick) == ((0, 0, 0, 2), 3, None)
    assert (game.tricks[0].leader, game.tricks[0].size, str(game.tricks[0].best)) == (1, 2, "3-1 3-1")


def test_military_pairs_may_be_led_and_beaten():
    game = run(tg.Game(HANDS, banker=3), "4-1 3-2", "6-3 5-4", "-", "-")
    assert game.stacks == (2, 0, 0, 0)


def test_part_of_a_larger_set_may_be_led():
    leads = {str(move.tiles) for move in tg.Game(HANDS).legal_moves()}
    assert len(leads) == 15 and {"6-6", "6-6 5-4", "6-6 6-3 5-4", "6-6 6-6 6-3 5-4"} <= leads


def test_a_player_who_could_win_may_discard_unless_the_rules_say_otherwise():
    game = run(tg.Game(HANDS), "3-3")
    assert [str(move) for move in game.legal_moves()][:2] == ["play 1-1", "discard 1-1"]
    strict = run(tg.Game(HANDS, rules=tg.Rules(must_beat=True)), "3-3")
    assert strict.legal_moves() == [tg.Move("play", "1-1")]
    assert refusal(strict.discard, "6-1") == (
        "must-beat",
        "Under these rules a player who can beat must. Earth (1-1) can.",
    )
    assert run(strict, "1-1", "x 5-1").to_play == 3


@pytest.mark.parametrize(
    ("moves", "move", "reason", "words"),
    [
        ([], tg.Move("play", "1-1"), "not-held", "It is the turn of East (seat 0), who does not hold Earth (1-1)."),
        ([], tg.Move("play", "6-6 3-3 3-3"), "not-held", "who holds only 1 of Long Threes (3-3)"),
        ([], tg.Move("play", "6-6 6-6 5-5 5-5"), "not-a-set", "one family"),
        ([], tg.Move("discard", "6-6"), "must-lead", "East (seat 0) has the lead, and a lead is played face up."),
        ([], tg.Move("charity", "6-6"), "not-a-move", "'charity' is not a way to lead"),
        ([], "6-6", "not-a-move", "'6-6' is not a move"),
        (["6-3"], tg.Move("play", "1-1"), "wrong-suit", "One suit never beats the other"),
        (["6-1"], tg.Move("play", "6-1"), "equal-rank", "earlier play stands"),
        (["6-1"], tg.Move("discard", "2-2 2-2"), "wrong-count", "everyone gives 1, not 2"),
        (["6-1"], tg.Move("discard"), "wrong-count", "not 0"),
        (["6-1"], tg.Move("pass", "2-2"), "not-a-move", "'play' and 'discard'"),
        (["6-1", "1-1"], tg.Move("play", "4-4"), "counting-pips", "below Earth"),
    ],
)
def test_a_refusal_names_the_rule_and_changes_nothing(moves, move, reason, words):
    game = run(tg.Game(HANDS), *moves)
    before = game.to_record(), game.hands, game.view(0)
    found, text = refusal(game.apply, move)
    assert found == reason and words in text
    assert (game.to_record(), game.hands, game.view(0)) == before


def test_a_move_out_of_turn():
    game = tg.Game(HANDS, names=["Ann", "Bo", "", "Di"])
    expected = ("out-of-turn", "It is the turn of Ann (seat 0), not of West (seat 2).")
    assert refusal(game.play, "4-4", seat=2) == refusal(game.discard, "4-4", seat=2) == expected
    game.play("6-6", seat=0)
    assert game.history == (tg.Play(0, "play", tg.tiles("6-6")),)


def test_a_player_with_no_stack_cannot_win_the_last_single():
    game = run(ending("2-2/6-6/1-1/5-1", [4, 0, 1, 2]), "2-2")
    assert game.legal_moves() == [tg.Move("discard", "6-6")]
    reason, text = refusal(game.play, "6-6")
    assert reason == "early-death" and "no stack cannot win a last trick of one tile" in text
    assert run(game, "-", "1-1", "-").result.winner == 2


def test_early_death_can_be_turned_off_and_outranks_must_beat():
    assert run(ending("2-2/6-6/1-1/5-1", [4, 0, 1, 2], early_death=False), "2-2", "6-6", "-", "-").result.winner == 1
    assert run(ending("2-2/6-6/1-1/5-1", [4, 0, 1, 2], must_beat=True), "2-2", "x 6-6").to_play == 2


def test_a_player_with_no_stack_may_win_a_last_pair_or_the_single_before_last():
    hands = "2-2 2-2/6-6 6-6/1-1 5-5/5-1 2-1"
    assert run(ending(hands, [6, 0, 0, 0]), "2-2 2-2", "6-6 6-6", "-", "-").result.stacks == (6, 2, 0, 0)
    assert run(ending(hands, [6, 0, 0, 0]), "2-2", "6-6", "-", "-").stacks == (6, 1, 0, 0)


def test_before_and_after_the_hand():
    game = ending("2-2/6-6/1-1/5-1", [4, 0, 1, 2])
    assert refusal(game.undo)[0] == "nothing-to-undo"
    assert refusal(lambda: game.result) == ("not-over", "There is no result yet: East (seat 0) is to play.")
    assert repr(game) == "<Game: hong-kong; stacks (4, 0, 1, 2); East (seat 0) to play>"
    unopposed(game, "2-2")
    assert (game.is_over, game.to_play, game.legal_moves(), game.result.winner) == (True, None, [], 0)
    assert repr(game).endswith("over>")
    assert refusal(game.play, "2-2")[0] == refusal(game.view, game.to_play)[0] == "hand-over"
    assert game.undo() == tg.Move("discard", "5-1")
    assert game.undo() == tg.Move("discard", "1-1")
    assert run(game, "1-1", "-").result.winner == 2


def test_a_discard_is_seen_only_by_its_maker():
    game = run(tg.Game(HANDS), "5-5", "x 1-1", "4-4", "x 2-1", "5-1", "x 4-2")
    assert [str(play.tiles) for play in game.view(0).plays] == ["5-5", "", "4-4", "", "5-1", ""]
    assert [str(play.tiles) for play in game.view(3).plays] == ["5-5", "", "4-4", "2-1", "5-1", "4-2"]
    assert game.view(0).unseen.count(tg.tile("1-1")) == 2 and len(game.view(0).unseen) == 22
    assert game.view(0).hand_sizes == (7, 7, 6, 6)
    assert "Earth" not in game.view(0)._repr_html_() and "1-1" not in repr(game.view(0))
    assert game.view(0).legal_moves() == game.legal_moves() and game.view(1).legal_moves() == []


def test_a_view_knows_what_could_still_beat_a_lead():
    view = tg.Game(HANDS).view(0)
    assert [str(each) for each in view.threats(tg.combination("5-5 5-5"))] == ["1-1 1-1", "4-4 4-4", "3-1 3-1"]
    assert tg.Game(HANDS).view(0).threats(tg.combination("1-1")) == []


def test_a_copy_is_separate():
    game = run(tg.Game(HANDS), "5-5", "1-1")
    assert game.copy() == game != game.copy(1) == run(tg.Game(HANDS), "5-5")
    run(game.copy(), "-")
    assert len(game.history) == 2 and game != "a game"


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"hands": [HANDS[0].replace("6-1", "6-6"), *HANDS[1:]]}, r"Heaven \(6-6\) appears 3 times"),
        ({"hands": [HANDS[0], HANDS[1][4:], *HANDS[2:]]}, r"South \(seat 1\) has 7 tiles, but a hand has 8"),
        ({"hands": HANDS[:3]}, "give 4 hands, not 3"),
        ({"hands": HANDS[0]}, "as a list"),
        ({"banker": 4}, "banker's seat must be a whole number from 0 to 3"),
        ({"banker": True}, "banker's seat"),
        ({"term": 0}, "term must be"),
        ({"leader": 2}, "is not the banker"),
        ({"stacks": [1, 0, 0, 0]}, "a hand has 7 once 1 stack"),
        ({"stacks": [4, 4, 0, 0]}, "leaves nothing"),
        ({"chips": [5, 5, 5, 5]}, "not played for chips"),
        ({"names": ["x" * 41, "", "", ""]}, "up to 40 characters"),
        ({"rules": 3}, "rules must be a Rules"),
    ],
)
def test_a_bad_deal_names_its_cause(changes, words):
    with pytest.raises(tg.TienGowError, match=words):
        tg.Game(**{"hands": HANDS, **changes})


def test_a_seed_gives_the_same_deal_for_ever():
    game = tg.Game.deal(seed=7)
    assert (game.banker, str(game.hands[0])) == (2, "3-1 3-1 6-4 6-1 5-1 6-3 6-2 3-2")
    assert tg.Game.deal(" 7 ") == game != tg.Game.deal(-7)
    assert tg.Game.deal("Lantern") == tg.Game.deal("lantern")
    assert str(tg.Game.deal("lantern").hands[0]) == "6-6 4-4 3-1 3-3 3-3 2-2 4-1 3-2"
    assert tg.Game.deal(7, banker=1).hands == game.hands


def test_a_deal_keeps_what_it_is_told():
    game = tg.Game.deal(1, "bagchen", banker=2, term=3, names=["a", "b", "c", "d"], chips=[1, 2, 3, 4])
    assert (game.banker, game.term, game.names, game.start.chips) == (2, 3, ("a", "b", "c", "d"), (1, 2, 3, 4))
    view = game.view(1)
    assert (view.seat, view.banker, view.term, view.chips, view.point) == (1, 2, 3, (1, 2, 3, 4), game.point)


def test_any_seat_may_bank_and_tiles_are_not_drawn_twice():
    games = [tg.Game.deal(seed) for seed in range(40)]
    assert {game.banker for game in games} == {0, 1, 2, 3}
    assert all(sorted(tile for hand in game.hands for tile in hand) == list(tg.SET) for game in games)


def test_choices_before_play_are_checked_and_undone_like_moves():
    game = tg.Game.deal(1, "bagchen", banker=0)
    reason, text = refusal(game.apply, tg.Move("answer", "4-2"))
    assert reason == "opening" and text.startswith("Only a player who holds the tile being sought may answer. Before")
    assert refusal(game.play, "6-6")[1].startswith("Before the first lead, East (seat 0) may pass")
    for _ in range(4):
        game.apply(tg.Move("pass"))
    two = tg.Move("charity", game.hands[0][:2])
    assert refusal(game.apply, two) == ("wrong-count", "A face-down lead is one tile, not 2.")
    assert (game.undo(), game.to_play) == (tg.Move("pass"), 3)


def test_a_refusal_names_the_tile_that_is_lacking_and_not_one_that_is_held():
    game = tg.Game(["6-6 6-2", "1-1 1-1", "4-4 4-4", "5-5 5-5"], stacks=[6, 0, 0, 0])
    with pytest.raises(tg.IllegalMove, match=r"does not hold Nine \(6-3\)"):
        game.play("6-6 6-3")


def test_a_deal_is_in_the_bankers_first_term_unless_told_otherwise():
    assert (tg.Game.deal(1).term, tg.Game.deal(1, term=3).term) == (1, 3)
