"""Activities that teach: the guided hands, the course's levels, drills, puzzles, homework and quizzes."""
