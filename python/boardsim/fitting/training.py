"""Fits the weights by self-play. Each generation plays with what the earlier ones have learned.

The games depend only on the weights. The learning uses floating point, so another CPU or NumPy may
give slightly different weights.
"""

from collections.abc import Callable
from typing import Any

from boardsim.agents.weights import Weights, arrays_for
from boardsim.fitting.network import Network
from boardsim.fitting.own_network import OwnNetwork
from boardsim.fitting.policy import Policy
from boardsim.fitting.positions import Positions
from boardsim.fitting.self_play import SelfPlay
from boardsim.fitting.targets import targets_of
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
    is_general = plan.starts_anew and not (game.changed_rules or game._source)
    games = SelfPlay(game, training, seed, threads, is_general, on_played)
    networks: list[Network] | list[OwnNetwork]
    if game._source:
        networks = [OwnNetwork(game)]
    else:
        networks = [Network(prefix, *sizes) for prefix, sizes in games.shapes()]
    policy = Policy(games.policy_size()) if training.policy_table else None
    learners: list[Any] = [*networks, *([policy] if policy else [])]
    if not plan.starts_anew:
        for learner in learners:
            learner.load(arrays_for(game))

    def weights() -> Weights:
        arrays = {name: own for learner in learners for name, own in learner.arrays().items()}
        return Weights.from_arrays(arrays, game, is_general)

    kept: list[Positions] = []
    for generation in plan.generations:
        chunks = games.play(generation, weights())
        if policy and generation.for_policy:
            for chunk in chunks:
                policy.train(chunk, generation.rate)
            continue
        kept = [*kept, Positions.join([*map(Positions.of, chunks)])][-plan.generations_kept :]
        positions = Positions.join(kept)
        for number in range(plan.passes):
            # The largest network judges best, so all learn from its targets.
            targets = targets_of(positions, networks[-1].predict(positions), training.trust)
            for network in networks:
                network.train(positions, targets, generation.rate / 3**number)
    return weights()
