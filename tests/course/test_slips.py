"""Each known scoring mistake gets its own diagnosis."""

import pytest

from tiengow import course
from tiengow.course._tasks.scene import Scene
from tiengow.course._tasks.sums import Score

TASKS = {level.id: level.task for level in course.levels()}
TASKS["spared by a capture"] = Score(TASKS["bonuses/captured-pays"].scene, 2)
TASKS["slam by the banker"] = Score(Scene(("3-3 3-3 | - | - | -",), stacks=(6, 0, 0, 0), term=2), 1)


@pytest.mark.parametrize(
    ("task", "wrong", "diagnosis"),
    [
        # A factor is left out.
        ("banker/pays-double", 3, "East is the banker, whose payments are multiplied by 2."),
        ("slams/small", 5, "That leaves out the small slam, which multiplies by 2."),
        ("slams/bankers-limit", 10, "One factor is missing. This hand has ×2 (banker) and ×2 (small slam)."),
        ("slams/bankers-limit", 5, "That is before multiplying: ×2 (banker) and ×2 (small slam)."),
        # A factor is misread.
        ("slams/grand", 10, "The grand slam here multiplies by 4, not 2."),
        ("slams/small", 20, "The small slam here multiplies by 2, not 4."),
        ("banker/streak", 6, "For 2 hands running, the banker’s factor is 3, not 2."),
        ("banker/streak-ends", 13, "For 3 hands running, the banker’s factor is 4, not 3."),
        ("house-rules/no-streak", 12, "With no streak, the banker’s factor is 2, not 4."),
        # The debt is wrong.
        ("scoring/empty-hand", 4, "A loser with no stack owes 5, not 4."),
        ("scoring/empty-hand", 0, "A loser with no stack owes 5, not 0."),
        ("scoring/debt", 1, "That is how many stacks South has. What counts is the distance from par, which is 4."),
        ("banker/only-the-banker", 3, "That is how many stacks North has. What counts is what each loser owes."),
        ("bagchen/jump", 1, "Par is 6 in this game, not 4."),
        ("bone-tiles/score", 1, "This game has no par: every stack counts."),
        # The payments are badly added.
        ("bonuses/supreme", 3, "That leaves out the bonus."),
        ("bonuses/supreme", 2, "That leaves out the debt."),
        ("banker/streak-ends", 17, "That leaves out what the winner pays to a loser above par."),
        ("banker/streak-ends", 18, "Those payments do not all go the same way: take one from the other."),
        ("scoring/winner", 5, "That is only one of 2 payments. West pays North 5"),
        ("slam by the banker", 35, "That adds the factors together. Multiply by each in turn."),
        # The captured player pays for everyone.
        ("spared by a capture", 3, "South was captured, and pays West’s debt too."),
        ("spared by a capture", 12, "South was captured, and pays West’s debt too."),
        # Too much is multiplied.
        ("bone-tiles/score", 6, "That is double the answer: this game has no banker’s factor."),
        ("scoring/debt", 6, "The banker is East. Nobody else counts for more."),
        ("banker/only-the-banker", 14, "The banker is East. Nobody else counts for more."),
        ("banker/above-par", 4, "A banker who loses the hand collects above par without the factor."),
        ("banker/pays-double", 12, "That has an extra ×2."),
        ("banker/pays-double", 24, "That has an extra ×4."),
        # No known slip gives it.
        ("scoring/debt", 99, "99 is too many. Start from the stacks: South has 1."),
        ("scoring/winner", 1, "1 is too few. North won the hand"),
    ],
)
def test_a_wrong_total_is_traced_to_its_slip(task, wrong, diagnosis):
    feedback = TASKS[task].judge(str(wrong))
    assert not feedback.right and feedback.text.startswith(diagnosis)
