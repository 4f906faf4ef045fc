"""Plays and hands told in whole sentences."""

from collections.abc import Iterable, Sequence

from tiengow.core.combinations import Ranking, Verdict, with_pips
from tiengow.core.game import Game
from tiengow.core.language import N_, gettext, translated
from tiengow.core.referee import EARLY_DEATH
from tiengow.core.seats import WINDS, about
from tiengow.core.tricks import OpenHand, Play, Trick
from tiengow.core.words import named_points, sentence, sentences, stack_count, tile_count


def told(play: Play, trick: Trick | None, ranking: Ranking, names: Sequence[str] = WINDS) -> str:
    """One move as a sentence. `trick` is the one that it belongs to, or None before the first lead."""
    who = names[play.seat]
    verbs = ranking.rules.family.verbs
    if trick is None:
        return about(who, verbs[play.verb].told, verbs[play.verb].told_to_you, tiles=play.tiles)
    if play.verb == "discard":
        given = play.tiles or tile_count(trick.size)
        return about(who, N_("{name} discards {tiles}."), N_("You discard {tiles}."), tiles=given)
    if play.verb in verbs:
        led = with_pips(trick.lead.kind.one, play.tiles) if play.tiles else trick.lead.kind.one
        return about(who, verbs[play.verb].told, verbs[play.verb].told_to_you, tiles=led)
    made = ranking.find(play.tiles)
    phrase = made.phrase if len(play.tiles) == 1 else with_pips(made.phrase, play.tiles)
    if play.seat == trick.leader:
        return about(who, N_("{name} leads {tiles}."), N_("You lead {tiles}."), tiles=phrase)
    return about(who, N_("{name} beats it with {tiles}."), N_("You beat it with {tiles}."), tiles=phrase)


def laid_open(laid: OpenHand, ranking: Ranking, names: Sequence[str] = WINDS) -> str:
    """A last resort: the hand that was shown, and the suit that the dice then named."""
    shows = (
        N_("Last resort: {name} shows {tiles}."),
        N_("With a passport, no set and nothing unbeatable, you show your hand."),
    )
    shown = about(names[laid.seat], *shows, tiles=laid.tiles)
    if not laid.throw:
        return shown
    single = next(kind.one for kind in ranking.kinds if kind.suit == laid.throw.suit)
    return sentences(
        shown, gettext("The dice give {throw}, so the lead must be {kind}.", throw=laid.throw, kind=single)
    )


def last_resort(game: Game, trick: int) -> str:
    """The hand that was laid face up for a trick, counting from 0; empty if none was."""
    return sentences(*(laid_open(laid, game.ranking, game.names) for laid in game.open_hands if laid.trick == trick))


def taken(trick: Trick, names: Sequence[str] = WINDS) -> str:
    """Who takes a finished trick."""
    won = stack_count(trick.size)
    return about(names[trick.winner], N_("{name} takes {stacks}."), N_("You take {stacks}."), stacks=won)


def banker(name: str) -> str:
    """A sentence that says that this player banks."""
    return about(name, N_("{name} is the banker."), N_("You are the banker."))


def first_player(game: Game) -> str:
    """Who banks, or who deals in a game with no banker."""
    name = game.names[game.banker]
    if game.rules.family.has_banker:
        return banker(name)
    return about(name, N_("{name} is the dealer."), N_("You are the dealer."))


def why_replied(before: Game, play: Play) -> Verdict:
    """Why a reply went face up or face down. The reason for a discard tells of its player's hand."""
    trick = before.trick
    ranking = before.ranking
    assert trick
    if play.face_up:
        return ranking.compare(play.tiles, trick.best, trick.lead)
    beaters = ranking.beaters(trick.best, trick.lead)
    held = [rival for rival in ranking.held_in(before.hands[play.seat]) if rival.tiles in beaters]
    if not held:
        return Verdict(False, "cannot", gettext("Holds nothing that beats {best}.", best=trick.best.phrase))
    if before.legal_moves()[0].verb == "discard":
        return Verdict(False, "early-death", translated(EARLY_DEATH))
    text = gettext("A duck. {held} would have beaten {best}.", held=sentence(held[0].phrase), best=trick.best.phrase)
    return Verdict(False, "duck", text)


def scores(points: Iterable[int], names: Sequence[str]) -> str:
    """Each seat's points, in a sentence."""
    return gettext("{scores}.", scores=named_points(names, points))
