"""Finds the value of a rule that meets a target."""
