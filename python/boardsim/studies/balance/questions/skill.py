"""How much does thinking pay? Each agent of a ladder plays a duel against the one below it."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from boardsim.experiment.duels import Band, edge_in, edge_text, pairing_of
from boardsim.experiment.experiment import Found, Jobs
from boardsim.experiment.sample import Sample, games_to_settle
from boardsim.model.game import Game
from boardsim.model.sides import Aim
from boardsim.report.charts import Dots
from boardsim.report.findings import Finding, Section
from boardsim.report.wording import elo_text, paragraph, plural, sentence, with_interval
from boardsim.stats import ratings
from boardsim.stats.estimate import Estimate, clipped, running_sums, widened
from boardsim.stats.verdicts import Place, corrected, growth_to_clear, place_of, widening
from boardsim.studies.balance.headlines import Headline, withheld
from boardsim.studies.balance.measurement import Measurement
from boardsim.studies.balance.question import Question
from boardsim.studies.balance.study import Study

_VERDICTS = {"above": "pays", "within": "flat", "below": "backfires", "unsure": "undecided"}
_OPENINGS = {
    "pays": "Thinking pays",
    "flat": "Thinking makes no difference that matters",
    "backfires": "Thinking backfires",
    "undecided": "It is undecided whether thinking pays",
}


@dataclass(frozen=True)
class Skill(Question):
    name = "skill"
    title = "How much does thinking pay?"
    is_open_ended = True
    band: Band
    steps: dict[str, Measurement]
    """By the label of each step's lower agent."""
    heights: dict[str, Estimate]
    """Above the lowest agent that counts, in Elo or in the unit of the band."""
    verdict: str
    """Of the whole climb, as one step may pay and the next undo that."""
    needs: float

    @classmethod
    def plan(cls, study: Study) -> Jobs:
        return {
            lower.label: study.duel(upper, lower, study.effort.duel_games, number)
            for number, (lower, upper) in enumerate(pairwise(study.lineup.ladder), start=1)
        }

    @classmethod
    def comparisons(cls, study: Study) -> int:
        return (len(study.lineup.ladder) - 1) * study.effort.looks

    @classmethod
    def judge(cls, study: Study, jobs: Jobs) -> Self:
        def growths(found: Found) -> dict[str, float]:
            answer = cls._of(study, found)
            is_open = answer.verdict == "undecided" and not answer._obstacle
            return dict.fromkeys(
                answer.heights.keys() & jobs.keys(), answer.needs if is_open else 0
            )

        looks, budget = study.effort.looks, study.patience
        return cls._of(study, study.experiment.play_until_decided(jobs, growths, looks, budget))

    @classmethod
    def _of(cls, study: Study, found: Found) -> Self:
        def verdict_of(place: Place) -> str:
            """A lone named agent is put at the top on trust, so its losses say nothing."""
            return (
                "descriptive" if place == "below" and not study.lineup.weaker else _VERDICTS[place]
            )

        band, sides, family, steps = study.band, study.game._sides, cls.comparisons(study), {}
        for lower, sums in found.items():
            edge = edge_in(sums, corrected(family))
            first = next(iter(edge.values()))
            if sides.is_contest:
                edge["elo"] = ratings.elo(pairing_of(sums), corrected(family))
            judged = verdict_of(band.place(first)), family, band.growth(first)
            steps[lower] = Measurement(Sample.of(sums), edge, f"against {lower}", *judged)
        # Random play is so far below the rest that it would hide them.
        counted = (
            list(found)[1:] if next(iter(found)) == "random" and len(found) > 1 else list(found)
        )
        ends, heights = band.ends, running_sums([steps[lower].first for lower in counted])
        if sides.aim == Aim.SUCCESS:
            heights = [clipped(each, -1, 1) for each in heights]
        if sides.is_contest:
            pairings = [pairing_of(found[lower], n + 1, n) for n, lower in enumerate(counted)]
            plain = ratings.ratings(len(counted) + 1, pairings)
            heights = [widened(each, widening(study.effort.looks)) for each in plain]
            ends = (
                ratings.elo_of(ends[0], sides.count - 1),
                ratings.elo_of(ends[1], sides.count - 1),
            )
        top, labels = heights[-1], [*counted, study.lineup.ladder[-1].label]
        # A bound or a missing rating says nothing of how far a decision is.
        needs = growth_to_clear(top, *ends) if math.isfinite(top.high - top.low) else 4
        is_withheld = any(steps[lower].sample.obstacle for lower in counted)
        verdict = verdict_of("unsure" if is_withheld else place_of(top, *ends))
        named = dict(zip(labels, heights, strict=True))
        return cls(study.game.players, band, steps, named, verdict, needs)

    @property
    def _counted(self) -> list[Measurement]:
        return [self.steps[lower] for lower in list(self.heights)[:-1]]

    @property
    def _obstacle(self) -> str:
        samples = [step.sample for step in self._counted]
        return max(s.obstacle if self.verdict == "undecided" else s.wider_obstacle for s in samples)

    def present(self, game: Game) -> Section:
        sides, (bottom, *_, top) = game._sides, self.heights
        height, games = self.heights[top], sum(step.sample.games for step in self._counted)
        size = with_interval(height, percent=self.band.is_share, signed=True)
        gap = f"wins {size} more than" if self.band.is_share else f"scores {size} points more than"
        if sides.is_contest:
            is_rated = not math.isnan(height.value)
            gap = f"is {elo_text(height)} Elo from" if is_rated else "cannot be rated against"
        whole = f"Over the whole ladder, {top} {gap} {bottom} ({games:,} games)."
        if sides.is_contest and sides.count == 2:
            whole += " A gap of 100 Elo means winning 64% of games, and 400 means 91%."
        findings = [self._finding(lower, step) for lower, step in self.steps.items()]
        # Clean sweeps in both directions leave a rung with no height at all.
        rungs = {label: each for label, each in self.heights.items() if not math.isnan(each.value)}
        findings.append(Finding(self.name, top, "descriptive", whole, games, rungs, "ladder"))
        axis = f"{'Wins' if self.band.is_share else 'Points'} more than the weaker player"
        chart = Dots(
            title="Each player against the next weaker one",
            reading="Each row thinks harder than the one above it. Right of the band, that pays.",
            axis="Win share" if sides.is_contest else axis,
            comparisons=self._counted[0].comparisons,
            series={"": {f"{m.sample.agent} {m.subject}": m.first for m in self.steps.values()}},
            **self.band.in_chart,
        )
        return self.section(self._headline(game, whole, games), findings, [chart])

    def _finding(self, lower: str, step: Measurement) -> Finding:
        claim = f"The agent {step.sample.agent} {edge_text(step.estimates)} against {lower}"
        if "elo" in step.estimates:
            claim += f", a gap of {elo_text(step.estimates['elo'])} Elo"
        return step.finding(self.name, claim)

    def _headline(self, game: Game, whole: str, games: int) -> Headline:
        (bottom, *_, top), steps, sides = self.heights, self._counted, game._sides
        if self._obstacle:
            return withheld(top, self._obstacle, whole)
        if self.verdict == "descriptive":
            gist = f"{top} plays worse than {bottom}"
            summary = (
                f"The agent {gist}, so this cannot show whether thinking pays. Name a stronger one."
            )
            return Headline(
                self.verdict,
                top,
                "the player that you named is too weak to tell",
                summary,
                "not very, as only weak players were tried",
                whole,
            )
        values = sorted(step.first.value for step in steps)
        span = " to ".join(dict.fromkeys(map(self.band.text, (values[0], values[-1]))))
        outcome = f"wins {span} of games" if self.band.is_share else f"scores {span} points"
        if self.band.is_share and not sides.is_contest:
            outcome = f"changes the share of games won by {span}"
        if sides.is_contest and sides.count > 2:
            outcome += f", where {sides.even_share:.0%} is even"
        gist = f"a player who thinks one step harder {outcome}"
        summary = f"{_OPENINGS[self.verdict]}: over {plural(len(steps), 'step')} of skill, {gist}."
        if self.verdict == "undecided":
            clause = games_to_settle(*((step.sample, self.needs) for step in steps))[1]
            summary += f" {sentence(clause)}"
        best = steps[-1].sample
        trust, basis = (
            best.trust(f"measured in {plural(games, 'game')}"),
            paragraph(whole, best.warning),
        )
        return Headline(self.verdict, top, gist, summary, trust, basis)
