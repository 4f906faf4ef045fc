"""Links to the sources. A drawing cannot use the book's citations, so a test holds these to `references.bib`."""

from tiengow.draw.markup import Html, el, separated

_CULIN = "https://healthy.uwaterloo.ca/museum/Archives/Culin/Dice1893/"
_WIKIPEDIA = "https://en.wikipedia.org/wiki/"
SOURCES = {
    "apple": ("Apple Daily, 2021", "https://hk.appledaily.com/lifestyle/20210114/JGHWKBESGVGEPGTKHCKXCH3QEU/"),
    "cul-dice": ("Culin on dice", f"{_CULIN}dice.html"),
    "cul-intro": ("Culin’s introduction", "https://docslib.org/doc/3398170/chinese-games-with-dice-and-dominos"),
    "cul-inv": ("Culin on the invention of dominoes", f"{_CULIN}invention.html"),
    "culin": ("Culin on this game", f"{_CULIN}chaktinkau.html"),
    "diceplay": ("Dice-Play", "https://dice-play.com/Games/HeavenAndNine.htm"),
    "enw": ("Wikipedia on Tien Gow", f"{_WIKIPEDIA}Tien_Gow"),
    "enw-cd": ("Wikipedia on Chinese dominoes", f"{_WIKIPEDIA}Chinese_dominoes"),
    "enw-k": ("Wikipedia on Khorol", f"{_WIKIPEDIA}Khorol_(game)"),
    "fuyang": ("the LeLeBox app", "https://github.com/kof3022/lelebox"),
    "graham": ("The Brothers Graham", "http://thebrothersgraham.com/games/heavenandnines.html"),
    "lai": ("C. P. Lai", "http://www.geocities.ws/cplai/sky-nine.htm"),
    "pagat-b": ("John McLeod on Bagchen", "https://www.pagat.com/domino/trick/bagchen.html"),
    "qblc": ("Xu Ke, who quotes Pan", "https://zhesa.com/chapter/32981459/491285_4.html"),
    "wiki": ("Wikipedia on Tien Gow", f"{_WIKIPEDIA}Tien_Gow"),
    "wilk": ("Wilkinson’s article", "https://healthy.uwaterloo.ca/museum/Archives/Wilkinson/Wilkinson.html"),
}
"""By its key in the bibliography, what a link calls each source, and its address."""


def source_links(keys: str) -> Html:
    """Draw a line of links, for keys with spaces between them. They open in a new tab, to spare a notebook."""
    links = [el("a", SOURCES[key][0], href=SOURCES[key][1], target="_blank", rel="noopener") for key in keys.split()]
    label = el("span", "Sources:" if len(links) > 1 else "Source:")
    return el("p", separated(" ", [label, *links]), cls="tg-cited")
