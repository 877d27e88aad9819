"""What does a game look like?"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from boardsim.experiment.experiment import Jobs
from boardsim.experiment.sample import Sample
from boardsim.model.game import Game
from boardsim.play.jobs import Rows
from boardsim.report.charts import Dots
from boardsim.report.findings import Section
from boardsim.report.wording import percent, points_text, with_interval
from boardsim.stats.courses import LEADS, bands_of, lead_of
from boardsim.stats.estimate import Estimate, around, known
from boardsim.stats.ratios import Ratios
from boardsim.studies.balance.headlines import described
from boardsim.studies.balance.measurement import Measurement
from boardsim.studies.balance.question import Question
from boardsim.studies.balance.study import Study

_MARGINS = ["0", *LEADS]
_SHARES = ["shared", "cut_short"]
_MEANS = {
    "means": ["winning_score", "winning_margin", "rounds", "actions"],
    "score": ["score"],
    "choices": ["choices"],
}
_SENTENCES = {
    "scores": "A player scores {score}, and the winner {winning_score}",
    "margins": "The winner is {winning_margin} points ahead, and {shared} of wins are shared",
    "length": "A game lasts {rounds} rounds and {actions} actions, and {cut_short} are cut short",
    "choices": "A decision offers {choices} choices",
}
_WITHOUT_RIVALS = _SENTENCES | {"scores": "A game scores {score}", "margins": ""}


@dataclass(frozen=True)
class Shape(Question):
    name = "shape"
    title = "What does a game look like?"
    sample: Sample
    figures: dict[str, Estimate]
    margins: dict[str, Estimate]

    @staticmethod
    def sum_traces(game: Game, rows: Rows) -> dict[str, Ratios]:
        sides, scores, is_shared = game._sides, rows["scores"], rows["winners"].sum(axis=1) > 1
        margin = lead_of(scores) if sides.has_rivals else np.zeros(len(scores), int)
        means = np.column_stack([scores.max(axis=1), margin, rows["rounds"], rows["moves"]])
        bands = bands_of(margin, sides.point)[:, np.newaxis]
        return {
            "means": Ratios.of(means, [sides.point, sides.point, 1, 1]),
            "score": Ratios.of(scores.sum(axis=1, keepdims=True), sides.count * sides.point),
            "choices": Ratios.of(rows["choices"][:, np.newaxis], rows["moves"][:, np.newaxis]),
            "endings": Ratios.of(np.column_stack([is_shared, rows["cut_short"]])),
            "margins": Ratios.of(bands == np.arange(len(_MARGINS))),
        }

    @classmethod
    def judge(cls, study: Study, jobs: Jobs) -> Self:
        sums = study.experiment.play(jobs)["traced"]
        figures = known(_SHARES, sums.ratios["endings"].shares())
        for key, names in _MEANS.items():
            figures |= known(names, sums.ratios[key].estimates())
        if len(study.game._rounds) == 1:
            figures["rounds"] = around(figures["rounds"].value, 0)
        margins = known(_MARGINS, sums.ratios["margins"].shares())
        return cls(study.game.players, Sample.of(sums), figures, margins)

    def present(self, game: Game) -> Section:
        figures, has_rivals, findings = self.figures, game._sides.has_rivals, []
        said = {n: (percent if n in _SHARES else with_interval)(e) for n, e in figures.items()}
        for subject, form in (_SENTENCES if has_rivals else _WITHOUT_RIVALS).items():
            if named := {name: each for name, each in figures.items() if f"{{{name}}}" in form}:
                found = Measurement(self.sample, named, subject)
                findings.append(found.finding(self.name, form.format(**said)))
        score, margin, rounds = (figures[name].value for name in _MEANS["means"][:3])
        points = points_text(score)
        if has_rivals:
            gist = f"the winner scores {points} and is {margin:.1f} ahead"
            if score == 1 and margin <= 1:
                gist = "the game is won"
            shared = f" In {figures['shared'].value:.1%} of games, the win is shared."
            chart = Dots(
                title="How close games are",
                reading="Each row is a winning margin in points, and its dot is how many games end "
                "that way.",
                axis="Share of games",
                percent=True,
                series={"": self.margins},
                center=0,
            )
        else:
            gist, shared = f"a player scores {points}", ""
            shown = (name for name in ("score", "rounds", "actions", "choices") if name in figures)
            chart = Dots(
                title="The average game",
                reading="Each dot is a mean over all games.",
                axis="Mean",
                series={"": {name: figures[name] for name in shown}},
                center=0,
            )
        gist = f"{gist} after {rounds:.1f} rounds"
        summary = f"In the average game, {gist}.{shared}"
        return self.section(described(self.sample, gist, summary), findings, [chart])
