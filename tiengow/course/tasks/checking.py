"""Faults in a teacher's own stage, found before a learner meets them."""

from tiengow.core import notation
from tiengow.core.errors import RulesError, TienGowError, one_of, quote
from tiengow.core.referee import combination
from tiengow.core.scoring import FINISHES, SLAMS
from tiengow.core.seats import WINDS, checked_seat
from tiengow.core.words import listing
from tiengow.course import tasks
from tiengow.course.tasks.ending import Ending
from tiengow.course.tasks.level import Judgement, Stage, Task
from tiengow.course.tasks.playing import OneMove, PlayedTask
from tiengow.course.tasks.sums import Count, Score
from tiengow.course.tasks.tapping import Call, Gather, Order, Round, Tap, Winner

MAX_LEVELS = 50
MAX_TILES = 8
_MAKERS: list[object] = [getattr(tasks, name) for name in tasks.__all__]


def check_stage(stage: Stage) -> None:
    """Refuse a stage that could not be played to its end, and name the level at fault."""
    if not 1 <= len(stage.levels) <= MAX_LEVELS:
        raise RulesError(f"A stage has from 1 to {MAX_LEVELS} levels, not {len(stage.levels)}.")
    if stage.emblem:
        notation.tiles(stage.emblem)
    for at, level in enumerate(stage.levels):
        try:
            if any(level.id == earlier.id for earlier in stage.levels[:at]):
                raise RulesError("An earlier level has that id.")
            _check_task(level.task)
            if not level.task.solve():
                raise RulesError("It has no right answer. Check the tiles, and whose turn it is.")
        except TienGowError as error:
            raise RulesError(f"Level {at + 1}, {quote(level.id)}: {error}") from None


def _check_task(task: Task) -> None:
    """Refuse a task whose arguments are at fault. Whether it can be solved is checked apart."""
    match task:
        case PlayedTask() if task.scene.game().is_over:
            raise RulesError("That hand is over, so there is no move to make.")
        case PlayedTask() if not any(move.verb in ("play", "discard") for move in task.scene.game().legal_moves()):
            raise RulesError("Play has not begun. Give a position from the first lead on.")
        case OneMove(aim=rule) | Tap(test=rule) if not callable(rule):
            raise RulesError(
                f"Its second argument says what to look for, as take() or beats('5-5') does, not {quote(rule)}."
            )
        case OneMove(aim=rule) | Tap(test=rule) if rule in _MAKERS:
            raise RulesError(f"Call {rule.__name__}, with brackets after it.")
        case Ending() if len(task.scene.game().hands[task.scene.seat]) > MAX_TILES:
            raise RulesError(f"An ending has at most {MAX_TILES} tiles each, since every way to play it is searched.")
        case Ending():
            if task.finish is not None:
                one_of("finish", task.finish, FINISHES)
            if task.slam is not None:
                one_of("slam", task.slam, SLAMS)
        case Score():
            checked_seat("The seat", task.seat, len(task.scene.game().result.totals))
        case Winner():
            _check_trick(task)
        case Order():
            kinds = dict.fromkeys(combination(group, task.rules).kind for group in task.groups)
            if len(kinds) > 1:
                raise RulesError(f"Only one kind has an order, and these are {listing(kinds, 'and')}.")
        case Tap() if task.groups:
            _check_reply("test", task.test(task.groups[0]))
        case OneMove():
            game = task.game()
            _check_reply("aim", task.aim(game.view(game.to_play), game.legal_moves()[0]))
        case Gather() if not task.wanted:
            raise RulesError("That hand holds no such set.")
        case Tap() | Gather() | Call() | Round() | Count():
            pass
        case _:
            raise RulesError(f"A task is one of the kinds in tiengow.course.tasks, not {quote(task)}.")


def _check_reply(name: str, reply: object) -> None:
    if not isinstance(reply, Judgement):
        raise RulesError(f"Its {name} must return Judgement(right, reason), not {quote(reply)}.")


def _check_trick(task: Winner) -> None:
    game = task.scene.game()
    if game.trick or not game.tricks:
        raise RulesError("Winner asks about a finished trick. Play this one to its end.")
    for play in game.tricks[-1].plays[1:]:
        if task.scene.verdicts[play.seat].beats and not play.face_up:
            ducked = f"{WINDS[play.seat]} discarded {play.tiles}, which could have won"
            raise RulesError(f"{ducked}. The question shows every tile face up, so it would mislead.")
