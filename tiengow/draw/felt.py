"""The table as one seat sees it: the players round the felt, and the trick between them."""

from collections.abc import Sequence

from tiengow.core.errors import RulesError, list_of, of_type
from tiengow.core.language import gettext, ngettext
from tiengow.core.seats import WINDS
from tiengow.core.tricks import Trick
from tiengow.core.view import View
from tiengow.draw import tricks
from tiengow.draw.markup import Html, class_names, el, with_unseen
from tiengow.draw.pieces import checked_labels
from tiengow.draw.portraits import portrait

_PLACES = {2: ("near", "far"), 3: ("near", "right", "left"), 4: ("near", "right", "far", "left")}
_MIRROR = {"left": "right", "right": "left"}


def table(
    view: View,
    names: Sequence[str] = WINDS,
    face: str = "tiles",
    *,
    showing: Trick | None = None,
    cleared: bool = False,
    tallies: Sequence[str] = (),
) -> Html:
    """Draw the table as one seat sees it, with that seat nearest.

    It shows the trick under way, or else the last one. `showing` puts another there, and `cleared` none.
    `tallies` puts each seat's running score beside its name.
    """
    players = of_type("view", view, View, "a View, such as game.view(0)").rules.players
    names = checked_labels(names, players)
    of_type("showing", showing, Trick | None, "a Trick")
    tallies = list_of("tallies", tallies or [""] * players, str | int, "scores")
    if len(tallies) < players:
        raise RulesError("tallies must have a score for each seat.")
    shown = None if cleared else showing or tricks.latest(view)
    places = {
        (view.seat + step) % players: _MIRROR.get(place, place) if view.rules.variant_spec.clockwise else place
        for step, place in enumerate(_PLACES[players])
    }
    complete = shown if shown and len(shown.plays) == players else None
    trick_number = len(view.tricks) - 1 if complete else len(view.tricks)
    # Tiles are animated from a hand to a stack. Its count is in the selector, so an undone trick goes to no stack.
    to_stack = complete and f'.tg-{places[complete.winner]} [data-won="{view.stacks[complete.winner]}"]'
    seats = []
    for seat, place in places.items():
        pending = complete.size if complete and complete.winner == seat and view.to_play is not None else 0
        from_hand = "" if place == "near" else f".tg-{place} .tg-in-hand"
        spot = tricks.spot(shown, seat, face, data_key=f"{trick_number} {seat}", data_from=from_hand, data_to=to_stack)
        player = _player(view, seat, names[seat], tallies[seat], pending)
        seats.append(el("div", player, spot, cls=f"tg-seat tg-{place}"))
    return el(
        "div",
        seats,
        cls=class_names("tg-felt tg-table", tricks.badges(view.ranking)),
        role="group",
        aria_label=gettext("The table"),
        data_led=shown.size if shown else 1,
    )


def _player(view: View, seat: int, name: str, tally: str, pending: int) -> Html:
    """Draw a player's name, hand size and stacks. The last `pending` stacks are still lying on the table."""
    is_banker = seat == view.banker and view.rules.variant_spec.has_banker
    to_play = seat == view.to_play
    if seat == view.seat:
        identity = [tricks.plate(name, banker=is_banker, to_play=to_play, tally=tally)]
    else:
        identity = [
            portrait(name, is_banker and tricks.banker_mark(), tricks.running_score(tally)),
            tricks.plate(name, to_play=to_play),
            _hand_size(view.hand_sizes[seat]),
        ]
    return el("div", identity, tricks.stacks(view.stacks[seat], pending), cls="tg-player")


def _hand_size(count: int) -> Html:
    """Draw a small back for each tile in a player's hand."""
    words = ngettext("{count}* tile in hand*", "{count}* tiles in hand*", count)
    backs = el("span", [el("i")] * count, aria_hidden=True)
    return el("span", with_unseen(words) if count else None, backs, cls="tg-in-hand")
