"""A teacher's own positions, bots, stages and puzzles, and what a widget reports of them."""

import pandas as pd
import pytest

import tiengow as tg
from tests.markup import words
from tiengow import course
from tiengow.activities import Course, Drill, HistoryQuiz, Puzzles, RankOrder, Replay, Stage, Table, Taster, Wall
from tiengow.activities.learn.check import ADDRESS as CHECK
from tiengow.activities.play.table import custom_bots
from tiengow.core.tiles import places
from tiengow.course import tasks
from tiengow.widgets import show


def first(view):
    return view.legal_moves()[0]


def begun(moves=5, rules=None):
    game = tg.Game.deal(3, rules)
    for _ in range(moves):
        if not game.is_over:
            game.apply(first(game.view(game.to_play)))
    return game


def ending():
    """Seat 2 is to play, and only Heaven wins."""
    game = tg.Game(["3-3 6-5 5-2", "5-5 6-1 2-1", "6-6 6-2 5-3", "6-6 3-1 6-4"], stacks=[2, 3, 0, 0], leader=0)
    game.play("6-5")
    game.play("5-5")
    return game


def play_out(widget):
    while not widget.game.is_over:
        turns = widget.activity.turns
        if turns.is_bots_turn:
            widget.send("step")
        elif turns.is_opening_choice:
            widget.send("answer", "0")
        else:
            move = first(turns.view)
            turns.chosen.places = places(move.tiles, turns.hand)
            widget.send("move", move.verb)
        assert not widget.problem
    return widget


@pytest.mark.parametrize("seat", [None, 0, 1, 2, 3])
def test_the_table_seats_you_anywhere_and_each_bot_plays_its_own_seat(seat):
    game = begun()
    asked = {"amy": set(), "ben": set(), "cy": set()}
    bots = {name: lambda view, name=name: asked[name].add(view.seat) or first(view) for name in asked}
    table = play_out(show(Table(game=game, seat=seat, bots=bots)))
    mine = game.to_play if seat is None else seat
    assert list(asked.values()) == [{(mine + step) % 4} for step in (1, 2, 3)]
    assert table.game.history[:5] == game.history and game == begun()
    assert all(name in words(table.send("settle").html) for name in ("You", *asked))
    assert "amy" in words(play_out(table.send("next")).html)


@pytest.mark.parametrize("rules", tg.Rules.names())
def test_own_bots_play_every_game(rules):
    assert play_out(show(Table(game=begun(1, rules).copy(0).to_record(), seat=1, bots=first))).game.is_over


def test_a_move_at_the_table_is_allowed_but_solves_nothing():
    rows = play_out(show(Table(game=ending(), bots=first))).answers
    assert {(row["right"], row["solved"]) for row in rows} == {(True, False)}


def test_a_seat_that_is_given_by_its_wind_is_told_its_number():
    with pytest.raises(tg.RulesError, match="South is 1"):
        Table(game=ending(), seat="south")


def test_a_puzzles_last_tile_stays_chosen_when_it_is_tapped():
    puzzle = Puzzles([tg.Game(["6-6", "6-5", "6-1", "2-2"], stacks=[2, 2, 1, 2], leader=0)])
    assert not puzzle.send("pick", "0").send("play").problem


def test_undo_stops_at_the_position_that_was_set():
    table = show(Table(game=begun(9)))
    assert "no move to undo" in table.send("undo").problem
    assert table.game.history == begun(9).history


def endless(view):
    while True:
        try:  # noqa: SIM105
            first(view)
        except Exception:
            pass


def endless_in_a_line(view):
    while True: pass  # fmt: skip  # noqa: E701


@pytest.mark.parametrize(
    ("bot", "fault"),
    [
        (lambda view: 1 / 0, "amy raised ZeroDivisionError: division by zero, in line"),
        (lambda view: exit(), "amy raised SystemExit"),
        (lambda view: None, "amy chose None, which is not allowed. None is not a move."),
        (lambda view: tg.Move("play", view.hand), "which is not allowed."),
        (endless, "amy took more than 0.05 seconds."),
        (endless_in_a_line, "amy took more than 0.05 seconds."),
    ],
)
def test_a_bot_that_errs_is_named_and_the_table_survives(bot, fault, monkeypatch):
    monkeypatch.setattr(custom_bots, "SECONDS", 0.05)
    game = begun(0)
    table = show(Table(game=game, seat=(game.to_play - 1) % 4, bots={"amy": bot, "b": "steady", "c": "greedy"}))
    assert fault in words(table.send("step").html)
    assert table.activity.effects.later is None  # it waits to be read
    assert tg.Game.from_record(table.activity.turns.faults[0].record).hands == game.hands
    assert "Where a bot erred" in words(play_out(table).html)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"bots": ["steady", "expert"]}, "a list of 3 bots, one for each seat that they play, not 2"),
        ({"bots": "stedy"}, "Did you mean 'steady'"),
        ({"game": begun(), "rules": "starter"}, "brings its own rules"),
        ({"game": begun(), "seat": 4}, "seat must be a whole number from 0 to 3"),
        ({"game": begun(99)}, "That hand is over"),
        ({"game": begun().view(0)}, "game must be a Game or its record"),
        ({"rules": begun()}, r"Table\(game=game\)"),
    ],
)
def test_the_table_says_what_is_wrong_with_its_arguments(arguments, cause):
    with pytest.raises(tg.TienGowError, match=cause):
        Table(**arguments)


