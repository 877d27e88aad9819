"""Games per second on each engine, for two players who move at random."""

import statistics

import pytest

from bench import command, compiled_reference
from boardsim import _core
from boardsim.games.registry import GAMES

ROUNDS = 5
ONE_THREAD = ("--threads", "1")
HEADINGS = ("Game", "Engine", "Games a second", "Against the reference")


@pytest.fixture(scope="session")
def cython_path(tmp_path_factory):
    return str(compiled_reference.build(tmp_path_factory.mktemp("cython")))


def engines(game, cython_path):
    """The flags and the environment of each row."""
    reference = ("--engine", "reference")
    rows = {
        "reference": (reference, {}),
        "reference, compiled by Cython": (reference, {"PYTHONPATH": cython_path}),
        "scalar": (("--engine", "scalar", *ONE_THREAD), {}),
    }
    fastest = command.simulate(game, 1000)
    if fastest["engine"] == "simd":
        for level in _core.cpu_levels():
            rows[f"simd, {level}"] = (ONE_THREAD, {"BOARDSIM_CPU": level})
    return rows | {f"{fastest['engine']}, all {fastest['threads']} cores": ((), {})}


@pytest.mark.parametrize("game", GAMES)
def test_engines(benchmark, report, cython_path, game):
    rows = engines(game, cython_path)
    sizes, digests = {}, set()
    for name, (flags, environment) in rows.items():
        sizes[name] = command.games_for_a_second(game, *flags, environment=environment)
        digests.add(command.simulate(game, 100, *flags, environment=environment)["digest"])
    assert len(digests) == 1, "the engines do not play the same games"

    rates = {name: [] for name in rows}

    def one_round():
        # The rows take turns, so that a slow spell of the machine hits them all.
        for name, (flags, environment) in rows.items():
            result = command.simulate(game, sizes[name], *flags, environment=environment)
            rates[name].append(command.rate(result))

    benchmark.pedantic(one_round, rounds=ROUNDS)
    benchmark.extra_info["games_per_second"] = rates
    for name, own in rates.items():
        ratio = statistics.median(a / b for a, b in zip(own, rates["reference"], strict=True))
        report(HEADINGS, game, name, f"{statistics.median(own):,.0f}", f"{ratio:,.1f}")
