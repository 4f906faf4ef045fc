"""Find a tile by its pips or by any of its names."""

from tiengow.activities.explore.tile_search import search
from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.core import lexicon, notation
from tiengow.core.errors import NotationError
from tiengow.core.tiles import FACES, SET, Tile, Tiles
from tiengow.core.words import counted, listing, ordinal
from tiengow.draw import pieces
from tiengow.draw.markup import Content, Html, el, join


class TileExplorer(Activity):
    """The 21 faces, a search box, and everything about the chosen face."""

    title = "Tile explorer"

    def __init__(self, tile: str = "6-6") -> None:
        self._chosen = notation.domino(tile)
        self._query = ""
        self._search_error = ""
        self._matches = FACES

    def on_pick(self, value: str) -> None:
        """Look at one face."""
        self._chosen = notation.domino(value)
        self.effects.say = f"{pieces.label(self._chosen)}: {self._describe_rank(self._chosen)}"

    def on_search(self, value: str) -> None:
        """Narrow the faces as the reader types. No match is only a warning, since the word may be half typed."""
        self._query = value[: lexicon.MAX_TEXT]
        self._search_error = ""
        try:
            self._matches = search(value) if value.strip() else FACES
        except NotationError as error:
            self._matches = Tiles()
            self._search_error = str(error)
        if self._matches and value.strip():
            self._chosen = self._matches[0]
        self.effects.say = self._search_error or f"{counted(len(self._matches), 'face')}. {pieces.label(self._chosen)}."

    def render(self) -> Html:
        picks = [
            controls.pick(pieces.tile(tile), "pick", tile, pressed=tile == self._chosen, data_key=str(tile))
            for tile in self._matches
        ]
        hint = "6-4, goose, 板凳, mui4 faa1"
        return join(
            controls.field("Tap a tile, or search by pips or name", "query", self._query, "search", placeholder=hint),
            el("div", picks, cls="tg-tray", role="group", aria_label="Faces") if picks else None,
            controls.note(self._search_error, tone="warning") if self._search_error else self._draw_facts(self._chosen),
        )

    def _draw_facts(self, tile: Tile) -> Html:
        """Draw a tile beside its names, pips and rank."""
        names = tile.names
        facts: dict[str, Content] = {
            "Traditional": join(pieces.chinese(names.traditional), " ", names.jyutping, " ", controls.hear(names)),
            "Simplified": join(pieces.chinese(names.simplified, simplified=True), " ", names.pinyin),
            "In 1895": el("i", ", ".join(tile.culin)),
            "Also": pieces.aliases(tile),
            "Pips": f"{tile.pips}, with {tile.red_pips or 'none'} red",
            "Rank": self._describe_rank(tile),
            "In the box": SET.count(tile),
        }
        rows = [join(el("dt", term), el("dd", fact)) for term, fact in facts.items()]
        heading = controls.prompt(f"{tile.name} {tile}")
        return el("div", pieces.tile(tile), heading, el("dl", rows, cls="tg-facts"), cls="tg-found")

    @staticmethod
    def _describe_rank(tile: Tile) -> str:
        """Return a tile's rank in words, such as "Military, 1st of 6, equal to 5-4"."""
        suit = [face for face in FACES if face.suit == tile.suit]
        equals = [face for face in suit if face.rank == tile.rank and face != tile]
        tie = f", equal to {listing(equals)}" if equals else ""
        return f"{tile.suit.title()}, {ordinal(tile.rank)} of {suit[-1].rank}{tie}"
