"""What changed rules cost in speed, and what pairing gains in precision."""

import math

import pytest

import boardsim
from bench import command
from bench.test_costs import HEADINGS, median_ratio

PAIRING = ("Change", "Metric", "Paired interval, against an unpaired one")


@pytest.mark.parametrize("agent", ["random", "greedy"])
def test_changed_point_values(benchmark, report, agent):
    flags = ("--agents", agent, "--threads", "1", "--engine", "simd")
    changes = ("--set", "column_bonus=12", "--set", "floor_penalties=[2, 2, 3, 3, 4, 4, 5]")
    games = command.games_for_a_second("azul", *flags) // 2
    ratio = median_ratio(
        benchmark,
        lambda: command.rate(command.simulate("azul", games, *flags, *changes)),
        lambda: command.rate(command.simulate("azul", games, *flags)),
    )
    report(
        HEADINGS,
        f"SIMD `{agent}` with changed point values, against standard ones",
        f"{ratio:.2f}",
        "0.9 or more",
    )


@pytest.mark.parametrize(
    "change", [{"column_bonus": 10}, {"floor_penalties": [1, 2, 2, 3, 3, 4, 4]}], ids=str
)
def test_pairing(benchmark, report, change):
    changed = boardsim.game("azul", **change)
    paired = benchmark.pedantic(boardsim.compare, (changed,), {"agents": "greedy"})
    alone = boardsim.compare(boardsim.game("azul"), baseline=changed, agents="greedy")
    for metric in ("win_share[0]", "mean_score[0]"):
        found = (paired.differences[metric], paired.baseline[metric], alone.baseline[metric])
        together, *apart = (each.high - each.low for each in found)
        ((name, value),) = change.items()
        report(
            PAIRING,
            f"`{name} = {value}`",
            f"`{metric}`",
            f"{together / math.hypot(*apart):.2f} as wide",
        )
