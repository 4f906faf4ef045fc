"""The hand that a deal code names, played out the same way every term."""

import unicodedata
from functools import lru_cache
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
    """Return a deal code as it is printed, in lower case with single spaces. Raise a NotationError if it is unfit."""
    normal = " ".join(unicodedata.normalize("NFKC", str(code)[:1000]).casefold().split())
    # Not `isprintable`, which refuses whatever is newer than this Python's tables.
    unseen = any(unicodedata.category(sign) in ("Cc", "Cf", "Cs") for sign in normal)
    if unseen or not 0 < len(normal) <= MAX_CODE:
        raise NotationError(f"A deal code is a word or number of 1 to {MAX_CODE} characters, such as {CODE}.")
    return str(int(normal)) if normal.isdecimal() else normal


def rng_for(code: str, *purpose: object) -> Random:
    """Return a generator for one sheet or slide, so that asking for more of them never changes the earlier ones."""
    return chance.generator("/".join(map(str, (checked_code(code), *purpose))))


@lru_cache(maxsize=4)
def played_hand(code: str) -> Game:
    """Return the hand that a code deals, played to the end. The game is cached, so do not change it.

    Fixed rules of thumb choose the moves, since a bot that improved would change sheets that are already printed.
    """
    game = Game.deal(checked_code(code), RULES)
    while not game.is_over:
        choose = _choose_reply if game.trick else _choose_lead
        game.apply(choose(game.legal_moves()))
    return game


def reply_verdicts(game: Game, trick: Trick) -> list[Verdict]:
    """Return why each play after a trick's lead went face up or face down, in a hand from `played_hand`."""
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
    """Return a sort key in which a tile adds 0 at the top of its suit and 1 at the bottom. The text breaks ties."""
    return sum((tile.rank - 1) / (_LOWEST_RANK[tile.suit] - 1) for tile in tiles), str(tiles)


def _choose_lead(moves: list[Move]) -> Move:
    """Choose the best pair, or else the second best tile, so that the best is kept for the last trick."""
    ranked = sorted(moves, key=lambda move: (-len(move.tiles), _weakness(move.tiles)))
    return ranked[0] if len(ranked[0].tiles) > 1 else ranked[:2][-1]


def _choose_reply(moves: list[Move]) -> Move:
    """Choose the cheapest win, or else the weakest tiles. Nobody ducks, so the rules alone decide each trick."""
    return max(moves, key=lambda move: (move.verb == "play", _weakness(move.tiles)))
