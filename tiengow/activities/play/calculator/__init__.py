"""The score calculator for a real table.

`entry` is one hand, and `score_sheet` is all of them with their stored form. `calculator` handles the events. `view`
draws the hand on show, and `history` the earlier ones.
"""
