"""What a simulation found."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import InitVar, dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from boardsim.agents.seating import notes_on
from boardsim.experiment.duels import share_chart
from boardsim.experiment.results import AnyResult, naming_game
from boardsim.experiment.sample import notes_on_games, notes_on_partners
from boardsim.experiment.shares import shares_in
from boardsim.model.sides import Aim
from boardsim.play import tables
from boardsim.play.jobs import Rows
from boardsim.play.repeats import Recorder
from boardsim.play.setups import Setup
from boardsim.play.sums import Sums
from boardsim.report.charts import Chart, Curves
from boardsim.report.histogram import histogram
from boardsim.report.parts import Part, Table
from boardsim.report.tidy import Row, to_frame
from boardsim.report.wording import capitalized, percent, plural, with_interval
from boardsim.stats import intervals
from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import Moments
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
    """Games that the seat's side won outright."""
    shared: int
    """How many games were won by several sides."""
    cut_short: int
    """How many games were stopped before their regular end."""
    win_share: list[Estimate]
    """That of the seat's side. A win that k sides share counts as 1/k."""
    team_share: list[Estimate] | None
    """For each team, if the game has `teams`."""
    success: Estimate | None
    """The share of games won, if the game has `is_won`."""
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
    """A hash of all the games, which docs/spec/randomness.md defines."""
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
        sides = self._setup.game._sides
        by_side = {
            capitalized(sides.name(n)): self.win_share[own[0]] for n, own in enumerate(sides.seats)
        }
        shares = share_chart(by_side, sides.count)
        seen = sorted({score for counts in self.score_counts for score in counts})
        spread = {
            seat: {score: self._share_of_games(counts.get(score, 0)) for score in seen}
            for seat, counts in zip(seats, self.score_counts, strict=True)
        }
        scores = Curves(
            title="Final scores",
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
        if self.success:
            endings = f"The game is won in {percent(self.success)} of tries."
        noun = self._setup.game._sides.noun
        length = f"{self.mean_rounds:.3f} rounds and {self.mean_moves:.2f} actions"
        speed = f"{self.games / self.seconds:,.0f} games a second: {self.seconds:.2f} s"
        engine = f"on the {self.engine} engine, {plural(self.threads, 'thread')}"
        return self._framed(
            *(self._seats(), ""),
            f"Ranges are 95% intervals. A win that k {noun}s share counts as 1/k.",
            *(f"{endings} A game averages {length}.", "", self._score_parts(), ""),
            *(histogram(sum(map(Counter, self.score_counts), Counter[int]())), ""),
            f"{speed} {engine}. Digest {self.digest}.",
            setting=f", from a position in round {self.start['round']}" if self.start else "",
        )

    def _seats(self) -> Table:
        sides = self._setup.game._sides
        columns = {"Seat": [str(seat + 1) for seat in range(self.players)], "Agent": self.agents}
        if sides.has_teams:
            columns["Team"] = [str(side + 1) for side in sides.side_of]
        figures = {"Mean score": list(map(with_interval, self.score))}
        if sides.has_rivals:
            wins = [f"{count:,}" for count in self.wins]
            figures = {"Win share": list(map(percent, self.win_share)), "Wins": wins} | figures
        rows = zip(*columns.values(), *figures.values(), strict=True)
        return Table(list(columns), list(figures), [list(row) for row in rows])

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
    sides, shares = game._sides, shares_in(sums)
    wins = [tally.by_winners[sum(1 << seat for seat in own)] for own in sides.seats]
    notes = game.notes + notes_on(setup.agents, [game]) + notes_on_games([tally])
    counts = [tally.score_counts(seat) for seat in seats]
    scores = [
        intervals.mean(Moments.of_counts(own.items()).among(tally.distinct)) for own in counts
    ]
    return Result(
        **naming_game(game),
        start=setup.position,
        agents=setup.labels,
        seed=sums.seed,
        engine=setup.engine,
        cpu=game._cpu,
        threads=sums.threads,
        games=tally.games,
        partial=sums.is_partial,
        wins=[wins[side] for side in sides.side_of],
        shared=tally.games - sum(wins) - tally.by_winners[0],
        cut_short=tally.cut_short,
        win_share=[shares[side] for side in sides.side_of],
        team_share=shares if sides.has_teams else None,
        success=shares[0] if sides.aim == Aim.SUCCESS else None,
        mean_score=[score.value for score in scores],
        score=scores,
        mean_score_parts=[{n: next(parts) / tally.games for n in game.score_parts} for _ in seats],
        score_counts=counts,
        mean_moves=tally.actions / tally.games,
        mean_rounds=tally.rounds / tally.games,
        digest=f"{tally.digest:016x}",
        seconds=sums.seconds,
        notes=notes + notes_on_partners(game, [tally]),
        _distinct=tally.distinct,
        _setup=setup,
        _recorder=Recorder(sums),
        _rows=tables.join_rows(sums.rows) if sums.rows else None,
    )
