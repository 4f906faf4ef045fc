"""Bagchen's searches for mother and son, picked out of a hand's opening and put into words."""

from typing import NamedTuple

from tiengow.core.game import Game
from tiengow.core.language import N_, gettext, translated
from tiengow.core.opening import Swap
from tiengow.core.seats import YOU, about
from tiengow.core.tricks import Play


class PairSearch(NamedTuple):
    """One seat's search. Its `outcome` is a sentence, and is empty while the others are still being asked."""

    seek: Play
    traders: tuple[int, ...]
    """The two seats that exchanged tiles; empty if none did."""
    outcome: str


def pair_searches(game: Game) -> list[PairSearch]:
    """Return every search that has been made in a hand so far, in order."""
    swaps = iter(game.view(0).swaps)
    others = len(game.hands) - 1
    searches = []
    for index, play in enumerate(game.opening):
        unanswered = game.rules.variant_spec.verbs[play.verb].unanswered
        if not unanswered:
            continue
        replies = game.opening[index + 1 :][:others]
        if any(reply.tiles for reply in replies):
            won = next(swaps)
            given = next(swaps)
            searches.append(PairSearch(play, (won.giver, won.taker), _exchange(won, given, game.names)))
        else:
            searches.append(PairSearch(play, (), translated(unanswered) if len(replies) == others else ""))
    return searches


def _exchange(won: Swap, given: Swap, names: tuple[str, ...]) -> str:
    """Return the sentence for a search that ended with one tile `won` and another `given` for it."""
    winner = names[won.taker]
    loser = names[won.giver]
    if loser is YOU:
        return gettext(
            "{name} wins the throw for the pair, takes your {won} and gives you {given}.",
            name=winner,
            won=won.tile,
            given=given.tile,
        )
    return about(
        winner,
        N_("{name} wins the throw for the pair, takes {loser}’s {won} and gives {given}."),
        N_("You win the throw for the pair, take {loser}’s {won} and give {given}."),
        loser=loser,
        won=won.tile,
        given=given.tile,
    )
