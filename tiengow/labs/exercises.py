"""A judge for each exercise, in the order of the labs. It returns why the answer is right, or raises why it is not."""

from collections.abc import Callable
from fractions import Fraction
from itertools import combinations
from typing import Any

from tiengow import bots, dice, odds
from tiengow.bots import BestPlay, Estimate
from tiengow.core.combinations import Combination
from tiengow.core.errors import TienGowError, quote
from tiengow.core.game import Game
from tiengow.core.notation import tiles
from tiengow.core.referee import combination, judge, leads
from tiengow.core.rules import Rules
from tiengow.core.settle import settle
from tiengow.core.tiles import HEAVEN, NINES, SET, Tile, without
from tiengow.core.tricks import Move
from tiengow.core.words import listing, sentence
from tiengow.course.puzzle import YOUR_SEAT, doing, how_it_is_lost
from tiengow.draw.text import ending as ending_in_words
from tiengow.labs.answers import Unanswered, as_probability, called, chance, need
from tiengow.labs.positions import ending, situation, views

_SOUTH = 1
_WEST = 2


def _cheapest_pair(answer: Any) -> str:
    """Check that the answer is the lowest pair that beats 3-1 4-1."""
    led = combination("3-1 4-1")
    reply = combination(answer)
    verdict = reply.compare(led)
    need(verdict, verdict.text)
    need(reply.rank == led.rank - 1, f"{verdict} But a lower pair would do that too.")
    return f"{verdict} No mixed pair lies between them."


def _count_sets(answer: Any) -> str:
    """Check a function that counts the sets of two or more tiles in a hand."""
    for seed in range(30):
        hand = Game.deal(seed).hands[0]
        held = leads(hand=hand)
        sets = [lead.phrase for lead in held if len(lead.tiles) > 1]
        given = called(answer, hand, f"For {hand}")
        need(given != len(held), f"For {hand} you gave {quote(given)}, which counts the single tiles too.")
        found = f"{len(sets)}: {listing(sets, 'and')}" if sets else "none"
        need(given == len(sets), f"For {hand} you gave {quote(given)}, but the hand has {found}.")
    return "Your count agrees with the engine on 30 hands."


def _win_the_ending(answer: Any) -> str:
    """Check that the answer is the labs' ending, played out so that the student wins."""
    need(isinstance(answer, Game), f"Give the game itself, not {quote(answer)}.")
    need(answer.start == ending().start, "That is another deal. Start from labs.ending().")
    if answer == ending():
        raise Unanswered("Add your moves above the last line, and run the cell again.")
    if answer.to_play is not None:
        raise TienGowError(f"The hand is not over. Next to play: {answer.names[answer.to_play]}.")
    if answer.result.winner != YOUR_SEAT:
        raise TienGowError(how_it_is_lost(answer))
    return f"The last trick is yours, and with it {answer.result.totals[YOUR_SEAT]} points."


def _a_nine(answer: object) -> str:
    """Check the chance that two dice throw a Nine."""
    slips = {
        Fraction(len(NINES), 21): "There are 21 throws, but they are not equally likely. Count the 36 ways instead.",
        dice.chance(NINES[0]): "That is two ways of the 36. There are two Nines, and each can fall either way round.",
    }
    return chance(answer, dice.chance(NINES), "6-3 and 5-4 can each fall in two of the 36 ways.", slips)


def _both_heavens(answer: object) -> str:
    """Check the chance that a hand holds both Heavens."""
    one = odds.holding("4-2")
    slips = {one * one: "The two tiles are not independent: once you hold one, fewer places are left for the other."}
    why = "The first Heaven has 8 places of 32 in your hand, and the second has 7 of the 31 that remain."
    return chance(answer, odds.holding([HEAVEN, HEAVEN]), why, slips)


