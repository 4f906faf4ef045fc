"""The hand that a deal code names, played out the same way every term."""

import unicodedata
from random import Random

from tiengow.core import chance
from tiengow.core.combinations import Verdict
from tiengow.core.errors import NotationError
from tiengow.core.game import Game
from tiengow.core.referee import EARLY_DEATH
from tiengow.core.tiles import CIVIL, MILITARY, Tiles
from tiengow.core.tricks import Move, Trick

CODE = "tea"
"""The code of the handouts that come with the book."""
RULES = "starter"
MAX_CODE = 24
_LOWEST_RANK = {suit[0].suit: suit[-1].rank for suit in (CIVIL, MILITARY)}


def checked_code(code: str | int) -> str:
    """A code as it is printed. Capitals and extra spaces make no difference."""
    normal = " ".join(unicodedata.normalize("NFKC", str(code)[:1000]).casefold().split())
    # Not `isprintable`, which refuses whatever is newer than this Python's tables.
    unseen = any(unicodedata.category(sign) in ("Cc", "Cf", "Cs") for sign in normal)
    if unseen or not 0 < len(normal) <= MAX_CODE:
        raise NotationError(f"A deal code is a word or number of 1 to {MAX_CODE} characters, such as {CODE}.")
    return str(int(normal)) if normal.isdecimal() else normal


def rng_for(code: str, *purpose: object) -> Random:
    """A generator for one sheet or slide, so that asking for more of them never changes the earlier ones."""
    return chance.generator("/".join(map(str, (checked_code(code), *purpose))))


def played_hand(code: str) -> Game:
    """The code's deal, played to the end. No bot plays it: a better bot would change sheets already printed."""
    game = Game.deal(checked_code(code), RULES)
    while not game.is_over:
        choose = _choose_reply if game.trick else _choose_lead
        game.apply(choose(game.legal_moves()))
    return game


def reasons(game: Game, trick: Trick) -> list[Verdict]:
    """Why each play after the lead went face up or face down, in a hand from `played_hand`."""
    best = trick.lead
    verdicts = []
    for play in trick.plays[1:]:
        verdict = game.ranking.compare(play.tiles, best, trick.lead)
        if play.face_up:
            best = game.ranking.find(play.tiles)
        elif verdict:
            verdict = Verdict(False, "early-death", EARLY_DEATH)
        verdicts.append(verdict)
    return verdicts


def _weakness(tiles: Tiles) -> tuple[float, str]:
    """A sort key: each tile adds from 0 at the top of its suit to 1 at the bottom. The text breaks ties."""
    return sum((tile.rank - 1) / (_LOWEST_RANK[tile.suit] - 1) for tile in tiles), str(tiles)


def _choose_lead(moves: list[Move]) -> Move:
    """The best pair, or else the second best tile, so that the best is kept for the last trick."""
    ranked = sorted(moves, key=lambda move: (-len(move.tiles), _weakness(move.tiles)))
    return ranked[0] if len(ranked[0].tiles) > 1 else ranked[:2][-1]


def _choose_reply(moves: list[Move]) -> Move:
    """The cheapest win, or else the weakest tiles. Nobody ducks, so the rules alone say who takes each trick."""
    return max(moves, key=lambda move: (move.verb == "play", _weakness(move.tiles)))
