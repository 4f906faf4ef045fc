"""The coach's figures: the value of each move, a mistake, and the expected score through a hand."""

from collections.abc import Sequence
from typing import NamedTuple

from tiengow.bots import Hint, Mistake, Option
from tiengow.core.language import N_, gettext, ngettext, pgettext, translated
from tiengow.core.tiles import in_words
from tiengow.core.tricks import Move
from tiengow.core.view import View
from tiengow.core.words import sentence
from tiengow.draw import pieces
from tiengow.draw.cards import PACKS
from tiengow.draw.markup import Html, el, join, unbroken

_MOST_SHOWN = 6
_WIDTH = 320
_HEIGHT = 130
_LEFT = 34
_MARGIN = 10


class TurnValue(NamedTuple):
    """What one of a seat's turns was worth with the best move, and with the move that was made."""

    best: float
    made: float
    is_mistake: bool


def points(value: float) -> str:
    """Write expected points with their sign, such as "−1.5"."""
    return f"{value:+.1f}".replace("-", "−") if round(value, 1) else "0"


def assumption(has_master: bool) -> Html:
    """Say whom the coach's figures assume."""
    if has_master:
        words = gettext("The figures assume that four masters play on, and rest only on what this player could see.")
    else:
        words = gettext(
            "The master has not learnt these rules. The figures assume simple opponents, and rest only on what this "
            "player could see."
        )
    return el("p", words, cls="tg-aside")


def verb(move: Move, view: View | None = None) -> str:
    """Return what a move does with its tiles, as a label."""
    if move.verb == "play":
        return gettext("Lead") if view and not view.trick else gettext("Play")
    if move.verb == "discard":
        return gettext("Discard")
    return sentence(translated(view.rules.variant_spec.verbs[move.verb].order, tiles=move.tiles) if view else move.verb)


def options(
    hint: Hint,
    view: View | None = None,
    look: str = "tiles",
    made: Move | None = None,
    action: str = "",
    pressed: Move | None = None,
) -> Html:
    """Draw a line for each option. With an `action`, each is a button that sends its move."""
    close = hint.close
    worst = max(hint.value - hint.options[-1].value, 4)

    def line(place: int, option: Option) -> Html:
        tags = [
            place == 0 and len(hint.options) > 1 and el("b", gettext("Best"), cls="tg-best"),
            option.move in close and el("b", pgettext("nearly as good", "Close"), cls="tg-close"),
            option.move == made and el("b", gettext("Played"), cls="tg-made"),
        ]
        bar = el("i", style=f"--tg-share:{100 - 92 * (hint.value - option.value) / worst:.0f}%")
        pips = look not in PACKS and el("small", unbroken(in_words(option.move.tiles)), aria_hidden=True)
        cells = [
            pieces.tiles(option.move.tiles, look),
            el("span", verb(option.move, view), pips, tags, bar, cls="tg-option-name"),
            el("b", points(option.value)),
            el("span", None if option.chance is None else f"{option.chance:.0%}"),
        ]
        if not action:
            return el("li", el("div", cells))
        state = pressed and option.move == pressed
        button = el("button", cells, type="button", data_action=action, data_value=option.move, aria_pressed=state)
        return el("li", button)

    shown: list[Html] = []
    folded: list[Html] = []
    for place, option in enumerate(hint.options):
        is_shown = place < _MOST_SHOWN or option.move == made or len(hint.options) <= _MOST_SHOWN + 2
        (shown if is_shown else folded).append(line(place, option))
    headings = [gettext("Move"), gettext("Points"), None if hint.chance is None else gettext("Takes the hand")]
    more = el("summary", ngettext("{count} more move", "{count} more moves", len(folded)))
    return el(
        "div",
        el("p", [el("span", heading) for heading in headings]),
        el("ol", shown),
        folded and el("details", more, el("ol", folded)),
        cls="tg-values tg-no-badges",
    )


def hint_card(hint: Hint) -> Html:
    """Draw a hint: its reason, and every option."""
    return el("div", el("p", hint.reason), options(hint), assumption(hint.chance is not None), cls="tg-stack")


def mistake_card(mistake: Mistake, reason: str, view: View | None = None, look: str = "tiles") -> Html:
    """Draw a move beside a better one, with the reason and what the better one would have done in hindsight."""
    moves = {gettext("Your move"): mistake.move, gettext("Better"): mistake.better}
    pictures = [
        pieces.captioned(pieces.tiles(move.tiles, look), name, verb(move, view)) for name, move in moves.items()
    ]
    gain = mistake.hindsight
    if gain is None:
        return join(pieces.row(pictures), el("p", reason))
    if gain > 0:
        words = N_("As the hidden tiles really lay, the better move would have gained about {points} points.")
    elif gain < 0:
        words = N_("As the hidden tiles really lay, the better move would have lost about {points} points.")
    else:
        words = N_("As the hidden tiles really lay, the better move would have made no difference.")
    outcome = translated(words, points=f"{abs(gain):.1f}")
    hindsight = el("p", el("b", gettext("In hindsight."), " "), outcome, cls="tg-hindsight")
    return join(pieces.row(pictures), el("p", reason), hindsight)


def chart(turns: Sequence[TurnValue], score: int | None, now: int | None = None) -> Html:
    """Draw the expected score at each of a seat's turns, and the `score` it came to. `now` is a turn to mark.

    A mistake is a sheer drop, and all that happens between turns is luck.
    """
    if score is not None:
        turns = [*turns, TurnValue(score, score, False)]
    values = [0, *(value for turn in turns for value in turn[:2])]
    low = min(values)
    span = max(max(values) - low, 4)
    step = (_WIDTH - _LEFT) / len(turns)

    def x(place: int) -> float:
        return round(_LEFT + step * (place + 0.5), 1)

    def y(value: float) -> float:
        return round(_MARGIN + (_HEIGHT - 2 * _MARGIN) * (1 - (value - low) / span), 1)

    shapes = [now is not None and el("rect", x=x(now) - step / 2, width=step, height=_HEIGHT, rx=6)]
    for level in {0, *(round(value) for value in (low, max(values)) if abs(value) > span / 7)}:
        shapes += [
            el("path", d=f"M{_LEFT} {y(level)}H{_WIDTH}", cls=None if level else "tg-zero"),
            el("text", pieces.signed(level), x=_LEFT - 5, y=y(level) + 4),
        ]
    route = " ".join(f"{x(place)},{y(value)}" for place, turn in enumerate(turns) for value in turn[:2])
    shapes.append(el("polyline", points=route))
    for place, (best, made, is_mistake) in enumerate(turns):
        shapes.append(el("circle", cx=x(place), cy=y(best), r=3))
        if is_mistake:
            shapes.append(el("path", d=f"M{x(place)} {y(best)}V{y(made)}m-4 -4l4 4l4 -4", cls="tg-drop"))
    words = gettext("Expected score, turn by turn: {values}", values=", ".join(points(turn.best) for turn in turns))
    return el("svg", shapes, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", cls="tg-course-of-hand", role="img", aria_label=words)
