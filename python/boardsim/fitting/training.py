"""Fits a built-in game's weights. Each generation plays with what the earlier ones have learned.

The games depend only on the weights. The learning uses floating point, so another CPU or NumPy may
give slightly different weights.
"""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

from boardsim.agents.weights import Weights, arrays_for
from boardsim.fitting.network import Network
from boardsim.fitting.policy import Policy
from boardsim.fitting.positions import Positions
from boardsim.fitting.self_play import Examples, SelfPlay
from boardsim.fitting.stopped import FitStopped
from boardsim.fitting.targets import targets_of
from boardsim.model.definition import Generation, Plan
from boardsim.model.game import Game


def train(
    game: Game, plan: Plan, seed: int, threads: int, on_played: Callable[[int], None]
) -> Weights:
    """A plan that starts anew fits the standard rules over the game's mix of tables."""
    training, is_general = game._training, plan.starts_anew and not game.changed_rules
    assert training
    games = SelfPlay(game, training, seed, threads, is_general, on_played)
    networks = [Network(prefix, *sizes) for prefix, sizes in games.shapes()]
    policy = Policy(games.policy_size()) if training.policy_table else None
    learners: list[Any] = [*networks, *([policy] if policy else [])]
    if not plan.starts_anew:
        for learner in learners:
            learner.load(arrays_for(game))

    def weights() -> Weights:
        arrays = {name: own for learner in learners for name, own in learner.arrays().items()}
        return Weights.from_arrays(arrays, game, is_general)

    def learn(generation: Generation, chunks: Iterator[Examples]) -> None:
        if policy and generation.for_policy:
            for chunk in chunks:
                policy.train(chunk, generation.rate)
            return
        kept.append(Positions.join([*map(Positions.of, chunks)]))
        positions = Positions.join([*kept])
        for number in range(plan.passes):
            # The largest network judges best, so all learn from its targets.
            targets = targets_of(positions, networks[-1].predict(positions), training.trust)
            for network in networks:
                network.train(positions, targets, generation.rate / 3**number)

    kept: deque[Positions] = deque(maxlen=plan.generations_kept)
    learned, played = weights(), 0
    try:
        for generation in plan.generations:
            learn(generation, games.play(generation, learned))
            learned, played = weights(), played + generation.chunks * generation.chunk
    except KeyboardInterrupt:
        if played:
            raise FitStopped(learned, played) from None
        raise
    return learned
