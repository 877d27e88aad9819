"""One file per question: runs in, findings out. Nothing here knows a game by name."""
