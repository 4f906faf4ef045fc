"""Rank and set charts, read from the engine."""

from collections.abc import Iterable

from tiengow.core.combinations import Combination, Ranking
from tiengow.core.errors import list_of, one_of
from tiengow.core.language import gettext
from tiengow.core.rules import Rules, checked_rules
from tiengow.core.words import ordinal, sentence
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el, join


def ranked_in(ranking: Ranking, kind: str) -> dict[int, list[Combination]]:
    """One kind of combination by rank, from high to low."""
    ranks: dict[int, list[Combination]] = {}
    for each in ranking.combinations.values():
        if each.kind == kind:
            ranks.setdefault(each.rank, []).append(each)
    return ranks


def rungs(kind: str, rules: Rules | str | None = None) -> list[list[Combination]]:
    """One kind of combination, from high to low, with equals together."""
    return list(ranked_in(checked_rules(rules).ranking(), kind).values())


def ladder(kind: str, rules: Rules | str | None = None, face: str = "tiles", *, as_dice: bool = False) -> Html:
    """A chart of one kind, such as "civil single", from high to low. `as_dice` draws singles as throws."""
    one_of("The kind", kind, dict.fromkeys([*_kinds(rules), *_kinds(None)]))
    items = []
    for place, equals in enumerate(rungs(kind, rules), 1):
        pictures = [pieces.dice(each.tiles[0]) if as_dice else pieces.tiles(each.tiles, face) for each in equals]
        sign = el("span", "=", cls="tg-equals")
        shown = el("span", pictures[0], [join(sign, picture) for picture in pictures[1:]], cls="tg-rung")
        named = pieces.captioned(shown, pieces.name(equals[0].names))
        items.append(el("li", el("span", ordinal(place), cls="tg-place"), named))
    return el(
        "ol",
        items,
        cls="tg-ladder tg-no-badges",
        aria_label=gettext("{kind}s, high to low", kind=sentence(_named(kind, rules))),
    )


def ladders(kinds: Iterable[str] = (), rules: Rules | str | None = None, face: str = "tiles") -> Html:
    """Titled charts of these kinds, or of every kind that the rules have."""
    chosen = list_of("kinds", kinds, str, "kinds, such as ['civil single']") or _kinds(rules)
    titled = [
        join(el("p", sentence(_named(kind, rules)), cls="tg-label"), ladder(kind, rules, face)) for kind in chosen
    ]
    return pieces.figure(titled)


def _named(kind: str, rules: Rules | str | None) -> str:
    """The game's own word for a kind that was typed, which can be translated."""
    return next((each for each in _kinds(rules) if each == kind), kind)


def _kinds(rules: Rules | str | None) -> list[str]:
    return list(checked_rules(rules).ranking().kinds)
