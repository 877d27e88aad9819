"""Errors, argument checks, extras and files. Nothing here knows of games."""
