"""Charts of the family of games, read from their rule sets."""

from collections.abc import Callable, Mapping

from tiengow.core import notation
from tiengow.core.rules import Rules
from tiengow.core.tiles import CIVIL, FACES, MILITARY, SET
from tiengow.core.variants import VARIANTS
from tiengow.core.words import listing
from tiengow.draw import pieces
from tiengow.draw.cards import cards
from tiengow.draw.markup import Html, el

_RANKS = ("A", "K", "Q", "J", *map(str, range(10, 1, -1)))
_SUITS = {"♠": "Spades", "♥": "Hearts", "♦": "Diamonds", "♣": "Clubs"}
_TABLES: Mapping[str, Mapping[str, Callable[[Rules], str | int]]] = {
    "Sitting down": {
        "Players": lambda rules: listing(rules.variant_spec.players),
        "Tiles": lambda rules: len(rules.ranking().full_set),
        "Dealt": lambda rules: rules.variant_spec.hand_size,
        "Turn passes": lambda rules: "Left" if rules.variant_spec.clockwise else "Right",
    },
    "Playing a trick": {
        "Largest set": lambda rules: max(map(len, rules.ranking().combinations)),
        "Possible leads": lambda rules: len(rules.ranking().combinations),
        "Must beat": lambda rules: "Yes" if rules.must_beat else "No",
        "Early death": lambda rules: "Yes" if rules.early_death else "No",
    },
    "Winning the hand": {
        "Won by": lambda rules: "Last trick" if rules.variant_spec.last_trick_wins else "Most stacks",
        "Par": lambda rules: rules.variant_spec.par or "None",
    },
    "Scoring": {"How": lambda rules: rules.variant_spec.scoring},
}


def games() -> list[Rules]:
    """Return the usual rules of each game that is played with the dominoes, which is all but Khorol."""
    return [rules for rules in _family() if rules.variant_spec.tiles == SET]


def _family() -> list[Rules]:
    return [Rules.named(next(iter(variant.named_sets))) for variant in VARIANTS.values()]


def comparison() -> Html:
    """Draw the games side by side, in tables narrow enough for a phone."""
    tables = [
        pieces.data_table(
            ["Game", *columns],
            [[_title(rules), *(read(rules) for read in columns.values())] for rules in _family()],
            caption,
        )
        for caption, columns in _TABLES.items()
    ]
    return pieces.figure(el("div", tables, cls="tg-stack tg-comparison"), caption="* marks a reconstruction.")


def pack_chart(pack: str) -> Html:
    """Draw which cards to take from a pack of 52, and the tile that each stands for."""
    used = {card for tile in FACES for card in cards(tile, pack)}
    rows = [[name, " ".join(rank for rank in _RANKS if rank + suit in used)] for suit, name in _SUITS.items()]
    suits = []
    for faces in (CIVIL, MILITARY):
        pairs = [pieces.captioned(pieces.tile(tile, pack), pieces.tile(tile)) for tile in faces]
        suits += [el("p", f"{faces[0].suit}, high to low", cls="tg-label"), pieces.row(pairs)]
    return pieces.figure(
        pieces.data_table(["Suit", "Cards"], rows, f"Take these {len(used)} cards"),
        el("div", suits, cls="tg-stack tg-pack tg-no-badges"),
        caption="Each card is over its tile. Two signs on a card mean that either will do.",
    )


def _title(rules: Rules) -> str:
    """Return a game's title, with a star if its rules are a reconstruction."""
    return f"{rules.title}*" if rules.variant_spec.reconstruction else rules.title


def point_tiles(throw: str) -> Html:
    """Draw a throw, and the four point tiles that it names in Bagchen."""
    ranking = Rules.named("bagchen").ranking(notation.domino(throw))
    points = [tile for tile in ranking.full_set if tile in ranking.point_tiles]
    return pieces.row(el("span", pieces.dice(throw, size="small"), " → ", pieces.tiles(points, size="small")))
