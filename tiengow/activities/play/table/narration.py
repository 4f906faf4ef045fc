"""What has just happened at the table, told to someone who knows the hidden tiles of only some seats."""

from collections.abc import Collection
from typing import NamedTuple

from tiengow.activities.play.table.searches import searches
from tiengow.core.game import Game
from tiengow.core.language import N_, gettext, translated
from tiengow.core.referee import EARLY_DEATH, is_barred, only_higher_wins
from tiengow.core.rules import Rules
from tiengow.core.seats import about
from tiengow.core.tiles import HEAVEN
from tiengow.core.tricks import NO_TILES, Play, Trick
from tiengow.core.words import listing, sentences
from tiengow.draw import tricks
from tiengow.messages import reports


class Told(NamedTuple):
    """A move, the rule behind it, and what came of it."""

    move: str
    why: str = ""
    outcome: str = ""


def tell(game: Game, play: Play, trick: Trick | None = None) -> str:
    """One play as a sentence. A play before the first lead has no trick."""
    return reports.told(play, trick, game.ranking, game.names)


def latest(game: Game, known: Collection[int]) -> Told:
    """The last move, or the opening if nobody has led."""
    trick = on_table(game, known)
    if trick is None:
        house = gettext("House rules apply.") if _has_house_rules(game.rules) else ""
        return Told(sentences(*(opening(game, known) or [reports.first_player(game)]), house))
    move = tell(game, trick.plays[-1], trick)
    prize = game.ranking.prize(trick.lead) if len(trick.plays) == 1 or not game.trick else ""
    if game.trick:
        return Told(move, _why(game, trick), prize)
    next_lead = reports.last_resort(game, len(game.tricks))
    return Told(move, _why(game, trick), sentences(reports.taken(trick, game.names), _bonus(game), prize, next_lead))


def last_word(game: Game) -> str:
    """How the last trick of a finished hand was won, or whom early death kept from winning it."""
    if not game.tricks:
        return ""
    trick = game.tricks[-1]
    if game.result.most_stacks:
        leads = N_("{name} took the last trick, and leads next."), N_("You took the last trick, and lead next.")
        return about(game.names[trick.winner], *leads)
    beaters = game.ranking.beaters(trick.best, trick.lead)
    for play in trick.plays[1:]:
        if play.tiles in beaters and is_barred(game.rules, trick.size, game.stacks[play.seat]):
            held = (
                N_("{name} held {tile}, but had no stack: early death."),
                N_("You held {tile}, but had no stack: early death."),
            )
            return about(game.names[play.seat], *held, tile=beaters[play.tiles].phrase)
    took = N_("{name} took the last trick with {tiles}."), N_("You took the last trick with {tiles}.")
    return about(game.names[trick.winner], *took, tiles=trick.best.phrase)


def on_table(game: Game, known: Collection[int]) -> Trick | None:
    """The trick on the table, as far as it is known."""
    trick = tricks.latest(game)
    return trick and _masked(trick, known)


def _masked(trick: Trick, known: Collection[int]) -> Trick:
    """A trick without the face-down tiles of other seats."""
    plays = (play if play.face_up or play.seat in known else play._replace(tiles=NO_TILES) for play in trick.plays)
    return trick._replace(plays=tuple(plays))


def opening(game: Game, known: Collection[int], told: Play | None = None) -> list[str]:
    """Sentences about the throws and choices before the first lead. They leave out a play that is already `told`."""
    view = game.view(0)
    found = searches(game)
    lines = []
    if game.ranking.point_tiles and not found:
        lines.append(gettext("The point tiles are {tiles}.", tiles=listing(game.ranking.point_tiles, "and")))
    # There is room only for the latest search, and for the last one that changed the reader's own hand.
    own = [search for search in found[:-1] if len(known) == 1 and set(known) <= set(search.traders)]
    for search in (*own[-1:], *found[-1:]):
        if search.seek != told and not search.traders:
            lines.append(tell(game, search.seek))
        lines.append(search.outcome)
    if game.is_over and game.history and game.history[-1] != told:
        lines.append(tell(game, game.history[-1]))
    for seat, tiles in enumerate(view.shown):
        if tiles and not view.open_hand and (not found or tiles.count(HEAVEN) == 4):
            lines.append(about(game.names[seat], N_("{name} shows {tiles}."), N_("You show {tiles}."), tiles=tiles))
    if view.open_hand:
        lines.append(reports.last_resort(game, len(game.tricks)))
    return lines


def log(game: Game, known: Collection[int]) -> list[str]:
    """The hand so far: a line for the opening, one for each exchange of tiles, and one for each trick."""
    lines = [sentences(*(tell(game, play) for play in game.opening))]
    lines += [search.outcome for search in searches(game) if search.traders]
    for number, trick in enumerate(game.tricks_so_far):
        moves = [tell(game, play, trick) for play in _masked(trick, known).plays]
        outcome = "" if trick is game.trick else reports.taken(trick, game.names)
        lines.append(sentences(reports.last_resort(game, number), *moves, outcome))
    return list(filter(None, lines))


def is_early_death(game: Game) -> bool:
    """Whether early death forced the last move."""
    trick = tricks.latest(game)
    if trick is None:
        return False
    seat = trick.plays[-1].seat
    return len(trick.plays) > 1 and is_barred(game.rules, len(game.hands[seat]) + trick.size, game.stacks[seat])


def title(rules: Rules) -> str:
    """A rule set, named for readers."""
    game = rules.family.set_titles.get(rules.nearest()[0], rules.family.title)
    return gettext("{game}, with house rules", game=game) if _has_house_rules(rules) else translated(game)


def _has_house_rules(rules: Rules) -> bool:
    return bool(rules.nearest()[1].keys() - {"players"})


def _why(game: Game, trick: Trick) -> str:
    """The rule behind the latest play of a trick, if it is worth telling."""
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


def _bonus(game: Game) -> str:
    """What the last trick earned on the spot."""
    paid = game.bonuses
    fresh = paid[len(game.copy(-1).bonuses) :] if paid else ()
    if not fresh:
        return ""
    collects = N_("{name} collects {count} points: {bonus}."), N_("You collect {count} points: {bonus}.")
    return about(
        game.names[fresh[0].payee], *collects, count=sum(payment.points for payment in fresh), bonus=fresh[0].reason
    )
