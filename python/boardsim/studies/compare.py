"""Changed rules against a baseline, on the same deals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Any, ClassVar, Self

import numpy as np

from boardsim.agents.seating import Agent, Agents, label_of, seat_agents
from boardsim.agents.specs import is_one_of
from boardsim.experiment.changes import old_to_new
from boardsim.experiment.experiment import PLAYER, Experiment, open_experiment
from boardsim.experiment.fits import covering
from boardsim.experiment.fitter import check_refit, count_fits
from boardsim.experiment.metrics import Metric, comebacks, metrics_of
from boardsim.experiment.results import WhatIfResult, naming_game
from boardsim.experiment.sample import FAILED_TEST, Sample, notes_on_weak
from boardsim.games.registry import as_game, make_game, without_bonus
from boardsim.model.game import Game
from boardsim.play.jobs import Job, Rows, Summer
from boardsim.play.runner import ExecutorLike, Progress, StorePath
from boardsim.play.setups import Start, make_setup, position_of
from boardsim.report.charts import Chart, Dots
from boardsim.report.findings import Finding, Section
from boardsim.report.parts import Table
from boardsim.report.tidy import Row
from boardsim.report.wording import basis, paragraph, without_interval
from boardsim.rules.writing import rules_in_words
from boardsim.stats import courses, intervals
from boardsim.stats.estimate import Estimate, around
from boardsim.stats.intervals import Moments
from boardsim.stats.ratios import Ratios
from boardsim.stats.verdicts import corrected, place_of
from boardsim.store.manifest import Run
from boardsim.studies.balance.play import failed_tests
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
    baseline_rules: dict[str, Any]
    baseline: dict[str, Estimate]
    differences: dict[str, Estimate]
    """Of the first changed game."""
    comparisons: list[dict[str, Any]]
    """The `rules` and `differences` of each."""
    _verdicts: list[dict[str, str]] = field(default_factory=list)
    _samples: list[Sample] = field(default_factory=list)
    """For each changed game, its own or the baseline's, if that one has an obstacle."""

    @cached_property
    def _games(self) -> list[Game]:
        """The baseline first."""
        rules = [self.baseline_rules, *(each["rules"] for each in self.comparisons)]
        return [make_game(self._game._kind, self.players, None, own) for own in rules]

    @cached_property
    def _metrics(self) -> dict[str, Metric]:
        metrics = [*metrics_of(self._games[0], self._games), comebacks(self._game)]
        return {metric.name: metric for metric in metrics}

    @cached_property
    def _sections(self) -> list[Section]:
        sections = self._worded_sections or self._present()
        return [replace(each, tables=[self._table(each.findings)]) for each in sections]

    def _title(self) -> str:
        return (
            f"{self._game.title} with changed rules, against {rules_in_words(self.baseline_rules)}"
        )

    def _tidy(self) -> list[Row]:
        """The baseline's figures, and then each change to them."""
        told = {"rules": rules_in_words(self.baseline_rules), "kind": "baseline"}
        rows: list[Row] = [(told, metric, figure) for metric, figure in self.baseline.items()]
        for game, section in zip(self._games[1:], self._sections, strict=True):
            told = {"rules": old_to_new(self._games[0], game), "kind": "difference"}
            rows += [
                (told | {"verdict": each.verdict}, each.subject, each.estimates["difference"])
                for each in section.findings
            ]
        return rows

    def _present(self) -> list[Section]:
        return [self._section(number) for number in range(len(self.comparisons))]

    def _section(self, number: int) -> Section:
        (base, *changed), sample = self._games, self._samples[number]
        verdicts, changes = self._verdicts[number], self.comparisons[number]["differences"]
        clear = {name: changes[name] for name in changes if verdicts[name] in _CLEAR.values()}
        counted = (
            f"In all, {len(clear)} of {len(changes)} figures clearly differ, after correcting for "
            "that many comparisons."
        )
        summary = paragraph(self._lead(clear) or "No figure clearly changed.", counted)
        if sample.obstacle and changed[number] != base:
            summary = paragraph(f"{sample.obstacle}.", self._lead(clear))
        findings = [self._finding(name, changes[name], verdicts[name]) for name in changes]
        title = f"With {old_to_new(base, changed[number])}"
        return Section("compare", title, "descriptive", summary, findings, self._charts_of(changes))

    def _finding(self, name: str, change: Estimate, verdict: str) -> Finding:
        metric, agent = self._metrics[name], ",".join(dict.fromkeys(self.agents))
        games = self.games if metric.terms else min(self.games, MOST_TRACED)
        before = without_interval(self.baseline[name], percent=metric.is_share)
        text = (
            f"The change in {metric.label} is {metric.text(change, signed=True)}, from {before} "
            f"{basis(agent, games)}."
        )
        estimates = {"difference": change, "baseline": self.baseline[name]}
        return Finding("compare", agent, verdict, text, games, estimates, name)

    def _lead(self, clear: dict[str, Estimate]) -> str:
        """`clear` has the largest change first. That a bonus gives its own points is no news."""
        for name, change in clear.items():
            if name != "mean_part[seat_bonus]" or len(clear) == 1:
                label = self._metrics[name].label
                return f"The largest change is in {label}: {self._shift(name, change)}."
        return ""

    def _shift(self, name: str, change: Estimate) -> str:
        """Old and new, with as many digits as the change is known to."""
        old, margin = self.baseline[name].value, change.high - change.value
        ends = around(old, margin), around(old + change.value, margin)
        is_share = self._metrics[name].is_share
        return " → ".join(without_interval(end, percent=is_share) for end in ends)

    def _charts_of(self, changes: dict[str, Estimate]) -> list[Chart]:
        by_metric = [(self._metrics[name], change) for name, change in changes.items()]
        return [
            Dots(
                title=f"Changes in {'shares' if is_share else 'points and length'}",
                reading="Each line is a plain 95% interval, so one in twenty misses zero by "
                "chance.",
                axis="Changed minus baseline",
                percent=is_share,
                series={"": {m.label: change for m, change in by_metric if m.is_share == is_share}},
                center=0,
            )
            for is_share in (True, False)
        ]

    def _table(self, findings: list[Finding]) -> Table:
        table = Table(["Largest changes first"], ["Old → new", "Change", "Clearly"])
        for finding in findings:
            metric, (change, base) = self._metrics[finding.subject], finding.estimates.values()
            if metric.step or base.value or change.value:  # Or else its rule is not in use.
                shift, size = self._shift(metric.name, change), metric.text(change, signed=True)
                is_clear = finding.verdict in _CLEAR.values()
                table.add(metric.label, shift, size, finding.verdict if is_clear else "")
        return table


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
    variants, deals, seed = [base, *changed], range(count("games", games, 2)), check_seed(seed)
    alike = len({(each.name, each._code, each.players) for each in variants}) == 1
    require(alike, "only the rules may differ; for the number of players, use sweep")
    seating = seat_agents(base, PLAYER if agents is None else agents)
    options: dict[str, Any] = {
        "changed": [each.changed_rules for each in changed],
        "start": position_of(variants, start),
    }
    options["refit"] = check_refit(refit, variants, seating)
    run, fit = (
        Run("compare", base, seating, seed, len(deals), options),
        "standard" if refit else "quick",
    )
    with open_experiment(run, variants, fit, threads, store, executor, progress) as experiment:
        failed = failed_tests(experiment, list(dict.fromkeys(variants)), seating)
        first, *others = (
            _measure(experiment, variants, seating, deals, start, number, list(failed))
            for number in range(count_fits(base, seating))
        )
        found = reduce(_Measured.covering, others, first)
        files = []
        if base.changed_rules or len(changed) > 1:
            files = [("rules", f"changed-{n}.toml", g) for n, g in enumerate(changed, start=1)]
            files.append(("baseline", "baseline.toml", base))
        flags = {"games": len(deals), "agents": label_of(seating)}
        result = Comparison(
            **experiment.provenance(variants, seating) | naming_game(changed[0]),
            **experiment.recipe(changed[0], flags, refit, files=files),
            start=run.options["start"],
            games=len(deals),
            agents=[agent.label for agent in seating],
            baseline_rules=base.changed_rules,
            baseline=found.baseline,
            differences=found.differences[0],
            comparisons=[
                {"rules": each.changed_rules, "differences": differences}
                for each, differences in zip(changed, found.differences, strict=True)
            ],
            _verdicts=found.verdicts,
            _samples=found.samples,
        )
        result.notes.extend(notes_on_weak(seating))
        result.notes.extend(dict.fromkeys(test.text for test in failed.values()))
        return experiment.runner.finish(result)


