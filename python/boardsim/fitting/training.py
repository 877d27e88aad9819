"""Fits a built-in game's weights. Each generation plays with what the earlier ones have learned.

The core plays, and the core learns, so every CPU fits the same weights.
"""

from collections.abc import Callable

from boardsim import _core
from boardsim.agents.weights import Weights, native_weights
from boardsim.fitting.self_play import SelfPlay
from boardsim.fitting.stopped import FitStopped
from boardsim.model.definition import Plan
from boardsim.model.game import Game


def train(
    game: Game, plan: Plan, seed: int, threads: int, on_played: Callable[[int], None]
) -> Weights:
    training, is_general = game._training, plan.is_general and not game.changed_rules
    assert training
    games = SelfPlay(game, training, seed, threads, is_general, on_played)
    start = _core.Weights({}) if plan.starts_anew else native_weights(game, None)
    trainers = {
        for_policy: _core.Trainer(game._native, start, seed, for_policy)
        for for_policy in ([False, True] if training.policy_table else [False])
    }

    def weights() -> Weights:
        return Weights.from_native([each.weights() for each in trainers.values()], game, is_general)

    learned, played, earlier = weights(), 0, None
    try:
        for generation in plan.generations:
            trainer, examples = trainers[generation.for_policy], games.play(generation, learned)
            if not generation.for_policy:
                # Games cost more to play than to learn from, so each is learned twice.
                if earlier:
                    trainer.learn(earlier, generation.rate, training.trust)
                earlier = examples
            trainer.learn(examples, generation.rate, training.trust)
            learned, played = weights(), played + generation.chunks * generation.chunk
    except KeyboardInterrupt:
        if played:
            raise FitStopped(learned, played) from None
        raise
    return learned
