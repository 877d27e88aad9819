"""Does a seat, or a team, have an edge?"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, ClassVar, Self

from boardsim.agents.seating import Agent
from boardsim.experiment.duels import Band
from boardsim.experiment.experiment import Jobs
from boardsim.experiment.fits import doubted
from boardsim.experiment.habits import Leanings, chief_leanings, leanings_in, may_be_a_habit
from boardsim.experiment.sample import FITS_DIFFER, HABIT, Sample
from boardsim.experiment.shares import (
    exact_figures,
    share_table,
    shares_in,
    shares_text,
    side_comparisons,
)
from boardsim.model.game import Game
from boardsim.model.sides import Sides
from boardsim.play.sums import Sums
from boardsim.report.charts import Chart, Curves, Dots
from boardsim.report.findings import Finding, Section
from boardsim.report.parts import Table
from boardsim.report.wording import capitalized, percent, signed
from boardsim.stats import intervals
from boardsim.stats.estimate import Estimate
from boardsim.stats.verdicts import corrected
from boardsim.studies.balance import robustness
from boardsim.studies.balance.headlines import Headline, Statement, checked
from boardsim.studies.balance.measurement import Measurement
from boardsim.studies.balance.question import Question, measure_each
from boardsim.studies.balance.study import Study


@dataclass(frozen=True)
class Seats(Question):
    name = "seats"
    title = "Does a seat have an edge?"
    is_open_ended = True
    blank_marks: ClassVar = {"favors": None}
    band: Band
    beginners: list[Measurement]
    strong: list[Measurement]
    """The main agent's, and those of any stronger ones."""
    exact: dict[str, Estimate] = field(default_factory=dict)
    """Under best play, if the game is solved. The rest then only show how others fare."""

    @classmethod
    def why_not(cls, game: Game) -> str:
        if game._sides.has_rivals:
            return ""
        return (
            "All seats are on one side." if game.players > 1 else "A solo game has only one seat."
        )

    @classmethod
    def is_exact(cls, study: Study) -> bool:
        return bool(study.solution)

    @classmethod
    def plan(cls, study: Study) -> Jobs:
        if study.solution:
            return {agent.label: study.self_play(agent) for agent in study.lineup.with_slips}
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
        if study.solution:
            played = study.experiment.play(jobs).values()
            *others, main = (replace(cls._measure(study, s), verdict="descriptive") for s in played)
            exact = exact_figures(study.game._sides, study.solution)
            return cls(study.game.players, study.band, others, [main], exact)
        measure, weaker = partial(cls._measure, study), [a.label for a in study.lineup.weaker]
        played = study.experiment.play({label: jobs[label] for label in weaker}).values()
        found = list(map(measure, played))
        *strong, strongest = (a.label for a in study.lineup.deciders if a.label in jobs)
        found += measure_each(study, {label: jobs[label] for label in strong}, measure)
        budget = max(study.patience, study.deciding_seconds)
        found += measure_each(study, {strongest: jobs[strongest]}, measure, budget)
        found = robustness.with_main_repeated(study, found, cls._measure)
        beginners, others = found[: len(weaker)], found[len(weaker) :]
        if study.is_learned and cls._may_be_a_habit(study, others):
            others = doubted(others, HABIT)
        return cls(study.game.players, study.band, beginners, others)

    @classmethod
    def _may_be_a_habit(cls, study: Study, measured: list[Measurement]) -> bool:
        sides, center, tolerance = study.game._sides, study.band.center, study.band.tolerance

        def play(agent: Agent, allowed: float) -> Leanings:
            sums = study.experiment.play({"beginners": study.self_play(agent)})["beginners"]
            found = cls._measure(study, sums).estimates
            by_edge = leanings_in(by_side(sides, edges_of(sides, found)), center, allowed)
            by_margin = leanings_in(by_side(sides, margins_of(sides, found)), 0, 0)
            return by_edge if allowed else by_edge | by_margin

        edges = (by_side(sides, edges_of(sides, each.estimates)) for each in measured)
        claims = {claim for own in edges for claim in chief_leanings(own, center, tolerance)}
        return may_be_a_habit(study.game, claims, tolerance, play)

    @classmethod
    def _measure(cls, study: Study, sums: Sums, variants: int = 1) -> Measurement:
        sides, band, family = sums.sides, study.band, variants * cls.comparisons(study)
        shares, unit = shares_in(sums, corrected(family)), (sides.count - 1) * sides.point
        margins = [intervals.mean(lead, unit, corrected(family)) for lead in sums.contrasts]
        edges = shares if sides.is_contest else margins
        # One side outside the band settles it, while all must be shown to be inside.
        outside = [band.growth(e) for e in edges if abs(e.value - band.center) > band.tolerance]
        needs = min(outside) if outside else max(map(band.growth, edges))
        estimates = {sides.share_key(side): share for side, share in enumerate(shares)}
        estimates |= {f"margin[{side}]": margin for side, margin in enumerate(margins)}
        subject = sides.name(_most_uneven(edges, band))
        return Measurement(
            Sample.of(sums), estimates, subject, _verdict(edges, band), family, needs
        )

    def reconsidered(self, game: Game) -> Self:
        """Both fits may call the seats unfair, and mean different ones."""

        def again(found: Measurement) -> Measurement:
            edges = edges_of(game._sides, found.estimates)
            found = replace(found, subject=game._sides.name(_most_uneven(edges, self.band)))
            if found.is_decided and _verdict(edges, self.band) != found.verdict:
                return replace(found, sample=replace(found.sample, doubt=FITS_DIFFER))
            return found

        return replace(self, strong=[again(each) for each in self.strong])

    def marks(self, game: Game, section: Section) -> dict[str, Any]:
        by_agent = {each.sample.agent: each.estimates for each in self.strong}
        edges = edges_of(game._sides, self.exact or by_agent[section.agent])
        ahead = max(range(len(edges)), key=lambda side: edges[side].value)
        marks = {"favors": game._sides.seats[ahead][0] if section.verdict == "unfair" else None}
        return marks | ({"play": "exact"} if self.exact else {})

    def present(self, game: Game) -> Section:
        sides, everyone = game._sides, self.beginners + self.strong
        findings, statements = zip(*(self._word(sides, each) for each in everyone), strict=True)
        series = {m.sample.agent: by_side(sides, edges_of(sides, m.estimates)) for m in self.strong}
        if self.exact:
            finding, headline = self._word_exact(sides)
            findings = (finding, *findings)
            series = {"Best play": by_side(sides, edges_of(sides, self.exact))} | series
        else:
            main, *stronger = statements[len(self.beginners) :]
            # The expert of a built-in game is so much stronger that the others only point the way.
            headline = checked(self.band, main, *stronger, needs_expert=bool(game._training))
        axis = "Win share" if sides.is_contest else "Lead in points"
        chart = Dots(
            title=f"{axis} by {sides.noun}",
            reading=f"A {sides.noun} is fair if its whole line lies in the shaded band, and has an "
            "edge if it lies wholly to the right.",
            axis=axis,
            comparisons=self.strong[0].comparisons,
            series=series,
            **self.band.in_chart,
        )
        weaker = "How players who slip fare" if self.exact else "How beginners fare"
        return self.section(
            robustness.with_robustness(headline, everyone),
            list(findings),
            [chart, *self._trend(sides, axis), *robustness.charts_of(everyone, self.band, "even")],
            _tables(weaker, [(game, each.sample.agent, each.estimates) for each in self.beginners]),
            f"Does a {sides.noun} have an edge?",
        )

    @classmethod
    def overview(cls, answers: Sequence[tuple[Game, Self]]) -> list[Table]:
        rows = []
        for game, answer in answers:
            rows += [(game, "best play", answer.exact)] if answer.exact else []
            rows += [(game, each.sample.agent, each.estimates) for each in answer.strong]
        noun = "team" if any(game._sides.has_teams for game, _ in answers) else "seat"
        return _tables(f"How often each {noun} wins", rows)

    def _trend(self, sides: Sides, axis: str) -> list[Chart]:
        by_agent = {
            m.sample.agent: edges_of(sides, m.estimates) for m in self.beginners + self.strong
        }
        by_agent |= {"best play": edges_of(sides, self.exact)} if self.exact else {}
        shown = range(sides.count if sides.count > 2 else 1)
        chart = Curves(
            title=f"{axis} by skill",
            reading="The players get stronger to the right. A level line does not depend on skill.",
            axis=axis,
            across="Players",
            percent=self.band.is_share,
            comparisons=self.strong[0].comparisons,
            series={
                capitalized(sides.name(side)): {
                    agent.replace(":nodes=", " "): own[side] for agent, own in by_agent.items()
                }
                for side in shown
            },
            center=self.band.center,
            center_label="even",
        )
        return (
            [
                replace(chart, title=f"{axis} of {sides.name(0)}, by skill")
                if sides.count == 2
                else chart
            ]
            if len(by_agent) > 1
            else []
        )

    def _word(self, sides: Sides, found: Measurement) -> tuple[Finding, Statement]:
        edges, subject = edges_of(sides, found.estimates), found.subject
        side = _most_uneven(edges, self.band)
        share, margin = (found.estimates[key] for key in (sides.share_key(side), f"margin[{side}]"))
        opening, gist, summary = self._phrases(sides, found.estimates, found.verdict)
        claim = f"{subject} wins {percent(share)}, with a score margin of {signed(margin)}"
        if found.verdict == "descriptive":
            opening, claim = "", capitalized(claim)
        are_many = sides.is_contest and sides.count > 2
        in_full = f"the {sides.noun}s win {shares_text(edges)}" if are_many else ""
        statement = Statement(found, edges, gist, summary, in_full)
        return found.finding(self.name, claim, opening), statement

    def _word_exact(self, sides: Sides) -> tuple[Finding, Headline]:
        edges, main = edges_of(sides, self.exact), self.strong[0]
        verdict, side = _verdict(edges, self.band), _most_uneven(edges, self.band)
        opening, gist, summary = self._phrases(sides, self.exact, verdict)
        in_figures = f", where {gist}" if verdict == "fair" else ""
        gist, summary = (
            f"under best play, {gist}",
            f"{summary} That is under best play{in_figures}.",
        )
        slipping = self._phrases(sides, main.estimates, main.verdict)[1]
        basis = f"The game is solved, so this is exact. With {main.sample.agent}, {slipping}."
        text = f"{opening}: {gist} (exact)."
        finding = Finding(self.name, "expert", verdict, text, 0, self.exact, sides.name(side))
        return finding, Headline(
            verdict, "expert", gist, summary, "certain, as it is solved", basis
        )

    def _phrases(
        self, sides: Sides, found: dict[str, Estimate], verdict: str
    ) -> tuple[str, str, str]:
        """The opening of a finding, the gist, and the summary."""
        band, edges, noun = self.band, edges_of(sides, found), sides.noun
        side = _most_uneven(edges, band)
        subject, edge = sides.name(side), edges[side].value
        if sides.is_contest:
            within = f"{100 * band.tolerance:g} percentage points of {100 * band.center:.3g}%"
            fares, even = f"wins {edge:.1%} of games", f"{100 * band.center:.3g}%"
        else:
            within = f"{band.tolerance:.2g} points of the others"
            fares, even = f"leads the others by {edge:+.3g} points", "0"
        opening = f"It is undecided whether all {noun}s are within {within}"
        summary = f"{opening}: {subject} {fares}."
        if verdict == "unfair":
            opening = f"The {noun}s are unfair, as one is not within {within}"
            plight = "has an edge" if band.place(edges[side]) == "above" else "is at a disadvantage"
            summary = f"{capitalized(subject)} {plight}: it {fares}, where {even} would be even."
        elif verdict == "fair":
            opening = f"The {noun}s are fair, as all are within {within}"
            what = "win share" if sides.is_contest else "mean score"
            summary = f"No {noun} has an edge that matters: every {what} is within {within}."
        return opening, f"{subject} {fares}", summary


