"""A folder for each built-in game, and the list of them."""
