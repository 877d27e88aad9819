"""What storing, a cluster and per-game rows cost, each beside its target."""

import shutil
from itertools import count

import pytest
from distributed import Client, LocalCluster

import boardsim
from bench import command
from bench.test_costs import HEADINGS, median_ratio, peak_memory


def test_storing(benchmark, report, tmp_path):
    games, folders = 2 * command.games_for_a_second("azul"), count()
    ratio = median_ratio(
        benchmark,
        lambda: command.rate(
            command.simulate("azul", games, "--store", tmp_path / str(next(folders)))
        ),
        lambda: command.rate(command.simulate("azul", games)),
        rounds=11,
    )
    report(HEADINGS, "A stored run of 2 s against a plain one", f"{ratio:.2f}", "over 0.95")


def test_a_local_cluster(benchmark, report):
    cores, games = command.simulate("azul", 1)["threads"], 8 * command.games_for_a_second("azul")
    with (
        LocalCluster(n_workers=cores, threads_per_worker=1, dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        boardsim.simulate("azul", executor=client)
        ratio = median_ratio(
            benchmark,
            lambda: 1 / boardsim.simulate("azul", games=games, executor=client).seconds,
            lambda: 1 / boardsim.simulate("azul", games=games).seconds,
            rounds=3,
        )
    report(
        HEADINGS, "A run of 8 s on a local cluster against threads", f"{ratio:.2f}", "0.85 or more"
    )


@pytest.mark.parametrize("millions", [10, 100])
def test_memory_with_rows(benchmark, report, tmp_path, millions):
    arguments = f"simulate azul --games {millions}M --per-game --store".split()
    peak = benchmark.pedantic(peak_memory, (*arguments, str(tmp_path)))
    shutil.rmtree(tmp_path)
    report(
        HEADINGS, f"Peak memory of {millions} million games with `--per-game`", peak, "under 500 MB"
    )
