"""Which kinds of play are there, and how well does each do? These are associations, not causes."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from boardsim.experiment.duels import Band
from boardsim.experiment.experiment import Jobs
from boardsim.experiment.payoffs import payoff_unit, payoffs_in
from boardsim.experiment.sample import Sample
from boardsim.model.game import Game
from boardsim.play.chunks import rows_of
from boardsim.play.jobs import Job, Rows, rows_by_side
from boardsim.play.tables import join_rows
from boardsim.report.charts import Dots
from boardsim.report.findings import Finding, Section
from boardsim.report.parts import Table
from boardsim.report.wording import capitalized, listed, paragraph, percent, sentence, with_interval
from boardsim.stats.clusters import centers_of_groups, nearest
from boardsim.stats.courses import Array
from boardsim.stats.ratios import Ratios
from boardsim.stats.verdicts import corrected
from boardsim.studies.balance.headlines import described
from boardsim.studies.balance.measurement import Measurement
from boardsim.studies.balance.question import Question
from boardsim.studies.balance.study import Study

_PATIENCE, _MOST_SEATS, _FIRST_DEAL = 0.25, 12_000, 11 * 10**13
# Two kinds must differ in where 15% of their points come from, or in 15% of what they do.
_LEAST_GAP = 0.3
_MOST_TRAITS = 2
_MIXED = "nothing in particular"
_NO_KINDS = "the games fall into no distinct kinds of play"


@dataclass(frozen=True)
class Way(Measurement):
    stored_as = "Way"
    traits: dict[str, list[float]] | None = None
    """What marks it, each with its share among these players and among the others."""


@dataclass(frozen=True)
class Ways(Question):
    name = "ways"
    title = "Which ways to win are there?"
    pools_fits: ClassVar = True
    band: Band
    sample: Sample
    ways: list[Way]
    """The most successful first."""

    @classmethod
    def plan(cls, study: Study) -> Jobs:
        return {}

    @classmethod
    def judge(cls, study: Study, jobs: Jobs) -> Self:
        game, fits, seed = study.game, study.by_fit(), study.experiment.runner.run.seed
        played = []
        for each in fits:
            one = Job(
                [each.setup(each.lineup.main).probed("features")],
                range(_FIRST_DEAL, _FIRST_DEAL + 1),
            )
            job = each.within(one, _PATIENCE, _MOST_SEATS // game.players // len(fits))
            played.append(rows_of(job, seed, study.experiment.runner.threads))
        rows, sample = join_rows([own for _, own in played]), Sample.of(*(s for s, _ in played))
        labels, profiles = _profiles(game, rows)
        # Every other game finds the kinds, and the rest measure them.
        finding, measuring = (np.concatenate(profiles[half::2]) for half in (0, 1))
        centers = centers_of_groups(finding, measuring, _LEAST_GAP) if labels else finding[:1]
        if len(centers) < 2:
            return cls(game.players, study.band, sample, [])
        kinds = nearest(measuring, centers)
        is_of = kinds.reshape(-1, game.players, 1) == np.arange(len(centers))
        payoffs = payoffs_in(game, rows_by_side(game, rows))[1::2, game._sides.side_of, np.newaxis]
        confidence, counts = corrected(len(centers)), is_of.sum(axis=1)
        results = Ratios.of((is_of * payoffs).sum(axis=1), counts * payoff_unit(game))
        shares = Ratios.of(counts, game.players).shares(1, confidence)
        is_share = study.band.is_share
        gains = (
            results.shares(payoff_unit(game), confidence)
            if is_share
            else results.estimates(confidence)
        )
        ways = []
        for kind, (share, gain) in enumerate(zip(shares, gains, strict=True)):
            assert share
            assert gain
            traits = _traits(labels, measuring[kinds == kind], measuring[kinds != kind])
            figures = {"win_share" if is_share else "margin": gain, "share": share}
            ways.append(
                Way(
                    sample,
                    figures,
                    listed([*traits]) or _MIXED,
                    comparisons=len(centers),
                    traits=traits,
                )
            )
        return cls(game.players, study.band, sample, sorted(ways, key=lambda way: -way.first.value))

    def present(self, game: Game) -> Section:
        if not self.ways:
            summary = f"{sentence(_NO_KINDS)} Players differ only by degree."
            finding = Measurement(self.sample, {}).finding(self.name, capitalized(_NO_KINDS))
            return self.section(described(self.sample, _NO_KINDS, summary), [finding])
        said = [
            f"{way.estimates['share'].value:.0%} of players lean on {way.subject}, and "
            + self._fare(self._text(way))
            for way in self.ways
        ]
        gist = f"there are {len(said)} kinds of play. The most successful: {said[0]}"
        caveat = "A kind may do well because those who are lucky or ahead get to play it."
        summary = paragraph(f"There are {len(said)} kinds of play.", *map(sentence, said), caveat)
        chart = Dots(
            title="How each kind of play fares",
            reading=caveat,
            axis="Games won" if self.band.is_share else "Points",
            comparisons=len(said),
            series={"": {f"{n + 1}. {way.subject}": way.first for n, way in enumerate(self.ways)}},
            **(self.band.in_chart if game._sides.has_rivals else {"percent": self.band.is_share}),
        )
        reading = "Each figure is a share of a player's points, or of all that the player does."
        table = Table(
            ["Kind", "Leans on"],
            ["These players", "The others"],
            [],
            "What marks each kind",
            reading,
        )
        for number, way in enumerate(self.ways, start=1):
            for trait, shares in (way.traits or {}).items():
                table.add(str(number), trait, *(f"{share:.0%}" for share in shares))
        findings = list(map(self._finding, self.ways))
        return self.section(described(self.sample, gist, summary), findings, [chart], [table])

    def _text(self, way: Way) -> str:
        return f"{way.first.value:.0%}" if self.band.is_share else f"{way.first.value:.1f}"

    def _fare(self, figure: str) -> str:
        return f"win {figure} of their games" if self.band.is_share else f"get {figure} points"

    def _finding(self, way: Way) -> Finding:
        result = self._fare(with_interval(way.first, percent=self.band.is_share))
        claim = (
            f"Of the players, {percent(way.estimates['share'])} lean on {way.subject}, and {result}"
        )
        return way.finding(self.name, claim, remark="; this is an association, not a cause")


def _profiles(game: Game, rows: Rows) -> tuple[list[str], Array]:
    """By game and seat: the share of each part of the score, and of each thing that it has done."""
    habits = game._definition.habits()
    done = [
        rows["features"][..., [game._places[n] for n in own]].sum(axis=-1)
        for own in habits.values()
    ]
    parts = [f"points for {part.replace('_', ' ')}" for part in game.score_parts[:-1]]
    blocks = {
        tuple(parts): abs(rows["score_parts"][..., :-1]),
        tuple(habits): np.stack(done, axis=-1),
    }
    labels, columns = list[str](), [np.zeros((*rows["scores"].shape, 0))]
    for names, counts in blocks.items():
        if np.count_nonzero(is_used := counts.any(axis=(0, 1))) > 1:
            labels += [name for name, used in zip(names, is_used, strict=True) if used]
            columns.append(_shares(counts[..., is_used]))
    return labels, np.concatenate(columns, axis=-1)


def _shares(counts: Array) -> Array:
    """The lumps of whole numbers must not pass for kinds, so each is blurred by its step."""
    steps = np.gcd.reduce(counts.reshape(-1, counts.shape[-1]))
    usual = counts.mean(axis=(0, 1))
    blur = np.random.default_rng(0).uniform(-0.5, 0.5, counts.shape) * np.minimum(steps, 4 * usual)
    # A player with few points says little of where points come from, and so is drawn to the mean.
    padded = counts + usual / 4
    return np.asarray((padded + blur) / padded.sum(axis=-1, keepdims=True))


def _traits(labels: list[str], own: Array, others: Array) -> dict[str, list[float]]:
    means = np.column_stack([own.mean(axis=0), others.mean(axis=0)])
    gaps = means[:, 0] - means[:, 1]
    least = max(gaps.max(), _LEAST_GAP) / 3
    places = [n for n in np.argsort(-gaps, kind="stable")[:_MOST_TRAITS] if gaps[n] > least]
    return {labels[place]: means[place].round(4).tolist() for place in places}
