"""The table while a hand is played. Every part keeps its place and its height from the deal to the last trick."""

from collections.abc import Sequence
from typing import NamedTuple

from tiengow import draw
from tiengow.activities.kit import controls
from tiengow.activities.kit.controls import button
from tiengow.activities.play.table import advice, moments, narration, ranks
from tiengow.activities.play.table.rack import rack
from tiengow.activities.play.table.turns import Turns
from tiengow.core.game import Game
from tiengow.core.kinds import Kind
from tiengow.core.language import N_, gettext, translated
from tiengow.core.tiles import Tile, Tiles, without
from tiengow.core.tricks import Move, Trick
from tiengow.core.view import View
from tiengow.core.words import sentence, sentences
from tiengow.draw import pieces, tricks
from tiengow.draw.markup import Content, Html, el, join, unbroken


class Guidance(NamedTuple):
    """What a guide puts in place of the table's own remark, task, end of hand and buttons."""

    remark: Content = None
    task: str = ""
    pointer: Move | None = None
    """A move whose tiles and button are marked."""
    ending: Content = None
    buttons: Sequence[Html] = ()
    undo: Html | None = None
    """A button in the place of Undo."""


def board(
    turns: Turns,
    look: str,
    *,
    helped: bool,
    label: str,
    corner: Content,
    tallies: Sequence[str],
    refusal: Html,
    guidance: Guidance | None = None,
) -> Html:
    """The felt, a line of talk, the hand and the buttons. A refusal takes the place of any other remark."""
    game, view, guide = turns.seated, turns.view, guidance or Guidance()
    swept = turns.ready and not game.trick and bool(turns.chosen) and len(view.hand) > 1
    trick = narration.on_table(game, turns.known)
    pointer = turns.hint.move if turns.hint else guide.pointer
    cloth = [
        draw.table(view, game.names, look, showing=trick, cleared=swept, tallies=tallies),
        el("p", el("span", label, cls="tg-corner"), advice.aim(view.rules), cls="tg-aim"),
        el("div", corner, cls="tg-top-right"),
        button(
            gettext("Close") if turns.ladder else gettext("Ranks"),
            "ranks",
            aria_expanded=turns.ladder,
            data_keys="l Escape" if turns.ladder else "l",
        ),
        ranks.panel(turns, look) if turns.ladder else None,
        el("div", _points(view, look) or _hear(turns, trick), cls="tg-bottom-right"),
        moments.sparks(game.result, turns.people) if game.is_over else None,
    ]
    talk: Content
    if game.is_over:
        talk = refusal or guide.remark or moments.banner(game, turns.seat)
        held = guide.ending or _outcome(turns, look)
    else:
        talk = _talk(turns, refusal, guide)
        held = rack(turns, look, helped=helped, pointed=pointer.tiles if pointer else Tiles())
    classes = ["tg-board", "tg-two-rows" if view.rules.family.hand_size > 8 else "", tricks.badges(view.ranking)]
    folds = [_open_hands(game, look), None if guidance else _unseen(turns, view, look), log(turns), _faults(turns)]
    return join(
        el(
            "div",
            el("div", cloth, cls="tg-cloth"),
            el("div", el("div", talk), cls="tg-talk"),
            el("div", held, cls="tg-rack"),
            el("div", guide.buttons or _buttons(turns, view, pointer, guide.undo), cls="tg-moves"),
            cls=" ".join(filter(None, classes)),
            data_guided=guidance is not None,
            data_helped=helped,
        ),
        el("div", folds, cls="tg-folds"),
    )


def fold(title: str, *content: Content, **more: object) -> Html:
    """Something tucked away."""
    return el("details", el("summary", title), el("div", *content, cls="tg-stack"), data_key=title, **more)


def log(turns: Turns) -> Html:
    """Every play so far, in words."""
    lines = [el("li", unbroken(line)) for line in narration.log(turns.seated, turns.known)]
    return fold(
        N_("Trick by trick"), el("ul", lines, cls="tg-log") if lines else el("p", gettext("Nobody has played yet."))
    )


def _open_hands(game: Game, look: str) -> Html | None:
    """The tiles that each last resort has shown, less those that have since been played face up."""
    hands: dict[int, Tiles] = {}
    for laid in game.open_hands:
        plays = [play for trick in game.tricks_so_far[laid.trick :] for play in trick.plays]
        played = [tile for play in plays if play.seat == laid.seat and play.face_up for tile in play.tiles]
        hands[laid.seat] = without(laid.tiles, played)
    if not hands or game.is_over:
        return None
    drawn = draw.hands(hands.values(), [game.names[seat] for seat in hands], look)
    aside = el("p", gettext("Some of these may since have been discarded."), cls="tg-aside")
    return fold(N_("Hands laid face up"), drawn, aside, open=True)


