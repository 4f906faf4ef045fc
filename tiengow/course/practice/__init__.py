"""Drills, and the progress that a learner keeps."""
