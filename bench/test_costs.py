"""Threads, memory and start-up, each beside its target."""

import statistics
import subprocess
import sys

import pytest

import boardsim
from bench import command
from boardsim.agents.seating import seat_agents
from boardsim.play.chunks import play_chunk
from boardsim.play.jobs import Job, Summer
from boardsim.play.setups import make_setup

HEADINGS = ("Measure", "Found", "Target")


def python(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True)


def median_ratio(benchmark, measured, baseline, rounds=7):
    ratios = []
    benchmark.pedantic(lambda: ratios.append(measured() / baseline()), rounds=rounds)
    return statistics.median(ratios)


def test_two_threads(benchmark, report):
    games = command.games_for_a_second("azul")

    def rate(threads):
        return command.rate(command.simulate("azul", games, "--threads", threads))

    ratio = median_ratio(benchmark, lambda: rate("2"), lambda: rate("1"))
    report(HEADINGS, "Two threads against one", f"{ratio:.2f}", "1.8 or more")


def peak_memory(*arguments):
    code = (
        "import resource, subprocess, sys\n"
        f"subprocess.check_output([sys.executable, '-m', 'boardsim', *{arguments}])\n"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return f"{int(python(code)) * (1 if sys.platform == 'darwin' else 1024) / 1e6:.0f} MB"


def test_memory_of_a_billion_games(benchmark, report):
    peak = benchmark.pedantic(peak_memory, ("simulate", "azul", "--games", "1e9"))
    report(HEADINGS, "Peak memory of a billion games", peak, "under 150 MB")


def seconds_for(statement):
    timed = (
        f"import time; began = time.perf_counter(); {statement}; print(time.perf_counter() - began)"
    )
    return lambda: float(python(timed))


def test_import(benchmark, report):
    ratio = median_ratio(benchmark, seconds_for("import boardsim"), seconds_for("import numpy"))
    report(HEADINGS, "`import boardsim` against `import numpy`", f"{ratio:.2f}", "under 2")


def test_first_game(benchmark, report):
    first_game = seconds_for("import boardsim; boardsim.game('azul').new_state()")
    ratio = median_ratio(benchmark, first_game, seconds_for("import numpy"))
    report(HEADINGS, "The same, up to the first state of a game", f"{ratio:.2f}", "")


@pytest.mark.parametrize("agent", ["random", "greedy", "skilled"])
@pytest.mark.parametrize("name", ["azul", "pergola"])
def test_counting(benchmark, report, tmp_path_factory, name, agent):
    """Features alone, the trace that a study takes, and a store with a row for each game."""
    game = boardsim.game(name)
    plain = make_setup(game, seat_agents(game, agent))
    games = round(0.2 / plain.core_seconds())

    def rate(setup, summer=None, count=games):
        deals = range(count)
        return (
            len(deals) / play_chunk(Job([setup], deals, summer=summer), 0, deals, 1, None).seconds
        )

    def stored():
        kept = {"per_game": True, "store": tmp_path_factory.mktemp("run"), "threads": 1}
        return games / boardsim.simulate(game, games=games, agents=agent, **kept).seconds

    def measure():
        fastest, nothing = rate(plain), Summer("nothing", [])
        counted = rate(make_setup(game, plain.agents, probe="features"), nothing)
        traced = rate(plain.probed("trace"), nothing, min(games, 8192))
        ratios.append([each / fastest for each in (counted, traced, stored())])

    ratios = []
    benchmark.pedantic(measure, rounds=5)
    medians = (f"{statistics.median(own):.2f}" for own in zip(*ratios, strict=True))
    report(("Game", "Agent", "Features", "Trace", "Stored rows"), name, f"`{agent}`", *medians)
