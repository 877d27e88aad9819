"""The games from which the expert's evaluation is fitted."""

import random
from dataclasses import dataclass, fields, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from boardsim import _core
from boardsim.agents.specs import parse_spec
from boardsim.agents.weights import Weights
from boardsim.model.game import Game
from boardsim.play.loop import play_on

# No match or benchmark uses this seed, so none is played on the deals of the fitting.
SEED = 2**63


@dataclass
class Positions:
    """Each seat's views of a game are one chain of rows, whose last is the game's end."""

    features: NDArray[Any]
    buckets: NDArray[Any]
    units: NDArray[Any]
    worth: NDArray[Any]
    played_well: NDArray[Any]
    """Whether no action explored on the way to the next row."""
    steps_to_end: NDArray[Any]

    @classmethod
    def join(cls, parts: list[Self]) -> Self:
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))

    def mean_score(self) -> float:
        return float((self.units * self.worth).sum(axis=1)[self.steps_to_end == 0].mean())


def play_games(game: Game, weights: Weights, nodes: int, slips: float, chunk: range) -> Positions:
    specs = [replace(parse_spec(f"expert:nodes={nodes}", game), weights=weights)]
    specs += [parse_spec(text, game) for text in ("greedy:noise=1", "random")]
    agents, rows = [game._native.make_agent(spec.spec(game)) for spec in specs], []
    for deal in chunk:
        for chain in _chains(game, deal, agents, slips):
            rows += [(view, well, len(chain) - 1 - n) for n, (view, well) in enumerate(chain)]
    views, played_well, steps_to_end = zip(*rows, strict=True)
    points, worth = (
        np.array([view[key] for view in views], np.float32) for key in ("points", "worth")
    )
    return Positions(
        np.array([view["features"] for view in views], np.int16),
        np.array([view["bucket"][0] for view in views], np.int8),
        points * 16 / np.maximum(worth, 1),
        worth / 16,
        np.array(played_well),
        np.array(steps_to_end, np.int16),
    )


def _chains(
    game: Game, deal: int, agents: list[_core.Agent], slips: float
) -> list[list[list[Any]]]:
    """For each seat, a list of [view, played well]. The agents are the expert and two explorers."""
    state = game._start(SEED, deal, "scalar")
    stream, dice = _core.Stream.for_seat(SEED, deal, 0), random.Random(deal)
    chains: list[list[list[Any]]] = [[] for _ in range(game.players)]

    def look() -> None:
        for seat, chain in enumerate(chains):
            view = state._inner.training_view(seat)
            if state.is_over or (view["bucket"][0] >= 0 and (not chain or view != chain[-1][0])):
                chain.append([view, True])

    def choose() -> int:
        roll = dice.random()
        for chain in chains if roll < slips else ():
            chain[-1][1] = False
        return agents[(roll < slips) + (roll < slips / 3)].choose(state._inner, stream, 0)

    look()
    for _ in play_on(state, choose):
        look()
    return chains
