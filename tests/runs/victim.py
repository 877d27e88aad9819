"""What a process runs until a test kills it."""

from boardsim.cli.app import run
from boardsim.play import runner


def run_in_short_chunks(arguments):
    runner._SHORTEST_CHUNK = runner._LONGEST_CHUNK = 0.01
    run(arguments)
