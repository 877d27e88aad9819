"""Steps a second from Python: many games in one call, and one game at a time."""

import random
import statistics
import time

import numpy as np
import pyspiel
import pytest

import boardsim
from bench.test_costs import HEADINGS, median_ratio
from boardsim.envs import VectorEnv
from boardsim.games.registry import GAMES

SIZE = 4096
STEPS = 200
LOOPS = 3000


@pytest.mark.parametrize("game", GAMES)
def test_vector_env(benchmark, report, game):
    """The random actions are chosen beforehand, so only the environment is timed."""
    env, rng, script = VectorEnv(game, SIZE, threads=1), np.random.default_rng(0), []
    step = env.reset()
    for _ in range(STEPS):
        script.append(
            np.argmax(step.masks * rng.integers(1, 2**15, step.masks.shape, np.int16), axis=1)
        )
        step = env.step(script[-1])
    rates = []

    def replay():
        env.reset()
        began = time.perf_counter()
        for actions in script:
            env.step(actions)
        rates.append(SIZE * STEPS / (time.perf_counter() - began))

    benchmark.pedantic(replay, rounds=7)
    found = f"{statistics.median(rates) / 1e6:.1f} million"
    report(
        HEADINGS,
        f"`VectorEnv` steps a second on one core, {game}",
        found,
        "5 million" * (game == "azul"),
    )


def own_loop(game):
    draw, steps, began = random.Random(0).random, 0, time.perf_counter()
    for seed in range(LOOPS):
        state = game.new_state(seed)
        while not state.is_over:
            legal = state.legal_actions()
            state.apply(legal[int(draw() * len(legal))])
            steps += 1
    return steps / (time.perf_counter() - began)


def mancala_loop(game):
    draw, steps, began = random.Random(0).random, 0, time.perf_counter()
    for _ in range(LOOPS):
        state = game.new_initial_state()
        while not state.is_terminal():
            legal = state.legal_actions()
            state.apply_action(legal[int(draw() * len(legal))])
            steps += 1
    return steps / (time.perf_counter() - began)


@pytest.mark.parametrize("name", GAMES)
def test_one_state(benchmark, report, name):
    game, mancala = boardsim.game(name), pyspiel.load_game("mancala")
    ratio = median_ratio(benchmark, lambda: own_loop(game), lambda: mancala_loop(mancala))
    report(
        HEADINGS,
        f"A Python loop over {name} against one over OpenSpiel's mancala",
        f"{ratio:.2f}",
        "1.5 or more",
    )


def test_batched(benchmark, report):
    """A network of 64 hidden units, against `greedy`."""
    game, rng = boardsim.game("azul"), np.random.default_rng(0)
    sizes = (len(game.new_state().observation()), 64), (64, game.num_actions)
    first, second = (rng.normal(size=size).astype(np.float32) for size in sizes)

    def policy(observations, masks):
        hidden = np.maximum(observations.astype(np.float32) @ first, 0)
        return np.where(masks, hidden @ second, -np.inf).argmax(axis=-1)

    def rate(agent, games):
        return games / boardsim.simulate(game, games=games, agents=[agent, "greedy"]).seconds

    ratio = median_ratio(
        benchmark,
        lambda: rate(boardsim.batched(policy), 10_000),
        lambda: rate(lambda state, _: policy(state.observation(), state.action_mask()), 1000),
    )
    report(HEADINGS, "A small network `batched`, against move by move", f"{ratio:.1f}", "5 or more")
