"""The tests of the options, as a chart and as tables."""

import math

from boardsim.report.charts import Chart, Dots
from boardsim.report.findings import Finding
from boardsim.report.parts import Table
from boardsim.report.verdicts import verdict_label
from boardsim.report.wording import capitalized
from boardsim.stats.estimate import Estimate
from boardsim.studies.balance.edges import band_of, points_style
from boardsim.studies.balance.option_use import RATES
from boardsim.studies.balance.study import Study
from boardsim.studies.balance.styles import FLAGS, WAYS

_MARKED = (*FLAGS, "disputed", "not_tested")

Findings = dict[str, Finding]
"""By subject."""


def charts(study: Study, findings: Findings, misjudged: set[str], comparisons: int) -> list[Chart]:
    has_rivals, (center, tolerance) = study.game.players > 1, band_of(study)
    chart = Dots(
        title="What it costs to do without an option",
        reading="The farther left, the more a player loses by avoiding it. In the shaded band, "
        "the option is not missed.",
        axis="Win share of a player who avoids it" if has_rivals else "Points lost by avoiding it",
        percent=has_rivals,
        comparisons=comparisons,
        series={
            "": {
                _words(study, option): _figure(findings[f"avoid={option}"])
                for option in _ranked(study, findings)
                if option not in misjudged and findings[f"avoid={option}"].verdict != "not_tested"
            }
        },
        center=center,
        center_label="even",
        tolerance=tolerance,
    )
    return [chart] if chart.series[""] else []


def tables(study: Study, findings: Findings, misjudged: set[str]) -> list[Table]:
    ranked, agent = _ranked(study, findings), study.cast.stylist.label
    outcome = "how often a player wins" if study.game.players > 1 else "the points that one gains"
    of_the_game = _table(
        study,
        findings,
        [option for option in ranked if option not in misjudged],
        "Each option",
        f"How often {study.cast.main.label} takes it when it is on offer, and {outcome} who always "
        "avoids or prefers it."
        + " A way of scoring is never on offer as such."
        * any(each.part for each in study.game._options.values()),
    )
    of_the_agent = _table(
        study,
        findings,
        [option for option in ranked if option in misjudged],
        "Weaknesses of our player",
        f"{agent} does better when it is told to avoid or to prefer these. That is a weakness of "
        "the player, and says nothing about the game.",
    )
    return [table for table in (of_the_game, of_the_agent) if table.rows]


def _table(study: Study, findings: Findings, options: list[str], title: str, reading: str) -> Table:
    has_rivals = study.game.players > 1
    rates = RATES if has_rivals else {"taken": RATES["taken"]}
    table = Table(["Option"], [*rates.values(), "If avoided", "If preferred"], [], title, reading)
    for option in options:
        tests = [findings[f"{way}={option}"] for way in WAYS]
        taken = [tests[0].estimates.get(name) for name in rates]
        verdicts = dict.fromkeys(test.verdict for test in tests)
        marks = [verdict_label(each) for each in verdicts if each in _MARKED]
        table.add(
            _words(study, option) + "".join(f" ({mark})" for mark in marks),
            *(f"{rate.value:.0%}" if rate else "" for rate in taken),
            *("" if t.verdict == "not_tested" else _cell(study, _figure(t)) for t in tests),
        )
    return table


def _cell(study: Study, figure: Estimate) -> str:
    margin, is_share = (figure.high - figure.low) / 2, study.game.players > 1
    if is_share and margin > figure.value:
        return f"under {math.ceil(100 * figure.high)}%"
    if is_share:
        return f"{figure.value:.0%} ±{max(1, round(100 * margin))}"
    return f"{figure.value:+{points_style(study)}} ±{margin:{points_style(study)}}"


def _ranked(study: Study, findings: Findings) -> list[str]:
    return sorted(study.game.options, key=lambda each: _figure(findings[f"avoid={each}"]).value)


def _words(study: Study, option: str) -> str:
    return capitalized(study.game.options[option])


def _figure(finding: Finding) -> Estimate:
    return next(iter(finding.estimates.values()))
