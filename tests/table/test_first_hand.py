"""The guided hands, on their main lines and one move off them."""

import json
import pickle
import re
from collections import Counter

import pytest
from bs4 import BeautifulSoup

import tiengow as tg
from tests.markup import words
from tests.project import ROOT
from tests.table.sitter import Sitter
from tiengow.activities import FirstHand
from tiengow.course.guide import guide
from tiengow.course.guide.hands import HANDS, READER
from tiengow.course.guide.scoring_questions import scoring_questions

each_hand = pytest.mark.parametrize("hand", HANDS, ids=lambda hand: hand.title)


class Learner(Sitter):
    """Counts its taps, and keeps every view that it is shown."""

    def __init__(self, hand=HANDS[0], store=None):
        self.taps = 0
        self.views = []
        super().__init__(kind=FirstHand, store={"first-hand/at": str(hand.number)} if store is None else store)

    def send(self, *args, **fields):
        super().send(*args, **fields)
        self.views.append(self.html)
        return self

    def press(self, *args):
        self.taps += 1
        return super().press(*args)

    def choose(self, tiles):
        return self if self.table.turns.chosen_tiles == tiles else super().choose(tiles)

    @property
    def told(self):
        return words("".join(re.findall('<div class="tg-guide">.*?</div>', self.html)))

    def follow(self, hand, turns=8):
        if self.offers("begin"):
            self.press("begin")
        for move in [play.move for play in hand.main_line.history if play.seat == READER][:turns]:
            self.wait().make(move)
        return self.wait()

    def score(self):
        self.press("settle")
        while self.offers("pay"):
            asked = self.table._quiz.question
            self.press("pay", asked.choices.index(asked.answer)).press("paid")
        return self


def on_screen(view):
    soup = BeautifulSoup(view, "html.parser")
    for unseen in soup.select("details > div, .tg-hidden, .tg-traditional, .tg-simplified, .tg-hear"):
        unseen.extract()
    for block in soup.select("p, button, a, b, small, summary, .tg-stacks"):
        if not block.find_parent(["p", "button"]):
            yield from re.split(r"(?<=[.!?]) ", block.get_text())


def assert_true(told, game, claims):
    """Hold each claim in the guide's words to the engine."""

    def says(pattern):
        found = re.search(pattern, told)
        claims[pattern] += bool(found)
        return found

    view = game.view(READER)
    trick = view.trick
    winners = [move.tiles for move in view.legal_moves() if move.verb == "play"]
    if found := says(r"This (\w+) is military"):
        assert (trick.best.name, trick.best.tiles[0].suit) == (found[1], "military")
    if says("The trick is yours! Its four tiles"):
        assert (game.tricks[-1].winner, game.tricks[-1].size, trick) == (READER, 1, None)
    if found := says(r"not by pips: .*?\((.-.)\) beats .*?\((.-.)\)"):
        mine = tg.tiles(found[1])
        best = tg.tiles(found[2])
        assert mine in winners and best == trick.best.tiles and mine[0].pips < best[0].pips
    if says("You are safe from it"):
        assert game.stacks[READER]
    if says("You have no stack yet"):
        assert not game.stacks[READER]
    if found := says(r"You cannot beat .*?\((.-.)\)"):
        assert str(trick.best.tiles) == found[1] and not any(tg.combination(t).beats(trick.best) for t in view.hand)
    if says("Only a higher civil pair wins"):
        assert trick.lead.kind == "civil pair"
    if says("The last trick!"):
        assert len(view.hand) == 1 and game.stacks[READER]
    if says("This is a mixed pair"):
        assert trick.lead.kind == "mixed pair"
    if says("★ marks"):
        assert winners
    if says("make a triple"):
        assert trick.size == 3
    if says("now is its time|Finish with the Supreme"):
        assert tg.tiles("4-2 2-1") in winners
    if says("pays you a bonus"):
        assert any(len(tiles) == 4 for tiles in winners) and game.rules.quad_bonus and len(view.hand) > 4


def assert_the_departure_is_true(told, before, move, claims):
    after = before.after(move)
    assert told.startswith("That is allowed")
    if found := re.search(r"nothing\. (.*) would have beaten", told):
        claims["would"] += 1
        winners = [before.ranking.find(each.tiles).phrase for each in before.legal_moves() if each.verb == "play"]
        assert move.verb == "discard" and found[1].lower() in map(str.lower, winners)
    elif found := re.search("no longer hold (.*) to win", told):
        claims["spent"] += 1
        held = [{each.phrase for each in game.view(READER).combinations()} for game in (before, after)]
        assert found[1] in held[0] - held[1]
    else:
        assert "the guide’s way was to lead" in told and not before.trick


