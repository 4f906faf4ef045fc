"""Hands told in plain text: how one ended, or the whole of it."""

from collections.abc import Sequence

from tiengow.core.game import Game
from tiengow.core.instant_wins import INSTANT_WINS
from tiengow.core.language import N_, gettext
from tiengow.core.match import Match
from tiengow.core.result import Result
from tiengow.core.scoring import FINISHES, SLAMS
from tiengow.core.seats import WINDS, about, marked_names
from tiengow.core.words import listing, stack_count
from tiengow.messages.reports import first_player, last_resort, taken, told

_OTHER_FEATS = {"jump": N_("a jump"), "big slam": N_("a big slam")}


def ending(result: Result, names: Sequence[str] = WINDS) -> str:
    """Return a sentence that says how a hand ended."""
    if result.ending == "redeal":
        return gettext("The hand is thrown in, and dealt again.")
    winner = marked_names(names)[result.winner]
    if result.claim:
        hand = INSTANT_WINS[result.claim].description
        return about(
            winner, N_("{name} wins at once by showing {hand}."), N_("You win at once by showing {hand}."), hand=hand
        )
    stacks = stack_count(result.stacks[result.winner])
    if len(result.most_stacks) == 1:
        templates = N_("{name} wins the hand with {stacks}, the most."), N_("You win the hand with {stacks}, the most.")
    elif result.most_stacks:
        templates = (
            N_("{name} wins the hand, level on {stacks}: a tie goes to the later trick."),
            N_("You win the hand, level on {stacks}: a tie goes to the later trick."),
        )
    else:
        templates = N_("{name} wins the hand with {feats}."), N_("You win the hand with {feats}.")
    feats = [stacks]
    if result.finish in FINISHES:
        feats.append(FINISHES[result.finish].one)
    if result.slam:
        feats.append(SLAMS[result.slam].one)
    feats += [words for feat, words in _OTHER_FEATS.items() if feat in (result.finish, result.ending)]
    return about(winner, *templates, stacks=stacks, feats=listing(feats, "and"))


def transcript(game: Game | Match) -> str:
    """Return a whole hand or match as text, with every tile shown."""
    if isinstance(game, Match):
        hands = [f"=== Hand {number} ===\n{transcript(hand)}" for number, hand in enumerate(game.games, 1)]
        return "\n\n".join([*hands, f"Match totals: {_totals(game.totals, game.game.names)}"])
    names = game.names
    width = max(map(len, names))
    term = f" Term {game.term}." if game.rules.variant_spec.has_banker else ""
    lines = [f"Rules: {game.rules.to_text()}. {first_player(game)}{term}", ""]
    lines += [f"{name:<{width}}  {hand}" for name, hand in zip(names, game.start.hands, strict=True)]
    if game.opening:
        lines += ["", "Before play", *(f"  {told(play, None, game.ranking, names)}" for play in game.opening)]
    for number, trick in enumerate(game.tricks_so_far, 1):
        lines += ["", f"Trick {number}"]
        if note := last_resort(game, number - 1):
            lines.append(f"  {note}")
        lines += [f"  {told(play, trick, game.ranking, names)}" for play in trick.plays]
        if trick is not game.trick:
            lines.append(f"  {taken(trick, names)}")
    if correction := game.correction():
        lines += ["", correction]
    if game.to_play is not None:
        return "\n".join([*lines, "", about(names[game.to_play], "{name} is to play.", "You are to play.")])
    lines += ["", ending(game.result, names), *(f"  {payment.describe(names)}" for payment in game.result.payments)]
    return "\n".join([*lines, f"Totals: {_totals(game.result.totals, names)}"])


def _totals(points: Sequence[int], names: Sequence[str]) -> str:
    """Return each player's points on one line, such as "East +3, South 0"."""
    return ", ".join(f"{name} {total:+}" if total else f"{name} 0" for name, total in zip(names, points, strict=True))
