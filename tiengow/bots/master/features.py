"""What the master's network is told. Training and play both use this module, so they cannot disagree.

An input is the number of a fact that holds. Seats are counted from the player's own, and tiles of equal rank are
alike. The weights fit this exact layout, so a change to it needs a new training.
"""

from functools import lru_cache
from itertools import accumulate, combinations

from tiengow.bots.model import BitModel, Group
from tiengow.bots.position import Position
from tiengow.bots.scorer import Scorer
from tiengow.core import kinds
from tiengow.core.combinations import size
from tiengow.core.rules import OPTIONS, Rules, checked_rules

_LEADS = sorted(checked_rules(None).ranking().combinations.values(), key=size)
_RANKS = list(dict.fromkeys((lead.kind, lead.rank) for lead in _LEADS))
"""Every rank of every kind, the singles first."""
_SINGLE_RANKS = 17
_SET_KINDS = list(dict.fromkeys(kind for kind, _ in _RANKS[_SINGLE_RANKS:]))
_SIGNS = _SINGLE_RANKS + len(_SET_KINDS)
"""A past play is remembered by its sign: the rank of a single, or the kind of a set."""

_CIVIL_LEVELS = (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 10, 10, 10, *[11] * 7)
_SET_LEVELS = (0, 1, 2, 2, 3, 3, 3, 3, *[4] * 9)
_DANGERS = {
    kinds.CIVIL_SINGLE: (0, _CIVIL_LEVELS),
    kinds.MILITARY_SINGLE: (12, range(10)),
    kinds.CIVIL_PAIR: (22, _SET_LEVELS),
    kinds.MILITARY_PAIR: (27, _SET_LEVELS),
    kinds.MIXED_PAIR: (32, _SET_LEVELS),
}
"""For each kind, its first number, and a level for each count of unseen groups that beat a play."""
_LARGER_SETS = (37, _SET_LEVELS)
TRAITS = len(_RANKS) + 42
"""A group has two traits: its rank, and its danger."""

HEEDED = (
    *("must_beat", "early_death", "empty_hand", "supreme_bonus", "quad_bonus", "bonus_on_last_trick"),
    *("supreme_finish", "quad_finish", "low_finish", "capture_finish", "multiply_payouts", "slams"),
    *("banker_opening_limit", "civil_supreme", "last_pair_capture", "largest_set"),
)
_UNLEARNT = ("banker_factor_above_par", "capture_always_moves_debts", "grand_slams")
"""Options that change the score, and that were at their defaults all through its training."""
_ANSWERS = [(name, answer) for name in HEEDED for answer in OPTIONS[name].answers if answer != OPTIONS[name].default]
_GRAND_SINGLES = ("unbeatable", "lowest")
_FACTOR_STEPS = (3, 4, 5, 7, 12)

_SIZES = {
    "held": TRAITS,
    "best": TRAITS,
    "gone": 2 * _SINGLE_RANKS,
    "turn": 8 * 4,
    "stacks": 4 * 8,
    "stack holders": 16,
    "winning": 4,
    "bonus led": 1,
    "banker": 4,
    "first lead": _SIGNS,
    "rules": len(_ANSWERS) + len(_GRAND_SINGLES) + len(_FACTOR_STEPS),
    "history": 3 * 4 * _SIGNS,
}
_, _BEST, _GONE, _TURN, _STACKS, _HOLDERS, _WINNING, _BONUS_LED, _BANKER, _FIRST_LEAD, _RULES, HISTORY, INPUTS = (
    accumulate(_SIZES.values(), initial=0)
)
BASE = 2 * TRAITS
"""The network scores each trait as given up, then each as played face up, and last the position itself."""
OUTPUTS = BASE + 1


