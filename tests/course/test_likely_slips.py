"""A learner who gets one thing wrong is told that thing, or is shown the working. Nothing else is ever blamed.

The learner here scores by hand, and shares no code with the engine or with the course's own list of slips.
"""

import re
from collections import Counter
from math import prod
from random import Random

import pytest

from tiengow import course
from tiengow.course.practice import drills, readiness
from tiengow.course.tasks.sums import Score

SEEDS = 30
FACTORS = {"supreme": 2, "quadruple": 4, "low": 2, "capture": 4, "small": 2, "grand": 4}
FINISH_LEVELS = {name: f"bonuses/{name}-finish" for name in ("supreme", "quadruple", "low")}
FINISH_LEVELS["capture"] = "bonuses/capture"
BANKER = "banker/pays-double banker/collects-double bonuses/captured-pays"
BONUS = "bonuses/supreme bonuses/quadruple"
SLIPS = {  # the levels that teach each, and words that a true reason has
    "gives own stacks": ("scoring/debt scoring/above-par scoring/winner", "own stacks"),
    "owes own stacks": ("scoring/debt scoring/above-par", "distance from par"),
    "measures from the winner": ("scoring/debt scoring/above-par", "winner’s stacks"),
    "winner measures own stacks": ("scoring/winner", "each loser’s distance"),
    "empty hand owes 4": ("scoring/empty-hand", "owes 5, not 4"),
    "empty hand owes nothing": ("scoring/empty-hand", "owes 5, not 0"),
    "forgets the surplus": ("scoring/above-par", "above par"),
    "adds what goes the other way": ("scoring/winner", "same way"),
    "first loser only": ("scoring/winner", "every loser"),
    "last loser only": ("scoring/winner", "every loser"),
    "forgets the banker": (BANKER, "is the banker, whose"),
    "doubles everyone": (BANKER, "Nobody else"),
    "multiplies the banker's surplus": ("banker/above-par", "collects above par without"),
    "forgets the streak": ("banker/streak", "factor is ., not 2"),
    "streak is one short": ("banker/streak", "factor is ., not"),
    "streak doubles the double": ("banker/streak", "factor is ., not"),
    "forgets the bonus": (BONUS, "leaves out the bonus"),
    "forgets the stacks": ("scoring/debt scoring/above-par", "leaves out (the debt|what passes)|every loser"),
    "mistakes the bonus": (BONUS, "bonus is . from each"),
    "bonus from one player": (BONUS, "Each of the other"),
    "banker's bonus is plain": (f"bonuses/quadruple {BANKER}", "applies to the bonus too|is the banker, whose"),
    "banker's stacks are plain": (BANKER, "applies to the payment for stacks too|is the banker, whose"),
    "multiplies the bonus": ("FINISH SLAM", "not multiply a bonus"),
    "bonus on the last trick": ("FINISH", "no bonus"),
    "forgets the finish": ("FINISH", "leaves out the .*(finish|capture)"),
    "mistakes the finish": ("FINISH", "(finish|capture) here multiplies by"),
    "finish spares the surplus": ("bonuses/supreme-finish FINISH", "above par too|leaves out the .*(finish|capture)"),
    "forgets the slam": ("SLAM", "leaves out the .* slam"),
    "mistakes the slam": ("SLAM", "slam here multiplies by"),
    "adds the factors": ("FINISH SLAM", "adds the factors"),
    "own debt after a capture": ("bonuses/captured-pays", "was captured, and pays"),
    "overlooks the capture": ("bonuses/captured-pays", "was captured, and pays"),
    "captured pays only for others": ("bonuses/captured-pays", "was captured, and pays"),
}


