"""What the book teaches with, as data."""

from tiengow.course._story import story
from tiengow.course.level import Level, Stage
from tiengow.course.puzzle import Puzzle, puzzles
from tiengow.course.syllabus import levels, stages

__all__ = ["Level", "Puzzle", "Stage", "levels", "puzzles", "stages", "story"]
