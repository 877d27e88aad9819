"""The balance study, with one file for each question."""
