"""Hints and reviews: what they say is true, and rests on what the player could see."""

import re
from collections import Counter
from itertools import combinations

import pytest

import tiengow as tg
from tiengow import Move, bots
from tiengow.bots.contrasts import contrast
from tiengow.bots.reasons import reason

PURPOSE = (
    r"\bto (win|try for|keep|be rid of|take the trick)\b|all that you have left|early death|may not win the last"
    r"|the score is no worse"
)
"""A hint says what its move is for, or that there is no choice."""
KEPT = r"(?:You|to) keep (.*?)(, a sure winner| whole|, which| for later. That is a sure winner| for later)"


def played(seed, rules=None, name="random"):
    game = tg.Game.deal(seed, rules)
    bot = bots.named(name, seed)
    while not game.is_over:
        game.apply(bot(game.view(game.to_play)))
    return game


def blundered():
    """East leads the 2-1 away from a Supreme, and the hand is played out."""
    game = tg.Game(["4-2 2-1", "1-1 6-3", "5-5 6-2", "6-1 6-1"], stacks=[2, 2, 1, 1], leader=0)
    game.play("2-1")
    while not game.is_over:
        game.apply(game.legal_moves()[0])
    return game


def finish_trick(game):
    """Everyone left in the trick wins it if they can."""
    while game.trick:
        game.apply(game.legal_moves()[0])
    return game.tricks[-1]


@pytest.mark.parametrize("rules", tg.Rules.names())
def test_a_hint_is_a_legal_move_with_a_value_and_a_reason(rules):
    game = played(2, rules, "greedy")
    for moves in range(0, len(game.history), 9):
        view = game.copy(moves).view(game.history[moves].seat)
        hint = bots.hint(view, samples=16)
        assert hint.options[0] == (*hint[:3], 0)
        assert all(each.move in view.legal_moves() and each.value <= hint.value for each in hint.options)
        assert 0 <= hint.error < 100
        assert re.fullmatch(r"[A-Z].*\.", hint.reason)
    assert hint == bots.hint(view, samples=16)


def test_a_hint_compares_the_moves_it_is_given():
    view = blundered().copy(0).view(0)
    singles = [Move("play", "4-2"), Move("play", "2-1")]
    assert {each.move for each in bots.hint(view, among=singles).options} == set(singles)
    with pytest.raises(tg.IllegalMove, match="not one of the legal moves"):
        bots.hint(view, among=[Move("play", "6-6")])


def test_a_certain_value_is_the_engines_score():
    game = blundered().copy(0)
    hint = bots.hint(game.view(0))
    game.apply(hint.move)
    finish_trick(game)
    assert hint[:3] == (Move("play", "4-2 2-1"), game.result.totals[0], 0)


def test_every_claim_in_a_reason_is_true():
    claims = Counter()

    def says(pattern):
        found = re.search(pattern, text)
        claims[pattern] += bool(found)
        return found

    supreme = blundered().copy(0)
    supreme.play("4-2 2-1")
    deals = [(seed, rules) for rules in tg.Rules.names() for seed in range(12 if "hong" in rules else 2)]
    for whole in [supreme, *(played(*deal, ("greedy", "steady", "counter")[deal[0] % 3]) for deal in deals)]:
        for index, play in enumerate(whole.history):
            game = whole.copy(index)
            move = play.move
            view = game.view(play.seat)
            could_win = game.legal_moves()[0].verb == "play"
            move = game.legal_moves()[-1] if index % 5 == 3 else move
            text = reason(view, move)
            game.apply(move)
            if game.to_play is not None and move.verb == "discard" and len(view.hand) - len(move.tiles) == 1:
                assert ("early death" in text) == (game.rules.early_death and not view.stacks[play.seat])
            if says("cannot win this one|may not win the last trick"):
                assert not could_win
            if says("but hold back"):
                assert could_win and move.verb == "discard"
            if found := says(r": (\d+) unseen tiles? could beat it"):
                trick = game.trick
                assert int(found[1]) == sum(
                    bool(game.ranking.compare((t,), trick.best, trick.lead)) for t in view.unseen
                )
            if (game.trick or game.tricks) and (found := says(KEPT)):
                phrase = game.ranking.find(move.tiles).phrase if found[1] == "its twin" else found[1]
                kept = [each for each in game.view(play.seat).combinations() if each.phrase == phrase]
                assert kept
                if "sure" in found[2]:
                    replies = {tg.Tiles(each) for each in combinations(view.unseen, min(2, len(kept[0].tiles)))}
                    assert not any(game.ranking.compare(each, kept[0], kept[0]) for each in replies)
            if says("to win |the trick is yours|nothing beats it|no unseen tiles can|nobody may beat it"):
                assert finish_trick(game).winner == play.seat
            assert says(PURPOSE), text
            if says("to win the hand"):
                assert game.result.winner == play.seat
                assert bool(says("with extra points")) == (game.result.finish not in (None, "jump"))
            if says("to win a bonus"):
                assert game.bonuses[-1].payee == play.seat
            if says("your first stack"):
                assert not view.stacks[play.seat] and game.rules.early_death
    assert all(claims.values()), claims


def test_a_contrast_names_what_was_thrown_away():
    game = tg.Game(["6-6 5-1 6-1", "6-3 5-5 5-5", "3-3 6-2 2-2", "6-1 6-4 4-1"], stacks=[2, 1, 1, 1], leader=0)
    game.play("6-6")
    assert "keeps the Plum Flower pair" in contrast(game.view(1), Move("discard", "6-3"), Move("discard", "5-5"))