def stage_of(*questions):
    levels = [course.Level(f"Q{at} 問", "", "Answer.", task, "") for at, task in enumerate(questions, 1)]
    return course.Stage("pairs", "<Week 3>", "", "", levels)


def judged_trick():
    game = ending()
    game.play("6-6")
    game.discard("6-4")
    return game


def test_every_kind_of_task_can_be_set_and_played_to_the_end():
    stage = stage_of(
        tasks.OneMove(ending(), tasks.take()),
        tasks.OneMove(begun(0), tasks.lead()),
        tasks.Ending(ending()),
        tasks.Winner(judged_trick()),
        tasks.Winner(tasks.Scene(("2-2 | 4-4 | 6-3 | 6-1",))),
        tasks.Score(begun(99), 1),
        tasks.Tap("5-5 1-1 6-3", tasks.beats("4-4")),
        tasks.Order(["Plum Flower", "1-1", tg.tile("6-6")]),
        tasks.Gather("6-6 6-6 5-4 2-1", "civil pair"),
        tasks.Call("6-6 1-1", "1-1"),
        tasks.Round("5-5", "1-1"),
    )
    widget = show(Stage(stage))
    for level in stage.levels:
        assert "Hint" not in words(widget.html) and 'data-mark="hint"' not in widget.html
        for answer in level.task.solve():
            widget.send("answer", answer)
        widget.send("next")
    assert "&lt;Week 3&gt;" in widget.html and "33 of 33 stars" in words(widget.html)
    assert [row["question"] for row in widget.answers if row["solved"]] == [level.id for level in stage.levels]
    assert widget.activity.store == {}  # the book has a stage of that name


def test_answers_and_the_game_are_observable_and_load_into_pandas():
    widget = show(Stage(stage_of(tasks.OneMove(ending(), tasks.take()))))
    seen = []
    widget.observe(lambda change: seen.append(change.name), ["answers", "game"])
    widget.send("select", "1").send("move", "play").send("answer", "discard 6-2").send("answer", "play 6-6")
    rows = pd.DataFrame(widget.answers)
    assert list(rows) == ["question", "answer", "right", "solved", "reason"]
    assert rows[["answer", "right"]].values.tolist() == [
        ["play 6-2", False],
        ["discard 6-2", False],
        ["play 6-6", True],
    ]
    assert "One suit never beats the other" in rows.reason[0]
    assert seen == ["answers", "answers", "game", "answers"]
    assert pd.DataFrame(widget.game.history).seat.tolist() == [0, 1, 2]
    widget.game.undo()  # it is a copy
    assert len(widget.send("hint").game.history) == 3


@pytest.mark.parametrize(
    ("activity", "events", "rights"),
    [
        (Taster, [("guess", "0")], [False]),
        (RankOrder, [("pick", "2-1"), ("pick", "6-3")], [False, True]),
        (Drill, [("reveal", "")], [False]),
        (lambda: Table(game=ending()), [("pick", "1"), ("move", "play"), ("move", "discard")], [False, True]),
        (Wall, [], []),
    ],
)
def test_other_activities_report_their_answers(activity, events, rights):
    widget = show(activity())
    for event in events:
        widget.send(*event)
    assert [row["right"] for row in widget.answers] == rights


def test_the_quiz_the_check_and_the_replay_report_too():
    quiz = show(HistoryQuiz()).send("choose", "0").send("choose", "1")
    assert [row["answer"] for row in quiz.answers] == ["Legend", "Record"] and quiz.game is None
    check = show(Course()).send("open", CHECK)
    assert check.send("answer", check.activity._answering.task.solve()[0]).answers[0]["question"] == f"{CHECK}/1"
    assert show(Replay(begun().to_record())).send("go", "2").game.history == begun(2).history


def ducked():
    game = ending()
    game.discard("6-6")
    game.discard("6-4")
    return game


