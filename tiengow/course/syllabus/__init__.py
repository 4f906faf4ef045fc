"""The text and position of every level, a file for each part of the course, and the paths through the stages."""

from dataclasses import replace
from typing import NamedTuple

from tiengow.core.errors import one_of
from tiengow.course.syllabus import dice, endings, family, points, ranks, sets, short_path, tricks
from tiengow.course.tasks.level import Level, Stage
from tiengow.course.tasks.sums import Score


class Path(NamedTuple):
    """Stages that are counted together."""

    title: str
    about: str
    stages: tuple[Stage, ...]


def _in_order(*stages: Stage) -> dict[str, Stage]:
    """The stages by id, with each `Score` task told which levels have been taught by then."""
    taught: set[str] = set()

    def with_taught(level: Level) -> Level:
        taught.add(level.id)
        if isinstance(level.task, Score):
            return replace(level, task=replace(level.task, taught=frozenset(taught)))
        return level

    return {stage.id: replace(stage, levels=tuple(map(with_taught, stage.levels))) for stage in stages}


_FINER = (*ranks.STAGES, *tricks.STAGES, *sets.STAGES, *endings.STAGES, *points.STAGES)
_STAGES = _in_order(*dice.STAGES, *_FINER, *family.STAGES)
_LEVELS = {level.id: level for stage in _STAGES.values() for level in stage.levels}

SHORT_PATH = Path("The short path", "From your first hand to scoring unaided", short_path.stages(_LEVELS))
SIDE_PATHS = tuple(
    Path(title, about, tuple(_STAGES[stage.id] for stage in part))
    for title, about, part in (
        ("The dice", "The game that the tiles came from", dice.STAGES),
        ("The finer points", "Every level of the tile game, the short path’s among them", _FINER),
        ("The family", "Older games, and cousins abroad", family.STAGES),
    )
)
_EVERY_STAGE = _STAGES | {stage.id: stage for stage in SHORT_PATH.stages}


def stages() -> list[Stage]:
    """Every stage of the guided course, in order."""
    return list(_STAGES.values())


def levels(stage: str | None = None) -> list[Level]:
    """Every level of the guided course, in order, or those of one stage."""
    return list(_LEVELS.values() if stage is None else find_stage(stage).levels)


def find_stage(name: str) -> Stage:
    """The stage with this id, on any path."""
    return _EVERY_STAGE[one_of("The stage", name, _EVERY_STAGE)]
