"""The master: a small network that taught itself the Hong Kong game, and values every move with no search.

`features` describes a position, `network` does the arithmetic, and `appraisal` turns its answer into moves and points.
"""
