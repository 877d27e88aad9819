"""A designer's spreadsheet of cards: its file, its rows, its cells, and its numbers as rules."""
