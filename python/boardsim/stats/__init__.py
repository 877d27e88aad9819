"""Intervals and ratings. Nothing here knows of games."""
