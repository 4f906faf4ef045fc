"""Activities with no goal: try something, and see what the engine says."""