def _a_heaven(answer: object) -> str:
    """Check the chance that a hand holds at least one Heaven."""
    heavens = odds.distribution(lambda tile: tile is HEAVEN)
    slips = {
        Fraction(2 * 8, len(SET)): "Adding the chances of the two Heavens counts the hands that hold both twice.",
        heavens[1]: "That is the chance of exactly one. A hand with both has at least one, too.",
        heavens[0]: "That is the chance of none. Take it from 1.",
    }
    return chance(answer, odds.holding(HEAVEN), "It is easiest to take the chance of no Heaven from 1.", slips)


def _true_or_false(function: Any, given: object, where: str) -> Any:
    """Return what a student's function gives for `given`, which must be a bool."""
    returned = called(function, given, where)
    need(isinstance(returned, bool), f"{where}, you gave {quote(returned)}. Give True or False.")
    return returned


def _can_win(answer: Any) -> str:
    """Check a function that says whether a seat can beat the best play so far."""
    for view in (view for view in views() if view.trick):
        where = situation(view)
        given = _true_or_false(answer, view, where)
        plays = [move for move in view.legal_moves() if move.verb == "play"]
        truth = f"you can {plays[0]}" if plays else "every legal move is a discard"
        need(given == bool(plays), f"{where}, you gave {given}, but {truth}.")
    return "A follower's moves are plays, which win so far, and discards, which do not."


def _sure_leads(answer: Any) -> str:
    """Check a function that lists the leads which no unseen tiles can beat."""
    for view in (view for view in views() if not view.trick):
        where = f"Holding {view.hand}"
        given = called(answer, view, where)
        listed = isinstance(given, list | tuple | set) and all(isinstance(lead, Combination) for lead in given)
        need(listed, f"{where}, you gave {quote(given)}. Give a list of some of view.combinations().")
        for lead in [*view.combinations(), *given]:
            need(lead in view.combinations(), f"{where}, you listed {lead.phrase}, which is not in the hand.")
            if threats := view.threats(lead):
                need(lead not in given, f"{where}, you listed {lead.phrase}, but {threats[0].phrase} is unseen.")
            else:
                need(lead in given, f"{where}, you left out {lead.phrase}, which no unseen tiles can beat.")
    return "Nothing unseen can beat those leads. More become sure as the high tiles are played."


def _beat_greedy(answer: Any) -> str:
    """Check that a bot beats the greedy one."""
    view = next(views())
    called(answer, view, f"Leading from {view.hand}")
    result = bots.arena(answer, "greedy", hands=400, seed="checker", processes=1, progress=False)
    score = f"Your bot scored {result.edge:+.2f} ± {result.error:.2f} a hand against three greedy bots."
    advice = "The interval must lie above 0. Greedy throws tiles away at random: try keeping your best for the end."
    need(result.interval[0] > 0, f"{score} {advice}")
    return score


def _other_heaven(answer: object) -> str:
    """Check an estimate of the chance that South holds the other Heaven."""
    given = as_probability(answer.value if isinstance(answer, Estimate) else answer)
    hidden = len(SET) - 8
    exact = Fraction(8, hidden)
    why = f"South holds 8 of the {hidden} tiles that you cannot see."
    if abs(given - exact) < 0.05:  # about three standard errors of 1,000 samples
        return f"The exact chance is {exact}. {why}"
    slips = {Fraction(1, 4): "The tile is not in your hand, so only three seats can hold it."}
    return chance(given, exact, why, slips)


def _winning_move(answer: Any) -> str:
    """Check that a move wins the labs' ending against the best defence."""
    need(isinstance(answer, Move), f'Give a move, such as tg.Move("discard", "6-2"), not {quote(answer)}.')
    game = ending()
    after = game.after(answer)  # refuses an illegal move
    best_play = BestPlay(game, YOUR_SEAT)
    doing_it = sentence(doing(answer, game))
    if not best_play.wins(game, answer):
        raise TienGowError(f"{doing_it} lets them stop you: {how_it_is_lost(best_play.played_out(after))}")
    return f"{doing_it} wins the lead, and nobody can beat the pair that is left."


