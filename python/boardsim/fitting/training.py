"""Fits the weights by self-play: first the evaluation, and then the policy, if the game has one.

The games depend only on the weights. The learning uses floating point, so another CPU or NumPy may
give slightly different weights.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from boardsim.agents.weights import Weights, arrays_for
from boardsim.fitting.adam import Array
from boardsim.fitting.network import Network
from boardsim.fitting.policy import Policy
from boardsim.fitting.positions import Positions
from boardsim.fitting.self_play import SelfPlay
from boardsim.model.definition import Plan, Training
from boardsim.model.game import Game


def train(
    game: Game,
    training: Training,
    plan: Plan,
    seed: int,
    threads: int,
    on_played: Callable[[int], None],
) -> Weights:
    """A plan that starts anew fits the standard rules over the game's mix of tables."""
    is_general = plan.starts_anew and not game.changed_rules
    start = {} if plan.starts_anew else arrays_for(game)
    as_weights = partial(Weights.from_arrays, game=game, is_general=is_general)
    table = training.table if is_general else None
    games = SelfPlay(game, seed, threads, training.slips, False, table, on_played)

    network = Network(*games.shape())
    if start:
        network.load(start["inputs"], start["outputs"])
    _fit_evaluation(network, games, plan, as_weights)
    if not plan.policy:
        return as_weights(network.arrays())

    table = training.policy_table if is_general else None
    lessons = replace(games, for_policy=True, table=table)
    policy = Policy(np.array(start["policy"]) if start else np.zeros(lessons.shape()))
    fit_policy(policy, lessons, plan, as_weights(network.arrays()))
    return as_weights(network.arrays() | policy.arrays())


def _fit_evaluation(
    network: Network, games: SelfPlay, plan: Plan, as_weights: Callable[[dict[str, Array]], Weights]
) -> None:
    """Each generation plays with the last one's weights."""
    kept: list[Positions] = []
    for generation in plan.evaluation:
        chunks = games.play(generation, as_weights(network.arrays()))
        kept = [*kept, Positions.join([*map(Positions.of, chunks)])][-plan.generations_kept :]
        positions = Positions.join(kept)
        for number in range(plan.passes):
            network.train(positions, generation.rate / 3**number)


def fit_policy(policy: Policy, lessons: SelfPlay, plan: Plan, weights: Weights) -> None:
    """The teacher does not use the policy, so each chunk is learned while others are played."""
    for generation in plan.policy:
        for chunk in lessons.play(generation, weights):
            policy.train(chunk, generation.rate)
