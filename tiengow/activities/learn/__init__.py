"""Activities that set a question: the course, drills, puzzles and quizzes."""
