"""Asks the main questions again under each guess at what a game's rules leave open."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from boardsim.analysis import runaway, seats, strategies
from boardsim.analysis.findings import Dots, Finding, Section
from boardsim.analysis.study import Results, Study
from boardsim.analysis.wording import listed
from boardsim.errors import RulesError
from boardsim.games.game import vary
from boardsim.runs.jobs import GROUP, Job
from boardsim.stats.estimate import Estimate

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
    game, studies = study.game, {}
    for label, changes in game._definition.variants(study.effort.editions).items():
        try:
            studies[label] = vary(game, game.players, changes, None)
        except RulesError:
            continue  # such as more turns than a drawn edition has tools for
    games = {AS_GIVEN: game, **studies} if studies else {}
    base = replace(study, effort=replace(study.effort, cheap_games=study.effort.variant_games))
    return {
        label: replace(base, game=g, own_agents=[base.agent("greedy")])
        for label, g in games.items()
    }


def plan(variants: dict[str, Study], sections: list[Section]) -> dict[str, Job]:
    jobs = {}
    for label, variant in variants.items():
        for finding in _main_findings(sections):
            jobs[_key(label, finding)] = _job(variant, finding)
    return jobs


def reserve(variants: dict[str, Study]) -> float:
    """About how many seconds of one core the repeats will take."""
    return sum(2 * variant.traced()[1].core_seconds() for variant in variants.values())


def annotate(
    variants: dict[str, Study], sections: list[Section], results: Results
) -> list[Section]:
    if not variants:
        return sections
    main = _main_findings(sections)
    repeated = {
        id(finding): {
            label: _judge(v, finding, results, label, len(variants))
            for label, v in variants.items()
        }
        for finding in main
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
            # Dominant options matter most to a designer, and then needless ones.
            chosen += sorted(
                flagged, key=lambda f: ("dominant", "needless", "misjudged").index(f.verdict)
            )[:MOST_STRATEGIES]
    return chosen


def _key(label: str, finding: Finding) -> str:
    return f"{label}: {finding.subject if finding.question == 'strategies' else 'traced'}"


def _job(variant: Study, finding: Finding) -> Job:
    if finding.question == "strategies":
        return strategies.job_for(
            variant, finding.subject, max(GROUP, variant.effort.variant_games // MOST_STRATEGIES)
        )
    return variant.traced()[1]


def _judge(variant: Study, finding: Finding, results: Results, label: str, family: int) -> Finding:
    done = results[_key(label, finding)]
    judges: dict[str, Callable[[], Finding]] = {
        "seats": lambda: seats.judge(variant, done, family * seats.comparisons(variant)),
        "runaway": lambda: runaway.judge(variant, done, family),
        "strategies": lambda: strategies.judge(variant, done, finding.subject, family),
    }
    return judges[finding.question]()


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
        summary += "".join(f" {spread['text']}" for spread in tried.values())
    return replace(section, findings=findings, charts=charts, summary=summary)


def _main_estimate(finding: Finding) -> tuple[str, Estimate]:
    return next(iter(finding.estimates.items()))


def _spread(finding: Finding, again: dict[str, Finding]) -> dict[str, Any]:
    name = _main_estimate(finding)[0]
    values = [_main_estimate(each)[1].value for each in again.values()]
    verdicts = Counter(each.verdict for each in again.values())
    holds = set(verdicts) == {finding.verdict} != {"undecided"}
    style = ".1f" if name == "margin" else ".1%"
    counted = listed(
        [f"{count} {verdict.replace('_', ' ')}" for verdict, count in verdicts.items()]
    )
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
