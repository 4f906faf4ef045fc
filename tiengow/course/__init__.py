"""What the book teaches with, as data."""

from tiengow.course._story import story
from tiengow.course.puzzle import Puzzle, puzzles
from tiengow.course.syllabus import levels, stages

__all__ = ["Puzzle", "levels", "puzzles", "stages", "story"]
