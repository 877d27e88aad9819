"""Playing batches of games, and records of single ones."""
