"""What has just happened at the table, told to someone who knows the hidden tiles of only some seats."""

from collections.abc import Collection
from typing import NamedTuple

from tiengow._core.game import Game
from tiengow._core.referee import EARLY_DEATH, is_barred, only_higher_wins
from tiengow._core.rules import Rules
from tiengow._core.tricks import NO_TILES, Trick
from tiengow._core.words import listing
from tiengow._telling import reports
from tiengow.draw import _tables


class Told(NamedTuple):
    """A move, the rule behind it, and what came of it."""

    move: str
    why: str = ""
    outcome: str = ""


def latest(game: Game, known: Collection[int]) -> Told:
    """The last move, or the opening if nobody has led."""
    trick = on_table(game, known)
    if trick is None:
        house = " House rules apply." * _has_house_rules(game.rules)
        return Told((" ".join(opening(game)) or reports.first_player(game)) + house)
    move = reports.told(trick.plays[-1], trick, game.ranking, game.names)
    outcome = "" if game.trick else " ".join([reports.taken(trick, game.names), *_bonus(game)])
    return Told(move, _why(game, trick), outcome)


def on_table(game: Game, known: Collection[int]) -> Trick | None:
    """The trick on the table, as far as it is known."""
    trick = _tables.latest(game)
    return trick and masked(trick, known)


def masked(trick: Trick, known: Collection[int]) -> Trick:
    """A trick without the face-down tiles of other seats."""
    plays = (play if play.face_up or play.seat in known else play._replace(tiles=NO_TILES) for play in trick.plays)
    return trick._replace(plays=tuple(plays))


def opening(game: Game) -> list[str]:
    """What matters of the throws and choices before the first lead. All of it is public."""
    names, view = game.names, game.view(0)
    lines = [f"The point tiles are {listing(game.ranking.point_tiles, 'and')}."] if game.point else []
    chosen = [play for play in game.opening if play.verb not in ("throw", "pass")]
    lines += [reports.told(play, None, game.ranking, names) for play in chosen[-1:] if not view.swaps]
    lines += [reports.does(names[giver], f"hands {tile} to {whom(names[taker])}.") for giver, taker, tile in view.swaps]
    traders = {play.seat for play in chosen}
    return lines + [
        reports.does(names[seat], f"shows {tiles}.")
        for seat, tiles in enumerate(view.shown)
        if tiles and seat not in traders
    ]


def log(game: Game, known: Collection[int]) -> list[str]:
    """The hand so far: a line for the opening, and one for each trick."""
    lines = [" ".join(reports.told(play, None, game.ranking, game.names) for play in game.opening)]
    for trick in game.tricks_so_far:
        moves = [reports.told(play, trick, game.ranking, game.names) for play in masked(trick, known).plays]
        lines.append(" ".join(moves if trick is game.trick else [*moves, reports.taken(trick, game.names)]))
    return list(filter(None, lines))


def died(game: Game) -> bool:
    """Whether early death forced the last move."""
    trick = on_table(game, ())
    if trick is None:
        return False
    seat = trick.plays[-1].seat
    return len(trick.plays) > 1 and is_barred(game.rules, len(game.hands[seat]) + trick.size, game.stacks[seat])


def whom(name: str) -> str:
    """A name in the middle of a sentence."""
    return "you" if name == reports.YOU else name


def title(rules: Rules) -> str:
    """A rule set, named for readers."""
    name, words = rules.nearest()[0], rules.title
    if name != next(iter(rules.family.named_sets)):
        words += f", {name.removeprefix(rules.variant).strip('-')} rules"
    return words + ", with house rules" * _has_house_rules(rules)


def _has_house_rules(rules: Rules) -> bool:
    return bool(rules.nearest()[1].keys() - {"players"})


def _why(game: Game, trick: Trick) -> str:
    *earlier, play = trick.plays
    if not earlier:
        return _about_lead(game, trick)
    if died(game):
        return EARLY_DEATH
    return reports.why_replied(game.copy(len(game.history) - 1), play).text if play.tiles else ""


def _about_lead(game: Game, trick: Trick) -> str:
    if not game.ranking.beaters(trick.lead, trick.lead):
        return "Nothing can beat it."
    return f"Only a higher {trick.lead.kind} can beat it." if only_higher_wins(trick.lead, game.ranking) else ""


def _bonus(game: Game) -> list[str]:
    """What the last trick earned on the spot."""
    paid = game.bonuses
    fresh = paid[len(game.copy(len(game.history) - 1).bonuses) :] if paid else ()
    if not fresh:
        return []
    earned = reports.does(game.names[fresh[0].payee], f"collects {sum(each.points for each in fresh)} points")
    return [f"{earned}: {fresh[0].reason}."]
