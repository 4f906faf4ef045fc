"""Activities for playing a whole game, on the screen or at a real table. The games' rules are not here."""
