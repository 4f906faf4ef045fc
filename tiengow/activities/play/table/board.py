"""The table while a hand is played. Every part keeps its place and its height from the deal to the last trick."""

from collections.abc import Sequence
from typing import NamedTuple

from tiengow import draw
from tiengow.activities.kit import controls
from tiengow.activities.kit.controls import button
from tiengow.activities.play.table import advice, moments, narration, ranks
from tiengow.activities.play.table.rack import rack
from tiengow.activities.play.table.turns import Turns, playable_tiles
from tiengow.bots import reasons
from tiengow.core.game import Game
from tiengow.core.kinds import Kind
from tiengow.core.language import N_, gettext, translated
from tiengow.core.tiles import Tiles, without
from tiengow.core.tricks import Move, face_up_tiles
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
    buttons: Content = None
    undo: Html | None = None
    """A button in the place of Undo."""


_NO_GUIDE = Guidance()


def board(
    turns: Turns,
    look: str,
    hand_number: int | None,
    note: Html,
    *,
    helped: bool,
    tallies: Sequence[str] = (),
    guide: Guidance = _NO_GUIDE,
) -> Html:
    """Draw the felt, a remark, the reader's tiles and the buttons. A `note` takes the place of any other remark.

    A second try from the review has no `hand_number`. `tallies` go on the players' plates.
    """
    game = turns.named_game
    view = turns.view
    is_guided = guide is not _NO_GUIDE
    pointer = turns.hint.move if turns.hint else guide.pointer
    talk: Content
    tiles: Content
    if game.is_over:
        talk = note or guide.remark or moments.banner(game, turns.seat)
        tiles = guide.ending or _final_totals(game, look)
    else:
        talk = _talk(turns, game, note, guide)
        tiles = rack(turns, look, helped=helped, pointed=pointer.tiles if pointer else Tiles())
    classes = ["tg-board", "tg-two-rows" if view.rules.variant_spec.hand_size > 8 else "", tricks.badges(view.ranking)]
    folds = [_open_hands(game, look), None if is_guided else _unseen_chart(turns, look), log(turns), _bot_faults(turns)]
    return join(
        el(
            "div",
            _felt(turns, game, look, hand_number, tallies),
            el("div", el("div", talk), cls="tg-talk"),
            el("div", tiles, cls="tg-rack"),
            el("div", guide.buttons or _buttons(turns, pointer, guide.undo), cls="tg-moves"),
            cls=" ".join(filter(None, classes)),
            data_guided=is_guided,
            data_helped=helped,
        ),
        el("div", folds, cls="tg-folds"),
    )


def menu_button() -> Html:
    """Return the button that opens the menu."""
    return button(gettext("Menu"), "menu", data_keys="m")


def fold(title: str, *content: Content, **more: object) -> Html:
    """Return a column of content, folded away under its title."""
    return controls.details(title, controls.stack(*content), data_key=title, **more)


def log(turns: Turns) -> Html:
    """Return a fold that tells every play so far in words."""
    lines = [el("li", unbroken(line)) for line in narration.log(turns.named_game, turns.viewer)]
    return fold(
        N_("Trick by trick"), el("ul", lines, cls="tg-log") if lines else el("p", gettext("Nobody has played yet."))
    )


def _felt(turns: Turns, game: Game, look: str, hand_number: int | None, tallies: Sequence[str]) -> Html:
    """Draw the table top, with the labels and buttons in its corners."""
    view = turns.view
    trick = narration.trick_on_table(game, turns.viewer)
    # The last trick is cleared away once the reader begins to choose a lead.
    cleared = turns.is_readers_turn and not game.trick and bool(turns.chosen) and len(view.hand) > 1
    if hand_number:
        label = gettext("Hand {number}", number=hand_number)
        way_out = menu_button()
    else:
        label = gettext("Second try")
        way_out = button(gettext("Leave"), "leave")
    if turns.shows_ranks:
        ranks_button = button(gettext("Close"), "ranks", aria_expanded=True, data_keys="l Escape")
    else:
        ranks_button = button(gettext("Ranks"), "ranks", aria_expanded=False, data_keys="l")
    combination = ranks.chosen_combination(turns) or (trick and trick.best)
    corner = controls.hear(combination.names) if combination else None
    if view.point:
        corner = el("span", gettext("Point tiles"), pieces.tiles(view.ranking.point_tiles, look), cls="tg-point-tiles")
    return el(
        "div",
        draw.table(view, game.names, look, showing=trick, cleared=cleared, tallies=tallies),
        el("p", el("span", label, cls="tg-corner"), advice.aim(view.rules), cls="tg-aim"),
        el("div", way_out, cls="tg-top-right"),
        ranks_button,
        turns.shows_ranks and ranks.panel(turns, look),
        el("div", corner, cls="tg-bottom-right"),
        game.is_over and moments.sparks(game.result, turns.people),
        cls="tg-cloth",
    )


