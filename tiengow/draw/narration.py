"""A played hand told trick by trick, with every tile shown."""

from tiengow._core.combinations import Verdict
from tiengow._core.errors import whole_number
from tiengow._core.game import Game
from tiengow._core.referee import EARLY_DEATH, judge
from tiengow._core.tricks import Play
from tiengow._core.words import sentence
from tiengow.draw import pieces, tables
from tiengow.draw.markup import Content, Html, el


def hands_before(game: Game, number: int, caption: Content = None) -> Html:
    """Everyone's tiles before a trick, counting from 1."""
    return pieces.figure(tables.hands(game.copy(_first_move(game, number)).hands, game.names), caption=caption)


def scene(game: Game, number: int, caption: Content = None) -> Html:
    """One trick, counting from 1, with the reason for each play and the stacks after it."""
    start, trick = _first_move(game, number), game.tricks[number - 1]
    opening = judge([trick.lead.tiles], game.rules)[1]
    reasons = opening + [reply(game.copy(at), play) for at, play in enumerate(trick.plays[1:], start + 1)]
    won = zip(game.names, game.copy(start + len(trick.plays)).stacks, strict=True)
    stacks = el("p", "Stacks: ", ", ".join(f"{name}\u00a0{count}" for name, count in won), ".", cls="tg-aside")
    return pieces.figure(tables.trick(trick, game.names, verdicts=reasons), stacks, caption=caption)


def reply(before: Game, play: Play) -> Verdict:
    """Why a reply went face up or face down. The reason for a discard tells of its player's hand."""
    trick, ranking = before.trick, before.ranking
    assert trick
    if play.face_up:
        return ranking.compare(play.tiles, trick.best, trick.lead)
    beaters = ranking.beaters(trick.best, trick.lead)
    held = [each for each in ranking.held_in(before.hands[play.seat]) if each.tiles in beaters]
    if not held:
        return Verdict(False, "cannot", f"Holds nothing that beats {trick.best.phrase}.")
    if before.legal_moves()[0].verb == "discard":
        return Verdict(False, "early-death", EARLY_DEATH)
    return Verdict(False, "duck", f"A duck. {sentence(held[0].phrase)} would have beaten {trick.best.phrase}.")


def _first_move(game: Game, number: int) -> int:
    whole_number("The trick's number", number, 1, len(game.tricks))
    return len(game.history) - sum(len(trick.plays) for trick in (*game.tricks[number - 1 :], game.trick) if trick)
