"""Changed rules against a baseline, on the same deals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from boardsim import _core
from boardsim._core import TRACED_ROUNDS, WHOLE_WIN
from boardsim.agents.seating import AgentLike, notes_on, seat_agents
from boardsim.analysis.findings import Chart, Dots, Finding, Section
from boardsim.analysis.metrics import Metric, metrics_of
from boardsim.analysis.results import StudyResult, about
from boardsim.analysis.traces import shares_of
from boardsim.analysis.wording import basis, changed_rules
from boardsim.arguments import check_seed, count
from boardsim.errors import require
from boardsim.games.game import Game, as_game, make_game
from boardsim.runs.arm import make_arm
from boardsim.runs.batch import Progress, check_progress
from boardsim.runs.jobs import Columns, Done, Job
from boardsim.runs.manifest import Run
from boardsim.runs.runner import ExecutorLike, Runner, StorePath, Venue, open_venue
from boardsim.stats import intervals
from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import Moments
from boardsim.stats.ratios import Ratios
from boardsim.stats.verdicts import corrected

DEFAULT_GAMES = 100_000
# Comebacks need each game's course, which the SIMD engine does not keep.
MOST_TRACED = 10_000
COMEBACKS = Metric("comebacks", "comebacks", [], WHOLE_WIN, True)


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Comparison(StudyResult):
    """What changed. Differences are changed minus baseline, with the largest changes first."""

    agents: list[str]
    baseline_rules: dict[str, Any]
    baseline: dict[str, Estimate]
    differences: dict[str, Estimate]
    """Of the first changed game."""
    comparisons: list[dict[str, Any]]
    """The `rules` and `differences` of each."""


def compare(
    game: Game | Sequence[Game],
    *,
    baseline: Game | None = None,
    games: int | float | str = DEFAULT_GAMES,
    agents: AgentLike | Sequence[AgentLike] = "greedy",
    seed: int = 0,
    threads: int | None = None,
    store: StorePath = None,
    executor: ExecutorLike = None,
    progress: Progress | None = None,
) -> Comparison:
    """Play one or more changed games and the baseline, by default the standard rules.

    Each plays `games` games on the same deals. The other arguments are those of `simulate`.

    >>> import boardsim
    >>> changed = boardsim.game("azul", seat_bonus=[3])
    >>> compare(changed, games=100).differences["mean_score[0]"]
    Estimate(value=3, low=3, high=3)
    """
    changed = [as_game(each) for each in (game if isinstance(game, list | tuple) else [game])]
    require(bool(changed), "there is no game to compare")
    first = changed[0]
    base = as_game(baseline or make_game(first.name, first.players, None, {}, None))
    alike = all((each.name, each.players) == (base.name, base.players) for each in changed)
    require(alike, "only the rules may differ; for the number of players, use sweep")
    deals, seed = range(count("games", games, 2)), check_seed(seed)
    check_progress(progress)
    seating, metrics = seat_agents(base, agents), metrics_of(base)
    arms = [make_arm(each, seating, "auto") for each in (base, *changed)]
    contrasts = [metric.in_arm(0) for metric in metrics]
    contrasts += [m.in_arm(arm) + m.in_arm(0, -1) for arm in range(1, len(arms)) for m in metrics]
    jobs = {"all": Job(arms, deals, contrasts)}
    if base.players > 1:
        traced = [replace(arm, engine="scalar", probe=_core.Probe.TRACE) for arm in arms]
        jobs["traced"] = Job(traced, deals[:MOST_TRACED], summer=sum_comebacks)
    others = {"changed": [each._definition.rules.changed() for each in changed]}
    run = Run("compare", base, seating, seed, len(deals), others)
    with open_venue(run, threads, store, executor) as venue:
        runner = Runner(seed, venue, progress)
        runner.run(jobs)
        return venue.keep(_comparison(run, changed, metrics, runner.results, venue))


def _comparison(
    run: Run, changed: list[Game], metrics: list[Metric], results: dict[str, Done], venue: Venue
) -> Comparison:
    base, first, seating, seed, deals = (
        run.game,
        changed[0],
        run.agents,
        run.seed,
        results["all"].job.deals,
    )
    label = ",".join(dict.fromkeys(agent.label for agent in seating))
    moments = _moments(metrics, results)
    sections = [
        _section(
            each,
            each == base,
            label,
            {metric: own[0] for metric, own in moments},
            {metric: own[arm] for metric, own in moments},
        )
        for arm, each in enumerate(changed, start=1)
    ]
    found = [
        {f.subject: f.estimates["difference"] for f in section.findings} for section in sections
    ]
    options = {"games": len(deals), "agents": ",".join(a.label for a in seating), "seed": seed}
    base_rules = base._definition.rules.changed()
    files = []
    if base_rules or len(changed) > 1:
        files = [("rules", f"changed-{n}.toml", each) for n, each in enumerate(changed, start=1)]
        files.append(("baseline", "baseline.toml", base))
    return Comparison(
        **about("compare", first, options, files=files),
        seed=seed,
        games=len(deals),
        seconds=venue.seconds(),
        notes=list(dict.fromkeys(note for each in (base, *changed) for note in each.notes))
        + notes_on(seating),
        agents=[agent.label for agent in seating],
        baseline_rules=base_rules,
        baseline={metric.name: metric.estimate(own[0]) for metric, own in moments},
        differences=found[0],
        comparisons=[
            {"rules": g._definition.rules.changed(), "differences": d}
            for g, d in zip(changed, found, strict=True)
        ],
        _title=f"{base._definition.title} with changed rules, against {changed_rules(base_rules)}",
        _sections=sections,
    )


def sum_comebacks(arms: Sequence[Columns]) -> dict[str, Ratios]:
    """A comeback is a win by a seat that was behind halfway through that game."""
    found = []
    for columns in arms:
        games, players = columns["scores"].shape
        standings = columns["measurements"][:, 1 : 1 + players * TRACED_ROUNDS].reshape(
            games, players, -1
        )
        halfway = standings[
            np.arange(games), :, np.clip(columns["rounds"] // 2, 1, TRACED_ROUNDS) - 1
        ]
        is_behind = halfway < halfway.max(axis=1, keepdims=True)
        found.append((shares_of(columns["winners"]) * is_behind).sum(axis=1))
    return {
        "comebacks": Ratios.of(
            np.stack([found[0], *(each - found[0] for each in found[1:])], axis=1)
        )
    }


def _moments(metrics: list[Metric], results: dict[str, Done]) -> list[tuple[Metric, list[Moments]]]:
    """For each metric: the baseline's, and then those of each difference."""
    sums = results["all"].played.contrasts
    moments = [(metric, sums[place :: len(metrics)]) for place, metric in enumerate(metrics)]
    if "traced" in results:
        ratios = results["traced"].sums["comebacks"]
        moments.append(
            (
                COMEBACKS,
                [Moments(ratios.count, *pair) for pair in zip(ratios.x, ratios.xx, strict=True)],
            )
        )
    return moments


