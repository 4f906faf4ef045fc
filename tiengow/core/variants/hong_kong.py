"""Playing Heaven and Nine as in Hong Kong: the facts that scoring needs, read off the tricks."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tiengow.core import kinds, scoring
from tiengow.core.combinations import Combination, Ladders, Verdict
from tiengow.core.instant_wins import INSTANT_WINS, best_claim
from tiengow.core.language import N_, gettext
from tiengow.core.names import TERMS
from tiengow.core.result import Payment, Result
from tiengow.core.seats import round_from
from tiengow.core.tiles import CIVIL_SUPREME, HEAVEN, LONG_LEG_SEVEN, NINES, RED_MALLET_SIX, SIX, SUPREME, THREE
from tiengow.core.variant import PLAIN, PlayedHand, Variant
from tiengow.core.variants.ladders import ChineseRanking, chinese_ladders

if TYPE_CHECKING:
    from tiengow.core.deal import Deal
    from tiengow.core.opening import Opening

_CAPTOR_OF = {THREE: SIX, RED_MALLET_SIX: LONG_LEG_SEVEN}
"""The lowest tile of each suit, and the tile that captures it."""
_STRONG_OPENINGS = ((HEAVEN,), *((nine,) for nine in NINES), SUPREME)


class _HongKongRanking(ChineseRanking):
    """The Chinese ladders, with Hong Kong's bonuses and finishes, and the Civil Supreme where it is played."""

    def ladders(self) -> Ladders:
        ladders = chinese_ladders()
        if self.rules.civil_supreme:
            ladders[kinds.CIVIL_PAIR] = [*ladders[kinds.CIVIL_PAIR][:-1], (TERMS["Civil Supreme"], [CIVIL_SUPREME])]
        return ladders

    def exception(self, reply: Combination, best: Combination, lead: Combination) -> Verdict | None:
        """Rule on a trick that holds the Civil Supreme. When it is led, only the Long Leg Seven pair beats it."""
        if not self.rules.civil_supreme:
            return None
        if lead.tiles != CIVIL_SUPREME:
            text = gettext("The Civil Supreme has its power only when it is led. As a reply it beats nothing.")
            return Verdict(False, "supreme-not-led", text) if reply.tiles == CIVIL_SUPREME else None
        if best.tiles != lead.tiles:
            return Verdict(
                False, "captured", gettext("The Civil Supreme has been captured, and nothing overtakes a capture.")
            )
        if reply.tiles == (LONG_LEG_SEVEN, LONG_LEG_SEVEN):
            return Verdict(True, "capture", gettext("The Long Leg Seven pair captures the Civil Supreme."))
        return Verdict(False, "civil-supreme", gettext("Only the Long Leg Seven pair (6-1) beats a led Civil Supreme."))

    def bonus(self, lead: Combination, best: Combination, last: bool) -> str | None:
        if last and not self.rules.bonus_on_last_trick:
            return None
        if lead.kind == kinds.QUADRUPLE:
            return "quadruple"
        captured_last = last and best.tiles != lead.tiles
        return "supreme" if self._is_supreme(lead) and not captured_last else None

    def finish(self, lead: Combination, best: Combination) -> str | None:
        rules = self.rules
        beaten = best.tiles != lead.tiles
        finish = None
        if lead.kind == kinds.QUADRUPLE:
            finish = "quadruple"
        elif self._is_supreme(lead):
            if not beaten:
                finish = "supreme"
            elif rules.last_pair_capture:
                finish = "capture"
        elif lead.tiles == (THREE,) or (rules.civil_supreme and lead.tiles == (RED_MALLET_SIX,)):
            if not beaten:
                finish = "low"
            elif best.tiles[0] == _CAPTOR_OF[lead.tiles[0]]:
                finish = "capture"
        return finish if scoring.finish_counts(finish, rules) else None

    def is_prized(self, lead: Combination) -> bool:
        return self.bonus(lead, lead, False) is not None

    def _is_supreme(self, lead: Combination) -> bool:
        return lead.tiles == SUPREME or (self.rules.civil_supreme and lead.tiles == CIVIL_SUPREME)


