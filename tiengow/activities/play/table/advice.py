"""What the table says to the person who is to play: the task, a warning, a hint."""

from tiengow import bots
from tiengow.activities.play.table import narration
from tiengow.activities.play.table.turns import Turns, playable_tiles
from tiengow.core.language import N_, gettext, ngettext, translated
from tiengow.core.referee import EARLY_DEATH, is_barred, needs_a_stack
from tiengow.core.rules import Rules
from tiengow.core.seats import about
from tiengow.core.tricks import Move, Trick
from tiengow.core.view import View
from tiengow.core.words import listing, sentences
from tiengow.draw.advice import points
from tiengow.draw.text import ending
from tiengow.messages import reports

_TILES_LEFT_TO_WARN = 2
"""Early death is foretold when a trick will leave this many tiles or fewer."""


def aim(rules: Rules) -> str:
    """Say what the players are trying to do."""
    return (
        gettext("Aim: take the last trick")
        if rules.variant_spec.last_trick_wins
        else gettext("Aim: win the most stacks")
    )


def spoken_summary(turns: Turns) -> str:
    """Return the last move and what comes next, for a screen reader."""
    game = turns.named_game
    move, reason, outcome = narration.latest(game, turns.viewer)
    early_death = reason if narration.is_early_death(game) else ""
    next_step = "" if turns.is_bots_turn else task(turns)
    return sentences(turns.fault, move, early_death, outcome, warning(turns), next_step)


def task(turns: Turns) -> str:
    """Say what the reader should do now, or who is being waited for, or how the hand has ended."""
    game = turns.named_game
    if game.to_play is None:
        return ending(game.result, game.names)
    name = game.names[game.to_play]
    if turns.is_bots_turn:
        return gettext("{name} is to play…", name=name) if game.trick else gettext("{name} is to lead…", name=name)
    if not turns.tiles_shown:
        return about(name, N_("Pass the screen to {name}."), N_("Pass the screen to you."))
    if turns.is_opening_choice:
        return about(name, N_("{name}, choose."), N_("Choose, before the first lead."))
    if game.trick:
        return _task_in_trick(turns.view, game.trick)
    return gettext("Your lead: tap a tile, or a set.") if len(turns.hand) > 1 else gettext("Lead your last tile.")


def _task_in_trick(view: View, trick: Trick) -> str:
    """Say whether the reader must, may or cannot beat the best play so far."""
    verbs = {move.verb for move in view.legal_moves()}
    if verbs == {"play"}:
        return gettext("You can beat {best}, so you must.", best=trick.best.phrase)
    if "play" in verbs:
        return gettext("Beat {best}, or discard.", best=trick.best.phrase)
    verdicts = (view.ranking.compare(held.tiles, trick.best, trick.lead) for held in view.combinations())
    if any(verdict.reason == "equal-rank" for verdict in verdicts):
        return ngettext(
            "An equal cannot win: discard {count} tile.", "An equal cannot win: discard {count} tiles.", trick.size
        )
    return ngettext(
        "You cannot win this one: discard {count} tile.", "You cannot win this one: discard {count} tiles.", trick.size
    )


def warning(turns: Turns) -> str:
    """Explain a rule that is about to affect the reader's move. Return "" if none is."""
    if not turns.is_readers_turn:
        return ""
    view = turns.view
    if turns.is_opening_choice:
        return gettext("You may {moves}.", moves=listing(move_as_command(view, move) for move in view.legal_moves()))
    playable = playable_tiles(view)
    if view.trick:
        return _early_death_warning(view, len(view.hand) - view.trick.size, can_win=bool(playable))
    if view.open_hand:
        return reports.laid_open(view.open_hand, view.ranking, turns.named_game.names)
    for held in view.combinations():
        if held.tiles not in playable:
            return turns.why_illegal(Move("play", held.tiles))
    return ""


def _early_death_warning(view: View, tiles_left: int, *, can_win: bool) -> str:
    """Warn a reader who has no stack of early death, once this trick will leave few enough tiles."""
    stacks = view.stacks[view.seat]
    if not needs_a_stack(view.rules, stacks) or tiles_left > _TILES_LEFT_TO_WARN:
        return ""
    if tiles_left > 1:
        return gettext(
            "You have no stack yet. Win one soon, or a last single tile cannot win for you: that is early death."
        )
    if tiles_left and can_win:
        return gettext(
            "This is your last chance of a stack. Without one, your last tile cannot win: that is early death."
        )
    if tiles_left:
        return gettext("You have no stack, so your last tile will not be able to win: that is early death.")
    return translated(EARLY_DEATH) if is_barred(view.rules, len(view.hand), stacks) else ""


def move_as_command(view: View, move: Move) -> str:
    """Return a move that only some games have as a command, such as "demand a redeal"."""
    return translated(view.rules.variant_spec.verbs[move.verb].order, tiles=move.tiles)


def hint_value(hint: bots.Hint) -> str:
    """Say how many points the coach expects from its move, and whether another is about as good."""
    estimate = points(hint.value) + margin(hint.error)
    if hint.chance is None:
        expected = gettext("Against simple players, expect {estimate} points.", estimate=estimate)
    else:
        text = N_("Among masters, expect {estimate} points, and to take the hand {chance} of the time.")
        expected = translated(text, estimate=estimate, chance=f"{hint.chance:.0%}")
    return sentences(expected, gettext("Another move is about as good.") if hint.close else "")


def margin(error: float) -> str:
    """Return the margin to write after an estimate, such as " ± 0.4", or "" if it is certain."""
    return f" ± {error:.1f}" if round(error, 1) else ""
