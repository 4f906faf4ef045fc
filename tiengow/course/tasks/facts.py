"""Tests for a `Tap` task. Each says what is true of the tiles that were tapped, so every answer has its reason."""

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


def named(wanted: str) -> Test:
    """Passes a tile that has the same name as the face `wanted`."""
    return partial(_judge_name, wanted)  # a drill's question is pickled, which an inner function cannot be


def _judge_name(wanted_face: str, tapped: Tiles) -> Judgement:
    tile = tapped[0]
    wanted = notation.tile(wanted_face)
    right = tile.name == wanted.name
    text = f"{tile.high} and {tile.low}: that is {tile.name}"
    text += "." if right else f", not {wanted.name}."
    if not right and tile.pips == wanted.pips:
        text += " The total is the same, but the halves are not."
    return Judgement(right, text, (named_exhibit(tile),))


def of_suit(suit: str) -> Test:
    """Passes a tile of this suit: "civil" or "military"."""
    one_of("The suit", suit, ("civil", "military"))

    def test(tiles: Tiles) -> Judgement:
        tile = tiles[0]
        remark = ", like every double" if tile.high == tile.low else ""
        return _judge_tile(tile, tile.suit == suit, f"is {tile.suit}{remark}")

    return test


def falls(ways: int) -> Test:
    """Passes a throw that two dice make in so many ways."""

    def test(tiles: Tiles) -> Judgement:
        (tile,) = tiles
        orders = dict.fromkeys((f"{tile.high} then {tile.low}", f"{tile.low} then {tile.high}"))
        return _judge_tile(tile, len(orders) == ways, f"falls in {counted(len(orders), 'way')}: {listing(orders)}")

    return test


def at_once(gain: int) -> Test:
    """Passes a throw with which the banker wins (1) or loses (-1) at once."""

    def test(tiles: Tiles) -> Judgement:
        made = combination(tiles)
        outright = dice.outright(tiles[0])
        middling = f"{made.phrase} is neither the top nor the bottom of its suit, so the others must throw."
        return Judgement(outright == gain, dice.Game().throw(tiles[0]).text if outright else middling, (ranked(made),))

    return test


def twinned(tiles: Tiles) -> Judgement:
    """Passes a tile of which there are two among the 32."""
    (tile,) = tiles
    has_twin = SET.count(tile) > 1
    return _judge_tile(tile, has_twin, f"is {tile.suit}, so it has {'a twin' if has_twin else 'no twin'}")


def red(count: int) -> Test:
    """Passes a tile with so many red pips."""

    def test(tiles: Tiles) -> Judgement:
        (tile,) = tiles
        return _judge_tile(tile, tile.red_pips == count, f"has {counted(tile.red_pips, 'red pip')}")

    return test


def beats(best: str, rules: str = "hong-kong") -> Test:
    """Passes tiles that would go face up over `best`."""
    return lambda tiles: compared(tiles, combination(best, rules), checked_rules(rules).ranking())


def equals(other: str, rules: str = "hong-kong") -> Test:
    """Passes tiles that have the same rank as `other`."""

    def test(tiles: Tiles) -> Judgement:
        made = combination(tiles, rules)
        rival = combination(other, rules)
        verdict = made.compare(rival)
        same = verdict.reason == "equal-rank"
        text = f"{sentence(made.phrase)} and {rival.phrase} are equal: neither beats the other."
        return Judgement(same, text if same else verdict.text, (ranked(made), ranked(rival)))

    return test


