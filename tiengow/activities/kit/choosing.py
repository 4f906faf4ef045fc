"""Choosing tiles from a hand, and making a move of them. Levels, puzzles and the table all do it this way."""

from tiengow.activities.kit import controls
from tiengow.core.errors import IllegalMove
from tiengow.core.game import Game
from tiengow.core.language import gettext
from tiengow.core.tiles import Tiles, sorted_tiles
from tiengow.core.tricks import Move


class ChosenTiles:
    """The places in a hand that have been tapped, earliest first."""

    def __init__(self) -> None:
        self.places: list[int] = []

    def __len__(self) -> int:
        return len(self.places)

    def of(self, hand: Tiles) -> Tiles:
        """Return the chosen tiles of this hand."""
        return sorted_tiles(hand[place] for place in self.places)

    def clear(self) -> None:
        """Put all the chosen tiles back."""
        self.places = []

    def tap(self, value: str, hand: Tiles, most: int | None) -> None:
        """Choose the tile at a place, or put it back. Past `most`, the earliest choice gives way."""
        place = controls.number(value, len(hand))
        if place in self.places:
            self.places.remove(place)
        else:
            self.places.append(place)
        if most:
            del self.places[:-most]

    def choose_if_forced(self, game: Game, seat: int) -> None:
        """Choose the whole hand, if all of it must go down now."""
        held = len(game.hands[seat])
        if game.to_play == seat and held == (tiles_due(game, seat) or 1):
            self.places = list(range(held))

    def move(self, verb: str, hand: Tiles) -> Move:
        """Return the move that puts the chosen tiles down. Whether it is legal is for the game to say."""
        if not self.places:
            raise IllegalMove(gettext("Tap your tiles first, to choose what to put down."), "wrong-count")
        return Move(verb, self.of(hand))


def tiles_due(game: Game, seat: int) -> int | None:
    """Return how many tiles a seat must give now, or None if it is to lead or it is another's turn."""
    return game.trick.size if game.trick and game.to_play == seat else None


def check_turn(game: Game, seat: int | None) -> None:
    """Raise IllegalMove unless this seat is to play. A seat of None never is."""
    if game.is_over:
        raise IllegalMove(gettext("The hand is over."), "out-of-turn")
    if game.to_play != seat:
        raise IllegalMove(gettext("It is not your turn yet."), "out-of-turn")
