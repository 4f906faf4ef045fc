"""Short ways to set up a trick, an ending or a deal."""

from collections.abc import Sequence

import tiengow as tg


def reason(rules: str, *plays: str, point: str | None = None) -> str:
    """The engine's reason for or against the last play, if each play before it went face up."""
    ranking = tg.Rules.from_text(rules).ranking(tg.tile(point) if point else None)
    *before, reply = (tg.Move("play", play).tiles for play in plays)
    return ranking.compare(reply, ranking.find(before[-1]), ranking.find(before[0])).reason


def order(rules: str, kind: str) -> str:
    """One kind from high to low, with = between equals."""
    rungs: dict[int, list[str]] = {}
    for each in tg.leads(rules):
        if each.kind == kind:
            rungs.setdefault(each.rank, []).append(str(each))
    return " > ".join(" = ".join(equals) for equals in rungs.values())


def refusal(game: tg.Game, verb: str, tiles: str = "") -> str:
    """The reason why a move is refused. It must change nothing."""
    before = game.to_record()
    move = tg.Move(verb, tiles)
    assert move not in game.legal_moves()
    try:
        game.apply(move)
    except tg.IllegalMove as error:
        assert game.to_record() == before
        return error.reason
    raise AssertionError(f"{move} was allowed")


def sweep(game: tg.Game, *leads: str) -> tg.Game:
    """Lead each of these in turn, while the others discard."""
    for lead in leads:
        game.play(lead)
        while game.trick:
            game.discard(game.hands[game.to_play][: game.trick.size])
    return game


def double_deal(wanted: Sequence[str]) -> list[list[tg.Tile]]:
    """Four hands of 16 from a double set. Each has the tiles wanted; the rest go round from the last seat."""
    hands = [list(tg.tiles(tiles)) for tiles in wanted]
    rest = list(tg.SET) * 2
    for hand in hands:
        for tile in hand:
            rest.remove(tile)
    for _ in range(16):
        for hand in reversed(hands):
            if len(hand) < 16:
                hand.append(rest.pop())
    return hands
