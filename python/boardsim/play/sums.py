"""Sums are what comes back from play. They are integers, so they merge exactly."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self

from boardsim import _core
from boardsim.agents.specs import is_one_of
from boardsim.model.game import Game
from boardsim.model.sides import Sides
from boardsim.play.jobs import Job, Rows
from boardsim.stats.intervals import Moments

if TYPE_CHECKING:
    from boardsim.stats.ratios import Ratios


@dataclass(frozen=True)
class Tally:
    """The sums over the games of one setup."""

    game: Game
    games: int
    actions: int
    rounds: int
    cut_short: int
    digest: int
    by_winners: list[int]
    """How many games each set of seats won. The index has a bit for each seat."""
    parts: list[int]
    """By seat, and then by score part."""
    scores: list[dict[str, Any]]
    distinct: int
    """How many of the games count as observations. Without chance, the same game counts once."""

    def wins(self, seat: int) -> Moments:
        """The part of the win that goes to the seat's side."""
        endings = [(winners, games) for winners, games in enumerate(self.by_winners) if games]
        counts = [(self.game._outline.win_of(winners, seat), games) for winners, games in endings]
        return Moments.of_counts(counts).among(self.distinct)

    def score_counts(self, seat: int) -> dict[int, int]:
        counts = enumerate(self.scores[seat]["counts"], start=self.scores[seat]["lowest"])
        return {score: games for score, games in counts if games}


@dataclass
class Sums:
    """Of consecutive deals of a job: a chunk, or all that has been played from its start."""

    job: Job
    seed: int
    start: int
    native: _core.Sums
    threads: int
    seconds: float = 0
    summed: dict[str, "Ratios"] = field(default_factory=dict)
    """What the job's summer made."""
    rows: list[Rows] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    """The rows as `parquet` and the records as `jsonl`, until they are written."""
    digests: list[tuple[range, int]] = field(init=False)
    """With a user's agent, the digest of each chunk that has gone into these sums."""
    pieces: list[range] = field(default_factory=list)
    """The deals that `joined` has put together, which need not touch."""

    def __post_init__(self) -> None:
        self.digests = [(self.deals, self.digest)] if self.job.own_agents else []

    @property
    def digest(self) -> int:
        """The sum of the setups' digests."""
        return sum(tally.digest for tally in self.tallies) % 2**64

    @property
    def deals(self) -> range:
        return range(self.start, self.start + self.native.deals)

    @property
    def games(self) -> int:
        return self.native.deals * len(self.job.setups)

    @property
    def sides(self) -> Sides:
        return self.job.setups[0].game._sides

    @property
    def whole_win(self) -> int:
        return self.sides.whole_win

    @property
    def is_partial(self) -> bool:
        return self.deals != self.job.deals

    @property
    def tallies(self) -> list[Tally]:
        tallies = self.native.to_data()["tallies"]
        for tally in tallies:
            tally.pop("courses", None)
        games = [setup.game for setup in self.job.setups]
        return [Tally(games[n], **own, distinct=self._distinct(n)) for n, own in enumerate(tallies)]

    @property
    def contrasts(self) -> list[Moments]:
        pairs = zip(self.job.contrasts, self.native.to_data()["contrasts"], strict=True)
        distinct = [*map(self._distinct, range(len(self.job.setups)))]
        return [
            Moments(self.native.deals, *sums).among(max(distinct[term.setup] for term in terms))
            for terms, sums in pairs
        ]

    @property
    def repeats(self) -> float:
        """How many deals there are to each that counts as an observation."""
        return self.native.deals / max(map(self._distinct, range(len(self.job.setups))))

    @property
    def ratios(self) -> dict[str, "Ratios"]:
        if (times := self.repeats) == 1:
            return self.summed
        return {name: each.repeated(times) for name, each in self.summed.items()}

    def _distinct(self, setup: int) -> int:
        """The choices of `random` are chance too: they sample all that can happen."""
        if any(is_one_of(agent, "random") for agent in self.job.setups[setup].agents):
            return self.native.deals
        return self.native.distinct_games(setup)

    def extend(self, later: Self) -> Self:
        """Take in the sums of the deals that follow."""
        self.native.merge(later.native)
        self.threads, self.seconds = later.threads, self.seconds + later.seconds
        self.rows += later.rows
        self.digests += later.digests
        self.summed = {name: own + later.summed[name] for name, own in self.summed.items()}
        return self

    def joined(self, later: Self) -> Self:
        """The same as sums of their own, which leaves these as they are."""
        job = self.job.resized(len(self.deals) + len(later.deals))
        whole = self.from_data(job, self.seed, self.to_data()).extend(later)
        whole.pieces = [piece for each in (self, later) for piece in each.pieces or [each.deals]]
        whole.digests = self.digests + later.digests
        return whole

    def to_data(self) -> dict[str, Any]:
        """As a store keeps it and a worker sends it. The rows and files are not in it."""
        ratios = {name: each.to_data() for name, each in self.summed.items()}
        how = {"start": self.start, "seconds": self.seconds, "threads": self.threads}
        return how | self.native.to_data() | {"sums": ratios}

    @classmethod
    def from_data(cls, job: Job, seed: int, data: dict[str, Any]) -> Self:
        sums = cls(job, seed, data["start"], _core.Sums(data), data["threads"], data["seconds"])
        if data["sums"]:
            from boardsim.stats.ratios import Ratios  # with NumPy, which plain runs do without

            sums.summed = {name: Ratios.from_data(each) for name, each in data["sums"].items()}
        return sums
