"""Asks the main questions again under each guess at what a game's rules leave open."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Any

from boardsim.games.registry import vary
from boardsim.play.jobs import Job
from boardsim.report.charts import Dots
from boardsim.report.findings import Finding, Section
from boardsim.report.wording import listed
from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import GROUP
from boardsim.studies.balance import runaway, seats, strategies
from boardsim.studies.balance.study import Found, Jobs, Study
from boardsim.support.errors import RulesError

AS_GIVEN = "the rules as given"
# Repeating every test of a strategy would take longer than all the rest.
MOST_STRATEGIES = 6
_MEASURES = {
    "win_share[0]": "the win share of seat 1",
    "win_share": "the win share",
    "excess": "the leader's excess",
    "margin": "the margin",
}


def variants_of(study: Study) -> dict[str, Study]:
    """They are all played by greedy, and so are the rules as given, to compare with."""
    games = {AS_GIVEN: study.game}
    for label, changes in study.game._variants(study.effort.editions).items():
        with suppress(RulesError):  # such as more turns than a drawn edition has tools for
            games[label] = vary(study.game, changes)
    effort = replace(study.effort, cheap_games=study.effort.variant_games)
    base = replace(study, effort=effort, own_agents=[study.agent("greedy")])
    return {label: replace(base, game=game) for label, game in games.items() if len(games) > 1}


def plan(variants: dict[str, Study], sections: list[Section]) -> Jobs:
    main = _main_findings(sections)
    return {_key(label, f): _job(variant, f) for label, variant in variants.items() for f in main}


def reserve(variants: dict[str, Study]) -> float:
    """About how many seconds of one core the repeats will take."""
    return sum(2 * variant.traced()["traced"].core_seconds() for variant in variants.values())


def annotate(variants: dict[str, Study], sections: list[Section], found: Found) -> list[Section]:
    if not variants:
        return sections
    repeated = {
        id(finding): {label: _judge(variants, label, finding, found) for label in variants}
        for finding in _main_findings(sections)
    }
    return [_annotated(section, repeated, variants[AS_GIVEN]) for section in sections]


def _main_findings(sections: list[Section]) -> list[Finding]:
    chosen: list[Finding] = []
    for section in sections:
        findings = [f for f in section.findings if f.verdict != "not_applicable"]
        if section.question == "seats":
            chosen += ([f for f in findings if f.agent == "greedy"] or findings)[-1:]
        elif section.question == "runaway":
            chosen += findings[:1]
        elif section.question == "strategies":
            flagged = [f for f in findings if f.verdict in strategies.FLAGS]
            flagged.sort(key=lambda finding: strategies.FLAGS.index(finding.verdict))
            chosen += flagged[:MOST_STRATEGIES]
    return chosen


def _key(label: str, finding: Finding) -> str:
    return f"{label}: {finding.subject if finding.question == 'strategies' else 'traced'}"


def _job(variant: Study, finding: Finding) -> Job:
    if finding.question == "strategies":
        games = max(GROUP, variant.effort.variant_games // MOST_STRATEGIES)
        return strategies.job_for(variant, finding.subject, games)
    return variant.traced()["traced"]


def _judge(variants: dict[str, Study], label: str, finding: Finding, found: Found) -> Finding:
    variant, sums, family = variants[label], found[_key(label, finding)], len(variants)
    if finding.question == "seats":
        return seats.judge(variant, sums, family * seats.comparisons(variant))
    if finding.question == "runaway":
        return runaway.judge(variant, sums, family)
    return strategies.judge(variant, sums, finding.subject, family)


def _annotated(
    section: Section, repeated: dict[int, dict[str, Finding]], as_given: Study
) -> Section:
    findings, charts = [], list(section.charts)
    for finding in section.findings:
        again = {label: f for label, f in repeated.get(id(finding), {}).items() if f.estimates}
        findings.append(replace(finding, robustness=_spread(finding, again)) if again else finding)
        if again and section.question != "strategies":
            charts.append(_chart(as_given, section.question, again))
    tried = {f.subject: f.robustness for f in findings if f.robustness}
    summary = section.summary
    if tried and section.question == "strategies":
        holding = listed([subject for subject, spread in tried.items() if spread["holds"]])
        summary += (
            f" Of {len(tried)} such findings tried on other editions and readings, "
            f"these hold on all: {holding or 'none'}."
        )
    elif tried:
        (own,) = (finding for finding in findings if finding.robustness)
        if own.verdict != section.verdict:  # Or "this holds" would seem to be said of the headline.
            summary += f" With {own.agent} the verdict is {own.verdict}."
        summary += f" {tried[own.subject]['text']}"
    return replace(section, findings=findings, charts=charts, summary=summary)


def _main_estimate(finding: Finding) -> tuple[str, Estimate]:
    return next(iter(finding.estimates.items()))


def _spread(finding: Finding, again: dict[str, Finding]) -> dict[str, Any]:
    name = _main_estimate(finding)[0]
    values = [_main_estimate(each)[1].value for each in again.values()]
    verdicts = Counter(each.verdict for each in again.values())
    holds = set(verdicts) == {finding.verdict} != {"undecided"}
    style = ".1f" if name == "margin" else ".1%"
    counted = listed([f"{n} {verdict.replace('_', ' ')}" for verdict, n in verdicts.items()])
    text = (
        f"This {'holds' if holds else 'is not shown to hold'} on all {len(again)} editions and "
        f"readings tried with greedy: {_MEASURES[name]} runs from {min(values):{style}} to "
        f"{max(values):{style}} (verdicts: {counted})."
    )
    variants = {
        label: {"estimate": _main_estimate(f)[1], "verdict": f.verdict, "games": f.games}
        for label, f in again.items()
    }
    return {"holds": holds, "text": text, "variants": variants}


def _chart(study: Study, question: str, again: dict[str, Finding]) -> Dots:
    first = next(iter(again.values()))
    return Dots(
        title="The same under other editions and readings",
        reading="If all rows agree, the finding does not depend on what had to be guessed.",
        axis=_MEASURES[_main_estimate(first)[0]].capitalize(),
        percent=True,
        comparisons=first.comparisons,
        series={"greedy": {label: _main_estimate(each)[1] for label, each in again.items()}},
        center=study.even_share if question == "seats" else 0,
        tolerance=study.tolerance,
    )
