"""One step of learning: play some hands, judge each move with the critic, and fit both networks to the result.

The player's scores are fitted to each move's advantage by least squares, and it plays a softmax of them. That is a
policy gradient with an entropy bonus, and it leaves scores that are in points, so the coach can show them.
"""

from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from tiengow.bots.master.features import BASE, OUTPUTS
from tools.train_master.networks import BASE_POINTS, Critic, Player
from tools.train_master.self_play import Array, Hand, Turn, play, starts

TRACE = 0.8
"""How far a move is judged by what followed it, and not by the critic's view of the next position (λ)."""
POSITION_WEIGHT = 0.04
ODDS_WEIGHT = 3.0
CRITIC_ODDS_WEIGHT = 30.0


class Actor:
    """Chooses moves, and remembers them. A share of them are `strays`, made at random so that bad moves get values."""

    def __init__(
        self, player: Player, rng: Random, temperature: float, strays: float, partner: Player, sparring: Array
    ) -> None:
        self._player = player
        self._partner = partner
        self.sparring = sparring
        """For each hand and seat, whether the sparring partner plays it."""
        self._rng = np.random.default_rng(rng.getrandbits(64))
        self._temperature = temperature
        self._strays = strays
        self.turns: list[Turn] = []
        self.chosen: list[Array] = []
        self.strayed: list[Array] = []
        self.chances: list[Array] = []

    def __call__(self, turn: Turn) -> Array:
        by_partner = self.sparring[turn.hands, turn.seats]
        outputs = np.empty((len(by_partner), OUTPUTS), np.float32)
        with torch.no_grad():
            for network, rows in ((self._player, ~by_partner), (self._partner, by_partner)):
                outputs[rows] = network.points(network.body(torch.from_numpy(turn.inputs[rows]).bfloat16())).float()
        terms = outputs.ravel()[turn.term_outputs]
        scores = np.bincount(turn.term_moves, terms) / self._temperature
        firsts = starts(turn.counts)
        weights = np.exp(scores - np.repeat(np.maximum.reduceat(scores, firsts), turn.counts))
        chances = weights / np.repeat(np.add.reduceat(weights, firsts), turn.counts)
        # Each decision's chances add up to 1, so one running total serves them all.
        chosen = np.searchsorted(np.cumsum(chances), np.arange(len(firsts)) + self._rng.random(len(firsts)))
        chosen = np.clip(chosen, firsts, firsts + turn.counts - 1)
        strayed = (self._rng.random(len(firsts)) < self._strays) & (turn.counts > 1) & ~by_partner
        chosen = np.where(strayed, firsts + self._rng.integers(turn.counts), chosen)
        self.turns.append(turn)
        self.chosen.append(chosen)
        self.strayed.append(strayed)
        self.chances.append(chances)
        return chosen


def losses(player: Player, critic: Critic, hands: list[Hand], actor: Actor, rng: Random) -> dict[str, Tensor]:
    """Play the hands, and return what each network has to learn from them."""
    play(hands, rng, actor)
    batch = joined(actor.turns)
    chosen = np.concatenate(list(map(np.add, actor.chosen, _first_moves(actor.turns))))
    rows = np.arange(len(chosen))
    inputs = torch.from_numpy(batch.inputs).bfloat16()
    scales = np.array([hand.features.scales for hand in hands], np.float32)[batch.hands]

    # The networks count seats from the one to play, and leave out bonuses that are already paid.
    seats = (batch.seats[:, None] + np.arange(4)) % 4
    places = np.argsort(seats)
    tiles = np.take_along_axis(batch.tiles, seats, 1).astype("<u4")
    tile_bits = np.unpackbits(tiles.view(np.uint8), axis=1, bitorder="little").reshape(-1, 4, 32)
    sparring = torch.from_numpy(np.take_along_axis(actor.sparring[batch.hands], seats, 1))
    points, odds = critic(inputs, torch.from_numpy(tile_bits).bfloat16(), sparring.bfloat16())
    expected = np.take_along_axis(points.detach().numpy(), places, 1) * scales + batch.bonuses
    likely = np.take_along_axis(odds.detach().softmax(1).numpy(), places, 1)
    outcomes = _outcomes(hands, actor, np.hstack([expected, likely]))
    scored = torch.from_numpy(np.take_along_axis((outcomes[:, :4] - batch.bonuses) / scales, seats, 1)).float()
    won = torch.from_numpy(np.take_along_axis(outcomes[:, 4:], seats, 1)).float()
    usual = torch.from_numpy(~np.concatenate(actor.strayed))

    hidden = player.body(inputs)
    own_points = player.points(hidden).float()
    own_odds = player.odds(hidden).float()
    move_rows = torch.from_numpy(np.repeat(rows, batch.counts))
    chances = torch.from_numpy(np.concatenate(actor.chances)).float()
    scores = move_scores(own_points, batch)
    advantages = scores[chosen] - torch.zeros(len(rows)).index_add(0, move_rows, chances * scores)
    move_odds = move_scores(own_odds, batch)[chosen] + own_odds[:, BASE]
    judged = torch.where(usual, scored[:, 0], points[:, 0].detach())
    own_moves = ~sparring[:, 0]
    # The coach's values are those among four masters, so hands with the sparring partner do not teach them.
    among_masters = ~sparring.any(1)
    return {
        "moves": functional.mse_loss(advantages[own_moves], (scored[:, 0] - points[:, 0].detach())[own_moves]),
        "position": POSITION_WEIGHT * (own_points[:, BASE] * BASE_POINTS - judged)[among_masters].square().mean(),
        "odds": ODDS_WEIGHT
        * functional.binary_cross_entropy_with_logits(move_odds[among_masters], won[among_masters, 0]),
        "critic points": functional.mse_loss(points[usual], scored[usual]),
        "critic odds": CRITIC_ODDS_WEIGHT * functional.cross_entropy(odds[usual], won[usual]),
    }


def joined(turns: list[Turn]) -> Turn:
    """Return many turns as one."""
    first_outputs = starts(np.array([len(turn.hands) for turn in turns])) * OUTPUTS
    shifted = [
        turn._replace(term_moves=turn.term_moves + move, term_outputs=turn.term_outputs + output)
        for turn, move, output in zip(turns, _first_moves(turns), first_outputs, strict=True)
    ]
    return Turn(*map(np.concatenate, zip(*shifted, strict=True)))


def _first_moves(turns: list[Turn]) -> Array:
    return starts(np.array([turn.counts.sum() for turn in turns]))


def _outcomes(hands: list[Hand], actor: Actor, predicted: Array) -> Array:
    """Return what each move led to: four seats' points, then their chances. It looks no further than a stray move."""
    ahead = np.hstack([[hand.position.totals() for hand in hands], np.eye(4)[[hand.position.seat for hand in hands]]])
    outcomes = np.empty_like(predicted)
    end = len(predicted)
    for turn, strayed in zip(reversed(actor.turns), reversed(actor.strayed), strict=True):
        rows = slice(end - len(turn.hands), end)
        outcomes[rows] = ahead[turn.hands]
        trace = np.where(strayed, 0, TRACE)[:, None]
        ahead[turn.hands] = trace * outcomes[rows] + (1 - trace) * predicted[rows]
        end = rows.start
    return outcomes


def move_scores(outputs: Tensor, batch: Turn) -> Tensor:
    """Return the score of each move, from a head's outputs."""
    terms = outputs.flatten().index_select(0, torch.from_numpy(batch.term_outputs))
    return torch.zeros(batch.counts.sum()).index_add(0, torch.from_numpy(batch.term_moves), terms)
