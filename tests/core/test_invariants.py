"""What holds for every rule set, under random play."""

import pickle
from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tiengow as tg

RULE_SETS = [
    *map(tg.Rules.named, tg.Rules.names()),
    tg.Rules(must_beat=True, early_death=False, bonus_on_last_trick=True),
    tg.Rules.named("pan-1610", players=2, heaven_beats_nine=True),
    tg.Rules.named("pan-1610", players=3),
]
every_rule_set = pytest.mark.parametrize("rules", RULE_SETS, ids=tg.Rules.to_text)
seeded = settings(max_examples=12, derandomize=True, deadline=None, database=None)
seeds, lengths = st.integers(0, 10**6), st.integers(0, 70)


def played(rules, seed, moves=1000):
    game, rng = tg.Game.deal(seed, rules, term=seed % 3 + 1), Random(seed)
    while not game.is_over and len(game.history) < moves:
        game.apply(rng.choice(game.legal_moves()))
    return game


def views(game):
    return [game.view(seat) for seat in range(game.rules.players)]


@every_rule_set
@seeded
@given(seeds, lengths)
def test_tiles_are_conserved(rules, seed, moves):
    game = played(rules, seed, moves)
    down = [tile for trick in (*game.tricks, game.trick) if trick for play in trick.plays for tile in play.tiles]
    assert Counter(sum(game.hands, ())) + Counter(down) == Counter(sum(game.start.hands, ()))
    assert sum(game.stacks) == sum(trick.size for trick in game.tricks)
    assert game.view(0).hand_sizes == tuple(map(len, game.hands))


@every_rule_set
@seeded
@given(seeds)
def test_payments_sum_to_zero_unless_stacks_are_the_score(rules, seed):
    result = played(rules, seed).result
    assert sum(result.totals) == (0 if rules.family.par else rules.family.hand_size)
    assert all(payment.reason and payment.payer != payment.payee for payment in result.payments)


@every_rule_set
@seeded
@given(seeds, lengths)
def test_records_and_pickles_round_trip(rules, seed, moves):
    game = played(rules, seed, moves)
    for back in (tg.Game.from_record(game.to_record()), pickle.loads(pickle.dumps(game))):
        assert (back.history, back.hands, views(back)) == (game.history, game.hands, views(game))
        assert not game.is_over or back.result == game.result


@every_rule_set
@seeded
@given(seeds, lengths)
def test_undo_restores(rules, seed, moves):
    game = played(rules, seed, moves)
    before = game.to_record(), views(game)
    for move in game.legal_moves()[-3:]:
        game.apply(move)
        assert game.undo() == move
        assert (game.to_record(), views(game)) == before


@every_rule_set
@seeded
@given(seeds, lengths)
def test_exactly_the_legal_moves_are_accepted(rules, seed, moves):
    game = played(rules, seed, moves)
    legal = game.legal_moves()
    assert len(set(legal)) == len(legal) and bool(legal) != game.is_over
    groups = [group for size in range(3) for group in dict.fromkeys(combinations(game.hands[game.to_play or 0], size))]
    for move in (tg.Move(verb, group) for verb in ("play", "discard", *rules.family.verbs) for group in groups[:25]):
        if move not in legal:
            with pytest.raises(tg.IllegalMove):
                game.apply(move)


@pytest.mark.parametrize("rules", [each for each in RULE_SETS if not each.must_beat], ids=tg.Rules.to_text)
@seeded
@given(seeds, lengths)
def test_a_view_ignores_hidden_tiles(rules, seed, moves):
    """Swap a tile that seat 1 holds with one that it discarded, or with one that the last seat holds."""
    game = played(rules, seed, moves)
    if game.is_over or any(play.verb != "pass" for play in game.opening[1:]) or not game.hands[1]:
        return
    hands, history, held = [list(hand) for hand in game.start.hands], list(game.history), game.hands[1][0]
    discards = [at for at, play in enumerate(history) if play.seat == 1 and play.verb == "discard"]
    if discards:
        play = history[discards[0]]
        history[discards[0]] = play._replace(tiles=tg.tiles([held, *play.tiles[1:]]))
    elif rules.players > 2 and game.hands[-1]:
        hands[1][hands[1].index(held)], hands[-1][hands[-1].index(game.hands[-1][0])] = game.hands[-1][0], held
    other = tg.Game(hands, game.banker, game.term, rules, throws=game.point or ())
    try:
        for play in history:
            other.apply(play.move)
    except tg.IllegalMove as error:
        assert error.reason in ("passport", "hand-over")  # the swap changed what a seat was allowed to do
    else:
        assert other.is_over or other.view(0) == game.view(0)