def margins_of(sides: Sides, found: dict[str, Estimate]) -> list[Estimate]:
    return [found[f"margin[{side}]"] for side in range(sides.count)]


def edges_of(sides: Sides, found: dict[str, Estimate]) -> list[Estimate]:
    """What each side is judged by."""
    if not sides.is_contest:
        return margins_of(sides, found)
    return [found[sides.share_key(side)] for side in range(sides.count)]


def _verdict(edges: list[Estimate], band: Band) -> str:
    places = {band.place(edge) for edge in edges}
    if places & {"above", "below"}:
        return "unfair"
    return "fair" if places == {"within"} else "undecided"


def by_side(sides: Sides, figures: list[Estimate]) -> dict[str, Estimate]:
    return {capitalized(sides.name(side)): figure for side, figure in enumerate(figures)}


def _most_uneven(edges: list[Estimate], band: Band) -> int:
    """Of two sides the one that gains, and otherwise the one farthest from even."""
    gaps = [edge.value - band.center for edge in edges]
    outside = [side for side, edge in enumerate(edges) if band.place(edge) in ("above", "below")]
    sizes = gaps if len(edges) == 2 else list(map(abs, gaps))
    return max(outside or range(len(edges)), key=sizes.__getitem__)


def _tables(title: str, found: list[tuple[Game, str, dict[str, Estimate]]]) -> list[Table]:
    contests = [(game._sides, agent, each) for game, agent, each in found if game._sides.is_contest]
    rows = [(sides, agent, edges_of(sides, each)) for sides, agent, each in contests]
    return [share_table(title, "Agent", rows)] if rows else []
