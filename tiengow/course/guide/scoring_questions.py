"""A finished hand as questions: one for each payment that has something new in it, and then the reader's total."""

from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

from tiengow.core.game import Game
from tiengow.core.language import N_, gettext
from tiengow.core.result import Payment
from tiengow.core.scoring import PAR, against_par
from tiengow.core.seats import YOU, about
from tiengow.core.words import commas, listing, sentence, sentences, signed, stack_count

_CHOICES = 4


class Reckoning(NamedTuple):
    """One question. Once it is answered, `settled` goes on the score."""

    seats: tuple[int, ...]
    """Whom it is about."""
    rule: str
    question: str
    answer: int
    because: str
    working: str
    """The way to the answer, for a wrong one that no slip explains."""
    slips: dict[int, str]
    settled: tuple[Payment, ...] = ()

    @property
    def choices(self) -> list[int]:
        """The answer among the slips, made up with its neighbours."""
        numbers = dict.fromkeys([self.answer, *self.slips, *islice(count(self.answer + 1), _CHOICES)])
        return sorted(islice(numbers, _CHOICES))

    def reply(self, number: int) -> str:
        """What is said to a choice."""
        return self.because if number == self.answer else self.slips.get(number, self.working)


def reckonings(game: Game, reader: int, *, from_scratch: bool) -> list[Reckoning]:
    """The questions, in order. Debts are explained only `from_scratch`; anything else, when it first comes up."""
    result, alike = game.result, dict[object, list[Payment]]()
    # A plain debt is asked before an empty hand, which is its exception.
    for payment in sorted(result.payments, key=lambda each: (each.kind != "bonus", each.base)):
        alike.setdefault((payment.kind, payment.reason, payment.payee, payment.points), []).append(payment)
    told = set() if from_scratch else {_par_rule(), _empty_rule(game)}
    asked: list[Reckoning] = []
    for payments in alike.values():
        rules = [rule for rule in _rules(game, payments[0]) if rule not in told]
        told.update(rules)
        before = asked[-1].settled[0] if asked else None
        asked.append(_payment(game, payments, sentences(*rules), _signpost(payments[0], before)))
    at_par = [seat for seat, won in enumerate(game.stacks) if won == PAR and seat != result.winner]
    return [*asked, *(_nothing(game, seat) for seat in at_par), _total(game, reader)]


def _par_rule() -> str:
    return gettext("{par} stacks is called par. A loser pays the winner a point for each stack short of par.", par=PAR)


def _empty_rule(game: Game) -> str:
    return gettext("A loser with no stack at all pays {debt}, not {par}.", debt=game.rules.empty_hand, par=PAR)


def _rules(game: Game, payment: Payment) -> Iterator[str]:
    if payment.kind == "bonus":
        yield gettext("The {bonus} is {count} points from each player.", bonus=payment.reason, count=payment.base)
    else:
        yield _par_rule()
    if payment.kind == "surplus":
        yield gettext("Above par it goes the other way: the winner pays a point for each stack over.")
        if payment.payee == game.banker:
            yield gettext("The banker’s points usually count double, but not these.")
    elif payment.kind == "debt" and not game.stacks[payment.payer or 0]:
        yield _empty_rule(game)
    for factor in payment.factors:
        if factor.kind == "banker":
            yield gettext("The banker is in this payment, so multiply by {times}.", times=factor.times)
        else:
            yield gettext(
                "The {feat} multiplies this payment by {times} as well.", feat=factor.reason, times=factor.times
            )


def _signpost(payment: Payment, before: Payment | None) -> str:
    """Said where the questions turn to a bonus, or from the bonuses to the stacks."""
    if payment.kind != "bonus":
        return gettext("Now the stacks.") if before and before.kind == "bonus" else ""
    if before:
        return gettext("Next the {bonus}.", bonus=payment.reason)
    return gettext("First the {bonus}.", bonus=payment.reason)


def _how_many(game: Game, payer: int, payee: int) -> str:
    if game.names[payee] is YOU:
        return gettext("How many points does {name} pay you?", name=game.names[payer])
    pays = N_("How many points does {name} pay {payee}?"), N_("How many points do you pay {payee}?")
    return about(game.names[payer], *pays, payee=game.names[payee])


def _paid(game: Game, payment: Payment) -> str:
    payer, payee = game.names[payment.payer or 0], game.names[payment.payee]
    fields = {"why": sentence(payment.working if payment.factors else payment.reason), "points": payment.points}
    if payee is YOU:
        return gettext("{why}, so {name} pays you {points}.", name=payer, **fields)
    pays = N_("{why}, so {name} pays {payee} {points}."), N_("{why}, so you pay {payee} {points}.")
    return about(payer, *pays, payee=payee, **fields)


def _payment(game: Game, payments: list[Payment], rule: str, signpost: str) -> Reckoning:
    first = payments[0]
    payer = first.payer or 0
    won, slips = game.stacks[first.payee if first.kind == "surplus" else payer], {}
    if first.kind != "bonus" and won:
        slips[won] = gettext("That is the number of stacks. Count how far it is from par, which is {par}.", par=PAR)
    elif first.kind != "bonus":
        slips[PAR] = gettext("That is the distance from par, but no stack at all costs {debt}.", debt=first.base)
    if first.kind == "surplus" and first.payee == game.banker:
        slips[2 * first.points] = gettext("A banker who loses the hand collects above par without the doubling.")
    if first.factors:
        factors = commas(gettext("×{times} ({reason})", times=times, reason=why) for times, why in first.factors)
        slips[first.base] = gettext("That is before multiplying: {factors}.", factors=factors)
    if len(first.factors) > 1:
        slips[first.base * first.factors[0].times] = gettext(
            "That leaves out one of these: {factors}.", factors=factors
        )
    if first.factors or first.kind == "bonus":
        working = gettext("Here is the working: {working}.", working=first.working)
    elif won:
        working = gettext("Count the steps between {stacks} and par, which is {par}.", stacks=stack_count(won), par=PAR)
    else:
        working = gettext("No stack at all always costs {debt}.", debt=first.base)
    others = [game.names[each.payer or 0] for each in payments[1:]]
    same = gettext("The same comes from {names}.", names=listing(others, "and")) if others else ""
    question = sentences(signpost, _how_many(game, payer, first.payee))
    seats = (payer, first.payee)
    return Reckoning(
        seats, rule, question, first.points, sentences(_paid(game, first), same), working, slips, tuple(payments)
    )


def _nothing(game: Game, seat: int) -> Reckoning:
    winner, why = game.result.winner, gettext("{stacks}, so there is nothing to pay.", stacks=against_par(PAR, PAR))
    slips = {PAR: gettext("That is the number of stacks. Count how far it is from par, which is {par}.", par=PAR)}
    return Reckoning((seat, winner), "", _how_many(game, seat, winner), 0, why, why, slips)


def _total(game: Game, reader: int) -> Reckoning:
    mine = [each for each in game.result.payments if reader in (each.payer, each.payee)]
    parts = [each.points if each.payee == reader else -each.points for each in mine] or [0]
    total = game.result.totals[reader]
    working = gettext("Add up what you were paid, less what you paid: {parts}.", parts=commas(map(signed, parts)))
    because = gettext("You score {points}. The four scores always add up to zero.", points=signed(total))
    slips = dict.fromkeys([total - parts[0], total - parts[-1]], working)
    return Reckoning((reader,), "", gettext("What is your score for the hand?"), total, because, working, slips)
