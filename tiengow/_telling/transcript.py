"""A whole hand or match as plain text, for the terminal."""

from collections.abc import Sequence

from tiengow._core.game import Game
from tiengow._core.match import Match
from tiengow._core.seats import about
from tiengow._telling.reports import ending, first_player, last_resort, taken, told


def transcript(game: Game | Match) -> str:
    """A whole hand or match, with every tile shown."""
    if isinstance(game, Match):
        told_hands = [f"=== Hand {number} ===\n{transcript(hand)}" for number, hand in enumerate(game.games, 1)]
        return "\n\n".join([*told_hands, f"Match totals: {_totals(game.totals, game.game.names)}"])
    names, width = game.names, max(map(len, game.names))
    term = f" Term {game.term}." if game.rules.family.has_banker else ""
    lines = [f"Rules: {game.rules.to_text()}. {first_player(game)}{term}", ""]
    lines += [f"{name:<{width}}  {hand}" for name, hand in zip(names, game.start.hands, strict=True)]
    if game.opening:
        lines += ["", "Before play", *(f"  {told(play, None, game.ranking, names)}" for play in game.opening)]
    for number, trick in enumerate(game.tricks_so_far, 1):
        lines += ["", f"Trick {number}"]
        if shown := last_resort(game, number - 1):
            lines.append(f"  {shown}")
        lines += [f"  {told(play, trick, game.ranking, names)}" for play in trick.plays]
        lines += [] if trick is game.trick else [f"  {taken(trick, names)}"]
    if correction := game.correction():
        lines += ["", correction]
    if game.to_play is not None:
        return "\n".join([*lines, "", about(names[game.to_play], "{name} is to play.", "You are to play.")])
    lines += ["", ending(game.result, names), *(f"  {payment.describe(names)}" for payment in game.result.payments)]
    return "\n".join([*lines, f"Totals: {_totals(game.result.totals, names)}"])


def _totals(points: Sequence[int], names: Sequence[str]) -> str:
    return ", ".join(f"{name} {total:+}" if total else f"{name} 0" for name, total in zip(names, points, strict=True))
