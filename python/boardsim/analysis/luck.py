"""How much does chance decide?"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from boardsim import _core
from boardsim.analysis.findings import Curves, Finding, Section, known, not_applicable
from boardsim.analysis.study import Jobs, Results, Study
from boardsim.analysis.wording import basis, percent
from boardsim.runs.jobs import Columns, Job
from boardsim.stats.ratios import Ratios

TITLE = "How much does chance decide?"
BRANCHES = 6
# The efforts' counts are for a game with so many chance events. One with fewer gets more games.
_USUAL_EVENTS = 40
_LEAST_GAMES = 20


def plan(study: Study) -> Jobs:
    # Each game is played on hundreds of times, which only a cheap agent can afford.
    greedy = study.agent("greedy")
    agent = study.own_agents[-1] if study.own_agents else greedy
    arm = replace(study.arm(agent), engine="scalar", probe=_core.Probe.BRANCH, branches=BRANCHES)
    usual, own = (
        Job([a], range(1)).core_seconds()
        for a in (replace(arm, agents=[greedy] * len(arm.agents)), arm)
    )
    games = study.effort.luck_games * _USUAL_EVENTS / study.game._definition.chance_events()
    return {
        "luck": Job(
            [arm],
            range(study.scaled(games * min(1, usual / own), _LEAST_GAMES)),
            summer=sum_branches,
        )
    }


def sum_branches(arms: Sequence[Columns]) -> dict[str, Ratios]:
    rows = arms[0]["measurements"]
    whole, by_round = rows[:, :1], rows[:, 1:]
    return {
        "luck": Ratios.of(by_round.sum(axis=1, keepdims=True), whole),
        "by round": Ratios.of(by_round, whole),
        "reached": Ratios.of(arms[0]["rounds"][:, np.newaxis] > np.arange(by_round.shape[1])),
    }


def answer(study: Study, results: Results) -> Section:
    done = results["luck"]
    agent, games = done.job.arms[0].agents[0].label, done.job.games
    (luck,) = done.sums["luck"].estimates()
    if luck is None:
        return not_applicable(
            "luck", TITLE, agent, f"With {agent}, every game had the same result."
        )
    rounds = int(np.count_nonzero(done.sums["reached"].x > games // 20))
    by_round = known(list(range(1, rounds + 1)), done.sums["by round"].estimates()[:rounds])
    result = "the score" if study.game.players == 1 else "who wins"
    text = (
        f"Between equal players, the draws cause {percent(luck)} of the variance in {result} "
        f"{basis(agent, games)}; the rest is the agent's own random choices, and not skill."
    )
    estimates = {"luck": luck} | {f"round[{number}]": share for number, share in by_round.items()}
    chart = Curves(
        title="Luck by round",
        reading=(
            "The height of a round is how much its draws decide. The heights add up to the total."
        ),
        axis=f"Share of the variance in {result}",
        across="Round",
        percent=True,
        series={agent: by_round},
        center=0,
    )
    summary = (
        f"{text} Equal players leave skill nothing to decide, so read this beside the skill ladder."
    )
    finding = Finding("luck", agent, "descriptive", text, games, estimates)
    return Section("luck", TITLE, "descriptive", summary, [finding], [chart])