def _slam_of(hand: PlayedHand) -> str | None:
    """Return "small" or "grand" if the winner of a finished hand took every stack, and otherwise None."""
    rules = hand.start.rules
    last = hand.tricks[-1]
    if not rules.slams or hand.stacks[last.winner] != sum(hand.stacks):
        return None
    banker_opened = last.winner == hand.start.banker and not any(hand.start.stacks)
    if rules.banker_opening_limit and banker_opened and hand.tricks[0].lead.tiles in _STRONG_OPENINGS:
        return "small"
    lowest = "lowest" in rules.eight_singles and last.best.tiles[0] in _CAPTOR_OF
    unbeatable = "unbeatable" in rules.eight_singles and hand.last_play_unbeatable
    return scoring.slam_paid("grand" if last.size > 1 or lowest or unbeatable else "small", rules)


def _bank(deal: "Deal") -> scoring.Bank:
    return scoring.Bank(deal.banker, deal.term, deal.rules)


def _bonuses(hand: PlayedHand) -> Iterator[Payment]:
    """Return the payments for each Supreme and quadruple so far."""
    last = hand.tricks[-1] if hand.tricks and hand.is_over else None
    earned = [(trick.winner, hand.ranking.bonus(trick.lead, trick.best, trick is last)) for trick in hand.tricks]
    return scoring.bonus_payments(_bank(hand.start), [(seat, bonus) for seat, bonus in earned if bonus])


def _settle(hand: PlayedHand) -> Result:
    """Score a finished hand. Whoever took the last trick wins, and banks next."""
    last = hand.tricks[-1]
    start = hand.start
    finish = hand.ranking.finish(last.lead, last.best)
    slam = _slam_of(hand)
    debts = scoring.debt_payments(_bank(start), hand.stacks, last.winner, finish, last.leader, slam, start.names)
    return Result(hand.stacks, last.winner, (*hand.bonuses, *debts), last.winner, finish=finish, slam=slam)


def _claim_instant_win(table: "Opening") -> None:
    """End the hand if a seat was dealt an agreed instant win. The first from the banker has it."""
    deal = table.deal
    if not deal.rules.instant_wins or any(deal.stacks):
        return
    for seat in round_from(deal.banker, deal.rules.players):
        hand = deal.hands[seat]
        if claim := best_claim(hand, deal.rules.instant_wins):
            stacks = tuple(len(hand) if other == seat else 0 for other in range(deal.rules.players))
            slam = scoring.slam_paid(INSTANT_WINS[claim].slam, deal.rules)
            debts = scoring.debt_payments(_bank(deal), stacks, seat, slam=slam)
            table.show(seat, hand)
            table.result = Result(stacks, seat, tuple(debts), seat, "instant win", slam=slam, claim=claim)
            return


HONG_KONG = Variant(
    title=N_("Hong Kong Tien Gow"),
    ranking=_HongKongRanking,
    settle=_settle,
    opening=_claim_instant_win,
    bonuses=_bonuses,
    par=scoring.PAR,
    has_banker=True,
    hong_kong_scoring=True,
    scoring="Losers settle with the winner against par; the banker, finishes and slams multiply",
    set_titles={
        "hong-kong-full": N_("Hong Kong Tien Gow, full rules"),
        "basic": N_("Hong Kong Tien Gow, basic rules"),
        "starter": N_("Hong Kong Tien Gow, starter rules"),
        "pagat": N_("Hong Kong Tien Gow, as on pagat.com"),
    },
    named_sets={
        "hong-kong": {},
        "hong-kong-full": {"civil_supreme": True, "instant_wins": tuple(INSTANT_WINS)},
        "basic": PLAIN,
        "starter": {**PLAIN, "largest_set": 2},
        "pagat": {
            "banker_streak": False,
            "banker_factor_above_par": True,
            "bonus_on_last_trick": True,
            "quad_finish": 2,
            "capture_finish": 1,
            "capture_always_moves_debts": True,
            "grand_slams": False,
        },
    },
)