@pytest.mark.parametrize(
    ("task", "cause"),
    [
        (tasks.Tap("5-5 6-3", tasks.beats("4-4")), "no right answer"),
        (tasks.Tap("5-5 6-7", tasks.beats("4-4")), "6-7"),
        (tasks.Tap("5-5 1-1", "1-1"), "second argument says what to look for"),
        (tasks.OneMove(ending(), tasks.take), "brackets"),
        (tasks.OneMove(ending(), tasks.lead()), "has been led"),
        (tasks.OneMove(begun(0), tasks.take()), "Nothing has been led"),
        (tasks.OneMove(begun(99), tasks.take()), "That hand is over"),
        (tasks.Ending(ending(), slam="grand"), "no right answer"),
        (tasks.Ending(ending(), finish="suprem"), "Did you mean 'supreme'"),
        (tasks.Ending(begun(0, "daaluu")), "at most 8 tiles"),
        (tasks.Tap(["2-2", "5-5"], lambda tiles: True), "must return Judgement"),
        (tasks.OneMove(ending(), lambda view, move: True), "must return Judgement"),
        (tasks.OneMove(begun(0), tasks.lead("pair")), "A kind must be"),
        (tasks.Order("6-6 2-1"), "civil single and military single"),
        (tasks.Winner(ending()), "a finished trick"),
        (tasks.Winner(judged_trick(), hand=True), "no result yet"),
        (tasks.Winner(ducked()), "West discarded 6-6, which could have won"),
        (tasks.Score(ending(), 0), "no result yet"),
        (tasks.Gather("6-6 2-1"), "no such set"),
        (ending(), "one of the kinds"),
    ],
)
def test_a_level_that_cannot_be_played_is_refused_with_its_cause(task, cause):
    with pytest.raises(tg.TienGowError, match=f"Level 2, 'pairs/Q2 問': .*{cause}"):
        Stage(stage_of(tasks.Round("5-5", "1-1"), task))


def test_own_puzzles_are_judged_by_the_solver_from_any_seat():
    widget = show(Puzzles([ending(), course.puzzles()[0]]))
    widget.send("pick", "1").send("discard")
    assert "Discarding Eight (6-2) lets them stop you" in words(widget.html)
    widget.send("back")
    while not widget.game.is_over:
        if widget.game.to_play == 2:
            move = tg.bots.solve(widget.game).winning_moves[0]
            widget.activity._chosen.places = places(move.tiles, widget.game.hands[2])
        widget.send(move.verb if widget.game.to_play == 2 else "tick")
    assert "Playing Heaven (6-6) wins against any defence" in words(widget.html) and "1 of 2 solved" in widget.html
    assert [row["right"] for row in widget.answers] == [False, True, True, True]
    assert [row["solved"] for row in widget.answers] == [False, False, False, True]
    assert widget.send("next").game == course.puzzles()[0].game() and widget.activity.store == {}


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ([], "from 1 to 200"),
        ([ending(), 5], "Puzzle 2: A puzzle is a Game"),
        ([begun(99)], "That hand is over"),
        ([tg.Game(["2-1", "6-3", "6-6", "1-1"], stacks=[2, 2, 2, 1])], "cannot force the last trick"),
        ([begun(0, "bone-tiles")], "most stacks win"),
        ([course.puzzles()[0]] * 2, "as an earlier one does"),
    ],
)
def test_a_puzzle_that_cannot_be_won_is_refused(given, cause):
    with pytest.raises(tg.TienGowError, match=cause):
        Puzzles(given)


def test_a_winner_thrown_away_on_the_last_trick_is_not_called_early_death():
    game = tg.Game(["2-1", "6-3", "6-6", "1-1"], stacks=[2, 2, 2, 1])
    game.play("2-1")
    assert "is higher, but face down it wins nothing" in words(show(Puzzles(game)).send("discard").html)


def test_a_mistyped_kind_or_suit_is_named():
    for make in (lambda: tasks.Gather("6-6 6-6", "civil pairs"), lambda: tasks.of_suit("Civil")):
        with pytest.raises(tg.TienGowError, match="Did you mean 'civil"):
            make()
    with pytest.raises(tg.TienGowError, match="give the stacks already won"):
        tg.Game(["2-1", "6-3", "6-6", "1-1"])


def test_a_double_tap_on_a_wrong_answer_is_one_slip():
    widget = show(Stage(stage_of(tasks.Tap("5-5 1-1", tasks.beats("4-4")))))
    widget.send("answer", "5-5").send("answer", "5-5").send("answer", "1-1")
    assert len(widget.answers) == 2 and "2 of 3 stars" in widget.html


def test_a_students_file_sits_down_under_its_own_name(tmp_path):
    (tmp_path / "amy.py").write_text("def my_bot(view):\n    return view.legal_moves()[99]\n", encoding="utf-8")
    (tmp_path / "ben.py").write_text("def my_bot(view:\n", encoding="utf-8")
    table = show(Table(game=ending(), bots=[tmp_path / "amy.py", "steady", "steady"]))
    table.send("pick", "0").send("move", "play").send("step")
    assert "amy raised IndexError: list index out of range (amy.py, line 2)." in table.html
    with pytest.raises(tg.TienGowError, match="ben.py could not be loaded. SyntaxError"):
        Table(bots=str(tmp_path / "ben.py"))


def test_a_plus_sign_is_wrong_for_a_loss():
    loss = min(totals := begun(99).result.totals)
    task = tasks.Score(begun(99), totals.index(loss))
    assert [task.judge(f"{sign}{-loss}").right for sign in ("", "-", "+")] == [True, True, False]
