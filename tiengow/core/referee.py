"""One trick: what may follow a lead, and the reason when something may not. `Game` checks what needs a whole hand."""

import itertools
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tiengow.core.combinations import Combination, Ranking, Verdict, wrong_count
from tiengow.core.display import DrawnList, drawn
from tiengow.core.errors import IllegalMove, NotationError, quote
from tiengow.core.language import N_, gettext
from tiengow.core.notation import TilesLike
from tiengow.core.rules import Rules, checked_rules
from tiengow.core.tiles import Tiles, holds
from tiengow.core.tricks import DISCARDS, PLAYS, Move, Play, Trick
from tiengow.core.words import sentence

EARLY_DEATH = N_(
    "Early death: a player with no stack cannot win a last trick of one tile, so that tile goes face down."
)


def is_barred(rules: Rules, tiles_left: int, stacks: int) -> bool:
    """Return whether early death applies: the player is down to one tile, and has won no stack."""
    return tiles_left == 1 and stacks == 0 and rules.early_death


def needs_a_stack(rules: Rules, stacks: int) -> bool:
    """Return whether a player with so many stacks would be barred from a last trick of one tile."""
    return is_barred(rules, 1, stacks)


def replies(trick: Trick, hand: Tiles, ranking: Ranking, barred: bool) -> list[Move]:
    """Return every way to follow, winning plays first. A player who is `barred` by early death can only discard."""
    discards = _discards(hand, trick.size)  # every group of the right size
    if barred:
        return list(discards)
    beaters = ranking.beaters(trick.best, trick.lead)
    winners = [PLAYS[tiles] for _, tiles in discards if tiles in beaters]
    if winners and ranking.rules.must_beat:
        return winners
    return winners + discards


@lru_cache(maxsize=4)
def _discards(hand: Tiles, size: int) -> list[Move]:
    """Return every discard of a size. This is cached because eight tiles of sixteen can be chosen in 12,870 ways."""
    distinct_groups = dict.fromkeys(itertools.combinations(hand, size))
    return list(map(DISCARDS.__getitem__, distinct_groups))  # a comprehension would slow every reply


def follow(trick: Trick, play: Play, ranking: Ranking) -> Trick:
    """Return the trick after one more play, or raise an IllegalMove if its tiles do not answer the lead."""
    plays, lead, best, winner = trick
    seat, verb, group = play
    if len(group) != trick.size:
        raise IllegalMove(wrong_count(trick.size, len(group)), "wrong-count")
    if verb == "discard":
        return Trick((*plays, play), lead, best, winner)
    if verb != "play":
        raise IllegalMove(f"After a lead, the moves are 'play' and 'discard', not {quote(verb)}.", "not-a-move")
    if reply := ranking.beaters(best, lead).get(group):
        return Trick((*plays, play), lead, reply, seat)
    verdict = ranking.compare(group, best, lead)
    raise IllegalMove(verdict.text, verdict.reason)


def combination(given: TilesLike | Combination, rules: Rules | str | None = None) -> Combination:
    """Return the combination that some tiles make, or that a name such as "Supreme" or "四天九" means."""
    ranking = checked_rules(rules).ranking()
    return ranking.find(given.tiles if isinstance(given, Combination) else ranking.read(given))


def leads(rules: Rules | str | None = None, *, hand: TilesLike | None = None) -> list[Combination]:
    """Return every combination that may be led, kind by kind and from high to low. With a `hand`, only those in it."""
    ranking = checked_rules(rules).ranking()
    held = ranking.full_set if hand is None else ranking.read(hand)
    if surplus := ranking.surplus(held):
        raise NotationError(surplus)
    return DrawnList(lead for tiles, lead in ranking.combinations.items() if holds(held, tiles))


@drawn
class JudgedTrick(NamedTuple):
    """A trick, and a verdict for each of its plays."""

    trick: Trick
    verdicts: list[Verdict]


def judge(plays: Iterable[TilesLike], rules: Rules | str | None = None) -> JudgedTrick:
    """Play out one trick, lead first, in which whoever can win does. Return its `trick` and `verdicts`."""
    ranking = checked_rules(rules).ranking()
    if isinstance(plays, str) or not isinstance(plays, Iterable):
        raise NotationError("Give the plays as a list, the lead first.")
    players = ranking.rules.players
    groups = [ranking.read(play) for play in itertools.islice(plays, players + 1)]
    if not 1 <= len(groups) <= players:
        raise IllegalMove(f"A trick has from 1 to {players} plays.", "wrong-count")
    if surplus := ranking.surplus([tile for group in groups for tile in group]):
        raise IllegalMove(surplus, "too-many-copies")
    lead = ranking.find(groups[0])
    trick = Trick((Play(0, "play", lead.tiles),), lead, best=lead, winner=0)
    verdicts = [Verdict(True, "lead", sentence(_describe_lead(lead, ranking)))]
    for seat, group in enumerate(groups[1:], 1):
        verdict = ranking.compare(group, trick.best, lead)
        verdicts.append(verdict)
        trick = follow(trick, Play(seat, "play" if verdict.beats else "discard", group), ranking)
    return JudgedTrick(trick, verdicts)


def only_higher_wins(lead: Combination, ranking: Ranking) -> bool:
    """Return whether a trick with this lead can be taken by every higher one of its kind, and by nothing else."""
    beaters = ranking.beaters(lead, lead)
    winners = set(beaters).union(*(ranking.beaters(reply, lead) for reply in beaters.values()))
    rivals = ranking.combinations.values()
    return winners == {rival.tiles for rival in rivals if rival.kind == lead.kind and rival.rank < lead.rank}


def _describe_lead(lead: Combination, ranking: Ranking) -> str:
    """Return a sentence that names a lead, and says what can beat it if that takes only a few words."""
    if not ranking.beaters(lead, lead):
        return gettext("{lead} leads, and nothing can beat it.", lead=lead.phrase)
    if only_higher_wins(lead, ranking):
        return gettext("{lead} leads, so only a higher {kind} can win.", lead=lead.phrase, kind=lead.kind)
    return gettext("{lead} leads.", lead=lead.phrase)
