"""Pergola in pure Python, written to be read beside the rules."""
