"""How much does chance decide?"""

import numpy as np

from boardsim.model.game import Game
from boardsim.play.jobs import Job, Rows, Summer
from boardsim.report.charts import Curves
from boardsim.report.findings import Section, not_applicable
from boardsim.report.wording import percent
from boardsim.stats.estimate import Estimate, clipped, known
from boardsim.stats.ratios import Ratios
from boardsim.studies.balance.study import Found, Jobs, Study, finding_of

TITLE = "How much does chance decide?"
BRANCHES = 6
# The efforts' counts are for a game with so many chance events. One with fewer gets more games.
_USUAL_EVENTS = 40
_LEAST_GAMES = 20


def plan(study: Study) -> Jobs:
    # Each game is played on hundreds of times, which only a cheap agent can afford.
    agent = study.own_agents[-1] if study.own_agents else study.agent("greedy")
    games = study.effort.luck_games * _USUAL_EVENTS / study.game._costs.chance_events
    deals = range(study.scaled(games * study.affordable(agent, "greedy"), _LEAST_GAMES))
    setup = study.setup(agent).probed("branch", BRANCHES)
    return {"luck": Job([setup], deals, summer=Summer("sum_all_branches", [_sum_branches]))}


def _sum_branches(game: Game, rows: Rows) -> dict[str, Ratios]:
    whole, by_round = rows["variance"][:, np.newaxis], rows["variance_by_round"]
    return {
        "luck": Ratios.of(by_round.sum(axis=1, keepdims=True), whole),
        "by round": Ratios.of(by_round, whole),
        "reached": Ratios.of(rows["rounds"][:, np.newaxis] > np.arange(by_round.shape[1])),
    }


def answer(study: Study, found: Found) -> Section:
    sums, agent = found["luck"], found["luck"].agent
    (luck,) = sums.ratios["luck"].estimates()
    if luck is None:
        reason = f"With {agent}, every game had the same result."
        return not_applicable("luck", TITLE, agent, reason)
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
        reading="The height of a round is how much its draws decide. The heights add up to about "
        "the total.",
        axis=f"Share of the variance in {result}",
        across="Round",
        percent=True,
        series={agent: by_round},
        center=0,
    )
    advice = "Equal players leave skill nothing to decide, so read this beside the skill ladder."
    return Section("luck", TITLE, "descriptive", f"{finding.text} {advice}", [finding], [chart])
