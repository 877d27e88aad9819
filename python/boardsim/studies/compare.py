"""Changed rules against a baseline, on the same deals."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar

import numpy as np

from boardsim.agents.seating import Agent, Agents, seat_agents
from boardsim.agents.specs import NativeAgent
from boardsim.games.registry import as_game, make_game, without_bonus
from boardsim.model.game import Game
from boardsim.play.jobs import Job, Rows, Summer
from boardsim.play.runner import ExecutorLike, Progress, Runner, StorePath, open_runner
from boardsim.play.setups import Start, make_setup, position_of
from boardsim.report.charts import Chart, Dots
from boardsim.report.findings import Finding, Section
from boardsim.report.parts import Part, Table
from boardsim.report.tidy import Row
from boardsim.report.wording import basis, value_of
from boardsim.rules.writing import rules_in_words
from boardsim.stats import courses, intervals
from boardsim.stats.estimate import Estimate, around
from boardsim.stats.intervals import Moments
from boardsim.stats.ratios import Ratios
from boardsim.stats.verdicts import corrected, side_of
from boardsim.store.manifest import Run
from boardsim.studies.about import about_command, about_game, about_run, start_flag
from boardsim.studies.changes import old_to_new
from boardsim.studies.defaults import PLAYER, agents_or, note_on_weak
from boardsim.studies.endings import no_verdict
from boardsim.studies.metrics import Metric, comebacks, metrics_of
from boardsim.studies.refit import Fitter, check_refit, refit_flags
from boardsim.studies.results import WhatIfResult
from boardsim.support.arguments import check_seed, count
from boardsim.support.errors import require

DEFAULT_GAMES = 100_000
# Comebacks need each game's course, which the SIMD engine does not keep.
MOST_TRACED = 10_000
_CLEAR = {"above": "higher", "below": "lower"}


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Comparison(WhatIfResult):
    """What changed. Differences are changed minus baseline, with the largest changes first."""

    stored_as: ClassVar = "Comparison"
    agents: list[str]
    baseline_rules: dict[str, Any]
    baseline: dict[str, Estimate]
    differences: dict[str, Estimate]
    """Of the first changed game."""
    comparisons: list[dict[str, Any]]
    """The `rules` and `differences` of each."""

    def _tidy(self) -> list[Row]:
        """The baseline's figures, and then each change to them."""
        told = {"rules": rules_in_words(self.baseline_rules), "kind": "baseline"}
        rows: list[Row] = [(told, metric, figure) for metric, figure in self.baseline.items()]
        for section in self._sections:
            told = {"rules": section.title.removeprefix("With "), "kind": "difference"}
            rows += [
                (told | {"verdict": each.verdict}, each.subject, each.estimates["difference"])
                for each in section.findings
            ]
        return rows

    def _show(self, section: Section) -> list[Part]:
        own = metrics_of(self._game, [*self._rule_files.values()])
        metrics = {metric.name: metric for metric in (*own, comebacks(self._game))}
        table = Table(["Largest changes first"], ["Old → new", "Change", "Clearly"])
        for finding in section.findings:
            metric, (change, base) = metrics[finding.subject], finding.estimates.values()
            if not metric.step and not (base.value or change.value):
                continue  # A rule that is not in use.
            figures = _shift(metric, base, change), metric.text(change, signed=True)
            table.add(
                metric.label, *figures, finding.verdict * (finding.verdict in _CLEAR.values())
            )
        return [*super()._show(section), "", table]