def at_the_readers_turn(hand, game):
    while game.to_play not in (None, READER):
        game.apply(guide.opponents_move(hand, game))
    return game


def every_position(hand, game):
    """Each turn of the reader's and each ending that can follow, by one of the ways to it."""
    waiting = [game]
    seen = set()
    while waiting:
        game = at_the_readers_turn(hand, waiting.pop())
        position = game.hands, game.stacks, game.trick, game.bonuses, game.is_over and game.result.payments
        if position not in seen:
            seen.add(position)
            yield game
            waiting += map(game.after, game.legal_moves())


def test_the_first_hand_takes_at_most_forty_taps_and_six_hundred_words():
    learner = Learner().follow(HANDS[0]).score()
    assert learner.taps <= 40 and learner.store["level/first-hand/1"] == "3"
    # Every different sentence, label and number on screen counts once, and so does the page round them.
    said = {part for view in learner.views for part in on_screen(view)}
    page = re.sub(r"(?s)```.*?```|\]\(.*?\)", "", (ROOT / "book/first-hand.md").read_text(encoding="utf-8"))
    count = sum(any(map(str.isalnum, word)) for word in " ".join([*said, page]).split())
    assert 300 < count <= 600


def test_the_first_hand_gives_each_idea_once_and_one_at_a_time():
    learner = Learner()
    told = [learner.told]
    for turns in range(len(HANDS[0].tricks)):
        told.append(Learner().follow(HANDS[0], turns).told)
    ideas = ["win the hand", "two suits", "stack", "by name", "early death", "discard", "pair", "last trick!"]
    assert all(idea in said for idea, said in zip(ideas, told, strict=True))
    assert max(len(said.split()) for said in told) <= 30
    assert "Kit held Heaven (6-6), but had no stack" in learner.follow(HANDS[0]).words


def test_the_hands_bring_what_they_promise_and_the_banker_only_in_the_third():
    first, second, third = (hand.main_line for hand in HANDS)
    assert all(game.result.winner == READER for game in (first, second, third))
    assert not any(payment.factors for game in (first, second) for payment in game.result.payments)
    assert {trick.lead.kind for trick in second.tricks} >= {"civil triple", "mixed pair", "Supreme"}
    assert third.bonuses and third.result.finish == "supreme" and third.banker == READER


def test_help_fades_and_the_last_hand_leads_on():
    learner = Learner(store={})
    pointed = []
    for hand in HANDS:
        learner.follow(hand, 0)
        pointed.append('data-mark="hint"' in learner.html)
        learner.press("hint")
        assert learner.table.turns.chosen_tiles == guide.next_move(hand, learner.game).tiles
        learner.follow(hand).score()
        if hand is not HANDS[-1]:
            learner.press("next")
    assert pointed == [True, False, False]
    assert re.search(r'book/course.html" class="tg-button tg-primary"', learner.html)
    assert "Take the short path" in Learner(store=learner.store).words


@pytest.mark.slow
@each_hand
def test_every_legal_departure_is_answered_truthfully_and_has_a_way_on_and_a_way_back(hand):
    claims = Counter()
    main = hand.main_line
    for turn, at in enumerate(at for at, play in enumerate(main.history) if play.seat == READER):
        before = main.copy(at)
        waiting = Learner(hand).follow(hand, turn)
        for move in before.legal_moves():
            learner = Learner(hand, dict(waiting.store))
            learner.press("begin") if learner.offers("begin") else None
            learner.make(move)
            if astray := learner.offers("rejoin"):
                assert_the_departure_is_true(learner.told, before, move, claims)
                assert learner.effects.later is None and learner.send("step").game == before.after(move)
                learner.press("insist") if not learner.game.is_over else None
            while not learner.wait().game.is_over:
                assert learner.offers("rejoin") == astray
                assert_true(learner.told, learner.game, claims)
                advised = guide.next_move(hand, learner.game)
                assert astray == (advised is None)
                learner.make(advised or learner.game.legal_moves()[0])
            result = learner.game.result
            assert astray or result.totals == main.result.totals
            asked = scoring_questions(learner.game, READER, from_scratch=True)
            assert Counter(payment for each in asked for payment in each.settled) == Counter(result.payments)
            assert all(each.answer == payment.points for each in asked for payment in each.settled)
            assert asked[-1].answer == result.totals[READER]
            if astray:
                back = Learner(hand, dict(learner.store)).press("rejoin")
                assert back.game == before and back.offers("move")
            assert learner.score().offers("again")
    assert claims["would"] and claims["spent"] and sum(map(bool, claims.values())) >= 3


