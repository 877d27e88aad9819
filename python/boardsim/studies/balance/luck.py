"""How much does chance decide?"""

from dataclasses import replace

import numpy as np

from boardsim.agents.specs import is_one_of
from boardsim.model.game import Game
from boardsim.play.jobs import Job, Rows, Summer
from boardsim.play.sums import Sums
from boardsim.report.charts import Chart, Curves
from boardsim.report.findings import Finding, Section, not_applicable
from boardsim.report.wording import percent, sentence
from boardsim.stats.estimate import Estimate, clipped, known
from boardsim.stats.ratios import Ratios
from boardsim.studies.balance import upsets
from boardsim.studies.balance.cast import BEGINNERS
from boardsim.studies.balance.headlines import described
from boardsim.studies.balance.readings import finding_of
from boardsim.studies.balance.study import Study
from boardsim.studies.looks import Jobs

TITLE = "How much does chance decide?"
BRANCHES = 6
_FEW_BRANCHES = 3
# The efforts' counts are for a game with so many chance events. One with fewer gets more games.
_USUAL_EVENTS = 40
_LEAST_GAMES = 20


def plan(study: Study) -> Jobs:
    agent = study.cast.brancher
    games = study.effort.luck_games * _USUAL_EVENTS / max(1, study.game._costs.chance_events)
    deals = range(study.scaled(games * study.affordable(agent, "greedy"), _LEAST_GAMES))
    summer = Summer("sum_all_branches", [_sum_branches])
    job = Job([study.setup(agent).probed("branch", BRANCHES)], deals, summer=summer)
    # Each game is played on hundreds of times, which in a long one only a cheap agent can afford.
    if not is_one_of(agent, *BEGINNERS) and job.core_seconds() > study.patience / 4:
        job = replace(job, setups=[job.setups[0].probed("branch", _FEW_BRANCHES)])
    return {"variance": job} | upsets.plan(study)


def _sum_branches(game: Game, rows: Rows) -> dict[str, Ratios]:
    whole, by_round = rows["variance"][:, np.newaxis], rows["variance_by_round"]
    return {
        "luck": Ratios.of(by_round.sum(axis=1, keepdims=True), whole),
        "by round": Ratios.of(by_round, whole),
        "reached": Ratios.of(rows["rounds"][:, np.newaxis] > np.arange(by_round.shape[1])),
    }


def answer(study: Study, jobs: Jobs) -> Section:
    found = study.looks.play(jobs)
    sums = found.pop("variance")
    finding, charts = _variance(study, sums)
    if not found and not charts:
        return not_applicable("luck", TITLE, sums.agent, finding.text)
    if not found:
        gist = f"the draws cause {finding.estimates['luck'].value:.0%} of the variance in the score"
        words = described(sums, gist, sentence(gist))
        return Section("luck", TITLE, findings=[finding], charts=charts, **words)
    seen = upsets.judge(study, found)
    return Section(
        "luck",
        TITLE,
        findings=[finding, *seen.findings],
        charts=[seen.chart, *charts],
        tables=[seen.table],
        **described(sums, seen.gist, seen.summary, sum(each.games for each in found.values())),
    )


def _variance(study: Study, sums: Sums) -> tuple[Finding, list[Chart]]:
    (luck,), agent = sums.ratios["luck"].estimates(), sums.agent
    if luck is None:
        reason = f"With {agent}, every game had the same result."
        return Finding("luck", agent, "not_applicable", reason), []
    rounds = int(np.count_nonzero(sums.ratios["reached"].x > sums.games // 20))
    parts = known(range(1, rounds + 1), sums.ratios["by round"].estimates()[:rounds])
    # Noise can carry the whole past 100%. The rounds then shrink with it, and still add up.
    scale, luck = max(1, luck.value), clipped(luck)
    by_round = {n: clipped(Estimate(*(v / scale for v in p.values()))) for n, p in parts.items()}
    result = "the score" if study.game.players == 1 else "who wins"
    claim = f"Between equal players, the draws cause {percent(luck)} of the variance in {result}"
    estimates = {"luck": luck} | {f"round[{number}]": share for number, share in by_round.items()}
    remark = "; the rest is the agent's own random choices, and not skill"
    finding = finding_of(sums, "luck", claim, estimates, remark=remark)
    chart = Curves(
        title="Luck by round",
        reading="The height of a round is how much its draws decide between equal players. "
        f"Together they cause {percent(luck)} of the variance in {result}.",
        axis=f"Share of the variance in {result}",
        across="Round",
        percent=True,
        series={agent: by_round},
        center=0,
    )
    return finding, [chart]
