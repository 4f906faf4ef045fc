"""The score calculator for a real table: its events, its view and its stored sheet."""
