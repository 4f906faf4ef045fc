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
    """How a hand ended, in a sentence."""
    if result.ending == "redeal":
        return gettext("The hand is thrown in, and dealt again.")
    winner = marked_names(names)[result.winner]
    if result.claim:
        wins = N_("{name} wins at once by showing {hand}."), N_("You win at once by showing {hand}.")
        return about(winner, *wins, hand=INSTANT_WINS[result.claim].description)
    if result.most_stacks:
        return _by_stacks(result, marked_names(names))
    feats = [stack_count(result.stacks[result.winner])]
    feats += [FINISHES[result.finish].one] if result.finish in FINISHES else []
    feats += [SLAMS[result.slam].one] if result.slam else []
    feats += [words for feat, words in _OTHER_FEATS.items() if feat in (result.finish, result.ending)]
    wins = N_("{name} wins the hand with {feats}."), N_("You win the hand with {feats}.")
    return about(winner, *wins, feats=listing(feats, "and"))


def _by_stacks(result: Result, names: Sequence[str]) -> str:
    winner, stacks = names[result.winner], stack_count(result.stacks[result.winner])
    if len(result.most_stacks) == 1:
        wins = N_("{name} wins the hand with {stacks}, the most."), N_("You win the hand with {stacks}, the most.")
        return about(winner, *wins, stacks=stacks)
    wins = (
        N_("{name} wins the hand, level on {stacks}: a tie goes to the later trick."),
        N_("You win the hand, level on {stacks}: a tie goes to the later trick."),
    )
    return about(winner, *wins, stacks=stacks)


def transcript(game: Game | Match) -> str:
    """A whole hand or match, with every tile shown."""
    if isinstance(game, Match):
        told_hands = [f"=== Hand {number} ===\n{transcript(hand)}" for number, hand in enumerate(game.games, 1)]
        return "\n\n".join([*told_hands, f"Match totals: {_totals(game.totals, game.game.names)}"])
    names, width = game.names, max(map(len, game.names))
    term = f" Term {game.term}." if game.rules.family.has_banker else ""
    lines = [f"Rules: {game.rules.to_text()}. {first_player(game)}{term}", ""]
    lines += [f"{name:<{width}}  {hand}" for name, hand in zip(names, game.start.hands, strict=True)]
    if game.opening:
        lines += ["", "Before play", *(f"  {told(play, None, game.ranking, names)}" for play in game.opening)]
    for number, trick in enumerate(game.tricks_so_far, 1):
        lines += ["", f"Trick {number}"]
        if shown := last_resort(game, number - 1):
            lines.append(f"  {shown}")
        lines += [f"  {told(play, trick, game.ranking, names)}" for play in trick.plays]
        lines += [] if trick is game.trick else [f"  {taken(trick, names)}"]
    if correction := game.correction():
        lines += ["", correction]
    if game.to_play is not None:
        return "\n".join([*lines, "", about(names[game.to_play], "{name} is to play.", "You are to play.")])
    lines += ["", ending(game.result, names), *(f"  {payment.describe(names)}" for payment in game.result.payments)]
    return "\n".join([*lines, f"Totals: {_totals(game.result.totals, names)}"])


def _totals(points: Sequence[int], names: Sequence[str]) -> str:
    return ", ".join(f"{name} {total:+}" if total else f"{name} 0" for name, total in zip(names, points, strict=True))