@pytest.mark.slow
@each_hand
def test_in_every_position_each_idea_and_each_departure_is_true(hand):
    claims = Counter()
    for game in every_position(hand, hand.dealt()):
        if game.is_over:
            continue
        # Which idea is still untold depends on the way here, so all that could speak are heard.
        told = " ".join(idea(game.view(READER)) for idea in hand.ideas)
        assert_true(told, game, claims)
        if "lowest civil tile" in told:
            lowest = [tile for tile in game.hands[READER] if tile.suit == "civil"][-1]
            assert guide.next_move(hand, game).tiles == (lowest,)
        for move in game.legal_moves() if guide.next_move(hand, game) else ():
            if (at := guide.departure(hand, game.after(move))) is not None:
                assert_the_departure_is_true(guide.what_changed(hand, game.after(move), at), game, move, claims)


@each_hand
def test_in_every_ending_the_questions_say_first_next_and_now_once_and_in_that_order(hand):
    orders = set()
    for game in every_position(hand, hand.dealt()):
        if game.is_over:
            asked = scoring_questions(game, READER, from_scratch=hand is HANDS[0])
            order = " ".join(re.findall("(First|Next|Now) the", " ".join(one.text for one in asked)))
            assert order == ["", "First Now", "First Next Now"][len({bonus.reason for bonus in game.bonuses})]
            orders.add(order)
    assert len(orders) == (3 if hand is HANDS[2] else 1)


@each_hand
def test_each_wrong_payment_is_answered_and_costs_stars_but_not_the_way_on(hand):
    learner = Learner(hand).follow(hand).press("settle")
    while learner.offers("pay"):
        asked = learner.table._quiz.question
        assert len(asked.choices) == 4 and not learner.offers("paid")
        for at, number in enumerate(asked.choices):
            if number != asked.answer:
                assert asked.reply(number) in learner.press("pay", at).words and "tg-wrong" in learner.html
        learner.press("pay", asked.choices.index(asked.answer)).press("paid")
    assert learner.store[hand.progress_key] == "1"


def test_a_reload_another_hand_and_another_tab_keep_the_place():
    learner = Learner(store={}).follow(HANDS[0], 3)
    record = learner.game.to_record()
    assert Learner(store=learner.store).game.to_record() == record
    learner.press("menu").press("hand", 2).follow(HANDS[2], 1)
    other = Learner(store=learner.store)
    assert other.game == learner.game
    assert other.press("menu").press("hand", 0).game.to_record() == record
    assert learner.send("back").game.to_record() == record
    scoring = Learner().follow(HANDS[0]).press("settle").press("pay", 1)
    restored = pickle.loads(pickle.dumps(scoring.table))
    restored.store = scoring.store
    assert restored.html() == scoring.html


def test_a_save_of_another_deal_is_not_played_or_overwritten():
    foreign = next(iter(Sitter().play(turns=1).store.values()))
    learner = Learner(store={"first-hand/1": foreign})
    assert "another deal" in learner.words and learner.send("begin").store == {"first-hand/1": foreign}
    assert foreign in learner.press("afresh").store.values()
    assert learner.send("resume", 1).table.problem and learner.game.start == HANDS[0].dealt().start


def test_the_stored_sample_opens():
    text = (ROOT / "tests/samples/first-hand-1.json").read_text(encoding="utf-8")
    learner = Learner(store=json.loads(text))
    assert learner.game == HANDS[1].main_line.copy(7) and "Hand 2" in learner.words
    assert learner.press("menu").press("hand", 0).game == HANDS[0].main_line
    assert learner.press("menu").press("hand", 2).game == HANDS[2].main_line.copy(4)


def test_a_second_tap_on_play_leaves_the_lesson_on_show():
    learner = Learner().follow(HANDS[0], 1).press("move", "play")
    assert "make a stack" in learner.told and "Tap your tiles first" in learner.words


def test_a_losing_banker_above_par_is_said_not_to_be_doubled():
    game = tg.Game(["6-5", "6-4", "6-6", "6-1"], 1, rules="basic", stacks=[0, 6, 1, 0], leader=2)
    while not game.is_over:
        game.apply(game.legal_moves()[0])
    asked = scoring_questions(game, READER, from_scratch=True)[0]
    assert asked.answer == 2 and "but not these" in asked.rule and "without the doubling" in asked.reply(4)
