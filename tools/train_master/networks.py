"""The player's network, which the package ships, and the critic, which sees every hand and only helps it to learn."""

from itertools import pairwise

import torch
from torch import Tensor, nn

from tiengow.bots.master.features import HISTORY, OUTPUTS, rank_of
from tiengow.bots.master.network import BASE_POINTS, WIDTHS
from tiengow.bots.model import model_of
from tiengow.core.rules import Rules


def _layers(widths: tuple[int, ...]) -> nn.Sequential:
    """Return rectified layers. They need no biases, since some inputs are always on."""
    layers: list[nn.Module] = []
    for before, after in pairwise(widths):
        linear = nn.Linear(before, after, bias=False)
        nn.init.normal_(linear.weight, std=(2 / before) ** 0.5 if layers else 0.1)
        layers += [linear, nn.ReLU()]
    return nn.Sequential(*layers)


def _head(before: int, after: int) -> nn.Linear:
    head = nn.Linear(before, after, bias=False)
    nn.init.zeros_(head.weight)
    return head


class Player(nn.Module):
    """Scores every trait and the position twice: in points, and in the log odds of taking the hand."""

    def __init__(self) -> None:
        super().__init__()
        self.body = _layers(WIDTHS)
        self.points = _head(WIDTHS[-1], OUTPUTS)
        self.odds = _head(WIDTHS[-1], OUTPUTS)


class Critic(nn.Module):
    """Predicts each seat's points and who takes the hand. It is told which groups the other hands can beat."""

    def __init__(self) -> None:
        super().__init__()
        groups = model_of(Rules().ranking()).groups
        ranks = nn.functional.one_hot(torch.tensor([rank_of(group) for group in groups]))
        self._ranks = ranks.bfloat16()
        self._tiles = torch.tensor([[group.tiles >> tile & 1 for group in groups] for tile in range(32)]).bfloat16()
        self._sizes = self._tiles.sum(0)
        self._beats = torch.tensor([[bool(one.bit & other.beaters) for other in groups] for one in groups]).bfloat16()
        self.body = _layers((HISTORY + 4 * 3 * ranks.shape[1], 320, 256, 128))
        self.head = _head(128, 8)
        self.sparring = nn.Parameter(torch.zeros(4, 320))

    def forward(self, inputs: Tensor, tiles: Tensor, sparring: Tensor) -> tuple[Tensor, Tensor]:
        """`tiles` marks each seat's tiles, and `sparring` the partner's seats. All count from the seat to play."""
        held = (tiles @ self._tiles - self._sizes + 1).relu_()
        threats = (held.sum(1, keepdim=True) - held) @ self._beats
        facts = [held, (held - threats).relu_(), (2 * held - threats).clamp_(0, 1)]
        ranks = [(fact @ self._ranks).flatten(1) for fact in facts]
        first = self.body[0](torch.cat([inputs[:, :HISTORY], *ranks], 1)) + sparring @ self.sparring
        outputs = self.head(self.body[1:](first)).float()
        points = outputs[:, :4] * BASE_POINTS
        return points, outputs[:, 4:]
