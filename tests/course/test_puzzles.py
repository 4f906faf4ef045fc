"""Every puzzle is proved, shows its theme, and can be solved and failed in the activity."""

import re
from collections import Counter
from itertools import islice

import pytest

import tiengow as tg
from tiengow.activities import Puzzles
from tiengow.course import puzzles
from tiengow.course.puzzle import THEMES, YOUR_SEAT, how_it_is_lost
from tools import find_puzzles
from tools.puzzle_themes import Study

each_puzzle = pytest.mark.parametrize("puzzle", puzzles(), ids=lambda puzzle: puzzle.id)


def make(activity, move):
    hand = list(activity.game.hands[YOUR_SEAT])
    if len(hand) > len(move.tiles) or not (activity.game.trick or len(hand) == 1):
        for tile in move.tiles:
            hand[at := hand.index(tile)] = None
            activity.send("pick", str(at))
    assert not activity.send(move.verb).problem
    while activity.effects.later:
        activity.html()
        activity.send(activity.effects.later[0])


def test_there_are_a_hundred_and_no_two_are_alike():
    assert Counter(each.theme for each in puzzles()) == dict.fromkeys(THEMES, 10)
    assert len({each.id for each in puzzles()}) == 100
    assert len({find_puzzles.likeness(each.game().hands[YOUR_SEAT]) for each in puzzles()}) == 100
    assert all(sum(each.grade == grade for each in puzzles()) >= 15 for grade in find_puzzles.GRADES)


@each_puzzle
def test_it_is_a_forced_win_and_its_theme_grade_and_explanation_hold(puzzle):
    solution = tg.bots.solve(puzzle.game(), YOUR_SEAT)
    assert solution.value == "win"
    assert set(solution.values.values()) == {"win", "loss"}
    assert find_puzzles.as_puzzle(Study(puzzle.game()), [puzzle.theme]) == puzzle


def test_the_script_finds_the_stored_puzzles():
    assert {puzzle for _, puzzle in islice(find_puzzles.find(), 3)} <= set(puzzles())


@pytest.mark.parametrize("puzzle", puzzles()[::4], ids=lambda puzzle: puzzle.id)
def test_every_winning_start_is_accepted_and_every_other_is_refuted(puzzle):
    for move, value in tg.bots.solve(puzzle.game()).values.items():
        activity = Puzzles().send("open", puzzle.id)
        make(activity, move)
        if value == "loss":
            assert "How they stop you" in activity.html()
            assert activity.send("back").game == puzzle.game()
            assert not activity.store
            continue
        while not activity.game.is_over:
            make(activity, tg.bots.solve(activity.game).winning_moves[-1])
        assert "Solved!" in activity.html()
        assert activity.store == {f"puzzle/{puzzle.id}": "1"}


@each_puzzle
def test_a_loss_that_turns_on_the_kind_of_set_is_given_the_engines_reason(puzzle):
    study = Study(puzzle.game())
    for end in map(study.refuted, study.losing):
        last = end.tricks[-1]
        told = how_it_is_lost(end)
        yours = next(play.tiles for play in last.plays if play.seat == YOUR_SEAT)
        verdict = end.ranking.compare(yours, last.best, last.lead)
        if "cannot" in told or verdict.reason == "wrong-kind":
            assert told.endswith(verdict.text)


def test_another_kind_of_pair_is_named():
    activity = Puzzles().send("open", "81134b")
    told = []
    for move in Study(activity.game).losing:
        make(activity, move)
        told.append(activity.effects.say)
        activity.send("back")
    assert any(re.search(r"is a \w+ pair, not a \w+ pair", words) for words in told)


def test_playing_on_after_a_slip_never_wins():
    for puzzle in puzzles()[::7]:
        activity = Puzzles().send("open", puzzle.id)
        make(activity, Study(puzzle.game()).losing[0])
        activity.send("insist")
        while not activity.game.is_over:
            if activity.game.to_play == YOUR_SEAT:
                make(activity, activity.game.legal_moves()[0])
            else:
                activity.send("tick")
        assert "takes the last trick" in activity.html()
        assert not activity.store


def test_it_opens_at_a_link_or_the_first_unsolved():
    activity = Puzzles()
    activity.store = {f"puzzle/{puzzles()[0].id}": "1", f"puzzle/{puzzles()[1].id}": "junk"}
    assert activity.send("start").puzzle == puzzles()[1]
    assert "1 of 100 solved" in activity.html()
    activity.link = puzzles()[50].id
    assert activity.send("start").puzzle == puzzles()[50]


def test_a_hint_names_a_winning_move_and_an_illegal_move_is_refused_with_its_reason():
    activity = Puzzles("keep")
    assert str(Study(activity.game).key.tiles) in activity.send("hint").effects.say
    assert activity.send("play").problem
    assert activity.game == activity.puzzle.game()
