"""Finds promising points among several rules at once, with Optuna."""

from collections.abc import Callable
from typing import Any

from boardsim.experiment.grids import Point
from boardsim.support.extras import import_extra

TRIALS = 60
FINALISTS = 8


def propose(
    values: dict[str, list[Any]], seed: int, miss_at: Callable[[Point], float]
) -> list[Point]:
    """The best points of a search, which are then raced like the values of one rule."""
    optuna = import_extra("optuna", "optuna", "tuning several rules at once")
    tried: dict[tuple[int, ...], float] = {}

    def point_at(places: tuple[int, ...]) -> Point:
        return {key: values[key][place] for key, place in zip(values, places, strict=True)}

    def objective(trial: Any) -> float:
        places = tuple(trial.suggest_int(key, 0, len(listed) - 1) for key, listed in values.items())
        if places not in tried:
            tried[places] = miss_at(point_at(places))
        return tried[places]

    verbosity = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    try:
        sampler = optuna.samplers.TPESampler(seed=seed % 2**32)
        optuna.create_study(sampler=sampler).optimize(objective, TRIALS)
    finally:
        optuna.logging.set_verbosity(verbosity)
    return [point_at(places) for places in sorted(tried, key=tried.__getitem__)[:FINALISTS]]
