"""Levels, and each kind of task that one may set."""
