"""Pergola, as the rest of the package sees it."""
