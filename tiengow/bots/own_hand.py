"""Advice for someone at a real table, who knows only their own tiles and what has gone face up."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from tiengow.bots.coach import Hint, hint
from tiengow.bots.sampler import fitting_game
from tiengow.core.chance import generator
from tiengow.core.errors import IllegalMove, NotationError, RulesError, TienGowError, list_of, quote
from tiengow.core.game import Game
from tiengow.core.instant_wins import best_claim
from tiengow.core.language import NP_, gettext
from tiengow.core.notation import TilesLike
from tiengow.core.rules import Rules, checked_rules
from tiengow.core.seats import YOU
from tiengow.core.tiles import Tiles, holds, without
from tiengow.core.tricks import Move, Play
from tiengow.core.view import View
from tiengow.core.words import sentences

PLACES = (YOU, NP_("a seat", "Right"), NP_("a seat", "Across"), NP_("a seat", "Left"))
"""The seats in playing order, from one's own."""
_SWAPS = 20_000


def advise(
    hand: TilesLike,
    played: str | Iterable[str] = (),
    *,
    banker: int = 0,
    term: int = 1,
    rules: Rules | str | None = None,
) -> Hint:
    """Return the hint for a Hong Kong hand of which you know only your own part. The arguments are `own_view`'s."""
    view = own_view(hand, played, banker=banker, term=term, rules=rules)
    if view.to_play:
        raise IllegalMove(f"It is not your turn: seat {view.to_play} is next. Add its play to `played`.", "out-of-turn")
    return hint(view)


def own_view(
    hand: TilesLike,
    played: str | Iterable[str] = (),
    *,
    banker: int = 0,
    term: int = 1,
    rules: Rules | str | None = None,
) -> View:
    """Return your view of a Hong Kong hand, from the eight tiles that you were dealt and every play so far.

    You are seat 0, and seat 1 plays after you. `played` lists the plays in order, yours included, or is one text
    with `|` between them. A play is the tiles that went face up, or `-` for another player's discard, or
    "discard" and the tiles for one of your own: `"6-4 | - | 6-6 | discard 5-1"`.
    """
    return own_game(hand, played, banker, term, rules).view(0)


def own_game(hand: TilesLike, played: str | Iterable[str], banker: int, term: int, rules: Rules | str | None) -> Game:
    """Return a game of which seat 0 sees what `own_view` is told. Its hidden tiles are a guess."""
    rules = checked_rules(rules)
    if not rules.variant_spec.hong_kong_scoring:
        raise RulesError(gettext("Advice from one hand is only for the Hong Kong game."))
    dealt = rules.ranking().read(hand)
    if len(dealt) != rules.variant_spec.hand_size:
        text = gettext("Give all eight tiles that you were dealt, played or not. That is {count}.", count=len(dealt))
        raise NotationError(text)
    if isinstance(played, str):
        played = split_plays(played)
    # Until every play is known, the other hands are filled up with any tiles, which these two options would mind.
    lenient = rules.replace(must_beat=False, instant_wins=())
    plays: list[Play] = []
    game = _fitted(dealt, plays, banker, term, lenient)
    for text in list_of("played", played, str, "text"):
        if game.to_play is None:
            raise NotationError(gettext("The hand is over before {play}.", play=quote(text)))
        with _naming_the_turn(game, text):
            plays.append(_read_play(text, game, game.to_play))
            game = _fitted(dealt, plays, banker, term, lenient)
    if best_claim(dealt, rules.instant_wins):
        raise NotationError(gettext("Under these rules your tiles win at once, with no play."))
    try:
        return _refitted(game, rules)
    except TienGowError:  # find the first play that no deal allows
        for index in range(len(plays)):
            with _naming_the_turn(game.copy(index)):
                _refitted(game.copy(index + 1), rules)
        raise


def split_plays(text: str) -> list[str]:
    """Return the plays in a text that has one to a line, or `|` between them. A line of several ends a trick."""
    plays: list[str] = []
    lines = text.rstrip().splitlines()
    for number, line in enumerate(lines, 1):
        in_line = [play.strip() for play in re.split(r"[|｜]", line) if play.strip()]
        plays += in_line
        if len(in_line) > 1 and len(plays) % len(PLACES) and number < len(lines):
            why = gettext("Line {number} ends in the middle of a trick. A trick has four plays.", number=number)
            raise NotationError(why)
    return plays


@contextmanager
def _naming_the_turn(game: Game, typed: str = "") -> Iterator[None]:
    """Put the trick and the player that are next in a game before the words of any refusal."""
    try:
        yield
    except TienGowError as error:
        where = {"number": len(game.tricks) + 1, "name": PLACES[game.to_play or 0]}
        advice = gettext("Put | between two plays.") if "," in typed or "-" in typed.split()[1:] else ""
        why = gettext("Trick {number}, {name}: {mistake}", mistake=error, **where)
        raise NotationError(sentences(why, advice)) from error


def _read_play(text: str, game: Game, seat: int) -> Play:
    """Return a seat's next play in a game. Another player's discard has no tiles."""
    verb, tiles = re.fullmatch(r"(?is)\s*(play|discard|pass|墊牌?|[-–—－]\s*$|)(.*)", text).groups()  # type: ignore[union-attr]
    if verb.lower() in ("", "play"):
        return Play(seat, "play", game.ranking.read(tiles) if seat else _own_tiles(tiles, game))
    if not (seat or tiles.strip()):
        raise NotationError(gettext("This play is yours, so name its tiles, as in “discard 6-1”."))
    if seat and tiles.strip():
        raise NotationError(gettext("This play is another player’s, so write “-” if it went face down."))
    return Play(seat, "discard", Tiles() if seat else _own_tiles(tiles, game))


def _own_tiles(text: str, game: Game) -> Tiles:
    """Return tiles that seat 0 still holds."""
    tiles = game.ranking.read(text, game.hands[0])
    if not holds(game.hands[0], tiles):
        raise NotationError(gettext("You hold {hand}, so you cannot play {tiles}.", tiles=tiles, hand=game.hands[0]))
    return tiles


def _refitted(game: Game, rules: Rules) -> Game:
    """Return a game that looks like this one to seat 0, and whose hidden tiles obey these rules."""
    if fitted := fitting_game(replace(game.view(0), rules=rules), generator(0), _SWAPS):
        return fitted
    raise NotationError(gettext("No deal fits this play and the discards before it: a player who can beat must."))


def _fitted(dealt: Tiles, plays: list[Play], banker: int, term: int, rules: Rules) -> Game:
    """Return a game that has these plays, in which any unseen tiles stand for those that went face down."""
    ranking = rules.ranking()
    shown = [[tile for play in plays if play.seat == seat for tile in play.tiles] for seat in (1, 2, 3)]
    known = [*dealt, *shown[0], *shown[1], *shown[2]]
    if surplus := ranking.surplus(known):
        raise NotationError(surplus)
    pool = list(without(ranking.full_set, known))
    spare = [[pool.pop() for _ in range(len(dealt) - len(tiles))] for tiles in shown]
    game = Game([dealt, *map(list.__add__, shown, spare)], banker, term, rules, names=PLACES)
    for seat, verb, tiles in plays:
        if seat and verb == "discard" and game.trick:
            game.discard([spare[seat - 1].pop() for _ in range(game.trick.size)])
        else:
            game.apply(Move(verb, tiles))
    return game
