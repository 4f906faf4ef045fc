"""The one deal that the chapters and the handouts follow."""

from tiengow.core.game import Game

_RECORD = """\
Tien Gow record 1
rules: hong-kong
banker: East
term: 1
moves: 20

East: 6-6 6-6 3-3 3-3 6-5 6-1 4-1 3-2
South: 3-1 6-5 6-4 6-1 5-1 5-1 5-4 4-3
West: 4-4 4-4 2-2 6-3 5-3 5-2 4-2 2-1
North: 1-1 1-1 3-1 5-5 5-5 2-2 6-4 6-2

East play 4-1
South discard 6-1
West play 5-3
North discard 6-4

West play 6-3
North discard 2-2
East discard 6-1
South discard 6-5

West play 4-2 2-1
North discard 5-5 5-5
East discard 3-3 6-5
South discard 3-1 6-4

West play 4-4 4-4 5-2
North play 1-1 1-1 6-2
East discard 6-6 3-3 3-2
South discard 5-1 5-1 4-3

North play 3-1
East discard 6-6
South discard 5-4
West discard 2-2
"""


def story() -> Game:
    """The book's deal, played to its end. It is `Game.deal(6255, banker=0)`, and `.copy(n)` is its first n moves."""
    return Game.from_record(_RECORD)
