"""What a tuning has found, in words, charts and tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from boardsim.agents.seating import Agent
from boardsim.model.game import Game
from boardsim.play.sums import Sums
from boardsim.report.charts import Dots
from boardsim.report.findings import Finding, Section
from boardsim.report.parts import Table
from boardsim.report.wording import basis, listed, sentence, value_of
from boardsim.stats.estimate import Estimate
from boardsim.stats.verdicts import corrected, growth_to_clear
from boardsim.studies.changes import as_in_a_rulebook, old_to_new
from boardsim.studies.defaults import unchecked
from boardsim.studies.endings import no_verdict
from boardsim.studies.grids import Point, point_text
from boardsim.studies.looks import settling
from boardsim.studies.race import STAGES, Candidate, Race
from boardsim.studies.seat_shares import Shares, seat_comparisons, seat_table, shares_in
from boardsim.studies.targets import by_count


def spec_of(agents: Sequence[Agent]) -> str:
    return ",".join(agent.label for agent in agents)


@dataclass(frozen=True)
class Outcome:
    race: Race
    bases: list[Game]
    values: dict[str, list[Any]]
    near: float
    best: Candidate
    """As it was confirmed."""
    before: Candidate | None
    """The same trial without the change."""
    ties: list[Point]

    @property
    def figures(self) -> dict[str, Estimate]:
        return self.race.aim.figures(self.best.evidence, corrected(self.best.looks))

    @property
    def _played(self) -> list[Sums]:
        return [sums for stage in self.best.evidence for sums in stage]

    def section(self) -> Section:
        aim, best, agent = self.race.aim, self.best, spec_of(self.best.agents)
        cut = no_verdict([tally for sums in self._played for tally in sums.tallies])
        verdict, opening = self._verdict("" if aim.name.startswith("cut_short=") else cut)
        summary = [
            opening,
            as_in_a_rulebook(self.bases[-1], best.variants[-1]) * (verdict != "not_met"),
        ]
        if self.before:
            ends = (value_of(aim.text(each.miss)) for each in (self.before, best))
            summary += [f"The distance from the target goes {' → '.join(ends)}."]
        needed = None
        if verdict != "met":
            summary += [
                sentence(aim.standing(best.evidence, corrected(best.looks))),
                *self._advice(),
            ]
        if verdict == "undecided" and not cut:
            growth = growth_to_clear(best.miss, self.near)
            needed, clause = settling(*((sums, growth) for sums in self._played))
            summary += [sentence(clause)]
        family = len(self.figures) * best.looks
        allowed = f"{100 * self.near:g}%" if aim.is_share else f"{self.near:g}"
        method = [
            f"On a fresh seed it misses by {aim.text(best.miss)}, where {allowed} is allowed "
            f"{basis(agent, best.games, family)}.",
            f"It cannot be told apart from {listed([*map(point_text, self.ties)])}."
            * bool(self.ties),
            unchecked(best.agents[0])[1],
        ]
        said, how = (" ".join(filter(None, words)) for words in (summary, method))
        estimates = {"miss": best.miss, **self.figures}
        text = f"{said} {how}"
        finding = Finding(
            "tune", agent, verdict, text, best.games, estimates, aim.name, family, needed
        )
        title = f"Which value meets the target {aim.name}?"
        return Section(
            "tune", title, verdict, said, [finding], [self._chart()], agent=agent, basis=how
        )

    def seat_tables(self) -> list[Table]:
        trials = {"before": self.before, "after" if self.before else "best": self.best}
        rows: list[tuple[str, Shares]] = [
            (when, shares)
            for when, trial in trials.items()
            for shares in (_seat_shares(trial) if trial else [])
        ]
        rows.sort(key=lambda row: len(row[1]))
        title = f"How often each seat wins, with {spec_of(self.best.agents)}"
        return [seat_table(title, "Rules", rows)] if rows else []

    def _verdict(self, cut: str) -> tuple[str, str]:
        miss, change = self.best.miss, point_text(self.best.point)
        if self.best.variants != self.bases:
            change = old_to_new(self.bases[-1], self.best.variants[-1])
        if cut:
            return "undecided", f"{cut}. The nearest is {change}."
        if miss.high <= self.near:
            return "met", f"The target is met with {change}."
        if miss.low > self.near:
            return "not_met", f"No value was found to meet the target. The nearest is {change}."
        return "undecided", f"The nearest is {change}, which may meet the target."

    def _advice(self) -> list[str]:
        best = self.best
        (searched,) = (each for each in self.race.field if each.point == best.point)
        searcher, confirmer = spec_of(searched.agents), spec_of(best.agents)
        if searcher != confirmer and searched.miss.value <= self.near < best.miss.low:
            return [
                f"It looked right with {searcher}, so the best value depends on who plays: "
                f"search with --agents {confirmer}."
            ]
        if len(self.bases) > 1 and best.miss.low > self.near:
            return ["Each number of players may need a value of its own."]
        at_an_end = [
            key
            for key, own in self.values.items()
            if len(own) > 1 and all(type(value) is int for value in own)
            if best.point[key] in (min(own), max(own))
        ]
        hint = (
            f"That is at an end of the range of {listed(at_an_end)}; a better value may lie beyond."
        )
        return [hint] * (bool(at_an_end) and best.miss.low > self.near)

    def _chart(self) -> Dots:
        field = self.race.field
        return Dots(
            title=f"How far each candidate missed, in the search with {spec_of(field[0].agents)}",
            reading="Nearer to zero is better. A long line is a candidate that dropped out early.",
            axis="Distance from the target",
            percent=self.race.aim.is_share,
            comparisons=len(field) * STAGES,
            series={"": {point_text(each.point): each.miss for each in field}},
            center=0,
            center_label="on target",
        )


def _seat_shares(trial: Candidate) -> list[Shares]:
    """Games in which one seat prefers an option say nothing about the seats."""
    return [
        shares_in(
            corrected(seat_comparisons(players) * trial.looks),
            *(sums for stage in evidence for sums in stage),
        )
        for players, evidence in by_count(trial.evidence).items()
        if players > 1 and len(evidence[0][0].job.setups) == 1
    ]
