"""Everything that is fixed before the first move, checked once."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple, TypeVar

from tiengow.core import notation
from tiengow.core.display import drawn
from tiengow.core.errors import NotationError, whole_number
from tiengow.core.language import N_, NP_, gettext, translated
from tiengow.core.rules import Rules
from tiengow.core.seats import WINDS, checked_names, checked_seat
from tiengow.core.tiles import Tiles
from tiengow.core.words import sentences, stack_count, tile_count

MAX_TERM = 1000
MAX_CHIPS = 1_000_000
_MAX_MOVES = 100
_T = TypeVar("_T")


@drawn
class Deal(NamedTuple):
    """The start of a hand, or of an ending if `stacks` have already been won."""

    hands: tuple[Tiles, ...]
    banker: int
    term: int
    rules: Rules
    names: tuple[str, ...]
    stacks: tuple[int, ...]
    leader: int
    throws: Tiles
    chips: tuple[int, ...]
    migrated: int | None = None
    """How many moves came from a record of an earlier version. They are accepted even if today's rules forbid them."""


def checked_deal(
    hands: Iterable[notation.TilesLike],
    banker: int,
    term: int,
    rules: Rules,
    names: Iterable[str] | None,
    stacks: Iterable[int] | None,
    leader: int | None,
    throws: notation.TilesLike,
    chips: Iterable[int] | None,
    migrated: int | None,
) -> Deal:
    """Return the deal that `Game`'s arguments describe, or raise an error if the set or the rules forbid it."""
    players = rules.players
    variant = rules.variant_spec
    ranking = rules.ranking()
    held = tuple(map(ranking.read, _per_seat("hands", hands, players)))
    won = (0,) * players
    if stacks is not None:
        won = checked_counts(NP_("what is counted", "stacks"), stacks, players, 0, variant.hand_size - 1)
    _check_sizes(held, sum(won), variant.hand_size, stacks_given=stacks is not None)
    dealt = [tile for hand in held for tile in hand]
    if not Counter(dealt) <= Counter(ranking.full_set):
        raise NotationError(ranking.surplus(dealt))

    checked_seat(N_("The banker's seat"), banker, players)
    leader = banker if leader is None else checked_seat(N_("The leader's seat"), leader, players)
    if any(won) and not won[leader]:
        raise NotationError(
            gettext("{seat} has no stack, so cannot have won the lead. Name another leader.", seat=_seat_label(leader))
        )
    if not any(won) and leader != banker:
        raise NotationError(
            gettext("{seat} is not the banker, who leads first. Name another leader.", seat=_seat_label(leader))
        )

    holdings = (variant.chips,) * players if variant.chips else ()
    if chips is not None:
        if not variant.chips:
            raise NotationError(gettext("{game} is not played for chips.", game=variant.title))
        holdings = checked_counts(NP_("what is counted", "chips"), chips, players, 1, MAX_CHIPS)
    whole_number(N_("The banker's term"), term, 1, MAX_TERM)
    if migrated is not None:
        if variant.record_version == 1:
            raise NotationError(gettext("{option} has no meaning in {game}.", option="migrated", game=variant.title))
        whole_number("migrated", migrated, 0, _MAX_MOVES)
    names = checked_names(names, players)
    scripted = Tiles(map(notation.domino, notation.tiles(throws)))
    return Deal(held, banker, term, rules, names, won, leader, scripted, holdings, migrated)


def _check_sizes(hands: tuple[Tiles, ...], gone: int, whole: int, *, stacks_given: bool) -> None:
    """Refuse a hand of the wrong size. Each has `whole` tiles, less one for each stack that has `gone`."""
    size = whole - gone
    if size < 1:
        raise NotationError(
            gettext("Those stacks add up to {count}, which leaves nothing of {whole} to play.", count=gone, whole=whole)
        )
    for seat, hand in enumerate(hands):
        if len(hand) == size:
            continue
        if gone:
            template = N_("{seat} has {tiles}, but a hand has {size} once {stacks} have gone.")
        else:
            template = N_("{seat} has {tiles}, but a hand has {size}.")
        text = translated(
            template, seat=_seat_label(seat), tiles=tile_count(len(hand)), size=size, stacks=stack_count(gone)
        )
        if not stacks_given and 0 < len(hand) < size and len(set(map(len, hands))) == 1:
            text = sentences(text, gettext("To start at an ending, give the stacks already won."))
        raise NotationError(text)


def _per_seat(what: str, items: Iterable[_T], players: int) -> list[_T]:
    """Return the items as a list if there is one for each seat, or else raise a NotationError."""
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise NotationError(f"Give the {what} as a list, one for each of the {players} seats.")
    given = list(islice(items, players + 1))
    if len(given) != players:
        if len(given) > players:
            text = N_("These rules seat {players} players, so give {players} {what}, not more.")
        else:
            text = N_("These rules seat {players} players, so give {players} {what}, not {count}.")
        raise NotationError(translated(text, players=players, what=what, count=len(given)))
    return given


def checked_counts(what: str, items: Iterable[int], players: int, lowest: int, highest: int) -> tuple[int, ...]:
    """Return the items as a tuple if there is one whole number in range for each seat, or else raise an error."""
    given = _per_seat(N_("counts of {what}", what=what), items, players)
    return tuple(
        whole_number(N_("{seat}'s {what}", seat=WINDS[seat], what=what), item, lowest, highest)
        for seat, item in enumerate(given)
    )


def _seat_label(seat: int) -> str:
    """Return a seat's wind and number: "East (seat 0)"."""
    return gettext("{wind} (seat {number})", wind=WINDS[seat], number=seat)
