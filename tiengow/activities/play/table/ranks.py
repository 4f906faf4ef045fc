"""Help with rank: a chosen tile's place in words, and the ladder of the kind led."""

from tiengow.activities.kit import controls
from tiengow.activities.play.table.turns import Turns
from tiengow.core.combinations import Combination
from tiengow.core.kinds import Kind
from tiengow.core.language import gettext
from tiengow.core.referee import only_higher_wins
from tiengow.core.tiles import Tile, Tiles, holds
from tiengow.core.view import View
from tiengow.core.words import ordinal
from tiengow.draw import charts, pieces
from tiengow.draw.markup import Html, el, join


def single_kinds(view: View) -> dict[Tile, Kind]:
    """Return each tile's kind as a single. The tiles come suit by suit and high to low, with point tiles last."""
    return {tiles[0]: single.kind for tiles, single in view.ranking.combinations.items() if len(tiles) == 1}


def chosen_combination(turns: Turns) -> Combination | None:
    """Return the combination that the chosen tiles make, or else the last of them alone, if any is chosen."""
    if not turns.chosen:
        return None
    combinations = turns.game.ranking.combinations
    last = turns.hand[turns.chosen.places[-1]]
    return combinations.get(turns.chosen_tiles) or combinations[last,]


def rank_in_words(combination: Combination, view: View) -> str:
    """Return a combination's kind and how high it stands there, such as "civil single, 5th of 11"."""
    kind = combination.kind
    ranks = list(charts.ranked_in(view.ranking, kind))
    if len(ranks) < 2 or combination.tiles[0] in view.ranking.point_tiles:
        return gettext("{kind}, in a class of its own", kind=kind.one)
    count = len(ranks)
    position = ranks.index(combination.rank) + 1
    if position == 1:
        return gettext("{kind}, highest of {count}", kind=kind, count=count)
    if position == count:
        return gettext("{kind}, lowest of {count}", kind=kind, count=count)
    return gettext("{kind}, {place} of {count}", kind=kind, place=ordinal(position), count=count)


def panel(turns: Turns, look: str) -> Html:
    """Draw the ranks of the kind that was led, or of what is chosen to lead, or else of the single tiles."""
    view = turns.view
    trick = view.trick
    lead = trick.lead if trick else chosen_combination(turns)
    if lead and lead.tiles:
        kinds = [lead.kind]
    else:
        kinds = [kind for tile, kind in single_kinds(view).items() if tile not in view.ranking.point_tiles]
    hand = view.hand if turns.tiles_shown else Tiles()
    is_exception = trick and not only_higher_wins(trick.lead, view.ranking)
    return el(
        "div",
        [_ladder(kind, view, hand, look) for kind in dict.fromkeys(kinds)],
        is_exception and controls.aside(gettext("Rank alone does not decide this trick.")),
        cls="tg-ranks tg-no-badges",
        role="group",
        aria_label=gettext("Ranks"),
        tabindex=0,
    )


def ladder_label(kind: str) -> Html:
    """Return the heading over the tiles of one kind, in order of rank."""
    return el("p", gettext("{suit}, high to low", suit=kind), cls="tg-label")


def _ladder(kind: Kind, view: View, hand: Tiles, look: str) -> Html:
    """Draw a rung for each rank of a kind, and mark the best play so far and what is in the `hand`."""
    best = view.trick.best if view.trick else None
    rungs = []
    for equals in charts.ranked_in(view.ranking, kind).values():
        # Sets can be equal in many ways, so only those that matter here are drawn.
        held = [equal for equal in equals if holds(hand, equal.tiles)]
        marked = [equal for equal in equals if equal == best or equal in held]
        shown = equals if len(equals[0].tiles) == 1 else marked[:2] or equals[:1]
        pictures = [
            el("span", pieces.tiles(equal.tiles, look), cls="tg-gone" if marked and equal not in marked else None)
            for equal in shown
        ]
        is_best = best in equals
        is_held = bool(held)
        tags = el("span", is_best and el("b", gettext("★ best")), is_held and el("i", gettext("yours")), cls="tg-tags")
        named = pieces.captioned(el("span", pictures, cls="tg-rung"), pieces.name(equals[0].names))
        rungs.append(el("li", named, tags, data_best=is_best, data_held=is_held))
    return join(ladder_label(kind), el("ol", rungs, cls="tg-ladder"))
