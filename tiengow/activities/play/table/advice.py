"""What the table says to the person who is to play: the task, a warning, a hint."""

from tiengow import bots
from tiengow.activities.play.table.turns import Turns
from tiengow.core.language import N_, gettext, ngettext, translated
from tiengow.core.referee import EARLY_DEATH, is_barred, needs_a_stack
from tiengow.core.rules import Rules
from tiengow.core.seats import about
from tiengow.core.tricks import Move
from tiengow.core.view import View
from tiengow.core.words import listing, sentences
from tiengow.draw.text import ending
from tiengow.messages import reports

_WARN_WITH = 2
"""Early death is foretold when a trick will leave this many tiles or fewer."""


def aim(rules: Rules) -> str:
    """What the players are trying to do."""
    return gettext("Aim: take the last trick") if rules.family.last_trick_wins else gettext("Aim: win the most stacks")


def task(turns: Turns) -> str:
    """What happens next."""
    game = turns.seated
    if game.to_play is None:
        return ending(game.result, game.names)
    name = game.names[game.to_play]
    if turns.waiting:
        return gettext("{name} is to play…", name=name) if game.trick else gettext("{name} is to lead…", name=name)
    if not turns.open:
        return about(name, N_("Pass the screen to {name}."), N_("Pass the screen to you."))
    if turns.asking:
        return about(name, N_("{name}, choose."), N_("Choose, before the first lead."))
    if game.trick is None:
        return (
            gettext("Your lead: tap a tile, or a set.")
            if len(game.hands[turns.seat]) > 1
            else gettext("Lead your last tile.")
        )
    verbs, best = {move.verb for move in game.legal_moves()}, game.trick.best.phrase
    trick, held = game.trick, turns.view.combinations()
    ties = (game.ranking.compare(each.tiles, trick.best, trick.lead).reason == "equal-rank" for each in held)
    if "play" not in verbs and any(ties):
        return ngettext(
            "An equal cannot win: discard {count} tile.", "An equal cannot win: discard {count} tiles.", trick.size
        )
    if "play" not in verbs:
        return ngettext(
            "You cannot win this one: discard {count} tile.",
            "You cannot win this one: discard {count} tiles.",
            game.trick.size,
        )
    if "discard" in verbs:
        return gettext("Beat {best}, or discard.", best=best)
    return gettext("You can beat {best}, so you must.", best=best)


def warning(turns: Turns) -> str:
    """A rule that is about to bite."""
    if not turns.ready:
        return ""
    view = turns.view
    if turns.asking:
        return gettext("You may {moves}.", moves=listing(order(view, move) for move in view.legal_moves()))
    if view.trick is None and view.open_hand:
        return reports.laid_open(view.open_hand, view.ranking, turns.names)
    if view.trick is None:
        return _barred_lead(turns, view)
    left = len(view.hand) - view.trick.size
    if not needs_a_stack(view.rules, view.stacks[view.seat]) or left > _WARN_WITH:
        return ""
    if left == 1:
        if any(move.verb == "play" for move in view.legal_moves()):
            return gettext(
                "This is your last chance of a stack. Without one, your last tile cannot win: that is early death."
            )
        return gettext("You have no stack, so your last tile will not be able to win: that is early death.")
    if left:
        return gettext(
            "You have no stack yet. Win one soon, or a last single tile cannot win for you: that is early death."
        )
    return translated(EARLY_DEATH) if is_barred(view.rules, len(view.hand), view.stacks[view.seat]) else ""


def order(view: View, move: Move) -> str:
    """A variant's own move as an order: "demand a redeal"."""
    return translated(view.rules.family.verbs[move.verb].order, tiles=move.tiles)


def worth(hint: bots.Hint) -> str:
    """The value of the coach's move, how sure that is, and whether another is as good."""
    value = f"{hint.value:+.1f}".replace("-", "−") if round(hint.value, 1) else "0"
    close = any(hint.value - rival.value <= rival.gap_error for rival in hint.options[1:])
    expected = gettext("Expect {estimate} points.", estimate=value + margin(hint.error))
    return sentences(expected, gettext("Another move is about as good.")) if close else expected


def margin(error: float) -> str:
    """What follows an estimate; nothing if every sampled deal agreed."""
    return f" ± {error:.1f}" if round(error, 1) else ""


def _barred_lead(turns: Turns, view: View) -> str:
    allowed = {move.tiles for move in view.legal_moves() if move.verb == "play"}
    barred = next((each.tiles for each in view.combinations() if each.tiles not in allowed), None)
    return str(turns.objection(Move("play", barred))) if barred else ""