def _faults(turns: Turns) -> Html | None:
    told = [(el("p", str(each)), el("pre", each.record, cls="tg-transcript")) for each in turns.faults]
    how = el("p", gettext("Game.from_record opens each position."), cls="tg-aside")
    return fold(N_("Where a bot erred"), told, how) if told else None


def _points(view: View, look: str) -> Html | None:
    if not view.point:
        return None
    return el("span", gettext("Point tiles"), pieces.tiles(view.ranking.point_tiles, look), cls="tg-point-tiles")


def _hear(turns: Turns, trick: Trick | None) -> Html | None:
    made = ranks.chosen(turns) or (trick and trick.best)
    return controls.hear(made.names) if made else None


def _talk(turns: Turns, refusal: Html, guide: Guidance) -> Content:
    """A remark, and the task under it. The chosen tile's name takes the place of whichever matters less."""
    view, task = turns.view, controls.prompt(guide.task or advice.task(turns))
    if refusal:  # a stray second tap must not take the guide's words away
        return (guide.remark, refusal) if guide.remark and not turns.chosen else (refusal, task)
    if turns.more_leads:
        verbs = dict.fromkeys(move.verb for move in view.legal_moves() if move.verb != "play")
        return el(
            "div", [button(sentence(advice.order(view, Move(v))), "move", v) for v in verbs], cls="tg-leads"
        ), task
    if hint := turns.hint:
        worth = el("small", advice.worth(hint)) if turns.worth else None
        ask = button("±", "worth", aria_label=gettext("What is it worth?"), aria_expanded=turns.worth)
        return el("div", el("p", hint.reason, " ", worth), ask, cls="tg-note tg-advice")
    game, made = turns.seated, ranks.chosen(turns)
    named = made and el("p", el("b", pieces.name(made.names)), " · ", ranks.place(made, view), cls="tg-said")
    told, warning = narration.latest(game, turns.known), advice.warning(turns)
    if guide.remark:
        return guide.remark, named or task
    if warning and turns.asking:
        return controls.note(sentences(told.move, warning)), task
    if warning:
        return controls.note(warning, tone="warning"), named or (task if view.trick else None)
    death = gettext("That is early death.") if narration.died(game) else ""
    return named or el("p", sentences(told.move, death, told.outcome), cls="tg-said"), task


def _outcome(turns: Turns, look: str) -> Html:
    game = turns.seated
    result = game.result
    if result.claim:
        return pieces.tiles(game.hands[result.winner], look)
    totals = draw.totals(result.totals, game.names, None if result.ending == "redeal" else result.winner)
    return join(totals, el("p", narration.last_word(game), cls="tg-last-word"))


def _buttons(turns: Turns, view: View, pointer: Move | None, undo: Html | None) -> list[Html]:
    undo = undo or button(gettext("Undo"), "undo", data_keys="z", disabled=turns.undoable is None)
    hint = button(gettext("Hint"), "hint", data_keys="h", disabled=not turns.ready)
    if turns.game.is_over:
        return [undo, hint, button(gettext("Settle up"), "settle", primary=True, data_keys="n")]
    if turns.waiting:
        return [undo, hint, button(gettext("Next play"), "step", primary=True, data_keys="n", disabled=turns.ladder)]
    if not turns.open:
        return [undo, hint, button(gettext("Play") if view.trick else gettext("Lead"), "move", "play", disabled=True)]
    moves, verbs = view.legal_moves(), view.rules.family.verbs
    if turns.asking:
        labels = [el("span", unbroken(translated(verbs[move.verb].button, tiles=move.tiles))) for move in moves]
        return [hint, *(button(label, "answer", at, primary=at == 0) for at, label in enumerate(labels))]
    if view.trick is None:
        lead = button(gettext("Lead"), "move", "play", primary=True, data_keys="p")
        if all(move.verb == "play" for move in moves):
            return [undo, hint, lead]
        face_down = next(verbs[move.verb].button for move in moves if move.verb != "play")
        return [undo, hint, button(face_down, "more-leads", aria_expanded=turns.more_leads), lead]
    winners = [move.tiles for move in moves if move.verb == "play"]
    wins = turns.tiles in winners if len(turns.chosen) == view.trick.size else bool(winners)
    if pointer and pointer.tiles == turns.tiles:
        wins = pointer.verb == "play"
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
