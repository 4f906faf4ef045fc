"""Sentences about what has happened in a hand. None gives away a tile that its viewer has not seen."""

from typing import Literal, NamedTuple

from tiengow.activities.play.table.pair_searches import pair_searches
from tiengow.core.game import Game
from tiengow.core.language import N_, gettext, translated
from tiengow.core.referee import EARLY_DEATH, is_barred, only_higher_wins
from tiengow.core.rules import Rules
from tiengow.core.seats import about
from tiengow.core.tiles import HEAVEN
from tiengow.core.tricks import Play, Trick
from tiengow.core.words import listing, sentences
from tiengow.draw import tricks
from tiengow.messages import reports

Viewer = int | Literal["all"] | None
"""Whose face-down tiles are known: one seat's, those of "all", or nobody's."""


class Narration(NamedTuple):
    """Sentences for a move, the rule behind it, and what came of it."""

    move: str
    reason: str = ""
    outcome: str = ""


def describe_play(game: Game, play: Play, trick: Trick | None = None) -> str:
    """Return one play as a sentence. A play before the first lead has no trick."""
    return reports.told(play, trick, game.ranking, game.names)


def latest(game: Game, viewer: Viewer) -> Narration:
    """Describe the last move, or the opening if nobody has led."""
    trick = trick_on_table(game, viewer)
    if trick is None:
        opening = opening_sentences(game, viewer) or [reports.first_player(game)]
        if _has_house_rules(game.rules):
            opening.append(gettext("House rules apply."))
        return Narration(sentences(*opening))
    outcome = game.ranking.prize(trick.lead)
    if not game.trick:
        next_lead = reports.last_resort(game, len(game.tricks))
        outcome = sentences(reports.taken(trick, game.names), _last_tricks_bonus(game), outcome, next_lead)
    elif len(trick.plays) > 1:
        outcome = ""
    return Narration(describe_play(game, trick.plays[-1], trick), _rule_behind(game, trick), outcome)


def last_trick_summary(game: Game) -> str:
    """Say how the last trick of a finished hand was won, or whom early death kept from winning it."""
    if not game.tricks:
        return ""
    trick = game.tricks[-1]
    winner = game.names[trick.winner]
    if game.result.most_stacks:
        return about(
            winner, N_("{name} took the last trick, and leads next."), N_("You took the last trick, and lead next.")
        )
    beaters = game.ranking.beaters(trick.best, trick.lead)
    for play in trick.plays[1:]:
        if play.tiles in beaters and is_barred(game.rules, trick.size, game.stacks[play.seat]):
            return about(
                game.names[play.seat],
                N_("{name} held {tile}, but had no stack: early death."),
                N_("You held {tile}, but had no stack: early death."),
                tile=beaters[play.tiles].phrase,
            )
    return about(
        winner,
        N_("{name} took the last trick with {tiles}."),
        N_("You took the last trick with {tiles}."),
        tiles=trick.best.phrase,
    )


def trick_on_table(game: Game, viewer: Viewer) -> Trick | None:
    """Return the trick under way, or else the last one, as the viewer saw it."""
    trick = tricks.latest(game)
    return trick and _as_seen(trick, viewer)


def opening_sentences(game: Game, viewer: Viewer, omitted: Play | None = None) -> list[str]:
    """Describe the throws and choices before the first lead, except for a play that is to be `omitted`."""
    view = game.view(0)
    searches = pair_searches(game)
    lines = []
    if game.ranking.point_tiles and not searches:
        lines.append(gettext("The point tiles are {tiles}.", tiles=listing(game.ranking.point_tiles, "and")))
    # There is room only for the latest search, and for the last one that changed the viewer's own hand.
    own_searches = [search for search in searches[:-1] if viewer in search.traders]
    for search in own_searches[-1:] + searches[-1:]:
        if search.seek != omitted and not search.traders:
            lines.append(describe_play(game, search.seek))
        lines.append(search.outcome)
    if game.is_over and game.history and game.history[-1] != omitted:
        lines.append(describe_play(game, game.history[-1]))
    if view.open_hand:
        return [*lines, reports.last_resort(game, len(game.tricks))]
    for name, tiles in zip(game.names, view.shown, strict=False):
        # A search has already told of the tiles that it showed.
        if tiles and (not searches or tiles.count(HEAVEN) == 4):
            lines.append(about(name, N_("{name} shows {tiles}."), N_("You show {tiles}."), tiles=tiles))
    return lines


def log(game: Game, viewer: Viewer) -> list[str]:
    """Return the hand so far: a line for the opening, one for each exchange of tiles, and one for each trick."""
    lines = [sentences(*(describe_play(game, play) for play in game.opening))]
    lines += [search.outcome for search in pair_searches(game) if search.traders]
    for number, trick in enumerate(game.tricks_so_far):
        moves = [describe_play(game, play, trick) for play in _as_seen(trick, viewer).plays]
        outcome = "" if trick is game.trick else reports.taken(trick, game.names)
        lines.append(sentences(reports.last_resort(game, number), *moves, outcome))
    return list(filter(None, lines))


def is_early_death(game: Game) -> bool:
    """Return whether early death forced the last move."""
    trick = tricks.latest(game)
    if trick is None or len(trick.plays) == 1:
        return False
    seat = trick.plays[-1].seat
    return is_barred(game.rules, len(game.hands[seat]) + trick.size, game.stacks[seat])


def rules_title(rules: Rules) -> str:
    """Return the name by which readers know a rule set, with a mention of any house rules."""
    title = rules.variant_spec.set_titles.get(rules.nearest()[0], rules.variant_spec.title)
    return gettext("{game}, with house rules", game=title) if _has_house_rules(rules) else translated(title)


def _as_seen(trick: Trick, viewer: Viewer) -> Trick:
    return trick if viewer == "all" else trick.seen_by(viewer)


def _has_house_rules(rules: Rules) -> bool:
    """Return whether anything but the number of players differs from the nearest named rule set."""
    return bool(rules.nearest()[1].keys() - {"players"})


def _rule_behind(game: Game, trick: Trick) -> str:
    """Return the rule behind the latest play of a trick, or "" if there is nothing to explain."""
    *earlier, play = trick.plays
    if is_early_death(game):
        return translated(EARLY_DEATH)
    if earlier:
        return reports.why_replied(game.copy(-1), play).text if play.tiles else ""
    if not game.ranking.beaters(trick.lead, trick.lead):
        return gettext("Nothing can beat it.")
    if only_higher_wins(trick.lead, game.ranking):
        return gettext("Only a higher {kind} can beat it.", kind=trick.lead.kind)
    return ""


def _last_tricks_bonus(game: Game) -> str:
    """Say who collects a bonus for the trick that has just ended. Return "" if nobody does."""
    payments = game.bonuses and game.bonuses[len(game.copy(-1).bonuses) :]
    if not payments:
        return ""
    return about(
        game.names[payments[0].payee],
        N_("{name} collects {count} points: {bonus}."),
        N_("You collect {count} points: {bonus}."),
        count=sum(payment.points for payment in payments),
        bonus=payments[0].reason,
    )
