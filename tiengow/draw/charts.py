"""Rank and set charts, read from the engine."""

from collections.abc import Iterable

from tiengow.core.combinations import Combination, Ranking
from tiengow.core.errors import list_of, one_of
from tiengow.core.language import gettext
from tiengow.core.rules import Rules, checked_rules
from tiengow.core.words import ordinal, sentence
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el, separated


def ranked_in(ranking: Ranking, kind: str) -> dict[int, list[Combination]]:
    """Group the combinations of one kind by their rank, from high to low."""
    ranks: dict[int, list[Combination]] = {}
    for combination in ranking.combinations.values():
        if combination.kind == kind:
            ranks.setdefault(combination.rank, []).append(combination)
    return ranks


def rungs(kind: str, rules: Rules | str | None = None) -> list[list[Combination]]:
    """Return the combinations of one kind from high to low, with those of equal rank in one list."""
    return list(ranked_in(checked_rules(rules).ranking(), kind).values())


def ladder(kind: str, rules: Rules | str | None = None, face: str = "tiles", *, as_dice: bool = False) -> Html:
    """Draw a chart of one kind, such as "civil single", from high to low. `as_dice` draws singles as throws."""
    title = _title(kind, rules)
    items = []
    for place, equals in enumerate(rungs(kind, rules), 1):
        pictures = [pieces.dice(equal.tiles[0]) if as_dice else pieces.tiles(equal.tiles, face) for equal in equals]
        rung = el("span", separated(el("span", "=", cls="tg-equals"), pictures), cls="tg-rung")
        named = pieces.captioned(rung, pieces.name(equals[0].names))
        items.append(el("li", el("span", ordinal(place), cls="tg-place"), named))
    return el("ol", items, cls="tg-ladder tg-no-badges", aria_label=gettext("{kind}s, high to low", kind=title))


def ladders(kinds: Iterable[str] = (), rules: Rules | str | None = None, face: str = "tiles") -> Html:
    """Draw titled charts of these kinds, or of every kind that the rules have."""
    chosen = list_of("kinds", kinds, str, "kinds, such as ['civil single']") or checked_rules(rules).ranking().kinds
    return pieces.figure((el("p", _title(kind, rules), cls="tg-label"), ladder(kind, rules, face)) for kind in chosen)


def _title(kind: str, rules: Rules | str | None) -> str:
    """Return a kind's name in the reader's language. It must be a kind of these rules, or of the usual ones."""
    # Each key finds the engine's own word, which unlike a typed one can be translated.
    known: dict[str, str] = {word: word for word in (*checked_rules(rules).ranking().kinds, *Rules().ranking().kinds)}
    return sentence(known[one_of("The kind", kind, known)])
