"""Plays and hands told in whole sentences."""

from collections.abc import Iterable, Sequence

from tiengow.core.combinations import Ranking, Verdict, with_pips
from tiengow.core.game import Game
from tiengow.core.language import N_, gettext, translated
from tiengow.core.referee import EARLY_DEATH
from tiengow.core.seats import WINDS, about
from tiengow.core.tiles import in_words
from tiengow.core.tricks import OpenHand, Play, Trick
from tiengow.core.words import named_points, sentence, sentences, stack_count, tile_count


def told(play: Play, trick: Trick | None, ranking: Ranking, names: Sequence[str] = WINDS) -> str:
    """Describe one move in a sentence. `trick` is the one that it belongs to, or None before the first lead."""
    name = names[play.seat]
    if trick is None or play.verb not in ("play", "discard"):
        verb = ranking.rules.variant_spec.verbs[play.verb]
        tiles = str(play.tiles)
        if trick:  # a face-down lead
            tiles = with_pips(trick.lead.kind.one, play.tiles) if play.tiles else trick.lead.kind.one
        return about(name, verb.report, verb.report_to_you, tiles=tiles)
    if play.verb == "discard":
        given = in_words(play.tiles) or tile_count(trick.size)
        return about(name, N_("{name} discards {tiles}."), N_("You discard {tiles}."), tiles=given)
    combination = ranking.find(play.tiles)
    phrase = combination.phrase if len(play.tiles) == 1 else with_pips(combination.phrase, play.tiles)
    if play.seat == trick.leader:
        return about(name, N_("{name} leads {tiles}."), N_("You lead {tiles}."), tiles=phrase)
    return about(name, N_("{name} beats it with {tiles}."), N_("You beat it with {tiles}."), tiles=phrase)


def laid_open(hand: OpenHand, ranking: Ranking, names: Sequence[str] = WINDS) -> str:
    """Describe a hand that was laid face up in Bagchen, and the suit that the dice then named."""
    shows = (
        N_("Last resort: {name} shows {tiles}."),
        N_("With a passport, no set and nothing unbeatable, you show your hand."),
    )
    shown = about(names[hand.seat], *shows, tiles=hand.tiles)
    if not hand.throw:
        return shown
    single = next(kind.one for kind in ranking.kinds if kind.suit == hand.throw.suit)
    return sentences(
        shown, gettext("The dice give {throw}, so the lead must be {kind}.", throw=hand.throw, kind=single)
    )


def last_resort(game: Game, trick: int) -> str:
    """Describe the hand that was laid face up for a trick, counting from 0; "" if none was."""
    return sentences(*(laid_open(hand, game.ranking, game.names) for hand in game.open_hands if hand.trick == trick))


def taken(trick: Trick, names: Sequence[str] = WINDS) -> str:
    """Say who takes a finished trick, and how many stacks it is worth."""
    won = stack_count(trick.size)
    return about(names[trick.winner], N_("{name} takes {stacks}."), N_("You take {stacks}."), stacks=won)


def banker(name: str) -> str:
    """Say that this player is the banker."""
    return about(name, N_("{name} is the banker."), N_("You are the banker."))


def first_player(game: Game) -> str:
    """Say who banks, or who deals in a game with no banker."""
    name = game.names[game.banker]
    if game.rules.variant_spec.has_banker:
        return banker(name)
    return about(name, N_("{name} is the dealer."), N_("You are the dealer."))


def why_replied(before: Game, play: Play) -> Verdict:
    """Explain why a reply went face up or face down. The reason for a discard gives away its player's hand."""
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
    """List each seat's points in a sentence."""
    return gettext("{scores}.", scores=named_points(names, points))
