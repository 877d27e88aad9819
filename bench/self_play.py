"""The games from which the expert's evaluation is fitted."""

import random
from collections.abc import Callable
from dataclasses import dataclass, fields, replace

import numpy as np

import boardsim
from boardsim import _core
from boardsim.agents.native import parse_spec

# No match or benchmark uses this seed, so none is played on the deals of the fitting.
SEED = 2**63


@dataclass
class Plan:
    generations: list[tuple[int, int, float]]
    """Games, nodes for each move, and the learning rate."""
    slips: float
    """The share of actions that explore, so that the network also sees worse positions."""
    table: Callable[[int], tuple[int, dict]]
    """The players and the rules of a task, by its number."""


def azul_table(task):
    players = (2, 2, 3, 2, 2, 4, 2, 2)[task % 8]
    return players, {"wall": "gray"} if task % 9 == 8 else {}


def pergola_table(task):
    players = (2, 2, 3, 2, 2, 4, 2, 1)[task % 8]
    return players, {"edition_seed": SEED + task} if task % 3 else {}


PLANS = {
    "azul": Plan(
        [(2000, 1, 3e-3)] * 4
        + [(4000, 300, 3e-3)] * 4
        + [(6000, 400, 1.5e-3)] * 2
        + [(6000, 400, 5e-4)] * 2,
        0.07,
        azul_table,
    ),
    "pergola": Plan(
        [(2000, 1, 3e-3)] * 5 + [(5000, 1, 2e-3)] * 4 + [(8000, 1, 7e-4)] * 4, 0.02, pergola_table
    ),
}


@dataclass
class Positions:
    """Each seat's views of a game are one chain of rows, whose last is the game's end."""

    features: np.ndarray
    buckets: np.ndarray
    units: np.ndarray
    worth: np.ndarray
    played_well: np.ndarray
    """Whether no action explored on the way to the next row."""
    steps_to_end: np.ndarray

    @classmethod
    def join(cls, parts):
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))

    def final_scores(self):
        return (self.units * self.worth).sum(axis=1)[self.steps_to_end == 0]


def shape_of(name):
    return boardsim.game(name).new_state()._inner.training_view(0)["shape"]


def play_games(name, changes, weights, nodes, first_deal, games):
    players, rules = PLANS[name].table(first_deal // games)
    game = boardsim.game(name, 2 if changes else players, **(changes or rules))
    specs = [replace(parse_spec(f"expert:nodes={nodes}", game), weights=weights)]
    specs += [parse_spec(text, game) for text in ("greedy:noise=1", "random")]
    expert, *explorers = (game._native.make_agent(spec.spec(game)) for spec in specs)
    rows = []
    for deal in range(first_deal, first_deal + games):
        for chain in _chains(game, deal, expert, explorers, PLANS[name].slips):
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


def _chains(game, deal, expert, explorers, slips):
    """For each seat, a list of [view, played well]."""
    state = game._native.new_state(_core.Stream.for_chance(SEED, deal))
    stream, dice = _core.Stream.for_seat(SEED, deal, 0, 0), random.Random(deal)
    chains = [[] for _ in range(game.players)]
    while True:
        for seat, chain in enumerate(chains):
            view = state.training_view(seat)
            is_new = not chain or view != chain[-1][0]
            if state.is_over or (view["bucket"][0] >= 0 and is_new):
                chain.append([view, True])
        if state.is_over:
            return chains
        if state.awaits_chance:
            state.settle_chance()
        elif (roll := dice.random()) < slips:
            state.try_apply(explorers[roll < slips / 3].choose(state, stream))
            for chain in chains:
                chain[-1][1] = False
        else:
            state.try_apply(expert.choose(state, stream))
