"""What a simulation found."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from boardsim import _core
from boardsim._core import WHOLE_WIN
from boardsim.agents.seating import notes_on
from boardsim.arguments import count
from boardsim.errors import require
from boardsim.extras import import_extra
from boardsim.runs.arm import Arm
from boardsim.runs.batch import Played
from boardsim.runs.records import record_game
from boardsim.stats import intervals
from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import Moments

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True, repr=False, eq=False)
class Result:
    """The totals of a batch of games. Lists have one entry per seat."""

    game: str
    players: int
    rules: dict[str, Any]
    """The rules that differ from the standard ones."""
    start: dict[str, Any] | None
    """The position that the games started from, if not the beginning."""
    agents: list[str]
    seed: int
    engine: str
    cpu: str
    """The build of the native core that was in use."""
    threads: int
    games: int
    partial: bool
    """Whether the batch was stopped. It then holds exactly its first `games` games."""
    wins: list[int]
    """Games won outright."""
    shared: int
    cut_short: int
    win_share: list[Estimate]
    """A win that k seats share counts as 1/k."""
    mean_score: list[float]
    score: list[Estimate]
    """The mean score with its interval."""
    mean_score_parts: list[dict[str, float]]
    score_counts: list[dict[int, int]]
    """How many games ended with each score."""
    mean_moves: float
    mean_rounds: float
    digest: str
    seconds: float
    notes: list[str]
    _arm: Arm
    _columns: "dict[str, NDArray[Any]] | None" = None
    _files: Sequence[Path] = ()
    """The Parquet files of a stored run."""
    _no_records: str | None = None
    """Why its games cannot be played again."""

    @cached_property
    def columns(self) -> "dict[str, NDArray[Any]]":
        """NumPy arrays with one row per game, if the simulation had `per_game=True`."""
        if self._files:
            from boardsim.runs.tables import read_columns

            return read_columns(self._arm.game, self._files)
        if self._columns is None:
            raise AttributeError("this result has no columns; simulate with per_game=True")
        return self._columns

    def to_arrow(self) -> Any:
        """The rows as a `pyarrow.Table`. Those of a stored run have the game's features too."""
        from boardsim.runs.tables import read_table, to_table

        if self._files:
            return read_table(self._files)
        require(self._columns is not None, "this result has no rows; simulate with per_game=True")
        return to_table(self._arm.game, self.columns)

    def to_pandas(self) -> Any:
        """The same rows as a `pandas.DataFrame`."""
        import_extra("pandas", "parquet", "a data frame")
        return self.to_arrow().to_pandas()

    def record(self, index: int) -> dict[str, Any]:
        """Play game `index` again, and return its record."""
        index = count("index", index, 0, self.games - 1)
        is_timed = any(getattr(agent, "ms", 0) for agent in self._arm.agents)
        obstacle = "an agent was limited by time" if is_timed else self._no_records
        require(not obstacle, f"game {index} cannot be played again: {obstacle}")
        return record_game(self._arm, self.seed, index)

    def to_dict(self) -> dict[str, Any]:
        """What `boardsim simulate --json` prints."""
        return {f.name: getattr(self, f.name) for f in fields(self) if not f.name.startswith("_")}

    def _repr_html_(self) -> str:
        from boardsim.report.notebook import to_html
        from boardsim.report.simulation import show_simulation

        return to_html(show_simulation(self))

    def __repr__(self) -> str:
        shares = ", ".join(f"{share.value:.2%}" for share in self.win_share)
        return f"<Result of {self.games:,} games of {self.game}: win shares {shares}>"


def win_moments(tally: _core.Tally, seat: int) -> Moments:
    return Moments.of_counts(
        (WHOLE_WIN // winners.bit_count() if winners >> seat & 1 else 0, games)
        for winners, games in enumerate(tally.by_winners)
    )


def score_counts(tally: _core.Tally) -> list[dict[int, int]]:
    return [
        {score: games for score, games in enumerate(each.counts, start=each.lowest) if games}
        for each in tally.scores
    ]


def summarize(arm: Arm, seed: int, played: Played) -> Result:
    (tally,), game = played.tallies, arm.game
    seats, names = range(game.players), game.score_parts
    wins = [tally.by_winners[1 << seat] for seat in seats]
    counts = score_counts(tally)
    scores = [intervals.mean(Moments.of_counts(own.items())) for own in counts]
    parts = iter(tally.parts)
    return Result(
        game=game.name,
        players=game.players,
        rules=game._definition.rules.changed(),
        start=arm.start.to_dict() if arm.start else None,
        agents=[agent.label for agent in arm.agents],
        seed=seed,
        engine=arm.engine,
        cpu=game._cpu,
        threads=played.threads,
        games=tally.games,
        partial=played.interrupted,
        wins=wins,
        shared=tally.games - sum(wins),
        cut_short=tally.cut_short,
        win_share=[intervals.share(win_moments(tally, seat), WHOLE_WIN) for seat in seats],
        mean_score=[score.value for score in scores],
        score=scores,
        mean_score_parts=[{name: next(parts) / tally.games for name in names} for _ in seats],
        score_counts=counts,
        mean_moves=tally.actions / tally.games,
        mean_rounds=tally.rounds / tally.games,
        digest=f"{tally.digest:016x}",
        seconds=played.seconds,
        notes=game.notes + notes_on(arm.agents),
        _arm=arm,
    )
