"""Loads the code of users' agents and games, and works out its identity."""