def _changed_option(answer: Any) -> str:
    """Return the name of the one option in which the answer differs from the usual rules."""
    need(isinstance(answer, Rules), f"Give rules, such as tg.Rules(slams=False), not {quote(answer)}.")
    usual = Rules()
    changed: list[str] = [option for option, value in vars(answer).items() if value != getattr(usual, option)]
    need(changed, "Those are the usual rules. Change one option.")
    need(len(changed) == 1, f"Change just one option. These rules change {listing(changed, 'and')}.")
    return changed[0]


def _lowest_pair(answer: Any) -> str:
    """Check rules with one change, under which the Heaven pair does not beat a led 5-1 pair."""
    option = _changed_option(answer)
    _, (_, verdict) = judge(["5-1 5-1", "6-6 6-6"], answer)
    need(not verdict, f"{verdict} {option} does not change that: look for an option about the 5-1 pair.")
    return verdict.text


def _six_for_nothing(answer: Any) -> str:
    """Check rules with one change, under which a loser with no stack pays 6."""
    option = _changed_option(answer)
    paid = -settle([1, 4, 0, 3], winner=3, banker=0, rules=answer).totals[_WEST]
    need(paid == 6, f"With that {option}, West pays {paid}. West has no stack: which option sets that debt?")
    return f"{option} is the debt of a loser with no stack."


def _share_a_finish(answer: Any) -> str:
    """Check that the answer is the record of a hand that ends with a finish."""
    need(isinstance(answer, str), f"Give the record, from game.to_record(), not {quote(answer)}.")
    game = Game.from_record(answer)
    need(game.rules.must_beat, f"That hand was played under {game.rules.to_text()}, without must_beat.")
    need(game.is_over, "That hand is not over. Play it to the end first.")
    need(game.result.finish, f"That hand ends with {game.tricks[-1].best.phrase}, which multiplies nothing.")
    return f"{ending_in_words(game.result, game.names)} The record carries its rules with it."


def _heaven_and_discard(holder: int, ducks: Fraction) -> tuple[Fraction, Fraction, Fraction]:
    """Return the chances that a seat has Heaven, that South discards, and of both, in the discard lab's ending.

    `ducks` is the chance that South discards although able to win.
    """
    hidden = tiles("6-6 1-1 6-4 6-1 6-3 5-2")
    deals = [(south, west) for south in combinations(hidden, 2) for west in combinations(without(hidden, south), 2)]
    discards = []
    with_heaven = []
    for south, west in deals:
        game = Game(["5-5 2-1", south, west, without(hidden, south + west)], stacks=[2, 2, 1, 1], leader=0)
        game.play("5-5")
        likelihood = ducks if any(move.verb == "play" for move in game.legal_moves()) else 1
        discards.append(likelihood)
        if HEAVEN in game.hands[holder]:
            with_heaven.append(likelihood)
    one_deal = Fraction(1, len(deals))
    return one_deal * len(with_heaven), one_deal * sum(discards), one_deal * sum(with_heaven)


def _west_has_heaven(answer: object) -> str:
    """Check the chance that West has Heaven, once South has discarded and would have won if able."""
    prior, discards, both = _heaven_and_discard(_WEST, ducks=Fraction(0))
    slips = {
        prior: "That is the prior. The discard rules South out, which is news about West too.",
        both: "That is the chance of both things together. Divide by the chance of a discard.",
        Fraction(0): "That is South's chance. The Heaven must still be somewhere.",
    }
    return chance(answer, both / discards, "South cannot have it, and West and North are alike.", slips)


def _half_the_time(answer: object) -> str:
    """Check the chance that South has Heaven, if South discards half of the times that it could win."""
    prior, discards, both = _heaven_and_discard(_SOUTH, ducks=Fraction(1, 2))
    slips = {
        prior: "That is the prior. A hand with Heaven discards less often than the others, so the chance must fall.",
        both / prior: "That is the likelihood: the chance of a discard, given Heaven. Turn it round.",
        both: "That is the prior times the likelihood. Divide by the chance of a discard, from any hand.",
        both / (both + 1 - prior): "A hand without Heaven does not always discard: Earth beats the lead too.",
    }
    return chance(answer, both / discards, "A hand that can win weighs 1/2, and any other weighs 1.", slips)


