"""Throws and tricks drawn at random until one shows the point to be taught. The engine gives every answer."""

from random import Random
from typing import NamedTuple

from tiengow import dice
from tiengow.classroom.deal import RULES
from tiengow.core import chance
from tiengow.core.combinations import Verdict
from tiengow.core.referee import combination, judge, leads
from tiengow.core.rules import checked_rules
from tiengow.core.tiles import FACES, Tile
from tiengow.core.tricks import Trick

THROW_POINTS = ("higher", "counting-pips", "wrong-suit", "fewer-pips", "equal-rank", "lower")
"""The points that a contest can teach: the engine's reasons, and "fewer-pips" for a win with fewer of them."""
TRICK_POINTS = (
    *((1, reason) for reason in ("higher", "counting-pips", "wrong-suit", "equal-rank")),
    *((2, reason) for reason in ("higher", "wrong-kind", "supreme-not-led", "supreme-led")),
)
"""How many tiles are led, and a reason that one reply must show."""
OPEN_THROWS = [throw for throw in FACES if not dice.outright(throw)]
"""The banker's throws that call for a reply."""
_OUTCOMES = {"wins": "The reply wins", "loses": "The banker wins", "ties": "A tie", "again": "Neither: throw again"}


class Contest(NamedTuple):
    """The banker's throw and a reply to it, with the `dice.Throw.outcome` of the reply and the reason for that."""

    banker: Tile
    reply: Tile
    outcome: str
    why: str

    @property
    def answer(self) -> str:
        """The outcome in a few words."""
        return _OUTCOMES[self.outcome]


def random_contest(rng: Random, point: str) -> Contest:
    """Return a banker's throw and a reply, drawn at random until they show one of the THROW_POINTS."""
    while True:
        banker = chance.choice(rng, OPEN_THROWS)
        reply = chance.choice(rng, FACES)
        verdict = combination(reply).compare(combination(banker))
        point_shown = "fewer-pips" if verdict and reply.pips < banker.pips else verdict.reason
        if banker != reply and point_shown == point:
            result = _play_reply(banker, reply)
            return Contest(banker, reply, result.outcome, result.text)


def count_replies(banker: Tile, outcome: str = "wins") -> tuple[int, int]:
    """Return how many of the 36 ways to reply have this outcome, and how many of them are in the banker's suit."""
    outcomes = [_play_reply(banker, reply).outcome for row in dice.grid() for reply in row]
    return outcomes.count(outcome), len(outcomes) - outcomes.count("again")


def random_trick(rng: Random, size: int, reason: str) -> tuple[Trick, list[Verdict]]:
    """Return a random trick that shows one of the TRICK_POINTS, and the verdict on each of its plays.

    The point falls on the winning play or a later one, so that whoever misses it names the wrong winner.
    """
    rules = checked_rules(RULES)
    sets = sorted((lead.tiles for lead in leads(rules) if len(lead.tiles) == size), key=str)
    while True:
        plays = [chance.choice(rng, sets) for _ in range(rules.players)]
        if not rules.ranking().surplus([tile for play in plays for tile in play]):
            judged, verdicts = judge(plays, rules)
            if reason in (verdict.reason for verdict in verdicts[judged.winner :]):
                return judged, verdicts


def _play_reply(banker: Tile, reply: Tile) -> dice.Throw:
    """Play a banker's throw and one reply in the dice game, and return the result of the reply."""
    game = dice.Game(2, seed=0)
    game.throw(banker)
    return game.throw(reply)
