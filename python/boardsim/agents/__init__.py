"""Agent specs, and agents written in Python."""
