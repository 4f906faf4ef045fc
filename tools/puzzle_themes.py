"""What makes a position an example of each theme. Each test gives the explanation, from the facts that it checked."""

from collections.abc import Callable
from functools import cached_property

from tiengow.bots import BestPlay
from tiengow.core.combinations import Combination
from tiengow.core.game import Game
from tiengow.core.tiles import SET, SUPREME, Tile, Tiles, holds, without
from tiengow.core.tricks import Move, Trick
from tiengow.core.words import sentence
from tiengow.course.puzzle import YOUR_SEAT, called, doing, how_it_is_lost


class Study:
    """A position with you to play, and what the solver finds in it."""

    def __init__(self, game: Game, budget: float | None = None) -> None:
        self.game = game
        self.hand = game.hands[YOUR_SEAT]
        self.best_play = BestPlay(game, YOUR_SEAT, budget)
        self.winning = self.best_play.winning(game)
        self.losing = self.best_play.losing(game)

    @property
    def key(self) -> Move:
        """The likeliest winning move."""
        return self.winning[0]

    @cached_property
    def end(self) -> Game:
        """The hand after best play."""
        return self.best_play.played_out(self.game)

    @cached_property
    def later_wins(self) -> list[Trick]:
        """The tricks after this one that you take with best play."""
        return [trick for trick in self.end.tricks[1:] if trick.winner == YOUR_SEAT]

    def later_win_with(self, tiles: Tiles) -> Trick | None:
        """The first later trick that these tiles help to take."""
        return next((trick for trick in self.later_wins if holds(trick.best.tiles, tiles)), None)

    @cached_property
    def winning_without_early_death(self) -> list[Move]:
        """What would win if a player with no stack could take the last single."""
        start = self.game.start
        rules = self.game.rules.replace(early_death=False)
        other = Game(start.hands, rules=rules, stacks=start.stacks, leader=start.leader)
        for play in self.game.history:
            other.apply(play.move)
        return BestPlay(other, YOUR_SEAT).winning(other)

    def threats(self, tiles: Tiles) -> list[tuple[int, Combination]]:
        """Who holds what that would beat this lead."""
        ranking = self.game.ranking
        beaters = ranking.beaters(ranking.find(tiles), ranking.find(tiles))
        others = [(seat, hand) for seat, hand in enumerate(self.game.hands) if seat != YOUR_SEAT]
        return [(seat, made) for seat, hand in others for made in ranking.held_in(hand) if made.tiles in beaters]

    def name(self, tiles: Tiles) -> str:
        """Tiles in a sentence."""
        return called(tiles, self.game)

    def owned(self, seat: int, tiles: Tiles) -> str:
        """Someone's tiles in a sentence."""
        owner = "your" if seat == YOUR_SEAT else f"{self.game.names[seat]}’s"
        return f"{owner} {self.name(tiles).removeprefix('the ')}"

    def job(self, trick: Trick) -> str:
        """What your winning play does in a later trick."""
        which = "the last trick" if trick is self.end.tricks[-1] else "a later trick"
        if trick.leader == YOUR_SEAT:
            return f"takes {which} as your lead"
        return f"takes {which} when {self.game.names[trick.leader]} leads {self.name(trick.lead.tiles)}"

    def refuted(self, move: Move) -> Game:
        """The hand after this move and then best play."""
        return self.best_play.played_out(self.game.after(move))

    def explain(self, words: str, trap: Move) -> str:
        """The point, any other winning move, and how the tempting one fails."""
        also = "".join(f" {sentence(doing(move, self.game))} also wins." for move in self.winning[1:])
        fails = f"{sentence(doing(trap, self.game))} fails: in the end {how_it_is_lost(self.refuted(trap))}"
        return f"{words}{also} {fails}"


def _pairs(study: Study) -> str | None:
    return _set_lead(study) if len({tile.suit for tile in study.key.tiles}) == 1 else None


def _family(study: Study) -> str | None:
    return _set_lead(study) if len({tile.suit for tile in study.key.tiles}) == 2 else None


