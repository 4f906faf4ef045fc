"""What the book teaches with: levels, drills, puzzles and guided hands. Nothing here draws or handles a tap."""

from tiengow.course import puzzle as puzzle
from tiengow.course import tasks as tasks
from tiengow.course.puzzle import Puzzle, puzzles
from tiengow.course.story_hand import story
from tiengow.course.syllabus import levels, stages
from tiengow.course.tasks.level import Level, Stage

__all__ = ["Level", "Puzzle", "Stage", "levels", "puzzles", "stages", "story"]
