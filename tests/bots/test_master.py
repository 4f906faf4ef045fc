"""The master: it sees only its view, knows every legal move, and its values come true."""

import pickle
import zlib
from io import BytesIO
from random import Random
from statistics import mean

import pytest

import tiengow as tg
from tiengow import Move, bots
from tiengow.bots.master import network
from tiengow.bots.master.features import HEEDED
from tiengow.core.rules import OPTIONS

MASTER = bots.named("master")
RULES = ["hong-kong", "hong-kong-full", "basic", "starter", "hong-kong, must beat"]


def positions(rules, seeds, bot="greedy", term=1):
    for seed in seeds:
        game = bots.play_out(tg.Game.deal(seed, rules, term=term), bot)
        yield from (game.copy(index) for index in range(len(game.history)))


def house_rules(seed):
    rng = Random(seed)
    usual = {name: spec.answers for name, spec in OPTIONS.items() if name in (*HEEDED, "banker_streak")}
    return tg.Rules(**{name: rng.choice(answers) for name, answers in usual.items()})


@pytest.mark.parametrize("rules", RULES)
def test_hidden_tiles_cannot_change_its_move_or_its_values(rules):
    different = 0
    for game in positions(rules, range(3)):
        view = game.view(game.to_play)
        other = bots.sample(view, 1)
        different += other.hands != game.hands
        assert MASTER(other.view(view.seat)) == MASTER(view)
        assert bots.hint(other.view(view.seat)) == bots.hint(view)
    assert different > 40


@pytest.mark.parametrize("rules", [*RULES, *map(house_rules, range(10))], ids=str)
@pytest.mark.parametrize("term", [1, 1000])
def test_every_legal_move_is_valued_and_the_best_is_the_masters(rules, term):
    for game in positions(rules, [3], term=term):
        view = game.view(game.to_play)
        hint = bots.hint(view)
        assert sorted(option.move for option in hint.options) == sorted(view.legal_moves())
        assert all(0 <= option.chance <= 1 and option.value <= hint.value for option in hint.options)
        assert hint.move == MASTER(view)


@pytest.mark.parametrize("seed", range(10))
def test_beyond_the_usual_values_it_still_plays_and_every_legal_move_is_searched(seed):
    for game in positions(house_rules(seed).replace(empty_hand=7 + 10 * seed), [3]):
        view = game.view(game.to_play)
        hint = bots.hint(view, samples=1)
        assert sorted(option.move for option in hint.options) == sorted(view.legal_moves())
        assert all(option.value <= hint.value for option in hint.options)
        assert MASTER(view) in view.legal_moves()


def test_a_seed_changes_nothing():
    view = tg.Game.deal(5, banker=0).view(0)
    assert bots.hint(view, 1) == bots.hint(view, 2, samples=3)
    assert bots.named("master", 1)(view) == bots.named("master", 2)(view)


def test_its_moves_are_the_same_on_every_python():
    records = "".join(bots.play_out(tg.Game.deal(seed, rules)).to_record() for rules in RULES for seed in range(8))
    assert zlib.crc32(records.encode()) == 121074535


def test_packed_rows_give_the_plain_sums():
    rng = Random(1)
    weights = [[rng.randint(-127, 127) for _ in range(5)] for _ in range(7)]
    inputs = [rng.choice((0, rng.randrange(90_000))) for _ in range(7)]
    layer = network.Layer(BytesIO(bytes(weight % 256 for row in weights for weight in row)), 7, 5)
    plain = [sum(row[out] * unit for row, unit in zip(weights, inputs, strict=True)) for out in range(5)]
    assert min(plain) < 0 < max(plain) and list(layer.signed(layer.total(inputs))) == plain
    assert list(layer.rectified(layer.total(inputs), 2)) == [max(number, 0) >> 2 for number in plain]


def test_its_weights_are_small_and_their_loss_is_named(monkeypatch, tmp_path):
    assert network.WEIGHTS.stat().st_size < 300_000
    monkeypatch.setattr(network, "WEIGHTS", tmp_path / "weights.zip")
    network.network.cache_clear()
    with pytest.raises(tg.TienGowError, match="could not be loaded"):
        MASTER(tg.Game.deal(5, banker=0).view(0))


def test_a_value_that_is_called_certain_comes_true_however_the_hidden_tiles_lie():
    early = 0
    for game in positions("hong-kong-full", range(25), "master", term=2):
        view = game.view(game.to_play)
        for option in bots.hint(view).options:
            if not option.error:
                early += option.move.tiles != view.hand
                seats = ["master" if seat == view.seat else "greedy" for seat in range(4)]
                result = bots.play_out(bots.sample(view, 0).after(option.move), seats).result
                assert (option.value, option.chance) == (result.totals[view.seat], result.winner == view.seat)
    assert early > 5


def test_a_discard_that_leads_to_early_death_has_no_chance_and_any_will_do():
    game = tg.Game(["6-3 2-2", "6-6 5-4", "6-5 6-4", "6-1 5-1"], stacks=[2, 0, 2, 2])
    game.play("6-3")
    one, other = bots.hint(game.view(1)).options
    assert (one.value, one.chance, other.chance) == (other.value, 0, 0)


def test_tiles_of_equal_rank_are_worth_the_same_and_called_close():
    game = tg.Game(["6-6 5-1 6-1", "5-2 4-3 2-2", "3-3 6-2 2-2", "6-1 6-4 4-1"], stacks=[2, 1, 1, 1])
    game.play("6-6")
    hint = bots.hint(game.view(1), among=[Move("discard", "5-2"), Move("discard", "4-3")])
    assert hint.close == [hint.options[1].move] and hint.cost(hint.close[0]) == 0
    assert not hint.is_mistake(hint.close[0])


def test_an_option_keeps_its_chance_in_a_pickle():
    options = bots.hint(tg.Game.deal(5, banker=0).view(0)).options
    assert pickle.loads(pickle.dumps(options))[0].chance == options[0].chance


def test_it_finds_no_mistake_in_its_own_play():
    assert not any(bots.review(bots.play_out(tg.Game.deal(seed)), seed % 4) for seed in range(8))


def test_in_another_game_it_is_the_expert():
    view = tg.Game.deal(1, "bone-tiles", banker=0).view(0)
    assert bots.named("master", 4)(view) == bots.named("expert", 4)(view)
    assert bots.hint(view, samples=16).chance is None


@pytest.mark.slow
def test_what_it_tells_the_banker_is_what_the_banker_then_makes():
    games = [tg.Game.deal(f"calibration {seed}", banker=0) for seed in range(400)]
    hints = [bots.hint(game.view(0)) for game in games]
    results = [bots.play_out(game).result for game in games]
    assert 0 < mean(hint.value for hint in hints) < 3
    assert 0 in bots.estimate(hint.value - result.totals[0] for hint, result in zip(hints, results, strict=True))
    assert 0 in bots.estimate(hint.chance - (result.winner == 0) for hint, result in zip(hints, results, strict=True))


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES)
def test_it_beats_a_table_of_counters(rules):
    assert bots.arena("master", "counter", hands=400, rules=rules, processes=1).interval[0] > 0