def makes(*kinds: str, rules: str = "hong-kong") -> Test:
    """Passes tiles that make a set, of one of these kinds if any are named."""

    def test(tiles: Tiles) -> Judgement:
        ranking = checked_rules(rules).ranking()
        checked_kinds(kinds, ranking)
        try:
            made = combination(tiles, rules)
        except IllegalMove as error:
            text = str(error)
            if len(kinds) == 1:  # advise on the kind that was asked for, not on the one that these tiles resemble
                example = next(known.tiles for known in ranking.combinations.values() if known.kind in kinds)
                text = f"{listing(tiles, 'and')} do not make {_with_article(kinds[0])}. {ranking.advice(example)}"
            return Judgement(False, text, tuple(map(named_exhibit, tiles)))
        text = f"That is {made.phrase}." if made.kind.in_phrase else f"That is {made.phrase}, {made.kind.one}."
        right = made.kind in kinds or not kinds
        if not right:
            text += f" Look for {listing(map(_with_article, kinds))}."
        return Judgement(right, text, (ranked(made),))

    return test


def checked_kinds(kinds: Iterable[str], ranking: Ranking) -> tuple[str, ...]:
    """The kinds as a tuple. Refuses one that the game does not have."""
    return tuple(one_of("A kind", kind, ranking.kinds) for kind in kinds)


def threatens(scene: Scene, lead: str, tiles: Tiles) -> Judgement:
    """Passes a tile that beats `lead`, and that an opponent in the scene might still hold."""
    view = scene.game().view(scene.seat)
    comparison = compared(tiles, combination(lead), view.ranking)
    if not comparison.right:
        return comparison
    (tile,) = tiles
    held = view.hand.count(tile)
    unseen = view.unseen.count(tile)
    counts = {"in your hand": held, "seen on the table": SET.count(tile) - held - unseen, "unseen": unseen}
    places = listing((f"{count} {place}" for place, count in counts.items() if count), "and")
    text = f"{tile.name} ({tile}): {places}, so {'someone may' if unseen else 'nobody else can'} hold it."
    return Judgement(unseen > 0, text, (Exhibit(Tiles([tile] * SET.count(tile)), tile.names, places),))


def wins_at_once(claim: str) -> Test:
    """Passes a hand that makes this instant win."""

    def test(tiles: Tiles) -> Judgement:
        right = best_claim(tiles, (claim,)) is not None
        reds = Tiles(tile for tile in tiles if tile.red_pips)
        text = f"That hand has {counted(sum(tile.red_pips for tile in reds), 'red pip')}"
        text += ": it wins at once." if right else f", and it needs {INSTANT_WINS[claim].description}."
        return Judgement(right, text, (Exhibit(reds, None, "its red tiles"),) if reds else ())

    return test


def compared(tiles: Tiles, best: Combination, ranking: Ranking, lead: Combination | None = None) -> Judgement:
    """The engine's verdict on `tiles` as a reply to `best`, with the two plays as exhibits."""
    verdict = ranking.compare(tiles, best, lead or best)

    def exhibit(made: Combination) -> Exhibit:
        return ranked(made) if verdict.reason in _BY_RANK_OR_KIND else Exhibit(made.tiles, made.names)

    reply = ranking.combinations.get(tiles)
    shown = [exhibit(reply) if reply else Exhibit(tiles, None, "not a set")]
    if best.tiles:
        shown.append(exhibit(best))
    return Judgement(verdict.beats, verdict.text, tuple(shown))


def exhibits_for(
    reason: str, tiles: Tiles, best: Combination, ranking: Ranking, lead: Combination
) -> tuple[Exhibit, ...]:
    """The two plays side by side, or nothing if the reply failed for a `reason` that they do not show."""
    shows_reason = ranking.compare(tiles, best, lead).reason == reason  # early death, say, ignores rank
    return compared(tiles, best, ranking, lead).exhibits if shows_reason else ()


def _judge_tile(tile: Tile, right: bool, fact: str) -> Judgement:
    return Judgement(right, f"{tile.name} ({tile}) {fact}.", (named_exhibit(tile),))


def named_exhibit(tile: Tile) -> Exhibit:
    """One tile, captioned with its name."""
    return Exhibit(Tiles([tile]), tile.names)


def _with_article(kind: str) -> str:
    return "the Supreme" if kind == SUPREME else a(kind)
