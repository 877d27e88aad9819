"""What does a game look like?"""

import numpy as np

from boardsim.model.game import Game
from boardsim.play.jobs import Rows
from boardsim.report.charts import Chart, Dots
from boardsim.report.findings import Section
from boardsim.report.wording import percent, with_interval
from boardsim.stats.courses import LEADS, lead_of
from boardsim.stats.estimate import around, known
from boardsim.stats.ratios import Ratios
from boardsim.studies.balance.headlines import described
from boardsim.studies.balance.readings import finding_of
from boardsim.studies.balance.study import Study
from boardsim.studies.looks import Jobs

TITLE = "What does a game look like?"
_MARGINS = {"0": 0, **LEADS}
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
_SOLO_SENTENCES = _SENTENCES | {"scores": "A game scores {score}", "margins": ""}


def plan(study: Study) -> Jobs:
    return {"traced": study.traced(study.cast.main)}


def sum_traces(game: Game, rows: Rows) -> dict[str, Ratios]:
    scores, is_shared = rows["scores"], rows["winners"].sum(axis=1) > 1
    margin = lead_of(scores) if game.players > 1 else np.zeros(len(scores), int)
    means = [scores.max(axis=1), margin, rows["rounds"], rows["moves"]]
    bands = np.searchsorted(list(_MARGINS.values()), margin, side="right")
    return {
        "means": Ratios.of(np.column_stack(means)),
        "score": Ratios.of(scores.sum(axis=1, keepdims=True), game.players),
        "choices": Ratios.of(rows["choices"][:, np.newaxis], rows["moves"][:, np.newaxis]),
        "endings": Ratios.of(np.column_stack([is_shared, rows["cut_short"]])),
        "margins": Ratios.of(bands[:, np.newaxis] == np.arange(1, len(_MARGINS) + 1)),
    }


def answer(study: Study, jobs: Jobs) -> Section:
    sums, has_rivals = study.looks.play(jobs)["traced"], study.game.players > 1
    figures = known(["shared", "cut_short"], sums.ratios["endings"].shares())
    said = {name: percent(share) for name, share in figures.items()}
    for key, names in _MEANS.items():
        figures |= known(names, sums.ratios[key].estimates())
    if len(study.game._rounds) == 1:
        figures["rounds"] = around(figures["rounds"].value, 0)
    said = {name: with_interval(each) for name, each in figures.items()} | said
    findings = []
    for subject, form in (_SENTENCES if has_rivals else _SOLO_SENTENCES).items():
        if named := {name: each for name, each in figures.items() if f"{{{name}}}" in form}:
            findings.append(finding_of(sums, "shape", form.format(**said), named, subject))
    margins = Dots(
        title="How close games are",
        reading="Each row is a winning margin in points, and its dot is how many games end that "
        "way.",
        axis="Share of games",
        percent=True,
        series={"": known(_MARGINS, sums.ratios["margins"].shares())},
        center=0,
    )
    means = Dots(
        title="The average game",
        reading="Each dot is a mean over all games.",
        axis="Mean",
        series={"": {name: figures[name] for name in ("score", "rounds", "actions", "choices")}},
        center=0,
    )
    score, margin, rounds = (
        figures[n].value for n in ("winning_score", "winning_margin", "rounds")
    )
    gist = f"the winner scores {score:.0f} points and is {margin:.1f} ahead"
    gist = gist if has_rivals else f"a player scores {score:.0f} points"
    summary = f"In the average game, {gist} after {rounds:.1f} rounds."
    summary += f" In {figures['shared'].value:.1%} of games, the win is shared." * has_rivals
    charts: list[Chart] = [margins if has_rivals else means]
    return Section(
        "shape", TITLE, findings=findings, charts=charts, **described(sums, gist, summary)
    )
