"""The table while a hand is played. Every part keeps its place and its height from the deal to the last trick."""

from collections.abc import Sequence

from tiengow import draw
from tiengow._core.kinds import Kind
from tiengow._core.language import N_, gettext, pgettext
from tiengow._core.tiles import Tile, places
from tiengow._core.tricks import Move
from tiengow._core.view import View
from tiengow._core.words import sentence, sentences
from tiengow.activities._kit import controls
from tiengow.activities._kit.controls import button
from tiengow.activities._play.table import advice, narration
from tiengow.activities._play.table.turns import Turns
from tiengow.draw import _tables, pieces
from tiengow.draw.markup import Content, Html, el, join, unbroken

_TILE_KEYS = "12345678qwertyui"


def board(turns: Turns, look: str, *, label: str, corner: Html, tallies: Sequence[str], refusal: Html) -> Html:
    """The felt, a line of talk, the hand and the buttons. A refusal takes the place of the table's own remark."""
    game, view = turns.game, turns.view
    swept = turns.ready and not game.trick and bool(turns.chosen) and len(view.hand) > 1
    trick = narration.on_table(game, turns.known)
    felt = draw.table(view, game.names, look, showing=trick, cleared=swept, tallies=tallies)
    corners = [el("span", label, cls="tg-corner"), corner, _points(view, look)]
    task = None if turns.hint and not refusal else controls.prompt(advice.task(turns))
    talk = el("div", refusal or _remark(turns, view), task)
    classes = ["tg-board", "tg-two-rows" if view.rules.family.hand_size > 8 else "", _tables.badges(view.ranking)]
    return join(
        el(
            "div",
            el("div", felt, corners, cls="tg-cloth"),
            el("div", talk, cls="tg-talk"),
            el("div", _hand(turns, view, look), cls="tg-rack"),
            el("div", _buttons(turns, view), cls="tg-moves"),
            cls=" ".join(filter(None, classes)),
        ),
        el("div", _unseen(turns, view, look), log(turns), cls="tg-folds"),
    )


def fold(title: str, *content: Content, **more: object) -> Html:
    """Something tucked away."""
    return el("details", el("summary", title), el("div", *content, cls="tg-stack"), data_key=title, **more)


def log(turns: Turns) -> Html:
    """Every play so far, in words."""
    lines = [el("li", unbroken(line)) for line in narration.log(turns.game, turns.known)]
    return fold(
        N_("Trick by trick"), el("ul", lines, cls="tg-log") if lines else el("p", gettext("Nobody has played yet."))
    )


def _points(view: View, look: str) -> Html | None:
    if not view.point:
        return None
    return el("span", gettext("Point tiles"), pieces.tiles(view.ranking.point_tiles, look), cls="tg-point-tiles")


def _remark(turns: Turns, view: View) -> Html:
    if turns.more_leads:
        verbs = dict.fromkeys(move.verb for move in view.legal_moves() if move.verb != "play")
        return el("div", [button(sentence(advice.order(view, Move(v))), "move", v) for v in verbs], cls="tg-leads")
    if turns.hint:
        return el("p", turns.hint.reason, " ", el("small", advice.worth(turns.hint)), cls="tg-note tg-advice")
    told = narration.latest(turns.game, turns.known)
    if warning := advice.warning(turns):
        if turns.asking:
            return controls.note(sentences(told.move, warning))
        return controls.note(warning, tone="warning")
    if made := view.ranking.combinations.get(turns.tiles):
        return el("p", el("b", pieces.name(made.names)), " · ", made.kind, cls="tg-said")
    death = gettext("That is early death.") if narration.died(turns.game) else ""
    return el("p", sentences(told.move, death, told.outcome), cls="tg-said")


