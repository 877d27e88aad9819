"""Finds the value of a rule that meets a target."""

import math
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from boardsim.agents.seating import Agent, AgentLike, list_agents, notes_on
from boardsim.analysis import proposals
from boardsim.analysis.findings import Dots, Finding, Section
from boardsim.analysis.grids import Point, game_at, grid_of, point_text, range_texts, read_values
from boardsim.analysis.results import StudyResult, about
from boardsim.analysis.targets import Evidence, Target, read_target
from boardsim.analysis.wording import basis, listed
from boardsim.arguments import check_seed, count, fraction
from boardsim.errors import require
from boardsim.games.game import Game, as_game
from boardsim.rules.files import write_text
from boardsim.rules.writing import rule_file
from boardsim.runs.batch import Progress, check_progress
from boardsim.runs.manifest import Run, rules_fingerprint
from boardsim.runs.result import Result
from boardsim.runs.runner import ExecutorLike, Runner, StorePath, open_venue
from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import CONFIDENCE
from boardsim.stats.verdicts import corrected

DEFAULT_GAMES = 100_000
LEAST_GAMES = 256
# Each heat doubles the deals of the candidates that are left.
HEATS = 6


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Tuning(StudyResult):
    """The best value that was found. `games` counts all that were played."""

    agents: list[str]
    target: str
    tolerance: float
    best: dict[str, Any]
    verdict: str
    """`met`, `not_met` or `undecided`, from the fresh games alone."""
    miss: Estimate
    """How far the best is from the target, on a fresh seed."""
    confirmed: dict[str, Estimate]
    """The target's figures, from those same fresh games."""
    ties: list[dict[str, Any]]
    """Other values that could not be told apart from the best."""
    candidates: list[dict[str, Any]]
    """The `values`, `games` and `miss` of each in the search."""
    _tuned: Game

    @property
    def tuned_game(self) -> Game:
        return self._tuned

    def save_rules(self, path: str | os.PathLike[str]) -> None:
        """Write a rule file with the best value."""
        write_text(path, rule_file(self._tuned._definition.rules, self.game))


@dataclass
class _Candidate:
    point: Point
    game: Game
    evidence: Evidence = field(default_factory=list)
    miss: Estimate = field(default_factory=lambda: Estimate(0, 0, math.inf))

    @property
    def games(self) -> int:
        return sum(done.job.games for stretch in self.evidence for done in stretch)


def tune(
    game: Game | str,
    *,
    over: Mapping[str, Iterable[Any]],
    target: str | Callable[[Result], float] = "fair",
    tolerance: float | str | None = None,
    games: int | float | str = DEFAULT_GAMES,
    agents: AgentLike | Sequence[AgentLike] = "greedy",
    seed: int = 0,
    threads: int | None = None,
    store: StorePath = None,
    executor: ExecutorLike = None,
    progress: Progress | None = None,
) -> Tuning:
    """Race the values in `over`, and confirm the winner on a fresh seed.

    Args:
        target: `fair`, a metric's value such as `mean_rounds=6`, equal worth of a group of options
            such as `equal=jars`, or a function of a `Result` that should come out as zero.
        tolerance: How near counts as met. docs/what-if.md has the defaults.
        games: The most deals that one candidate plays, and those of the confirmation.

    >>> tune("azul", over={"seat_bonus[1]": range(0, 7, 2)}, games=20_000).best
    {'seat_bonus[1]': 2}
    """
    game, values, seed = as_game(game), read_values(over), check_seed(seed)
    require("players" not in values, "the number of players is no rule to tune; sweep it")
    check_progress(progress)
    aim, players, deals = (
        read_target(game, target, seed),
        list_agents(game, agents),
        count("games", games, LEAST_GAMES),
    )
    near = (
        aim.tolerance
        if tolerance is None
        else fraction("tolerance", tolerance, 0, 0.25 if aim.is_share else 10**6)
    )
    tables = [game_at(game, {key: value}) for key, own in values.items() for value in own]
    for table in tables:
        aim.jobs(table, players, range(0))

    options = {
        "over": range_texts(values),
        "target": aim.name,
        "target fingerprint": aim.fingerprint,
    }
    options["set of rules fingerprint"] = rules_fingerprint(tables)
    run = Run("tune", game, players, seed, deals, options)
    with open_venue(run, threads, store, executor) as venue:
        return venue.keep(_search(run, values, aim, near, deals, Runner(seed, venue, progress)))