def _set_lead(study: Study) -> str | None:
    """You must lead a set that nobody can beat, though one of its tiles would lose alone."""
    key = study.key.tiles
    if study.game.trick or len(key) < 2 or key == SUPREME or any(study.threats(move.tiles) for move in study.winning):
        return None
    weak = next((Tiles([tile]) for tile in reversed(key) if study.threats(Tiles([tile]))), None)
    trap = next((move for move in study.losing if holds(key, move.tiles)), None)
    if not weak or not trap:
        return None
    seat, threat = study.threats(weak)[-1]
    words = (
        f"Lead {study.name(key)}. On its own, {study.name(weak)} falls to {study.owned(seat, threat.tiles)}, "
        f"but only a higher {study.game.ranking.find(key).kind} beats the set, and nobody holds one."
    )
    return study.explain(words, trap)


def _high(study: Study) -> str | None:
    """You must beat the trick with a high play, since a cheaper one is overtaken."""
    game = study.game
    key = study.key
    if not game.trick or any(move.verb != "play" for move in study.winning):
        return None
    lowest = max(game.ranking.find(move.tiles).rank for move in study.winning)
    trap = next((m for m in study.losing if m.verb == "play" and game.ranking.find(m.tiles).rank > lowest), None)
    if not trap or study.end.tricks[0].winner != YOUR_SEAT:
        return None
    lost = study.refuted(trap).tricks[0]
    if lost.winner == YOUR_SEAT:
        return None
    words = (
        f"Play {study.name(key.tiles)}, and the lead is yours. {sentence(study.name(trap.tiles))} is cheaper and "
        f"also beats the table, but {study.owned(lost.winner, lost.best.tiles)} is waiting behind you."
    )
    return study.explain(words, trap)


def _standing(tile: Tile) -> float:
    """The share of its own suit that a tile beats."""
    suit = [other for other in SET if other.suit == tile.suit]
    return sum(other.rank > tile.rank for other in suit) / len(suit)


def _keep(study: Study) -> str | None:
    """You must discard a tile that looks stronger than the one to keep."""
    if any(move.verb == "play" or len(move.tiles) > 1 for move in study.winning):
        return None
    for trap in study.losing:
        weaker = all(_standing(trap.tiles[0]) < _standing(move.tiles[0]) for move in study.winning)
        used = study.later_win_with(trap.tiles)
        if trap.verb == "discard" and weaker and used and used.best.tiles != SUPREME:
            whole = "it" if used.size == 1 else f"it is part of {study.name(used.best.tiles)}, which"
            words = (
                f"Discard {study.name(study.key.tiles)}, though {study.name(trap.tiles)} looks weaker. "
                f"That tile has work to do: in the line shown, {whole} {study.job(used)}."
            )
            return study.explain(words, trap)
    return None


def _first_stack(study: Study) -> str | None:
    """You have no stack, and must take this trick to escape early death."""
    game = study.game
    if (
        game.stacks[YOUR_SEAT]
        or any(move.verb != "play" for move in study.winning)
        or study.end.tricks[0].winner != YOUR_SEAT
    ):
        return None
    trap = next((move for move in study.winning_without_early_death if move.verb == "discard"), None)
    if not trap or study.refuted(trap).stacks[YOUR_SEAT]:
        return None
    words = (
        f"Take this trick with {study.name(study.key.tiles)}. With a stack already won you could afford to wait, "
        "but you have none, and the others need not give you another chance."
    )
    return study.explain(words, trap)


def _supreme(study: Study) -> str | None:
    """You must keep 4-2 and 2-1 together, to lead them later."""
    if not study.game.trick or not all(holds(without(study.hand, move.tiles), SUPREME) for move in study.winning):
        return None
    trap = next((move for move in study.losing if set(move.tiles) & set(SUPREME)), None)
    if not trap or not any(trick.lead.tiles == SUPREME for trick in study.later_wins):
        return None
    entry = next(trick for trick in study.end.tricks if trick.winner == YOUR_SEAT)
    way = f"Win the lead now with {study.name(entry.best.tiles)}."
    if entry is not study.end.tricks[0]:
        way = (
            f"Start by {doing(study.key, study.game)}. "
            f"In the line shown, {study.name(entry.best.tiles)} wins you the lead later."
        )
    return study.explain(f"Keep 4-2 and 2-1 together: once you lead them, nobody can beat them. {way}", trap)


