"""The pure-Python engines, written to be read beside the rules."""
