"""Endless questions of six kinds, and the order they come in. An item is a short name that makes one question."""

from collections import deque
from collections.abc import Callable, Mapping, MutableMapping
from functools import partial
from random import Random
from typing import NamedTuple

from tiengow.core import chance, notation
from tiengow.core.errors import one_of
from tiengow.core.names import Name
from tiengow.core.referee import leads
from tiengow.core.seats import WINDS
from tiengow.core.tiles import FACES, SET, Tiles, holds, without
from tiengow.course.practice import progress
from tiengow.course.tasks import facts
from tiengow.course.tasks.level import Task
from tiengow.course.tasks.scene import Scene
from tiengow.course.tasks.sums import Score
from tiengow.course.tasks.tapping import Call, Gather, Tap, Winner
from tiengow.sharing.store import names_under

KINDS = {"names": "Names", "wins": "Which wins?", "sets": "Find the sets", "unseen": "Unseen", "score": "Score it"}
"""The drills whose answers the rules decide, which homework may set."""
MOVES = "moves"
ALL_KINDS = {**KINDS, MOVES: "Best move"}
MAX_MISSED = 50

_SEEDS = 10**9
_NAME_ITEMS = [f"{way}-{tile}" for way in ("tap", "call") for tile in FACES]
_GAPS = {2: 3, 1: 7}
"""By the clean answers still owed: how many questions later a missed item returns."""
_LAST_TRICKS = (
    *[("4-4", "")] * 3,
    ("6-6", ""),
    ("6-4", "1-1"),
    ("4-1", "6-2"),
    ("5-5 5-5", ""),
    ("3-1 3-2", "6-6 5-4"),
    ("4-2 2-1", ""),
    ("4-4 4-4 5-2 4-3", ""),
    ("2-1", ""),
    ("2-1", "4-2"),
    ("2-1", "5-3"),
)
"""A lead and the reply that beats it, if any: every finish, and some that only look like one."""


class DrillQuestion(NamedTuple):
    """What to ask. `name`, if there is one, follows the goal in the reader's script."""

    goal: str
    task: Task
    name: Name | None = None


def question(kind: str, item: str, rng: Random) -> DrillQuestion:
    """The question that an item stands for. `rng` only varies the wrong choices beside a name."""
    if kind == MOVES:
        from tiengow.course.practice import best_moves  # the other drills load faster without the bots

        return DrillQuestion(*best_moves.goal_and_task(item))
    return _name(item, rng) if kind == "names" else _MAKERS[kind](chance.generator(item))


class Deck:
    """Chooses each next item. A missed one is kept in the store until it has been answered cleanly twice."""

    def __init__(self, kind: str) -> None:
        self.kind = one_of("The drill", kind, ALL_KINDS)
        self._asked = 0
        self._due: dict[str, int] = {}
        """For each missed item, the count of questions asked at which it returns."""
        self._recent: deque[str] = deque(maxlen=20)

    def missed(self, store: Mapping[str, str]) -> list[str]:
        """The items that are waiting to return."""
        items = (item for item in names_under(store, self._key("")) if progress.number(store, self._key(item)))
        return sorted(filter(self._exists, items))

    def draw(self, store: MutableMapping[str, str], rng: Random) -> str:
        """The missed item that is longest overdue, or else a fresh one. Those missed on another day are due at once."""
        self._asked += 1
        self._due = {item: self._due.get(item, 0) for item in self.missed(store)}
        item = min(self._due, key=self._due.__getitem__, default="")
        if not item or self._due[item] > self._asked:
            item = self._fresh(rng)
        else:
            self._due[item] = self._asked + _GAPS[2]  # in case it is skipped
        self._recent.append(item)
        return item

    def note(self, store: MutableMapping[str, str], item: str, *, clean: bool) -> None:
        """Record a slip, or an answer without one."""
        key = self._key(item)
        owed = progress.number(store, key) - 1 if clean else max(_GAPS)
        if owed < 1:
            progress.put(store, key, 0)
        elif key in store or len(self.missed(store)) < MAX_MISSED:
            progress.put(store, key, owed)
            self._due[item] = self._asked + _GAPS[owed]

    def _fresh(self, rng: Random) -> str:
        if self.kind != "names":
            return str(chance.below(rng, _SEEDS))
        rested = [item for item in _NAME_ITEMS if item not in self._recent]
        return chance.choice(rng, [item for item in rested if item not in self._due] or rested)

    def _key(self, item: str) -> str:
        return f"missed/{self.kind}/{item}"

    def _exists(self, item: str) -> bool:
        """Whether a stored item stands for a question of this drill."""
        if self.kind == MOVES and not item.isdecimal():
            from tiengow.course.practice import best_moves

            return best_moves.own_position(item) is not None
        return item in _NAME_ITEMS if self.kind == "names" else item.isdecimal()


