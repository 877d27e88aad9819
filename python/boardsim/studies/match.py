"""Matches between agents, with each deal played in every seating."""

import itertools
import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar

from boardsim.agents.seating import Agent, AgentLike, list_agents
from boardsim.experiment.duels import Duel, duel_job, duel_of, duel_rows, pairing_of, share_chart
from boardsim.experiment.experiment import open_experiment
from boardsim.experiment.results import AnyResult
from boardsim.experiment.sample import notes_on_partners
from boardsim.games.registry import GameLike, as_game
from boardsim.play.jobs import Job
from boardsim.play.runner import ExecutorLike, Progress, StorePath
from boardsim.report.charts import Chart
from boardsim.report.parts import Part, Table
from boardsim.report.tidy import Row
from boardsim.report.wording import elo_text, percent, signed
from boardsim.stats.estimate import Estimate
from boardsim.stats.ratings import ratings
from boardsim.store.manifest import Run
from boardsim.support.arguments import MAX_GAMES, check_seed, count
from boardsim.support.errors import Interrupted, require

DEFAULT_GAMES = 1000
MAX_AGENTS = 30


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class MatchResult(AnyResult):
    """What a match found. With more than two agents, the first figures are of the first two."""

    stored_as: ClassVar = "MatchResult"
    agents: list[str]
    win_share: Estimate
    """The first agent's. An even share is one over the number of sides."""
    margin: Estimate
    """Its score less the mean of the others'."""
    elo: Estimate | None
    """Its rating above the second, for two sides only. It is infinite if it won all or none."""
    duels: list[Duel]
    ratings: list[Estimate]
    """Each agent's Elo above the first agent's."""
    _sides: int = 0
    """Versions before 0.3 stored none, as each seat was a side."""

    def to_dict(self) -> dict[str, Any]:
        """What `boardsim match --json` prints."""
        return super().to_dict() | {"duels": [vars(duel) for duel in self.duels]}

    def __repr__(self) -> str:
        (first, second), share = self.duels[0].agents, self.win_share.value
        return f"<Match of {self.games:,} games: {first} takes {share:.1%} from {second}>"

    def _deals(self) -> int:
        return self.duels[0].games // (self._sides or self.players)

    def _tidy(self) -> list[Row]:
        rows: list[Row] = []
        for duel in self.duels:
            agent, against = duel.agents
            rows += duel_rows({"agent": agent, "against": against, "games": duel.games}, duel)
        rated = zip(self.agents, self.ratings, strict=False)
        return rows + [({"agent": a, "against": self.agents[0]}, "rating", r) for a, r in rated]

    def _charts(self) -> dict[str, Chart]:
        shares = {" against ".join(duel.agents): duel.win_share for duel in self.duels}
        return share_chart(shares, self._sides or self.players)

    def _view(self) -> list[Part]:
        figures = ["Win share", "Margin", "Scores", *(["Elo"] if self.elo else [])]
        parts: list[Part] = [duels := Table(["Agent", "Against"], figures), ""]
        for duel in self.duels:
            scores = " to ".join(f"{score:.1f}" for score in duel.mean_score)
            elo = [elo_text(duel.elo)] if duel.elo else []
            duels.add(*duel.agents, percent(duel.win_share), signed(duel.margin), scores, *elo)
        if len(self.agents) > 2 and self.ratings:
            parts += [ladder := Table(["Rating"], ["Elo above the first agent"]), ""]
            rated = zip(self.agents, self.ratings, strict=True)
            for agent, rating in sorted(rated, key=lambda each: _rank(each[1])):
                ladder.add(agent, elo_text(rating))
        closing = (
            f"An even share is {1 / (self._sides or self.players):.1%}. The margin is the agent's "
            "score less the mean of the others'. Each deal is played in every seating, which the "
            f"95% intervals allow for. It took {self.seconds:.1f} s."
        )
        return self._framed(*parts, closing)


def _rank(rating: Estimate) -> tuple[float, ...]:
    """The strongest first, and last those that are unknown."""
    return math.isnan(rating.value), -rating.value, -rating.low, -rating.high


def match(
    game: GameLike,
    *,
    agents: Iterable[AgentLike] | str,
    games: int | float | str = DEFAULT_GAMES,
    seed: int = 0,
    engine: str = "auto",
    threads: int | None = None,
    store: StorePath = None,
    executor: ExecutorLike = None,
    progress: Progress | None = None,
) -> MatchResult:
    """Play the first agent on one side against the second on the rest, on every side in turn.

    All seatings meet the same deals, and the intervals count a deal as one observation. `games`
    is rounded up to whole rotations. More than two agents play a round robin, with so many games
    in each duel. The other arguments are those of `simulate`.

    >>> import boardsim
    >>> boardsim.match("azul", agents=["greedy", "random"], games=101).games
    102
    """
    game, seed, games = as_game(game), check_seed(seed), count("games", games)
    sides = game._sides.count
    require(sides > 1, "a match needs at least 2 sides; simulate each agent by itself instead")
    listed = list_agents(game, agents)
    require(
        2 <= len(listed) <= MAX_AGENTS, f"a match needs 2 to {MAX_AGENTS} agents, not {len(listed)}"
    )
    deals = -(-games // sides)
    # One among many is not the same duel as many around one, unless there are two sides.
    is_symmetric = sides == 2 or len(listed) == 2
    pairs_of = itertools.combinations if is_symmetric else itertools.permutations
    pairs = {f"{a} {b}": (a, b) for a, b in pairs_of(range(len(listed)), 2)}

    def jobs_of(cast: list[Agent]) -> dict[str, Job]:
        """Each duel has its own deals, as the ratings take the duels for independent."""
        return {
            key: duel_job(game, cast[a], cast[b], range(start, start + deals), engine)
            for start, (key, (a, b)) in zip(itertools.count(0, MAX_GAMES), pairs.items())
        }

    jobs_of(listed)  # What cannot be played is refused before a store is made.
    run = Run("match", game, listed, seed, deals * sides, engine=engine.strip().lower())
    with open_experiment(run, [], "standard", threads, store, executor, progress) as experiment:
        runner, jobs = experiment.runner, jobs_of(experiment.fitter.fitted(game, listed))
        with suppress(KeyboardInterrupt):
            runner.play(jobs, None)
        if "0 1" not in runner.sums:
            raise Interrupted(None)
        duels, is_whole = [*map(duel_of, runner.sums.values())], all(map(runner.has_finished, jobs))
        pairings = [pairing_of(sums, *pairs[key]) for key, sums in runner.sums.items()]
        result = MatchResult(
            **experiment.provenance([game], listed),
            agents=[agent.label for agent in listed],
            games=sum(duel.games for duel in duels),
            win_share=duels[0].win_share,
            margin=duels[0].margin,
            elo=duels[0].elo,
            duels=duels,
            ratings=ratings(len(listed), pairings) if is_whole else [],
            partial=not is_whole,
            _sides=sides,
        )
        result.notes.extend(notes_on_partners(game, runner.sums["0 1"].tallies))
        return runner.finish(result)
