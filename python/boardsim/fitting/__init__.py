"""Self-play in, weights out."""
