"""Ways to set out pictures and words, so that a chapter needs no markup of its own."""

from collections.abc import Iterable

from tiengow.core.errors import RulesError, list_of, whole_number
from tiengow.draw import pieces, shapes
from tiengow.draw.markup import Content, Html, el


def die(pips: int) -> Html:
    """Draw one face of one die."""
    shape = shapes.die_shape(whole_number("A die's pips", pips, 1, 6))
    return el("span", pieces.svg([shape], shapes.WIDTH, f"a die showing {pips}"))


def inline(*parts: Content) -> Html:
    """Keep pictures and words on one line, as one picture for `captioned`."""
    return el("span", *parts)


def column(*pictures: Content) -> Html:
    """Put pictures one above another, as one picture for `captioned`."""
    return el("span", *pictures, cls="tg-stack")


def gallery(*pictures: Content) -> Html:
    """Put small `captioned` pictures in even columns, with the first line of each caption in bold."""
    return el("div", *pictures, cls="tg-named")


def steps(pairs: Iterable[tuple[Content, Content]]) -> Html:
    """Draw a story, one step to a line. Each pair is a small picture and its words."""
    items = [el("li", el("span", picture), el("span", words)) for picture, words in _checked_pairs(pairs)]
    return el("ol", items, cls="tg-episode")


def plaques(pairs: Iterable[tuple[str, Content]]) -> Html:
    """Draw numbered plaques, for pieces that have no picture. Each pair is a name and a line of small print."""
    numbered = enumerate(_checked_pairs(pairs), 1)
    items = [el("li", el("b", f"{number}. {name}"), el("small", note)) for number, (name, note) in numbered]
    return el("ol", items, cls="tg-plaques")


def link(address: str, words: str, *rest: Content) -> Html:
    """Return a paragraph whose first words are a link."""
    return el("p", el("a", words, href=address), *rest)


def _checked_pairs(pairs: Iterable[tuple[Content, Content]]) -> list[tuple[Content, Content]]:
    """Return `pairs` as a list, or raise `RulesError` if any item is not a pair."""
    listed = list_of("pairs", pairs, tuple | list, "pairs")
    if any(len(pair) != 2 for pair in listed):
        raise RulesError("pairs must have two things in each.")
    return listed
