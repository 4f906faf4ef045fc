"""Help with rank: a chosen tile's place in words, and the ladder of the kind led."""

from tiengow.activities.play.table.turns import Turns
from tiengow.core.combinations import Combination
from tiengow.core.kinds import Kind
from tiengow.core.language import gettext
from tiengow.core.referee import only_higher_wins
from tiengow.core.tiles import Tiles, holds
from tiengow.core.view import View
from tiengow.core.words import ordinal
from tiengow.draw import charts, pieces
from tiengow.draw.markup import Html, el, join


def chosen(turns: Turns) -> Combination | None:
    """What the chosen tiles make, or else the last of them alone."""
    made = turns.game.ranking.combinations
    return made.get(turns.tiles) or (made[(turns.hand[turns.chosen.places[-1]],)] if turns.chosen else None)


def place(made: Combination, view: View) -> str:
    """Its kind and how high it stands there: "civil single, 5th of 11"."""
    ranks = [] if made.tiles[0] in view.ranking.point_tiles else list(charts.ranked_in(view.ranking, made.kind))
    if len(ranks) < 2:
        return gettext("{kind}, in a class of its own", kind=made.kind.one)
    fields = {"kind": made.kind, "count": len(ranks), "place": ordinal(ranks.index(made.rank) + 1)}
    if made.rank == ranks[0]:
        return gettext("{kind}, highest of {count}", **fields)
    if made.rank == ranks[-1]:
        return gettext("{kind}, lowest of {count}", **fields)
    return gettext("{kind}, {place} of {count}", **fields)


def panel(turns: Turns, look: str) -> Html:
    """The ladder of the kind led, or of what is chosen to lead, or else those of the singles."""
    view = turns.view
    trick, ranking, hand = view.trick, view.ranking, view.hand if turns.open else Tiles()
    made = trick.lead if trick else chosen(turns)
    singles = (each for each in ranking.combinations.values() if len(each.tiles) == 1)
    ordinary = (each.kind for each in singles if each.tiles[0] not in ranking.point_tiles)
    kinds = [made.kind] if made and made.tiles else list(dict.fromkeys(ordinary))
    exception = trick and not only_higher_wins(trick.lead, ranking)
    return el(
        "div",
        [_ladder(kind, view, hand, look) for kind in kinds],
        el("p", gettext("Rank alone does not decide this trick."), cls="tg-aside") if exception else None,
        cls="tg-ranks tg-no-badges",
        role="group",
        aria_label=gettext("Ranks"),
        tabindex=0,
    )


def _ladder(kind: Kind, view: View, hand: Tiles, look: str) -> Html:
    best, rungs = view.trick.best if view.trick else None, []
    for equals in charts.ranked_in(view.ranking, kind).values():
        # Sets can be equal in many ways, so only those that matter here are drawn.
        marked = [each for each in equals if each == best or holds(hand, each.tiles)]
        shown = equals if len(equals[0].tiles) == 1 else marked[:2] or equals[:1]
        is_best, is_held = best in equals, any(holds(hand, each.tiles) for each in equals)
        tags = [
            el("b", gettext("★ best")) if is_best else None,
            el("i", gettext("yours")) if is_held else None,
        ]
        faint = [each for each in shown if marked and each not in marked]
        drawn = [el("span", pieces.tiles(each.tiles, look), cls="tg-gone" if each in faint else None) for each in shown]
        pictures = el("span", drawn, cls="tg-rung")
        named = pieces.captioned(pictures, pieces.name(equals[0].names))
        rungs.append(el("li", named, el("span", tags, cls="tg-tags"), data_best=is_best, data_held=is_held))
    return join(el("p", gettext("{suit}, high to low", suit=kind), cls="tg-label"), el("ol", rungs, cls="tg-ladder"))