def compare(
    game: Game | Sequence[Game],
    *,
    baseline: Game | None = None,
    games: int | float | str = DEFAULT_GAMES,
    agents: Agents | None = None,
    refit: bool | None = None,
    start: Start = None,
    seed: int = 0,
    threads: int | None = None,
    store: StorePath = None,
    executor: ExecutorLike = None,
    progress: Progress | None = None,
) -> Comparison:
    """Play one or more changed games and the baseline, by default the standard rules.

    Each plays `games` games on the same deals, by default with `skilled`. The agents are first
    fitted to each set of rules if `refit` is true, or by default if they need it. The other
    arguments are those of `simulate`.

    >>> import boardsim
    >>> changed = boardsim.game("azul", seat_bonus=[3])
    >>> boardsim.compare(changed, games=100, agents="greedy").differences["mean_score[0]"]
    Estimate(value=3, low=3, high=3)
    """
    changed = [as_game(each) for each in (game if isinstance(game, list | tuple) else [game])]
    require(bool(changed), "there is no game to compare")
    base = as_game(baseline or make_game(changed[0]._kind, changed[0].players, None, {}))
    alike = len({(each.name, each._code, each.players) for each in (base, *changed)}) == 1
    require(alike, "only the rules may differ; for the number of players, use sweep")
    deals, seed = range(count("games", games, 2)), check_seed(seed)
    seating, variants = seat_agents(base, agents_or(PLAYER, agents, store)), [base, *changed]
    metrics = metrics_of(base, variants)
    contrasts = [metric.terms for metric in metrics]
    for n, each in enumerate(changed, start=1):
        pairs = zip(metrics_of(each, variants), metrics, strict=True)
        contrasts += [new.in_setup(n) + old.in_setup(0, -1) for new, old in pairs]
    position = position_of(variants, start)
    options = {
        "changed": [g.changed_rules for g in changed],
        "refit": check_refit(refit, variants, seating),
    }
    run = Run("compare", base, seating, seed, len(deals), options | {"start": position})
    with open_runner(run, threads, store, executor, progress) as runner:
        fitter = Fitter(runner, "standard" if refit else "quick", variants)
        setups = [make_setup(each, fitter.fitted(each, seating), start=start) for each in variants]
        traced = Job([each.probed("trace") for each in setups], deals[:MOST_TRACED])
        # The halfway point of a game may lie before the start.
        has_comebacks = base.players > 1 and not position
        later = traced.core_seconds() if has_comebacks else 0
        sums = runner.play({"all": Job(setups, deals, contrasts)}, later)["all"].contrasts
        moments = {metric: sums[place :: len(metrics)] for place, metric in enumerate(metrics)}
        if has_comebacks:
            rounds = next(own for metric, own in moments.items() if metric.name == "mean_rounds")
            found = runner.play({"traced": replace(traced, summer=_summer(*rounds))})
            moments[comebacks(base)] = found["traced"].ratios["comebacks"].moments()
        result = _comparison(runner, changed, moments, refit)
        result.notes.extend(fitter.notes(variants, seating) + note_on_weak(seating))
        return runner.finish(result)


def _summer(rounds: Moments, *changes: Moments) -> Summer:
    """Stores may hold `sum_comebacks` from 30 traced rounds, which is right only in short games."""

    def largest(own: Moments) -> float:
        return own.mean + math.sqrt(own.variance * own.count)

    are_short = largest(rounds) + max(0, *map(largest, changes)) < 2 * 30
    return Summer("sum_comebacks" if are_short else "sum_long_comebacks", [_comebacks])


def _comebacks(game: Game, *setups: Rows) -> dict[str, Ratios]:
    base, *others = (courses.comebacks(r["standings"], r["rounds"], r["winners"]) for r in setups)
    return {"comebacks": Ratios.of(np.column_stack([base, *(each - base for each in others)]))}


def _comparison(
    runner: Runner, changed: list[Game], moments: dict[Metric, list[Moments]], refit: bool | None
) -> Comparison:
    """`moments` has for each metric the baseline's, and then those of each difference."""
    run, base = runner.run, runner.run.game
    labels, games = [agent.label for agent in run.agents], len(runner.sums["all"].deals)
    agent = ",".join(dict.fromkeys(labels))
    sections, tallies = [], runner.sums["all"].tallies
    for n, each in enumerate(changed, start=1):
        pairs = {metric: (own[0], own[n]) for metric, own in moments.items()}
        cut = no_verdict([tallies[n]]) or no_verdict([tallies[0]])
        fixed = _fixed(base, each, run.agents, moments)
        sections.append(_section(base, each, agent, pairs, fixed, cut, games))
    comparisons: list[dict[str, Any]] = []
    for each, section in zip(changed, sections, strict=True):
        differences = {f.subject: f.estimates["difference"] for f in section.findings}
        comparisons.append({"rules": each.changed_rules, "differences": differences})
    files = []
    if base.changed_rules or len(changed) > 1:
        files = [("rules", f"changed-{n}.toml", each) for n, each in enumerate(changed, start=1)]
        files.append(("baseline", "baseline.toml", base))
    options = {"games": games, "agents": ",".join(labels), "seed": run.seed}
    options |= refit_flags(refit) | start_flag(run.options["start"])
    return Comparison(
        **about_run(runner, base, *changed) | about_game(changed[0]),
        **about_command("compare", changed[0], options, files=files),
        start=run.options["start"],
        games=games,
        agents=labels,
        baseline_rules=base.changed_rules,
        baseline={metric.name: metric.estimate(own[0]) for metric, own in moments.items()},
        differences=comparisons[0]["differences"],
        comparisons=comparisons,
        _title=f"{base.title} with changed rules, against {rules_in_words(base.changed_rules)}",
        _sections=sections,
    )


