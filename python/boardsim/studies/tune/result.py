"""What a tuning has found."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

from boardsim.experiment.changes import as_in_a_rulebook, old_to_new
from boardsim.experiment.counts import at_each_count
from boardsim.experiment.grids import as_columns, point_text
from boardsim.experiment.results import WhatIfResult
from boardsim.experiment.sample import games_to_settle
from boardsim.experiment.shares import share_table
from boardsim.experiment.targets import Confirmation, Goal
from boardsim.games.registry import vary
from boardsim.model.game import Game
from boardsim.report.charts import Chart, Dots
from boardsim.report.findings import Finding, Section
from boardsim.report.parts import Table
from boardsim.report.tidy import Row
from boardsim.report.wording import basis, listed, paragraph, plural, sentence, without_interval
from boardsim.rules.writing import tuned_rule_file
from boardsim.stats.estimate import Estimate
from boardsim.store.folder import log

SHEETS = (".csv", ".tsv", ".xlsx")
STAGES = 6
"""Each doubles the deals of the candidates that are left."""
_OPENINGS = {
    "met": "The target is met with {}.",
    "not_met": "No value was found to meet the target. The nearest is {}.",
    "undecided": "The nearest is {}, which may meet the target.",
}
_IN_A_FILE = {
    "met": "which was met",
    "not_met": "which was not met. This is only the nearest value that was tried",
    "undecided": "which was not shown to be met. This is the nearest value that was tried",
}


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Tuning(WhatIfResult):
    """The best value that was found. `games` counts all that were played."""

    stored_as: ClassVar = "Tuning"
    target: str
    tolerance: float
    best: dict[str, Any]
    verdict: str
    """`met`, `not_met` or `undecided`, from the fresh games alone, or from the solution."""
    miss: Estimate
    """How far the best is from the target, on a fresh seed."""
    confirmed: dict[str, Estimate]
    """The target's figures, from those same fresh games."""
    ties: list[dict[str, Any]]
    """Other values that could not be told apart from the best."""
    candidates: list[dict[str, Any]]
    """The `values`, `games` and `miss` of each in the search."""
    confirmed_by: str
    """The spec of the agent behind `verdict`."""
    before: dict[str, Estimate] = field(default_factory=dict)
    """The same figures as `confirmed`, without the change."""
    _tuned: Game
    _values: dict[str, list[Any]] = field(default_factory=dict)
    _goals: list[Goal] = field(default_factory=list)
    """For each number of players."""
    _confirmations: dict[str, Confirmation] = field(default_factory=dict)
    """`after` the change, and `before` it if there is one."""

    @property
    def tuned_game(self) -> Game:
        return self._tuned

    def save_rules(self, path: str | os.PathLike[str]) -> None:
        """Write a rule file with the best value, and with the changes that the game had before.

        If the name ends in `.csv`, `.tsv` or `.xlsx`, it writes an edited copy of the game's sheet.
        """
        if (suffix := Path(path).suffix.lower()) in SHEETS:
            self._save(path, self._tuned._definition.sheet_as_changed(suffix))
            if self.verdict != "met":
                log.warning("%s was tuned for a target %s.", path, _IN_A_FILE[self.verdict])
            return
        heading = f"Tuned for the target {self.target}, {_IN_A_FILE[self.verdict]}."
        base, tuned = self._game._rules, self._tuned._rules
        self._save(path, tuned_rule_file(base, tuned, self.best, self.game, heading))

    def _title(self) -> str:
        return f"Tuning {listed(list(self.best))} in {self._game.title}"

    def _tidy(self) -> list[Row]:
        points = [*(each["values"] for each in self.candidates), self.best]
        *tried, best = as_columns(points, "stage", "agent")
        searched = {"stage": "search", "agent": ",".join(self.agents)}
        misses = (each["miss"] for each in self.candidates)
        rows: list[Row] = [
            (searched | own, "miss", m) for own, m in zip(tried, misses, strict=True)
        ]
        told = {"stage": "before", "agent": self.confirmed_by}
        rows += [(told, metric, figure) for metric, figure in self.before.items()]
        told = told | {"stage": "confirmed"} | best
        return rows + [
            (told, name, each) for name, each in ({"miss": self.miss} | self.confirmed).items()
        ]

    def _present(self) -> list[Section]:
        goal, after, bases = self._goals[0], self._confirmations["after"], self._bases()
        old, new = bases[-1], vary(self._tuned, {"players": bases[-1].players})
        change = point_text(self.best) if old == new else old_to_new(old, new)
        said, needed = [_OPENINGS[self.verdict].format(change)], None
        if obstacle := after.sample.obstacle:
            said = [f"{obstacle}. The nearest is {change}."]
        if self.verdict != "not_met" and not obstacle and (proposal := as_in_a_rulebook(old, new)):
            said.append(f"Proposal: {proposal}.")
        if before := self._confirmations.get("before"):
            ends = (without_interval(c.miss, percent=goal.is_share) for c in (before, after))
            said.append(f"The distance from the target goes {' → '.join(ends)}.")
            if goal.wanted is None:
                said.append(self._largest_move(goal))
        if self.verdict != "met":
            said += [sentence(self._standing(after, bases)), self._advice()]
        if self.verdict == "undecided" and not obstacle:
            needed, clause = games_to_settle((after.sample, after.growth))
            said += [sentence(clause), "Raise --confirm-games for that." if needed else ""]
        agent, games, family = (
            self.confirmed_by,
            after.sample.games,
            len(self.confirmed) * after.looks,
        )
        allowed = f"{100 * self.tolerance:g}%" if goal.is_share else f"{self.tolerance:g}"
        ties = listed(list(map(point_text, self.ties)))
        missed = f"On a fresh seed it misses by {goal.text(self.miss)}, where {allowed} is allowed "
        missed += basis(agent, games, family)
        if after.is_exact:
            size = without_interval(self.miss, percent=goal.is_share)
            missed = f"Under best play it misses by {size}, where {allowed} is allowed (exact)"
        method = paragraph(
            f"{missed}.",
            f"It cannot be told apart from {ties}." if ties else "",
            after.sample.warning,
        )
        summary, figures = paragraph(*said), {"miss": self.miss} | self.confirmed
        text, title = f"{summary} {method}", f"Which value meets the target {self.target}?"
        finding = Finding(
            "tune", agent, self.verdict, text, games, figures, self.target, family, needed
        )
        shown = [finding], [self._chart(goal)], self._tables(bases)
        return [Section("tune", title, self.verdict, summary, *shown, agent=agent, basis=method)]

    def _largest_move(self, goal: Goal) -> str:
        """Among many that should be equal, the distance may not show what the change did."""
        old, new = (self._confirmations[when].figures[-1] for when in ("before", "after"))
        name = max(new, key=lambda each: abs(new[each].value - old[each].value))
        ends = (without_interval(each[name], percent=goal.is_share) for each in (old, new))
        return f"The figure for {goal.labels[name]} moves most: {' → '.join(ends)}."

    def _bases(self) -> list[Game]:
        return at_each_count(self._game, self.players)

    def _standing(self, after: Confirmation, bases: list[Game]) -> str:
        by_count = zip(bases, self._goals, after.figures, strict=True)
        game, goal, figures = max(by_count, key=lambda each: each[1].miss(each[2]).value)
        count = f"with {plural(game.players, 'player')}, " if self._has_counts else ""
        return count + goal.standing(figures)

    def _advice(self) -> str:
        if self.miss.low <= self.tolerance:
            return ""
        (searched,) = (each["miss"] for each in self.candidates if each["values"] == self.best)
        if (
            searcher := ",".join(self.agents)
        ) != self.confirmed_by and searched.value <= self.tolerance:
            return (
                f"It looked right with {searcher}, so the best value depends on who plays: search "
                f"with --agents {self.confirmed_by}."
            )
        if self._has_counts:
            return "Each number of players may need a value of its own."
        at_an_end = [
            key
            for key, own in self._values.items()
            if len(own) > 1 and all(type(value) is int for value in own)
            if self.best[key] in (min(own), max(own))
        ]
        hint = (
            f"That is at an end of the range of {listed(at_an_end)}; a better value may lie beyond."
        )
        return hint if at_an_end and self.before else ""

    def _chart(self, goal: Goal) -> Chart:
        return Dots(
            title=f"How far each candidate missed, in the search with {','.join(self.agents)}",
            reading="Nearer to zero is better. A long line is a candidate that dropped out early.",
            axis="Distance from the target",
            percent=goal.is_share,
            comparisons=len(self.candidates) * STAGES,
            series={"": {point_text(each["values"]): each["miss"] for each in self.candidates}},
            center=0,
            center_label="on target",
        )

    def _tables(self, bases: list[Game]) -> list[Table]:
        labels = {"before": "before", "after": "after" if self.before else "best"}
        rows = [
            (game._sides, label, trial.shares[number])
            for number, game in enumerate(bases)
            for when, label in labels.items()
            if (trial := self._confirmations.get(when)) and trial.shares[number]
        ]
        title = f"How often each {bases[-1]._sides.noun} wins, with {self.confirmed_by}"
        return [share_table(title, "Rules", rows)] if rows else []
