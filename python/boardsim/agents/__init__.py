"""Agent specs, and users' own agents."""
