"""What the book teaches with, as data."""

from tiengow.course._story import story
from tiengow.course.puzzle import puzzles
from tiengow.course.syllabus import levels, stages

__all__ = ["levels", "puzzles", "stages", "story"]
