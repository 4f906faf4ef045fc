"""Every level can be solved and can be failed, and says why."""

import re
from random import Random

import pytest

import tiengow as tg
from tiengow import course
from tiengow.course.tasks.ending import Ending
from tiengow.course.tasks.level import Task
from tiengow.course.tasks.scene import Scene
from tiengow.course.tasks.sums import Score

LEVELS = {level.id: level for level in course.levels()}
FAMILY = ("pan-1610", "bone-tiles", "cards", "bagchen", "daaluu", "khorol")
each_level = pytest.mark.parametrize("level", LEVELS.values(), ids=LEVELS)


def mistakes(task, done=()):
    """Wrong answers with their feedback, at this step and then further on."""
    judged = [(answer, task.judge(answer, done)) for answer in task.answers(done)]
    yield from ((answer, feedback) for answer, feedback in judged if not feedback.right)
    for answer, feedback in judged:
        if feedback.right and not feedback.final and isinstance(task, Ending):
            yield from mistakes(task, [*done, answer])


def test_the_course_is_whole():
    sizes = {stage.id: len(stage.levels) for stage in course.stages()}
    assert all(3 <= sizes.pop(stage) <= 5 for stage in FAMILY)
    assert len(sizes) == 18 and sum(sizes.values()) >= 110
    assert len(LEVELS) == len({level.lesson for level in course.levels()}) == len(course.levels())
    assert course.levels("pairs") == [level for level in LEVELS.values() if level.id.startswith("pairs/")]
    with pytest.raises(tg.TienGowError, match="Did you mean 'pairs'"):
        course.levels("pair")


@each_level
def test_a_level_is_solved_and_failed(level):
    *before, last = level.task.solve()
    solved = level.task.judge(last, before)
    assert solved.right and solved.final and solved.text
    _, failed = next(mistakes(level.task))
    assert failed.text.endswith(".") and failed.text != solved.text


@each_level
def test_a_goal_says_which_way_the_points_go(level):
    if isinstance(level.task, Score):
        game = level.task.scene.game()
        seat = level.task.seat
        way = "win" if game.result.totals[seat] > 0 else "lose"
        assert f"does {game.names[seat]} {way}" in level.goal
    else:
        assert "How many points" not in level.goal


def test_no_stage_uses_a_word_before_it_is_explained():
    stages = course.stages()
    early = []
    for at, stage in enumerate(stages):
        lessons = " ".join(level.lesson for level in stage.levels)
        assert [word for word in stage.words if word.lower() not in lessons.lower()] == []
        said = [stage.title, stage.about]
        for level in stage.levels:
            said += [level.lesson, level.goal, level.hint]
            said += [level.task.judge(answer).text for answer in level.task.answers()]
        for word in (word for later in stages[at + 1 :] for word in later.words):
            early += [(stage.id, word, text) for text in said if re.search(rf"\b{word}s?\b", text, re.IGNORECASE)]
    assert early == []


@pytest.mark.parametrize(
    ("level", "answer", "reason"),
    [
        ("civil/not-pips", "6-5", "more pips"),
        ("who-wins/wrong-suit", "West", "One suit never beats the other"),
        ("singles/equal", "play 5-3", "only equals"),
        ("triples/make-up", "South", "same make-up"),
        ("supreme/not-led", "play 4-2 2-1", "only when it is led"),
        ("last-trick/your-death", "play 6-3", "Early death"),
        ("singles/best-so-far", "discard 4-4", "Face down"),
        ("house-rules/must-beat", "discard 6-1", "who can beat must"),
        ("bagchen/passport", "play 6-4", "passport"),
        ("mixed-pairs/beat", "discard 6-6 1-1", "That is allowed, but you can beat the Man Seven."),
        ("mixed-pairs/beat", "play 6-6 1-1", "The lead here is a mixed pair."),
        ("supreme/lead", "play 1-1", "Lead 2 tiles together."),
        ("triples/part", "play 6-6 6-6 6-3", "You lead the Heaven Nine civil triple. That may be led"),
        ("supreme/find", "5-1 4-2", "do not make the Supreme"),
    ],
)
def test_each_mistake_has_its_own_reason(level, answer, reason):
    feedback = LEVELS[level].task.judge(answer)
    assert not feedback.right and reason in feedback.text


@pytest.mark.parametrize(
    ("level", "right"),
    [
        ("singles/discard", {"discard 5-5", "discard 6-5", "discard 6-3", "discard 3-2"}),
        ("singles/duck", {"discard 6-1", "discard 5-2", "discard 3-2"}),
        ("triples/part", {"play 6-6 6-3", "play 6-6 5-4"}),
        ("throws/military", {"6-3", "5-4"}),
    ],
)
def test_every_right_answer_is_accepted(level, right):
    task = LEVELS[level].task
    assert {answer for answer in task.answers() if task.judge(answer).right} == right


def test_a_lost_ending_names_early_death():
    lost = LEVELS["last-trick/stack-in-time"].task.judge("discard 6-6", ["discard 5-2"])
    assert (lost.right, lost.final) == (False, True) and "early death" in lost.text