@dataclass(frozen=True)
class _Measured:
    """The lists have an entry for each changed game."""

    baseline: dict[str, Estimate]
    differences: list[dict[str, Estimate]]
    verdicts: list[dict[str, str]]
    samples: list[Sample]

    def covering(self, other: Self) -> Self:
        """Two fits play a little differently, and that must not pass for the effect of a rule."""
        verdicts = [
            {name: own if own == theirs[name] else "undecided" for name, own in mine.items()}
            for mine, theirs in zip(self.verdicts, other.verdicts, strict=True)
        ]
        return replace(covering(self, other), verdicts=verdicts)


def _measure(
    experiment: Experiment,
    variants: list[Game],
    seating: list[Agent],
    deals: range,
    start: Start,
    fit: int,
    played_badly: list[Game],
) -> _Measured:
    base, *changed = variants
    metrics = metrics_of(base, variants)
    contrasts = [metric.terms for metric in metrics]
    for number, each in enumerate(changed, start=1):
        pairs = zip(metrics_of(each, variants), metrics, strict=True)
        contrasts += [new.in_setup(number) + old.in_setup(0, -1) for new, old in pairs]
    setups = [
        make_setup(g, experiment.fitter.fitted(g, seating, fit), start=start) for g in variants
    ]
    jobs = {"all": Job(setups, deals, contrasts)}
    # The halfway point of a game may lie before the start.
    if base._sides.is_contest and start is None:
        traced, summer = (
            [s.probed("trace") for s in setups],
            Summer("sum_long_comebacks", [_sum]),
        )
        jobs["traced"] = Job(traced, deals[:MOST_TRACED], summer=summer)
    found = experiment.play(jobs)
    # For each metric the baseline's moments, and then those of each difference.
    moments = {m: found["all"].contrasts[n :: len(metrics)] for n, m in enumerate(metrics)}
    if "traced" in found:
        moments[comebacks(base)] = found["traced"].ratios["comebacks"].moments()
    samples, judged = [], []
    for number, each in enumerate(changed, start=1):
        own, usual = (Sample.of(found["all"], setup=n) for n in (number, 0))
        doubt = FAILED_TEST if base in played_badly or each in played_badly else ""
        samples.append(replace(own if own.obstacle else usual, doubt=doubt))
        pair = {metric: (both[0], both[number]) for metric, both in moments.items()}
        judged.append(_judge(base, each, seating, pair, bool(samples[-1].obstacle)))
    baseline = {metric.name: metric.estimate(both[0]) for metric, both in moments.items()}
    return _Measured(baseline, [each for each, _ in judged], [each for _, each in judged], samples)