def _careless(answer: Any) -> str:
    """Check a function that gives the chance of a discard from a player who moves at random."""
    for view in (view for view in views() if view.trick):
        where = situation(view)
        given = called(answer, view, where)
        verbs = [move.verb for move in view.legal_moves()]
        exact = Fraction(verbs.count("discard"), len(verbs))
        why = f"Legal moves: {len(verbs)}. Discards among them: {verbs.count('discard')}."
        need(not isinstance(given, bool), f"{where}, you gave {given}. Give a chance, such as Fraction(2, 3).")
        try:
            chance(given, exact, why, {1 - exact: "That is the chance of a play. Count the discards."})
        except TienGowError as error:
            raise TienGowError(f"{where}: {error}") from None
    return "A careless player may discard from any hand, so the discard rules nothing out."


def _two_actions(answer: object) -> str:
    """Check the chance that a random policy, which picks a tile and then a verb, plays Heaven."""
    moves = ending().legal_moves()
    choices = len({move.tiles for move in moves})
    verbs = sum(HEAVEN in move.tiles for move in moves)
    slips = {
        Fraction(1, len(moves)): "That is an even choice among moves. This policy chooses a tile, and then a verb.",
        Fraction(1, choices): "That is the chance of choosing Heaven. It may still be discarded.",
        Fraction(1, verbs): "That is the chance of the verb. Heaven must be chosen first.",
    }
    why = f"Heaven is one of {choices} tiles, and then play is one of {verbs} verbs."
    return chance(answer, Fraction(1, choices * verbs), why, slips)


def _first_tiles(answer: Any) -> str:
    """Check a function that gives the tiles which are part of some legal move."""
    for view in views(Rules(must_beat=True)):
        where = situation(view)
        given = called(answer, view, where)
        listed = isinstance(given, list | tuple | set | frozenset) and all(isinstance(tile, Tile) for tile in given)
        need(listed, f"{where}, you gave {quote(given)}. Give a set of tiles.")
        for tile in [*view.hand, *given]:
            need(tile in view.hand, f"{where}, you listed {tile}, which is not in the hand.")
            if move := next((move for move in view.legal_moves() if tile in move.tiles), None):
                need(tile in given, f"{where}, you left out {tile}, but you may {move}.")
            else:
                need(tile not in given, f"{where}, you listed {tile}, but a player who can beat must.")
    return "Every tile that the mask allows leads on to a legal move, so a policy is never stuck."


def _clearly_better(answer: Any) -> str:
    """Check a function that says whether an arena's result is clearly above 0."""
    pairings = [("steady", "random"), ("random", "steady"), ("counter", "steady"), ("steady", "counter")]
    for bot, rival in pairings:
        result = bots.arena(bot, rival, hands=40, seed="checker", processes=1, progress=False)
        where = f"For an edge of {result.edge:+.2f} ± {result.error:.2f}"
        given = _true_or_false(answer, result, where)
        low, high = result.interval
        if low > 0:
            truth = "lies above 0"
        elif high < 0:
            truth = "lies below 0"
        else:
            truth = "covers 0, so it may be luck"
        need(given == (low > 0), f"{where}, you gave {given}, but the interval {truth}.")
    return "The whole interval must lie above 0. One that covers 0 calls for more hands."


EXERCISES: dict[str, Callable[[Any], str]] = {
    "cheapest pair": _cheapest_pair,
    "count sets": _count_sets,
    "win the ending": _win_the_ending,
    "a nine": _a_nine,
    "both heavens": _both_heavens,
    "a heaven": _a_heaven,
    "can win": _can_win,
    "sure leads": _sure_leads,
    "beat greedy": _beat_greedy,
    "other heaven": _other_heaven,
    "winning move": _winning_move,
    "lowest pair": _lowest_pair,
    "six for nothing": _six_for_nothing,
    "share a finish": _share_a_finish,
    "west has heaven": _west_has_heaven,
    "half the time": _half_the_time,
    "careless": _careless,
    "two actions": _two_actions,
    "first tiles": _first_tiles,
    "clearly better": _clearly_better,
}
