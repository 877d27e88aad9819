"""How well the example games are learned at standard effort, and how fast they are solved."""

import time
from contextlib import suppress

import pytest

import boardsim
from boardsim.fitting.cache import Order, fitted_weights
from boardsim.report.wording import percent
from tests.kit.support import example

HEADINGS = ("Game", "Fit", "Moves a second", "Against greedy", "Solved in", "Against the solution")


@pytest.mark.parametrize("name", ["pig", "race", "bluff", "draft"])
def test_fitting_and_solving(benchmark, report, monkeypatch, tmp_path, name):
    monkeypatch.setenv("BOARDSIM_CACHE", str(tmp_path))
    order, began = Order(game := example(name), "standard"), time.perf_counter()
    benchmark.pedantic(fitted_weights, (order, 2, None))
    seconds = time.perf_counter() - began

    def against(rival):
        return percent(boardsim.match(game, agents=["skilled", rival], games=10_000).win_share)

    exact = ["too large", ""]
    with suppress(boardsim.InputError):
        exact = [f"{boardsim.solve(game).seconds:.1f} s", against("expert")]
    rate = f"{round(order.plan().moves / seconds, -4):,.0f}"
    report(HEADINGS, name, f"{seconds:.0f} s", rate, against("greedy"), *exact)
