"""Fits the expert's evaluation by self-play.

Each generation plays games with the last one's weights, and then learns, by TD(lambda), how many
more units of each source of points a player will get. The games depend only on the weights. The
fitting uses floating point, so another CPU or NumPy may give a slightly different file.
"""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from boardsim.agents.weights import Weights
from boardsim.fitting.network import Array, Network
from boardsim.fitting.self_play import Positions, play_games
from boardsim.games.registry import vary
from boardsim.model.game import Game
from boardsim.support.errors import InputError

LAMBDA = 0.7
GAMES_PER_CHUNK = 250
GENERATIONS_KEPT = 3


def lambda_returns(network: Network, positions: Positions) -> tuple[Array, Array]:
    """The targets, and which positions have one."""
    predicted = network.predict(positions.features, positions.buckets)
    targets = predicted.copy()
    # All chains are walked back from their ends at once.
    for distance in range(1, positions.steps_to_end.max() + 1):
        rows = np.flatnonzero((positions.steps_to_end == distance) & positions.played_well)
        later = (1 - LAMBDA) * predicted[rows + 1] + LAMBDA * targets[rows + 1]
        targets[rows] = positions.units[rows + 1] - positions.units[rows] + later
    return targets, positions.played_well & (positions.steps_to_end > 0)


def fit(
    game: Game, start: Weights | None = None, generations: int = 0
) -> Iterator[tuple[Weights, str]]:
    """After each generation, yield the weights and a line on how it went.

    Standard rules are fitted over the game's mix of tables, and changed ones as they are.
    `generations` plays only the last so many of the game's plan.
    """
    if (plan := game._training) is None:
        raise InputError(f"the expert of {game.title} has no fitted evaluation")
    network = Network(*game.new_state()._inner.training_view(0)["shape"])
    if start:
        network.load(start)
    kept: list[Positions] = []
    played = 0
    with ProcessPoolExecutor() as pool:
        for games, nodes, rate in plan.generations[-generations:]:
            play, tasks = partial(play_games, weights=network.weights(), nodes=nodes), []
            for number in range(played, played := played + games // GAMES_PER_CHUNK):
                table = game if game.changed_rules else vary(game, plan.table(number))
                chunk = range(number * GAMES_PER_CHUNK, (number + 1) * GAMES_PER_CHUNK)
                tasks.append(pool.submit(play, table, slips=plan.slips, chunk=chunk))
            kept = [*kept, Positions.join([task.result() for task in tasks])][-GENERATIONS_KEPT:]
            positions = Positions.join(kept)
            for epoch_rate in (rate, rate / 3):
                targets, usable = lambda_returns(network, positions)
                error = network.train(positions, targets, np.flatnonzero(usable), epoch_rate)
            yield (
                network.weights(),
                f"mean score {kept[-1].mean_score():.1f}, error {error:.2f} points",
            )
