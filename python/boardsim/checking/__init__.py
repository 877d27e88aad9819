"""`check`, and the short form of it that runs before a designer's game is first played."""
