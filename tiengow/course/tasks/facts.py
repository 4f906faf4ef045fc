"""What a level may ask of tiles. Each test says what is true of the tiles tapped, so every answer has its reason."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeAlias

from tiengow import dice
from tiengow.core import notation
from tiengow.core.combinations import Combination, Ranking
from tiengow.core.errors import IllegalMove, one_of
from tiengow.core.instant_wins import INSTANT_WINS, best_claim
from tiengow.core.kinds import SUPREME
from tiengow.core.referee import combination
from tiengow.core.rules import checked_rules
from tiengow.core.tiles import SET, Tile, Tiles
from tiengow.core.words import a, counted, listing, sentence
from tiengow.course.tasks.level import Exhibit, Judgement, ranked
from tiengow.course.tasks.scene import Scene

Test: TypeAlias = Callable[[Tiles], Judgement]
_BY_RANK_OR_KIND = ("higher", "lower", "counting-pips", "equal-rank", "wrong-suit", "wrong-kind", "wrong-make-up")
"""The verdicts that a rank chart explains. Beside any other, such as a capture, ranks would mislead."""


def _about(fact: Callable[[Tile], tuple[bool, str]]) -> Test:
    def test(tiles: Tiles) -> Judgement:
        right, words = fact(tile := tiles[0])
        return Judgement(right, f"{tile.name} ({tile}) {words}.", (Exhibit(tiles, tile.names),))

    return test


def named(wanted: str) -> Test:
    """It has the name that this face has."""
    return partial(_named, wanted)  # a drill's question is pickled, which an inner function cannot be


def _named(wanted: str, tiles: Tiles) -> Judgement:
    tile, name = tiles[0], notation.tile(wanted).name
    called = f"{tile.high} and {tile.low}: that is {tile.name}"
    text = f"{called}." if tile.name == name else f"{called}, not {name}."
    if tile.name != name and tile.pips == notation.tile(wanted).pips:
        text += " The total is the same, but the halves are not."
    return Judgement(tile.name == name, text, (Exhibit(tiles, tile.names),))


def of_suit(suit: str) -> Test:
    """It is "civil" or "military"."""
    one_of("The suit", suit, ("civil", "military"))
    return _about(
        lambda tile: (tile.suit == suit, f"is {tile.suit}" + (", like every double" if tile.high == tile.low else ""))
    )


def falls(ways: int) -> Test:
    """Two dice make it in so many ways."""

    def fact(tile: Tile) -> tuple[bool, str]:
        orders = dict.fromkeys((f"{tile.high} then {tile.low}", f"{tile.low} then {tile.high}"))
        return dice.ways(tile) == ways, f"falls in {counted(dice.ways(tile), 'way')}: {listing(orders)}"

    return _about(fact)


def at_once(gain: int) -> Test:
    """Thrown by the banker, it wins (1) or loses (-1) at once."""

    def test(tiles: Tiles) -> Judgement:
        made, outright = combination(tiles), dice.outright(tiles[0])
        middling = f"{made.phrase} is neither the top nor the bottom of its suit, so the others must throw."
        return Judgement(outright == gain, dice.Game().throw(tiles[0]).text if outright else middling, (ranked(made),))

    return test


def twinned() -> Test:
    """There are two of it among the 32."""
    twin = {1: "no twin", 2: "a twin"}
    return _about(lambda tile: (SET.count(tile) > 1, f"is {tile.suit}, so it has {twin[SET.count(tile)]}"))


def red(count: int) -> Test:
    """It has so many red pips."""
    return _about(lambda tile: (tile.red_pips == count, f"has {counted(tile.red_pips, 'red pip')}"))


def beats(best: str, rules: str = "hong-kong") -> Test:
    """It goes face up over these tiles."""
    return lambda tiles: compared(tiles, combination(best, rules), checked_rules(rules).ranking())


def equals(other: str, rules: str = "hong-kong") -> Test:
    """It has the same rank as these tiles."""

    def test(tiles: Tiles) -> Judgement:
        made, rival = combination(tiles, rules), combination(other, rules)
        verdict = made.compare(rival)
        same = verdict.reason == "equal-rank"
        text = f"{sentence(made.phrase)} and {rival.phrase} are equal: neither beats the other."
        return Judgement(same, text if same else verdict.text, (ranked(made), ranked(rival)))

    return test


def makes(*kinds: str, rules: str = "hong-kong") -> Test:
    """The tiles are a set, of one of these kinds if any are named."""

    def test(tiles: Tiles) -> Judgement:
        checked_kinds(kinds, checked_rules(rules).ranking())
        try:
            made = combination(tiles, rules)
        except IllegalMove as error:
            text, ranking = str(error), checked_rules(rules).ranking()
            if len(kinds) == 1:  # advise on the kind that was asked for, not on the one that these tiles resemble
                example = next(each.tiles for each in ranking.combinations.values() if each.kind == kinds[0])
                text = f"{listing(tiles, 'and')} do not make {_one(kinds[0])}. {ranking.advice(example)}"
            return Judgement(False, text, tuple(Exhibit(Tiles((tile,)), tile.names) for tile in tiles))
        text = f"That is {made.phrase}" if made.kind.in_phrase else f"That is {made.phrase}, {made.kind.one}"
        right = made.kind in kinds or not kinds
        more = "" if right else f" Look for {listing(map(_one, kinds))}."
        return Judgement(right, f"{text}.{more}", (ranked(made),))

    return test


def checked_kinds(kinds: Iterable[str], ranking: Ranking) -> tuple[str, ...]:
    """The kinds, if the game has them all."""
    return tuple(one_of("A kind", kind, ranking.kinds) for kind in kinds)


def _one(kind: str) -> str:
    return "the Supreme" if kind == SUPREME else a(kind)


def threatens(scene: Scene, lead: str) -> Test:
    """It beats this lead, and an opponent might still hold it."""
    return partial(_threatens, scene, lead)


def _threatens(scene: Scene, lead: str, tiles: Tiles) -> Judgement:
    view, tile = scene.game().view(scene.seat), tiles[0]
    feedback = compared(tiles, combination(lead), view.ranking)
    if not feedback.right:
        return feedback
    held, unseen = view.hand.count(tile), view.unseen.count(tile)
    where = ((held, "in your hand"), (SET.count(tile) - held - unseen, "seen on the table"), (unseen, "unseen"))
    places = listing((f"{count} {place}" for count, place in where if count), "and")
    text = f"{tile.name} ({tile}): {places}, so {'someone may' if unseen else 'nobody else can'} hold it."
    return Judgement(unseen > 0, text, (Exhibit(Tiles([tile] * SET.count(tile)), tile.names, places),))


def wins_at_once(claim: str) -> Test:
    """The hand makes this instant win."""

    def test(tiles: Tiles) -> Judgement:
        right, reds = best_claim(tiles, (claim,)) is not None, Tiles(tile for tile in tiles if tile.red_pips)
        text = f"That hand has {counted(sum(tile.red_pips for tile in reds), 'red pip')}"
        text += ": it wins at once." if right else f", and it needs {INSTANT_WINS[claim].description}."
        return Judgement(right, text, (Exhibit(reds, None, "its red tiles"),) if reds else ())

    return test


def compared(tiles: Tiles, best: Combination, ranking: Ranking, lead: Combination | None = None) -> Judgement:
    """The engine's verdict on a reply, with the two plays side by side."""
    verdict, made = ranking.compare(tiles, best, lead or best), ranking.combinations.get(tiles)
    shown = (ranked(made) if made else Exhibit(tiles, None, "not a set"), *([ranked(best)] if best.tiles else []))
    if verdict.reason not in _BY_RANK_OR_KIND:
        shown = tuple(each._replace(words="") if each.names else each for each in shown)
    return Judgement(verdict.beats, verdict.text, shown)
