"""Asks the main questions again under each guess at what a game's rules leave open."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Any

from boardsim.agents.specs import is_one_of
from boardsim.games.registry import vary
from boardsim.play.jobs import Job
from boardsim.report.charts import Dots
from boardsim.report.findings import Finding, Section
from boardsim.report.wording import listed
from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import GROUP
from boardsim.studies.balance import runaway, seats, styles
from boardsim.studies.balance.cast import BEGINNERS
from boardsim.studies.balance.study import Study
from boardsim.studies.looks import Found, Jobs
from boardsim.support.errors import RulesError

AS_GIVEN = "the rules as given"
# Repeating every test of a strategy would take longer than all the rest.
MOST_STRATEGIES, MOST_SKILLED_STRATEGIES = 6, 2
_SKILLED_SHARE = 8
_MEASURES = {
    "win_share[0]": "the win share of seat 1",
    "win_share": "the win share",
    "excess": "the leader's excess",
    "margin": "the margin",
}


def variants_of(study: Study) -> dict[str, Study]:
    """The rules as given are among them, so that all are played alike."""
    games = {AS_GIVEN: study.game}
    for label, changes in study.game._variants(study.effort.editions).items():
        with suppress(RulesError):  # such as more turns than a drawn edition has tools for
            games[label] = vary(study.game, changes)
    cheap = study.effort.variant_games
    effort = replace(
        study.effort, looks=1, cheap_games=cheap, skilled_games=cheap // _SKILLED_SHARE
    )
    base = replace(study, effort=effort, cast=study.cast.for_variants())
    return {label: replace(base, game=game) for label, game in games.items() if len(games) > 1}


def plan(variants: dict[str, Study], sections: list[Section]) -> Jobs:
    main = _main_findings(variants, sections)
    return {_key(label, f): _job(variant, f) for label, variant in variants.items() for f in main}


def reserve(variants: dict[str, Study]) -> float:
    """About how many seconds of one core the repeats will take."""
    return sum(2 * each.traced(each.cast.main).core_seconds() for each in variants.values())


def annotate(variants: dict[str, Study], sections: list[Section], found: Found) -> list[Section]:
    if not variants:
        return sections
    repeated = {
        id(finding): {label: _judge(variants, label, finding, found) for label in variants}
        for finding in _main_findings(variants, sections)
    }
    return [_annotated(section, repeated, variants[AS_GIVEN]) for section in sections]


def _main_findings(variants: dict[str, Study], sections: list[Section]) -> list[Finding]:
    chosen: list[Finding] = []
    for section in sections if variants else ():
        findings = [
            f for f in section.findings if f.verdict not in ("not_applicable", "descriptive")
        ]
        if section.question in ("seats", "runaway"):
            own = [f for f in findings if f.agent == variants[AS_GIVEN].cast.main.label]
            chosen += (own or findings)[-1:]
        elif section.question == "strategies":
            flagged = [f for f in findings if f.verdict in styles.FLAGS]
            flagged.sort(key=lambda finding: styles.FLAGS.index(finding.verdict))
            chosen += flagged[: _strategy_tests(variants[AS_GIVEN])[0]]
    return chosen


def _strategy_tests(variant: Study) -> tuple[int, int]:
    """How many are repeated, and the games that they share."""
    if is_one_of(variant.cast.stylist, *BEGINNERS):
        return MOST_STRATEGIES, variant.effort.cheap_games
    return MOST_SKILLED_STRATEGIES, variant.effort.skilled_games


def _key(label: str, finding: Finding) -> str:
    return f"{label}: {finding.subject if finding.question == 'strategies' else 'traced'}"


def _job(variant: Study, finding: Finding) -> Job:
    if finding.question == "strategies":
        tests, games = _strategy_tests(variant)
        return styles.job_for(
            variant, variant.cast.stylist, finding.subject, max(GROUP, games // tests)
        )
    return variant.traced(variant.cast.main)


def _judge(variants: dict[str, Study], label: str, finding: Finding, found: Found) -> Finding:
    variant, sums, family = variants[label], found[_key(label, finding)], len(variants)
    if finding.question == "seats":
        return seats.judge(variant, sums, family * seats.comparisons(variant)).finding
    if finding.question == "runaway":
        return runaway.judge(variant, sums, family).finding
    return styles.judge(variant, sums, finding.subject, family).finding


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
    basis = section.basis
    if tried and section.question == "strategies":
        held = sum(spread["holds"] for spread in tried.values())
        basis += (
            f" Tried on other editions and readings: {len(tried)}. Shown to hold on all: {held}."
        )
    elif tried:
        (own,) = (finding for finding in findings if finding.robustness)
        if own.verdict != section.verdict:  # Or "this holds" would seem to be said of the headline.
            basis += f" With {own.agent} the verdict is {own.verdict}."
        basis += f" {tried[own.subject]['text']}"
    return replace(section, findings=findings, charts=charts, basis=basis)


def _main_estimate(finding: Finding) -> tuple[str, Estimate]:
    return next(iter(finding.estimates.items()))


def _spread(finding: Finding, again: dict[str, Finding]) -> dict[str, Any]:
    name, first = _main_estimate(finding)[0], next(iter(again.values()))
    values = [_main_estimate(each)[1].value for each in again.values()]
    verdicts = Counter(each.verdict for each in again.values())
    holds = set(verdicts) == {finding.verdict} != {"undecided"}
    style = ".1f" if name == "margin" else ".1%"
    counted = listed([f"{n} {verdict.replace('_', ' ')}" for verdict, n in verdicts.items()])
    text = (
        f"This {'holds' if holds else 'is not shown to hold'} on all {len(again)} editions and "
        f"readings tried with {first.agent}: {_MEASURES[name]} runs from {min(values):{style}} to "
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
        series={first.agent: {label: _main_estimate(each)[1] for label, each in again.items()}},
        center=study.even_share if question == "seats" else 0,
        center_label="even" if question == "seats" else "no effect",
        tolerance=study.tolerance,
    )
