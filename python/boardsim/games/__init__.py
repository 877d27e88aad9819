"""Games and states, and what each game declares."""
