"""The activity that plays the guided hands at the table. Their deals and the guide's words are in `course/guide`."""