def _name(item: str, rng: Random) -> DrillQuestion:
    """Match a name and a tile, among others with about as many pips. `item` is such as "tap-6-1" or "call-6-1"."""
    way, _, pips = item.partition("-")
    tile = notation.tile(pips)
    others = {other.name: other for other in chance.shuffled(rng, FACES) if other.name != tile.name}
    alike = sorted(others.values(), key=lambda other: abs(other.pips - tile.pips) + 4 * rng.random())
    options = str(Tiles(chance.shuffled(rng, [tile, *alike[: 5 if way == "tap" else 3]])))
    if way == "tap":
        return DrillQuestion("Tap", Tap(options, facts.named(pips)), tile.names)
    return DrillQuestion("What is this tile called?", Call(options, pips))


def trick(rng: Random, size: int = 0, *, last: bool = False) -> DrillQuestion:
    """Who takes a trick of so many tiles, or of any size. If it is the `last`, one who follows has no stack."""
    size = size or chance.choice(rng, (1, 1, 1, 2, 2, 2, 3))
    every = [made for made in leads() if len(made.tiles) == size]
    plays = [chance.choice(rng, every)]
    left = SET
    while len(plays) < len(WINDS):
        left = without(left, plays[-1].tiles)
        possible = [made for made in every if holds(left, made.tiles)]
        same_kind = [made for made in possible if made.kind == plays[0].kind]
        plays.append(chance.choice(rng, same_kind if same_kind and rng.random() < 0.55 else possible))
    written = (" | ".join(map(str, plays)),)
    if last:
        scene = Scene(written, stacks=(5 - size, *chance.shuffled(rng, (2, 1, 0))))
        return DrillQuestion("This is the last trick. Who wins the hand?", Winner(scene, hand=True))
    return DrillQuestion("Who takes this trick?", Winner(Scene(written)))


def _sets(rng: Random) -> DrillQuestion:
    """Find every set in a hand that has from two to six."""
    while True:
        task = Gather(str(Tiles(chance.shuffled(rng, SET)[:8])), every=True)
        if 2 <= len(task.wanted) <= 6:
            return DrillQuestion("Find every set in this hand.", task)


def _unseen(rng: Random) -> DrillQuestion:
    """Find what may still beat a tile that has several above it, some unseen and some accounted for."""
    while True:
        wall = chance.shuffled(rng, SET)
        scene = Scene(
            hands=" | ".join(str(Tiles(wall[seat::4])) for seat in range(4)), then=chance.choice(rng, (2, 3, 4))
        )
        view = scene.game().view(scene.seat)
        for tile in chance.shuffled(rng, view.hand):
            single = view.ranking.find(Tiles((tile,)))
            above = Tiles(group[0] for group in view.ranking.beaters(single, single))
            if 3 <= len(above) <= 6 and 0 < len(view.threats(single)) < len(above):
                task = Tap(str(above), partial(facts.threatens, scene, str(tile)), every=True, scene=scene)
                return DrillQuestion(f"Tap every unseen tile that beats your {single.phrase}.", task)


def score(rng: Random, ending: tuple[str, str] | None = None, *, hoarded: bool = False) -> DrillQuestion:
    """What one seat wins or loses. `ending` sets the last trick, and if `hoarded` a loser takes most of the rest."""
    seats = chance.shuffled(rng, range(len(WINDS)))
    lead, reply = ending or chance.choice(rng, _LAST_TRICKS)
    leader = seats[0]
    winner = seats[1] if reply else leader
    tricks = [{winner: reply, leader: lead}]
    if "2-1" not in lead and rng.random() < 0.2:  # an earlier Supreme, which earns a bonus
        tricks.insert(0, {leader: "4-2 2-1"})
    earlier_stacks = 8 - sum(len(trick[leader].split()) for trick in tricks)
    takers = seats + [seats[2]] * (12 if hoarded else 1)
    if not reply and rng.random() < 0.2:  # a slam
        takers = [winner]
    taken = [leader, winner, *(chance.choice(rng, takers) for _ in range(earlier_stacks - 2))]
    scene = Scene(
        tuple(" | ".join(trick.get(seat, "-") for seat in sorted(seats)) for trick in tricks),
        stacks=tuple(map(taken.count, sorted(seats))),
        leader=leader,
        banker=chance.choice(rng, seats),
        term=chance.choice(rng, (1, 1, 1, 2, 3)),
    )
    seat = chance.choice(rng, seats)
    way = "win" if scene.game().result.totals[seat] > 0 else "lose"
    return DrillQuestion(f"How many points does {WINDS[seat]} {way} in all?", Score(scene, seat))


_MAKERS: dict[str, Callable[[Random], DrillQuestion]] = {
    "wins": trick,
    "sets": _sets,
    "unseen": _unseen,
    "score": score,
}