def learner(game, seat, slip=""):
    """The size of a seat's score, as someone with this one slip would give it."""
    stacks = game.stacks
    banker = game.banker
    winner = game.result.winner
    term = game.term
    finish = game.result.finish
    slam = game.result.slam
    captured = game.tricks[-1].leader if finish == "capture" else None
    if slip == "gives own stacks" and stacks[seat]:
        return stacks[seat]
    if slip == "winner measures own stacks" and seat == winner:
        return abs(stacks[seat] - 4)

    bank = term + 1 if game.rules.banker_streak else 2
    if term > 1:
        bank = {"forgets the streak": 2, "streak is one short": term, "streak doubles the double": 2 * term}.get(
            slip, bank
        )
    bank = 1 if slip == "forgets the banker" else bank
    ending = {"finish": FACTORS.get(finish, 1), "slam": FACTORS.get(slam, 1)}
    for name, times in ending.items():
        if times > 1:
            ending[name] = {f"forgets the {name}": 1, f"mistakes the {name}": 6 - times}.get(slip, times)
    if captured is not None and seat != winner and slip == "overlooks the capture":
        ending["finish"] = 1
    if seat != winner and slip in ("own debt after a capture", "overlooks the capture"):
        captured = None

    def multiplied(points, *factors):
        factors = [times for times in factors if times > 1]
        return points * (sum(factors) if factors and slip == "adds the factors" else prod(factors))

    def banked(*seats):
        return bank if banker in seats or (slip == "doubles everyone" and banker != winner) else 1

    bonuses = []
    settled = []
    earned = {line.payee: line.base for line in game.bonuses}
    if slip == "bonus on the last trick" and finish in ("supreme", "quadruple"):
        earned[winner] = earned.get(winner, 0) + FACTORS[finish]
    for payee, points in earned.items():
        points = 6 - points if slip == "mistakes the bonus" else points
        payers = [payer for payer in range(4) if payer != payee]
        for payer in payers[:1] if slip == "bonus from one player" and seat == payee else payers:
            factors = [1 if slip == "banker's bonus is plain" else banked(payer, payee)]
            factors += ending.values() if slip == "multiplies the bonus" else []
            bonuses.append((payer, payee, multiplied(points, *factors)))

    losers = [loser for loser in range(4) if loser != winner]
    debtors = [loser for loser in losers if stacks[loser] < 4]
    for loser in losers:
        won = stacks[loser]
        alone = seat == loser and finish != "capture"
        gap = 4 - won if won else {"empty hand owes 4": 4, "empty hand owes nothing": 0}.get(slip, 5)
        if alone and won and slip == "measures from the winner":
            gap = stacks[winner] - won
        elif alone and won and gap and slip == "owes own stacks":
            gap = won if gap > 0 else -won
        if won > 4:
            times = bank if banker == winner or (banker, slip) == (loser, "multiplies the banker's surplus") else 1
            times = 1 if slip == "banker's stacks are plain" else times
            feats = [] if slip == "finish spares the surplus" else ending.values()
            if slip != "forgets the surplus":
                settled.append((winner, loser, multiplied(-gap, times, *feats)))
            continue
        only = {"first loser only": debtors[:1], "last loser only": debtors[-1:]}.get(slip, losers)
        if (seat == winner and loser not in only) or (seat == loser == captured and slip.endswith("only for others")):
            continue
        times = 1 if slip == "banker's stacks are plain" else banked(loser, winner)
        settled.append((loser if captured is None else captured, winner, multiplied(gap, times, *ending.values())))

    def mine(payments):
        return [points if payee == seat else -points for payer, payee, points in payments if seat in (payer, payee)]

    parts = [] if slip == "forgets the bonus" else mine(bonuses)
    parts += [] if slip == "forgets the stacks" and parts else mine(settled)
    return sum(map(abs, parts)) if slip == "adds what goes the other way" else abs(sum(parts))


def outcomes(task, at=None):
    """For each slip that changes the answer, what comes of it. `at` is the case's place in the readiness check."""
    game = task.scene.game()
    right = learner(game, task.seat)
    assert task.judge(str(right)).right
    feats = {"FINISH": FINISH_LEVELS.get(game.result.finish), "SLAM": f"slams/{game.result.slam}"}
    teachers = {slip: {feats.get(level, level) for level in levels.split()} for slip, (levels, _) in SLIPS.items()}
    given = {
        slip: learner(game, task.seat, slip) for slip in SLIPS if task.taught is None or teachers[slip] & task.taught
    }
    for slip, number in given.items():
        if number == right:
            continue
        text = task.judge(str(number)).text
        sent = None if at is None else readiness.level_for(at, task, str(number))
        if text.startswith(f"{number} is too"):
            case = None if at is None else readiness.TOPICS[at].level
            case = feats["FINISH"] if case == "bonuses/supreme-finish" else case
            shared = list(given.values()).count(number) > 1
            yield slip, "astray" if sent != case else "shared" if shared else "unnamed", text
        elif not re.search(SLIPS[slip][1], text):
            yield slip, "misnamed", text
        else:
            yield slip, "named" if sent in (None, *teachers[slip]) else "astray", text


def tally(found):
    found = list(found)
    assert [outcome for outcome in found if outcome[1] in ("misnamed", "astray")] == []
    return Counter(outcome for _, outcome, _ in found)


LEVELS = [
    level
    for level in course.levels()
    if isinstance(level.task, Score) and level.task.scene.game().rules.variant_spec.hong_kong_scoring
]
TASKS = {level.id: level.task for level in LEVELS}
SUMS = [at for at in range(len(readiness.TOPICS)) if isinstance(readiness.case(0, at).task, Score)]


@pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.id)
def test_in_a_level(level):
    assert tally(outcomes(level.task))["named"]


@pytest.mark.slow
@pytest.mark.parametrize("at", SUMS, ids=lambda at: readiness.TOPICS[at].level)
def test_in_the_readiness_check_where_a_forgotten_factor_or_bonus_is_always_named(at):
    found = [outcome for seed in range(SEEDS) for outcome in outcomes(readiness.case(seed, at).task, at)]
    counts = tally(found)
    assert counts["named"] > 4 * counts["unnamed"]
    forgotten = {f"forgets the {rule}" for rule in ("banker", "bonus", "finish", "slam")}
    assert {outcome for slip, outcome, _ in found if slip in forgotten} <= {"named"}


def test_in_the_drill():
    counts = tally(outcome for seed in range(10 * SEEDS) for outcome in outcomes(drills.score(Random(seed)).task))
    assert counts["named"] > 4 * counts["unnamed"]


@pytest.mark.parametrize(
    ("level", "slip"),
    [
        ("scoring/debt", "gives own stacks"),
        ("scoring/empty-hand", "empty hand owes 4"),
        ("scoring/above-par", "forgets the surplus"),
        ("scoring/winner", "last loser only"),
        ("banker/pays-double", "forgets the banker"),
        ("banker/collects-double", "forgets the banker"),
        ("banker/only-the-banker", "doubles everyone"),
        ("banker/above-par", "multiplies the banker's surplus"),
        ("banker/streak", "forgets the streak"),
        ("bonuses/supreme", "forgets the bonus"),
        ("bonuses/quadruple", "forgets the bonus"),
        ("bonuses/quadruple-finish", "forgets the finish"),
        ("bonuses/captured-pays", "own debt after a capture"),
        ("slams/small", "forgets the slam"),
        ("slams/grand", "mistakes the slam"),
    ],
)
def test_a_level_has_numbers_that_tell_its_own_slip_apart(level, slip):
    assert (slip, "named") in [outcome[:2] for outcome in outcomes(TASKS[level])]


def test_own_debt_alone_after_a_capture_is_told_the_rule_and_sent_to_its_level():
    at = [topic.level for topic in readiness.TOPICS].index("bonuses/captured-pays")
    for seed in range(SEEDS):
        task = readiness.case(seed, at).task
        for slip in ("own debt after a capture", "overlooks the capture"):
            answer = str(learner(task.scene.game(), task.seat, slip))
            assert "was captured, and pays" in task.judge(answer).text
            assert readiness.level_for(at, task, answer) == "bonuses/captured-pays"


RANKS = "civil/ military/by-total pairs/beat pairs/military mixed-pairs/families who-wins/by-name"


def overlooked(game, play):
    """What one who takes a losing play for the winner has missed: the levels that teach it, and a reason's words."""
    trick = game.tricks[-1]
    suits = sorted(tile.suit for tile in play.tiles)
    led = sorted(tile.suit for tile in trick.lead.tiles)
    ahead = [other.tiles for other in trick.plays[: play.seat] if other.face_up]
    if game.is_over and len(led) == 1 and not game.start.stacks[play.seat]:
        return "last-trick/early-death", "stack"
    if play.seat != trick.leader and str(trick.lead.tiles) == "4-2 2-1":
        return "supreme/led", "Supreme"
    if str(play.tiles) == "4-2 2-1":
        return "supreme/not-led", "Supreme"
    if suits != led:
        return "who-wins/wrong-suit mixed-pairs/own-kind triples/make-up", "civil|military|mixed"
    if ahead and [tile.name for tile in ahead[-1]] == [tile.name for tile in play.tiles]:
        return "who-wins/tie", "equal|tie|first"
    return RANKS, "outranks|ranks below"


@pytest.mark.parametrize("at", sorted({*range(len(readiness.TOPICS))} - {*SUMS}))
def test_a_wrong_winner_in_the_readiness_check(at):
    for seed in range(SEEDS):
        task = readiness.case(seed, at).task
        game = task.scene.game()
        for play, name in zip(game.tricks[-1].plays, task.answers(), strict=True):
            if play.seat != game.tricks[-1].winner:
                levels, words = overlooked(game, play)
                if task.hand and game.stacks[play.seat] == max(game.stacks):
                    levels = "last-trick/"
                assert re.search(words, task.judge(name).text)
                assert readiness.level_for(at, task, name).startswith(tuple(levels.split()))
