"""The bots that have names. Each is a function of its seed and the view, and remembers nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from tiengow.bots import search
from tiengow.bots.master.appraisal import Appraisal
from tiengow.bots.model import model_of
from tiengow.bots.sampler import checked_view
from tiengow.bots.styles import CounterStyle, SteadyStyle
from tiengow.core import chance
from tiengow.core.errors import IllegalMove, RulesError, one_of, quote, suggestion, whole_number
from tiengow.core.language import gettext
from tiengow.core.tiles import SUPREME
from tiengow.core.tricks import Move
from tiengow.core.view import View
from tiengow.core.words import sentences

Bot: TypeAlias = Callable[[View], Move]

NAMES = ("random", "greedy", "steady", "counter", "expert", "master")
SAMPLES = 200
MAX_SAMPLES = 100_000

_REDEAL = Move("redeal")


def named(name: str, seed: chance.Seed = None, **options: int) -> Bot:
    """Return the bot with one of the `NAMES`. `expert` takes `samples`, the most deals that it imagines for a move.

    `master` knows only the Hong Kong game, and is `expert` in any other. With the same seed and the same view, a
    bot makes the same move on every computer.
    """
    name = one_of("The bot", name.strip().lower() if isinstance(name, str) else name, NAMES)
    known = ["samples"] if name == "expert" else []
    for option in options:
        if option not in known:
            raise RulesError(sentences(f"The {name} bot has no option {quote(option)}.", suggestion(option, known)))
    return NamedBot(name, seed_number(seed), checked_samples(options.get("samples", SAMPLES)))


@dataclass(frozen=True, repr=False)
class NamedBot:
    """A named bot. Call it with a view."""

    name: str
    seed: int
    samples: int

    def __call__(self, view: View) -> Move:
        moves = checked_moves(view)
        if len(moves) == 1:
            return moves[0]
        if self.name == "master" and view.rules.variant_spec.hong_kong_scoring:
            return Appraisal(view).best_move()
        if self.name in ("random", "greedy"):
            if self.name == "greedy" and view.trick:
                moves = [move for move in moves if move.verb == "play"] or moves
            return chance.choice(search.generator_for(self.seed, view), moves)
        if search.is_in_opening(view):
            return _before_play(view, moves)
        if self.name in ("expert", "master"):
            deals = search.trials(view, search.generator_for(self.seed, view))
            return next(iter(search.race(search.candidates(view), deals, search.deal_budget(view, self.samples))))
        style = SteadyStyle if self.name == "steady" else CounterStyle
        return style.of(model_of(view.ranking)).move(view)

    def __str__(self) -> str:
        return self.name if self.samples == SAMPLES else f"{self.name} ({self.samples} samples)"

    def __repr__(self) -> str:
        return f"<Bot: {self}>"


def checked_moves(view: View) -> list[Move]:
    """Return a view's legal moves, or raise if its seat is not to play."""
    moves = checked_view(view).legal_moves()
    if not moves:
        if view.to_play is None:
            raise IllegalMove(gettext("The hand is over."), "hand-over")
        raise IllegalMove(f"This is the view of seat {view.seat}, but seat {view.to_play} is to play.", "out-of-turn")
    return moves


def seed_number(seed: chance.Seed) -> int:
    """Return a whole number that is drawn from a seed of any kind."""
    return chance.below(chance.generator(seed), 2**50)


def checked_samples(samples: object) -> int:
    """Return `samples` if it is a budget in range."""
    return whole_number("samples", samples, 1, MAX_SAMPLES)


def _before_play(view: View, moves: list[Move]) -> Move:
    """Choose before Bagchen's first lead: redeal, or else offer a mother or a son with no mate, or else pass."""
    if _REDEAL in moves:
        return _REDEAL
    pairs = min(view.hand.count(tile) for tile in SUPREME)
    return next((move for move in moves if move.tiles and view.hand.count(move.tiles[0]) > pairs), moves[0])
