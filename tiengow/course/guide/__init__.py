"""The three guided hands: their deals, what the guide says, and scoring them a payment at a time."""
