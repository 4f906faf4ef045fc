"""Tien Gow, the Chinese domino game, and the dice game it came from."""
