"""How much does thinking pay?"""

import math
from itertools import pairwise

from boardsim.agents.seating import Agent
from boardsim.analysis.duels import duel_job, edge_of
from boardsim.analysis.findings import Dots, Finding, Section
from boardsim.analysis.study import Jobs, Results, Study, settling
from boardsim.analysis.wording import basis, elo_text, signed
from boardsim.runs.jobs import Done
from boardsim.runs.match import pairing_of
from boardsim.stats import ratings
from boardsim.stats.estimate import Estimate
from boardsim.stats.verdicts import corrected

TITLE = "How much does thinking pay?"
_VERDICTS = {"above": "pays", "within": "flat", "below": "backfires", "unsure": "undecided"}


def _ladder(study: Study) -> list[Agent]:
    if len(study.own_agents) > 1:
        return study.own_agents
    lower = ["random", "greedy"]
    if study.own_agents:
        own = study.own_agents[0]
        return [*(study.agent(spec) for spec in lower if spec != own.label), own]
    experts = [f"expert:nodes={nodes}" for nodes in study.effort.budgets]
    return [*map(study.agent, [*lower, study.effort.mcts, *experts])]


def plan(study: Study) -> Jobs:
    return {
        f"skill {number}": duel_job(study, upper, lower, study.effort.duel_games, number)
        for number, (lower, upper) in enumerate(pairwise(_ladder(study)), start=1)
    }


def comparisons(study: Study) -> int:
    return len(_ladder(study)) - 1


def answer(study: Study, results: Results) -> Section:
    labels, steps = [agent.label for agent in _ladder(study)], [results[key] for key in plan(study)]
    findings = [
        _judge(study, done, *pair) for done, pair in zip(steps, pairwise(labels), strict=True)
    ]
    # Random play is so far below the rest that it would hide them.
    base = int(labels[0] == "random" and len(labels) > 2)
    if study.game.players == 1:
        axis, heights = "points", _running_sums([f.estimates["margin"] for f in findings[base:]])
        top = f"scores {signed(heights[-1])} points more than"
    else:
        pairings = [
            pairing_of(study.game, n + 1, n, done.played) for n, done in enumerate(steps[base:])
        ]
        axis, heights = "Elo", ratings.ratings(len(pairings) + 1, pairings)
        top = f"is {elo_text(heights[-1])} Elo from"
    games = sum(finding.games for finding in findings[base:])
    summary = f"Over the whole ladder, {labels[-1]} {top} {labels[base]} ({games:,} games)."
    if study.game.players == 2:
        summary += " A gap of 100 Elo means winning 64% of games, and 400 means 91%."
    # Clean sweeps in both directions leave a rung with no height at all.
    rungs = {n: h for n, h in zip(labels[base:], heights, strict=True) if not math.isnan(h.value)}
    findings.append(Finding("skill", labels[-1], "descriptive", summary, games, rungs, "ladder"))
    chart = Dots(
        title=f"Strength above {labels[base]}",
        reading=(
            "Each row thinks harder than the one above it. The farther right it stands, the "
            "more that pays."
        ),
        axis=f"{axis.capitalize()} above {labels[base]}",
        series={"": rungs},
        center=0,
    )
    pays = any(finding.verdict == "pays" for finding in findings[base:])
    return Section(
        "skill", TITLE, "pays" if pays else findings[-2].verdict, summary, findings, [chart]
    )


def _judge(study: Study, done: Done, lower: str, upper: str) -> Finding:
    family = comparisons(study)
    edge = edge_of(study, done, corrected(family))
    estimates, gap = edge.estimates, ""
    if study.game.players > 1:
        estimates["elo"] = ratings.elo(pairing_of(study.game, 0, 1, done.played), corrected(family))
        gap = f", a gap of {elo_text(estimates['elo'])} Elo"
    needed, clause = settling(done, edge.growth()) if edge.side == "unsure" else (None, "")
    text = (
        f"The agent {upper} {edge.text} {lower}{gap} "
        f"{basis(upper, done.job.games, family)}{clause}."
    )
    return Finding(
        "skill",
        upper,
        _VERDICTS[edge.side],
        text,
        done.job.games,
        estimates,
        f"against {lower}",
        family,
        needed,
    )


def _running_sums(steps: list[Estimate]) -> list[Estimate]:
    sums = [Estimate(0, 0, 0)]
    for step in steps:
        value = sums[-1].value + step.value
        margin = math.hypot(sums[-1].high - sums[-1].value, step.high - step.value)
        sums.append(Estimate(value, value - margin, value + margin))
    return sums
