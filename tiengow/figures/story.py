"""A played hand told trick by trick, with every tile shown."""

from tiengow import draw
from tiengow.core.errors import whole_number
from tiengow.core.game import Game
from tiengow.core.referee import judge
from tiengow.draw import pieces
from tiengow.draw.markup import Content, Html, el
from tiengow.messages import reports


def hands_before(game: Game, number: int, caption: Content = None) -> Html:
    """Draw everyone's tiles before a trick, counting tricks from 1."""
    return pieces.figure(draw.hands(game.copy(_first_move(game, number)).hands, game.names), caption=caption)


def scene(game: Game, number: int, caption: Content = None) -> Html:
    """Draw one trick, counting from 1, with the reason for each play and the stacks after it."""
    start = _first_move(game, number)
    trick = game.tricks[number - 1]
    _, reasons = judge([trick.lead.tiles], game.rules)
    reasons += [reports.why_replied(game.copy(at), play) for at, play in enumerate(trick.plays[1:], start + 1)]
    won = zip(game.names, game.copy(start + len(trick.plays)).stacks, strict=True)
    stacks = el("p", "Stacks: ", ", ".join(f"{name}\u00a0{count}" for name, count in won), ".", cls="tg-aside")
    return pieces.figure(draw.trick(trick, game.names, verdicts=reasons), stacks, caption=caption)


def _first_move(game: Game, number: int) -> int:
    """Return the index in the game's history of a trick's lead, counting tricks from 1."""
    whole_number("The trick's number", number, 1, len(game.tricks))
    return len(game.history) - sum(len(trick.plays) for trick in game.tricks_so_far[number - 1 :])
