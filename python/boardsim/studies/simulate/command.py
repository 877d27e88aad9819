"""Plays games in one setup."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from boardsim.agents.seating import Agents, seat_agents
from boardsim.experiment.fitter import Fitter, notes_on_fit
from boardsim.games.registry import GameLike, as_game
from boardsim.play.jobs import Job
from boardsim.play.runner import ExecutorLike, Progress, StorePath, open_runner
from boardsim.play.setups import Probe, Start, make_setup
from boardsim.play.tables import feature_columns
from boardsim.records.writer import records_file
from boardsim.report.tidy import arrow
from boardsim.store.folder import SIMULATION
from boardsim.store.manifest import Run
from boardsim.store.outputs import plan_output
from boardsim.studies.simulate.result import Result, summarize
from boardsim.support.arguments import check_path, check_room, check_seed, count
from boardsim.support.checksums import fingerprint
from boardsim.support.errors import Interrupted, require
from boardsim.support.files import followed
from boardsim.support.inputs import require_apart, tracking

DEFAULT_GAMES = 100_000


def simulate(
    game: GameLike,
    *,
    games: int | float | str = DEFAULT_GAMES,
    agents: Agents = "random",
    seed: int = 0,
    engine: str = "auto",
    threads: int | None = None,
    start: Start = None,
    per_game: bool = False,
    records: str | os.PathLike[str] | None = None,
    store: StorePath = None,
    executor: ExecutorLike = None,
    progress: Progress | None = None,
) -> Result:
    """Play `games` games, and return what they come to.

    Args:
        game: From `boardsim.game`, or the name of a game for two players by its standard rules.
        agents: One agent for every seat, or one each: specs, callables `(state, rng)`, or what
            `batched` returns.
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

    >>> import boardsim
    >>> boardsim.simulate("azul", games=1000, seed=1).games
    1000
    """
    game, games, seed = as_game(game), count("games", games), check_seed(seed)
    per_game, path = bool(per_game), None if records is None else check_path("records", records)
    require(str(path) != "-", "records should be a file; for standard output, give /dev/stdout")
    if path and store is not None:
        is_inside = followed(path).is_relative_to(followed(check_path("store", store)))
        require(not is_inside, "the records file should be outside the store")
    with tracking():
        seated = seat_agents(game, agents)
        if path:
            require_apart(path, game._files)
            plan_output(path, None if store is None else Path(store))
    in_memory, in_files = per_game and store is None, per_game and store is not None
    probe: Probe = "log" if path else "features" if in_files else "nothing"
    setup = make_setup(game, seated, engine, start, probe)
    if in_memory:
        row_bytes = 56 + 4 * game.players * len(game.score_parts)
        check_room(f"a row for each of {games:,} games", games * row_bytes)
    elif in_files:
        arrow()
    wanted = {"rows": in_memory, "parquet": in_files, "jsonl": path}
    keeps = [kind for kind in wanted if wanted[kind]]
    options: dict[str, object] = {
        "start": setup.position,
        "per_game": per_game,
        "records": bool(path),
    }
    if in_files and (unusual := [name for name in feature_columns(game) if " " in name]):
        options["set of columns fingerprint"] = fingerprint(unusual)  # Version 0.2 merged these.
    run = Run("simulate", game, seated, seed, games, options, setup.engine)
    with (
        records_file(path) as write,
        open_runner(run, threads, store, executor, progress) as runner,
    ):
        setup = replace(setup, agents=Fitter(runner, "standard").fitted(game, seated))
        with suppress(KeyboardInterrupt):
            runner.play({"": Job([setup], range(games), keeps=keeps)}, None, write_records=write)
        if not runner.sums:
            raise Interrupted(None)
        result = replace(summarize(runner.sums[""]), seconds=runner.seconds())
        result.notes.extend(notes_on_fit(game, seated))
        if runner.store and in_files:
            chunks = [
                each for each in runner.store.chunks()[SIMULATION] if each.stop <= result.games
            ]
            result = replace(result, _files=runner.store.row_files(chunks))
    if result.partial:
        raise Interrupted(result)
    return result