class Features:
    """Describes the positions of hands that began alike."""

    def __init__(self, scorer: Scorer) -> None:
        self._traits, self._signs, self._copies = _tables(scorer.model)
        self._start = start = scorer.start
        rules = start.rules
        factor = start.term + 1 if rules.banker_streak else 2
        facts = [_usual_answer(rules, name) == answer for name, answer in _ANSWERS]
        facts += [single not in rules.eight_singles for single in _GRAND_SINGLES]
        facts += [factor >= step for step in _FACTOR_STEPS]
        self._rules = [_RULES + number for number, holds in enumerate(facts) if holds]
        self.scales = [factor / 2 if seat == start.banker else (factor + 2) / 4 for seat in range(4)]
        """How much the banker's term swells each seat's points. The network's points are those of a first term."""

    def sign(self, before: Position, face_up: Group | None) -> int:
        """Return what the others learn from a move: a lead, a win, or a discard made with or without a stack."""
        if face_up:
            return self._signs[face_up] + (_SIGNS if before.trick else 0)
        assert before.trick
        return self._signs[before.trick[3]] + _SIGNS * (3 if before.stacks[before.seat] else 2)

    def inputs(self, position: Position, held: list[Group], unseen: int, signs: list[list[int]]) -> list[int]:
        """Return the facts for the seat to play. They begin with the two traits of each group that it holds."""
        _, stacks, _, seat, tricks, _, trick, waiting = position
        traits = self._traits
        facts: list[int] = []
        for group in held:
            facts += traits[group][(group.beaters & unseen).bit_count()]
        for copies, fact in self._copies:
            if unseen & copies != copies:
                facts.append(fact + 1 if unseen & copies else fact)
        holders = _HOLDERS
        for place in range(4):
            other = (seat + place) % 4
            if stacks[other]:
                holders += 1 << place
                facts.append(_STACKS + 8 * place + stacks[other])
            if place:
                first = HISTORY + 4 * _SIGNS * (place - 1)
                facts += [first + sign for sign in signs[other]]
        facts += (holders, _TURN + 4 * sum(stacks) + waiting, _BANKER + (self._start.banker - seat) % 4)
        if trick:
            _, lead, winner, best = trick
            rank, danger = traits[best][(best.beaters & unseen).bit_count()]
            facts += (_BEST + rank, _BEST + danger, _WINNING + (winner - seat) % 4)
            if lead.pays:
                facts.append(_BONUS_LED)
        if tricks and not any(self._start.stacks):
            facts.append(_FIRST_LEAD + self._signs[tricks[0][1]])
        return facts + self._rules


def choices(position: Position, held: list[Group]) -> tuple[list[int], list[int]]:
    """Return the tiles of each face-up play, and of each discard, that is open to the seat that holds these groups."""
    if not position.trick:
        return [group.tiles for group in held], []
    beaters = position.beaters()
    plays = [group.tiles for group in held if group.bit & beaters]
    if plays and position.scorer.rules.must_beat:
        return plays, []
    singles = [group.tiles for group in held if group.size == 1]
    count = position.trick[1].size
    return plays, singles if count == 1 else list(map(sum, combinations(singles, count)))


def rank_of(group: Group) -> int:
    """Return the number of a group's rank."""
    return _RANKS.index((group.combination.kind, group.combination.rank))


def has_master(rules: Rules | str | None) -> bool:
    """Return whether the master's values hold: in the Hong Kong game, with no option beyond those that it learnt."""
    rules = checked_rules(rules)
    if any(getattr(rules, name) != OPTIONS[name].default for name in _UNLEARNT):
        return False
    return rules.variant_spec.hong_kong_scoring and all(
        min(OPTIONS[name].answers) <= getattr(rules, name) <= max(OPTIONS[name].answers) for name in HEEDED
    )


def _usual_answer(rules: Rules, name: str) -> int:
    """Return the usual value of an option that is nearest to the one in force."""
    return min(OPTIONS[name].answers, key=lambda answer: abs(answer - getattr(rules, name)))


@lru_cache(maxsize=32)
def _tables(model: BitModel) -> tuple[dict[Group, list[tuple[int, int]]], dict[Group, int], list[tuple[int, int]]]:
    """Return each group's traits by its count of threats, each group's sign, and each rank's tiles with its fact."""
    traits = {}
    signs = {}
    copies = [0] * _SINGLE_RANKS
    for group in model.groups:
        rank = rank_of(group)
        first, levels = _DANGERS.get(group.combination.kind, _LARGER_SETS)
        traits[group] = [(rank, len(_RANKS) + first + level) for level in levels]
        if group.size == 1:
            signs[group] = rank
            copies[rank] |= group.bit
        else:
            signs[group] = _SINGLE_RANKS + _SET_KINDS.index(group.combination.kind)
    return traits, signs, [(tiles, _GONE + 2 * rank) for rank, tiles in enumerate(copies)]
