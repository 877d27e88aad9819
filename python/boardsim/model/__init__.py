"""Games and states, and what a game must declare."""
