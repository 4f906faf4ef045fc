"""All of the classroom's logic and its saved forms. Its screens are in `tiengow.activities.classroom`.

- `deal` and `contests`: the hand, the throws and the tricks that a deal code gives.
- `handouts`: the printed sheets and their keys.
- `tally`, `pasted_tally` and `saved_tally`: a class's dice throws, as they are totalled, pasted and kept.
- `seating`: the class list, and who sits where.
- `homework` and `markbook`: what is set and sent back, and the teacher's record of it.
"""
