"""Teaches the master by self-play. `docs/master.md` says how to run it."""
