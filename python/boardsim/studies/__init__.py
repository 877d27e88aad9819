"""What a user can ask: each plans its games, and makes a result of their sums."""
