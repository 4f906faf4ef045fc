"""The playing table, and the replay of a hand."""
