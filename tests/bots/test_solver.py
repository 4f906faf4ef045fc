"""The solver agrees with brute force through the public Game, and never guesses."""

from random import Random

import pytest

import tiengow as tg
from tiengow.bots import solve

RULES = [
    tg.Rules(),
    tg.Rules(early_death=False),
    tg.Rules(must_beat=True),
    tg.Rules(civil_supreme=True),
    tg.Rules(must_beat=True, civil_supreme=True),
    tg.Rules.named("starter"),
]
RICH_IN_SETS = tg.tiles("6-6 6-6 1-1 1-1 6-1 6-1 5-1 5-1 6-3 5-4 6-2 5-3 4-2 2-1 4-4 5-2")


def ending(rng, size, rules):
    wall = rng.sample(rng.choice([tg.SET, RICH_IN_SETS]) if size <= 4 else tg.SET, 4 * size)
    winners = rng.choices(range(4), k=8 - size)
    hands = [wall[seat::4] for seat in range(4)]
    return tg.Game(hands, rules=rules, stacks=[winners.count(seat) for seat in range(4)], leader=winners[0])


def brute_force(game, seat, known):
    """Every legal move is tried. A position is remembered whole, so nothing is merged or pruned."""
    if game.is_over:
        return game.result.winner == seat
    trick = game.trick and (game.trick.lead, game.trick.best, game.trick.winner)
    key = game.hands, game.stacks, game.to_play, trick
    if key not in known:
        choose = any if game.to_play == seat else all
        known[key] = choose(brute_force(game.after(move), seat, known) for move in game.legal_moves())
    return known[key]


def check(game, seat):
    known = {}
    expected = {move: brute_force(game.after(move), seat, known) for move in game.legal_moves()}
    solution = solve(game, seat)
    assert solution.values == {move: "win" if won else "loss" for move, won in expected.items()}, game.to_record()
    assert (solution.value == "win") == brute_force(game, seat, known)
    return set(solution.values.values())


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES, ids=tg.Rules.to_text)
def test_every_move_has_the_value_that_brute_force_gives(rules):
    rng = Random(rules.to_text())
    close_calls = 0
    for size in [1] * 5 + [2] * 25 + [3] * 15:
        game = ending(rng, size, rules)
        for _ in range(rng.randrange(4)):
            game.apply(rng.choice(game.legal_moves()))
        close_calls += sum(len(check(game, seat)) == 2 for seat in range(4))
    assert close_calls >= 5


@pytest.mark.slow
def test_following_the_solver_wins_the_hand_whatever_the_others_do():
    rng = Random(1)
    wins = 0
    while wins < 15:
        game = ending(rng, 5, tg.Rules())
        seat = game.to_play
        if solve(game).value == "win":
            wins += 1
            while not game.is_over:
                game.apply(rng.choice(solve(game).winning_moves if game.to_play == seat else game.legal_moves()))
            assert game.result.winner == seat


def test_a_small_budget_leaves_moves_unknown_and_never_wrong():
    game = ending(Random(3), 5, tg.Rules())
    truth = solve(game)
    assert solve(game, budget=1).value == "unknown"
    assert "budget ran out" in repr(solve(game, budget=1))
    for budget in range(1, truth.positions, truth.positions // 20):
        partial = solve(game, budget=budget)
        assert partial.positions <= budget
        assert all(value in (truth.values[move], "unknown") for move, value in partial.values.items())


def test_it_states_its_question_and_leaves_the_game_alone():
    game = tg.Game.deal(seed=2)
    record = game.to_record()
    solution = solve(game, 2)
    assert "can West force the last trick" in repr(solution)
    assert list(solution.values) == game.legal_moves()
    assert game.to_record() == record


def test_a_finished_hand_is_a_win_only_for_its_winner():
    game = tg.Game.deal(seed=1)
    while not game.is_over:
        game.apply(game.legal_moves()[0])
    assert [seat for seat in range(4) if solve(game, seat).value == "win"] == [game.result.winner]
    with pytest.raises(tg.IllegalMove, match="Name a seat"):
        solve(game)


@pytest.mark.parametrize("name", ["pan-1610", "bone-tiles", "daaluu", "bagchen"])
def test_a_game_that_the_question_does_not_fit_is_refused_by_name(name):
    game = tg.Game.deal(seed=1, rules=name)
    with pytest.raises(tg.RulesError, match=game.rules.variant_spec.title):
        solve(game, 0)


def test_bad_arguments_are_named():
    game = tg.Game.deal(seed=1)
    for arguments, cause in [((game, 4), "seat"), ((game, 0, 0), "budget"), ((game.view(0), 0), "needs a Game")]:
        with pytest.raises(tg.RulesError, match=cause):
            solve(*arguments)
