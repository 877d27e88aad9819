"""Goes through a recorded game: the better moves, and the chances of winning."""
