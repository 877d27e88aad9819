"""The example Pig, for two players who move at random."""

import statistics
import time

import pyspiel

from bench import command
from bench.test_costs import HEADINGS, median_ratio, seconds_for
from boardsim.kit.examples import pig

FILE = pig.__file__
SPIEL_GAMES = 10_000


def rate_with(*flags):
    games = command.games_for_a_second(FILE, *flags)
    return lambda: command.rate(command.simulate(FILE, games, *flags))


def test_compiled_against_interpreted(benchmark, report):
    rates, compiled = [], rate_with("--threads", "1")

    def noted():
        rates.append(compiled())
        return rates[-1]

    ratio = median_ratio(benchmark, noted, rate_with("--engine", "reference"), 3)
    report(HEADINGS, "Games of Pig a second on one core", f"{statistics.median(rates):,.0f}", "")
    report(HEADINGS, "Pig, compiled against interpreted", f"{ratio:.0f}", "30 or more")


def test_two_threads(benchmark, report):
    ratio = median_ratio(benchmark, rate_with("--threads", "2"), rate_with("--threads", "1"), 5)
    report(HEADINGS, "Pig, two threads against one", f"{ratio:.2f}", "1.8 or more")


def test_first_compile(benchmark, report, monkeypatch, tmp_path):
    monkeypatch.setenv("BOARDSIM_CACHE", str(tmp_path))
    first_state = seconds_for(f"import boardsim; boardsim.game({FILE!r}).new_state()")
    seconds = benchmark.pedantic(first_state)
    report(HEADINGS, "Seconds to import boardsim and compile Pig", f"{seconds:.1f}", "under 10")


def test_against_openspiel(benchmark, report):
    """It lets a player hold at no stake, so its games are longer, and actions are compared."""
    game, games = pyspiel.load_game("pig"), command.games_for_a_second(FILE, "--threads", "1")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]

    def own():
        result = command.simulate(FILE, games, "--threads", "1")
        return command.rate(result) * result["mean_moves"]

    def theirs():
        states, began = [game.new_initial_state() for _ in range(SPIEL_GAMES)], time.perf_counter()
        for seed, state in enumerate(states):
            pyspiel.evaluate_bots(state, bots, seed)
        seconds = time.perf_counter() - began
        moves = [step.player >= 0 for state in states[:500] for step in state.full_history()]
        return sum(moves) * SPIEL_GAMES / 500 / seconds

    ratio = median_ratio(benchmark, own, theirs, 3)
    report(HEADINGS, "Pig's actions a second, against OpenSpiel's Pig in C++", f"{ratio:.1f}", "")
