"""A long differential run: every engine plays the same games, under drawn rules and editions.

python -m tests.soak --games 1000000 --seed 0
"""

import argparse
import functools
import math
import os
import time
from concurrent.futures import ProcessPoolExecutor

import hypothesis
from hypothesis import strategies as st

import boardsim
from boardsim import _core
from tests.azul.drawn_rules import azul_games, none, walls
from tests.kit.support import NAMES, example
from tests.pergola.drawn_rules import games_for_the_kernel, pergola_games
from tests.support import assert_same_games, play_in_step, rows

# Few rule sets from the whole ranges suit the kernels, so half are drawn for them.
DRAWN = {
    "azul": azul_games()
    | azul_games(wall=walls(has_blanks=False), doubled_spaces=none, shape_bonuses=none),
    "pergola": pergola_games() | games_for_the_kernel().map(lambda drawn: drawn[0]),
}
RULE_SETS_PER_TASK = 50
RANDOM_GAMES = 94
GREEDY_GAMES = 5
KERNEL_GAMES = {"random": 2000, "greedy": 1000, "greedy:noise=0.2": 500, "skilled": 200}


def check(game, seed):
    """Returns the number of games compared."""
    play_in_step(game, seed)
    greedy = ["greedy:noise=0.2", "greedy", "random", "greedy"][: game.players]
    for agents, games in (("random", RANDOM_GAMES), (greedy, GREEDY_GAMES)):
        asked = {"agents": agents, "games": games, "seed": seed, "threads": 1}
        expected = rows(game, engine="reference", **asked)
        assert_same_games(rows(game, engine="scalar", **asked), expected)
        for level in _core.cpu_levels():
            os.environ["BOARDSIM_CPU"] = level
            assert_same_games(
                rows(boardsim.game(game.name, game.players, game.rules), **asked), expected
            )
    return 1 + RANDOM_GAMES + GREEDY_GAMES + check_kernel(game, seed)


def check_kernel(game, seed):
    """The reference is too slow for many games, and has no `skilled`."""
    compared = 0
    for agent, games in KERNEL_GAMES.items():
        asked = {"agents": agent, "games": games, "seed": seed, "threads": 1}
        if boardsim.simulate(game, **asked | {"games": 1}).engine != "simd":
            continue
        expected, compared = rows(game, engine="scalar", **asked), compared + games
        for level in _core.cpu_levels():
            os.environ["BOARDSIM_CPU"] = level
            same = boardsim.game(game.name, game.players, game.rules)
            assert_same_games(rows(same, engine="simd", **asked), expected)
    return compared


def task(name, seed):
    compared = {}

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=RULE_SETS_PER_TASK,
        deadline=None,
        database=None,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(DRAWN[name], st.integers(0, 2**32))
    def compare(game, drawn):
        compared[game] = check(game, (seed << 32) + drawn)

    compare()
    return compared


def check_example(name, games, seed):
    """Compiled against interpreted, at each number of players."""
    counts = example(name)._kind.player_counts
    for players in counts:
        for agents, share in (("random", 0.95), ("greedy", 0.05)):
            asked = {
                "agents": agents,
                "games": math.ceil(games * share / len(counts)),
                "seed": seed,
            }
            game = example(name, players)
            assert_same_games(*(rows(game, engine=e, **asked) for e in ("scalar", "reference")))
    return f"{name}: {games:,} games agree"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--games", type=int, default=1_000_000, help="at least so many of each game"
    )
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for name in DRAWN:
            began, games, rule_sets, seed = time.monotonic(), 0, set(), given.seed << 16
            while games < given.games:
                seeds = range(seed, seed := seed + 2 * os.cpu_count())
                for compared in pool.map(task, [name] * len(seeds), seeds):
                    games += sum(compared.values())
                    rule_sets |= compared.keys()
            seconds = time.monotonic() - began
            print(
                f"{name}: {games:,} games agree, {len(rule_sets):,} rule sets, {seconds:.0f} s",
                flush=True,
            )
        compare = functools.partial(check_example, games=given.games // 500 + 1, seed=given.seed)
        for line in pool.map(compare, NAMES):
            print(line, flush=True)


if __name__ == "__main__":
    main()