def _duck(study: Study) -> str | None:
    """You could take this trick, but need those tiles later."""
    if any(move.verb == "play" for move in study.winning):
        return None
    for trap in study.losing:
        used = study.later_win_with(trap.tiles)
        if trap.verb == "play" and used and study.refuted(trap).tricks[0].winner == YOUR_SEAT:
            whole = "it" if used.best.tiles == trap.tiles else study.name(used.best.tiles)
            words = (
                f"Let this trick go, and discard {study.name(study.key.tiles)}. {sentence(study.name(trap.tiles))} "
                f"could win now, but you need it more later: in the line shown, {whole} {study.job(used)}."
            )
            return study.explain(words, trap)
    return None


def _lose_first(study: Study) -> str | None:
    """You must lead a loser before your sure winner."""
    if study.game.trick or not all(study.threats(move.tiles) for move in study.winning):
        return None
    trap = next((move for move in study.losing if not study.threats(move.tiles)), None)
    first = study.end.tricks[0]
    if not trap or first.winner == YOUR_SEAT:
        return None
    back = study.later_wins[0]
    words = (
        f"Lead {study.name(study.key.tiles)}, and let {study.owned(first.winner, first.best.tiles)} take it. "
        f"You are rid of a loser and can still get back in: in the line shown, {study.name(back.best.tiles)} "
        f"{study.job(back)}. A sure winner can wait."
    )
    return study.explain(words, trap)


def _shut_out(study: Study) -> str | None:
    """You win only because another player meets early death."""
    end = study.end
    last = end.tricks[-1]
    if last.size > 1 or study.winning_without_early_death:
        return None
    for seat, _, tiles in last.plays:
        if not end.stacks[seat] and end.ranking.compare(tiles, last.best, last.lead):
            trap = next((move for move in study.losing if study.refuted(move).stacks[seat]), None)
            words = (
                f"{end.names[seat]} has no stack, and you can win only because of early death. "
                f"Start by {doing(study.key, study.game)}. "
                f"In the line shown, {study.owned(seat, tiles)} outranks {study.owned(YOUR_SEAT, last.best.tiles)} "
                "on the last trick, but early death sends it face down."
            )
            return study.explain(words, trap) if trap else None
    return None


def _split(study: Study) -> str | None:
    """You must break up a set that nobody could beat."""
    key = study.key.tiles
    for whole in reversed([made.tiles for made in study.game.ranking.held_in(study.hand)]):
        if study.threats(whole) or any(_spares(move, whole, study.hand) for move in study.winning):
            continue
        trap = next((move for move in study.losing if _spares(move, whole, study.hand)), None)
        rest = [tile for tile in whole if tile in without(study.hand, key)]
        used = next((trick for trick in study.later_wins if set(trick.best.tiles) & set(rest)), None)
        if trap and used and study.key.verb == "play":
            words = (
                f"Nobody can beat {study.name(whole)}, but you cannot win the hand by keeping it whole. "
                f"Break it up, and {'play' if study.game.trick else 'lead'} {study.name(key)} now. "
                f"In the line shown, {study.name(used.best.tiles)} then {study.job(used)}."
            )
            return study.explain(words, trap)
    return None


def _spares(move: Move, whole: Tiles, hand: Tiles) -> bool:
    """Whether a move keeps a set in one piece, on the table or in the hand."""
    return holds(move.tiles, whole) or holds(without(hand, move.tiles), whole)


TESTS: dict[str, Callable[[Study], str | None]] = {
    "shut-out": _shut_out,
    "supreme": _supreme,
    "keep": _keep,
    "high": _high,
    "first-stack": _first_stack,
    "split": _split,
    "duck": _duck,
    "lose-first": _lose_first,
    "family": _family,
    "pairs": _pairs,
}
"""A position goes to the first theme that it fits and that has room, so the subtler ones come first."""
