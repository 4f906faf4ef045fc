"""The points that the reader's mistakes cost in each hand at the table, and whether that is getting better."""

import time
import zlib
from collections.abc import Iterable, Mapping, MutableMapping

from tiengow import bots
from tiengow.core.game import Game
from tiengow.core.language import gettext
from tiengow.course.practice import best_moves, drills, progress
from tiengow.sharing.store import names_under

MAX_HANDS = 200
ENOUGH_HANDS = 20


def note(store: MutableMapping[str, str], game: Game, seat: int) -> None:
    """Keep what a finished Hong Kong hand's mistakes cost, and add the costliest to the drill."""
    mistakes = bots.review(game, seat)
    tenths = round(10 * sum(mistake.cost for mistake in mistakes))
    key = _key(game, seat)
    if progress.numbers(store, key)[1:] == (tenths,):  # it has been noted already
        return
    progress.put(store, key, f"{int(time.time())} {tenths}")
    for old in _keys(store)[:-MAX_HANDS]:
        del store[old]
    if mistakes and mistakes[0].cost > best_moves.WORTH_DRILLING:
        drills.Deck(drills.MOVES).note(store, best_moves.item_of(game.copy(mistakes[0].index)), clean=False)


def in_hands(store: Mapping[str, str], games: Iterable[Game], seat: int) -> list[float]:
    """Return the points lost in each of these hands that has been noted."""
    return _points(store, [_key(game, seat) for game in games])


def over_time(store: Mapping[str, str]) -> list[float]:
    """Return the points lost in every hand that is kept, oldest first."""
    return _points(store, _keys(store))


def trend(lost: list[float]) -> str:
    """Say whether the later half of some hands cost less than the earlier, or that they are too few to tell."""
    if len(lost) < ENOUGH_HANDS:
        return gettext("Too few hands to judge by: {count} of {enough}.", count=len(lost), enough=ENOUGH_HANDS)
    half = len(lost) // 2
    earlier = lost[:half]
    later = lost[-half:]
    change = bots.estimate(new - old for old, new in zip(earlier, later, strict=True))
    figures = {"count": half, "now": f"{sum(later) / half:.1f}", "before": f"{sum(earlier) / half:.1f}"}
    if change.high < 0:
        return gettext("You are getting better: {now} a hand in the last {count}, and {before} before.", **figures)
    if change.low > 0:
        return gettext("You have been losing more: {now} a hand in the last {count}, and {before} before.", **figures)
    return gettext("No clear change yet: {now} a hand in the last {count}, and {before} before.", **figures)


def _key(game: Game, seat: int) -> str:
    """Return a hand's key. A deal that is played again replaces its earlier figure."""
    deal = f"{seat} {game.banker} {game.term} {game.rules.to_text()} {list(map(str, game.start.hands))}"
    return f"{progress.LOST}{zlib.crc32(deal.encode()):08x}"


def _keys(store: Mapping[str, str]) -> list[str]:
    """Return the keys of the hands that are kept, oldest first."""
    noted = {
        progress.LOST + name: progress.numbers(store, progress.LOST + name)
        for name in names_under(store, progress.LOST)
    }
    return sorted(filter(noted.get, noted), key=lambda key: noted[key][0])


def _points(store: Mapping[str, str], keys: list[str]) -> list[float]:
    return [noted[1] / 10 for key in keys if (noted := progress.numbers(store, key))]
