"""The named bots: legal everywhere, true to their descriptions, and the same on every computer."""

import pickle

import pytest

import tiengow as tg
from tiengow import Move, bots

RULES = [*tg.Rules.names(), "must_beat=yes", "pan-1610, players=2", "pan-1610, players=3, heaven_beats_nine=yes"]


def bot(name, seed=0):
    return bots.named(name, seed, **({"samples": 4} if name == "expert" else {}))


def holding(hand, lead=None, rules=None):
    """The view of a seat with this hand, on lead or following the banker's lead."""
    mine = tg.tiles(hand)
    led = tg.tiles(lead or ())
    rest = list(tg.SET)
    for tile in (*mine, *led):
        rest.remove(tile)
    rest = [*led, *rest]
    game = tg.Game([rest[:8], mine, rest[8:16], rest[16:]], banker=0 if lead else 1, rules=rules)
    if lead:
        game.play(lead)
    return game.view(1)


@pytest.mark.parametrize("rules", RULES)
def test_every_bot_plays_every_game_legally(rules):
    for seed in range(len(bots.NAMES)):
        game = tg.Game.deal(seed, rules)
        while not game.is_over:
            view = game.view(game.to_play)
            move = bot(bots.NAMES[(seed + view.seat) % len(bots.NAMES)], seed)(view)
            assert move in view.legal_moves()
            game.apply(move)


@pytest.mark.parametrize("name", bots.NAMES)
def test_bots_play_an_ending(name):
    game = tg.Game(["6-6 2-1", "1-1 4-2", "5-5 6-3", "6-1 6-1"], stacks=[0, 4, 2, 0], leader=2)
    while not game.is_over:
        game.apply(bot(name)(game.view(game.to_play)))
    assert sum(game.result.stacks) == 8


@pytest.mark.parametrize(
    ("hand", "lead", "expected"),
    [
        ("6-6 1-1 5-5 6-4 6-3 5-2 4-2 2-1", None, "play 4-2 2-1"),
        ("4-4 4-4 5-2 4-3 5-1 6-1 6-6 6-3", None, "play 4-4 4-4 5-2 4-3"),
        ("6-6 6-6 1-1 5-5 6-4 6-3 5-2 4-1", None, "play 4-1"),  # a Five beats 1 of 10, and 6-4 beats 4 of 22
        ("6-6 6-6 1-1 5-5 6-1 6-3 5-2 4-1", None, "play 6-1"),
        ("6-6 1-1 5-5 6-4 6-3 5-2 4-1 5-1", "2-2", "play 5-5"),
        ("1-1 4-4 5-5 3-3 6-3 5-2 4-2 2-1", "6-6", "discard 5-2"),
        ("6-6 1-1 1-1 4-4 6-3 5-4 4-2 2-1", "6-2 5-3", "play 6-3 5-4"),
        ("6-6 1-1 1-1 4-4 6-3 5-4 4-2 2-1", "3-1 3-1 4-1", "discard 1-1 1-1 4-4"),
    ],
)
def test_steady_plays_as_described(hand, lead, expected):
    assert str(bot("steady")(holding(hand, lead))) == expected


def test_steady_leads_the_civil_supreme_only_where_it_counts():
    hand = "6-6 1-1 5-5 6-4 6-3 5-2 5-1 5-1"
    assert bot("steady")(holding(hand)) == Move("play", "5-1")
    assert bot("steady")(holding(hand, rules="civil_supreme=yes")) == Move("play", "5-1 5-1")


def test_counter_leads_sure_winners_and_then_sets():
    assert bot("counter")(holding("6-6 4-4 5-5 6-4 6-4 5-2 4-1 5-1")) == Move("play", "6-6")
    assert bot("counter")(holding("1-1 3-3 5-5 6-4 6-4 5-2 4-1 5-1")) == Move("play", "6-4 6-4")


def test_greedy_always_beats_and_random_does_not():
    view = holding("6-6 1-1 5-5 6-4 6-3 5-2 4-1 5-1", "2-2")
    assert {str(bot("greedy", seed)(view)) for seed in range(40)} == {"play 6-6", "play 1-1", "play 5-5"}
    assert {bot("random", seed)(view) for seed in range(150)} == set(view.legal_moves())


def test_expert_keeps_the_supreme_for_the_finish():
    game = tg.Game(["6-6 4-2 2-1", "1-1 4-4 6-3", "5-5 6-2 5-4", "6-1 6-1 3-3"], stacks=[2, 1, 1, 1], leader=0)
    assert bots.named("expert", 0)(game.view(0)) == Move("play", "6-6")


@pytest.mark.slow
def test_expert_beats_greedy():
    assert bots.arena(bots.named("expert", 0, samples=10), "greedy", hands=120, processes=1).interval[0] > 0


@pytest.mark.parametrize("name", bots.NAMES)
def test_a_bot_remembers_nothing_and_survives_pickling(name):
    player = bot(name, "tea")
    views = [tg.Game.deal(seed, banker=0).view(0) for seed in range(6)]
    copy = pickle.loads(pickle.dumps(player))
    assert [player(view) for view in views] == [copy(view) for view in reversed(views)][::-1]


def test_mistakes_are_named():
    with pytest.raises(tg.RulesError, match="Did you mean 'steady'"):
        bots.named("stedy")
    with pytest.raises(tg.RulesError, match="no option 'samples'"):
        bots.named("steady", samples=3)
    with pytest.raises(tg.RulesError, match="samples must be a whole number"):
        bots.named("expert", samples=0)
    with pytest.raises(tg.IllegalMove, match="seat 0 is to play"):
        bot("steady")(tg.Game.deal(1, banker=0).view(1))
    with pytest.raises(tg.NotationError, match="a seat's view"):
        bot("steady")(tg.Game.deal(1))
