"""Which tiles go together, which beat which, and why."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from tiengow.core import kinds, lexicon, notation
from tiengow.core.display import columns, drawn
from tiengow.core.errors import IllegalMove, NotationError, RulesError
from tiengow.core.kinds import Kind
from tiengow.core.language import N_, gettext, ngettext, translated
from tiengow.core.names import Name
from tiengow.core.tiles import SPARE_BITS, SUPREME, Tile, Tiles, face_counts, in_words, sorted_tiles
from tiengow.core.words import listing, sentence, sentences

if TYPE_CHECKING:
    from tiengow.core.rules import Rules

Rung: TypeAlias = tuple[Name, Iterable[Iterable[Tile]]]
"""One rank of a kind: its name, and each group of tiles that has that rank."""
Ladders: TypeAlias = dict[Kind, Sequence[Rung]]
"""For each kind of lead, its ranks from high to low."""


@drawn
class Verdict(NamedTuple):
    """Whether a reply wins. `reason` is a short, stable name for the rule, and `text` says it in words."""

    beats: bool
    reason: str
    text: str

    def __bool__(self) -> bool:
        return self.beats

    def __str__(self) -> str:
        return self.text


@columns("faces", "name", "chinese", "kind", "rank", "size")
@dataclass(frozen=True, repr=False)
class Combination:
    """Tiles that may be led together. Get one from `combination()`."""

    tiles: Tiles
    kind: Kind
    """Such as "civil single" or "mixed pair". Only a combination of the same kind can beat it."""
    rank: int
    """Its place in its kind: 1 is the highest."""
    names: Name
    _ranking: "Ranking" = field(compare=False)

    @property
    def faces(self) -> str:
        """Its tiles as they are typed, such as "6-6 6-3"."""
        return str(self.tiles)

    @property
    def size(self) -> int:
        """How many tiles each player gives when it is led."""
        return size(self)

    @property
    def name(self) -> str:
        """Its English name."""
        return self.names.english

    @property
    def chinese(self) -> str:
        """Its name in Traditional characters."""
        return self.names.traditional

    @property
    def phrase(self) -> str:
        """How a sentence speaks of it: "Earth (1-1)", "the Earth pair"."""
        return self._ranking.phrase(self)

    def compare(self, best: "Combination", lead: "Combination | None" = None) -> Verdict:
        """Return whether this beats `best`, and why. Give `lead` if the trick began with something else."""
        if not isinstance(best, Combination):
            raise TypeError("Compare a combination with another: make both with combination().")
        lead = lead or best
        verdict = self._ranking.compare(self.tiles, best, lead)
        if best._ranking.compare(self.tiles, best, lead).beats != verdict.beats:
            raise RulesError("These combinations were made under rules that disagree here. Give both the same rules.")
        return verdict

    def beats(self, best: "Combination") -> bool:
        """Return whether this goes face up over `best`."""
        return self.compare(best).beats

    def __str__(self) -> str:
        return str(self.tiles)

    def __repr__(self) -> str:
        rules = self._ranking.rules
        if rules == type(rules)():
            return f"combination('{self}')"
        return f"combination('{self}', rules={rules!r})"

    def _repr_svg_(self) -> str:
        from tiengow.draw import display_hooks

        return display_hooks.svg_of(self.tiles, self.name)


class Ranking:
    """Every combination of one game, and which beats which.

    The usual rule is that only a strictly higher combination of the same kind wins. A game subclasses this to give
    its `ladders`; the Chinese ones are in `variants/ladders.py`. Where it differs, it also overrides `exception`
    (what wins), `bonus`, `finish`, `is_prized` and `prize` (what pays), or `phrase`, `mismatch` and `advice` (words).
    """

    point_tiles = Tiles()
    """The faces that this hand's throw has set apart, in a game that throws for them."""

    def __init__(self, rules: "Rules", point: Tile | None = None) -> None:
        self.rules = rules
        self.point = point
        self.full_set = sorted_tiles(rules.variant_spec.tiles * rules.variant_spec.copies)
        self.faces = Tiles(dict.fromkeys(self.full_set))
        self.face_down_leads: dict[str, Combination] = {}
        """By verb: leads whose tile stays hidden, and so is not part of the combination."""
        self.combinations: dict[tuple[Tile, ...], Combination] = {}
        """By its tiles, in sorted order."""
        for kind, rungs in self.ladders().items():
            for rank, (names, groups) in enumerate(rungs, 1):
                for group in map(sorted_tiles, groups):
                    if len(group) <= rules.largest_set:
                        self.combinations[group] = Combination(group, kind, rank, names, self)
        self.kinds = tuple(dict.fromkeys(combination.kind for combination in self.combinations.values()))
        # An index for `held_in`: by first tile, each combination with the number that subtracts it from a hand.
        self._beginning_with: dict[Tile, list[tuple[int, Combination]]] = {tile: [] for tile in self.faces}
        for combination in sorted(self.combinations.values(), key=size):
            taken = SPARE_BITS - face_counts(combination.tiles)
            self._beginning_with[combination.tiles[0]].append((taken, combination))
        self._beaters: dict[object, dict[tuple[Tile, ...], Combination]] = {}

    def ladders(self) -> Ladders:
        """Return each kind, with its ranks from high to low."""
        raise NotImplementedError

    def exception(self, reply: Combination, best: Combination, lead: Combination) -> Verdict | None:
        """Return a verdict that overrides "same kind, strictly higher", or None to leave that rule alone."""
        return None

    def bonus(self, lead: Combination, best: Combination, last: bool) -> str | None:
        """Return which bonus a trick earns its winner, if any."""
        return None

    def finish(self, lead: Combination, best: Combination) -> str | None:
        """Return which finish a last trick makes, if it counts under the rules."""
        return None

    def is_prized(self, lead: Combination) -> bool:
        """Return whether a lead is worth keeping whole. The bots count a bonus only for such a lead."""
        return lead.tiles == SUPREME or lead.kind == kinds.QUADRUPLE

    def prize(self, lead: Combination) -> str:
        """Return a sentence on what a lead will be paid when the hand ends, or "" if nothing."""
        return ""

    def phrase(self, combination: Combination) -> str:
        """Return the noun phrase for a combination, such as "the Earth pair"."""
        if len(combination.tiles) == 1:
            return with_pips(combination.name, combination.tiles)
        return gettext("the {set}", set=combination.name)

    def mismatch(self, reply: Combination, best: Combination) -> Verdict:
        """Return the verdict on a reply that is not of the same kind as the best play."""
        text = N_("{reply} is {its_kind}, not {kind_led}, so it cannot beat {best}.")
        return Verdict(
            False, "wrong-kind", contrasted(text, reply, best, its_kind=reply.kind.one, kind_led=best.kind.one)
        )

    def advice(self, tiles: Tiles) -> str:
        """Return a sentence that says what these tiles, which are no set, would have to be."""
        fitting = dict.fromkeys(lead.kind.one for lead in self.combinations.values() if size(lead) == len(tiles))
        return gettext("{count} tiles must make {kinds}.", count=len(tiles), kinds=listing(fitting))

    def readings(self, text: str) -> list[Tiles]:
        """Return every group of tiles that a text could be, knowing this game's own names for its sets."""
        if any(map(str.isalpha, text)):
            key = lexicon.lookup_key(text)
            if not lexicon.faces(key) and key in self._sets_by_name:
                return self._sets_by_name[key]
        groups = notation.readings(text)
        if stranger := self._stranger(groups[0]):
            raise NotationError(stranger)
        return groups

    def read(self, given: notation.TilesLike, held: Tiles | None = None) -> Tiles:
        """Read and sort some typed tiles. Where a name leaves a choice, the tiles that are `held` may settle it."""
        if not isinstance(given, str):
            return sorted_tiles(notation.tiles(given))
        return sorted_tiles(notation.only_reading(given, self.readings(given), self.full_set if held is None else held))

    @cached_property
    def _sets_by_name(self) -> dict[str, list[Tiles]]:
        """The tiles of each set, by the lookup key of each of its names."""
        named: dict[str, list[Tiles]] = {}
        for tiles, combination in self.combinations.items():
            for key in {lexicon.lookup_key(name) for name in combination.names if name and len(tiles) > 1}:
                named.setdefault(key, []).append(combination.tiles)
        return named

    def find(self, tiles: Tiles) -> Combination:
        """Return the combination that these sorted tiles make, or else raise an IllegalMove that says why not."""
        if found := self.combinations.get(tiles):
            return found
        if not tiles:
            raise IllegalMove(gettext("Choose at least one tile."), "wrong-count")
        if surplus := self.surplus(tiles):
            raise IllegalMove(surplus, "too-many-copies")
        largest = max(map(len, self.combinations))
        if len(tiles) > largest:
            text = gettext(
                "That is {count} tiles, and a set has at most {most} under these rules.", count=len(tiles), most=largest
            )
            raise IllegalMove(text, "wrong-count")
        text = gettext("{tiles} do not make a set.", tiles=listing(map(in_words, tiles), "and"))
        raise IllegalMove(sentences(text, self.advice(tiles)), "not-a-set")

    def surplus(self, tiles: Sequence[Tile]) -> str:
        """Return a sentence on the first face that appears more often than the set allows, or "" if none does."""
        if stranger := self._stranger(tiles):
            return stranger
        for tile in dict.fromkeys(tiles):
            copies = self.full_set.count(tile)
            if tiles.count(tile) > copies:
                text = N_("{tile} appears {count} times, but the set has only {copies}.")
                return translated(text, tile=with_pips(tile.name, tile), count=tiles.count(tile), copies=copies)
        return ""

    def _stranger(self, tiles: Sequence[Tile]) -> str:
        """Return a sentence on the first tile that belongs to another game, or "" if none does."""
        for tile in tiles:
            if tile not in self._beginning_with:
                text = gettext("{tile} is not a tile of {game}.", tile=in_words(tile), game=self.rules.title)
                longer = [face.name for face in self.faces if face.name.startswith(tile.name)]  # Tiger's Head
                return sentences(text, *map(lexicon.suggest_name, longer))
        return ""

    def held_in(self, hand: Sequence[Tile]) -> list[Combination]:
        """Return every combination in a hand."""
        held = face_counts(hand)
        # This is `tiles.holds`, written out because it is the engine's inner loop.
        return [
            combination
            for tile in dict.fromkeys(hand)
            for taken, combination in self._beginning_with[tile]
            if (held + taken) & SPARE_BITS == SPARE_BITS
        ]

    def beaters(self, best: Combination, lead: Combination) -> dict[tuple[Tile, ...], Combination]:
        """Return every combination that would go face up over `best`, by its tiles."""
        key = best.tiles, lead.tiles or lead.kind  # a face-down lead has no tiles to tell it by
        if key not in self._beaters:
            self._beaters[key] = {
                tiles: rival
                for tiles, rival in self.combinations.items()
                if len(tiles) == size(best) and self.compare(rival.tiles, best, lead)
            }
        return self._beaters[key]

    def compare(self, tiles: Tiles, best: Combination, lead: Combination) -> Verdict:
        """Judge whether these sorted tiles beat the best play of a trick, and say why."""
        if len(tiles) != size(best):
            return Verdict(False, "wrong-count", wrong_count(size(best), len(tiles)))
        try:
            reply = self.find(tiles)
        except IllegalMove as error:
            # The advice is for the kind that the tiles resemble, which may not be the one that is wanted.
            text = str(error)
            if error.reason == "not-a-set" and self.advice(tiles) != self.advice(lead.tiles):
                text = sentences(text, gettext("The lead here is {kind}.", kind=lead.kind.one))
            return Verdict(False, error.reason, text)
        verdict = self.exception(reply, best, lead)
        if verdict is not None:
            return verdict
        if reply.kind != best.kind:
            return self.mismatch(reply, best)
        return _compare_ranks(reply, best)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.rules.ranking, (self.point,)


