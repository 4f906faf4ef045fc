"""The judges for the lab on reading a discard."""

from collections.abc import Callable
from fractions import Fraction
from itertools import permutations
from typing import Any

from tiengow.core.errors import TienGowError
from tiengow.core.game import Game
from tiengow.core.notation import tiles
from tiengow.core.tiles import HEAVEN
from tiengow.labs.answers import called, chance, need
from tiengow.labs.positions import views

_SOUTH, _WEST = 1, 2


def _count(holder: int, ducks: Fraction) -> tuple[Fraction, Fraction, Fraction]:
    """In the lab's ending: the chances that a seat has Heaven, that South discards, and of both together."""
    orders = permutations(tiles("6-6 1-1 6-4 6-1 6-3 5-2"))
    deals = [(row[:2], row[2:4], row[4:]) for row in orders if all(row[at] < row[at + 1] for at in (0, 2, 4))]
    holds = discards = both = Fraction(0)
    for others in deals:
        game = Game(["5-5 2-1", *others], stacks=[2, 2, 1, 1], leader=0)
        game.play("5-5")
        likelihood = ducks if any(move.verb == "play" for move in game.legal_moves()) else 1
        has_it = HEAVEN in game.hands[holder]
        holds, discards, both = holds + has_it, discards + likelihood, both + has_it * likelihood
    return holds / len(deals), discards / len(deals), both / len(deals)


def _west_has_heaven(answer: object) -> str:
    prior, discards, both = _count(_WEST, ducks=Fraction(0))
    slips = {
        prior: "That is the prior. The discard rules South out, which is news about West too.",
        both: "That is the chance of both things together. Divide by the chance of a discard.",
        Fraction(0): "That is South's chance. The Heaven must still be somewhere.",
    }
    return chance(answer, both / discards, "South cannot have it, and West and North are alike.", slips)


def _half_the_time(answer: object) -> str:
    prior, discards, both = _count(_SOUTH, ducks=Fraction(1, 2))
    slips = {
        prior: "That is the prior. A hand with Heaven discards less often than the others, so the chance must fall.",
        both / prior: "That is the likelihood: the chance of a discard, given Heaven. Turn it round.",
        both: "That is the prior times the likelihood. Divide by the chance of a discard, from any hand.",
        both / (both + 1 - prior): "A hand without Heaven does not always discard: Earth beats the lead too.",
    }
    return chance(answer, both / discards, "A hand that can win weighs 1/2, and any other weighs 1.", slips)


def _careless(answer: Any) -> str:
    for view in (view for view in views() if view.trick):
        where = f"Holding {view.hand}, with {view.trick and view.trick.best.tiles} to beat"
        verbs = [move.verb for move in view.legal_moves()]
        exact, given = Fraction(verbs.count("discard"), len(verbs)), called(answer, view, where)
        why = f"Legal moves: {len(verbs)}. Discards among them: {verbs.count('discard')}."
        need(not isinstance(given, bool), f"{where}, you gave {given}. Give a chance, such as Fraction(2, 3).")
        try:
            chance(given, exact, why, {1 - exact: "That is the chance of a play. Count the discards."})
        except TienGowError as error:
            raise TienGowError(f"{where}: {error}") from None
    return "A careless player may discard from any hand, so the discard rules nothing out."


DISCARD_EXERCISES: dict[str, Callable[[Any], str]] = {
    "west has heaven": _west_has_heaven,
    "half the time": _half_the_time,
    "careless": _careless,
}