def _fixed(
    base: Game, game: Game, agents: Sequence[Agent], metrics: Iterable[Metric]
) -> list[Metric]:
    """The metrics whose difference is the same in every deal, by construction."""
    if game == base:
        return list(metrics)
    # These agents pay no heed to a seat bonus, so it leaves their moves as they were.
    heedless = all(isinstance(a, NativeAgent) and a.name in ("random", "greedy") for a in agents)
    same_moves = heedless and without_bonus(game) == without_bonus(base)
    return [metric for metric in metrics if not metric.step or (same_moves and not metric.is_share)]


def _section(
    base: Game,
    game: Game,
    agent: str,
    moments: dict[Metric, tuple[Moments, Moments]],
    fixed: list[Metric],
    cut: str,
    games: int,
) -> Section:
    def size(metric: Metric) -> float:
        """A change is large if it is large beside how much games differ anyway."""
        before, change = moments[metric]
        return abs(change.mean) / math.sqrt(before.variance or 1)

    ranked, is_same = sorted(moments, key=size, reverse=True), game == base
    findings = {m: _finding(m, *moments[m], agent, m in fixed, len(ranked), games) for m in ranked}
    for metric, finding in findings.items():
        if is_same and finding.verdict == "undecided":
            findings[metric] = replace(finding, verdict="same")
        elif cut and metric.name != "cut_short":
            findings[metric] = replace(finding, verdict="undecided")
    clear = {m: each for m, each in findings.items() if each.verdict in _CLEAR.values()}
    count = f"In all, {len(clear)} of {len(findings)} figures clearly differ"
    count += ", after correcting for that many comparisons."
    summary = f"{_lead(clear)} {count}"
    if cut and not is_same:
        summary = f"{cut}." + f" {_lead(clear)}" * bool(clear)

    def chart(title: str, is_share: bool) -> Chart:
        own = {m: finding for m, finding in findings.items() if m.is_share == is_share}
        return Dots(
            title=title,
            reading="Each line is a plain 95% interval, so one in twenty misses zero by chance.",
            axis="Changed minus baseline",
            percent=is_share,
            series={"": {m.label: finding.estimates["difference"] for m, finding in own.items()}},
            center=0,
        )

    charts = [chart("Changes in shares", True), chart("Changes in points and length", False)]
    title = f"With {old_to_new(base, game)}"
    return Section("compare", title, "descriptive", summary, [*findings.values()], charts)


def _lead(clear: dict[Metric, Finding]) -> str:
    """`clear` has the largest change first. That a bonus gives its own points is no news."""
    for metric, finding in clear.items():
        if metric.name != "mean_part[seat_bonus]" or len(clear) == 1:
            change, base = finding.estimates.values()
            return f"The largest change is in {metric.label}: {_shift(metric, base, change)}."
    return "No figure clearly changed."


def _shift(metric: Metric, base: Estimate, change: Estimate) -> str:
    """Old and new, with as many digits as the change is known to."""
    ends = (around(base.value + n * change.value, change.high - change.value) for n in (0, 1))
    return " → ".join(value_of(metric.text(each)) for each in ends)


def _finding(
    metric: Metric,
    before: Moments,
    change: Moments,
    agent: str,
    is_fixed: bool,
    family: int,
    games: int,
) -> Finding:
    interval: Callable[..., Estimate] = partial(intervals.mean, step=0 if is_fixed else metric.step)
    if metric.is_share and not is_fixed:
        interval = intervals.change_in_share
    base, difference = metric.estimate(before), interval(change, metric.unit)
    side = side_of(interval(change, metric.unit, corrected(family)), 0, 0)
    games = games if metric.terms else min(games, MOST_TRACED)
    text = (
        f"The change in {metric.label} is {metric.text(difference, signed=True)}, from "
        f"{value_of(metric.text(base))} {basis(agent, games)}."
    )
    verdict = _CLEAR.get(side, "undecided")
    estimates = {"difference": difference, "baseline": base}
    return Finding("compare", agent, verdict, text, games, estimates, metric.name)
