"""Fits a built-in game's weights. Each generation plays with what the earlier ones have learned.

The core plays, and the core learns, so every CPU fits the same weights.
"""

from collections.abc import Callable

from boardsim import _core
from boardsim.agents.own_weights import Arrays
from boardsim.agents.weights import NETWORKS, Weights, arrays_of, native_weights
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
    subjects = ["networks", *(["policy"] if training.policy_table else [])]
    subjects += ["skilled"] if plan.fits_skilled_apart else []
    trainers = {
        each: _core.Trainer(game._native, start, seed, each == "policy") for each in subjects
    }

    def weights() -> Weights:
        arrays = Arrays()
        for subject, trainer in trainers.items():
            own = arrays_of(trainer.weights())
            arrays |= (
                {name: own[name] for name in NETWORKS["value-1"]} if subject == "skilled" else own
            )
        return Weights.from_arrays(arrays, game, is_general)

    learned, played, earlier = weights(), 0, dict[str, _core.Examples]()
    try:
        for generation in plan.generations:
            subject = generation.agent if generation.agent in trainers else "networks"
            subject = "policy" if generation.for_policy else subject
            trainer, examples = trainers[subject], games.play(generation, learned)
            if not generation.for_policy:
                # Games cost more to play than to learn from, so each is learned twice.
                if subject in earlier:
                    trainer.learn(earlier[subject], generation.rate, training.trust)
                earlier[subject] = examples
            trainer.learn(examples, generation.rate, training.trust)
            learned, played = weights(), played + generation.chunks * generation.chunk
    except KeyboardInterrupt:
        if played:
            raise FitStopped(learned, played) from None
        raise
    return learned
