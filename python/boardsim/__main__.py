"""Lets `python -m boardsim` run the command."""

from boardsim.cli import main

main()
