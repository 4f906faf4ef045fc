"""The stages of the course, in order."""

from tiengow._core.errors import one_of
from tiengow.course._syllabus import dice, endings, family, points, ranks, sets, tricks
from tiengow.course._tasks.level import Level, Stage

PARTS: dict[str, tuple[Stage, ...]] = {
    "Dice and tiles": (*dice.STAGES, *ranks.STAGES),
    "Tricks": (*tricks.STAGES, *sets.STAGES),
    "Winning and scoring": (*endings.STAGES, *points.STAGES),
    "The family": family.STAGES,
}
_STAGES = {each.id: each for part in PARTS.values() for each in part}


def stages() -> list[Stage]:
    """Every stage of the guided course, in order."""
    return list(_STAGES.values())


def levels(stage: str | None = None) -> list[Level]:
    """Every level of the guided course, in order, or those of one stage."""
    return [level for each in (stages() if stage is None else [find_stage(stage)]) for level in each.levels]


def find_stage(name: str) -> Stage:
    """The stage with this id."""
    return _STAGES[one_of("The stage", name, _STAGES)]
