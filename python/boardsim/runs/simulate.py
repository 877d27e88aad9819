"""Plays a batch of games."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from boardsim import _core
from boardsim.agents.seating import AgentLike, seat_agents
from boardsim.arguments import check_path, check_seed, count
from boardsim.errors import Interrupted, require
from boardsim.games.game import Game, as_game
from boardsim.games.state import State
from boardsim.rules.files import followed
from boardsim.runs.arm import make_arm
from boardsim.runs.batch import Progress, check_progress
from boardsim.runs.folder import SIMULATION
from boardsim.runs.jobs import Done, Job
from boardsim.runs.manifest import Run
from boardsim.runs.record_stream import streaming_records
from boardsim.runs.result import Result, summarize
from boardsim.runs.runner import ExecutorLike, Runner, StorePath, Venue, open_venue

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
    records: str | os.PathLike[str] | None = None,
    store: StorePath = None,
    executor: ExecutorLike = None,
    progress: Progress | None = None,
) -> Result:
    """Play `games` games, and return their totals.

    Args:
        game: From `boardsim.game`, or the name of a game for two players by its standard rules.
        agents: One agent for every seat, or one each: specs, or callables `(state, rng)`.
        engine: `reference`, `scalar`, `simd`, or `auto` for the fastest that serves.
        threads: By default, the cores that the process may use. Python agents get one.
        start: A position to play from. What is hidden in it is drawn again for each game.
        per_game: Whether to keep a row for each game, in `Result.columns`. With `store`, the
            rows go to Parquet files there, and are read only when asked for.
        records: A file for the record of every game.
        store: A folder that keeps the run. The same call again plays only what is missing.
        executor: A Dask client or scheduler's address, or a `concurrent.futures.Executor`.
        progress: Is called now and then with the games finished and the games in all.

    Ctrl-C raises `boardsim.Interrupted`, which holds the result of the games that had finished.

    >>> simulate("azul", games=1000, seed=1).games
    1000
    """
    game, games, seed = as_game(game), count("games", games), check_seed(seed)
    check_progress(progress)
    per_game, path = bool(per_game), None if records is None else check_path("records", records)
    require(str(path) != "-", "records should be a file; for standard output, give /dev/stdout")
    if path and store is not None:
        is_inside = followed(path).is_relative_to(followed(check_path("store", store)))
        require(not is_inside, "the records file should be outside the store")
    in_memory, in_files = per_game and store is None, per_game and store is not None
    probe = _core.Probe.FEATURES if in_files or path else _core.Probe.NOTHING
    arm = make_arm(game, seat_agents(game, agents), engine, start, probe)
    if per_game:
        from boardsim.runs import rows, tables

        rows.check_room_for(game, games) if in_memory else tables.arrow()
    job = Job(
        [arm],
        range(games),
        keeps_columns=in_memory,
        keeps_parquet=in_files,
        keeps_records=bool(path),
    )
    position = arm.start.to_dict() if arm.start else None
    options = {"start": position, "per_game": per_game, "records": bool(path)}
    run = Run("simulate", game, arm.agents, seed, games, options, arm.engine)
    with streaming_records(path) as write, open_venue(run, threads, store, executor) as venue:
        runner = Runner(seed, venue, progress, counts_games=True)
        try:
            runner.run({"": job}, write_records=write)
        except Interrupted:
            if not runner.results:
                stopped = runner.unfinished.get("")
                raise Interrupted(stopped and _result(stopped, seed, venue)) from None
        return _result(runner.results[""], seed, venue)


def _result(done: Done, seed: int, venue: Venue) -> Result:
    seconds = venue.seconds()
    result = summarize(done.job.arms[0], seed, done.played)
    files = []
    if venue.store and done.job.keeps_parquet:
        stretches = [r for r in venue.store.stretches()[SIMULATION] if r.stop <= result.games]
        files = [venue.store.file(SIMULATION, r, "parquet").resolve() for r in stretches]
    return replace(result, seconds=seconds, _columns=done.columns, _files=files)