def _difference(metric: Metric, moments: Moments, is_same: bool, confidence: float) -> Estimate:
    if metric.is_share and moments.squares == 0 and not is_same:
        # That no game differed does not show that none can.
        most = 1 - (1 - confidence) ** (1 / moments.count)
        return Estimate(0, -most, most)
    return intervals.mean(moments, metric.unit, confidence)


def _section(
    game: Game,
    is_same: bool,
    agent: str,
    before: dict[Metric, Moments],
    changes: dict[Metric, Moments],
) -> Section:
    def size(metric: Metric) -> float:
        """A change is large if it is large beside how much games differ anyway."""
        change = abs(changes[metric].total / changes[metric].count)
        return change / math.sqrt(before[metric].variance or 1)

    findings, ranked = [], sorted(changes, key=size, reverse=True)
    for metric in ranked:
        moments, base = changes[metric], metric.estimate(before[metric])
        change = _difference(metric, moments, is_same, intervals.CONFIDENCE)
        strict = _difference(metric, moments, is_same, corrected(len(ranked)))
        verdict = (
            "higher"
            if strict.low > 0
            else "lower"
            if strict.high < 0
            else "same"
            if is_same
            else "undecided"
        )
        text = (
            f"The change in {metric.label} is {metric.text(change, signed=True)}, from "
            f"{metric.text(base).partition(' ')[0]} {basis(agent, moments.count)}."
        )
        estimates = {"difference": change, "baseline": base}
        findings.append(
            Finding("compare", agent, verdict, text, moments.count, estimates, metric.name)
        )
    clear = [finding for finding in findings if finding.verdict in ("higher", "lower")]
    summary = (
        f"{len(clear)} of {len(findings)} figures clearly differ, after correcting for that "
        "many comparisons."
    )
    charts: list[Chart] = [
        Dots(
            title=title,
            reading="Each line is a plain 95% interval, so one in twenty misses zero by chance.",
            axis="Changed minus baseline",
            percent=is_share,
            series={
                "": {
                    m.label: f.estimates["difference"]
                    for m, f in zip(ranked, findings, strict=True)
                    if m.is_share == is_share
                }
            },
            center=0,
        )
        for is_share, title in (
            (True, "Changes in shares"),
            (False, "Changes in points and length"),
        )
    ]
    title = f"With {changed_rules(game._definition.rules.changed())}"
    return Section(
        "compare",
        title,
        "descriptive",
        " ".join([summary, *(f.text for f in clear[:1])]),
        findings,
        charts,
    )
