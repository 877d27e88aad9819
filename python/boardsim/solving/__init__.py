"""The exact result of a game under best play, where the game is small enough."""
