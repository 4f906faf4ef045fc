"""Khorol, from Mongolia, reconstructed: 60 tiles with pictures, in one suit of 17 ranks."""

from tiengow.core import kinds
from tiengow.core.combinations import Ladders, Ranking, Rung
from tiengow.core.errors import NotationError, quote
from tiengow.core.language import N_, gettext
from tiengow.core.names import Name
from tiengow.core.tiles import PICTURES, Tiles
from tiengow.core.variant import PLAIN, Variant, settle_by_stacks
from tiengow.core.words import listing

_ONLY_TWO = ("Dragon", "Rooster", "Dog", "Pig")


class _KhorolRanking(Ranking):
    def ladders(self) -> Ladders:
        return {kind: self._ladder(size) for size, kind in enumerate(kinds.BY_SIZE, 1)}

    def _ladder(self, size: int) -> list[Rung]:
        """Return the ranks of sets of one size. A set is identical tiles."""
        faces = [tile for tile in self.faces if self.full_set.count(tile) >= size]
        return [(Name(kinds.set_name(tile.name, size)), [[tile] * size]) for tile in faces]

    def advice(self, tiles: Tiles) -> str:
        return gettext("In Khorol a set is identical tiles.")

    def readings(self, text: str) -> list[Tiles]:
        """Read as usual, but answer an unknown name with this game's names, since it has no pips to try."""
        try:
            return super().readings(text)
        except NotationError as error:
            if not error.unknown:
                raise
            names = listing([tile.name for tile in self.faces], "and")
            typed = quote(error.unknown)
            message = gettext("No tile is called {typed}. Khorol’s are {names}.", typed=typed, names=names)
            raise NotationError(message) from None


KHOROL = Variant(
    title=N_("Khorol"),
    ranking=_KhorolRanking,
    settle=settle_by_stacks,
    tiles=Tiles(tile for tile in PICTURES for _ in range(2 if tile.name in _ONLY_TWO else 4)),
    hand_size=15,
    clockwise=True,
    last_trick_wins=False,
    reconstruction=True,
    scoring="Each scores the stacks won",
    named_sets={"khorol": {**PLAIN, "early_death": False}},
)
