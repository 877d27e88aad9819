"""What a process runs until a test kills it."""

import os
from contextlib import redirect_stdout

from boardsim.cli.app import run
from boardsim.fitting import cache
from boardsim.play import runner
from boardsim.studies.balance import effort
from tests.conftest import SMALL


def run_in_short_chunks(arguments):
    runner._SHORTEST_CHUNK = runner._LONGEST_CHUNK = 0.01
    run(arguments)


def run_in_brief(arguments, cache_folder, printed):
    """With the small efforts of the tests."""
    os.environ["BOARDSIM_CACHE"] = str(cache_folder)
    cache.OWN_SECONDS = dict.fromkeys(cache.OWN_SECONDS, 0.5)
    effort.EFFORTS["quick"] = SMALL
    with printed.open("w") as file, redirect_stdout(file):
        run_in_short_chunks(arguments)