def test_a_contrast_does_not_praise_what_both_moves_keep():
    game = tg.Game(["6-3 5-5 3-3 6-5", "1-1 2-2 2-2 5-1", "6-2 6-4 6-1 4-1", "5-3 6-4 6-1 3-2"], stacks=[1, 1, 1, 1])
    game.play("6-3")
    said = contrast(game.view(1), Move("discard", "5-1"), Move("discard", "1-1"))
    assert "keeps Earth (1-1), which fewer unseen tiles beat" in said and "pair" not in said


def test_a_contrast_does_not_praise_a_set_whose_equal_the_other_move_keeps():
    game = tg.Game(["2-1 5-5 3-3", "3-1 4-1 3-2", "6-2 6-4 6-1", "5-3 6-4 6-1"], stacks=[2, 1, 1, 1])
    game.play("2-1")
    assert "Harmony Five" not in contrast(game.view(1), Move("play", "4-1"), Move("play", "3-2"))


def test_every_contrast_is_true_of_the_better_move_and_not_of_the_worse():
    def holds(claim, view, move, named):
        rest = list((Counter(view.hand) - Counter(move.tiles)).elements())
        kept = {each.phrase: each for each in view.ranking.held_in(sorted(rest))}
        if claim in ("keeps", "saves"):
            return named in kept
        if claim == "leaves":
            return len({tile.suit for tile in rest}) == 2
        if claim == "tries":
            return move.verb == "play"
        if claim == "asks":
            return any(not view.threats(each) for each in kept.values() if each.kind == f"{move.tiles[0].suit} single")
        games = (bots.sample(view, seed).after(move) for seed in range(10))
        return all(finish_trick(game).winner == view.seat for game in games)

    claims = Counter()
    for seed in range(12):
        whole = played(seed, name="greedy")
        for index in bots.decisions(whole, seed % 4):
            view = whole.copy(index).view(seed % 4)
            better, *others = (option.move for option in bots.hint(view).options)
            for worse in others[:8]:
                said = contrast(view, better, worse)
                found = re.search(r" (keeps|saves|leaves|tries|asks|makes) (.*?)( for l|, a sure|, which|\.)", said)
                if found:
                    claims[found[1]] += 1
                    assert holds(found[1], view, better, found[2]), said
                    if found[1] in ("keeps", "leaves", "tries"):
                        assert not holds(found[1], view, worse, found[2]), said
    assert {"keeps", "leaves", "tries", "makes"} <= set(claims)


def test_a_review_finds_a_blunder_and_the_way_back_to_it():
    game = blundered()
    (mistake,) = bots.review(game, 0)
    assert mistake[:3] == (0, Move("play", "2-1"), Move("play", "4-2 2-1"))
    assert mistake.cost > mistake.error and mistake.hindsight > 0
    assert mistake.better in game.copy(mistake.index).legal_moves()
    assert [mistake] == list(filter(None, (bots.review_move(game, index) for index in bots.decisions(game, 0))))


def test_a_review_ignores_the_hidden_tiles_except_in_hindsight():
    game = blundered().copy(1)
    other = bots.sample(game.view(0), 1)
    assert other != game
    assert bots.review(game, 0) == bots.review(other, 0)
    assert bots.review(game, 0)[0].hindsight is None


def test_moves_that_come_to_the_same_are_not_mistakes():
    for first in ("6-6", "6-3"):
        game = tg.Game(["6-6 6-3", "1-1 6-2", "5-5 5-3", "6-1 6-1"], stacks=[2, 2, 1, 1], leader=0)
        game.play(first)
        assert bots.review(game, 0) == []


@pytest.mark.slow
def test_a_review_blames_random_play_far_more_than_expert_play():
    costs = {"random": 0, "expert": 0}
    for name in costs:
        for seed in range(2):
            game = played(seed, name=name)
            costs[name] += sum(each.cost for seat in (0, 2) for each in bots.review(game, seat, samples=60))
    assert costs["random"] > 1 + 4 * costs["expert"]


def test_bad_requests_are_named():
    with pytest.raises(tg.RulesError, match="The seat"):
        bots.review(blundered(), 4)
    with pytest.raises(tg.RulesError, match="index"):
        bots.review_move(blundered(), 8)
    with pytest.raises(tg.IllegalMove, match="over"):
        bots.hint(blundered().view(0))


def test_a_hint_does_not_praise_a_tile_that_early_death_will_take():
    game = tg.Game(["6-6 2-2", "1-1 6-3", "6-5 6-4", "6-1 5-1"], stacks=[2, 0, 2, 2])
    game.play("6-6")
    reason = tg.bots.hint(game.view(1)).reason
    assert "early death" in reason and "You keep" not in reason


def test_a_hint_for_a_risky_reply_says_what_it_is_for():
    game = tg.Game.deal(101, banker=3)
    game.play("6-1")
    view = game.view(0)
    risky = [move for move in view.legal_moves() if move.verb == "play"][-1]
    assert re.match(r"Play .* to (try for|take the trick or draw out) .*unseen", reason(view, risky))


def test_a_house_rule_beyond_the_masters_training_is_valued_by_its_own_score():
    """The master would say about -5 for this hopeless hand, whatever it costs to win no stack."""
    assert bots.has_master(tg.Rules(supreme_bonus=3)) and not bots.has_master("hong-kong, empty_hand=7")
    hint = bots.advise("6-5 6-4 6-1 5-1 4-3 4-1 3-3 2-2", "6-6 | - | -", banker=1, rules="hong-kong, empty_hand=50")
    assert hint.value < -15 and hint.chance is None
