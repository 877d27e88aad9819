"""Fits the expert's evaluation by self-play, and writes the weight file.

    python -m bench.fit_expert azul python/boardsim/games/azul/expert.weights

Each generation plays games with the last one's weights, and then learns, by TD(lambda), how many
more units of each source of points a player will get. The games depend only on the weights. The
fitting uses floating point, so another CPU or NumPy may give a slightly different file.
"""

import argparse
import os
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # before NumPy loads; the matrices are too small to share

import numpy as np

from bench.fitting_network import Network
from bench.self_play import PLANS, Positions, play_games, shape_of
from boardsim.agents.weights import read_weights, write_weights
from boardsim.rules.changes import parse_settings

LAMBDA = 0.7
GAMES_PER_TASK = 250
GENERATIONS_KEPT = 3


def lambda_returns(network: Network, positions: Positions) -> tuple[np.ndarray, np.ndarray]:
    """The targets, and which positions have one."""
    predicted = network.predict(positions.features, positions.buckets)
    targets = predicted.copy()
    # All chains are walked back from their ends at once.
    for distance in range(1, positions.steps_to_end.max() + 1):
        rows = np.flatnonzero((positions.steps_to_end == distance) & positions.played_well)
        later = (1 - LAMBDA) * predicted[rows + 1] + LAMBDA * targets[rows + 1]
        targets[rows] = positions.units[rows + 1] - positions.units[rows] + later
    return targets, positions.played_well & (positions.steps_to_end > 0)


def fit(name: str, path: Path, changes: dict, start: Path | None, generations: int | None) -> None:
    network = Network(*shape_of(name))
    if start:
        network.load(read_weights(start))
    plan = PLANS[name].generations[-(generations or 0) :]
    kept, first_deal = [], 0
    with ProcessPoolExecutor() as pool:
        for number, (games, nodes, rate) in enumerate(plan, start=1):
            began, weights = time.monotonic(), network.weights()
            tasks = [
                pool.submit(play_games, name, changes, weights, nodes, deal, GAMES_PER_TASK)
                for deal in range(first_deal, first_deal + games, GAMES_PER_TASK)
            ]
            first_deal += games
            fresh = Positions.join([task.result() for task in tasks])
            kept = [*kept, fresh][-GENERATIONS_KEPT:]
            positions = Positions.join(kept)
            for epoch_rate in (rate, rate / 3):
                targets, usable = lambda_returns(network, positions)
                error = network.train(positions, targets, np.flatnonzero(usable), epoch_rate)
            write_weights(path, network.weights())
            print(
                f"generation {number}: mean score {fresh.final_scores().mean():.1f}, "
                f"{len(fresh.buckets) / len(fresh.final_scores()):.0f} positions a game, "
                f"error {error:.2f} points, {time.monotonic() - began:.0f} s",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=PLANS)
    parser.add_argument("file", type=Path)
    parser.add_argument("--set", action="append", default=[], help="fit for this changed rule")
    parser.add_argument("--start", type=Path, help="go on from these weights")
    parser.add_argument("--generations", type=int, help="play only the last so many of the plan")
    given = parser.parse_args()
    fit(given.game, given.file, parse_settings(given.set), given.start, given.generations)


if __name__ == "__main__":
    main()
