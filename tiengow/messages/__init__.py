"""What happened, and what a table may agree on, in sentences. Nothing here is drawn."""
