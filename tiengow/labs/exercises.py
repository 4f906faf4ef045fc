"""A judge for each exercise, in the order of the labs. It returns why the answer is right, or raises why it is not."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from tiengow import bots, dice, odds
from tiengow.bots import BestPlay, Estimate
from tiengow.core.combinations import Combination
from tiengow.core.errors import TienGowError, quote
from tiengow.core.game import Game
from tiengow.core.referee import combination, judge, leads
from tiengow.core.rules import Rules
from tiengow.core.settle import settle
from tiengow.core.tiles import HEAVEN, NINES, SET
from tiengow.core.tricks import Move
from tiengow.core.words import listing, sentence
from tiengow.course.puzzle import YOUR_SEAT, doing, how_it_is_lost
from tiengow.draw.text import ending as ending_in_words
from tiengow.labs.answers import Unanswered, called, chance, need, share
from tiengow.labs.discards import DISCARD_EXERCISES
from tiengow.labs.learning import LEARNING_EXERCISES
from tiengow.labs.positions import ending as ending
from tiengow.labs.positions import views


def _cheapest_pair(answer: Any) -> str:
    led, reply = combination("3-1 4-1"), combination(answer)
    verdict = reply.compare(led)
    need(verdict, verdict.text)
    need(reply.rank == led.rank - 1, f"{verdict} But a lower pair would do that too.")
    return f"{verdict} No mixed pair lies between them."


def _count_sets(answer: Any) -> str:
    for seed in range(30):
        hand = Game.deal(seed).hands[0]
        held = leads(hand=hand)
        sets, given = [each for each in held if len(each.tiles) > 1], called(answer, hand, f"For {hand}")
        need(given != len(held), f"For {hand} you gave {quote(given)}, which counts the single tiles too.")
        found = f"{len(sets)}: {listing((each.phrase for each in sets), 'and')}" if sets else "none"
        need(given == len(sets), f"For {hand} you gave {quote(given)}, but the hand has {found}.")
    return "Your count agrees with the engine on 30 hands."


def _win_the_ending(answer: Any) -> str:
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
    slips = {
        Fraction(len(NINES), 21): "There are 21 throws, but they are not equally likely. Count the 36 ways instead.",
        dice.chance(NINES[0]): "That is two ways of the 36. There are two Nines, and each can fall either way round.",
    }
    return chance(answer, dice.chance(NINES), "6-3 and 5-4 can each fall in two of the 36 ways.", slips)


def _both_heavens(answer: object) -> str:
    one = odds.holding("4-2")
    slips = {one * one: "The two tiles are not independent: once you hold one, fewer places are left for the other."}
    why = "The first Heaven has 8 places of 32 in your hand, and the second has 7 of the 31 that remain."
    return chance(answer, odds.holding([HEAVEN, HEAVEN]), why, slips)


def _a_heaven(answer: object) -> str:
    heavens = odds.distribution(lambda tile: tile is HEAVEN)
    slips = {
        Fraction(2 * 8, len(SET)): "Adding the chances of the two Heavens counts the hands that hold both twice.",
        heavens[1]: "That is the chance of exactly one. A hand with both has at least one, too.",
        heavens[0]: "That is the chance of none. Take it from 1.",
    }
    return chance(answer, odds.holding(HEAVEN), "It is easiest to take the chance of no Heaven from 1.", slips)


def _can_win(answer: Any) -> str:
    for view in (view for view in views() if view.trick):
        where = f"Holding {view.hand}, with {view.trick and view.trick.best.tiles} to beat"
        plays, given = [move for move in view.legal_moves() if move.verb == "play"], called(answer, view, where)
        need(isinstance(given, bool), f"{where}, you gave {quote(given)}. Give True or False.")
        truth = f"you can {plays[0]}" if plays else "every legal move is a discard"
        need(given == bool(plays), f"{where}, you gave {given}, but {truth}.")
    return "A follower's moves are plays, which win so far, and discards, which do not."


def _sure_leads(answer: Any) -> str:
    for view in (view for view in views() if not view.trick):
        where = f"Holding {view.hand}"
        given = called(answer, view, where)
        listed = isinstance(given, list | tuple | set) and all(isinstance(each, Combination) for each in given)
        need(listed, f"{where}, you gave {quote(given)}. Give a list of some of view.combinations().")
        for each in dict.fromkeys([*view.combinations(), *given]):
            need(each in view.combinations(), f"{where}, you listed {each.phrase}, which is not in the hand.")
            if threats := view.threats(each):
                need(each not in given, f"{where}, you listed {each.phrase}, but {threats[0].phrase} is unseen.")
            else:
                need(each in given, f"{where}, you left out {each.phrase}, which no unseen tiles can beat.")
    return "Nothing unseen can beat those leads. More become sure as the high tiles are played."


def _beat_greedy(answer: Any) -> str:
    view = next(views())
    called(answer, view, f"Leading from {view.hand}")
    result = bots.arena(answer, "greedy", hands=400, seed="checker", processes=1, progress=False)
    score = f"Your bot scored {result.edge:+.2f} ± {result.error:.2f} a hand against three greedy bots."
    advice = "The interval must lie above 0. Greedy throws tiles away at random: try keeping your best for the end."
    need(result.interval[0] > 0, f"{score} {advice}")
    return score


def _other_heaven(answer: object) -> str:
    given = share(answer.value if isinstance(answer, Estimate) else answer)
    hidden = len(SET) - 8
    exact, why = Fraction(8, hidden), f"South holds 8 of the {hidden} tiles that you cannot see."
    if abs(given - exact) < 0.05:  # about three standard errors of 1,000 samples
        return f"The exact chance is {exact}. {why}"
    slips = {Fraction(1, 4): "The tile is not in your hand, so only three seats can hold it."}
    return chance(given, exact, why, slips)


def _winning_move(answer: Any) -> str:
    need(isinstance(answer, Move), f'Give a move, such as tg.Move("discard", "6-2"), not {quote(answer)}.')
    game = ending()
    best_play, then = BestPlay(game, YOUR_SEAT), game.after(answer)
    if not best_play.wins(game, answer):
        lost = how_it_is_lost(best_play.played_out(then))
        raise TienGowError(f"{sentence(doing(answer, game))} lets them stop you: {lost}")
    return f"{sentence(doing(answer, game))} wins the lead, and nobody can beat the pair that is left."


def _one_change(answer: Any) -> tuple[Rules, str]:
    need(isinstance(answer, Rules), f"Give rules, such as tg.Rules(slams=False), not {quote(answer)}.")
    usual = Rules()
    changed = [option for option, value in vars(answer).items() if value != getattr(usual, option)]
    need(changed, "Those are the usual rules. Change one option.")
    need(len(changed) == 1, f"Change just one option. These rules change {listing(changed, 'and')}.")
    return answer, changed[0]


def _lowest_pair(answer: Any) -> str:
    rules, option = _one_change(answer)
    verdict = judge(["5-1 5-1", "6-6 6-6"], rules)[1][-1]
    need(not verdict, f"{verdict} {option} does not change that: look for an option about the 5-1 pair.")
    return verdict.text


def _six_for_nothing(answer: Any) -> str:
    rules, option = _one_change(answer)
    paid = -settle([1, 4, 0, 3], winner=3, banker=0, rules=rules).totals[2]
    need(paid == 6, f"With that {option}, West pays {paid}. West has no stack: which option sets that debt?")
    return f"{option} is the debt of a loser with no stack."


def _share_a_finish(answer: Any) -> str:
    need(isinstance(answer, str), f"Give the record, from game.to_record(), not {quote(answer)}.")
    game = Game.from_record(answer)
    need(game.rules.must_beat, f"That hand was played under {game.rules.to_text()}, without must_beat.")
    need(game.is_over, "That hand is not over. Play it to the end first.")
    need(game.result.finish, f"That hand ends with {game.tricks[-1].best.phrase}, which multiplies nothing.")
    return f"{ending_in_words(game.result, game.names)} The record carries its rules with it."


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
    **DISCARD_EXERCISES,
    **LEARNING_EXERCISES,
}
