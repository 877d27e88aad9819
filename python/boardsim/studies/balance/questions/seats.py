"""Does a seat, or a team, have an edge?"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

from boardsim.experiment.duels import Band
from boardsim.experiment.experiment import Jobs
from boardsim.experiment.sample import Sample
from boardsim.experiment.shares import share_table, shares_in, shares_text, side_comparisons
from boardsim.model.game import Game
from boardsim.model.sides import Sides
from boardsim.play.sums import Sums
from boardsim.report.charts import Dots
from boardsim.report.findings import Finding, Section
from boardsim.report.parts import Table
from boardsim.report.wording import capitalized, percent, signed
from boardsim.stats import intervals
from boardsim.stats.estimate import Estimate
from boardsim.stats.verdicts import corrected
from boardsim.studies.balance import robustness
from boardsim.studies.balance.headlines import Statement, checked
from boardsim.studies.balance.measurement import Measurement
from boardsim.studies.balance.question import Question, measure_each
from boardsim.studies.balance.study import Study


@dataclass(frozen=True)
class Seats(Question):
    name = "seats"
    title = "Does a seat have an edge?"
    is_open_ended = True
    band: Band
    beginners: list[Measurement]
    strong: list[Measurement]
    """The main agent's, and the checker's if there is one."""

    @classmethod
    def why_not(cls, game: Game) -> str:
        if game._sides.has_rivals:
            return ""
        return (
            "All seats are on one side." if game.players > 1 else "A solo game has only one seat."
        )

    @classmethod
    def plan(cls, study: Study) -> Jobs:
        jobs = {agent.label: study.self_play(agent) for agent in study.lineup.all}
        for agent in study.lineup.strong:
            if study.setup(agent).engine != "simd":
                jobs[agent.label] = study.traced(agent)
        return jobs

    @classmethod
    def comparisons(cls, study: Study) -> int:
        return len(study.lineup.all) * side_comparisons(study.game._sides) * study.effort.looks

    @classmethod
    def judge(cls, study: Study, jobs: Jobs) -> Self:
        measure, weaker = partial(cls._measure, study), [a.label for a in study.lineup.weaker]
        played = study.experiment.play({label: jobs[label] for label in weaker})
        found = list(map(measure, played.values()))
        found += measure_each(study, {a.label: jobs[a.label] for a in study.lineup.strong}, measure)
        found = robustness.with_main_repeated(study, found, cls._measure)
        return cls(study.game.players, study.band, found[: len(weaker)], found[len(weaker) :])

    @classmethod
    def _measure(cls, study: Study, sums: Sums, variants: int = 1) -> Measurement:
        sides, band, family = sums.sides, study.band, variants * cls.comparisons(study)
        shares, unit = shares_in(sums, corrected(family)), (sides.count - 1) * sides.point
        margins = [intervals.mean(lead, unit, corrected(family)) for lead in sums.contrasts]
        edges = shares if sides.is_contest else margins
        places = {band.place(edge) for edge in edges}
        verdict = "fair" if places == {"within"} else "undecided"
        if places & {"above", "below"}:
            verdict = "unfair"
        # One side outside the band settles it, while all must be shown to be inside.
        outside = [band.growth(e) for e in edges if abs(e.value - band.center) > band.tolerance]
        needs = min(outside) if outside else max(map(band.growth, edges))
        estimates = {sides.share_key(side): share for side, share in enumerate(shares)}
        estimates |= {f"margin[{side}]": margin for side, margin in enumerate(margins)}
        subject = sides.name(_most_uneven(edges, band))
        return Measurement(Sample.of(sums), estimates, subject, verdict, family, needs)

    def present(self, game: Game) -> Section:
        sides, everyone = game._sides, self.beginners + self.strong
        findings, statements = zip(*(self._word(sides, each) for each in everyone), strict=True)
        headline = checked(self.band, *statements[len(self.beginners) :])
        axis = "Win share" if sides.is_contest else "Lead in points"
        chart = Dots(
            title=f"{axis} by {sides.noun}",
            reading=f"A {sides.noun} is fair if its whole line lies in the shaded band, and has an "
            "edge if it lies wholly to the right.",
            axis=axis,
            comparisons=self.strong[0].comparisons,
            series={m.sample.agent: by_side(sides, edges_of(sides, m)) for m in self.strong},
            **self.band.in_chart,
        )
        return self.section(
            robustness.with_robustness(headline, everyone),
            list(findings),
            [chart, *robustness.charts_of(everyone, self.band, "even")],
            _tables("How beginners fare", [(game, each) for each in self.beginners]),
            f"Does a {sides.noun} have an edge?",
        )

    @classmethod
    def overview(cls, answers: Sequence[tuple[Game, Self]]) -> list[Table]:
        rows = [(game, each) for game, answer in answers for each in answer.strong]
        noun = "team" if any(game._sides.has_teams for game, _ in rows) else "seat"
        return _tables(f"How often each {noun} wins", rows)

    def _word(self, sides: Sides, found: Measurement) -> tuple[Finding, Statement]:
        band, edges, subject, noun = self.band, edges_of(sides, found), found.subject, sides.noun
        side = _most_uneven(edges, band)
        share, margin = found.estimates[sides.share_key(side)], margins_of(sides, found)[side]
        if sides.is_contest:
            within = f"{100 * band.tolerance:g} percentage points of {100 * band.center:.3g}%"
            fares, even = f"wins {share.value:.1%} of games", f"{100 * band.center:.3g}%"
        else:
            within = f"{band.tolerance:.2g} points of the others"
            fares, even = f"leads the others by {margin.value:+.3g} points", "0"
        opening = f"It is undecided whether all {noun}s are within {within}"
        summary = f"{opening}: {subject} {fares}."
        if found.verdict == "unfair":
            opening = f"The {noun}s are unfair, as one is not within {within}"
            plight = "has an edge" if band.place(edges[side]) == "above" else "is at a disadvantage"
            summary = f"{capitalized(subject)} {plight}: it {fares}, where {even} would be even."
        elif found.verdict == "fair":
            opening = f"The {noun}s are fair, as all are within {within}"
            what = "win share" if sides.is_contest else "mean score"
            summary = f"No {noun} has an edge that matters: every {what} is within {within}."
        claim = f"{subject} wins {percent(share)}, with a score margin of {signed(margin)}"
        are_many = sides.is_contest and sides.count > 2
        in_full = f"the {noun}s win {shares_text(edges)}" if are_many else ""
        statement = Statement(found, edges, f"{subject} {fares}", summary, in_full)
        return found.finding(self.name, claim, opening), statement


def margins_of(sides: Sides, found: Measurement) -> list[Estimate]:
    return [found.estimates[f"margin[{side}]"] for side in range(sides.count)]


def edges_of(sides: Sides, found: Measurement) -> list[Estimate]:
    """What each side is judged by."""
    if not sides.is_contest:
        return margins_of(sides, found)
    return [found.estimates[sides.share_key(side)] for side in range(sides.count)]


def by_side(sides: Sides, figures: list[Estimate]) -> dict[str, Estimate]:
    return {capitalized(sides.name(side)): figure for side, figure in enumerate(figures)}


def _most_uneven(edges: list[Estimate], band: Band) -> int:
    """Of two sides the one that gains, and otherwise the one farthest from even."""
    gaps = [edge.value - band.center for edge in edges]
    outside = [side for side, edge in enumerate(edges) if band.place(edge) in ("above", "below")]
    sizes = gaps if len(edges) == 2 else list(map(abs, gaps))
    return max(outside or range(len(edges)), key=sizes.__getitem__)


def _tables(title: str, found: list[tuple[Game, Measurement]]) -> list[Table]:
    contests = [(game._sides, each) for game, each in found if game._sides.is_contest]
    rows = [(sides, each.sample.agent, edges_of(sides, each)) for sides, each in contests]
    return [share_table(title, "Agent", rows)] if rows else []
