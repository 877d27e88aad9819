"""Plays a batch of games."""

from collections.abc import Sequence
from typing import Any

from boardsim.agents.seating import AgentLike, seat_agents
from boardsim.arguments import check_seed, count
from boardsim.errors import Interrupted
from boardsim.games.game import Game, as_game
from boardsim.games.state import State
from boardsim.runs.arm import make_arm
from boardsim.runs.batch import Progress, check_progress, check_threads, play_batch
from boardsim.runs.result import Result, summarize

DEFAULT_GAMES = 100_000


def simulate(
    game: Game | str,
    *,
    games: int | float | str = DEFAULT_GAMES,
    agents: AgentLike | Sequence[AgentLike] = "random",
    seed: int = 0,
    engine: str = "auto",
    threads: int | None = None,
    start: State | dict[str, Any] | None = None,
    per_game: bool = False,
    progress: Progress | None = None,
) -> Result:
    """Play `games` games, and return their totals.

    Args:
        game: From `boardsim.game`, or the name of a game for two players by its standard rules.
        agents: One agent for every seat, or one each: specs, or callables `(state, rng)`.
        engine: `reference`, `scalar`, `simd`, or `auto` for the fastest that serves.
        threads: By default, the cores that the process may use. Python agents get one.
        start: A position to play from. What is hidden in it is drawn again for each game.
        per_game: Whether to keep a row for each game, in `Result.columns`.
        progress: Is called now and then with the games finished and the games in all.

    Ctrl-C raises `boardsim.Interrupted`, which holds the result of the games that had finished.

    >>> simulate("azul", games=1000, seed=1).games
    1000
    """
    game, games, seed = as_game(game), count("games", games), check_seed(seed)
    threads = check_threads(threads)
    check_progress(progress)
    arm = make_arm(game, seat_agents(game, agents), engine, start)
    rows = None
    if per_game:
        from boardsim.runs.rows import Rows

        rows = [Rows(game, games)]
    played = play_batch([arm], seed, range(games), threads, progress, rows)
    finished = played.tallies[0].games
    if finished == 0:
        raise Interrupted(None)
    result = summarize(arm, seed, played, rows[0].columns(0, finished) if rows else None)
    if played.interrupted:
        raise Interrupted(result)
    return result
