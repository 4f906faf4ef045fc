"""The banner and the sparks that celebrate the end of a hand."""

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
    """Return what is to be celebrated: "slam", "capture", "win", or "none" for a hand that was thrown in."""
    if result.slam or result.ending == "big slam":
        return "slam"
    if result.finish == "capture":
        return "capture"
    return "none" if result.ending == "redeal" else "win"


def banner(game: Game, seat: int, *, scored: bool = True) -> Html:
    """Draw how a hand ended in large letters, with a seal. If it is `scored`, the seat's own points follow."""
    result = game.result
    special = SLAMS.get(result.slam or "") or FINISHES.get(result.finish or "")
    ordinary = "instant win" if result.claim else "finish"
    term = TERMS[special.name if special else ordinary]
    is_chinese = game.rules.variant_spec.hong_kong_scoring
    seal = el("span", pieces.chinese(term.traditional) if is_chinese else "★", cls="tg-seal", aria_hidden=True)
    title = el("b", gettext("{feat}!", feat=sentence(special.name))) if special else None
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
    """Draw the sparks that fly over the felt when a person wins, or when anyone makes a capture or a slam."""
    feat = _feat(result)
    if feat == "none" or (feat == "win" and result.winner not in people):
        return None
    items = [el("i", style=f"--tg-spark:{index}") for index in range(_SPARKS)]
    return el("div", items, cls="tg-sparks", data_feat=feat, aria_hidden=True)
