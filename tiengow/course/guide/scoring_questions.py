"""A finished hand as questions: one for each payment that has something new in it, and then the reader's total."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tiengow.core.game import Game
from tiengow.core.language import N_, gettext
from tiengow.core.result import Payment
from tiengow.core.scoring import PAR, against_par
from tiengow.core.seats import YOU, about
from tiengow.core.words import commas, listing, sentence, sentences, signed, stack_count

_CHOICES = 4


class Question(NamedTuple):
    """One question. Once it is answered, `settled` goes on the score."""

    seats: tuple[int, ...]
    """Whom it is about."""
    rule: str
    """What is explained before it is asked."""
    text: str
    answer: int
    because: str
    """The reply to the right answer."""
    working: str
    """The way to the answer, for a wrong one that no slip explains."""
    slips: dict[int, str]
    """The replies to likely wrong answers."""
    settled: Sequence[Payment] = ()

    @property
    def choices(self) -> list[int]:
        """The numbers to choose from: the answer, the slips, and if those are too few the next numbers up."""
        numbers = dict.fromkeys([self.answer, *self.slips, *range(self.answer, self.answer + _CHOICES)])
        return sorted(list(numbers)[:_CHOICES])

    def reply(self, number: int) -> str:
        """Return what is said to the reader who chooses this number."""
        return self.because if number == self.answer else self.slips.get(number, self.working)


def scoring_questions(game: Game, reader: int, *, from_scratch: bool) -> list[Question]:
    """Return the questions about a finished hand, in order.

    Each rule is explained when it first comes up, but those for plain debts only `from_scratch`.
    """
    result = game.result
    alike: dict[object, list[Payment]] = {}
    # A plain debt is asked before an empty hand, which is its exception.
    for payment in sorted(result.payments, key=lambda payment: (payment.kind != "bonus", payment.base)):
        alike.setdefault((payment.kind, payment.reason, payment.payee, payment.points), []).append(payment)
    explained = set() if from_scratch else {_par_rule(), _empty_rule(game)}
    questions = []
    previous = None
    for payments in alike.values():
        rules = [rule for rule in _rules(game, payments[0]) if rule not in explained]
        explained.update(rules)
        questions.append(_payment_question(game, payments, sentences(*rules), _signpost(payments[0], previous)))
        previous = payments[0]
    for seat, stacks in enumerate(game.stacks):
        if stacks == PAR and seat != result.winner:
            questions.append(_at_par_question(game, seat))
    return [*questions, _total_question(game, reader)]


def _par_rule() -> str:
    return gettext("{par} stacks is called par. A loser pays the winner a point for each stack short of par.", par=PAR)


def _empty_rule(game: Game) -> str:
    return gettext("A loser with no stack at all pays {debt}, not {par}.", debt=game.rules.empty_hand, par=PAR)


def _rules(game: Game, payment: Payment) -> Iterator[str]:
    """Yield the rules of scoring that a payment follows."""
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
    """Return the words that introduce a bonus, or the stacks after the bonuses. Any other payment has none."""
    if payment.kind != "bonus":
        return gettext("Now the stacks.") if before and before.kind == "bonus" else ""
    if before:
        return gettext("Next the {bonus}.", bonus=payment.reason)
    return gettext("First the {bonus}.", bonus=payment.reason)


def _how_many(game: Game, payer: int, payee: int) -> str:
    """Ask how many points one seat pays another."""
    if game.names[payee] is YOU:
        return gettext("How many points does {name} pay you?", name=game.names[payer])
    return about(
        game.names[payer],
        N_("How many points does {name} pay {payee}?"),
        N_("How many points do you pay {payee}?"),
        payee=game.names[payee],
    )


def _explain_payment(game: Game, payment: Payment) -> str:
    """Say who pays whom how much, and why."""
    payer = game.names[payment.payer or 0]
    payee = game.names[payment.payee]
    why = sentence(payment.working if payment.factors else payment.reason)
    if payee is YOU:
        return gettext("{why}, so {name} pays you {points}.", why=why, name=payer, points=payment.points)
    return about(
        payer,
        N_("{why}, so {name} pays {payee} {points}."),
        N_("{why}, so you pay {payee} {points}."),
        why=why,
        payee=payee,
        points=payment.points,
    )


def _stacks_mistaken_for_points() -> str:
    return gettext("That is the number of stacks. Count how far it is from par, which is {par}.", par=PAR)


def _slips(game: Game, payment: Payment, stacks: int) -> dict[int, str]:
    """Return the likely wrong answers, each with its explanation. `stacks` are those of the loser in the payment."""
    slips = {}
    if payment.kind != "bonus" and stacks:
        slips[stacks] = _stacks_mistaken_for_points()
    elif payment.kind != "bonus":
        slips[PAR] = gettext("That is the distance from par, but no stack at all costs {debt}.", debt=payment.base)
    if payment.kind == "surplus" and payment.payee == game.banker:
        slips[2 * payment.points] = gettext("A banker who loses the hand collects above par without the doubling.")
    if payment.factors:
        factors = commas(gettext("×{times} ({reason})", times=times, reason=why) for times, why in payment.factors)
        slips[payment.base] = gettext("That is before multiplying: {factors}.", factors=factors)
        if len(payment.factors) > 1:
            partly = payment.base * payment.factors[0].times
            slips[partly] = gettext("That leaves out one of these: {factors}.", factors=factors)
    return slips


def _payment_question(game: Game, payments: list[Payment], rule: str, signpost: str) -> Question:
    """Return the question about the first of several payments that are alike."""
    first, *others = payments
    payer = first.payer or 0
    stacks = game.stacks[first.payee if first.kind == "surplus" else payer]
    if first.factors or first.kind == "bonus":
        working = gettext("Here is the working: {working}.", working=first.working)
    elif stacks:
        working = gettext(
            "Count the steps between {stacks} and par, which is {par}.", stacks=stack_count(stacks), par=PAR
        )
    else:
        working = gettext("No stack at all always costs {debt}.", debt=first.base)
    because = _explain_payment(game, first)
    if others:
        names = listing([game.names[other.payer or 0] for other in others], "and")
        because = sentences(because, gettext("The same comes from {names}.", names=names))
    text = sentences(signpost, _how_many(game, payer, first.payee))
    return Question(
        (payer, first.payee), rule, text, first.points, because, working, _slips(game, first, stacks), payments
    )


def _at_par_question(game: Game, seat: int) -> Question:
    """Return the question about a loser who pays nothing."""
    winner = game.result.winner
    why = gettext("{stacks}, so there is nothing to pay.", stacks=against_par(PAR, PAR))
    return Question(
        (seat, winner), "", _how_many(game, seat, winner), 0, why, why, {PAR: _stacks_mistaken_for_points()}
    )


def _total_question(game: Game, reader: int) -> Question:
    """Return the question about the reader's own score for the hand."""
    own = [payment for payment in game.result.payments if reader in (payment.payer, payment.payee)]
    parts = [payment.points if payment.payee == reader else -payment.points for payment in own] or [0]
    total = game.result.totals[reader]
    working = gettext("Add up what you were paid, less what you paid: {parts}.", parts=commas(map(signed, parts)))
    because = gettext("You score {points}. The four scores always add up to zero.", points=signed(total))
    slips = dict.fromkeys([total - parts[0], total - parts[-1]], working)
    return Question((reader,), "", gettext("What is your score for the hand?"), total, because, working, slips)
