"""How long a review takes, and how well its chances of winning come true."""

import pytest

import boardsim
from bench.test_costs import HEADINGS
from tests.calibration import chances_and_wins, in_band

BANDS = [(0.05, 0.15), (0.25, 0.35), (0.45, 0.55), (0.65, 0.75), (0.85, 0.95)]


@pytest.mark.parametrize(("name", "players"), [("azul", 2), ("azul", 4), ("pergola", 2)])
def test_time(benchmark, report, name, players):
    record = boardsim.simulate(boardsim.game(name, players), games=1, agents="skilled").record(0)
    found = benchmark.pedantic(boardsim.review, [record], rounds=1)
    measure = f"A review of {name} with {players} players"
    report(HEADINGS, measure, f"{found.seconds:.1f} s", "under 20 s" * (name == "azul"))


@pytest.mark.parametrize("agent", ["greedy", "skilled", "expert:nodes=200"])
@pytest.mark.parametrize(("name", "players"), [("azul", 2), ("azul", 4), ("pergola", 2)])
def test_calibration(benchmark, report, name, players, agent):
    arguments = [boardsim.game(name, players), agent, 3000 if name == "azul" else 1500, 50]
    chances, wins = benchmark.pedantic(chances_and_wins, arguments, rounds=1)
    bands = [in_band(chances, wins, *band) for band in BANDS]
    headings = ("Game", "Players", "Played by", *(f"Given {sum(b) / 2:.0%}" for b in BANDS))
    cells = (f"{won:.0%} of {count}" for count, _, won in bands)
    report(headings, name.title(), str(players), f"`{agent}`", *cells)
