"""What the reader of a version 1 record is told. Its moves and throws stand, and it is scored by today's rules."""

from typing import TYPE_CHECKING

from tiengow.core.language import gettext
from tiengow.core.result import Payment, totals
from tiengow.core.variants.bagchen.settlement import jump_leads
from tiengow.core.words import named_points, sentences

if TYPE_CHECKING:
    from tiengow.core.game import Game


def correction(game: "Game", names: tuple[str, ...]) -> str:
    """Explain how the corrected rules change the points of a migrated hand; "" if they do not."""
    migrated = game.start.migrated or 0
    answers = [play for play in game.history[:migrated] if play.verb == "answer"]
    # A search is two swaps, and in version 1 the first cost its taker a chip.
    searches = game.view(0).swaps[::2][: len(answers)]
    chips = [Payment(taker, giver, 1, "search", "") for giver, taker, _ in searches]
    no_chip = gettext("The search for mother and son no longer costs a chip.") if chips else ""
    if not game.is_over or migrated < len(game.history):
        return sentences(gettext("This hand began before we corrected our rules."), no_chip) if chips else ""
    if game.result.ending != "played":
        return ""
    # Version 1 doubled for each lead of a jump, whatever its points.
    old_factor = 2 * len(jump_leads(game.tricks))
    paid = game.result.payments
    rescaled = [line._replace(base=line.base * old_factor, factors=()) if line.factors else line for line in paid]
    before = totals((*chips, *rescaled), len(game.hands))
    if before == game.result.totals:
        return ""
    jump_changed = any(factor.times != old_factor for line in paid for factor in line.factors)
    return sentences(
        gettext("Before we corrected our rules, this hand scored {scores}.", scores=named_points(names, before)),
        gettext("It now scores {scores}.", scores=named_points(names, game.result.totals)),
        gettext("A jump now counts points, not leads.") if jump_changed else "",
        no_chip,
    )