@pytest.mark.parametrize(
    ("level", "moves", "back", "reason"),
    [
        ("bonuses/supreme-finish", "play 2-1; play 6-6; play 4-2", 0, "led Three (2-1). That broke up the Supreme"),
        ("bonuses/supreme-finish", "play 4-2 2-1; play 6-6", 0, "led the Supreme. You needed it for the last trick"),
        ("bonuses/supreme-finish", "play 6-6; play 4-2; discard 2-1", 1, "time to lead the Supreme"),
        ("bonuses/low-finish", "play 2-1; discard 6-3", 0, "led Three (2-1). You needed it for the last trick"),
        ("last-trick/wait-for-the-pair", "play 4-4; play 4-4; discard 2-1", 0, "played Man (4-4). That broke up"),
        ("whole-hand/end-on-a-set", "discard 5-1; discard 5-1; discard 6-2", 0, "discarded Red Mallet Six (5-1)"),
        ("whole-hand/lose-early", "play 6-6; play 6-2; play 6-1", 0, "led Heaven (6-6). You needed it"),
    ],
)
def test_a_lost_ending_names_and_shows_the_move_that_lost_it(level, moves, back, reason):
    *before, last = done = moves.split("; ")
    lost = LEVELS[level].task.judge(last, before)
    assert not lost.right and lost.back == back and reason in lost.text
    assert [str(each.tiles) for each in lost.exhibits] == [done[back].partition(" ")[2]]


ENDINGS = {name: level.task for name, level in LEVELS.items() if isinstance(level.task, Ending)}


@pytest.mark.parametrize("task", ENDINGS.values(), ids=ENDINGS)
def test_every_loss_is_put_down_to_the_move_that_threw_the_win_away(task):
    """The search is held to plain trial of the answers, which knows nothing of its short cuts."""
    rng = Random(1)
    losses = 0
    for _ in range(20):
        done = []
        feedback = None
        while not (feedback and feedback.final):
            answer = str(rng.choice(task.game(done).legal_moves()))
            feedback = task.judge(answer, done)
            done.append(answer)
        if not feedback.right:
            losses += 1
            *line, last = [*done[: feedback.back], *task.solve(done[: feedback.back])]
            assert task.judge(last, line).right and task.judge(last, line).final
            after = done[: feedback.back + 1]
            if len(after) < len(done) and len(task.game(after).hands[task.scene.seat]) <= 4:
                assert Task.solve(task, after) is None
    assert losses


def test_a_high_tile_that_must_be_discarded_is_put_down_to_early_death():
    assert "early death" in LEVELS["last-trick/your-death"].task.judge("discard 6-3").text
    assert "Nothing in your hand" in LEVELS["singles/discard"].task.judge("discard 6-3").text


@pytest.mark.parametrize(
    ("level", "answer", "ranks"),
    [
        ("singles/equal", "play 5-3", 2),
        ("who-wins/wrong-suit", "West", 2),
        ("last-trick/your-death", "play 6-3", 0),
        ("last-trick/early-death", "West", 0),
        ("house-rules/must-beat", "discard 6-1", 0),
        ("house-rules/capture-stands", "East", 0),
        ("supreme/not-led", "play 4-2 2-1", 0),
        ("pairs/civil", "4-4 5-5", 0),
    ],
)
def test_ranks_are_shown_only_where_they_are_the_reason(level, answer, ranks):
    assert sum("ranks" in each.words for each in LEVELS[level].task.judge(answer).exhibits) == ranks


def test_a_set_is_named_with_its_kind_once():
    assert LEVELS["triples/civil"].task.judge("1-1 1-1 6-2").text == "That is the Earth Eight civil triple."
    assert LEVELS["pairs/military"].task.judge("6-2 5-3").text == "That is the pair of Eights, a military pair."


def test_an_ending_that_is_paid_out_names_its_finish_and_the_banker():
    low = LEVELS["bonuses/low-finish"].task.judge("play 2-1", ["play 6-3"])
    capture = LEVELS["bonuses/capture"].task.judge("play 4-2", ["discard 6-3"])
    assert low.payments and low.text.endswith("a low finish. You are the banker.")
    assert capture.payments and capture.text.endswith("a capture. East is the banker.")


@pytest.mark.parametrize("typed", ["6", " 6 ", "-6", "−6", "+6", "６", "6 points", "6.", "06"])
def test_a_number_is_read_as_it_is_typed(typed):
    assert LEVELS["banker/pays-double"].task.judge(typed).right


@pytest.mark.parametrize("minus", ["-", "−", "－", "– ", "—", "minus ", "負"])
def test_a_minus_sign_is_right_only_for_a_loss(minus):
    win, loss, count = (LEVELS[name].task for name in ("scoring/above-par", "banker/pays-double", "tiles/the-box"))
    assert win.judge("+2").right and win.judge("２分").right and loss.judge(f"{minus}6").right
    assert win.judge(f"{minus}2")[:2] == (False, "A minus sign means a loss, and South does not lose points here.")
    assert count.judge("32").right and not count.judge(f"{minus}32").right
    assert LEVELS["scoring/par"].task.judge(f"{minus}0").right


@pytest.mark.parametrize("typed", ["", "six", "6.5", "6 hundred", "--6", "6-", "3x2", "9" * 5000])
def test_what_is_not_a_number_is_refused(typed):
    with pytest.raises(tg.NotationError, match="number"):
        LEVELS["banker/pays-double"].task.judge(typed)


def test_the_rules_decide_and_not_the_level():
    def debt(rules):
        return Score(Scene(("4-4 | - | - | -",), stacks=(4, 0, 2, 1), banker=2, rules=rules), 1).solve()

    assert (debt("hong-kong"), debt("empty_hand=7")) == (["5"], ["7"])
