"""Matches between agents, with each deal played in every seating."""

import itertools
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any

from boardsim._core import WHOLE_WIN, Measure
from boardsim.agents.seating import Agent, AgentLike, list_agents, notes_on
from boardsim.arguments import MAX_GAMES, check_seed, count
from boardsim.errors import Interrupted, require
from boardsim.games.game import Game, as_game
from boardsim.runs.arm import Arm, make_arm
from boardsim.runs.batch import Played, Progress, check_progress
from boardsim.runs.contrasts import Contrast, Term
from boardsim.runs.jobs import Job
from boardsim.runs.manifest import Run
from boardsim.runs.runner import ExecutorLike, Runner, StorePath, open_venue
from boardsim.stats import intervals, ratings
from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import Moments

DEFAULT_GAMES = 1000
MAX_AGENTS = 30


@dataclass(frozen=True)
class Duel:
    """One copy of the first agent at a table of the second. The figures are the first's."""

    agents: list[str]
    games: int
    win_share: Estimate
    """An even share is 1/players."""
    margin: Estimate
    """Its score less the mean of the others'."""
    elo: Estimate | None
    """For two players only. After a clean sweep it is infinite, and one end is a bound."""
    mean_score: list[float]
    """Of each of the two agents."""
    digest: str
    """The sum of the seatings' digests."""


@dataclass(frozen=True, repr=False, eq=False)
class MatchResult:
    """What a match found. With more than two agents, the first figures are of the first two."""

    game: str
    players: int
    rules: dict[str, Any]
    agents: list[str]
    seed: int
    games: int
    """In all duels together."""
    win_share: Estimate
    margin: Estimate
    elo: Estimate | None
    duels: list[Duel]
    ratings: list[Estimate]
    """Each agent's Elo above the first agent's."""
    partial: bool
    seconds: float
    notes: list[str] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        """What `boardsim match --json` prints."""
        data = {each.name: getattr(self, each.name) for each in fields(self)}
        return data | {"duels": [vars(duel) for duel in self.duels]}

    def _repr_html_(self) -> str:
        from boardsim.report.match import show_match
        from boardsim.report.notebook import to_html

        return to_html(show_match(self))

    def __repr__(self) -> str:
        (first, second), share = self.duels[0].agents, self.win_share.value
        return f"<Match of {self.games:,} games: {first} takes {share:.1%} from {second}>"


def match(
    game: Game | str,
    *,
    agents: Sequence[AgentLike] | str,
    games: int | float | str = DEFAULT_GAMES,
    seed: int = 0,
    engine: str = "auto",
    threads: int | None = None,
    store: StorePath = None,
    executor: ExecutorLike = None,
    progress: Progress | None = None,
) -> MatchResult:
    """Play one copy of the first agent against a table of the second, in every seat in turn.

    All seatings meet the same deals, and the intervals count a deal as one observation. `games`
    is rounded up to whole rotations. More than two agents play a round robin, with so many games
    in each duel. The other arguments are those of `simulate`.

    >>> match("azul", agents=["greedy", "random"], games=101).games
    102
    """
    game, seed, games = as_game(game), check_seed(seed), count("games", games)
    require(game.players > 1, "a match needs at least 2 players")
    listed = list_agents(game, agents)
    require(
        2 <= len(listed) <= MAX_AGENTS, f"a match needs 2 to {MAX_AGENTS} agents, not {len(listed)}"
    )
    check_progress(progress)
    deals = -(-games // game.players)
    # One among many is not the same duel as many around one, unless there are two seats.
    is_symmetric = game.players == 2 or len(listed) == 2
    pairs = list(
        (itertools.combinations if is_symmetric else itertools.permutations)(range(len(listed)), 2)
    )

    # Each duel has its own deals, as the ratings take the duels for independent.
    jobs = {
        f"{first} {second}": Job(
            duel_arms(game, (listed[first], listed[second]), engine),
            range(number * MAX_GAMES, number * MAX_GAMES + deals),
            duel_contrasts(game),
        )
        for number, (first, second) in enumerate(pairs)
    }
    run = Run("match", game, listed, seed, deals * game.players)
    with open_venue(run, threads, store, executor) as venue:
        runner = Runner(seed, venue, progress, counts_games=True)
        with suppress(Interrupted):
            runner.run(jobs)
        found = runner.results | runner.unfinished
        played = {
            pair: found[key].played for pair, key in zip(pairs, jobs, strict=True) if key in found
        }
        result = _summarize(run, played, len(runner.results) < len(jobs), venue.seconds())
        if result.partial:
            raise Interrupted(result)
        return venue.keep(result)


def _summarize(
    run: Run, played: dict[tuple[int, int], Played], interrupted: bool, seconds: float
) -> MatchResult:
    game, listed = run.game, run.agents
    duels = [summarize_duel(game, (listed[a], listed[b]), each) for (a, b), each in played.items()]
    pairings = [pairing_of(game, *pair, each) for pair, each in played.items()]
    if (0, 1) not in played:
        raise Interrupted(None)
    return MatchResult(
        game=game.name,
        players=game.players,
        rules=game._definition.rules.changed(),
        agents=[agent.label for agent in listed],
        seed=run.seed,
        games=sum(duel.games for duel in duels),
        win_share=duels[0].win_share,
        margin=duels[0].margin,
        elo=duels[0].elo,
        duels=duels,
        ratings=[] if interrupted else ratings.ratings(len(listed), pairings),
        partial=interrupted,
        seconds=seconds,
        notes=game.notes + notes_on(listed),
    )


def duel_arms(game: Game, agents: tuple[Agent, Agent], engine: str) -> list[Arm]:
    """Arm k has the first agent in seat k."""
    seats = range(game.players)
    return [make_arm(game, [agents[seat != own] for seat in seats], engine) for own in seats]


def duel_contrasts(game: Game) -> list[Contrast]:
    """The first agent's wins, lead and score."""
    seats = range(game.players)
    wins = [Term(own, Measure.WIN, own) for own in seats]
    lead = [
        Term(own, Measure.SCORE, seat, game.players - 1 if seat == own else -1)
        for own in seats
        for seat in seats
    ]
    score = [Term(own, Measure.SCORE, own) for own in seats]
    return [wins, lead, score]


def pairing_of(game: Game, first: int, second: int, played: Played) -> ratings.Pairing:
    wins: Moments = played.contrasts[0]
    return ratings.Pairing(first, second, wins, WHOLE_WIN * game.players, game.players - 1)


def summarize_duel(game: Game, agents: tuple[Agent, Agent], played: Played) -> Duel:
    wins, lead, score = played.contrasts
    players, games = game.players, wins.count * game.players
    margin = intervals.mean(lead, players * (players - 1))
    return Duel(
        agents=[agent.label for agent in agents],
        games=games,
        win_share=intervals.share(wins, WHOLE_WIN * players),
        margin=margin,
        elo=ratings.elo(pairing_of(game, 0, 1, played)) if players == 2 else None,
        mean_score=[score.total / games, score.total / games - margin.value],
        digest=f"{sum(tally.digest for tally in played.tallies) % 2**64:016x}",
    )
