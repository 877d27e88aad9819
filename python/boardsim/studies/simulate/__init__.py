"""Plays games in one setup."""