def _search(
    run: Run, values: dict[str, list[Any]], aim: Target, near: float, deals: int, runner: Runner
) -> Tuning:
    game, players, seed, venue = run.game, list(run.agents), run.seed, runner.venue
    scouted: list[_Candidate] = []

    def scout(point: Point) -> float:
        scouted.append(_Candidate(point, game_at(game, point)))
        _play(
            scouted[-1:],
            aim,
            players,
            range(max(LEAST_GAMES, deals // 16)),
            Runner(seed ^ 2**62, venue, None),
            0,
        )
        return scouted[-1].miss.value

    points = grid_of(values) if len(values) == 1 else proposals.propose(values, seed, scout)
    field_ = [_Candidate(point, game_at(game, point)) for point in points]
    best, *ties = _race(field_, aim, players, deals, runner)
    fresh = _Candidate(best.point, best.game)
    runner.seed ^= 2**63
    _play([fresh], aim, players, range(deals), runner, 0)

    label, miss = ",".join(agent.label for agent in players), aim.miss(fresh.evidence, CONFIDENCE)
    verdict = "met" if miss.high <= near else "not_met" if miss.low > near else "undecided"
    confirmed = aim.figures(fresh.evidence, CONFIDENCE)
    text = _sentence(
        aim, verdict, best.point, miss, near, basis(label, fresh.games, len(confirmed)), ties
    )
    finding = Finding(
        "tune",
        label,
        verdict,
        text,
        fresh.games,
        {"miss": miss, **confirmed},
        aim.name,
        len(confirmed),
    )
    chart = Dots(
        title="How far each candidate missed, in the search",
        reading="Nearer to zero is better. A long line is a candidate that dropped out early.",
        axis="Distance from the target",
        percent=aim.is_share,
        comparisons=len(field_) * HEATS,
        series={"": {point_text(each.point): each.miss for each in field_}},
        center=0,
    )
    options = {"target": aim.name, "tolerance": near, "games": deals, "agents": label, "seed": seed}
    return Tuning(
        **about("tune", game, options, range_texts(values)),
        seed=seed,
        games=sum(each.games for each in (*scouted, *field_, fresh)),
        seconds=venue.seconds(),
        notes=best.game.notes + notes_on(players),
        agents=[agent.label for agent in players],
        target=aim.name,
        tolerance=near,
        best=best.point,
        verdict=verdict,
        miss=miss,
        confirmed=confirmed,
        ties=[each.point for each in ties],
        candidates=[{"values": c.point, "games": c.games, "miss": c.miss} for c in field_],
        _title=f"Tuning {listed(list(values))} in {game._definition.title}",
        _sections=[
            Section(
                "tune",
                f"Which value meets the target {aim.name}?",
                verdict,
                text,
                [finding],
                [chart],
            )
        ],
        _tuned=best.game,
    )


def _play(
    candidates: list[_Candidate],
    aim: Target,
    agents: list[Agent],
    deals: range,
    runner: Runner,
    later: float,
    confidence: float = CONFIDENCE,
) -> None:
    """`later` is about how many times this work is still to come."""
    plans = [aim.jobs(each.game, agents, deals) for each in candidates]
    jobs = {f"{n} {k}": job for n, plan in enumerate(plans) for k, job in enumerate(plan)}
    runner.run(jobs, later * sum(job.core_seconds() for job in jobs.values()))
    for n, (candidate, plan) in enumerate(zip(candidates, plans, strict=True)):
        candidate.evidence.append([runner.results[f"{n} {k}"] for k in range(len(plan))])
        candidate.miss = aim.miss(candidate.evidence, confidence)


def _race(
    candidates: list[_Candidate], aim: Target, agents: list[Agent], deals: int, runner: Runner
) -> list[_Candidate]:
    """Drop a candidate once it is surely worse than another. Returns the rest, best first."""
    confidence, played = corrected(len(candidates) * HEATS), 0
    for heats_left in reversed(range(HEATS)):
        total = deals >> heats_left
        if total < LEAST_GAMES:
            continue
        _play(candidates, aim, agents, range(played, total), runner, heats_left + 1, confidence)
        bar, played = min(each.miss.high for each in candidates), total
        candidates = [each for each in candidates if each.miss.low <= bar]
        if len(candidates) == 1:
            break
    return sorted(candidates, key=lambda each: each.miss.value)


def _sentence(
    aim: Target,
    verdict: str,
    best: Point,
    miss: Estimate,
    near: float,
    games: str,
    ties: list[_Candidate],
) -> str:
    opening = {
        "met": f"{point_text(best)} meets the target",
        "not_met": f"No value was found to meet the target. The nearest is {point_text(best)}",
        "undecided": f"{point_text(best)} comes nearest, and may meet the target",
    }[verdict]
    allowed = f"{100 * near:g}%" if aim.is_share else f"{near:g}"
    text = (
        f"{opening}: on a fresh seed it misses by {aim.text(miss)}, where {allowed} is "
        f"allowed {games}."
    )
    if ties:
        text += (
            f" It cannot be told apart from {listed([point_text(each.point) for each in ties])}."
        )
    return text
