"""Plays and judges the duels of `strategies`, in which one agent is restricted."""

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from boardsim.agents.seating import Agent
from boardsim.agents.specs import NativeAgent, is_one_of
from boardsim.experiment.duels import edge_in
from boardsim.experiment.experiment import Found, Jobs
from boardsim.experiment.sample import Sample
from boardsim.play.jobs import Job
from boardsim.play.sums import Sums
from boardsim.stats.estimate import Estimate, around, clipped
from boardsim.stats.intervals import GROUP
from boardsim.stats.verdicts import corrected, growth_to_clear
from boardsim.studies.balance import robustness
from boardsim.studies.balance.lineup import BEGINNERS
from boardsim.studies.balance.measurement import Measurement
from boardsim.studies.balance.study import Study

_WAYS = ("avoid", "prefer")
_CHECK_PATIENCE = 0.4
_MOST_EXPLOITED_IN_FULL, _MOST_GAMES = 3, 100_000
# Repeating every test under every variant would take longer than all the rest.
_MOST_REPEATED, _MOST_REPEATED_BY_SKILLED = 6, 2


@dataclass(frozen=True)
class Style(Measurement):
    """The duel of one restricted agent. Its subject is such as `avoid=marker`."""

    stored_as = "Style"
    way: str = ""
    option: str = ""
    unused: str = ""
    """Why the restriction changes nothing in the agent's play: `offered` or `taken`."""
    check: Self | None = None
    is_exploited: bool = False
    """It is a check against a rival that has learned what the restricted agent will not do."""


def styles_of(study: Study) -> dict[str, tuple[str, str]]:
    return {f"{way}={option}": (way, option) for option in study.game.options for way in _WAYS}


def style_duel(study: Study, free: Agent, way: str, option: str, games: int) -> Job:
    assert isinstance(free, NativeAgent)
    return study.duel(free.styled(way, option), free, games)


def _measure(
    study: Study,
    sums: Sums,
    family: int,
    subject: str,
    is_missed: bool = True,
    unused: str = "",
    estimates: dict[str, Estimate] | None = None,
) -> Style:
    (way, option), band = styles_of(study)[subject], study.band
    estimates = estimates or edge_in(sums, corrected(family))
    edge = next(iter(estimates.values()))
    if (place := band.place(edge)) == "below":
        verdict = "needed" if way == "avoid" else "not_dominant"
    elif place != "within" and edge.low > band.center:
        verdict = "misjudged"
    elif unused:
        verdict = "not_tested"
    elif place == "unsure":
        verdict = "undecided"  # Until a gain is ruled out, a weakness of the agent could be one.
    else:
        verdict = "needless" if way == "avoid" else "dominant" if is_missed else "indifferent"
    # An agent that gains by its restriction need only be shown to gain at all.
    gains = edge.value > band.center + band.tolerance / 2
    needs = growth_to_clear(edge, band.center) if gains else band.growth(edge)
    sample = Sample.of(sums, agents=[sums.job.setups[-1].agents[study.game._sides.seats[0][0]]])
    judged = subject, verdict, family, needs
    return Style(sample, estimates, *judged, way=way, option=option, unused=unused)


def duels_until_decided(
    study: Study, jobs: Jobs, family: int, patience: float, unused: dict[str, str]
) -> dict[str, Style]:
    known_tests: dict[tuple[str, int, bool], Style] = {}

    def measure_all(found: Found) -> dict[str, Style]:
        tests: dict[str, Style] = {}
        for subject, sums in found.items():
            avoided = tests.get(f"avoid={styles_of(study)[subject][1]}")
            is_missed = not avoided or avoided.verdict not in ("needless", "not_tested")
            if (key := (subject, sums.games, is_missed)) not in known_tests:
                reason = unused.get(subject, "")
                known_tests[key] = _measure(study, sums, family, subject, is_missed, reason)
            tests[subject] = known_tests[key]
        return tests

    def growths(found: Found) -> dict[str, float]:
        return {subject: test.growth for subject, test in measure_all(found).items()}

    looks, budget = study.effort.looks, patience * study.patience
    return measure_all(study.experiment.play_until_decided(jobs, growths, looks, budget))


def checks_of(study: Study, flagged: list[Style]) -> dict[str, Style]:
    """The checker repeats each test that would be a finding against the game."""
    if not (flagged and (checker := study.lineup.checker)):
        return {}
    patience = _CHECK_PATIENCE
    if study.game._training:
        patience = study.deciding_seconds / study.patience / 2
    share, most = patience / len(flagged) / 2, 4 * study.effort.check_games
    jobs = {
        t.subject: study.within(style_duel(study, checker, t.way, t.option, 1), share, most)
        for t in flagged
    }
    return duels_until_decided(study, jobs, len(flagged) * study.effort.looks, 1.5 * patience, {})


def exploited(study: Study, test: Style, tests: int) -> Style:
    """One who mixes rock, paper and scissors well gains nothing from a rival who never shows rock.

    So a rival learns to beat the restricted agent, and meets the free one too.
    """
    free, style = study.lineup.stylist, (test.way, test.option)
    assert isinstance(free, NativeAgent)
    assert free.weights
    effort = "quick" if tests > _MOST_EXPLOITED_IN_FULL else ""
    weights = study.experiment.fitter.challenger(study.game, free.weights, style, effort)
    jobs = {
        str(number): study.within(
            study.duel(agent, replace(free, weights=weights), 1, 1 + number), 1 / tests, _MOST_GAMES
        )
        for number, agent in enumerate([free.styled(*style), free])
    }
    restricted, unrestricted = study.experiment.play(jobs).values()
    edges = (edge_in(sums, corrected(tests)) for sums in (restricted, unrestricted))
    (key, own), (_, usual) = (next(iter(each.items())) for each in edges)
    margin = math.hypot(own.high - own.low, usual.high - usual.low) / 2
    edge = around(study.band.center + own.value - usual.value, margin)
    estimates = {key: clipped(edge) if study.band.is_share else edge}
    is_missed = test.verdict != "indifferent"
    found = _measure(study, restricted, tests, test.subject, is_missed, estimates=estimates)
    return replace(found, is_exploited=True)


def repeated_on_variants(study: Study, flagged: list[Style]) -> dict[str, Style]:
    is_cheap = is_one_of(study.lineup.for_variants().stylist, *BEGINNERS)
    most = _MOST_REPEATED if is_cheap else _MOST_REPEATED_BY_SKILLED

    def job_for(test: Style, variant: Study) -> Job:
        games = variant.effort.cheap_games if is_cheap else variant.effort.skilled_games
        return style_duel(
            variant, variant.lineup.stylist, test.way, test.option, max(GROUP, games // most)
        )

    return {
        t.subject: robustness.repeated(
            study, t, partial(job_for, t), partial(_measure, subject=t.subject)
        )
        for t in flagged[:most]
    }
