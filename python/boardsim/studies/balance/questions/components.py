"""Where do points come from? These are associations, and not causes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from boardsim.experiment.experiment import Jobs
from boardsim.experiment.metrics import PART_STEP
from boardsim.experiment.sample import Sample
from boardsim.model.features import Feature, Grid, Picks, Stock
from boardsim.model.game import Game
from boardsim.model.sides import Aim
from boardsim.play.jobs import Rows
from boardsim.play.sums import Sums
from boardsim.report.charts import Chart, Dots, HeatMap
from boardsim.report.findings import Finding, Section
from boardsim.report.wording import extreme, percent, points_text, sentence, signed, with_interval
from boardsim.stats.courses import Array, shares_of
from boardsim.stats.estimate import Estimate, known
from boardsim.stats.ratios import Ratios
from boardsim.stats.verdicts import corrected
from boardsim.studies.balance.headlines import described
from boardsim.studies.balance.measurement import Measurement
from boardsim.studies.balance.question import Question
from boardsim.studies.balance.study import Study

_CAVEAT = "; this is an association, not a cause"
# A pick that was made less often says too little about winning.
_LEAST_PICKS = 30
_PARTS = {"winner": "winner's parts", "losers": "losers' parts", "gap": "gap in parts"}

Groups = dict[str, dict[str, Estimate]]
"""By what is measured, and then by label."""
Shown = tuple[Finding, list[Chart]]


@dataclass(frozen=True)
class Components(Question):
    name = "components"
    title = "Where do points come from?"
    sample: Sample
    parts: Groups
    features: dict[str, Groups]
    """By the name of each kind that came up."""
    rare: dict[str, list[str]]
    """Likewise, the picks that were seldom made."""

    @staticmethod
    def sum_traces(game: Game, rows: Rows) -> dict[str, Ratios]:
        sides, wins = game._sides, shares_of(rows["winners"])
        whole, rivals, losses = sides.whole_win, sides.count - 1, sides.whole_win - wins
        winner, losers = (_weighed(rows["score_parts"], each) for each in (wins, losses))
        won, lost = (sides.point * each.sum(axis=1, keepdims=True) for each in (wins, losses))
        ratios = {
            _PARTS["winner"]: Ratios.of(winner, won),
            _PARTS["losers"]: Ratios.of(losers, lost),
            _PARTS["gap"]: Ratios.of(rivals * winner - losers, rivals * won),
        }
        for kind in game._features:
            counts = rows["features"][..., list(game._feature_places(kind).values())]
            own, offered = np.split(counts, [len(kind.labels)], axis=-1)
            at_table = own.sum(axis=1)
            if isinstance(kind, Grid):
                ratios[kind.name] = Ratios.of(_weighed(own, wins), whole)
            elif isinstance(kind, Picks):
                chances = offered.sum(1) if kind.counts_offers else at_table.sum(1, keepdims=True)
                ratios[kind.name] = Ratios.of(at_table, chances)
                ratios[f"wins with {kind.name}"] = Ratios.of(_weighed(own, wins), whole * at_table)
            else:
                too_many = at_table > kind.in_box
                ratios[kind.name] = Ratios.of(np.column_stack([too_many.any(axis=1), too_many]))
        return ratios

    @classmethod
    def judge(cls, study: Study, jobs: Jobs) -> Self:
        sums, game = study.experiment.play(jobs)["traced"], study.game
        confidence = corrected(len(game.score_parts))
        parts = {
            group: known(game.score_parts, sums.ratios[key].estimates(confidence, PART_STEP))
            for group, key in _PARTS.items()
        }
        if not any(game.rules["seat_bonus"]):
            for own in filter(None, parts.values()):
                own["seat_bonus"] = Estimate(0.0, 0.0, 0.0)
        features, rare = {}, {}
        for kind in game._features:
            if isinstance(kind, Picks):
                times = dict(zip(kind.labels, sums.ratios[kind.name].x, strict=True))
                rare[kind.name] = [label for label in times if times[label] < _LEAST_PICKS]
                if not any(times.values()):
                    continue
            features[kind.name] = _measure(game, sums, kind)
        return cls(game.players, Sample.of(sums), parts, features, rare)

    def present(self, game: Game) -> Section:
        shown = [self._of_parts(game)]
        for kind in (each for each in game._features if each.name in self.features):
            if isinstance(kind, Grid):
                shown.append(self._of_grid(kind))
            elif isinstance(kind, Stock):
                shown.append(self._of_stock(kind))
            else:
                shown.append(self._of_picks(game, kind))
        charts = [chart for _, own in shown for chart in own]
        return self.section(
            described(self.sample, *self._in_short()), [f for f, _ in shown], charts
        )

    @property
    def _main_parts(self) -> tuple[str, dict[str, Estimate]]:
        """A table that plays against the game may never have won."""
        if self.parts["winner"]:
            return "winning", self.parts["winner"]
        return "losing", self.parts["losers"]

    def _in_short(self) -> tuple[str, str]:
        def largest(
            parts: dict[str, Estimate], size: Callable[[float], float]
        ) -> tuple[str, float]:
            own = {part.replace("_", " "): each for part, each in parts.items()}
            part = max(own, key=lambda name: size(own[name].value))
            return extreme(part, own), own[part].value

        kind, parts = self._main_parts
        part, points = largest(parts, abs)
        if parts.keys() <= {"points", "seat_bonus"} and not parts["seat_bonus"].value:
            gist = "the score has only one part"
            return gist, f"{sentence(gist)} Declare score_parts to see where points come from."
        gist = f"the largest part of a {kind} score is {part}, with {points_text(points)}"
        if not self.parts["gap"]:
            return gist, sentence(gist)
        part, points = largest(self.parts["gap"], float)
        gap = f"Winners differ most from losers in {part}, by {points:.1f}"
        return gist, f"{sentence(gist)} {gap}, which need not be why they win."

    def _finding(self, subject: str, claim: str, family: int, groups: Groups) -> Finding:
        named = {f"{key}[{label}]": e for key, own in groups.items() for label, e in own.items()}
        found = Measurement(self.sample, named, subject, comparisons=family)
        return found.finding(self.name, claim, remark=_CAVEAT)

    def _of_parts(self, game: Game) -> Shown:
        (kind, parts), gaps, family = self._main_parts, self.parts["gap"], len(game.score_parts)
        largest = max(parts, key=lambda part: abs(parts[part].value))
        text = f"The largest part of a {kind} score is {extreme(largest, parts)}, at "
        text += f"{with_interval(parts[largest])} points"
        if gaps:
            widest = max(gaps, key=lambda part: gaps[part].value)
            text += f", and winners gain most on losers in {extreme(widest, gaps)}, "
            text += f"by {signed(gaps[widest])}"
        series = {"Winners": self.parts["winner"], "Losers": self.parts["losers"]}
        series = series if all(series.values()) else {"": parts}
        scoring = [part for part in parts if any(own[part].value for own in series.values())]
        chart = Dots(
            title="Points by part of the score",
            reading="Where the two dots lie far apart, winners differ from losers. That need not "
            "be why they win.",
            axis="Mean points",
            comparisons=family,
            series={
                label: {part.replace("_", " "): own[part] for part in scoring}
                for label, own in series.items()
            },
            center=0,
        )
        return self._finding("score parts", text, family, self.parts), [chart] if scoring else []

    def _of_grid(self, grid: Grid) -> Shown:
        filled = self.features[grid.name]["filled"]
        rarest, *_, commonest = sorted(filled, key=lambda label: filled[label].value)
        text = (
            f"On the winner's {grid.name}, {commonest} is filled in {percent(filled[commonest])} "
            f"of games, and {rarest} in {percent(filled[rarest])}"
        )
        chart = HeatMap(
            title=f"The winner's {grid.name} at the end",
            reading="The darker a space, the more often the winner has filled it.",
            axis="Filled",
            percent=True,
            comparisons=len(filled),
            rows=grid.rows,
            columns=grid.columns,
            cells=list(filled.values()),
        )
        return self._finding(grid.name, text, len(filled), self.features[grid.name]), [chart]

    def _of_picks(self, game: Game, picks: Picks) -> Shown:
        groups = self.features[picks.name]
        rates, wins = groups["pick_rate"], groups["win_share"]
        often = [label for label in picks.labels if label not in self.rare[picks.name]]
        made = often or [label for label in rates if rates[label].value]
        ranked = sorted(made, key=lambda label: -rates[label].value)
        of_what = "when on offer" if picks.counts_offers else "of the time"
        text = f"The favorite {picks.name} is {extreme(ranked[0], rates)}, picked "
        text += f"{percent(rates[ranked[0]])} {of_what}"
        name = "Picked when on offer" if picks.counts_offers else "How often it is picked"
        series = {name: {label: rates[label] for label in ranked}}
        if wins:
            best = max(ranked, key=lambda label: wins[label].low)
            text += f", and the one that goes most surely with winning is {best}, at "
            text += percent(wins[best])
            series["Win share of those who pick it"] = {label: wins[label] for label in ranked}
        chart = Dots(
            title=f"Each {picks.name}",
            reading="A high win share may mean that the pick is strong, or that those who are "
            "ahead get to make it.",
            axis="Share",
            percent=True,
            comparisons=len(picks.labels),
            series=series,
            center=game._sides.even_share if game._sides.has_rivals else None,
            center_label="even win share",
        )
        return self._finding(picks.name, text, len(picks.labels), groups), [chart]

    def _of_stock(self, stock: Stock) -> Shown:
        short = self.features[stock.name]["runs_out"]
        box = ", ".join(f"{n} {label}" for label, n in zip(stock.labels, stock.in_box, strict=True))
        need = f"{percent(short['any'])} of games need more {stock.name} than that"
        text = f"The box has {box}, and {need}"
        estimates = {f"runs_out[{label}]": share for label, share in short.items()}
        return Measurement(self.sample, estimates, stock.name).finding(self.name, text), []


def _weighed(values: Array, weights: Array) -> Array:
    """Sum over the sides, each with its weight."""
    return np.asarray((values * weights[..., np.newaxis]).sum(axis=1))


def _measure(game: Game, sums: Sums, kind: Feature) -> Groups:
    counted, confidence = sums.ratios[kind.name], corrected(len(kind.labels))
    if isinstance(kind, Grid):
        labels = [f"{row}, {column}" for row in kind.rows for column in kind.columns]
        return {"filled": known(labels, counted.shares(sums.whole_win, confidence))}
    if isinstance(kind, Stock):
        return {"runs_out": known(["any", *kind.labels], counted.shares())}
    wins = sums.ratios[f"wins with {kind.name}"].shares(sums.whole_win, confidence)
    can_lose = game._sides.has_rivals or game._sides.aim == Aim.SUCCESS
    rates = known(kind.labels, counted.shares(1, confidence))
    return {"pick_rate": rates, "win_share": known(kind.labels, wins) if can_lose else {}}
