"""What holds for every rule set, under random play."""

import pickle
from collections import Counter
from itertools import combinations, islice
from random import Random
from typing import NamedTuple

import pytest
from hypothesis import assume, given, settings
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
seeds = st.integers(0, 10**6)
lengths = st.integers(0, 70)


def played(rules, seed, moves=1000):
    game = tg.Game.deal(seed, rules, term=seed % 3 + 1)
    rng = Random(seed)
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
    assert sum(result.totals) == (0 if rules.variant_spec.par else rules.variant_spec.hand_size)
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
    for move in (
        tg.Move(verb, group) for verb in ("play", "discard", *rules.variant_spec.verbs) for group in groups[:25]
    ):
        if move not in legal:
            with pytest.raises(tg.IllegalMove):
                game.apply(move)


class Hidden(NamedTuple):
    """A tile that a seat cannot see. It has no holder if undealt, and a place in the history if discarded."""

    tile: tg.Tile
    holder: int | None = None
    discarded_at: int | None = None


def hidden_from(game, seat):
    dealt = Counter(sum(game.start.hands, ()))
    found = [Hidden(tile) for tile in Counter(game.ranking.full_set) - dealt]
    found += [Hidden(tile, holder) for holder, hand in enumerate(game.hands) for tile in hand]
    for at, play in enumerate(game.history):
        if play.verb == "discard":
            found += [Hidden(tile, play.seat, at) for tile in play.tiles]
    # After its first throw, Bagchen's opening tells everyone who has or lacks the faces that it names.
    told = {tile for play in game.opening[1:] for tile in play.tiles}
    if told:
        told |= set(tg.tiles("4-2 2-1"))
    return [each for each in dict.fromkeys(found) if each.holder != seat and each.tile not in told]


def replaced(tiles, old, new):
    rest = list(tiles)
    rest.remove(old)
    return tg.tiles([*rest, new])


def exchanged(game, one, other):
    """The same play with two hidden tiles in each other's places; None if the table would have known."""
    hands = list(game.start.hands)
    moves = [play.move for play in game.history]
    for old, new in ((one, other), (other, one)):
        if old.holder is not None:
            hands[old.holder] = replaced(hands[old.holder], old.tile, new.tile)
        if (at := old.discarded_at) is not None:
            moves[at] = tg.Move("discard", replaced(moves[at].tiles, old.tile, new.tile))
    heaven = tg.tile("6-6")
    if heaven in (one.tile, other.tile) and any(hand.count(heaven) == 4 for hand in (*hands, *game.start.hands)):
        return None  # Bagchen shows four chiefs
    throws = [play.tiles[0] for play in game.opening if play.verb == "throw"]
    throws += [laid.throw for laid in game.open_hands if laid.throw]
    twin = tg.Game(hands, game.banker, game.term, game.rules, throws=throws)
    if twin.is_over:
        return None  # an instant win
    try:
        for move in moves:
            twin.apply(move)
    except tg.IllegalMove as error:
        assert error.reason in ("passport", "must-beat")  # only these depend on the rest of a hand
        return None
    # Bagchen's last resort shows a hand, and its search gives an equal tile only for want of the very one.
    is_alike = twin.open_hands == game.open_hands and twin.view(0).swaps == game.view(0).swaps
    return twin if is_alike else None


@st.composite
def lookalikes(draw, rules):
    """A position, a seat, and one to three other positions that differ only in what that seat cannot see."""
    seed = draw(seeds)
    seat = draw(st.integers(0, rules.players - 1))
    whole = played(rules, seed)
    rng = Random(seed)
    assume(whole.tricks)
    game = whole.copy(rng.randint(0, len(whole.history)))
    pairs = [
        (one, other)
        for one, other in combinations(hidden_from(game, seat), 2)
        if one.tile != other.tile and (one.holder, one.discarded_at) != (other.holder, other.discarded_at)
    ]
    rng.shuffle(pairs)
    twins = list(islice(filter(None, (exchanged(game, *pair) for pair in pairs)), 3))
    assume(twins)  # Hypothesis draws again, so every example that counts reaches the assertions
    return game, seat, twins


@every_rule_set
@settings(seeded, max_examples=30)
@given(st.data())
def test_a_view_ignores_hidden_tiles(rules, data):
    game, seat, twins = data.draw(lookalikes(rules))
    for twin in twins:
        assert (twin.hands, twin.history) != (game.hands, game.history)
        assert twin.view(seat) == game.view(seat)
