"""An argument of the wrong type is refused by name."""

import inspect

import pytest

import tiengow as tg
from tiengow import bots

GAME = tg.Game(["4-2 2-1", "1-1 6-3", "5-5 6-2", "6-1 6-1"], stacks=[2, 2, 1, 1], leader=0)
VIEW = GAME.view(0)
MOVE = GAME.legal_moves()[0]
BEST = bots.BestPlay(GAME, 0)
CALLS = {
    bots.hint: {"view": VIEW},
    bots.review: {"game": GAME.after(MOVE), "seat": 0},
    bots.decisions: {"game": GAME, "seat": 0},
    bots.review_move: {"game": GAME.after(MOVE), "index": 0},
    bots.sample: {"view": VIEW},
    bots.solve: {"game": GAME},
    bots.estimate: {"values": [1, 2]},
    bots.simulate: {"hands": 2},
    bots.arena: {"bot": "steady", "hands": 2},
    bots.league: {"entrants": ["steady", "greedy"], "hands": 2},
    bots.BestPlay: {"game": GAME, "seat": 0},
    BEST.wins: {"game": GAME, "move": MOVE},
    bots.Estimate(0, 0, 0, 2).__contains__: {},
    **{method: {"game": GAME} for method in (BEST.best, BEST.winning, BEST.losing, BEST.played_out)},
}


@pytest.mark.parametrize(
    ("call", "argument"), [(call, argument) for call in CALLS for argument in inspect.signature(call).parameters]
)
def test_a_wrong_type_is_named(call, argument):
    with pytest.raises(tg.TienGowError, match=f"(?i){argument}"):
        call(**{**CALLS[call], argument: object()})


@pytest.mark.parametrize("among", [3, None, "play 4-2", MOVE, [tuple(MOVE)], ["4-2"]])
def test_among_is_a_list_of_moves(among):
    with pytest.raises(tg.TienGowError, match="among"):
        bots.hint(VIEW, among=among)
