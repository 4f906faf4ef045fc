"""Activities for playing a game, on the screen or at a real table."""
