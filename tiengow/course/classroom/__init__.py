"""What a class works from: a deal code's hand and questions, the pairs' tallies, and a seating plan."""
