"""What the table makes of a hand that has just ended: a win, a finish, a capture or a slam."""

from tiengow.core.game import Game
from tiengow.core.language import gettext
from tiengow.core.names import TERMS
from tiengow.core.result import Result
from tiengow.core.scoring import FINISHES, SLAMS
from tiengow.core.words import sentence, signed
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el
from tiengow.draw.text import ending

_SPARKS = 18


def _feat(result: Result) -> str:
    """The kind of moment: "slam", "capture", "win", or "none" for a hand that was thrown in."""
    if result.slam or result.ending == "big slam":
        return "slam"
    if result.finish == "capture":
        return "capture"
    return "none" if result.ending == "redeal" else "win"


def banner(game: Game, seat: int, *, scored: bool = True) -> Html:
    """The ending in large letters, with its seal. If it is `scored`, the seat's own points follow."""
    result = game.result
    named = SLAMS.get(result.slam or "") or FINISHES.get(result.finish or "")
    ordinary = "instant win" if result.claim else "finish"
    term = TERMS[named.name if named else ordinary]
    chinese = game.rules.family.hong_kong_scoring
    seal = el("span", pieces.chinese(term.traditional) if chinese else "★", cls="tg-seal", aria_hidden=True)
    title = el("b", gettext("{feat}!", feat=sentence(named.name))) if named else None
    points = el("span", signed(result.totals[seat]), cls="tg-haul", aria_hidden=True) if scored else None
    return el(
        "div",
        None if _feat(result) == "none" else seal,
        el("div", title, el("p", ending(result, game.names), cls="tg-prompt")),
        points,
        cls="tg-moment",
        data_feat=_feat(result),
    )


def sparks(result: Result, people: tuple[int, ...]) -> Html | None:
    """What flies over the felt when a person wins, and for anyone's capture or slam."""
    feat = _feat(result)
    if feat == "none" or (feat == "win" and result.winner not in people):
        return None
    items = [el("i", style=f"--tg-spark:{index}") for index in range(_SPARKS)]
    return el("div", items, cls="tg-sparks", data_feat=feat, aria_hidden=True)
