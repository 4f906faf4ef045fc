"""The screens for a class. What they work from is in `tiengow.classroom`."""