def _compare_ranks(reply: Combination, best: Combination) -> Verdict:
    """Judge a reply of the same kind as the best play: only a strictly higher one wins."""
    if reply.rank < best.rank:
        return Verdict(True, "higher", by_rank_alone(reply, best))
    if reply.rank == best.rank:
        if reply.tiles == best.tiles:
            tie = N_("{reply} only equals its twin, and in a tie the earlier play stands.")
        else:
            tie = N_("{reply} only equals {best}, and in a tie the earlier play stands.")
        return Verdict(False, "equal-rank", contrasted(tie, reply, best))
    lower = by_rank_alone(reply, best)
    if sum(tile.pips for tile in reply.tiles) > sum(tile.pips for tile in best.tiles):
        text = gettext("It has more pips, but here rank goes by name, not by pips.")
        return Verdict(False, "counting-pips", sentences(lower, text))
    return Verdict(False, "lower", lower)


def with_pips(name: str, tiles: Tile | Tiles) -> str:
    """Return a name and its pips, if it has any: "Earth (1-1)"."""
    first = tiles if isinstance(tiles, Tile) else tiles[0]
    return gettext("{name} ({pips})", name=name, pips=tiles) if first.pips else translated(name)


def contrasted(template: str, reply: Combination, best: Combination, /, **fields: object) -> str:
    """Fill a template that has the fields `reply` and `best` with the phrases for two combinations."""
    return sentence(translated(template, reply=reply.phrase, best=best.phrase, **fields))


def by_rank_alone(reply: Combination, best: Combination) -> str:
    """Return a sentence that says which of two unequal combinations is the higher."""
    template = N_("{reply} outranks {best}.") if reply.rank < best.rank else N_("{reply} ranks below {best}.")
    return contrasted(template, reply, best)


def size(lead: Combination) -> int:
    """Return how many tiles answer a lead. A face-down lead shows none, and is always one."""
    return len(lead.tiles) or 1


def wrong_count(led: int, given: int) -> str:
    """Return the sentence that refuses a reply with too many tiles or too few."""
    return ngettext(
        "The lead was {count} tile, so everyone gives {count}, not {given}.",
        "The lead was {count} tiles, so everyone gives {count}, not {given}.",
        led,
        given=given,
    )
