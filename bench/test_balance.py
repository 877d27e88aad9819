"""What a designer waits for: a balance study at standard effort."""

import pytest

import boardsim
from bench.test_costs import HEADINGS, peak_memory
from boardsim.games.registry import GAMES

WAITING = ("Game", "Players", "Seconds", "Verdicts decided")


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("name", GAMES)
def test_time_to_a_verdict(benchmark, report, name, players):
    result = benchmark.pedantic(boardsim.balance, (name,), {"players": players, "threads": 2})
    verdicts = [each["verdict"] for each in result.headlines if each["verdict"] != "descriptive"]
    decided = f"{len(verdicts) - verdicts.count('undecided')} of {len(verdicts)}"
    report(WAITING, name.capitalize(), str(players), f"{result.seconds:.0f}", decided)


def test_memory(benchmark, report):
    peak = benchmark.pedantic(peak_memory, ("balance", "pergola", "--players", "4", "--json"))
    report(HEADINGS, "Peak memory of a balance study", peak, "under 1 GB")
