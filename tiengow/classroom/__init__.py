"""What a class works from: a deal code's hand and contests, the handouts, the pairs' tallies, and a seating plan."""
