"""The coach's figures for a hand that has been played: the options at one decision, and one seat's whole course."""

from tiengow import bots
from tiengow.activities.kit import controls
from tiengow.bots.contrasts import verdict
from tiengow.core.game import Game
from tiengow.core.language import N_, gettext, translated
from tiengow.core.seats import about
from tiengow.core.tricks import Move
from tiengow.core.view import View
from tiengow.draw import advice, pieces
from tiengow.draw.markup import Html, el, join


def decision(view: View, hint: bots.Hint, look: str, made: Move | None, compared: Move | None) -> Html:
    """Draw every option as a button, and the coach's word on the one `compared`, or else the one made."""
    move = compared or made or hint.move
    return join(
        advice.options(hint, view, look, made, "compare", move),
        el("p", verdict(view, hint, move), cls="tg-note tg-verdict"),
        advice.assumption(hint.chance is not None),
    )


def course_of_hand(game: Game, seat: int, action: str, now: int | None = None) -> Html | None:
    """Chart a seat's expected score in a Hong Kong hand, and add up its mistakes and its luck.

    Under each turn is a button that sends `action` with the turn's place in the history. `now` is one of those.
    """
    turns = {}
    replay = game.copy(0)
    for index, play in enumerate(game.history):
        if play.seat == seat:
            hint = bots.hint(replay.view(seat))
            turns[index] = advice.TurnValue(hint.value, hint.value - hint.cost(play.move), hint.is_mistake(play.move))
        replay.apply(play.move)
    if not turns:
        return None
    score = game.result.totals[seat] if game.is_over else None
    steps = []
    for number, (index, turn) in enumerate(turns.items(), 1):
        label = N_("Trick {number}: a mistake") if turn.is_mistake else N_("Trick {number}")
        marks = {"aria_pressed": index == now, "data_mistake": turn.is_mistake or None}
        steps.append(controls.quiet(number, action, index, aria_label=translated(label, number=number), **marks))
    first, *_ = turns.values()
    lost = sum(turn.best - turn.made for turn in turns.values() if turn.is_mistake)
    # Rounding first lets the figures add up as they are shown.
    figures = {gettext("At first"): round(first.best, 1), gettext("Mistakes"): -round(lost, 1)}
    if score is not None:
        figures[gettext("Luck")] = score - sum(figures.values())
    ledger = {name: advice.points(value) for name, value in figures.items()}
    if score is not None:
        ledger[gettext("Score")] = pieces.signed(score)
        steps.append(el("span", gettext("End")))
    title = about(
        game.names[seat], N_("{name}’s expected score, trick by trick"), N_("Your expected score, trick by trick")
    )
    return el(
        "section",
        el("p", el("b", title)),
        el(
            "div",
            advice.chart(list(turns.values()), score, list(turns).index(now) if now in turns else None),
            el("div", steps, cls="tg-turns"),
        ),
        pieces.counters(ledger),
        controls.aside(gettext("A red arrow is a mistake. The rest is luck: the hidden tiles, and the others’ play.")),
        cls="tg-analysis tg-stack",
    )
