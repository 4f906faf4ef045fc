"""Short ways to set up and play out a hand."""

import tiengow as tg

HANDS = [
    "6-6 6-6 6-3 5-4 5-5 5-5 3-3 6-1",
    "1-1 1-1 6-2 5-3 2-2 2-2 6-5 6-1",
    "4-4 4-4 5-2 4-3 6-4 6-4 5-1 5-1",
    "3-1 3-1 4-1 3-2 4-2 2-1 3-3 6-5",
]


def run(game, *moves):
    """Each move is tiles to play, "x" and tiles to discard, or "-" to discard the lowest."""
    for move in moves:
        if move == "-":
            game.apply(game.legal_moves()[-1])
        elif move.startswith("x "):
            game.discard(move[2:])
        else:
            game.play(move)
    return game


def unopposed(game, *leads):
    """Lead each of these, and have everyone else discard."""
    for lead in leads:
        run(game, lead, "-", "-", "-")
    return game


def ending(hands, stacks, leader=0, banker=0, term=1, **options):
    return tg.Game(hands.split("/"), banker, term, tg.Rules(**options), stacks=stacks, leader=leader)


def dealt_to(seat, hand, banker=0, **options):
    """A deal in which one seat has this hand, and the rest go round in order."""
    rest = list(tg.SET)
    for tile in tg.tiles(hand):
        rest.remove(tile)
    hands = [rest[0::3], rest[1::3], rest[2::3]]
    hands.insert(seat, hand)
    return tg.Game(hands, banker, rules=tg.Rules(**options))


def refusal(action, *args, **kwargs):
    """The reason and the words of the IllegalMove that an action must raise."""
    try:
        action(*args, **kwargs)
    except tg.IllegalMove as error:
        assert str(error).endswith(".") and not str(error)[0].islower(), "A refusal is a sentence."
        return error.reason, str(error)
    raise AssertionError("The move was allowed.")