def _hand(turns: Turns, view: View, look: str) -> Html:
    game = turns.game
    if game.is_over:
        result = game.result
        if result.claim:
            return pieces.tiles(game.hands[result.winner], look)
        return draw.totals(result.totals, game.names, None if result.ending == "redeal" else result.winner)
    if not turns.open:
        return join(pieces.backs(len(view.hand), look) if view.hand else None, None if turns.waiting else _show())
    hinted, points = places(turns.hint.move.tiles, view.hand) if turns.hint else [], view.ranking.point_tiles
    order = list(view.ranking.combinations)  # high to low as this game has it, with any point tiles last
    ranked = sorted(enumerate(view.hand), key=lambda held: order.index(held[1:]))
    picks = [
        controls.pick(
            [
                pieces.tile(tile, look),
                el("span", pgettext("a point tile", "point"), cls="tg-point") if tile in points else None,
            ],
            "pick",
            f"{at} {tile}",  # so that a tap on the still view is dropped, if a saved match then takes its place
            pressed=at in turns.chosen.places,
            mark="hint" if at in hinted else "",
            data_keys=_TILE_KEYS[place],
            # The keyboard comes back to the first tile at the start of each turn.
            data_primary=place == 0 and turns.ready and not (turns.chosen or turns.asking),
        )
        for place, (at, tile) in enumerate(ranked)
    ]
    return el("div", picks, cls="tg-hand", role="group", aria_label=gettext("Your tiles"))


def _show() -> Html:
    """It lies on the tiles, has a key of its own and never takes the focus, so no repeated tap or key can reach it."""
    return el(
        "button", gettext("Show my tiles"), type="button", cls="tg-button tg-primary", data_action="show", data_keys="s"
    )


def _buttons(turns: Turns, view: View) -> list[Html]:
    undo = button(gettext("Undo"), "undo", data_keys="z", disabled=turns.undoable is None)
    hint = button(gettext("Hint"), "hint", data_keys="h", disabled=not turns.ready)
    if turns.game.is_over:
        return [undo, hint, button(gettext("Settle up"), "settle", primary=True, data_keys="n")]
    if turns.waiting:
        return [undo, hint, button(gettext("Next play"), "step", primary=True, data_keys="n")]
    if not turns.open:
        return [undo, hint, button(gettext("Play") if view.trick else gettext("Lead"), "move", "play", disabled=True)]
    moves, verbs = view.legal_moves(), view.rules.family.verbs
    if turns.asking:
        return [hint, *(button(verbs[m.verb].button, "answer", at, primary=at == 0) for at, m in enumerate(moves))]
    if view.trick is None:
        lead = button(gettext("Lead"), "move", "play", primary=True, data_keys="p")
        if all(move.verb == "play" for move in moves):
            return [undo, hint, lead]
        face_down = next(verbs[move.verb].button for move in moves if move.verb != "play")
        return [undo, hint, button(face_down, "more-leads", aria_expanded=turns.more_leads), lead]
    winners = [move.tiles for move in moves if move.verb == "play"]
    wins = turns.tiles in winners if len(turns.chosen) == view.trick.size else bool(winners)
    if turns.hint and turns.hint.move.tiles == turns.tiles:
        wins = turns.hint.move.verb == "play"
    discard = button(gettext("Discard"), "move", "discard", primary=not wins, data_keys="d")
    return [undo, hint, discard, button(gettext("Play"), "move", "play", primary=wins, data_keys="p")]


def _unseen(turns: Turns, view: View, look: str) -> Html:
    if not turns.open:
        return fold(N_("Unseen tiles"), el("p", gettext("This chart shows only while your tiles do.")))
    unseen, kinds = view.unseen, dict[Kind, list[Tile]]()
    for each in view.ranking.combinations.values():
        if len(each.tiles) == 1:
            kinds.setdefault(each.kind, []).append(each.tiles[0])
    rows = [
        [
            el("p", gettext("{suit}, high to low", suit=kind.short), cls="tg-label"),
            el("ul", [_count(tile, unseen.count(tile), look) for tile in tiles], cls="tg-unseen"),
        ]
        for kind, tiles in kinds.items()
    ]
    return fold(
        N_("Unseen tiles"),
        el("p", gettext("How many of each you have neither held nor seen played."), cls="tg-aside"),
        rows,
    )


def _count(tile: Tile, count: int, look: str) -> Html:
    return el("li", pieces.tile(tile, look), el("b", count), cls=None if count else "tg-gone")
