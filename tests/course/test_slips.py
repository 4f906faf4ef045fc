"""Each known scoring mistake gets its own diagnosis."""

import re
from dataclasses import replace
from random import Random

import pytest

from tiengow import course
from tiengow.course.practice import drills, readiness
from tiengow.course.tasks.scene import Scene
from tiengow.course.tasks.sums import Score

PAR = "Here is the working, with par at 4 stacks."
EMPTY = "No stack at all costs 5."
TASKS = {level.id: level.task for level in course.levels()}
TASKS["spared by a capture"] = Score(TASKS["bonuses/captured-pays"].scene, 2)
TASKS["owes a bonus and 3"] = Score(replace(TASKS["bonuses/supreme"].scene, stacks=(2, 1, 1, 1)), 2)
TASKS["slam by the banker"] = Score(Scene(("3-3 3-3 | - | - | -",), stacks=(6, 0, 0, 0), term=2), 1)


@pytest.mark.parametrize(
    ("task", "wrong", "diagnosis"),
    [
        # A factor is left out.
        ("banker/pays-double", 3, "East is the banker, whose debts and winnings are multiplied by 2."),
        ("slams/small", 5, "That leaves out the small slam, which multiplies by 2."),
        ("slams/bankers-limit", 5, "That is before multiplying: ×2 (banker) and ×2 (small slam)."),
        # A factor is misread.
        ("slams/grand", 10, "The grand slam here multiplies by 4, not 2."),
        ("slams/bankers-limit", 40, "The small slam here multiplies by 2, not 4."),
        ("banker/streak", 6, "For 2 hands running, the banker’s factor is 3, not 2."),
        ("banker/streak-ends", 13, "For 3 hands running, the banker’s factor is 4, not 3."),
        ("house-rules/no-streak", 12, "With no streak, the banker’s factor is 2, not 4."),
        # The debt is wrong.
        ("scoring/empty-hand", 4, "A loser with no stack owes 5, not 4."),
        ("scoring/empty-hand", 0, "A loser with no stack owes 5, not 0."),
        ("scoring/debt", 1, "That counts South’s own stacks. What counts is the distance from par, which is 4."),
        ("banker/only-the-banker", 3, "That counts North’s own stacks. What counts is each loser’s distance"),
        ("bagchen/jump", 1, "Par is 6 in this game, not 4."),
        ("bone-tiles/score", 1, "This game has no par: every stack counts."),
        # The payments are badly added.
        ("bonuses/supreme", 5, "That leaves out the bonus."),
        ("owes a bonus and 3", 2, "That leaves out the debt."),
        ("banker/streak-ends", 17, "That leaves out what passes from the winner to a loser above par."),
        ("banker/streak-ends", 18, "Those payments do not all go the same way: take one from the other."),
        ("scoring/winner", 5, "North collects from every loser who is below par."),
        ("slam by the banker", 35, "That adds the factors together. Multiply by each in turn."),
        # The captured player pays for everyone.
        ("spared by a capture", 3, "South was captured, and pays every loser’s debt."),
        ("spared by a capture", 12, "South was captured, and pays every loser’s debt."),
        # Too much is multiplied.
        ("banker/only-the-banker", 14, "The banker is East. Nobody else counts for more."),
        ("banker/above-par", 2, "A banker who loses the hand collects above par without the banker’s ×2."),
    ],
)
def test_a_wrong_total_is_traced_to_its_slip(task, wrong, diagnosis):
    feedback = TASKS[task].judge(str(wrong))
    assert not feedback.right and feedback.text.startswith(diagnosis)


@pytest.mark.parametrize(
    ("task", "wrong", "working"),
    [
        # The banker's factor would give these, but has not been taught.
        ("scoring/against-par", 2, f"{PAR} West to North: 1 (3 stacks, 1 short of 4)."),
        ("scoring/debt", 6, f"{PAR} South to North: 3 (1 stack, 3 short of 4)."),
        # Two different mistakes give this.
        ("scoring/winner", 3, f"{PAR} {EMPTY} South to North: 3 (1 stack, 3 short of 4). West to North: 5 (no stack)."),
        ("slams/bankers-limit", 10, f"{EMPTY} South to East: 5 (no stack) × 2 (banker) × 2 (small slam)."),
        (
            "bonuses/quadruple",
            8,
            f"{PAR} East to South: 4 (quadruple bonus) × 2 (banker). "
            "East to South: 2 (2 stacks, 2 short of 4) × 2 (banker).",
        ),
        # None gives these.
        ("banker/pays-double", 24, f"{PAR} East to North: 3 (1 stack, 3 short of 4) × 2 (banker)."),
        ("scoring/par", 1, f"{PAR} South has 4 stacks."),
        ("slams/grand", 4, f"{EMPTY} North to South: 5 (no stack) × 4 (grand slam)."),
        ("spared by a capture", 7, "South was captured, and pays every loser’s debt. West has 1 stack."),
    ],
)
def test_any_other_is_shown_the_working(task, wrong, working):
    assert TASKS[task].judge(str(wrong)).text.partition(". ")[2] == working


@pytest.mark.parametrize("levels", [course.levels(), list(readiness.LEVELS.values())], ids=["whole", "short"])
def test_no_diagnosis_on_either_path_speaks_of_what_comes_later(levels):
    words = {
        "scoring/empty-hand": "no stack owes|No stack at all",
        "scoring/above-par": "above par",
        "banker/pays-double": "banker|factor|multipl",
        "banker/streak": "running|streak",
        "bonuses/supreme": "bonus",
        "bonuses/supreme-finish": "finish",
        "bonuses/capture": "capture",
        "slams/small": "slam",
    }
    taught = set()
    checked = 0
    for level in levels:
        taught.add(level.id)
        later = "|".join(pattern for name, pattern in words.items() if name not in taught) or "$^"
        for number in range(100) if isinstance(level.task, Score) else ():
            checked += 1
            assert not re.search(later, level.task.judge(str(number)).text), (level.id, number)
    assert checked > 1000


def test_every_diagnosis_names_a_level_and_a_total_that_is_wrong():
    for seed in range(300):
        task = drills.score(Random(seed)).task
        slips = task.account().diagnoses(task.taught)
        assert task.working().total not in slips
        assert {slip.level for slip in slips.values()} <= readiness.LEVELS.keys()


def test_a_game_for_chips_is_scored_in_chips():
    assert TASKS["bagchen/jump"].judge("6").text == "South loses 6 chips."