def _talk(turns: Turns, game: Game, note: Html, guide: Guidance) -> Content:
    """Draw a remark, and the task under it. The chosen tile's name takes the place of whichever matters less."""
    view = turns.view
    task = controls.prompt(guide.task or advice.task(turns))
    if note:  # a stray second tap must not take the guide's words away
        return (guide.remark, note) if guide.remark and not turns.chosen else (note, task)
    if turns.shows_more_leads:
        verbs = dict.fromkeys(move.verb for move in view.legal_moves() if move.verb != "play")
        leads = [button(sentence(advice.move_as_command(view, Move(verb))), "move", verb) for verb in verbs]
        return el("div", leads, cls="tg-leads"), task
    if hint := turns.hint:
        words = advice.hint_value(hint) if turns.shows_hint_value else reasons.reason(view, hint.move)
        ask = button("±", "worth", aria_label=gettext("What is it worth?"), aria_expanded=turns.shows_hint_value)
        return el("div", el("p", words), ask, cls="tg-note tg-advice")
    chosen = ranks.chosen_combination(turns)
    name = chosen and el(
        "p", el("b", pieces.name(chosen.names)), " · ", ranks.rank_in_words(chosen, view), cls="tg-said"
    )
    if guide.remark:
        return guide.remark, name or task
    move, _, outcome = narration.latest(game, turns.viewer)
    warning = advice.warning(turns)
    if warning and turns.is_opening_choice:
        return controls.note(sentences(move, warning)), task
    if warning:
        return controls.note(warning, tone="warning"), name or (task if view.trick else None)
    death = gettext("That is early death.") if narration.is_early_death(game) else ""
    return name or el("p", sentences(move, death, outcome), cls="tg-said"), task


def _final_totals(game: Game, look: str) -> Html:
    """Draw the totals of a finished hand, or the tiles that won it at once."""
    result = game.result
    if result.claim:
        return pieces.tiles(game.hands[result.winner], look)
    totals = draw.totals(result.totals, game.names, None if result.ending == "redeal" else result.winner)
    return join(totals, el("p", narration.last_trick_summary(game), cls="tg-last-word"))


def _buttons(turns: Turns, pointer: Move | None, undo: Html | None) -> Content:
    """Return the buttons under the hand: Undo, Hint and the moves, or the answers to an opening choice."""
    view = turns.view
    hint = button(gettext("Hint"), "hint", data_keys="h", disabled=not turns.is_readers_turn)
    if turns.is_readers_turn and turns.is_opening_choice:
        verbs = view.rules.variant_spec.verbs
        labels = [unbroken(translated(verbs[move.verb].button, tiles=move.tiles)) for move in view.legal_moves()]
        return hint, [
            button(el("span", label), "answer", place, primary=place == 0) for place, label in enumerate(labels)
        ]
    undo = undo or button(gettext("Undo"), "undo", data_keys="z", disabled=turns.undo_index is None)
    return undo, hint, _move_buttons(turns, pointer)


def _move_buttons(turns: Turns, pointer: Move | None) -> Content:
    """Return the buttons that take the play forward. In a trick, the primary one suits the chosen tiles."""
    view = turns.view
    if turns.game.is_over:
        return button(gettext("Settle up"), "settle", primary=True, data_keys="n")
    if turns.is_bots_turn:
        return button(gettext("Next play"), "step", primary=True, data_keys="n", disabled=turns.shows_ranks)
    if not turns.tiles_shown:
        return button(gettext("Play") if view.trick else gettext("Lead"), "move", "play", disabled=True)
    if view.trick is None:
        face_down = [
            view.rules.variant_spec.verbs[move.verb].button for move in view.legal_moves() if move.verb != "play"
        ]
        return (
            face_down and button(face_down[0], "more-leads", aria_expanded=turns.shows_more_leads),
            button(gettext("Lead"), "move", "play", primary=True, data_keys="p"),
        )
    winners = playable_tiles(view)
    wins = turns.chosen_tiles in winners if len(turns.chosen) == view.trick.size else bool(winners)
    if pointer and pointer.tiles == turns.chosen_tiles:
        wins = pointer.verb == "play"
    return (
        button(gettext("Discard"), "move", "discard", primary=not wins, data_keys="d"),
        button(gettext("Play"), "move", "play", primary=wins, data_keys="p"),
    )


def _open_hands(game: Game, look: str) -> Html | None:
    """Return a fold with the hands that a last resort has shown in Bagchen, less the tiles since played face up."""
    hands = {
        laid.seat: without(laid.tiles, face_up_tiles(game.tricks_so_far[laid.trick :], laid.seat))
        for laid in game.open_hands
    }
    if not hands or game.is_over:
        return None
    drawn = draw.hands(hands.values(), [game.names[seat] for seat in hands], look)
    caveat = controls.aside(gettext("Some of these may since have been discarded."))
    return fold(N_("Hands laid face up"), drawn, caveat, open=True)


def _bot_faults(turns: Turns) -> Html | None:
    """Return a fold that lists each error of a notebook's own bot, with the record of its position."""
    faults = [(el("p", str(fault)), el("pre", fault.record, cls="tg-transcript")) for fault in turns.faults]
    how = controls.aside(gettext("Game.from_record opens each position."))
    return fold(N_("Where a bot erred"), faults, how) if faults else None


def _unseen_chart(turns: Turns, look: str) -> Html:
    """Return a fold that charts, suit by suit, how many of each tile the reader has not seen."""
    title = N_("Unseen tiles")
    if not turns.tiles_shown:
        return fold(title, el("p", gettext("This chart shows only while your tiles do.")))
    view = turns.view
    unseen = view.unseen
    suits: dict[Kind, list[Html]] = {}
    for tile, kind in ranks.single_kinds(view).items():
        count = unseen.count(tile)
        item = el("li", pieces.tile(tile, look), el("b", count), cls=None if count else "tg-gone")
        suits.setdefault(kind, []).append(item)
    rows = [(ranks.ladder_label(kind.short), el("ul", items, cls="tg-unseen")) for kind, items in suits.items()]
    return fold(title, controls.aside(gettext("How many of each you have neither held nor seen played.")), rows)
