"""Helpers for the tests of all games."""

import random

import numpy as np

import boardsim
from boardsim.games.registry import GAMES, find_definition

TABLES = [(name, players) for name in GAMES for players in find_definition(name).player_counts]


def pick_any(state, rng):
    return rng.choice(state.legal_actions())


def walk(state, seed=0, policy=pick_any):
    """Yield the state before each action, and once more at the end."""
    rng = random.Random(seed)
    while not state.is_over:
        yield state
        state.apply(policy(state, rng))
    yield state


def play_out(state, seed=0, policy=pick_any):
    *_, last = walk(state, seed, policy)
    return last


def course(state, policy=pick_any):
    """Every position from here on. The last alone may be the same whatever chance does."""
    return [each.to_dict() for each in walk(state, policy=policy)]


def after_actions(game, actions, seed=0, engine="auto"):
    """A short game stops before its last action, so that there is still a choice."""
    state = game.new_state(seed, engine=engine)
    rng = random.Random(seed)
    for _ in range(actions):
        later = state.copy()
        later.apply(pick_any(state, rng))
        if later.is_over:
            break
        state = later
    return state


def observe(state):
    return {
        "position": state.to_dict(),
        "legal": state.legal_actions(),
        "player": state.player,
        "round": state.round,
        "parts": state.score_parts,
        "winners": state.winners,
        "ending": (state.is_over, state.cut_short),
        "hidden": state._inner.hidden(),
    }


def play_in_step(game, seed, policy=pick_any):
    """Play one game on both engines, which must agree after every action.

    Returns the final state and the names of the actions.
    """
    scalar, reference = (game.new_state(seed, engine=e) for e in ("scalar", "reference"))
    rng, names = random.Random(seed), []
    while True:
        assert observe(scalar) == observe(reference), f"after {names}"
        if scalar.is_over:
            return scalar, names
        action = policy(scalar, rng)
        names.append(game.action_name(action))
        scalar.apply(action)
        reference.apply(action)


def assert_same_games(first, second):
    assert first.columns.keys() == second.columns.keys()
    for name, column in first.columns.items():
        np.testing.assert_array_equal(column, second.columns[name], err_msg=name, strict=True)
    assert totals(first) == totals(second)


def totals(result):
    """All that must not depend on how the games were played."""
    ignored = ("engine", "threads", "seconds", "cpu", "partial", "agents")
    return {key: value for key, value in result.to_dict().items() if key not in ignored}


def rows(game, **arguments):
    return boardsim.simulate(game, per_game=True, **arguments)
