"""Azul in pure Python, written to be read beside the rules."""
