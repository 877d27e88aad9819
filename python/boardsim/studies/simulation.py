"""What a simulation found."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import InitVar, dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from boardsim._core import whole_win
from boardsim.agents.seating import notes_on
from boardsim.play import tables
from boardsim.play.jobs import Rows
from boardsim.play.repeats import Recorder
from boardsim.play.setups import Setup
from boardsim.play.sums import Sums
from boardsim.report.charts import Chart, Curves
from boardsim.report.histogram import histogram
from boardsim.report.parts import Part, Table
from boardsim.report.tidy import Row, to_frame
from boardsim.report.wording import percent, plural, with_interval
from boardsim.stats import intervals
from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import Moments
from boardsim.studies.about import about_game
from boardsim.studies.duels import share_chart
from boardsim.studies.endings import notes_on_endings
from boardsim.studies.results import AnyResult
from boardsim.support.arguments import count
from boardsim.support.errors import require

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Result(AnyResult):
    """What a simulation found. Lists have one entry per seat.

    A partial result holds exactly the simulation's first `games` games.
    """

    start: dict[str, Any] | None
    """The position that the games started from, if not the beginning."""
    agents: list[str]
    engine: str
    cpu: str
    """The build of the native core that was in use."""
    threads: int
    wins: list[int]
    """Games won outright."""
    shared: int
    """How many games had several winners."""
    cut_short: int
    """How many games were stopped before their regular end."""
    win_share: list[Estimate]
    """A win that k seats share counts as 1/k."""
    mean_score: list[float]
    score: list[Estimate]
    """The mean score with its interval."""
    mean_score_parts: list[dict[str, float]]
    score_counts: list[dict[int, int]]
    """How many games ended with each score."""
    mean_moves: float
    """Actions per game. With a `start`, they count from there, but rounds from the beginning."""
    mean_rounds: float
    digest: str
    """A hash of all the games, which docs/randomness.md defines."""
    if TYPE_CHECKING:
        _setup: Setup
        _recorder: Recorder
    else:
        # If these were fields, `asdict` and pandas would copy the agents, and some cannot be.
        _setup: InitVar[Setup] = None
        _recorder: InitVar[Recorder] = None

        def __post_init__(self, setup: Setup, recorder: Recorder) -> None:
            vars(self).update(_setup=setup, _recorder=recorder)

    _distinct: int
    _rows: Rows | None = None
    _files: Sequence[Path] = ()
    """The Parquet files of a stored run."""

    @cached_property
    def columns(self) -> "dict[str, NDArray[Any]]":
        """NumPy arrays with one row per game, if the simulation had `per_game=True`.

        They are `index`, `rounds`, `moves` and `cut_short`, `scores` and `winners` by seat, and
        `score_parts` by seat and part.
        """
        if self._files:
            return tables.read_rows(self._setup.game, self._files)
        if self._rows is None:
            raise AttributeError("this result has no columns; simulate with per_game=True")
        return self._rows

    def to_arrow(self, *, per_game: bool | None = None) -> Any:
        """A `pyarrow.Table` with a row for each game, if those were kept, or else for each figure.

        `per_game` asks for the one or the other. A stored run's rows have the game's features too.
        """
        has_rows = bool(self._files) or self._rows is not None
        if not (has_rows if per_game is None else per_game):
            return super().to_arrow()
        require(has_rows, "this result has no rows; simulate with per_game=True")
        if self._files:
            return self._labeled(tables.read_table(self._files))
        return self._labeled(tables.to_table(self._setup.game, self.columns))

    def to_pandas(self, *, per_game: bool | None = None) -> Any:
        """The same as a `pandas.DataFrame`, whose `attrs` say what was played."""
        return to_frame(self.to_arrow(per_game=per_game))

    def record(self, index: int) -> dict[str, Any]:
        """Play game `index` again, and return its record."""
        return self._recorder.record(count("index", index, 0, self.games - 1))

    def __repr__(self) -> str:
        shares = ", ".join(f"{share.value:.2%}" for share in self.win_share)
        return f"<Result of {self.games:,} games of {self.game}: win shares {shares}>"

    def _tidy(self) -> list[Row]:
        figures = {"win_share": self.win_share, "mean_score": self.score}
        return [
            ({"seat": seat, "agent": agent, "games": self.games}, metric, by_seat[seat])
            for metric, by_seat in figures.items()
            for seat, agent in enumerate(self.agents)
        ]

    def _charts(self) -> dict[str, Chart]:
        seats = [f"Seat {seat + 1}" for seat in range(self.players)]
        shares = share_chart(dict(zip(seats, self.win_share, strict=True)), self.players)
        seen = sorted({score for counts in self.score_counts for score in counts})
        spread = {
            seat: {score: self._share_of_games(counts.get(score, 0)) for score in seen}
            for seat, counts in zip(seats, self.score_counts, strict=True)
        }
        scores = Curves(
            title="Final scores",
            reading="",
            axis="Share of games",
            across="Score",
            percent=True,
            series=spread,
        )
        return shares | {scores.title: scores}

    def _share_of_games(self, games: int) -> Estimate:
        moments = Moments.of_counts([(1, games), (0, self.games - games)])
        return intervals.share(moments.among(self._distinct))

    def _view(self) -> list[Part]:
        endings = f"Shared wins {self.shared / self.games:.2%}, cut short {self.cut_short:,}."
        length = f"{self.mean_rounds:.3f} rounds and {self.mean_moves:.2f} actions"
        speed = f"{self.games / self.seconds:,.0f} games a second: {self.seconds:.2f} s"
        engine = f"on the {self.engine} engine, {plural(self.threads, 'thread')}"
        return self._framed(
            *(self._seats(), ""),
            "Ranges are 95% intervals. A win that k seats share counts as 1/k.",
            *(f"{endings} A game averages {length}.", "", self._score_parts(), ""),
            *(histogram(sum(map(Counter, self.score_counts), Counter[int]())), ""),
            f"{speed} {engine}. Digest {self.digest}.",
            setting=f", from a position in round {self.start['round']}" if self.start else "",
        )

    def _seats(self) -> Table:
        has_rivals = self.players > 1
        table = Table(["Seat", "Agent"], [*["Win share", "Wins"] * has_rivals, "Mean score"])
        for seat, agent in enumerate(self.agents):
            wins = [percent(self.win_share[seat]), f"{self.wins[seat]:,}"] * has_rivals
            table.add(str(seat + 1), agent, *wins, with_interval(self.score[seat]))
        return table

    def _score_parts(self) -> Table:
        table = Table(["Mean points"], [f"Seat {seat + 1}" for seat in range(self.players)])
        for name in self.mean_score_parts[0]:
            means = [parts[name] for parts in self.mean_score_parts]
            if name != "seat_bonus" or any(means):
                table.add(name.replace("_", " "), *(f"{mean:.2f}" for mean in means))
        return table


def summarize(sums: Sums) -> Result:
    (setup,), (tally,) = sums.job.setups, sums.tallies
    game, seats, parts = setup.game, range(setup.game.players), iter(tally.parts)
    wins = [tally.by_winners[1 << seat] for seat in seats]
    counts = [tally.score_counts(seat) for seat in seats]
    scores = [
        intervals.mean(Moments.of_counts(own.items()).among(tally.distinct)) for own in counts
    ]
    return Result(
        **about_game(game),
        start=setup.position,
        agents=setup.labels,
        seed=sums.seed,
        engine=setup.engine,
        cpu=game._cpu,
        threads=sums.threads,
        games=tally.games,
        partial=sums.is_partial,
        wins=wins,
        shared=tally.games - sum(wins),
        cut_short=tally.cut_short,
        win_share=[intervals.share(tally.wins(seat), whole_win(game.players)) for seat in seats],
        mean_score=[score.value for score in scores],
        score=scores,
        mean_score_parts=[{n: next(parts) / tally.games for n in game.score_parts} for _ in seats],
        score_counts=counts,
        mean_moves=tally.actions / tally.games,
        mean_rounds=tally.rounds / tally.games,
        digest=f"{tally.digest:016x}",
        seconds=sums.seconds,
        notes=game.notes + notes_on(setup.agents, [game]) + notes_on_endings([tally]),
        _distinct=tally.distinct,
        _setup=setup,
        _recorder=Recorder(sums),
        _rows=tables.join_rows(sums.rows) if sums.rows else None,
    )