def _sum(game: Game, *setups: Rows) -> dict[str, Ratios]:
    base, *others = (courses.comebacks(r["standings"], r["rounds"], r["winners"]) for r in setups)
    return {"comebacks": Ratios.of(np.column_stack([base, *(each - base for each in others)]))}


def _judge(
    base: Game,
    game: Game,
    agents: Sequence[Agent],
    moments: dict[Metric, tuple[Moments, Moments]],
    is_withheld: bool,
) -> tuple[dict[str, Estimate], dict[str, str]]:
    """The differences and their verdicts, with the largest change first."""

    def size(metric: Metric) -> float:
        """A change is large if it is large beside how much games differ anyway."""
        before, change = moments[metric]
        return abs(change.mean) / math.sqrt(before.variance or 1)

    # These agents pay no heed to a seat bonus, so it leaves their moves as they were.
    are_heedless = all(is_one_of(agent, "random", "greedy") for agent in agents)
    has_same_moves = are_heedless and without_bonus(game) == without_bonus(base)

    def difference(metric: Metric, confidence: float) -> Estimate:
        is_fixed = game == base or not metric.step or (has_same_moves and not metric.is_share)
        if metric.is_share and not is_fixed:
            return intervals.change_in_share(moments[metric][1], metric.unit, confidence)
        return intervals.mean(
            moments[metric][1], metric.unit, confidence, 0 if is_fixed else metric.step
        )

    differences, verdicts = {}, {}
    for metric in sorted(moments, key=size, reverse=True):
        differences[metric.name] = difference(metric, intervals.CONFIDENCE)
        place = place_of(difference(metric, corrected(len(moments))), 0, 0)
        if is_withheld and metric.name != "cut_short":
            place = "unsure"
        verdicts[metric.name] = _CLEAR.get(place, "same" if game == base else "undecided")
    return differences, verdicts
