"""Repeats a measurement under each guess at what a game's rules leave open."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from boardsim.experiment.duels import Band
from boardsim.games.registry import vary
from boardsim.play.jobs import Job
from boardsim.play.sums import Sums
from boardsim.report.charts import Chart, Dots
from boardsim.report.wording import capitalized, paragraph
from boardsim.studies.balance.headlines import Headline
from boardsim.studies.balance.measurement import Measurement
from boardsim.studies.balance.study import Study
from boardsim.support.errors import RulesError

_SKILLED_SHARE = 8

Found = TypeVar("Found", bound=Measurement)
Measure = Callable[[Study, Sums, int], Measurement]
"""Takes a variant, its games, and the number of variants."""


def variants_of(study: Study) -> dict[str, Study]:
    """The rules as given are among them, so that all are played alike."""
    games = {"the rules as given": study.game}
    for label, changes in study.game._definition.variants(study.effort.editions).items():
        with suppress(RulesError):  # such as more turns than a drawn edition has tools for
            games[label] = vary(study.game, changes)
    cheap = study.effort.variant_games
    effort = replace(
        study.effort, looks=1, cheap_games=cheap, skilled_games=cheap // _SKILLED_SHARE
    )
    base = replace(study, effort=effort, unfitted=study.lineup.for_variants())
    return {label: replace(base, game=game) for label, game in games.items() if len(games) > 1}


def repeated(
    study: Study, found: Found, job_for: Callable[[Study], Job], measure: Measure
) -> Found:
    variants = variants_of(study)
    played = study.experiment.play({label: job_for(each) for label, each in variants.items()})
    again = {label: measure(variants[label], sums, len(variants)) for label, sums in played.items()}
    return replace(found, variants={label: own for label, own in again.items() if own.estimates})


def with_main_repeated(study: Study, found: list[Found], measure: Measure) -> list[Found]:
    """Of those from self-play, the one by the agent that can play every variant, or the last."""
    label = study.lineup.for_variants().main.label
    main = ([each for each in found if each.sample.agent == label] or found)[-1]
    again = repeated(study, main, lambda variant: variant.traced(variant.lineup.main), measure)
    return [again if each is main else each for each in found]


def with_robustness(headline: Headline, found: Sequence[Measurement]) -> Headline:
    for each in found:
        if spread := each.robustness():
            # Without it, "this holds" would seem to be said of the headline.
            other = f"With {each.sample.agent} the verdict is {each.verdict}."
            remark = other if each.verdict != headline.verdict else ""
            return replace(headline, basis=paragraph(headline.basis, remark, spread["text"]))
    return headline


def charts_of(found: Sequence[Measurement], band: Band, center_label: str) -> list[Chart]:
    return [
        Dots(
            title="The same under other editions and readings",
            reading="If all rows agree, the finding does not depend on what had to be guessed.",
            axis=capitalized(each.label),
            comparisons=first.comparisons,
            series={first.sample.agent: {label: m.first for label, m in each.variants.items()}},
            percent=True,
            center=band.center,
            center_label=center_label,
            tolerance=band.tolerance,
        )
        for each in found
        if (first := next(iter(each.variants.values()), None))
    ]
