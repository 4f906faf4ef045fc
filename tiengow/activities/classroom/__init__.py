"""The teacher's screens: only their events and their markup.

Whatever reads, counts, checks or converts a saved form belongs in `tiengow.classroom`.
"""
